//! A maze in few bytes, for share codes and for the records of huge mazes. Every later release must read these.
//!
//! A byte of flags; the rows and the columns; unless `CORNERS`, the start, the number of goals (in four bytes) and each
//! goal; then a bit for each square that `CELLS` leaves in doubt, in reading order from the lowest bit, set for floor.
//! Numbers are little-endian, and take two bytes.

use std::iter::StepBy;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use parlour_core::{Cell, Error, Result};

use crate::bits::gather;
use crate::{Grid, Layout, Unit};

/// The maze is cells inside an unbroken border, so only the walls between cells are stored.
const CELLS: u8 = 1;
/// The start is the top left cell, and the one goal the bottom right.
const CORNERS: u8 = 2;

/// A record holds a maze of more squares than this as the prefix and its bytes in base 64, and not as a position.
const LARGEST_POSITION: u64 = 1 << 18;
const PREFIX: &str = "packed:";

pub(crate) fn line_if_huge(layout: &Layout) -> Option<String> {
    let squares = u64::from(layout.grid().rows()) * u64::from(layout.grid().cols());
    (squares > LARGEST_POSITION).then(|| PREFIX.to_owned() + &BASE64_STANDARD.encode(pack(layout)))
}

/// None if this is not a line from [`line_if_huge`].
pub(crate) fn read_line(line: &[u8]) -> Option<Result<Layout>> {
    let bytes = BASE64_STANDARD.decode(line.strip_prefix(PREFIX.as_bytes())?.trim_ascii());
    Some(bytes.map_err(|_| damaged()).and_then(|bytes| unpack(&bytes)))
}

pub(crate) fn pack(layout: &Layout) -> Vec<u8> {
    let grid = layout.grid();
    let size = Cell::new(grid.rows(), grid.cols());
    let cells = grid.is_lattice() && is_enclosed(grid);
    let cornered = corners(size) == (layout.start(), layout.goals()[0]) && layout.goals().len() == 1;
    let pair = |square: Cell| [square.row as u16, square.col as u16].into_iter().flat_map(u16::to_le_bytes);

    let mut bytes = vec![u8::from(cells) * CELLS + u8::from(cornered) * CORNERS];
    bytes.extend(pair(size));
    if !cornered {
        bytes.extend(pair(layout.start()));
        bytes.extend((layout.goals().len() as u32).to_le_bytes());
        bytes.extend(layout.goals().iter().copied().flat_map(pair));
    }
    let (mut row_floors, mut floors) = (Vec::new(), Vec::new());
    for row in 0..size.row {
        grid.row_bytes(row, 0, 1, &mut row_floors);
        floors.extend(stored_columns(size, row, cells).map(|col| row_floors[col]));
        if row + 1 == size.row {
            floors.resize(floors.len().next_multiple_of(8), 0);
        }
        bytes.extend(floors.as_chunks().0.iter().map(|&eight| gather(eight)));
        floors.drain(..floors.len() / 8 * 8);
    }
    bytes
}

pub(crate) fn unpack(bytes: &[u8]) -> Result<Layout> {
    let (&flags, mut rest) = bytes.split_first().filter(|(flags, _)| **flags <= CELLS | CORNERS).ok_or_else(damaged)?;
    let size = take_pair(&mut rest)?;
    let (start, goals) = if flags & CORNERS == 0 {
        let start = take_pair(&mut rest)?;
        let count = take_pair(&mut rest)?;
        (start, (0..count.row | count.col << 16).map(|_| take_pair(&mut rest)).collect::<Result<_>>()?)
    } else {
        (corners(size).0, vec![corners(size).1])
    };

    let cells = flags & CELLS != 0;
    let (rows, cols) = (size.row as usize, size.col as usize);
    let stored = if cells { rows.saturating_sub(2) * cols.saturating_sub(2) / 2 } else { rows * cols };
    if rest.len() != stored.div_ceil(8) || cells && (rows * cols % 2 == 0 || rows.min(cols) < 3) {
        return Err(damaged());
    }
    let mut grid = Grid::solid(rows, cols)?;
    let mut bit = 0;
    for row in 0..size.row {
        let mut floors: Vec<u8> = (0..size.col).map(|col| (row & col & 1) as u8).collect();
        for col in stored_columns(size, row, cells) {
            floors[col] = rest[bit / 8] >> (bit % 8) & 1;
            bit += 1;
        }
        grid.set_row(row, &floors);
    }
    Layout::new(grid, start, goals, Unit::Square)
}

fn take_pair(bytes: &mut &[u8]) -> Result<Cell> {
    let (&[row_low, row_high, col_low, col_high], rest) = bytes.split_first_chunk().ok_or_else(damaged)?;
    *bytes = rest;
    Ok(Cell::new(u16::from_le_bytes([row_low, row_high]).into(), u16::from_le_bytes([col_low, col_high]).into()))
}

fn damaged() -> Error {
    Error::new("the code does not hold a whole maze")
}

fn corners(size: Cell) -> (Cell, Cell) {
    (Cell::new(1, 1), Cell::new(size.row.saturating_sub(2), size.col.saturating_sub(2)))
}

fn stored_columns(size: Cell, row: u32, cells: bool) -> StepBy<Range<usize>> {
    let cols = size.col as usize;
    match cells {
        false => (0..cols).step_by(1),
        true if row == 0 || row + 1 == size.row => (0..0).step_by(1),
        true => (1 + row as usize % 2..cols - 1).step_by(2),
    }
}

fn is_enclosed(grid: &Grid) -> bool {
    let (bottom, right) = (grid.rows() - 1, grid.cols() - 1);
    let across = (0..=right).flat_map(|col| [Cell::new(0, col), Cell::new(bottom, col)]);
    let down = (0..=bottom).flat_map(|row| [Cell::new(row, 0), Cell::new(row, right)]);
    !across.chain(down).any(|square| grid.is_floor(square))
}
