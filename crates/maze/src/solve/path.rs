//! A way through a maze, in a byte for each step.

use std::f64::consts::SQRT_2;

use parlour_core::Cell;

/// The change in row and column for each heading: the four ways, and then the diagonals. `heading ^ 1` leads back.
pub(super) const HEADINGS: [(i32, i32); 8] = [(0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, -1), (-1, -1), (1, 1)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    start: Cell,
    headings: Vec<u8>,
}

impl Path {
    pub(super) fn new(start: Cell, headings: Vec<u8>) -> Self {
        Self { start, headings }
    }

    /// From square to square.
    pub fn steps(&self) -> u64 {
        self.headings.len() as u64
    }

    /// The steps, with a diagonal counted as the square root of 2.
    pub fn cost(&self) -> f64 {
        let diagonals = self.headings.iter().filter(|&&heading| heading >= 4).count();
        (self.headings.len() - diagonals) as f64 + diagonals as f64 * SQRT_2
    }

    /// Every square from the start to the goal.
    pub fn squares(&self) -> impl Iterator<Item = Cell> {
        let later = self.headings.iter().scan(self.start, |square, &heading| {
            let (down, right) = HEADINGS[usize::from(heading)];
            *square = Cell::new(square.row.wrapping_add_signed(down), square.col.wrapping_add_signed(right));
            Some(*square)
        });
        std::iter::once(self.start).chain(later)
    }
}
