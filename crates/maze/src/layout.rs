//! A maze that is ready to solve: its grid, its start and its goals.

use parlour_core::{Cell, Result, refuse};

use crate::Grid;

/// What `solve`, `--start` and `--goal` count in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A character or a pixel.
    Square,
    /// A cell, in the formats that have walls between cells.
    Cell,
}

impl Unit {
    /// Squares from one place to the next.
    pub fn pitch(self) -> u32 {
        match self {
            Self::Square => 1,
            Self::Cell => 2,
        }
    }

    /// The square at a place.
    pub fn square(self, place: Cell) -> Cell {
        let scale = |number: u32| number.saturating_mul(self.pitch()).saturating_add(self.pitch() - 1);
        Cell::new(scale(place.row), scale(place.col))
    }

    /// The place at a square, unless the square lies between places.
    pub fn place(self, square: Cell) -> Option<Cell> {
        let place = Cell::new(square.row / self.pitch(), square.col / self.pitch());
        (self.square(place) == square).then_some(place)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Cell => "cell",
        }
    }

    /// The square at a place that a user named, which must be floor. `role` is `start` or `goal`.
    pub(crate) fn locate(self, grid: &Grid, place: Cell, role: &str) -> Result<Cell> {
        let square = self.square(place);
        if !grid.contains(square) {
            let (rows, cols) = (grid.rows() / self.pitch(), grid.cols() / self.pitch());
            refuse!("the {role} {place} is outside the maze: rows run from 1 to {rows}, and columns from 1 to {cols}");
        }
        if !grid.is_floor(square) {
            refuse!("the {role} {place} is inside a wall: expected the ROW,COLUMN of a floor square, counted from 1");
        }
        Ok(square)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    grid: Grid,
    start: Cell,
    /// Sorted, and never empty.
    goals: Vec<Cell>,
    unit: Unit,
}

impl Layout {
    /// The start and the goals are squares, whatever the unit, and must be floor.
    pub fn new(grid: Grid, start: Cell, mut goals: Vec<Cell>, unit: Unit) -> Result<Self> {
        Unit::Square.locate(&grid, start, "start")?;
        goals.iter().try_for_each(|&goal| Unit::Square.locate(&grid, goal, "goal").map(drop))?;
        if goals.is_empty() {
            refuse!("the maze has no goal");
        }
        goals.sort_unstable();
        goals.dedup();
        Ok(Self { grid, start, goals, unit })
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn start(&self) -> Cell {
        self.start
    }

    /// In reading order; there is at least one.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    pub fn is_goal(&self, square: Cell) -> bool {
        self.goals.binary_search(&square).is_ok()
    }

    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// One row in the notation of positions.
    pub(crate) fn write_row(&self, row: u32, ball: Cell, bytes: &mut Vec<u8>) {
        self.grid.row_bytes(row, b'#', b'.', bytes);
        let goals = &self.goals[self.goals.partition_point(|goal| goal.row < row)..];
        goals.iter().take_while(|goal| goal.row == row).for_each(|goal| bytes[goal.col as usize] = b'G');
        if ball.row == row {
            bytes[ball.col as usize] = b'S';
        }
    }
}
