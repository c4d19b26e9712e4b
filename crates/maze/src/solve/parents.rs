//! The marks of a solver that remembers how it first came to each square.

use super::path::HEADINGS;
use super::{Ending, Outcome, Task};
use crate::Grid;
use crate::bits::{Bits, Labels};

pub(super) struct Parents {
    pub unseen: Bits,
    entered_by: Labels<4>,
}

/// The change of index for each heading.
pub(super) fn offsets(grid: &Grid) -> [isize; 8] {
    HEADINGS.map(|(down, right)| down as isize * grid.stride() as isize + right as isize)
}

impl Parents {
    pub fn new(grid: &Grid) -> Self {
        Self { unseen: grid.floor.clone(), entered_by: Labels::new(grid.floor.len()) }
    }

    /// Marks a square, and says whether it was new.
    #[inline(always)]
    pub fn enter(&mut self, square: usize, heading: usize) -> bool {
        let is_new = self.unseen.take(square);
        self.entered_by.add(square, heading as u8 * u8::from(is_new));
        is_new
    }

    /// Ends with the path by which the goal was first entered, which has no loop.
    pub fn arrive(self, task: &Task, goal: usize) -> Ending {
        let offsets = offsets(task.grid);
        let (mut headings, mut square) = (Vec::new(), goal);
        while square != task.start {
            let heading = self.entered_by.get(square);
            headings.push(heading);
            square = square.wrapping_add_signed(-offsets[usize::from(heading & 7)]);
        }
        headings.reverse();
        (task.found(headings), self.unseen)
    }

    pub fn fail(self, outcome: Outcome) -> Ending {
        (outcome, self.unseen)
    }
}
