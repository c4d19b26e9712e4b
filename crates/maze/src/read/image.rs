//! PNG images with a pixel for each square, read row by row. Light is floor, and transparency counts as white.

use std::io::Cursor;

use parlour_core::{Cell, Error, Result, refuse, text};
use png::{BitDepth, ColorType, Decoder, Info, Transformations};

use super::{Drawing, Kind};
use crate::Grid;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG";

/// The colours that mark a start and a goal in an image with a palette.
pub(crate) const START_COLOUR: [u8; 3] = [0x5e, 0xd6, 0x7b];
pub(crate) const GOAL_COLOUR: [u8; 3] = [0xff, 0x7a, 0x70];

/// The first column, first row, column step and row step of each pass of an interlaced image.
const PASSES: [[u32; 4]; 7] =
    [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

pub(super) fn read(bytes: &[u8], walls: Option<&str>) -> Result<Drawing> {
    let light_walls = match walls.map(str::to_ascii_lowercase).as_deref() {
        None | Some("dark") => false,
        Some("light") => true,
        Some(other) => refuse!("the walls of an image must be dark or light, not {}", text::quote(other)),
    };
    let damaged =
        |fault: png::DecodingError| Error::new(format!("the PNG is damaged: {}", text::printable(&fault.to_string())));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = header.size();
    let mut drawing = Drawing::new(Grid::solid(height as usize, width as usize)?, Kind::Image);
    // A palette is looked up here, which is quicker than having it expanded to colours.
    let has_palette = header.color_type == ColorType::Indexed;
    decoder.set_transformations(if has_palette {
        Transformations::IDENTITY
    } else {
        Transformations::normalize_to_color8()
    });
    let mut reader = decoder.read_info().map_err(damaged)?;
    let palette = has_palette.then(|| Palette::new(reader.info()));
    let channels = reader.output_color_type().0.samples();
    let passes: &[[u32; 4]] = if reader.info().interlaced { &PASSES } else { &[[0, 0, 1, 1]] };

    let (mut entries, mut floors) = (Vec::new(), Vec::new());
    for &[first_col, first_row, col_step, row_step] in passes.iter().filter(|pass| pass[0] < width) {
        let cols = (first_col..width).step_by(col_step as usize);
        for row in (first_row..height).step_by(row_step as usize) {
            let Some(pixels) = reader.next_row().map_err(damaged)? else {
                refuse!("the PNG is damaged: it ends early")
            };
            floors.clear();
            if let Some(palette) = &palette {
                palette.unpack(pixels.data(), &mut entries);
                floors.extend(entries.iter().map(|&entry| u8::from(palette.light[usize::from(entry)] != light_walls)));
                for &(marker, symbol) in palette.marks.iter().filter(|(marker, _)| entries.contains(marker)) {
                    let marked = cols.clone().zip(&entries).filter(|(_, entry)| **entry == marker);
                    marked.for_each(|(col, _)| drawing.mark(Cell::new(row, col), symbol));
                }
            } else {
                floors
                    .extend(pixels.data().chunks_exact(channels).map(|pixel| u8::from(is_light(pixel) != light_walls)));
            }
            if col_step == 1 {
                drawing.grid.set_row(row, &floors);
            } else {
                cols.clone()
                    .zip(&floors)
                    .for_each(|(col, &floor)| drawing.grid.set_floor(Cell::new(row, col), floor == 1));
            }
        }
    }
    Ok(drawing)
}

struct Palette {
    depth: BitDepth,
    light: [bool; 256],
    /// The entries that mark a start or a goal, and their letters.
    marks: Vec<(u8, char)>,
}

impl Palette {
    fn new(info: &Info) -> Self {
        let mut palette = Self { depth: info.bit_depth, light: [false; 256], marks: Vec::new() };
        let alphas = info.trns.as_deref().unwrap_or_default();
        for (entry, &colour) in (0..=u8::MAX).zip(info.palette.as_deref().unwrap_or_default().as_chunks().0) {
            let [red, green, blue] = colour;
            let alpha = alphas.get(usize::from(entry)).copied().unwrap_or(u8::MAX);
            palette.light[usize::from(entry)] = is_light(&[red, green, blue, alpha]);
            match colour {
                START_COLOUR => palette.marks.push((entry, 'S')),
                GOAL_COLOUR => palette.marks.push((entry, 'G')),
                _ => {}
            }
        }
        palette
    }

    /// Spreads a row out to one entry in each byte.
    fn unpack(&self, packed: &[u8], entries: &mut Vec<u8>) {
        fn spread<const IN_A_BYTE: usize>(packed: &[u8], entries: &mut Vec<u8>) {
            let depth = 8 / IN_A_BYTE;
            entries.extend(
                packed.iter().flat_map(|&byte| {
                    std::array::from_fn::<u8, IN_A_BYTE, _>(|at| byte << (at * depth) >> (8 - depth))
                }),
            );
        }
        entries.clear();
        match self.depth {
            BitDepth::One => spread::<8>(packed, entries),
            BitDepth::Two => spread::<4>(packed, entries),
            BitDepth::Four => spread::<2>(packed, entries),
            BitDepth::Eight | BitDepth::Sixteen => entries.extend(packed),
        }
    }
}

/// Takes grey or red, green and blue, with or without opacity.
#[inline]
fn is_light(pixel: &[u8]) -> bool {
    let channel = |index: usize| u32::from(pixel[index]);
    let grey = if pixel.len() < 3 { channel(0) } else { (77 * channel(0) + 150 * channel(1) + 29 * channel(2)) >> 8 };
    let opacity = if pixel.len().is_multiple_of(2) { channel(pixel.len() - 1) } else { 255 };
    (255 - grey) * opacity < 128 * 255
}
