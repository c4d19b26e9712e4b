//! Positions and edges as text, and positions as the bytes of a share code.

use std::fmt;
use std::str::FromStr;

use parlour_core::{Error, Result, refuse, text};

use super::{Dot, Edge, Position, Size};

const FIRST_HORIZONTAL_LABEL: u32 = 10;
const FIRST_VERTICAL_LABEL: u32 = 50;
const LAST_LABEL: u32 = 99;
const LARGEST_FILE: usize = 1 << 20;

impl Size {
    /// The letter of a column of dots.
    pub fn column_name(self, col: u32) -> char {
        char::from(b'a' + col as u8)
    }

    /// The number of a row of dots, which counts from the bottom.
    pub fn row_name(self, row: u32) -> u32 {
        self.rows() + 1 - row
    }

    fn dot_name(self, dot: Dot) -> String {
        format!("{}{}", self.column_name(dot.col), self.row_name(dot.row))
    }

    /// `a1-b1`, with the left or lower dot first.
    pub fn edge_name(self, edge: Edge) -> String {
        let [first, last] = self.dots(edge).map(|dot| self.dot_name(dot));
        if self.is_horizontal(edge) { format!("{first}-{last}") } else { format!("{last}-{first}") }
    }

    /// Whether two digits are enough to number every edge.
    pub fn has_labels(self) -> bool {
        let vertical_count = self.edge_count() as u32 - self.horizontal_count();
        FIRST_HORIZONTAL_LABEL + self.horizontal_count() <= FIRST_VERTICAL_LABEL
            && FIRST_VERTICAL_LABEL + vertical_count <= LAST_LABEL + 1
    }

    /// An edge's two-digit label, on boards that have them.
    pub fn label(self, edge: Edge) -> Option<u32> {
        self.has_labels().then(|| match u32::from(edge.0).checked_sub(self.horizontal_count()) {
            None => FIRST_HORIZONTAL_LABEL + u32::from(edge.0),
            Some(index) => FIRST_VERTICAL_LABEL + index,
        })
    }

    /// Reads two dots, in either order and with or without something between them, or a label.
    pub fn parse_edge(self, written: &str) -> Result<Edge> {
        let written = written.trim();
        if let Ok(label) = written.parse() {
            return self.labelled(label);
        }
        let dots = split_dot(written).and_then(|(one, rest)| {
            let (other, rest) = split_dot(rest.trim_start_matches([' ', '\t', '-', ',', '\u{2013}']))?;
            rest.is_empty().then_some([one, other])
        });
        let Some([one, other]) = dots else {
            let label = if self.has_labels() { ", or an edge's two-digit number" } else { "" };
            refuse!("{} is not an edge: expected two neighbouring dots, such as a1-b1{label}", text::quote(written));
        };
        let (one, other) = (self.dot(one)?, self.dot(other)?);
        self.between(one, other).ok_or_else(|| {
            let (one, other) = (self.dot_name(one), self.dot_name(other));
            Error::new(format!("the dots {one} and {other} are not neighbours: an edge goes one step across or up"))
        })
    }

    fn dot(self, (letter, number): (char, u32)) -> Result<Dot> {
        let col = u32::from(letter) - u32::from('a');
        if col > self.cols() || !(1..=self.rows() + 1).contains(&number) {
            let last = self.dot_name(Dot::new(0, self.cols()));
            refuse!("there is no dot {letter}{number}: the dots run from a1 to {last}");
        }
        Ok(Dot::new(self.rows() + 1 - number, col))
    }

    fn labelled(self, label: u32) -> Result<Edge> {
        if !self.has_labels() {
            refuse!("a {self} board has too many edges to number: name two dots, such as a1-b1");
        }
        self.edges().find(|&edge| self.label(edge) == Some(label)).ok_or_else(|| {
            let across = FIRST_HORIZONTAL_LABEL + self.horizontal_count() - 1;
            let down = FIRST_VERTICAL_LABEL + self.edge_count() as u32 - self.horizontal_count() - 1;
            Error::new(format!(
                "no edge has the number {label}: they are {FIRST_HORIZONTAL_LABEL} to {across} \
                 and {FIRST_VERTICAL_LABEL} to {down}"
            ))
        })
    }
}

fn split_number(written: &str) -> Option<(u32, &str)> {
    let (digits, rest) = written.split_at(written.find(|c: char| !c.is_ascii_digit()).unwrap_or(written.len()));
    Some((digits.parse().ok()?, rest))
}

fn split_dot(written: &str) -> Option<((char, u32), &str)> {
    let letter = written.chars().next().filter(char::is_ascii_alphabetic)?;
    let (number, rest) = split_number(&written[1..])?;
    Some(((letter.to_ascii_lowercase(), number), rest))
}

/// The rows and columns that open a line, and the rest of it.
fn split_size(line: &str) -> Option<(u32, u32, &str)> {
    let (rows, rest) = split_number(line)?;
    let (cols, rest) = split_number(rest.trim_start().strip_prefix(['x', 'X', '\u{d7}'])?.trim_start())?;
    Some((rows, cols, rest.trim_start()))
}

impl FromStr for Position {
    type Err = Error;

    /// Reads `ROWSxCOLS:BITS`. The bits may be spread over lines, `#` starts a comment, and lines before the position
    /// are a title. A size alone is an empty board.
    fn from_str(written: &str) -> Result<Self> {
        let lines = text::numbered_lines(written)
            .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim().trim_matches('"')))
            .filter(|(_, line)| !line.is_empty());
        let heading =
            |line| split_size(line).and_then(|(rows, cols, rest)| Some((rows, cols, rest.strip_prefix(':')?)));
        let mut body = lines.clone().skip_while(|(_, line)| heading(line).is_none());
        if let Some((number, (rows, cols, bits))) =
            body.next().and_then(|(number, line)| Some((number, heading(line)?)))
        {
            if let Some((number, _)) = body.clone().find(|(_, line)| heading(line).is_some()) {
                return Err(Error::new("a second position starts here: expected only one").at_line(number));
            }
            return Self::from_bits(Size::new(rows, cols)?, [(number, bits)].into_iter().chain(body));
        }
        match lines.last().and_then(|(_, line)| split_size(line)) {
            Some((rows, cols, "")) => Ok(Self::empty(Size::new(rows, cols)?)),
            _ => refuse!(
                "{} is not a position: expected ROWSxCOLUMNS, a colon and a 0 or 1 for each edge, as in 1x2:1000100",
                text::quote(written.trim())
            ),
        }
    }
}

impl Position {
    fn from_bits<'a>(size: Size, lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Self> {
        let mut bits = Vec::new();
        for (number, line) in lines {
            for character in line.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '/' | ',' | ';' | '|')) {
                if !matches!(character, '0' | '1') {
                    let found = text::quote(&character.to_string());
                    return Err(Error::new(format!("an edge is 0 (open) or 1 (drawn), not {found}")).at_line(number));
                }
                bits.push(character == '1');
            }
        }
        if bits.len() != size.edge_count() {
            refuse!("a {size} board has {} edges, but the position gives {}", size.edge_count(), bits.len());
        }
        Ok(size.edges().filter(|edge| bits[edge.index()]).fold(Self::empty(size), Self::with))
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > LARGEST_FILE {
            refuse!("this is too long for a position: at most {} are read", text::counted(LARGEST_FILE, "byte"));
        }
        text::decode(bytes).parse()
    }

    /// Rows and columns in one byte, then eight edges a byte from the low bit up, without trailing zero bytes.
    pub(crate) fn pack(&self) -> Vec<u8> {
        let size = self.size();
        let mut bytes = vec![(size.rows() << 4 | size.cols()) as u8];
        for edge in size.edges().filter(|&edge| self.is_drawn(edge)) {
            bytes.resize(edge.index() / 8 + 2, 0);
            bytes[edge.index() / 8 + 1] |= 1 << (edge.index() % 8);
        }
        bytes
    }

    pub(crate) fn unpack(bytes: &[u8]) -> Result<Self> {
        let Some((&size, bits)) = bytes.split_first() else { refuse!("the code holds no board") };
        let size = Size::new((size >> 4).into(), (size & 15).into())?;
        let is_set = |edge: &Edge| bits.get(edge.index() / 8).is_some_and(|byte| byte >> (edge.index() % 8) & 1 == 1);
        let position = size.edges().filter(is_set).fold(Self::empty(size), Self::with);
        if position.pack() != bytes {
            refuse!("the code holds more edges than a {size} board has");
        }
        Ok(position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.size())?;
        self.size().edges().try_for_each(|edge| write!(f, "{}", u8::from(self.is_drawn(edge))))
    }
}
