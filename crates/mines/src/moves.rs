//! Moves and their notation.

use std::fmt;
use std::str::FromStr;

use parlour_core::{Cell, Error, Result, refuse, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// On a number whose flags are all placed, it chords.
    Open,
    Flag,
    Mark,
    Chord,
}

impl Action {
    pub const ALL: [Self; 4] = [Self::Open, Self::Flag, Self::Mark, Self::Chord];

    pub fn name(self) -> &'static str {
        ["open", "flag", "mark", "chord"][self as usize]
    }

    pub fn at(self, cell: Cell) -> Move {
        Move { action: self, cell }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub action: Action,
    pub cell: Cell,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.action.name(), self.cell)
    }
}

impl FromStr for Move {
    type Err = Error;

    /// The action may be cut short, and a cell alone is opened.
    fn from_str(written: &str) -> Result<Self> {
        let written = written.trim();
        let cell = written.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let word = written[..written.len() - cell.len()].to_ascii_lowercase();
        match Action::ALL.into_iter().find(|action| action.name().starts_with(&word)) {
            Some(action) if !cell.is_empty() => Ok(action.at(cell.trim().parse()?)),
            _ => {
                let actions = text::either(Action::ALL.map(Action::name));
                refuse!("{} is not a move: expected {actions}, then ROW,COLUMN", text::quote(written))
            }
        }
    }
}
