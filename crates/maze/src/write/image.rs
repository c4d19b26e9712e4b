//! PNG images with a pixel for each square.

use std::io::{self, Write};

use parlour_core::Cell;
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::Rows;
use crate::Layout;
use crate::read::{GOAL_COLOUR, START_COLOUR};

/// All but the wall are light, so that the image reads back as the same maze.
const PALETTE: [[u8; 3]; 5] = [[0; 3], [0xff; 3], PATH_COLOUR, START_COLOUR, GOAL_COLOUR];
pub(super) const PATH_COLOUR: [u8; 3] = [0x4f, 0xa8, 0xff];

pub(super) fn write(mut rows: Rows, output: &mut dyn Write) -> io::Result<()> {
    let grid = rows.layout.grid();
    let doors = doors(rows.layout);
    let is_plain = doors.is_some() && rows.path.is_none();
    let mut entries = [1; 256];
    for (symbol, entry) in [(b'#', 0), (b'*', 2), (b'S', 3), (b'G', 4)] {
        entries[usize::from(symbol)] = if doors.is_some() { entry.min(1 + u8::from(!is_plain)) } else { entry };
    }

    let mut encoder = Encoder::new(output, grid.cols(), grid.rows());
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(if is_plain { BitDepth::One } else { BitDepth::Four });
    encoder.set_palette(PALETTE[..if is_plain { 2 } else { PALETTE.len() }].as_flattened());
    encoder.set_deflate_compression(DeflateCompression::Level(1));
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut packed = Vec::new();
    for row in 0..grid.rows() {
        let squares = rows.get(row);
        doors.iter().flatten().filter(|door| door.row == row).for_each(|door| squares[door.col as usize] = b'*');
        if is_plain {
            pack::<8>(squares, &entries, &mut packed)
        } else {
            pack::<2>(squares, &entries, &mut packed)
        }
        stream.write_all(&packed)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

fn pack<const IN_A_BYTE: usize>(squares: &mut Vec<u8>, entries: &[u8; 256], packed: &mut Vec<u8>) {
    squares.resize(squares.len().next_multiple_of(IN_A_BYTE), b'#');
    let byte = |group: &[u8; IN_A_BYTE]| {
        group.iter().fold(0, |byte, &square| byte << (8 / IN_A_BYTE) | entries[usize::from(square)])
    };
    packed.clear();
    packed.extend(squares.as_chunks().0.iter().map(byte));
}

/// Other programs expect a gap in the top row and one in the bottom row. These are the squares to open for them, if
/// the start and the goal lie there; otherwise colours mark the two.
fn doors(layout: &Layout) -> Option<[Cell; 2]> {
    let (grid, start) = (layout.grid(), layout.start());
    let [goal] = *layout.goals() else { return None };
    let doors = [Cell::new(0, start.col), Cell::new(grid.rows() - 1, goal.col)];
    let is_only_gap =
        |door: &Cell| (0..grid.cols()).all(|col| col == door.col || !grid.is_floor(Cell::new(door.row, col)));
    (start.row <= 1 && goal.row + 2 >= grid.rows() && grid.rows().min(grid.cols()) > 2 && doors.iter().all(is_only_gap))
        .then_some(doors)
}
