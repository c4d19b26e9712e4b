//! The simplest proof that some cell is safe.

use std::fmt;

use parlour_core::{Budget, Cell, Meter};
use rustc_hash::FxHashMap;

use crate::shape::{Shape, Spot};
use crate::solver::{Clue, Count, Counter, Difference, Knowledge, Known, Wide};
use crate::{Position, Tile};

/// The work spent on making a set of numbers smaller.
pub(super) const SHRINKING_WORK: u64 = 300_000;
/// So many safe blocks are tried in search of the smallest group.
const BLOCKS_TRIED: usize = 6;

/// From the easiest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Single,
    /// The first number fills the cells that it shares with the second.
    Pair,
    Group,
    MineCount,
}

/// An open cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub cell: Cell,
    pub shown: u8,
}

impl Number {
    pub(super) fn at(position: &Position, spot: Spot) -> Self {
        let shown = if let Tile::Open(shown) = position.at(spot) { shown } else { 0 };
        Self { cell: position.shape().cell(spot), shown }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.shown, self.cell)
    }
}

/// A claim: with mines on the `given` cells, these numbers alone prove `mines` and `safe`.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub rule: Rule,
    pub numbers: Vec<Number>,
    pub given: Vec<Cell>,
    pub mines: Vec<Cell>,
    pub safe: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Proof {
    /// What proves the given mines, each step resting only on those before it.
    pub steps: Vec<Deduction>,
    /// What proves the safe cells.
    pub last: Deduction,
}

impl Proof {
    /// The step that is the hardest to see; of equals, the latest.
    pub fn crux(&self) -> &Deduction {
        self.steps.iter().chain([&self.last]).max_by_key(|step| step.rule).unwrap_or(&self.last)
    }
}

struct Prover<'a> {
    position: &'a Position,
    shape: Shape,
    knowledge: Knowledge,
    steps: Vec<Deduction>,
}

/// Proves one of the `safe` cells, which are all the certain ones. Of equally simple proofs it takes the one nearest
/// to the last cell opened, where the player is looking.
pub(crate) fn prove(position: &Position, safe: &[Cell], meter: &mut Meter) -> Proof {
    let mut prover =
        Prover { position, shape: position.shape(), knowledge: Knowledge::of(position), steps: Vec::new() };
    let mut last = prover.by_few_numbers().or_else(|| prover.by_group(meter)).unwrap_or_else(|| {
        let clues: Vec<Clue> = prover.knowledge.clues().collect();
        let given = prover.knowledge.spots(Known::Mine).map(|spot| prover.shape.cell(spot)).collect();
        Deduction { given, safe: safe.to_vec(), ..prover.deduction(Rule::MineCount, &clues, [], []) }
    });
    last.safe.sort_by_key(|&cell| position.tile(cell) == Tile::Flag);
    Proof { steps: prover.steps_behind(&last), last }
}

impl Prover<'_> {
    fn deduction(
        &self,
        rule: Rule,
        clues: &[Clue],
        mines: impl IntoIterator<Item = Spot>,
        safe: impl IntoIterator<Item = Spot>,
    ) -> Deduction {
        let around = clues.iter().flat_map(|clue| self.shape.around(clue.spot));
        let cell = |spot| self.shape.cell(spot);
        let mut given: Vec<Cell> = around.filter(|&spot| self.knowledge.known(spot) == Known::Mine).map(cell).collect();
        given.sort_unstable();
        given.dedup();
        let numbers = clues.iter().map(|clue| Number::at(self.position, clue.spot)).collect();
        Deduction {
            rule,
            numbers,
            given,
            mines: mines.into_iter().map(cell).collect(),
            safe: safe.into_iter().map(cell).collect(),
        }
    }

    fn cells(&self, clue: Clue) -> impl Iterator<Item = Spot> + use<> {
        self.shape.among(clue.spot, clue.unknown)
    }

    fn remoteness(&self, spot: Spot) -> u32 {
        self.position.opened().last().map_or(0, |&last| self.shape.distance(spot, last))
    }

    /// Lower is better: a cell that can be opened at once, then one that is near.
    fn rank(&self, freed: Clue) -> (bool, u32) {
        (self.cells(freed).all(|spot| self.position.at(spot) == Tile::Flag), self.remoteness(freed.spot))
    }

    fn by_few_numbers(&mut self) -> Option<Deduction> {
        loop {
            let mut complete = Vec::new();
            while let Some(clue) = self.knowledge.next_single().ok()? {
                if clue.need == 0 {
                    complete.push(clue);
                    continue;
                }
                // Every covered neighbour is a mine, so the step rests on no other.
                let covered =
                    self.shape.around(clue.spot).into_iter().filter(|&spot| self.position.at(spot).is_covered());
                self.steps.push(Deduction { given: Vec::new(), ..self.deduction(Rule::Single, &[clue], covered, []) });
                self.knowledge.settle_all(clue, true);
            }
            if let Some(&clue) = complete.iter().min_by_key(|&&clue| self.rank(clue)) {
                return Some(self.deduction(Rule::Single, &[clue], [], self.cells(clue)));
            }
            let clues: Vec<Clue> = self.knowledge.clues().collect();
            let freeing = clues
                .iter()
                .flat_map(|clue| self.knowledge.differences(clue.spot))
                .filter(|pair| pair.fewer.unknown != 0);
            if let Some(pair) = freeing.min_by_key(|pair| self.rank(pair.fewer)) {
                return Some(self.pair(pair));
            }
            let steps = self.steps.len();
            for clue in clues {
                let found = self.knowledge.differences(clue.spot).find(|pair| pair.fewer.unknown == 0);
                if let Some(pair) = found {
                    self.steps.push(self.pair(pair));
                    self.knowledge.settle_all(pair.more, true);
                }
            }
            if self.steps.len() == steps {
                return None;
            }
        }
    }

    fn pair(&self, Difference { more, fewer }: Difference) -> Deduction {
        self.deduction(Rule::Pair, &[more, fewer], self.cells(more), self.cells(fewer))
    }

    fn by_group(&mut self, meter: &mut Meter) -> Option<Deduction> {
        let mut counter = Counter::<Wide>::default();
        counter.count_only(self.shape, self.knowledge.clues(), meter);
        let frontier = &counter.frontier;
        let safe_blocks = frontier.blocks.iter().zip(&counter.odds).filter(|(_, odds)| odds.risk == 0.0);
        let mut targets: Vec<(Spot, u32)> =
            safe_blocks.filter_map(|(block, _)| Some((block.cells().next()?, block.group))).collect();
        targets.sort_by_key(|&(spot, _)| self.remoteness(spot));
        let meter = &mut Budget::default().meter(SHRINKING_WORK);
        let mut trial = Counter::<Wide>::default();
        let sets = targets.into_iter().take(BLOCKS_TRIED).map(|(spot, group)| {
            let clues = frontier.clues[frontier.groups[group as usize].clues.clone()].to_vec();
            let proves = |clues: &[Clue], meter: &mut Meter| {
                trial.count_only(self.shape, clues.iter().copied(), meter) == Count::Exact
                    && trial.odds_at(spot).risk == 0.0
            };
            (spot, shrink(self.shape, clues, spot, meter, proves))
        });
        let (spot, clues) = sets.min_by_key(|(_, clues)| clues.len())?;
        Some(self.deduction(Rule::Group, &clues, [], [spot]))
    }

    /// The steps on which this one rests.
    fn steps_behind(self, last: &Deduction) -> Vec<Deduction> {
        let numbered = self.steps.iter().enumerate().rev();
        let proved_by: FxHashMap<Cell, usize> =
            numbered.flat_map(|(index, step)| step.mines.iter().map(move |&cell| (cell, index))).collect();
        let mut is_needed = vec![false; self.steps.len()];
        let mut wanted = last.given.clone();
        while let Some(cell) = wanted.pop() {
            if let Some(&index) = proved_by.get(&cell).filter(|&&index| !is_needed[index]) {
                is_needed[index] = true;
                wanted.extend(&self.steps[index].given);
            }
        }
        self.steps.into_iter().zip(is_needed).filter_map(|(step, is_needed)| is_needed.then_some(step)).collect()
    }
}

/// Of numbers that are enough for something, a few near `centre` that still are, in reading order. None of them can be
/// left out, unless the work runs out first.
pub(super) fn shrink(
    shape: Shape,
    mut clues: Vec<Clue>,
    centre: Spot,
    meter: &mut Meter,
    mut are_enough: impl FnMut(&[Clue], &mut Meter) -> bool,
) -> Vec<Clue> {
    clues.sort_by_cached_key(|clue| shape.distance(clue.spot, centre));
    let lengths = std::iter::successors(Some(4), |length| Some(2 * length));
    if let Some(length) =
        lengths.take_while(|&length| length < clues.len()).find(|&length| are_enough(&clues[..length], meter))
    {
        clues.truncate(length);
    }
    for index in (0..clues.len()).rev() {
        if !meter.spend(clues.len() as u64) {
            break;
        }
        let left_out = clues.remove(index);
        if !are_enough(&clues, meter) {
            clues.insert(index, left_out);
        }
    }
    clues.sort_by_key(|clue| clue.spot);
    clues
}
