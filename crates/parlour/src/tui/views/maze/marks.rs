//! What an algorithm has drawn on the squares. A copy shares every block that neither has changed since.

use std::sync::Arc;

use parlour_core::Cell;
use parlour_maze::Grid;

use super::look::Look;

const SIDE: u32 = 64;
type Block = [Option<Look>; (SIDE * SIDE) as usize];

#[derive(Clone)]
pub struct Marks {
    blocks: Vec<Arc<Block>>,
    across: u32,
}

impl Marks {
    pub fn new(grid: &Grid) -> Self {
        let (across, blank) = (grid.cols().div_ceil(SIDE), Arc::new([None; _]));
        Self { blocks: vec![blank; (across * grid.rows().div_ceil(SIDE)) as usize], across }
    }

    fn place(&self, square: Cell) -> (usize, usize) {
        (
            (square.row / SIDE * self.across + square.col / SIDE) as usize,
            (square.row % SIDE * SIDE + square.col % SIDE) as usize,
        )
    }

    pub fn get(&self, square: Cell) -> Option<Look> {
        let (block, index) = self.place(square);
        self.blocks[block][index]
    }

    /// Returns the mark that was there.
    pub fn set(&mut self, square: Cell, look: impl Into<Option<Look>>) -> Option<Look> {
        let (block, index) = self.place(square);
        std::mem::replace(&mut Arc::make_mut(&mut self.blocks[block])[index], look.into())
    }
}
