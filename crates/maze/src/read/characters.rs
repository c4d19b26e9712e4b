//! Grids of characters, one for each square: close together, padded with spaces, or separated by commas.

use std::borrow::Cow;
use std::collections::BTreeSet;

use parlour_core::{Cell, Error, Result, text};

use super::{Drawing, Kind, Line, dedented, gather};
use crate::Grid;

const WALLS: &str = "#%Ww1█";
const FLOORS: &str = ".·0";
const MARKS: &str = "SGEABsgeab";
/// How a solution is drawn.
const PATH: char = '*';
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// What spreadsheets and programs put round the squares of a separated row.
const WRAPPING: [char; 7] = [' ', '"', '\'', '[', ']', '{', '}'];

const WALL: u8 = 0;
const FLOOR: u8 = 1;
const MARK: u8 = 2;
const UNKNOWN: u8 = 4;

/// What each character stands for.
struct Alphabet<'a> {
    walls: &'a str,
    /// Once the user has named the walls, everything else is floor.
    others: u8,
    ascii: [u8; 128],
}

impl<'a> Alphabet<'a> {
    fn new(named_walls: Option<&'a str>, lines: &[Line]) -> Self {
        let others = if named_walls.is_some() { FLOOR } else { UNKNOWN };
        let mut alphabet = Self { walls: named_walls.unwrap_or(WALLS), others, ascii: [others; 128] };
        alphabet.ascii = std::array::from_fn(|code| alphabet.work_out(char::from(code as u8)));
        // With no other wall in sight, a star may well be one, so the user must say.
        if lines.iter().any(|(_, line)| line.contains(|symbol| WALLS.contains(symbol))) && others == UNKNOWN {
            alphabet.ascii[PATH as usize] = FLOOR;
        }
        alphabet
    }

    fn work_out(&self, symbol: char) -> u8 {
        match symbol {
            _ if symbol.is_whitespace() => FLOOR,
            _ if self.walls.contains(symbol) => WALL,
            _ if FLOORS.contains(symbol) => FLOOR,
            _ if MARKS.contains(symbol) => MARK,
            _ => self.others,
        }
    }

    #[inline]
    fn meaning(&self, symbol: char) -> u8 {
        self.ascii.get(symbol as usize).copied().unwrap_or_else(|| self.work_out(symbol))
    }

    /// Whether a line is words or a rule, and not squares. A row with a slip in it is reported, and never passed over.
    fn is_prose(&self, line: &str) -> bool {
        const LONGEST: usize = 1000;
        if line.len() > LONGEST {
            return false;
        }
        let is_square = |symbol: &char| [WALLS, FLOORS, self.walls].iter().any(|known| known.contains(*symbol));
        let is_foreign =
            |symbol: &char| !is_square(symbol) && !MARKS.contains(*symbol) && !is_spacing(*symbol) && *symbol != PATH;
        let (squares, foreign) = (line.chars().filter(is_square).count(), line.chars().filter(is_foreign));
        let letters: BTreeSet<char> = foreign.clone().filter(|symbol| symbol.is_alphanumeric()).collect();
        let is_words = letters.len() > 1 && squares <= 2 * line.chars().filter(|symbol| symbol.is_alphabetic()).count();
        let is_rule = squares == 0 && self.others == UNKNOWN && foreign.count() > 0;
        is_words || is_rule || line.trim_start().starts_with("//")
    }
}

fn is_spacing(symbol: char) -> bool {
    symbol.is_whitespace() || WRAPPING.contains(&symbol) || SEPARATORS.contains(&symbol)
}

pub(super) fn read(lines: &[Line], walls: Option<&str>) -> Result<Drawing> {
    let lines = without_titles(lines, &Alphabet::new(walls, &[]));
    let alphabet = Alphabet::new(walls, lines);
    let parts = lines.iter().flat_map(|&(number, line)| line.split('/').map(move |row| (number, row.trim_end())));
    let rows = dedented(&gather(parts.filter(|(_, row)| !row.is_empty()))?);
    let (rows, blanks_are_floor) = close_up(&rows, &alphabet)?;
    let width = rows.iter().map(|(_, row)| row.chars().count()).max().unwrap_or(0);

    let is_position = lines.len() == 1;
    let mut drawing =
        Drawing::new(Grid::solid(rows.len(), width)?, if is_position { Kind::Position } else { Kind::Characters });
    let mut meanings = Vec::new();
    for (row, (number, symbols)) in (0..).zip(&rows) {
        let place =
            |fault: Error| if is_position { fault.at(format!("row {}", row + 1)) } else { fault.at_line(*number) };
        meanings.clear();
        if symbols.is_ascii() {
            meanings.extend(symbols.bytes().map(|byte| alphabet.ascii[usize::from(byte & 127)]));
        } else {
            meanings.extend(symbols.chars().map(|symbol| alphabet.meaning(symbol)));
        }
        if meanings.iter().fold(0, |all, meaning| all | meaning) > FLOOR {
            note_marks(&mut drawing, row, symbols, &mut meanings).map_err(place)?;
        }
        // Editors trim the spaces that end a line, and with them a gap in the right border.
        if meanings.len() < width && (is_position || !blanks_are_floor) {
            let (found, widest) = (text::counted(meanings.len(), "square"), text::grouped(width));
            return Err(place(Error::new(format!("this row has {found}, but the widest has {widest}"))));
        }
        meanings.resize(width, FLOOR);
        drawing.grid.set_row(row, &meanings);
    }
    Ok(drawing)
}

/// Turns a row's marks into floor, and refuses an unknown character.
fn note_marks(drawing: &mut Drawing, row: u32, symbols: &str, meanings: &mut [u8]) -> Result<()> {
    for ((col, symbol), meaning) in (0..).zip(symbols.chars()).zip(meanings) {
        if *meaning == UNKNOWN {
            return Err(unknown(symbol));
        }
        if *meaning == MARK {
            drawing.mark(Cell::new(row, col), symbol);
            *meaning = FLOOR;
        }
    }
    Ok(())
}

fn unknown(symbol: char) -> Error {
    if symbol == char::REPLACEMENT_CHARACTER {
        return Error::new("this is not UTF-8 text: save the file as UTF-8");
    }
    Error::new(format!(
        "{} is not a wall (# % W 1), floor (. 0 or a space), start (S) or goal (G): pass --walls with the characters \
         that are walls, and the rest are floor",
        text::quote(&symbol.to_string())
    ))
}

/// Drops titles, comments and a line of sizes from above and below the maze.
fn without_titles<'a, 'b>(lines: &'a [Line<'b>], alphabet: &Alphabet) -> &'a [Line<'b>] {
    let is_row = |(_, line): &Line| !alphabet.is_prose(line) && line.contains(|symbol| !is_spacing(symbol));
    let (Some(first), Some(last)) = (lines.iter().position(is_row), lines.iter().rposition(is_row)) else {
        return lines;
    };
    match &lines[first..=last] {
        [(_, sizes), rest @ ..] if rest.first().is_some_and(|(_, row)| gives_sizes(sizes, row)) => rest,
        maze => maze,
    }
}

/// Whether a line is one or two numbers, and no row like the next.
fn gives_sizes(line: &str, next: &str) -> bool {
    let numbers: Vec<&str> = line.split([' ', ',', '\t', 'x']).filter(|part| !part.is_empty()).take(3).collect();
    let is_size = |number: &&str| number.parse::<u16>().is_ok() && !number.starts_with('0');
    let is_binary = |line: &str| line.chars().all(|symbol| "01 ,\t".contains(symbol) || MARKS.contains(symbol));
    let is_like_next =
        is_binary(line) && is_binary(next) && numbers.iter().all(|number| numbers.len() == 1 || number.len() == 1);
    numbers.len() <= 2 && numbers.iter().all(is_size) && !is_like_next
}

type Row<'a> = (usize, Cow<'a, str>);

/// The rows with one character for each square, and whether blanks stand for floor in them.
fn close_up<'a>(rows: &[Line<'a>], alphabet: &Alphabet) -> Result<(Vec<Row<'a>>, bool)> {
    let rewrite =
        |change: &dyn Fn(&'a str) -> Cow<'a, str>| rows.iter().map(|&(number, row)| (number, change(row))).collect();
    let separates = |&separator: &char| {
        alphabet.meaning(separator) != WALL && rows.iter().take(2).all(|(_, row)| row.contains(separator))
    };
    if let Some(separator) = SEPARATORS.into_iter().find(separates) {
        let rows = rows
            .iter()
            .map(|&(number, row)| Ok((number, fields(row, separator).map_err(|fault| fault.at_line(number))?.into())));
        let rows: Vec<Row> = rows.collect::<Result<_>>()?;
        let has_blanks = rows.iter().any(|(_, row)| row.contains(' '));
        return Ok((rows, has_blanks));
    }
    if !rows.iter().any(|(_, row)| row.contains(' ')) {
        let has_floor = rows.iter().any(|(_, row)| row.contains(|symbol| FLOORS.contains(symbol)));
        return Ok((rewrite(&Cow::Borrowed), !has_floor && rows.len() > 2));
    }
    let inked = |row: &str| row.chars().filter(|symbol| !symbol.is_whitespace()).count();
    let has_floor = rows.iter().any(|(_, row)| FLOORS.chars().any(|floor| row.contains(floor)));
    let first = inked(rows[0].1);
    if has_floor && rows.iter().all(|(_, row)| inked(row) == first) {
        return Ok((rewrite(&|row| row.split_whitespace().collect::<String>().into()), false));
    }
    Ok(match pitch(rows) {
        1 => (rewrite(&Cow::Borrowed), true),
        pitch => (rewrite(&|row| row.chars().step_by(pitch).collect::<String>().into()), !has_floor),
    })
}

/// The widest spacing, up to four, that puts every character in a column of its own.
fn pitch(rows: &[Line]) -> usize {
    let fits = |pitch: usize, row: &str| {
        row.chars().enumerate().all(|(col, symbol)| col % pitch == 0 || symbol.is_whitespace())
    };
    (2..=4).rev().find(|&pitch| rows.iter().all(|(_, row)| fits(pitch, row))).unwrap_or(1)
}

/// A separated row's squares; an empty field is floor.
fn fields(row: &str, separator: char) -> Result<String> {
    let square = |field: &str| {
        let field = field.trim_matches(WRAPPING);
        // Numerical programs write 1 as 1.0, or as 1.000e+00.
        let number =
            || field.parse::<f64>().ok().filter(|number| (0.0..10.0).contains(number) && number.fract() == 0.0);
        match field.parse::<char>() {
            Ok(symbol) => Ok(symbol),
            Err(_) if field.is_empty() => Ok(' '),
            Err(_) => number().map(|digit| char::from(b'0' + digit as u8)).ok_or_else(|| {
                Error::new(format!("{} is not a square: expected one character in each field", text::quote(field)))
            }),
        }
    };
    Ok(row.split(separator).map(square).collect::<Result<String>>()?.trim_end().to_owned())
}
