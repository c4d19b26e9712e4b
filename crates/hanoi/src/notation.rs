//! Positions and moves as text, and starts as the bytes of a share code.

use std::fmt::{self, Display};
use std::ops::Range;

use parlour_core::{Error, Result, refuse, text};

use crate::{Disc, MOST_DISCS, MOST_PEGS, Move, Peg, Position, Shift, Variant};

const FORM: &str = "expected PEGS:PLACES, as in 3:1121, with each disc's peg from the smallest disc up";

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.pegs())?;
        (0..self.discs()).try_for_each(|disc| write!(f, "{}", self.peg_of(disc) + 1))
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from + 1, self.to + 1)
    }
}

impl Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "disc {} from peg {} to peg {}", self.disc + 1, self.play.from + 1, self.play.to + 1)
    }
}

/// `disc 3` or `discs 1-4`.
pub fn name_discs(discs: Range<Disc>) -> String {
    match discs.len() {
        1 => format!("disc {}", discs.end),
        _ => format!("discs {}-{}", discs.start + 1, discs.end),
    }
}

impl Position {
    /// Reads the one position in a text. Titles and comments around it are passed over.
    pub fn read(bytes: &[u8], variant: Variant) -> Result<Self> {
        let written = text::decode(bytes);
        let lines = text::numbered_lines(&written)
            .map(|(number, line)| (number, without_comment(line)))
            .filter(|(_, line)| !line.is_empty());
        let is_one_line = lines.clone().nth(1).is_none();
        let mut found = lines.filter(|(_, line)| is_one_line || is_data(line));
        let Some((number, line)) = found.next() else { refuse!("there is no position: {FORM}") };
        let position =
            read_line(line, variant).map_err(|fault| if is_one_line { fault } else { fault.at_line(number) })?;
        match found.next() {
            Some((second, _)) => refuse!("line {second}: expected one position on one line, and line {number} has it"),
            None => Ok(position),
        }
    }

    /// The variant and the pegs in a byte, the discs in another, then each disc's peg in half a byte, with the zeros
    /// at the end left off.
    pub(crate) fn pack(&self) -> Vec<u8> {
        let places: Vec<Peg> = (0..self.discs()).map(|disc| self.peg_of(disc)).collect();
        let mut bytes = vec![(self.variant() as u8) << 4 | self.pegs(), self.discs()];
        bytes.extend(places.chunks(2).map(|pair| pair[0] | pair.get(1).map_or(0, |peg| peg << 4)));
        while bytes.last() == Some(&0) {
            bytes.pop();
        }
        bytes
    }

    pub(crate) fn unpack(bytes: &[u8]) -> Result<Self> {
        let damaged = || Error::new("this is not a start of Hanoi");
        let &[rules, discs, ref pairs @ ..] = bytes else { return Err(damaged()) };
        let variant = *Variant::ALL.get(usize::from(rules >> 4)).ok_or_else(damaged)?;
        let place = |disc: usize| pairs.get(disc / 2).map_or(0, |pair| pair >> (disc % 2 * 4) & 0xf);
        let places: Vec<Peg> = (0..usize::from(discs)).map(place).collect();
        let position = Self::new(usize::from(rules & 0xf), variant, &places)?;
        if position.pack() == bytes { Ok(position) } else { Err(damaged()) }
    }
}

fn without_comment(line: &str) -> &str {
    let end = line.find('#').into_iter().chain(line.find("//")).min().unwrap_or(line.len());
    line[..end].trim_matches(|c: char| is_separator(c) || matches!(c, '"' | '\''))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// Whether a line is meant as a position or a part of one, and not as a title.
fn is_data(line: &str) -> bool {
    let head = line.split(':').next().unwrap_or(line);
    line.starts_with(|c: char| c.is_ascii_digit()) && head.chars().all(|c| c.is_ascii_digit() || is_separator(c))
}

fn read_line(line: &str, variant: Variant) -> Result<Position> {
    let halves = line.split_once(':').and_then(|(pegs, places)| Some((pegs.trim().parse::<usize>().ok()?, places)));
    let Some((pegs, places)) = halves else { refuse!("{} is not a position: {FORM}", text::quote(line)) };
    let symbols = places.chars().filter(|&c| !is_separator(c));
    let discs = symbols.clone().count();
    if discs > usize::from(MOST_DISCS) {
        refuse!("there must be 1 to {MOST_DISCS} discs, not {}", text::grouped(discs));
    }
    let place = |(disc, symbol): (usize, char)| {
        peg_named(symbol).ok_or_else(|| {
            let (symbol, last) = (text::quote(&symbol.to_string()), pegs.clamp(3, MOST_PEGS.into()));
            Error::new(format!("disc {} is on {symbol}, but the pegs are 1 to {last}", disc + 1))
        })
    };
    Position::new(pegs, variant, &symbols.enumerate().map(place).collect::<Result<Vec<_>>>()?)
}

fn peg_named(symbol: char) -> Option<Peg> {
    Some(symbol.to_digit(10)?.checked_sub(1)? as Peg)
}

/// Reads `1-3`, and also `13`, `1 3`, `1,3`, `1->3` and `1 to 3`.
pub(crate) fn read_move(written: &str, pegs: u8) -> Result<Move> {
    let mut symbols = written.trim().chars();
    let (from, to) = (symbols.next().and_then(peg_named), symbols.next_back().and_then(peg_named));
    let link = symbols.as_str().trim().to_ascii_lowercase();
    match (from, to) {
        (Some(from), Some(to)) if ["", "-", ",", ">", "->", "to", "\u{2013}", "\u{2192}"].contains(&link.as_str()) => {
            Ok(Move { from, to })
        }
        _ => refuse!("{} is not a move: expected FROM-TO with pegs from 1 to {pegs}, as in 1-3", text::quote(written)),
    }
}
