//! The options of a game: its size, its mines and the rule for the first cell.

use parlour_core::{Kind, OptionSpec, Options, Result, refuse, text};

use crate::shape::{LONGEST_SIDE, Shape};

const LEVEL_NAMES: &[&str] = &["casual", "beginner", "intermediate", "expert"];
/// Width, height and mines.
const LEVELS: [(u32, u32, usize); 4] = [(10, 10, 10), (9, 9, 10), (16, 16, 40), (30, 16, 99)];
const SIDE: Kind = Kind::Whole { min: 1, max: LONGEST_SIDE };

pub(crate) const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new("level", Kind::Choice(LEVEL_NAMES), "A standard size and number of mines")
        .default("casual")
        .clears(&["width", "height", "mines"]),
    OptionSpec::new("width", SIDE, "Columns, instead of the level's"),
    OptionSpec::new("height", SIDE, "Rows, instead of the level's"),
    OptionSpec::new(
        "mines",
        Kind::Whole { min: 0, max: LONGEST_SIDE * LONGEST_SIDE - 1 },
        "Mines, instead of the level's share of the cells",
    ),
    OptionSpec::new("start", Kind::Choice(Start::NAMES), "First cell: no mine, a zero, or a zero and never a guess")
        .default("safe")
        .play_default("no-guess"),
];

/// What the first cell is promised to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// No mine.
    Safe,
    /// A zero.
    Opening,
    /// A zero, from which logic alone finishes the board.
    NoGuess,
}

impl Start {
    const NAMES: &[&str] = &["safe", "opening", "no-guess"];

    pub fn of(options: &Options) -> Self {
        [Self::Safe, Self::Opening, Self::NoGuess][options.choice("start").unwrap_or(0)]
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// Options that fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub(crate) shape: Shape,
    pub(crate) mines: usize,
    pub(crate) start: Start,
}

impl Settings {
    pub fn new(shape: Shape, mines: usize, start: Start) -> Result<Self> {
        let kept_clear = if start == Start::Safe { 1 } else { shape.width().min(3) * shape.height().min(3) };
        let most = shape.area() - kept_clear as usize;
        if mines > most {
            let (most, start) = (text::counted(most, "mine"), start.name());
            refuse!("a {shape} board with the {start} start holds from 0 to {most}, not {mines}");
        }
        Ok(Self { shape, mines, start })
    }

    pub fn of(options: &Options) -> Result<Self> {
        let (width, height, mines) = LEVELS[options.choice("level").unwrap_or(0)];
        let shape = Shape::new(options.whole("width").unwrap_or(width), options.whole("height").unwrap_or(height))?;
        let share = mines * shape.area() / (width * height) as usize;
        Self::new(shape, options.whole("mines").map_or(share, |mines| mines as usize), Start::of(options))
    }

    pub fn shape(self) -> Shape {
        self.shape
    }
}

/// `expert`, or `20x10 with 30 mines`.
pub(crate) fn size_name(shape: Shape, mines: usize) -> String {
    match LEVELS.iter().position(|&level| level == (shape.width(), shape.height(), mines)) {
        Some(level) => LEVEL_NAMES[level].to_owned(),
        None => format!("{shape} with {}", text::counted(mines, "mine")),
    }
}
