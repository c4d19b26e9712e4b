//! The options of a game: the board, who plays each side, and their symbols.

use parlour_core::{Info, Kind, OptionSpec, Options, Ranking, Result, refuse, text};
use unicode_width::UnicodeWidthChar;

use super::Size;

const PLAYERS: &[&str] = &["human", "easy", "medium", "hard", "master"];
const SIDE: Kind = Kind::Whole { min: 1, max: Size::LONGEST };
const USUAL_SYMBOLS: &str = "AB";

pub const INFO: Info = Info {
    name: "dots",
    aliases: &["pipes", "boxes"],
    title: "Dots and Boxes",
    summary: "Draw edges, close boxes, and learn when to give some away",
    rules: &[
        "Take turns to draw one edge. Whoever draws a box's fourth side owns it and must move again, but taking a \
         box is never compulsory. Most boxes wins.",
        "To keep control, take all but the last two boxes of a long chain and give those away: your opponent then \
         has to open the next chain.",
    ],
    notation: "two neighbouring dots, such as a1-b1, or an edge's two-digit number",
    example: ("1x2:1000100", "rows and columns, then 0 or 1 for each edge, the horizontal ones first"),
    options: &[
        OptionSpec::new("rows", SIDE, "Rows of boxes").default("5"),
        OptionSpec::new("cols", SIDE, "Columns of boxes").default("5"),
        OptionSpec::new("first", Kind::Choice(PLAYERS), "Who moves first").default("human"),
        OptionSpec::new("second", Kind::Choice(PLAYERS), "Who moves second").default("hard"),
        OptionSpec::new(
            "symbols",
            Kind::Text(|written| parse_symbols(written).map(drop)),
            "A character for each side's boxes",
        )
        .default(USUAL_SYMBOLS),
    ],
    ranking: Ranking::LargestLead,
    lists_moves: true,
    has_puzzles: true,
};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Master,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Master];

    pub fn name(self) -> &'static str {
        PLAYERS[self as usize + 1]
    }
}

/// Each side's level; none for a human.
pub fn players(options: &Options) -> [Option<Level>; 2] {
    ["first", "second"].map(|side| Level::ALL.into_iter().find(|level| options.word(side) == Some(level.name())))
}

pub fn player_name(player: Option<Level>) -> &'static str {
    player.map_or(PLAYERS[0], Level::name)
}

pub fn size(options: &Options) -> Result<Size> {
    Size::new(options.whole("rows").unwrap_or_default(), options.whole("cols").unwrap_or_default())
}

pub fn symbols(options: &Options) -> Result<[char; 2]> {
    parse_symbols(options.word("symbols").unwrap_or(USUAL_SYMBOLS))
}

fn parse_symbols(written: &str) -> Result<[char; 2]> {
    let is_visible =
        |symbol: char| !symbol.is_whitespace() && !text::is_control(symbol) && matches!(symbol.width(), Some(1 | 2));
    match written.trim().chars().take(3).collect::<Vec<_>>()[..] {
        [first, second] if first != second && is_visible(first) && is_visible(second) => Ok([first, second]),
        _ => refuse!("symbols must be two different printable characters, such as XO, not {}", text::quote(written)),
    }
}
