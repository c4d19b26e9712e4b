//! A maze that is being edited, with its history.

use std::collections::VecDeque;
use std::sync::Arc;

use parlour_core::{Cell, Result, refuse};
use parlour_maze::{Grid, Layout, Unit};

/// The history holds about this many squares, in 2 to 500 versions.
const SQUARES_REMEMBERED: u64 = 1 << 29;

/// The start and the goals are always floor, and never on one square.
#[derive(Clone, PartialEq, Eq)]
pub struct Version {
    pub grid: Arc<Grid>,
    pub start: Cell,
    /// Sorted.
    pub goals: Vec<Cell>,
}

impl Version {
    pub fn is_goal(&self, square: Cell) -> bool {
        self.goals.binary_search(&square).is_ok()
    }

    pub fn is_end(&self, square: Cell) -> bool {
        square == self.start || self.is_goal(square)
    }

    pub fn layout(&self) -> Result<Layout> {
        Layout::new(Grid::clone(&self.grid), self.start, self.goals.clone(), Unit::Square)
    }

    /// Makes floor or wall of a line of squares with no diagonal gaps, but for the start and the goals.
    pub fn paint(&mut self, from: Cell, to: Cell, floor: bool) {
        let (rows, cols) = (u64::from(from.row.abs_diff(to.row)), u64::from(from.col.abs_diff(to.col)));
        let towards =
            |from: u32, to: u32, steps: u64| if to < from { from - steps as u32 } else { from + steps as u32 };
        for step in 0..=rows + cols {
            let down = (2 * step * rows + rows + cols).checked_div(2 * (rows + cols)).unwrap_or(0);
            let square = Cell::new(towards(from.row, to.row, down), towards(from.col, to.col, step - down));
            if !self.is_end(square) && self.grid.is_floor(square) != floor {
                Arc::make_mut(&mut self.grid).set_floor(square, floor);
            }
        }
    }

    /// Leaves only a wall round the edge.
    pub fn clear(&mut self) {
        let mut grid = self.grid.blank();
        let (rows, cols) = (grid.rows(), grid.cols());
        let inside = |square: &Cell| (1..rows - 1).contains(&square.row) && (1..cols - 1).contains(&square.col);
        for square in grid.squares().filter(inside).chain([self.start]).chain(self.goals.iter().copied()) {
            grid.set_floor(square, true);
        }
        self.grid = Arc::new(grid);
    }

    /// Moves the start, or puts one goal in place of them all.
    pub fn put(&mut self, end: End, square: Cell) -> Result<()> {
        match end {
            _ if !self.grid.is_floor(square) => refuse!("{square} is a wall: take it away first"),
            End::Start if !self.is_goal(square) => self.start = square,
            End::Goal if square != self.start => self.goals = vec![square],
            _ => refuse!("the ball and the goal need different squares"),
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub enum End {
    Start,
    Goal,
}

pub struct Draft {
    pub now: Version,
    /// As it was when the last change ended.
    settled: Version,
    earlier: VecDeque<Version>,
    undone: Vec<Version>,
}

impl Draft {
    pub fn new(layout: &Layout) -> Self {
        let now =
            Version { grid: Arc::new(layout.grid().clone()), start: layout.start(), goals: layout.goals().to_vec() };
        Self { settled: now.clone(), now, earlier: VecDeque::new(), undone: Vec::new() }
    }

    /// Makes one step of the history out of all that has changed since the last call.
    pub fn settle(&mut self) {
        if self.now != self.settled {
            let squares = u64::from(self.now.grid.rows()) * u64::from(self.now.grid.cols());
            self.earlier.push_front(std::mem::replace(&mut self.settled, self.now.clone()));
            self.earlier.truncate((SQUARES_REMEMBERED / squares).clamp(2, 500) as usize);
            self.undone.clear();
        }
    }

    pub fn undo(&mut self) -> Result<()> {
        self.settle();
        let Some(version) = self.earlier.pop_front() else { refuse!("there is no change to undo") };
        self.undone.push(std::mem::replace(&mut self.settled, version));
        self.now = self.settled.clone();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        self.settle();
        let Some(version) = self.undone.pop() else { refuse!("there is no change to redo") };
        self.earlier.push_front(std::mem::replace(&mut self.settled, version));
        self.now = self.settled.clone();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use parlour_maze::{Guidance, Position, read};

    use super::*;

    #[test]
    fn a_stroke_is_one_unbroken_change_that_spares_the_ends() {
        let mut draft = Draft::new(&read(b"S..../...../....G", &Guidance::default()).unwrap());
        let shown = |draft: &Draft| Position::new(draft.now.layout().unwrap().into()).to_string();
        draft.now.paint(Cell::new(2, 4), Cell::new(0, 0), false);
        draft.now.paint(Cell::new(0, 4), Cell::new(0, 4), false);
        assert_eq!(shown(&draft), "S#..#/.###./...#G");
        draft.undo().unwrap();
        assert!(shown(&draft) == "S..../...../....G" && draft.undo().is_err());
        draft.redo().unwrap();
        assert!(
            draft.now.put(End::Goal, Cell::new(0, 0)).is_err() && draft.now.put(End::Start, Cell::new(0, 1)).is_err()
        );
    }
}
