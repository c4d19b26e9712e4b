//! A maze in few bytes, for share codes. Every later release must read these.
//!
//! A byte of flags; the rows and the columns; unless `CORNERS`, the start, the number of goals (in four bytes) and each
//! goal; then a bit for each square that `CELLS` leaves in doubt, in reading order from the lowest bit, set for floor.
//! Numbers are little-endian, and take two bytes.

use parlour_core::{Cell, Error, Result};

use crate::{Grid, Layout, Unit};

/// The maze is cells inside an unbroken border, so only the walls between cells are stored.
const CELLS: u8 = 1;
/// The start is the top left cell, and the one goal the bottom right.
const CORNERS: u8 = 2;

pub(crate) fn pack(layout: &Layout) -> Vec<u8> {
    let grid = layout.grid();
    let size = Cell::new(grid.rows(), grid.cols());
    let cells = grid.is_lattice() && !grid.squares().any(|square| is_border(size, square) && grid.is_floor(square));
    let cornered = corners(size) == (layout.start(), layout.goals()[0]) && layout.goals().len() == 1;
    let pair = |square: Cell| [square.row as u16, square.col as u16].into_iter().flat_map(u16::to_le_bytes);

    let mut bytes = vec![u8::from(cells) * CELLS + u8::from(cornered) * CORNERS];
    bytes.extend(pair(size));
    if !cornered {
        bytes.extend(pair(layout.start()));
        bytes.extend((layout.goals().len() as u32).to_le_bytes());
        bytes.extend(layout.goals().iter().copied().flat_map(pair));
    }
    let header = bytes.len();
    for (number, square) in grid.squares().filter(|&square| !cells || is_between_cells(size, square)).enumerate() {
        bytes.resize(header + number / 8 + 1, 0);
        bytes[header + number / 8] |= u8::from(grid.is_floor(square)) << (number % 8);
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
    let mut bits = rest.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
    for square in grid.squares() {
        let is_stored = !cells || is_between_cells(size, square);
        grid.set_floor(square, if is_stored { bits.next() == Some(true) } else { Unit::Cell.place(square).is_some() });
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

fn is_border(size: Cell, square: Cell) -> bool {
    square.row == 0 || square.col == 0 || square.row + 1 == size.row || square.col + 1 == size.col
}

fn is_between_cells(size: Cell, square: Cell) -> bool {
    (square.row + square.col) % 2 == 1 && !is_border(size, square)
}
