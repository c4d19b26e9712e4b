//! The bytes of a share code: width, height, and the first cell's row and column from 1 (0 for none), each 16 bits
//! big-endian, then a bit for each cell. The first byte is never an ASCII digit, as that of a start line always is.

use parlour_core::{Cell, Result, refuse};

use super::{from_bitmap, to_bitmap};
use crate::{Layout, Shape};

pub(crate) fn pack(layout: &Layout, first: Option<Cell>) -> Vec<u8> {
    let (row, col) = first.map_or((0, 0), |cell| (cell.row + 1, cell.col + 1));
    let header = [layout.shape().width(), layout.shape().height(), row, col];
    header.into_iter().flat_map(|number| (number as u16).to_be_bytes()).chain(to_bitmap(layout)).collect()
}

pub(crate) fn unpack(bytes: &[u8]) -> Result<(Layout, Option<Cell>)> {
    let Some((header, bitmap)) = bytes.split_at_checked(8) else { refuse!("the code is too short to hold a board") };
    let [width, height, row, col] = [0, 2, 4, 6].map(|at| u32::from(u16::from_be_bytes([header[at], header[at + 1]])));
    let shape = Shape::new(width, height)?;
    if bitmap.len() != shape.area().div_ceil(8) {
        refuse!("the code is the wrong length for a {shape} board");
    }
    let first = row.checked_sub(1).zip(col.checked_sub(1)).map(|(row, col)| Cell::new(row, col));
    Ok((from_bitmap(shape, bitmap)?, first))
}
