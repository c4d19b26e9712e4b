//! Counts the layouts of each group by dynamic programming. Blocks are taken one at a time; a state is what the
//! half-counted numbers still need, and it holds the ways to reach it for each number of mines used.

use std::ops::Range;

use parlour_core::Meter;
use rustc_hash::FxHashMap;

use super::frontier::Frontier;
use super::weight::Weight;

/// Work that each group may do before it draws on the budget, so that one hard group starves no easy one.
const FREE_WORK: usize = 1 << 13;
/// Bounds the memory, whatever the budget.
const MOST_WAYS: usize = 1 << 23;
const MOST_STATES: usize = 1 << 21;
/// Up to this many states of a layer are searched in a line.
const SHORT_LAYER: usize = 24;

const CHOOSE: [[f64; 9]; 9] = {
    let mut table = [[0.0; 9]; 9];
    let mut size = 0;
    while size < 9 {
        table[size][0] = 1.0;
        let mut mines = 1;
        while mines <= size {
            table[size][mines] = table[size - 1][mines - 1] + table[size - 1][mines];
            mines += 1;
        }
        size += 1;
    }
    table
};

/// What the layouts say of any one cell of a block.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Odds {
    /// The chance of a mine. It is 0 or 1 only if that is certain.
    pub risk: f64,
    /// The chance that, of two given cells of the block, exactly one is a mine.
    pub split: f64,
}

impl Odds {
    /// From sums over all layouts of the block's mines, of its safe cells, and of their product.
    #[inline]
    pub(super) fn new<W: Weight>([mines, safe, product]: [W; 3], size: usize) -> Self {
        match () {
            () if mines.is_zero() => Self { risk: 0.0, split: 0.0 },
            () if safe.is_zero() => Self { risk: 1.0, split: 0.0 },
            () => Self {
                risk: mines.over(mines + safe).clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
                split: if size > 1 { 2.0 * product.over((mines + safe) * W::of((size - 1) as f64)) } else { 0.0 },
            },
        }
    }

    /// Whether a cell may be a mine, but never together with another of its block.
    pub fn is_never_two(self) -> bool {
        self.split > 2.0 * self.risk * (1.0 - 1e-12)
    }

    pub fn is_certain(self) -> bool {
        self.risk == 0.0 || self.risk == 1.0
    }
}

/// A weight for each number of mines from `fewest` to `most`, stored from `start` on.
#[derive(Clone, Copy)]
struct State {
    fewest: u32,
    most: u32,
    start: u32,
}

impl State {
    #[inline]
    fn span(self) -> Range<usize> {
        self.start as usize..(self.start + self.most - self.fewest + 1) as usize
    }

    /// Where the weight for this many mines is.
    #[inline]
    fn place(self, mines: u32) -> usize {
        (self.start + mines - self.fewest) as usize
    }
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    mines: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Impossible,
    TooHard,
}

/// Where a group's part of each list starts, and how its count went.
#[derive(Clone, Copy)]
struct Counted {
    states: usize,
    edges: usize,
    ways: usize,
    last: Result<State, Failure>,
}

pub(super) struct Tally<W> {
    groups: Vec<Counted>,
    states: Vec<State>,
    edges: Vec<Edge>,
    /// For each block, its edges.
    layers: Vec<Range<usize>>,
    /// Ways to reach each state.
    ways: Vec<W>,
    /// The weight of all ways to finish from each state, in the same places.
    onward: Vec<W>,
    keys: [Vec<u128>; 2],
    index: FxHashMap<u128, usize>,
}

impl<W> Default for Tally<W> {
    fn default() -> Self {
        let (groups, states, edges, layers, ways, onward, keys, index) = Default::default();
        Self { groups, states, edges, layers, ways, onward, keys, index }
    }
}

impl<W: Weight> Tally<W> {
    /// Counts the frontier's groups from this one on, in place of any earlier counts of them.
    pub fn count_from(&mut self, first: usize, frontier: &Frontier, meter: &mut Meter) {
        if let Some(&counted) = self.groups.get(first) {
            self.roll_back(counted);
            self.groups.truncate(first);
        }
        self.layers.resize(frontier.blocks.len(), 0..0);
        for group in first..frontier.groups.len() {
            let (states, edges, ways) = (self.states.len(), self.edges.len(), self.ways.len());
            let counted = Counted { states, edges, ways, last: self.count_group(group, frontier, meter) };
            if counted.last.is_err() {
                self.roll_back(counted);
            }
            self.groups.push(counted);
        }
    }

    fn roll_back(&mut self, counted: Counted) {
        self.states.truncate(counted.states);
        self.edges.truncate(counted.edges);
        self.ways.truncate(counted.ways);
    }

    fn count_group(&mut self, group: usize, frontier: &Frontier, meter: &mut Meter) -> Result<State, Failure> {
        if frontier.groups[group].too_wide {
            return Err(Failure::TooHard);
        }
        self.states.push(State { fewest: 0, most: 0, start: self.ways.len() as u32 });
        self.ways.push(W::ONE);
        self.keys[1].clear();
        self.keys[1].push(0);
        let mut work = 0;
        for block in frontier.groups[group].blocks.clone() {
            let first_state = self.states.len();
            self.branch(block, frontier);
            let mut end = self.ways.len();
            for state in &mut self.states[first_state..] {
                state.start = end as u32;
                end += (state.most - state.fewest + 1) as usize;
            }
            if end == self.ways.len() {
                return Err(Failure::Impossible);
            }
            let layer_work = self.layers[block].len() + (end - self.ways.len()) / 4;
            work += layer_work;
            let is_over_budget = !meter.spend(layer_work as u64) && work > FREE_WORK;
            if is_over_budget || end > MOST_WAYS || self.states.len() > MOST_STATES {
                return Err(Failure::TooHard);
            }
            let old = self.ways.len();
            self.ways.resize(end, W::ZERO);
            let (before, after) = self.ways.split_at_mut(old);
            let choose = &CHOOSE[usize::from(frontier.blocks[block].size)];
            for edge in &self.edges[self.layers[block].clone()] {
                let (from, to) = (self.states[edge.from as usize], self.states[edge.to as usize]);
                let choices = W::of(choose[edge.mines as usize]);
                for (sum, &ways) in
                    after[to.place(from.fewest + edge.mines) - old..].iter_mut().zip(&before[from.span()])
                {
                    *sum = *sum + ways * choices;
                }
            }
        }
        Ok(self.states[self.states.len() - 1])
    }

    /// Makes the edges and states for each number of mines that the block can take.
    #[inline]
    fn branch(&mut self, index: usize, frontier: &Frontier) {
        let block = &frontier.blocks[index];
        let (mut opening, mut one_mine) = (0u128, 0u128);
        for touch in block.touches() {
            let need = frontier.clues[touch.clue as usize].need * i8::from(touch.is_first);
            let one = 1u128 << touch.shift;
            one_mine |= one;
            opening |= one * u128::from(need as u8);
        }
        self.keys.swap(0, 1);
        let [keys, next_keys] = &mut self.keys;
        next_keys.clear();
        let is_long = keys.len() > SHORT_LAYER;
        if is_long {
            self.index.clear();
        }
        let (first_edge, first_next) = (self.edges.len(), self.states.len());
        for (from, &key) in (first_next - keys.len()..).zip(keys.iter()) {
            let key = key | opening;
            let (mut fewest, mut most) = (0, block.size);
            for touch in block.touches() {
                let need = (key >> touch.shift) as u8 & 15;
                (fewest, most) = (fewest.max(need.saturating_sub(touch.room)), most.min(need));
            }
            let source = self.states[from];
            for mines in u32::from(fewest)..u32::from(most) + 1 {
                let key = key - one_mine * u128::from(mines);
                let place = match is_long {
                    true => *self.index.entry(key).or_insert(next_keys.len()),
                    false => next_keys.iter().position(|&other| other == key).unwrap_or(next_keys.len()),
                };
                let (fewest, most) = (source.fewest + mines, source.most + mines);
                if place == next_keys.len() {
                    next_keys.push(key);
                    self.states.push(State { fewest, most, start: 0 });
                } else {
                    let state = &mut self.states[first_next + place];
                    (state.fewest, state.most) = (state.fewest.min(fewest), state.most.max(most));
                }
                self.edges.push(Edge { from: from as u32, to: (first_next + place) as u32, mines });
            }
        }
        self.layers[index] = first_edge..self.edges.len();
    }

    /// The fewest mines that a group can hold, and its layouts with that many, one more, and so on.
    #[inline]
    pub fn ways(&self, group: usize) -> Result<(usize, &[W]), Failure> {
        self.groups[group].last.map(|last| (last.fewest as usize, &self.ways[last.span()]))
    }

    /// Finds the odds of a counted group's blocks, given what the rest of the board makes each of its totals weigh.
    pub fn weigh(&mut self, group: usize, frontier: &Frontier, outside: impl Iterator<Item = W>, odds: &mut [Odds]) {
        let Counted { ways: start, last: Ok(last), .. } = self.groups[group] else { return };
        if self.onward.len() < self.ways.len() {
            self.onward.resize(self.ways.len(), W::ZERO);
        }
        self.onward[start..last.span().start].fill(W::ZERO);
        self.onward[last.span()].iter_mut().zip(outside).for_each(|(onward, weight)| *onward = weight);
        for block in frontier.groups[group].blocks.clone().rev() {
            let size = usize::from(frontier.blocks[block].size);
            let mut sums = [W::ZERO; 3];
            for edge in &self.edges[self.layers[block].clone()] {
                let (from, to) = (self.states[edge.from as usize], self.states[edge.to as usize]);
                let choices = W::of(CHOOSE[size][edge.mines as usize]);
                let (before, after) = self.onward.split_at_mut(to.place(from.fewest + edge.mines));
                let mut through = W::ZERO;
                for ((onward, &ways), &next) in before[from.span()].iter_mut().zip(&self.ways[from.span()]).zip(&*after)
                {
                    *onward = *onward + next * choices;
                    through = through + ways * next;
                }
                let (mines, safe) = (f64::from(edge.mines), size as f64 - f64::from(edge.mines));
                for (sum, factor) in sums.iter_mut().zip([mines, safe, mines * safe]) {
                    *sum = *sum + through * choices * W::of(factor);
                }
            }
            odds[block] = Odds::new(sums, size);
        }
    }

    /// Every possible layout of a weighed group, with a bit for each of its cells (at most 64) in order.
    pub fn layouts(&self, group: usize, frontier: &Frontier) -> Vec<u64> {
        let mut partial = vec![(self.groups[group].states as u32, 0, 0u64)];
        let (mut longer, mut placed) = (Vec::new(), 0);
        for block in frontier.groups[group].blocks.clone() {
            let size = frontier.blocks[block].size;
            let edges = &self.edges[self.layers[block].clone()];
            for (state, mines, layout) in partial.drain(..) {
                let leaving = edges[edges.partition_point(|edge| edge.from < state)..].iter();
                for edge in leaving.take_while(|edge| edge.from == state) {
                    let mines = mines + edge.mines;
                    if !self.onward[self.states[edge.to as usize].place(mines)].is_zero() {
                        let choices = subsets(size.into(), edge.mines);
                        longer.extend(choices.map(|chosen| (edge.to, mines, layout | chosen << placed)));
                    }
                }
            }
            std::mem::swap(&mut partial, &mut longer);
            placed += size;
        }
        partial.into_iter().map(|(.., layout)| layout).collect()
    }
}

/// Every way to set `chosen` of the lowest `size` bits.
pub(super) fn subsets(size: u32, chosen: u32) -> impl Iterator<Item = u64> {
    let next = |&bits: &u128| {
        let carried = bits + (bits & bits.wrapping_neg());
        (bits != 0).then(|| carried | (bits ^ carried) >> (bits.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << chosen) - 1), next)
        .take_while(move |bits| bits >> size == 0)
        .map(|bits| bits as u64)
}
