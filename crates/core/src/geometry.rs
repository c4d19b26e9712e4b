//! Cells and directions on a grid, and their notation.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, refuse, text};

/// A place on a grid. It counts from 0 here, and from 1 in text: `R,C`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: u32,
    pub col: u32,
}

impl Cell {
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The neighbour in a grid of this size, if there is one.
    pub fn step(self, direction: Direction, rows: u32, cols: u32) -> Option<Self> {
        let (down, right) = direction.offset();
        let next = Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?);
        (next.row < rows && next.col < cols).then_some(next)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", u64::from(self.row) + 1, u64::from(self.col) + 1)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let mut numbers = written
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')'))
            .filter(|part| !part.is_empty())
            .map(|part| part.parse::<u32>().ok().and_then(|number| number.checked_sub(1)));
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Some(row)), Some(Some(col)), None) => Ok(Self::new(row, col)),
            _ => refuse!("{} is not a cell: expected ROW,COLUMN, each counted from 1", text::quote(written)),
        }
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The change in row and in column.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }

    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(written.trim())) {
            Some(direction) => Ok(direction),
            None => refuse!("{} is not a move: expected {}", text::quote(written), text::either(Self::ALL)),
        }
    }
}
