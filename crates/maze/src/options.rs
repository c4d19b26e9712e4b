//! The maze's options, and what they ask for.

use parlour_core::{Cell, Kind, OptionSpec, Options, Result, refuse};

use crate::{Generator, Guidance, Plan};

/// The most cells on a side of a generated maze.
pub const MAX_CELLS: u32 = 16_000;
/// The width and height in cells that fit beside the stack at 80x24.
const DEFAULT_SIZE: (u32, u32) = (13, 9);

const SIDE: Kind = Kind::Whole { min: 1, max: MAX_CELLS };
const PLACE: Kind = Kind::Text(|written| written.parse::<Cell>().map(drop));
const WALLS: Kind = Kind::Text(|written| match written.trim() {
    "" => refuse!("walls must name at least one character"),
    _ => Ok(()),
});

pub(crate) const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new("width", SIDE, "Cells across (unset: fill the window, or 13)"),
    OptionSpec::new("height", SIDE, "Cells down (unset: fill the window, or 9)"),
    OptionSpec::new("generator", Kind::Choice(Generator::NAMES), "The algorithm that carves the maze")
        .default("backtracker"),
    OptionSpec::new("braid", Kind::Fraction, "The share of dead ends to open into loops").default("0"),
    OptionSpec::new("no-exit", Kind::Flag, "Wall off the goal"),
    OptionSpec::new("fog", Kind::Flag, "Show only what the ball has seen"),
    OptionSpec::new("start", PLACE, "Where the ball starts, as ROW,COLUMN").for_files(),
    OptionSpec::new("goal", PLACE, "Where the goal is, as ROW,COLUMN").for_files(),
    OptionSpec::new("walls", WALLS, "The characters that are walls in a file, or `light` for an image").for_files(),
];

fn place(options: &Options, name: &str) -> Result<Option<Cell>> {
    options.word(name).map(str::parse).transpose()
}

impl Guidance {
    pub fn from_options(options: &Options) -> Result<Self> {
        let walls = options.word("walls").map(str::to_owned);
        Ok(Self { start: place(options, "start")?, goal: place(options, "goal")?, walls })
    }
}

impl Plan {
    pub fn from_options(options: &Options) -> Result<Self> {
        Ok(Self {
            width: options.whole("width").unwrap_or(DEFAULT_SIZE.0),
            height: options.whole("height").unwrap_or(DEFAULT_SIZE.1),
            generator: Generator::ALL[options.choice("generator").unwrap_or(0)],
            braid: options.fraction("braid").unwrap_or(0.0),
            no_exit: options.flag("no-exit"),
            start: place(options, "start")?,
            goal: place(options, "goal")?,
        })
    }
}
