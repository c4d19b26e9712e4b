//! Boards and new tiles as text, and boards as the bytes of a share code.

use std::fmt;
use std::str::FromStr;

use parlour_core::{Cell, Error, Result, refuse, text};

use crate::board::{Board, LARGEST_SIZE, Rank, SMALLEST_SIZE, Spawn, face};

/// Far beyond any game, and low enough that scores stay exact in JSON.
const LARGEST_RANK: Rank = 40;
const LONGEST_FILE: usize = 1 << 20;

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &rank) in self.ranks().iter().enumerate() {
            let separator = match index {
                0 => "",
                _ if index.is_multiple_of(self.size()) => "/",
                _ => " ",
            };
            write!(f, "{separator}{}", face(rank))?;
        }
        Ok(())
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let mut rows = Vec::new();
        for (line, row) in rows_of_tiles(written) {
            if rows.len() == LARGEST_SIZE {
                refuse!("line {line}: a board has at most {LARGEST_SIZE} rows");
            }
            let ranks = words(row).map(parse_tile).collect::<Result<Vec<_>>>();
            rows.push((line, ranks.map_err(|fault| fault.at_line(line))?));
        }
        if let [(_, ranks)] = rows.as_slice()
            && ranks.len() >= SMALLEST_SIZE.pow(2)
        {
            return Self::from_ranks(ranks);
        }
        if rows.len() < SMALLEST_SIZE {
            refuse!(
                "a board has {SMALLEST_SIZE} to {LARGEST_SIZE} rows, not {}: write it as in \"0 2 0/0 0 4/0 0 0\"",
                rows.len()
            );
        }
        if let Some((row, (line, ranks))) = (1..).zip(&rows).find(|(_, (_, ranks))| ranks.len() != rows.len()) {
            let (found, size) = (text::counted(ranks.len(), "cell"), rows.len());
            refuse!("line {line}: row {row} has {found}, but a board of {size} rows has {size} in each");
        }
        Self::from_ranks(&rows.into_iter().flat_map(|(_, ranks)| ranks).collect::<Vec<_>>())
    }
}

/// The rows, without comments, ruled lines, and a title above them.
fn rows_of_tiles(written: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_ruled = |row: &str| row.chars().all(|c| "+-=|:[]`".contains(c)) && !row.contains(' ');
    let is_title = |line: &str| {
        let tiles = words(line).filter(|word| parse_tile(word).is_ok()).count();
        let is_prose = line.contains(char::is_alphabetic) && tiles < 2 && !line.contains('/');
        is_prose || line.trim() == "2048"
    };
    text::numbered_lines(written)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or(line)))
        .map(|(number, line)| (number, line.split("//").next().unwrap_or(line)))
        .skip_while(move |(_, line)| line.trim().trim_matches('`').is_empty() || is_title(line))
        .flat_map(|(number, line)| line.split(['/', ']']).map(move |row| (number, row.trim())))
        .filter(move |(_, row)| words(row).next().is_some() && !is_ruled(row))
}

fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(|c: char| c.is_whitespace() || ",;|[]\"".contains(c)).filter(|word| !word.is_empty())
}

fn parse_tile(word: &str) -> Result<Rank> {
    // Spreadsheets and NumPy write whole numbers as `2.0` or `2e+00`.
    let whole = word.parse::<f64>().ok().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    match (word, whole.map(|number| number as u64)) {
        ("." | "-" | "_", _) | (_, Some(0)) => Ok(0),
        (_, Some(number)) if number.is_power_of_two() && (2..=face(LARGEST_RANK)).contains(&number) => {
            Ok(number.ilog2() as Rank)
        }
        _ => refuse!(
            "{} is not a tile: expected 0 for an empty cell, or a power of two from 2 to 2^{LARGEST_RANK}",
            text::quote(word)
        ),
    }
}

impl Board {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > LONGEST_FILE {
            refuse!("a board takes at most {} bytes, not {}", text::grouped(LONGEST_FILE), text::grouped(bytes.len()));
        }
        text::decode(bytes).parse()
    }

    pub(crate) fn from_ranks(ranks: &[Rank]) -> Result<Self> {
        let size = ranks.len().isqrt();
        if size * size != ranks.len() || !(SMALLEST_SIZE..=LARGEST_SIZE).contains(&size) {
            refuse!("{} cells do not make a square with a side of {SMALLEST_SIZE} to {LARGEST_SIZE}", ranks.len());
        }
        if ranks.iter().all(|&rank| rank == 0) {
            refuse!("the board is empty: it needs at least one tile");
        }
        let mut board = Self::empty(size);
        board.ranks_mut().copy_from_slice(ranks);
        Ok(board)
    }

    /// The size, then each tile's cell and rank.
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let tiles = (0..).zip(self.ranks()).filter(|(_, rank)| **rank != 0).flat_map(|(cell, &rank)| [cell, rank]);
        std::iter::once(self.size() as u8).chain(tiles).collect()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Some((&size, (tiles, []))) = bytes.split_first().map(|(size, rest)| (size, rest.as_chunks())) else {
            refuse!("the code is cut short");
        };
        let mut ranks = vec![0; usize::from(size).pow(2)];
        for &[cell, rank] in tiles {
            match ranks.get_mut(usize::from(cell)) {
                Some(free @ 0) if (1..=LARGEST_RANK).contains(&rank) => *free = rank,
                _ => refuse!("the code holds a tile that cannot be on the board"),
            }
        }
        Self::from_ranks(&ranks)
    }

    /// Lines of right-aligned numbers, with a dot for an empty cell.
    pub(crate) fn diagram(&self) -> String {
        let width = face(self.top_rank()).to_string().len().max(4) + 1;
        let heading: String = (1..=self.size()).map(|col| format!("{:>width$}", format!("c{col}"))).collect();
        let rows = (1..).zip(self.faces()).map(|(number, row)| {
            let shown = |tile: u64| if tile == 0 { format!("{:>width$}", ".") } else { format!("{tile:>width$}") };
            format!("\nr{number}{}", row.into_iter().map(shown).collect::<String>())
        });
        format!("  {heading}{}", rows.collect::<String>())
    }
}

/// `4@2,3`: the tile, then its row and column.
impl fmt::Display for Spawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", face(self.rank), self.cell())
    }
}

impl FromStr for Spawn {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let spawn = written.split_once('@').and_then(|(tile, cell)| {
            let rank = parse_tile(tile.trim()).ok().filter(|rank| (1..=2).contains(rank))?;
            let cell: Cell = cell.parse().ok()?;
            Some(Self { row: cell.row.try_into().ok()?, col: cell.col.try_into().ok()?, rank })
        });
        match spawn {
            Some(spawn) => Ok(spawn),
            None => refuse!("{} is not a new tile: expected 2@ROW,COLUMN or 4@ROW,COLUMN", text::quote(written)),
        }
    }
}
