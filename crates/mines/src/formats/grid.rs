//! Grids of characters: positions, `.mine` files and text boards.

use parlour_core::{Cell, Result, refuse, text};

use super::{Contents, dimensions};
use crate::shape::LONGEST_SIDE;
use crate::{Layout, Position, Shape, Tile};

struct Row<'a> {
    line: usize,
    written: &'a str,
}

impl Row<'_> {
    /// The cells, without whatever separates them.
    fn symbols(&self) -> impl Iterator<Item = char> {
        self.written.chars().filter(|symbol| !symbol.is_whitespace() && !matches!(symbol, ',' | ';' | '|' | '"'))
    }

    fn check_width(&self, width: usize, source: &str) -> Result<()> {
        match self.symbols().count() {
            found if found == width => Ok(()),
            found => refuse!("line {}: a row has {}, but {source} {width}", self.line, text::counted(found, "cell")),
        }
    }
}

/// A position starts with `WIDTHxHEIGHTxMINES`; without that, the rows are a board.
pub(super) fn read_grid(written: &str) -> Result<Contents> {
    let mut header = None;
    let mut rows = Vec::new();
    for (line, mut rest) in text::numbered_lines(written) {
        let (start, after) = rest.split_once([':', '/']).unwrap_or((rest, ""));
        if let Some(size) = dimensions::<3>(start.trim_matches([' ', '\t', '"', ',', ';'])) {
            if header.replace((line, size)).is_some() || !rows.is_empty() {
                refuse!("line {line}: a second board starts here, and a file may hold only one");
            }
            rest = after;
        } else if is_remark(rest, rows.is_empty()) {
            continue;
        }
        let parts = rest.split('/').map(|written| Row { line, written }).filter(|row| row.symbols().next().is_some());
        rows.extend(parts.take(LONGEST_SIDE as usize + 1));
        if rows.len() > LONGEST_SIDE as usize {
            refuse!("line {line}: a board has at most {LONGEST_SIDE} rows");
        }
    }
    match header {
        Some((line, [width, height, mines])) => {
            let hidden = Shape::new(width, height).and_then(|shape| Position::hidden(shape, mines as usize));
            read_position(hidden.map_err(|fault| fault.at_line(line))?, &rows).map(Contents::Position)
        }
        None => Ok(Contents::Board(read_board(&rows)?, None)),
    }
}

/// Whether a line is a comment, or a title above the rows. A row with a stray character is neither, so it is refused.
fn is_remark(line: &str, above_rows: bool) -> bool {
    let line = line.trim();
    let cells = line.matches(['.', '*', '0', 'H']).count();
    let letters = line.chars().filter(|letter| letter.is_alphabetic() && !"HFMXOhfmxo".contains(*letter)).count();
    let is_comment = (line.starts_with('#') || line.starts_with("//")) && (letters > 0 || cells == 0);
    is_comment || (above_rows && letters > cells.max(1))
}

fn read_position(mut position: Position, rows: &[Row]) -> Result<Position> {
    let shape = position.shape();
    if !rows.is_empty() && rows.len() != shape.height() as usize {
        refuse!("the position has {}, but its size says {}", text::counted(rows.len(), "row"), shape.height());
    }
    for (row, written) in (0..).zip(rows) {
        written.check_width(shape.width() as usize, "the size says")?;
        for (col, symbol) in (0..).zip(written.symbols()) {
            // In a `.mine` file a `?` is any hidden cell, and a mark is that too.
            let tile = match symbol.to_ascii_uppercase() {
                '.' | 'H' => Tile::Hidden,
                'F' | 'M' => Tile::Flag,
                '?' => Tile::Mark,
                '*' => Tile::Hit,
                '0'..='8' => Tile::Open(symbol as u8 - b'0'),
                _ => return unknown(written, symbol, ". or H (hidden), 0 to 8, F (flag), ? (mark) or * (a mine hit)"),
            };
            position.put(shape.spot(Cell::new(row, col)), tile);
        }
    }
    Ok(position)
}

fn read_board(rows: &[Row]) -> Result<Layout> {
    let Some(first) = rows.first() else {
        refuse!("there is no board here: expected a position such as 4x2x2:01../01.., rows of * and ., or a game ID");
    };
    let width = first.symbols().count();
    let shape = Shape::new(width as u32, rows.len() as u32).map_err(|fault| fault.at_line(first.line))?;
    let mut layout = Layout::empty(shape);
    let mut numbers = Vec::new();
    for (row, written) in (0..).zip(rows) {
        if let Some(symbol) = written.symbols().find(|symbol| !matches!(symbol, '*' | '.' | '0'..='8')) {
            return unknown(
                written,
                symbol,
                "* for a mine and . or 0 for none, or WIDTHxHEIGHTxMINES before a position",
            );
        }
        written.check_width(width, "the first has")?;
        for (col, symbol) in (0..).zip(written.symbols()) {
            match symbol {
                '*' => layout.lay(shape.spot(Cell::new(row, col))),
                '1'..='8' => numbers.push((written.line, Cell::new(row, col), symbol as u8 - b'0')),
                _ => {}
            }
        }
    }
    if let Some((line, cell, number)) =
        numbers.iter().find(|(_, cell, shown)| layout.number(shape.spot(*cell)) != *shown)
    {
        refuse!(
            "line {line}: the {number} at {cell} does not count the * around it; a position, which hides its mines, \
             starts with WIDTHxHEIGHTxMINES"
        );
    }
    check_single(rows)?;
    Ok(layout)
}

/// Blocks of equal height with equally many mines are a list of boards, and not one board with stray blank lines.
fn check_single(rows: &[Row]) -> Result<()> {
    let blocks: Vec<&[Row]> = rows.chunk_by(|above, below| below.line <= above.line + 1).collect();
    let measure =
        |block: &[Row]| (block.len(), block.iter().map(|row| row.written.matches('*').count()).sum::<usize>());
    match blocks[..] {
        [first, second, ..] if first.len() > 1 && blocks.iter().all(|block| measure(block) == measure(first)) => {
            refuse!("line {}: a second board starts here, and a file may hold only one", second[0].line)
        }
        _ => Ok(()),
    }
}

fn unknown<T>(row: &Row, symbol: char, expected: &str) -> Result<T> {
    refuse!("line {}: {} is not a cell: expected {expected}", row.line, text::quote(&symbol.to_string()))
}
