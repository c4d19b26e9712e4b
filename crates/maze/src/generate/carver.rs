//! What every generator works with: the grid, chance, and the observer.

use parlour_core::{Flow, Observer, Rng, Step};

use super::Work;
use crate::Grid;

/// For each set of ways and each roll of a twelve-sided die, one of those ways. Twelve divides by 1, 2, 3 and 4.
const CHOICES: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut entry = 16;
    while entry < 256 {
        let (mut ways, roll) = (entry / 16_usize, entry % 16);
        let mut skipped = roll % ways.count_ones() as usize;
        while skipped > 0 {
            (ways, skipped) = (ways & (ways - 1), skipped - 1);
        }
        table[entry / 16][roll] = ways.trailing_zeros() as u8;
        entry += 1;
    }
    table
};

/// Cells are named by the index of their square. While a carver lives, the margin round the grid is floor, so that a
/// cell beyond the border looks carved already.
pub(super) struct Carver<'a, O> {
    pub grid: &'a mut Grid,
    pub rng: Rng,
    /// In cells.
    pub width: usize,
    pub height: usize,
    /// From a cell to its wall, for each way.
    pub offsets: [isize; 4],
    observer: &'a mut O,
}

impl<'a, O: Observer<Work>> Carver<'a, O> {
    pub fn new(grid: &'a mut Grid, rng: Rng, observer: &'a mut O) -> Self {
        margin(grid).for_each(|index| grid.floor.set(index));
        let (width, height) = (grid.cols() as usize / 2, grid.rows() as usize / 2);
        Self { offsets: grid.offsets(), grid, rng, width, height, observer }
    }

    #[inline(always)]
    pub fn cell(&self, row: usize, col: usize) -> usize {
        (2 * row + 2) * self.grid.stride() + 2 * col + 1
    }

    pub fn random_cell(&mut self) -> usize {
        let (row, col) = (self.rng.below(self.height), self.rng.below(self.width));
        self.cell(row, col)
    }

    #[inline(always)]
    pub fn neighbour(&self, cell: usize, way: usize) -> usize {
        cell.wrapping_add_signed(2 * self.offsets[way & 3])
    }

    #[inline(always)]
    pub fn is_carved(&self, cell: usize) -> bool {
        self.grid.floor.get(cell)
    }

    /// The set of ways that lead to a cell that is not carved yet.
    #[inline(always)]
    pub fn uncarved_ways(&self, cell: usize) -> usize {
        self.grid.floor.around(cell, self.offsets.map(|offset| 2 * offset)) ^ 0b1111
    }

    /// The set of ways that stay inside the border.
    #[inline(always)]
    pub fn inward_ways(&self, row: usize, col: usize) -> usize {
        usize::from(col + 1 < self.width)
            | usize::from(col > 0) << 1
            | usize::from(row > 0) << 2
            | usize::from(row + 1 < self.height) << 3
    }

    /// One of a set of ways, which must not be empty.
    #[inline(always)]
    pub fn pick(&mut self, ways: usize) -> usize {
        CHOICES[ways & 15][self.rng.below(12) & 15].into()
    }

    #[inline(always)]
    pub fn coin(&mut self) -> bool {
        self.rng.bits() >> 63 == 1
    }

    /// Carves a cell with no passage to it.
    #[inline(always)]
    pub fn begin(&mut self, cell: usize) -> Flow {
        self.grid.floor.set(cell);
        self.report(|grid| Step::Visit(Work::Origin(grid.square(cell))))
    }

    /// Carves through a cell's wall and into its neighbour, which it returns.
    #[inline(always)]
    pub fn carve(&mut self, cell: usize, way: usize) -> Flow<usize> {
        let next = self.neighbour(cell, way);
        self.grid.floor.set(next);
        self.open_if(cell, way, true)?;
        Ok(next)
    }

    /// Opens a cell's wall, without a branch on the condition.
    #[inline(always)]
    pub fn open_if(&mut self, cell: usize, way: usize, condition: bool) -> Flow {
        self.grid.floor.set_if(cell.wrapping_add_signed(self.offsets[way & 3]), condition);
        if condition { self.report_passage(Step::Visit, cell, way) } else { Ok(()) }
    }

    /// Carves every cell of a row, for the generators that only choose walls.
    pub fn carve_cells(&mut self, row: usize) {
        (0..self.width).for_each(|col| self.grid.floor.set(self.cell(row, col)));
    }

    #[inline(always)]
    pub fn report_cell(&mut self, step: fn(Work) -> Step<Work>, cell: usize) -> Flow {
        self.report(|grid| step(Work::Cell(grid.square(cell))))
    }

    #[inline(always)]
    pub fn report_passage(&mut self, step: fn(Work) -> Step<Work>, cell: usize, way: usize) -> Flow {
        let next = self.neighbour(cell, way);
        self.report(|grid| step(Work::Passage(grid.square(cell), grid.square(next))))
    }

    /// Tells the observer of a step, at no cost if it is silent.
    #[inline(always)]
    pub fn report(&mut self, step: impl FnOnce(&Grid) -> Step<Work>) -> Flow {
        if O::WATCHING { self.observer.see(step(self.grid)) } else { Ok(()) }
    }
}

impl<O> Drop for Carver<'_, O> {
    fn drop(&mut self) {
        margin(self.grid).for_each(|index| self.grid.floor.clear(index));
    }
}

/// The squares just outside the grid.
fn margin(grid: &Grid) -> impl Iterator<Item = usize> + use<> {
    let (rows, cols, stride) = (grid.rows() as usize, grid.cols() as usize, grid.stride());
    let above_and_below = (0..cols).flat_map(move |col| [col, (rows + 1) * stride + col]);
    above_and_below.chain((1..=rows).flat_map(move |row| [row * stride - 1, row * stride + cols]))
}
