//! SVG for printing: thin walls where a maze has cells, and solid squares where it has not.

use std::io::{self, Write};

use parlour_core::Cell;

use super::image::PATH_COLOUR;
use crate::read::{GOAL_COLOUR, START_COLOUR};
use crate::{Grid, Layout, Path};

const PIXELS_A_SQUARE: u32 = 10;

pub(super) fn write(layout: &Layout, path: Option<&Path>, output: &mut dyn Write) -> io::Result<()> {
    let grid = layout.grid();
    let (cols, rows, is_lattice) = (grid.cols(), grid.rows(), grid.is_lattice());
    let (width, height) = (cols * PIXELS_A_SQUARE, rows * PIXELS_A_SQUARE);
    let view = format!("-0.5 -0.5 {cols} {rows}");
    let colour = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    writeln!(output, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}">"#)?;
    writeln!(output, r#"<rect x="-0.5" y="-0.5" width="{cols}" height="{rows}" fill="white"/>"#)?;
    let thickness = if is_lattice { 0.3 } else { 1.0 };
    write!(output, r#"<path stroke="black" stroke-width="{thickness}" stroke-linecap="square" fill="none" d=""#)?;
    write_walls(grid, is_lattice, output)?;
    writeln!(output, r#""/>"#)?;
    if let Some(path) = path {
        write!(
            output,
            r#"<polyline stroke="{}" stroke-width="0.5" stroke-linejoin="round" fill="none" points=""#,
            colour(PATH_COLOUR)
        )?;
        path.squares().try_for_each(|square| write!(output, "{},{} ", square.col, square.row))?;
        writeln!(output, r#""/>"#)?;
    }
    let radius = if is_lattice { 0.6 } else { 0.45 };
    for (square, fill) in layout.goals().iter().map(|&goal| (goal, GOAL_COLOUR)).chain([(layout.start(), START_COLOUR)])
    {
        writeln!(output, r#"<circle cx="{}" cy="{}" r="{radius}" fill="{}"/>"#, square.col, square.row, colour(fill))?;
    }
    writeln!(output, "</svg>")
}

/// A line for each run of wall: along every row, or along and down the lines of posts.
fn write_walls(grid: &Grid, is_lattice: bool, output: &mut dyn Write) -> io::Result<()> {
    let pitch = 1 + usize::from(is_lattice);
    for row in (0..grid.rows()).step_by(pitch) {
        write_runs(grid, 'h', (0..grid.cols()).map(|col| Cell::new(row, col)), output)?;
    }
    for col in (0..grid.cols()).step_by(pitch).filter(|_| is_lattice) {
        write_runs(grid, 'v', (0..grid.rows()).map(|row| Cell::new(row, col)), output)?;
    }
    Ok(())
}

fn write_runs(
    grid: &Grid,
    command: char,
    mut line: impl Iterator<Item = Cell>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    while let Some(first) = line.find(|&square| !grid.is_floor(square)) {
        let length = line.by_ref().take_while(|&square| !grid.is_floor(square)).count();
        write!(text, "M{} {}{command}{length}", first.col, first.row)?;
    }
    text.push(b'\n');
    output.write_all(&text)
}
