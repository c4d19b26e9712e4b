//! A solution on four or more pegs, spelt out so that the engine can follow it without thinking again.

use rustc_hash::FxHashMap;

use crate::search::Nearby;
use crate::{Position, Shift, Solution};

pub(crate) struct Chart {
    shifts: Vec<Shift>,
    /// The position before each shift.
    path: Vec<Position>,
    places: FxHashMap<Position, usize>,
    pub is_shortest: bool,
    pub nearby: Option<Nearby>,
}

impl Chart {
    pub fn new(solution: &Solution) -> Self {
        let (mut shifts, mut path, mut position) = (Vec::new(), Vec::new(), *solution.start());
        for leg in solution.legs() {
            leg.for_each_shift(|shift| {
                shifts.push(shift);
                path.push(position);
                position = position.after(shift);
            });
        }
        let places = path.iter().copied().zip(0..).collect();
        Self { shifts, path, places, is_shortest: solution.is_shortest(), nearby: None }
    }

    pub fn path(&self) -> &[Position] {
        &self.path
    }

    /// The moves that are left, if the position is on the way.
    pub fn rest(&self, position: &Position) -> Option<&[Shift]> {
        self.places.get(position).map(|&place| &self.shifts[place..])
    }

    pub fn solution(&self, position: &Position) -> Option<Solution> {
        let solution = Solution::of_shifts(*position, self.rest(position)?.iter().copied());
        Some(if self.is_shortest { solution.proved() } else { solution })
    }
}
