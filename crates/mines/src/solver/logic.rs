//! Deduction, cheapest rule first, with weights as wide as the board needs.

use parlour_core::{Meter, Rng};

use super::estimate::estimate;
use super::weight::Wide;
use super::{Conflict, Count, Counter, Knowledge, Known};
use crate::Layout;
use crate::shape::Spot;

/// Up to this many unknown cells have fewer layouts than a float can hold, with room for the sums over them.
const MOST_NARROW_CELLS: usize = 1000;

#[derive(Default)]
pub(crate) struct Logic {
    pub narrow: Counter<f64>,
    pub wide: Counter<Wide>,
    pub is_wide: bool,
}

/// Evaluates an expression with whichever counter made the last count.
macro_rules! with_counter {
    ($logic:expr, $counter:pat => $body:expr) => {
        match $logic {
            $crate::solver::Logic { is_wide: true, wide: $counter, .. } => $body,
            $crate::solver::Logic { narrow: $counter, .. } => $body,
        }
    };
}
pub(crate) use with_counter;

impl Logic {
    pub fn count(&mut self, knowledge: &mut Knowledge, meter: &mut Meter) -> Count {
        if let Err(Conflict(spot)) = knowledge.apply_singles() {
            return Count::BadGroup(spot);
        }
        self.is_wide = knowledge.unknown_count() > MOST_NARROW_CELLS;
        with_counter!(self, counter => counter.count(knowledge, meter))
    }

    /// A cell that is certainly safe. If there is none, every certain mine is settled, and the count is of the rest.
    #[inline]
    pub fn find_safe(&mut self, knowledge: &mut Knowledge, meter: &mut Meter) -> Result<Spot, Count> {
        loop {
            if let Some(spot) = knowledge.next_safe() {
                return Ok(spot);
            }
            knowledge.apply_singles().map_err(|Conflict(spot)| Count::BadGroup(spot))?;
            if knowledge.next_safe().is_none() && !knowledge.apply_pair() {
                self.settle_some(knowledge, meter)?;
            }
        }
    }

    /// Settles every certain cell, and counts the layouts of the rest.
    pub fn settle_all(&mut self, knowledge: &mut Knowledge, meter: &mut Meter) -> Count {
        loop {
            if let Err(Conflict(spot)) = knowledge.apply_singles() {
                return Count::BadGroup(spot);
            }
            if !knowledge.apply_pair()
                && let Err(count) = self.settle_some(knowledge, meter)
            {
                return count;
            }
        }
    }

    /// Counts, and settles what that proves. If it proves nothing, the error says how the count went.
    fn settle_some(&mut self, knowledge: &mut Knowledge, meter: &mut Meter) -> Result<(), Count> {
        let count = self.count(knowledge, meter);
        let is_possible = matches!(count, Count::Exact | Count::TooHard);
        if is_possible && with_counter!(&*self, counter => counter.settle_certain(knowledge)) {
            Ok(())
        } else {
            Err(count)
        }
    }

    /// Straight after a count: the chance of a mine at each spot, which is estimated if the count was not exact.
    pub fn risks(&self, knowledge: &mut Knowledge, count: Count) -> Vec<f64> {
        let mut risks =
            if count == Count::Exact { vec![0.0; knowledge.shape().padded_area()] } else { estimate(knowledge) };
        for spot in knowledge.shape().spots() {
            match knowledge.known(spot) {
                Known::Mine => risks[spot] = 1.0,
                Known::Unknown if count == Count::Exact => {
                    risks[spot] = with_counter!(self, counter => counter.odds_at(spot).risk);
                }
                _ => {}
            }
        }
        risks
    }

    /// One of the layouts that fit, each as likely as any other. None if there is none, or they cannot be counted.
    pub fn sample(&mut self, mut knowledge: Knowledge, rng: &mut Rng, meter: &mut Meter) -> Option<Layout> {
        loop {
            if self.count(&mut knowledge, meter) != Count::Exact || !meter.spend(knowledge.clues().count() as u64) {
                return None;
            }
            let Some(clue) = knowledge.clues().next() else { break };
            let spot = knowledge.shape().among(clue.spot, clue.unknown).next()?;
            knowledge.settle(spot, rng.fraction() < with_counter!(&*self, counter => counter.odds_at(spot).risk));
        }
        let mut layout = Layout::empty(knowledge.shape());
        knowledge.spots(Known::Mine).for_each(|spot| layout.lay(spot));
        let mut interior: Vec<Spot> = knowledge.spots(Known::Unknown).collect();
        layout.scatter(knowledge.mines_left() as usize, &mut interior, rng);
        Some(layout)
    }
}
