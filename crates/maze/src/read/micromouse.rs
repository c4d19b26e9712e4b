//! The two micromouse formats that list each cell's walls: binary `.maz`, and the text `.num` of the mms simulator.

use parlour_core::{Cell, Direction, Error, Result, refuse, text};

use super::{Drawing, Kind, Line};
use crate::{Grid, Unit};

/// The walls of a cell, from the lowest bit.
const SIDES: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
const BINARY_SIDE: usize = 16;

/// A cell, counted from 0 at the bottom left, and its walls.
struct Listed {
    x: usize,
    y: usize,
    walls: u8,
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    const LAST: usize = BINARY_SIDE - 1;
    let has_wall = |x: usize, y: usize, side: u8| bytes[BINARY_SIDE * x + y] >> side & 1 == 1;
    // Some programs keep their own flags in the high bits.
    let is_enclosed = || {
        (0..BINARY_SIDE)
            .all(|at| has_wall(at, LAST, 0) && has_wall(LAST, at, 1) && has_wall(at, 0, 2) && has_wall(0, at, 3))
    };
    bytes.len() == BINARY_SIDE * BINARY_SIDE && (bytes.iter().all(|&byte| byte < 16) || is_enclosed())
}

pub(super) fn read_binary(bytes: &[u8]) -> Result<Drawing> {
    let mut cells = bytes.iter().enumerate().map(|(index, &walls)| Listed {
        x: index / BINARY_SIDE,
        y: index % BINARY_SIDE,
        walls,
    });
    let mut grid = Grid::solid(2 * BINARY_SIDE + 1, 2 * BINARY_SIDE + 1)?;
    cells.try_for_each(|cell| add(&mut grid, &cell))?;
    Ok(Drawing::new(grid, Kind::Cells))
}

/// Whether the first lines are `x y north east south west`, and not a grid of noughts and ones that is six wide.
pub(super) fn is_list<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    const ENOUGH: usize = 5;
    let first: Vec<_> =
        lines.filter(is_entry).take(ENOUGH).map(|(_, line)| parse(line).ok().map(|cell| (cell.x, cell.y))).collect();
    let mut places: Vec<_> = first.iter().flatten().collect();
    places.sort();
    places.dedup();
    places.iter().any(|(x, y)| *x.max(y) > 1) || first.len() == 4 && places.len() == 4
}

pub(super) fn read_list<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Drawing> {
    let cells = lines
        .filter(is_entry)
        .map(|(number, line)| parse(line).map(|cell| (number, cell)).map_err(|fault| fault.at_line(number)));
    let (mut width, mut height, mut count) = (0, 0, 0);
    for cell in cells.clone() {
        let (_, cell) = cell?;
        (width, height, count) = (width.max(cell.x + 1), height.max(cell.y + 1), count + 1);
    }
    Grid::check_size(2 * height + 1, 2 * width + 1)?;
    if count < width * height {
        let (needed, count) = (text::counted(width * height, "line"), text::grouped(count));
        refuse!("a maze of {width} x {height} cells needs {needed}, one for each cell, but the file has {count}");
    }
    let mut grid = Grid::solid(2 * height + 1, 2 * width + 1)?;
    for cell in cells {
        let (number, cell) = cell?;
        add(&mut grid, &cell).map_err(|fault| fault.at_line(number))?;
    }
    Ok(Drawing::new(grid, Kind::Cells))
}

/// Whether a line is meant as a cell, and not as a title, a heading or a comment.
fn is_entry((_, line): &Line) -> bool {
    line.trim_start_matches([' ', '\t', '"']).starts_with(|first: char| first.is_ascii_digit())
}

fn parse(line: &str) -> Result<Listed> {
    let fields = line.split([' ', '\t', ',', ';', '|', '"']).filter(|field| !field.is_empty());
    let numbers: Option<Vec<u32>> = fields.take(7).map(|field| field.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, north @ 0..=1, east @ 0..=1, south @ 0..=1, west @ 0..=1]) => {
            Ok(Listed { x: x as usize, y: y as usize, walls: (north | east << 1 | south << 2 | west << 3) as u8 })
        }
        _ => Err(Error::new(format!(
            "expected x y north east south west, with each wall 0 or 1, not {}",
            text::quote(line)
        ))),
    }
}

/// Opens a cell. A wall stands if the cell on either side lists it.
fn add(grid: &mut Grid, cell: &Listed) -> Result<()> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let square = Unit::Cell.square(Cell::new(rows / 2 - 1 - cell.y as u32, cell.x as u32));
    if grid.is_floor(square) {
        refuse!("the cell {} {} is listed twice", cell.x, cell.y);
    }
    grid.set_floor(square, true);
    for (bit, side) in SIDES.into_iter().enumerate() {
        let Some(between) = square.step(side, rows, cols) else { continue };
        let neighbour_has_wall = grid.step(between, side).is_some() && !grid.is_floor(between);
        grid.set_floor(between, cell.walls >> bit & 1 == 0 && !neighbour_has_wall);
    }
    Ok(())
}
