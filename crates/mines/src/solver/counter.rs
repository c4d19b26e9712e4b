//! Exact odds for every unknown cell: as things stand, and after each number that a cell could show.

use std::ops::RangeInclusive;

use parlour_core::Meter;

use super::balance::Balance;
use super::frontier::Frontier;
use super::tally::{Failure, Odds, Tally, subsets};
use super::weight::Weight;
use super::{Clue, Knowledge, Known};
use crate::shape::{Shape, Spot};

/// How a count went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Exact,
    /// Only certain odds can be trusted, and some certain cells may have been missed.
    TooHard,
    /// The group with this number in it has no layout.
    BadGroup(Spot),
    /// The numbers do not fit the mine count.
    BadTotal,
}

pub(crate) struct Counter<W> {
    pub frontier: Frontier,
    tally: Tally<W>,
    balance: Balance<W>,
    /// The groups in force; a look ahead replaces some.
    pub active: Vec<usize>,
    /// For each block.
    pub odds: Vec<Odds>,
    /// The unknown cells that touch no number.
    pub interior: usize,
    pub interior_odds: Odds,
    pub layouts: W,
    clues: Vec<Clue>,
}

impl<W: Weight> Default for Counter<W> {
    fn default() -> Self {
        let (frontier, tally, balance, active, odds, interior, interior_odds, clues) = Default::default();
        Self { frontier, tally, balance, active, odds, interior, interior_odds, layouts: W::ZERO, clues }
    }
}

impl<W: Weight> Counter<W> {
    const UNCOUNTED: Odds = Odds { risk: 0.5, split: 0.5 };

    /// The rule for one number must have been applied.
    pub fn count(&mut self, knowledge: &mut Knowledge, meter: &mut Meter) -> Count {
        self.clues.clear();
        self.clues.extend(knowledge.clues());
        self.interior = knowledge.unknown_count() - self.count_groups(knowledge.shape(), meter);
        self.finish(Some(knowledge.mines_left()), meter)
    }

    /// Counts as if these were the only numbers, and the mine count were unknown.
    pub fn count_only(&mut self, shape: Shape, clues: impl IntoIterator<Item = Clue>, meter: &mut Meter) -> Count {
        self.clues.clear();
        self.clues.extend(clues);
        self.count_groups(shape, meter);
        self.finish(None, meter)
    }

    fn count_groups(&mut self, shape: Shape, meter: &mut Meter) -> usize {
        self.frontier.clear(shape);
        let cells = self.frontier.add(shape, &self.clues);
        self.tally.count_from(0, &self.frontier, meter);
        self.active.clear();
        self.active.extend(0..self.frontier.groups.len());
        cells
    }

    fn finish(&mut self, mines: Option<isize>, meter: &mut Meter) -> Count {
        self.odds.resize(self.frontier.blocks.len(), Self::UNCOUNTED);
        self.balance.clear();
        let mut count = Count::Exact;
        for &group in &self.active {
            match self.tally.ways(group) {
                Ok((fewest, ways)) => self.balance.push(fewest, ways),
                Err(Failure::TooHard) => count = Count::TooHard,
                Err(Failure::Impossible) => {
                    return Count::BadGroup(self.frontier.clues[self.frontier.groups[group].clues.start].spot);
                }
            }
        }
        if let (Count::Exact, Some(mines)) = (count, mines) {
            match self.balance.join(self.interior, mines, meter) {
                Ok(whole) => {
                    (self.layouts, self.interior_odds) = whole;
                    for (place, &group) in self.active.iter().enumerate() {
                        self.tally.weigh(group, &self.frontier, self.balance.outside(place), &mut self.odds);
                    }
                    return Count::Exact;
                }
                Err(Failure::Impossible) => return Count::BadTotal,
                Err(Failure::TooHard) => count = Count::TooHard,
            }
        }
        self.interior_odds = Self::UNCOUNTED;
        self.odds.fill(Self::UNCOUNTED);
        for &group in &self.active {
            self.tally.weigh(group, &self.frontier, std::iter::repeat(W::ONE), &mut self.odds);
        }
        count
    }

    /// The odds of an unknown cell.
    #[inline]
    pub fn odds_at(&self, spot: Spot) -> Odds {
        self.frontier.block_at(spot).map_or(self.interior_odds, |block| self.odds[block])
    }

    /// Whether some unknown cell is certainly safe.
    pub fn has_safe(&self) -> bool {
        let mut blocks = self.active.iter().flat_map(|&group| self.frontier.groups[group].blocks.clone());
        blocks.any(|block| self.odds[block].risk == 0.0) || (self.interior > 0 && self.interior_odds.risk == 0.0)
    }

    /// The fewest and the most mines that the numbers allow on the frontier.
    pub fn frontier_mines(&self) -> (usize, usize) {
        self.balance.range()
    }

    /// How many layouts a group has, if they all hold the same number of mines.
    pub fn fixed_ways(&self, group: usize) -> Option<f64> {
        match self.tally.ways(group) {
            Ok((_, &[ways])) => Some(ways.over(W::ONE)),
            _ => None,
        }
    }

    /// Tells the knowledge of every certain cell, and says whether there was one.
    pub fn settle_certain(&self, knowledge: &mut Knowledge) -> bool {
        let unknown = knowledge.unknown_count();
        if self.interior > 0 && self.interior_odds.is_certain() {
            for spot in self.interior_cells(knowledge).collect::<Vec<_>>() {
                knowledge.settle(spot, self.interior_odds.risk > 0.0);
            }
        }
        for (block, odds) in self.frontier.blocks.iter().zip(&self.odds).filter(|(_, odds)| odds.is_certain()) {
            block.cells().for_each(|spot| knowledge.settle(spot, odds.risk > 0.0));
        }
        knowledge.unknown_count() < unknown
    }

    pub fn interior_cells(&self, knowledge: &Knowledge) -> impl Iterator<Item = Spot> {
        knowledge.spots(Known::Unknown).filter(|&spot| self.frontier.block_at(spot).is_none())
    }

    /// After an exact count: supposes that a cell is safe, and shows `visit` the odds that follow each possible count
    /// of mines among its unknown neighbours, with the count and its chance, for as long as it returns true.
    /// Afterwards only the structure is as before, and not the odds. False if an outcome was too hard to count.
    pub fn suppose(
        &mut self,
        knowledge: &Knowledge,
        spot: Spot,
        needs: RangeInclusive<i8>,
        meter: &mut Meter,
        mut visit: impl FnMut(&Self, usize, f64) -> bool,
    ) -> bool {
        let shape = knowledge.shape();
        let (groups, interior, layouts) = (self.frontier.groups.len(), self.interior, self.layouts);
        let unknown = knowledge.unknown_around(spot);
        let around = shape.around(spot);
        self.clues.clear();
        for cell in shape.among(spot, unknown).chain([spot]) {
            let Some(block) = self.frontier.block_at(cell) else {
                self.interior -= usize::from(knowledge.known(cell) == Known::Unknown);
                continue;
            };
            let group = self.frontier.blocks[block].group as usize;
            let Ok(place) = self.active.binary_search(&group) else { continue };
            self.active.remove(place);
            for &(mut clue) in &self.frontier.clues[self.frontier.groups[group].clues.clone()] {
                if let Some(direction) = around.iter().position(|&neighbour| neighbour == clue.spot) {
                    clue.unknown &= !(0x80 >> direction);
                }
                self.clues.extend((clue.unknown != 0).then_some(clue));
            }
        }
        self.clues.extend((unknown != 0).then_some(Clue { spot, unknown, need: 0 }));
        let first_clue = self.frontier.clues.len();
        self.frontier.add(shape, &self.clues);
        let kept = self.active.len();
        self.active.extend(groups..self.frontier.groups.len());
        let own = (first_clue..self.frontier.clues.len()).find(|&clue| self.frontier.clues[clue].spot == spot);

        let mut is_complete = true;
        for need in needs.take_while(|&need| need <= unknown.count_ones() as i8) {
            own.into_iter().for_each(|own| self.frontier.clues[own].need = need);
            self.tally.count_from(groups, &self.frontier, meter);
            let goes_on = match self.finish(Some(knowledge.mines_left()), meter) {
                Count::Exact => visit(self, need as usize, self.layouts.over(layouts)),
                Count::BadGroup(_) | Count::BadTotal => true,
                Count::TooHard => {
                    is_complete = false;
                    false
                }
            };
            if !goes_on {
                break;
            }
        }

        self.frontier.truncate(groups);
        for group in (0..groups).filter(|group| self.active[..kept].binary_search(group).is_err()) {
            self.frontier.reclaim(group);
        }
        self.active.clear();
        self.active.extend(0..groups);
        (self.interior, self.layouts) = (interior, layouts);
        is_complete
    }

    /// Puts back the odds that [`Self::suppose`] overwrote.
    pub fn restore_odds(&mut self, knowledge: &Knowledge, meter: &mut Meter) {
        self.finish(Some(knowledge.mines_left()), meter);
    }

    /// Straight after an exact count: a group's layouts, with a bit for each of its cells (at most 64) in order.
    pub fn group_layouts(&self, group: usize) -> Vec<u64> {
        self.tally.layouts(group, &self.frontier)
    }

    /// Straight after an exact count: the unknown cells (at most 64), and every layout of them.
    pub fn all_layouts(&self, knowledge: &Knowledge) -> (Vec<Spot>, Vec<u64>) {
        let mines = knowledge.mines_left() as usize;
        let (mut fewest_after, mut most_after) = self.balance.range();
        let (mut cells, mut layouts) = (Vec::new(), vec![0u64]);
        for &group in &self.active {
            let Ok((fewest, ways)) = self.tally.ways(group) else { continue };
            (fewest_after, most_after) = (fewest_after - fewest, most_after - (fewest + ways.len() - 1));
            let allowed = mines.saturating_sub(most_after + self.interior)..=mines - fewest_after;
            let own = self.group_layouts(group);
            let joined = layouts.iter().flat_map(|layout| own.iter().map(|own| *layout | own << cells.len()));
            layouts = joined.filter(|layout| allowed.contains(&(layout.count_ones() as usize))).collect();
            cells.extend(self.frontier.cells_of(group));
        }
        let placed = cells.len() as u32;
        let fill = |layout: u64| {
            let choices = subsets(self.interior as u32, mines as u32 - layout.count_ones());
            choices.map(move |chosen| layout | chosen.unbounded_shl(placed))
        };
        let layouts = layouts.into_iter().flat_map(fill).collect();
        cells.extend(self.interior_cells(knowledge));
        (cells, layouts)
    }
}
