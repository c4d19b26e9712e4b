//! Chooses a guess when no cell is certain: a toss that cannot be avoided, else perfect play, else the look-ahead.

use parlour_core::{Limit, Meter};

use super::endgame::{Endgame, MOST_CELLS};
use super::lookahead::{Prospect, look_ahead, look_deeper};
use super::network::Network;
use super::scene::PAIRS;
use super::shortlist::{Lead, shortlist};
use crate::shape::Spot;
use crate::solver::{Counter, Knowledge, Known, Logic, Weight};

/// The work for one move when the user sets no budget. Only a very hard frontier uses it all.
pub(crate) const USUAL_WORK: u64 = 1_000_000;
/// A guess that is worth this share of the best is its rival.
const CLOSE_CALL: f64 = 0.98;

/// How wide the search for a guess is.
#[derive(Clone, Copy)]
pub(crate) struct Breadth {
    /// The most layouts that are searched to the end, and the work that this may take.
    layouts: f64,
    endgame_work: u64,
    /// The most cells that the look-ahead tries, and how far their promise may be below the best.
    candidates: usize,
    margin: f32,
    /// The most of those that are looked at a move deeper.
    rivals: usize,
}

impl Breadth {
    /// For training, which needs many games more than it needs the best ones.
    pub const QUICK: Self = Self { layouts: 1000.0, endgame_work: 100_000, candidates: 10, margin: 0.07, rivals: 0 };
    const USUAL: Self = Self { layouts: 10_000.0, endgame_work: USUAL_WORK / 2, rivals: 4, ..Self::QUICK };
    /// The work that takes about a second.
    const WORK_A_SECOND: f64 = 40e6;
    /// Bounds the memory of an endgame.
    const LARGEST_SCALE: f64 = 50.0;

    pub fn of(limit: Limit) -> Self {
        let work = match limit {
            Limit::Usual => return Self::USUAL,
            Limit::Work(work) => work as f64,
            Limit::Time(time) => time.as_secs_f64() * Self::WORK_A_SECOND,
        };
        let scale = (work / USUAL_WORK as f64).min(Self::LARGEST_SCALE);
        let Self { layouts, candidates, margin, rivals, .. } = Self::USUAL;
        let wider = scale.sqrt().clamp(1.0, 3.0);
        Self {
            layouts: (layouts * scale).max(100.0),
            endgame_work: (work / 2.0) as u64,
            candidates: (candidates as f64 * wider) as usize,
            margin: margin * wider as f32,
            rivals: (rivals as f64 * wider) as usize,
        }
    }
}

/// Why a guess was chosen.
#[derive(Clone, Debug)]
pub(crate) enum Basis {
    /// Nothing else on the board can ever tell these cells apart.
    Unavoidable(Vec<Spot>),
    /// Perfect play in these cells, which nothing else touches, wins `wins` of their layouts.
    Pocket { cells: Vec<Spot>, wins: u32, layouts: u32 },
    /// Perfect play wins `wins` of all the layouts that remain.
    Endgame { wins: u32, layouts: u32 },
    /// The guesses that were tried, best first.
    LookAhead(Vec<Prospect>),
    /// The budget allowed no search.
    Safest,
    /// The position could not be counted.
    Estimate,
}

pub(crate) struct Guess {
    pub spot: Spot,
    pub basis: Basis,
}

/// A position that is exactly counted and has no certain cell.
pub(crate) struct Guesser<'a, W> {
    pub counter: &'a mut Counter<W>,
    /// For the positions a move ahead.
    pub deeper: &'a mut Logic,
    pub knowledge: &'a Knowledge,
    pub endgame: &'a mut Endgame,
    pub network: &'a Network,
    pub breadth: Breadth,
    pub meter: &'a mut Meter,
}

impl<W: Weight> Guesser<'_, W> {
    pub fn guess(&mut self) -> Option<Guess> {
        if self.knowledge.unknown_count() == 0 {
            return None;
        }
        let groups = 0..self.counter.frontier.groups.len();
        let twins = self.twins().next().map(|twins| Guess { spot: twins[0], basis: Basis::Unavoidable(twins.into()) });
        twins
            .or_else(|| groups.clone().find_map(|group| self.pocket(group)))
            .or_else(|| self.perfect())
            .or_else(|| groups.into_iter().find_map(|group| self.call_toss(group)))
            .or_else(|| self.estimated())
    }

    /// Whether this cell is part of a guess that must be made some time and, if so, whether now is provably best.
    pub fn is_unavoidable(&mut self, spot: Spot) -> Option<bool> {
        if self.twins().any(|twins| twins.contains(&spot)) {
            return Some(true);
        }
        let frontier = &self.counter.frontier;
        self.toss(frontier.blocks[frontier.block_at(spot)?].group as usize).map(|_| false)
    }

    /// Pairs of cells with the same neighbours and at most one mine: one must be guessed some time, and now is best,
    /// since its number may help elsewhere.
    fn twins(&self) -> impl Iterator<Item = [Spot; 2]> {
        let (frontier, knowledge) = (&self.counter.frontier, self.knowledge);
        let blocks = frontier.blocks.iter().zip(&self.counter.odds).filter(|(_, odds)| odds.is_never_two());
        let pairs = blocks.flat_map(|(block, _)| block.cells()).flat_map(|spot| PAIRS.map(|pair| (spot, pair)));
        pairs.filter_map(move |(spot, (direction, own_side, far_side))| {
            let twin = knowledge.shape().around(spot)[direction];
            let is_hidden =
                |spot, side| knowledge.unknown_around(spot) & side == 0 && !knowledge.touches_safe(spot, side);
            let are_twins = frontier.block_at(twin) == frontier.block_at(spot)
                && is_hidden(spot, own_side)
                && is_hidden(twin, far_side);
            are_twins.then_some([spot, twin])
        })
    }

    /// A small group with a fixed number of mines: its cells, and the covered cells around it that may show numbers.
    fn fixed_group(&self, group: usize, most_layouts: f64) -> Option<(Vec<Spot>, Vec<Spot>)> {
        self.counter.fixed_ways(group).filter(|&ways| ways <= most_layouts)?;
        let cells: Vec<Spot> = self.counter.frontier.cells_of(group).collect();
        if cells.len() > MOST_CELLS {
            return None;
        }
        let neighbours = cells.iter().flat_map(|&spot| self.knowledge.shape().around(spot));
        let may_show = |spot: &Spot| matches!(self.knowledge.known(*spot), Known::Unknown | Known::Safe);
        let onlookers = neighbours.filter(may_show).filter(|spot| !cells.contains(spot)).collect();
        Some((cells, onlookers))
    }

    /// The cells of a group with two layouts that look the same from every other cell, and one of the layouts.
    fn toss(&self, group: usize) -> Option<(Vec<Spot>, u64)> {
        let (cells, onlookers) = self.fixed_group(group, 2.0)?;
        let [first, second] = self.counter.group_layouts(group)[..] else { return None };
        let sees_the_same = |onlooker| {
            let seen = self.knowledge.shape().neighbour_bits(onlooker, &cells);
            (first & seen).count_ones() == (second & seen).count_ones()
        };
        onlookers.into_iter().all(sees_the_same).then_some((cells, first))
    }

    /// Both sides of a toss are as safe, but the numbers of one may tell more.
    fn call_toss(&mut self, group: usize) -> Option<Guess> {
        let (cells, layout) = self.toss(group)?;
        let [one, other] = [layout.trailing_zeros(), layout.trailing_ones()].map(|bit| cells[bit as usize]);
        let mut worth = |spot| {
            look_ahead(self.counter, self.knowledge, (spot, 0.5), self.network, self.meter)
                .map(|prospect| prospect.worth)
        };
        Some(Guess { spot: if worth(other) > worth(one) { other } else { one }, basis: Basis::Unavoidable(cells) })
    }

    /// Perfect play in a group that no other cell touches.
    fn pocket(&mut self, group: usize) -> Option<Guess> {
        let (cells, onlookers) = self.fixed_group(group, self.breadth.layouts)?;
        if !onlookers.is_empty() || cells.len() == self.knowledge.unknown_count() {
            return None;
        }
        let layouts = self.counter.group_layouts(group);
        self.endgame.set_up(self.knowledge.shape(), &cells, &layouts, self.breadth.endgame_work);
        let (best, wins) = self.endgame.solve(self.meter).ok()?;
        Some(Guess { spot: cells[best], basis: Basis::Pocket { cells, wins, layouts: layouts.len() as u32 } })
    }

    /// Readies the search of every layout, if they are few enough, and names the cells.
    pub fn set_up_endgame(&mut self) -> Option<(Vec<Spot>, u32)> {
        if self.knowledge.unknown_count() > MOST_CELLS || self.counter.layouts.over(W::ONE) > self.breadth.layouts {
            return None;
        }
        let (cells, layouts) = self.counter.all_layouts(self.knowledge);
        self.endgame.set_up(self.knowledge.shape(), &cells, &layouts, self.breadth.endgame_work);
        Some((cells, layouts.len() as u32))
    }

    fn perfect(&mut self) -> Option<Guess> {
        let (cells, layouts) = self.set_up_endgame()?;
        let (best, wins) = self.endgame.solve(self.meter).ok()?;
        Some(Guess { spot: cells[best], basis: Basis::Endgame { wins, layouts } })
    }

    fn estimated(&mut self) -> Option<Guess> {
        let listed = shortlist(self.counter, self.knowledge);
        let &Lead { spot: first, promise: most_promise, .. } = listed.first()?;
        let mut prospects: Vec<Prospect> = Vec::new();
        let mut telling = 0;
        for Lead { spot, safety, promise } in listed {
            let has_enough = telling >= self.breadth.candidates || promise < most_promise * (1.0 - self.breadth.margin);
            if (telling > 0 && has_enough) || self.meter.is_exhausted() {
                break;
            }
            if let Some(prospect) = look_ahead(self.counter, self.knowledge, (spot, safety), self.network, self.meter) {
                telling += usize::from(prospect.tells);
                prospects.push(prospect);
            }
        }
        prospects.sort_by(|a, b| b.tells.cmp(&a.tells).then(b.worth.total_cmp(&a.worth)));
        self.settle_close_call(&mut prospects);
        Some(match prospects.first() {
            Some(best) => Guess { spot: best.spot, basis: Basis::LookAhead(prospects) },
            None => Guess { spot: first, basis: Basis::Safest },
        })
    }

    /// Looks a move deeper at the guesses that are nearly the best, and puts the winner first.
    fn settle_close_call(&mut self, prospects: &mut [Prospect]) {
        let least = prospects.first().map_or(0.0, |best| best.worth * CLOSE_CALL);
        let rivals = prospects.iter().take(self.breadth.rivals).take_while(|rival| rival.tells && rival.worth >= least);
        if rivals.clone().count() < 2 {
            return;
        }
        let worths = rivals.map(|rival| look_deeper(self.deeper, self.knowledge, rival, self.network, self.meter));
        let worths = worths.collect::<Option<Vec<f64>>>().unwrap_or_default();
        if let Some(best) = (0..worths.len()).rev().max_by(|&a, &b| worths[a].total_cmp(&worths[b])) {
            prospects[..=best].rotate_right(1);
        }
    }
}
