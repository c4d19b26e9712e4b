//! Reading a maze from a file in any format. Extensions lie, so the content decides.

mod characters;
mod ends;
mod image;
mod micromouse;
mod moving_ai;
mod posts;

use parlour_core::{Cell, Result, refuse, text};

pub(crate) use self::image::{GOAL_COLOUR, START_COLOUR};
use crate::{Grid, Layout, MAX_SIDE, Unit};

/// What the user says of a file, which overrides what the file says.
#[derive(Clone, Debug, Default)]
pub struct Guidance {
    /// In the format's own [`Unit`], as is the goal.
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// The characters that are walls, or `light` for an image.
    pub walls: Option<String>,
}

/// A maze as its file has it, before its start and goals are settled.
struct Drawing {
    grid: Grid,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// One line, as games print it.
    Position,
    Characters,
    /// Any format with walls between cells.
    Cells,
    Map,
    Image,
}

impl Drawing {
    fn new(grid: Grid, kind: Kind) -> Self {
        Self { grid, starts: Vec::new(), goals: Vec::new(), kind }
    }

    /// Notes a start or a goal, if the symbol marks one.
    fn mark(&mut self, square: Cell, symbol: char) {
        match symbol.to_ascii_uppercase() {
            'S' | 'A' => self.starts.push(square),
            'G' | 'E' | 'B' => self.goals.push(square),
            _ => {}
        }
    }

    fn unit(&self) -> Unit {
        if self.kind == Kind::Cells { Unit::Cell } else { Unit::Square }
    }
}

/// A line of text and its number.
type Line<'a> = (usize, &'a str);

pub fn read(bytes: &[u8], guidance: &Guidance) -> Result<Layout> {
    ends::settle(draw(bytes, guidance)?, guidance)
}

/// As [`read`], but a whole position takes no guidance, so that a record's start means the same with any options.
pub(crate) fn to_play(bytes: &[u8], guidance: &Guidance) -> Result<Layout> {
    match draw(bytes, &Guidance::default()) {
        Ok(drawing) if drawing.kind == Kind::Position && drawing.starts.len() == 1 && !drawing.goals.is_empty() => {
            ends::settle(drawing, &Guidance::default())
        }
        drawing if guidance.walls.is_none() => ends::settle(drawing?, guidance),
        _ => read(bytes, guidance),
    }
}

/// As [`read`], but a position with a ball and no goal is a finished game, since a ball hides the goal under it.
pub(crate) fn to_examine(bytes: &[u8], guidance: &Guidance) -> Result<Layout> {
    let mut drawing = draw(bytes, guidance)?;
    if drawing.kind == Kind::Position && drawing.goals.is_empty() {
        drawing.goals = drawing.starts.clone();
    }
    ends::settle(drawing, guidance)
}

fn draw(bytes: &[u8], guidance: &Guidance) -> Result<Drawing> {
    let walls = guidance.walls.as_deref();
    if bytes.starts_with(image::SIGNATURE) {
        return image::read(bytes, walls);
    }
    if micromouse::is_binary(bytes) {
        return micromouse::read_binary(bytes);
    }
    let decoded = text::decode(bytes);
    if decoded.contains('\0') {
        refuse!("this is not a maze: expected text, a PNG image, or a micromouse file of 256 bytes");
    }
    // DOS editors end a file with Ctrl-Z.
    let lines = text::numbered_lines(decoded.trim_end_matches('\x1a'))
        .map(|(number, line)| (number, line.trim_end()))
        .filter(|(_, line)| !line.is_empty());
    if micromouse::is_list(lines.clone()) {
        return micromouse::read_list(lines);
    }
    let lines = gather(lines)?;
    if let Some(header) = moving_ai::find(&lines) {
        moving_ai::read(header)
    } else if let Some(maze) = posts::find(&lines).filter(|_| walls.is_none()) {
        posts::read(maze)
    } else {
        characters::read(&lines, walls)
    }
}

/// Collects lines, unless there are more than the tallest maze and its titles could have.
fn gather<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Line<'a>>> {
    const MOST: usize = MAX_SIDE + 1000;
    let lines: Vec<Line> = lines.take(MOST).collect();
    if lines.len() == MOST {
        refuse!("the maze is too large: the limit is {} rows", text::grouped(MAX_SIDE));
    }
    Ok(lines)
}

/// The lines without the indentation that they all share.
fn dedented<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = lines.iter().map(|(_, line)| indent(line)).min().unwrap_or(0);
    lines.iter().map(|&(number, line)| (number, &line[shared..])).collect()
}
