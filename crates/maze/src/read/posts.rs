//! Posts and walls: lines such as `+---+   +` in turn with lines such as `|   | S |`.

use parlour_core::{Cell, Error, Result, refuse, text};

use super::{Drawing, Kind, Line, dedented, ends};
use crate::Grid;

const POSTS: [char; 3] = ['+', 'o', 'O'];

fn is_posts(line: &str) -> bool {
    let line = line.trim_start();
    line.len() > 2
        && line.starts_with(POSTS)
        && line.ends_with(POSTS)
        && line.chars().all(|symbol| POSTS.contains(&symbol) || "- *SGEsge".contains(symbol))
}

/// The lines from the top border to the bottom one, if this is the format.
pub(super) fn find<'a, 'b>(lines: &'a [Line<'b>]) -> Option<&'a [Line<'b>]> {
    let top = lines.iter().position(|(_, line)| is_posts(line))?;
    let is_part =
        |(_, line): &Line| is_posts(line) || line.trim_start().starts_with(['|', '+']) || line.contains("o--");
    let first = lines[..top].iter().rposition(|line| !is_part(line)).map_or(0, |title| title + 1);
    Some(&lines[first..=lines.iter().rposition(is_part)?])
}

pub(super) fn read(lines: &[Line]) -> Result<Drawing> {
    let lines = dedented(lines);
    let (top_number, top) = lines[0];
    let span = top.chars().skip(1).position(|symbol| POSTS.contains(&symbol)).map_or(0, |between| between + 1);
    let length = top.chars().count();
    if span < 2 || length % span != 1 {
        return Err(Error::new("expected a border of evenly spaced posts, such as +---+---+").at_line(top_number));
    }
    let mut drawing = Drawing::new(Grid::solid(lines.len().max(3) | 1, length / span * 2 + 1)?, Kind::Cells);
    for (row, &(number, line)) in (0..).zip(&lines) {
        read_line(&mut drawing, row, line, span, length).map_err(|fault| fault.at_line(number))?;
    }
    match lines.last() {
        Some(&(number, _)) if lines.len() != drawing.grid.rows() as usize => {
            Err(Error::new("the maze stops here: expected it to end with a row of cells and a border of posts")
                .at_line(number))
        }
        _ => Ok(drawing),
    }
}

fn read_line(drawing: &mut Drawing, row: u32, line: &str, span: usize, length: usize) -> Result<()> {
    let mut symbols: Vec<char> = line.chars().take(length + 1).collect();
    if symbols.len() > length {
        refuse!("this line is longer than the top border, which has {}", text::counted(length, "character"));
    }
    symbols.resize(length, ' ');
    let has_posts = row.is_multiple_of(2);
    let mut floors = Vec::new();
    for (number, piece) in symbols.chunks(span).enumerate() {
        let (edge, inside) = (piece[0], &piece[1..]);
        let misplaced = |expected: &str, offset: usize| {
            let (found, col) = (text::quote(&piece[offset].to_string()), number * span + offset + 1);
            Err(Error::new(format!("expected {expected} in column {col}, not {found}")))
        };
        if has_posts && !POSTS.contains(&edge) && !(number > 0 && "- ".contains(edge)) {
            return misplaced("a post (+ or o)", 0);
        }
        if !has_posts && !"| *SGEsge".contains(edge) {
            return misplaced("a wall (|) or a space", 0);
        }
        if let Some(offset) = inside.iter().position(|&symbol| matches!(symbol, '|' | '+' | '\t')) {
            return misplaced("the space between two posts", offset + 1);
        }
        floors.extend([!has_posts && edge != '|', !has_posts || !inside.contains(&'-')].map(u8::from));
        for (offset, &symbol) in piece.iter().enumerate().filter(|(_, symbol)| symbol.is_ascii_alphabetic()) {
            let square = Cell::new(row, (2 * number + offset.min(1)) as u32);
            drawing.mark(ends::cell_beside(&drawing.grid, square), symbol);
        }
    }
    drawing.grid.set_row(row, &floors);
    Ok(())
}
