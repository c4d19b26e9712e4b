//! MBF: a byte of width, a byte of height, a big-endian count, then an x byte and a y byte for each mine.

use parlour_core::{Cell, Result, refuse, text};

use crate::{Layout, Shape};

/// Whether the bytes are as long as their own header says, with every mine on the board.
pub(super) fn is_whole(bytes: &[u8]) -> bool {
    let [width, height, high, low, mines @ ..] = bytes else { return false };
    mines.len() == 2 * usize::from(u16::from_be_bytes([*high, *low]))
        && mines.chunks(2).all(|mine| mine[0] < *width && mine[1] < *height)
}

pub(super) fn read_mbf(bytes: &[u8]) -> Result<Layout> {
    let [width, height, high, low, mines @ ..] = bytes else {
        refuse!("this is not text, and too short for MBF, whose header is 4 bytes");
    };
    let count = usize::from(u16::from_be_bytes([*high, *low]));
    if mines.len() != 2 * count {
        let (stated, needed, found) = (text::counted(count, "mine"), 4 + 2 * count, bytes.len());
        refuse!(
            "this is not text (UTF-8, or UTF-16 with a byte-order mark), and as MBF its {stated} would take \
             {needed} bytes, not {found}"
        );
    }
    let shape = Shape::new((*width).into(), (*height).into())?;
    Layout::new(shape, mines.chunks(2).map(|mine| Cell::new(mine[1].into(), mine[0].into())))
}

pub fn write_mbf(layout: &Layout) -> Result<Vec<u8>> {
    let shape = layout.shape();
    let (Ok(width), Ok(height)) = (u8::try_from(shape.width()), u8::try_from(shape.height())) else {
        refuse!("MBF holds boards up to 255x255, not {shape}");
    };
    let mut bytes = vec![width, height];
    bytes.extend((layout.mines() as u16).to_be_bytes());
    bytes.extend(shape.cells().filter(|&cell| layout.has_mine(cell)).flat_map(|cell| [cell.col as u8, cell.row as u8]));
    Ok(bytes)
}
