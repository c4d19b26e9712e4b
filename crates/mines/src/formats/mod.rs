//! Files of boards and positions: bytes in, bytes out.

mod game_id;
mod grid;
mod mbf;
mod share;

use parlour_core::{Cell, Result, refuse, text};

pub(crate) use game_id::read_game_id;
pub use game_id::write_game_id;
pub use mbf::write_mbf;
pub(crate) use share::{pack, unpack};

use crate::{Layout, Position, Shape};

/// Room for the largest board in UTF-16 with a separator after every cell.
const LARGEST_FILE: usize = 16 << 20;

pub(crate) enum Contents {
    /// A layout, and its first cell if the file names one.
    Board(Layout, Option<Cell>),
    Position(Position),
    /// A game that starts in the middle: a game ID, `;`, and a position.
    Both(Layout, Position),
}

/// Tells the format from the bytes.
pub(crate) fn read(bytes: &[u8]) -> Result<Contents> {
    if bytes.len() > LARGEST_FILE {
        refuse!("a Minesweeper file is at most {} MiB, and this is larger", LARGEST_FILE >> 20);
    }
    let decoded = text::decode(bytes);
    let is_binary = decoded.chars().any(|character| character < '\t');
    if is_binary || mbf::is_whole(bytes) {
        return Ok(Contents::Board(mbf::read_mbf(bytes)?, None));
    }
    let mut ids = text::numbered_lines(&decoded).filter_map(|(number, line)| Some((number, game_id::find(line)?)));
    let Some((number, line)) = ids.next() else { return grid::read_grid(&decoded) };
    if let Some((second, _)) = ids.next() {
        refuse!("line {second}: a second board starts here, and a file may hold only one");
    }
    let (id, position) = line.split_once(';').unwrap_or((line, ""));
    let (layout, first) = read_game_id(id).map_err(|fault| fault.at_line(number))?;
    if position.trim().is_empty() {
        return Ok(Contents::Board(layout, first));
    }
    match grid::read_grid(position)? {
        Contents::Position(position) => Ok(Contents::Both(layout, position)),
        _ => refuse!("line {number}: expected a position after the game ID and its \";\""),
    }
}

/// A bit for each cell, row by row, high bit first.
fn to_bitmap(layout: &Layout) -> Vec<u8> {
    let mut bitmap = vec![0; layout.shape().area().div_ceil(8)];
    for (index, spot) in layout.shape().spots().enumerate() {
        bitmap[index / 8] |= u8::from(layout.is_mine(spot)) << (7 - index % 8);
    }
    bitmap
}

/// The bitmap must be long enough for the shape.
fn from_bitmap(shape: Shape, bitmap: &[u8]) -> Result<Layout> {
    let mines = shape.cells().enumerate().filter(|(index, _)| bitmap[index / 8] & (0x80 >> (index % 8)) != 0);
    Layout::new(shape, mines.map(|(_, cell)| cell))
}

/// The numbers of `30x16` or `30x16x99`.
fn dimensions<const COUNT: usize>(written: &str) -> Option<[u32; COUNT]> {
    let parts = written.split(['x', 'X', '\u{d7}']).take(COUNT + 1);
    parts.map(|part| part.trim().parse().ok()).collect::<Option<Vec<u32>>>()?.try_into().ok()
}
