//! The maps of the MovingAI benchmarks: a header that gives the size, the word `map`, and then the rows.

use parlour_core::{Error, Result, refuse, text};

use super::{Drawing, Kind, Line};
use crate::Grid;

/// The header and the rows, if this is the format.
pub(super) fn find<'a, 'b>(lines: &'a [Line<'b>]) -> Option<(&'a [Line<'b>], &'a [Line<'b>])> {
    const LONGEST_HEADER: usize = 30;
    let end = lines.iter().take(LONGEST_HEADER).position(|(_, line)| line.trim().eq_ignore_ascii_case("map"))?;
    let header = &lines[..end];
    ["type", "height", "width"].iter().any(|name| field(header, name).is_some()).then(|| (header, &lines[end + 1..]))
}

pub(super) fn read((header, rows): (&[Line], &[Line])) -> Result<Drawing> {
    let (height, width) = (size(header, "height")?, size(header, "width")?);
    Grid::check_size(height, width)?;
    // Words may follow the rows.
    let is_row = |(_, line): &&Line| line.trim().chars().all(|symbol| floor(symbol).is_ok());
    let found = rows.len() - rows.iter().skip(height).rev().take_while(|line| !is_row(line)).count();
    if found != height {
        refuse!("the header gives a height of {height}, but the map has {}", text::counted(found, "row"));
    }
    let mut grid = Grid::solid(height, width)?;
    for (row, &(number, line)) in (0..).zip(&rows[..height]) {
        grid.set_row(row, &floors(line.trim(), width).map_err(|fault| fault.at_line(number))?);
    }
    Ok(Drawing::new(grid, Kind::Map))
}

fn floor(symbol: char) -> Result<u8> {
    match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Ok(1),
        '@' | 'O' | 'T' | 'W' => Ok(0),
        _ => refuse!("{} is not floor (. G S) or an obstacle (@ O T W)", text::quote(&symbol.to_string())),
    }
}

fn floors(line: &str, width: usize) -> Result<Vec<u8>> {
    let found = line.chars().count();
    if found != width {
        refuse!("the header gives a width of {width}, but this row has {}", text::counted(found, "square"));
    }
    line.chars().map(floor).collect()
}

fn field<'a>(header: &[Line<'a>], name: &str) -> Option<Line<'a>> {
    header.iter().find_map(|&(number, line)| {
        let (word, value) = line.trim().split_once(char::is_whitespace)?;
        word.eq_ignore_ascii_case(name).then_some((number, value.trim()))
    })
}

fn size(header: &[Line], name: &str) -> Result<usize> {
    let Some((number, value)) = field(header, name) else { refuse!("the map's header gives no {name}") };
    value.parse().map_err(|_| {
        Error::new(format!("the {name} must be a whole number, not {}", text::quote(value))).at_line(number)
    })
}
