//! The bit-packed grid of squares that serves every format, generator and solver.
//!
//! A *square* is one character of a position: wall or floor. Where a maze has walls between its *cells*, the cells are
//! the squares with an odd row and an odd column, counted from 0.

use parlour_core::{Cell, Direction, Result, refuse, text};

use crate::bits::{Bits, gather};

/// The most squares on a side.
pub const MAX_SIDE: usize = 32_767;

/// The order in which the algorithms try their neighbours. A *way* is an index into it; `way ^ 1` is the way back.
pub const WAYS: [Direction; 4] = [Direction::Right, Direction::Left, Direction::Up, Direction::Down];
pub(crate) const RIGHT: usize = 0;
pub(crate) const LEFT: usize = 1;
pub(crate) const UP: usize = 2;
pub(crate) const DOWN: usize = 3;

/// The bits of a word that stand for odd columns.
pub(crate) const ODD_COLUMNS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: u32,
    cols: u32,
    /// Squares from one row to the next: whole words, with at least one to spare.
    stride: usize,
    /// Set for floor. A spare row above and below and the spare columns are wall, so no step needs a bounds test.
    pub(crate) floor: Bits,
}

impl Grid {
    /// A grid that is all wall. A size past the limit is refused before memory is taken.
    pub fn solid(rows: usize, cols: usize) -> Result<Self> {
        Self::check_size(rows, cols)?;
        let stride = (cols + 1).next_multiple_of(64);
        Ok(Self { rows: rows as u32, cols: cols as u32, stride, floor: Bits::new((rows + 2) * stride) })
    }

    /// A grid of the same size that is all wall, which serves as an empty set of squares too.
    pub fn blank(&self) -> Self {
        Self { floor: Bits::new(self.floor.len()), ..*self }
    }

    pub(crate) fn check_size(rows: usize, cols: usize) -> Result<()> {
        if rows == 0 || cols == 0 {
            refuse!("the maze is empty");
        }
        if rows.max(cols) > MAX_SIDE {
            let [cols, rows, most] = [cols, rows, MAX_SIDE].map(text::grouped);
            refuse!("the maze is too large: {cols} x {rows} squares, and the limit is {most} x {most}");
        }
        Ok(())
    }

    pub fn rows(&self) -> u32 {
        self.rows
    }

    pub fn cols(&self) -> u32 {
        self.cols
    }

    pub fn contains(&self, square: Cell) -> bool {
        square.row < self.rows && square.col < self.cols
    }

    /// False outside the grid.
    #[inline]
    pub fn is_floor(&self, square: Cell) -> bool {
        self.contains(square) && self.floor.get(self.index(square))
    }

    /// Does nothing outside the grid.
    #[inline]
    pub fn set_floor(&mut self, square: Cell, floor: bool) {
        if self.contains(square) {
            let index = self.index(square);
            self.floor.clear(index);
            self.floor.set_if(index, floor);
        }
    }

    /// The next square, if it is floor.
    pub fn step(&self, from: Cell, direction: Direction) -> Option<Cell> {
        from.step(direction, self.rows, self.cols).filter(|&next| self.is_floor(next))
    }

    /// The open directions and where they lead, in the order of [`WAYS`].
    pub fn exits(&self, from: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        WAYS.into_iter().filter_map(move |direction| Some((direction, self.step(from, direction)?)))
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// How many floor squares have one way out.
    pub fn dead_ends(&self) -> usize {
        self.squares().filter(|&square| self.is_floor(square) && self.exits(square).count() == 1).count()
    }

    /// Whether this is a grid of cells with walls between them: every cell floor, and every post wall.
    pub fn is_lattice(&self) -> bool {
        let row_fits = |row: u32| {
            let words = self.row_words(row).iter();
            match row % 2 {
                0 => words.into_iter().all(|word| word & !ODD_COLUMNS == 0),
                _ => words.map(|word| (word & ODD_COLUMNS).count_ones()).sum::<u32>() == self.cols / 2,
            }
        };
        self.rows % 2 == 1 && self.cols % 2 == 1 && self.rows.min(self.cols) > 1 && (0..self.rows).all(row_fits)
    }

    #[inline(always)]
    pub(crate) fn index(&self, square: Cell) -> usize {
        (square.row as usize + 1) * self.stride + square.col as usize
    }

    #[inline(always)]
    pub(crate) fn square(&self, index: usize) -> Cell {
        let (index, stride) = (index as u32, self.stride as u32);
        Cell::new(index / stride - 1, index % stride)
    }

    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// The change of index for each of [`WAYS`].
    #[inline(always)]
    pub(crate) fn offsets(&self) -> [isize; 4] {
        [1, -1, -(self.stride as isize), self.stride as isize]
    }

    /// A row's bits, with column 0 in the lowest bit of the first word.
    pub(crate) fn row_words(&self, row: u32) -> &[u64] {
        &self.floor.words()[self.index(Cell::new(row, 0)) / 64..][..self.stride / 64]
    }

    /// Sets a row from one byte for each square, 1 for floor and 0 for wall.
    pub(crate) fn set_row(&mut self, row: u32, floors: &[u8]) {
        let first = self.index(Cell::new(row, 0)) / 64;
        for (word, squares) in self.floor.words_mut()[first..].iter_mut().zip(floors[..self.cols as usize].chunks(64)) {
            let (eights, rest) = squares.as_chunks::<8>();
            let high = rest.iter().rev().fold(0, |bits, &floor| bits << 1 | u64::from(floor));
            *word = eights.iter().rev().fold(high, |bits, &eight| bits << 8 | u64::from(gather(eight)));
        }
    }

    /// A row as one byte for each square.
    pub(crate) fn row_bytes(&self, row: u32, wall: u8, floor: u8, bytes: &mut Vec<u8>) {
        const ONES: u64 = u64::MAX / 0xff;
        // Each of eight copies of the byte keeps a bit of its own, and the sum carries that bit to the top.
        let spread = |eight: u8| ((((u64::from(eight) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7) & ONES;
        let letters = |eight: u8| ((u64::from(wall) * ONES) ^ (spread(eight) * u64::from(wall ^ floor))).to_le_bytes();
        bytes.clear();
        bytes.extend(self.row_words(row).iter().flat_map(|word| word.to_le_bytes().map(letters)).flatten());
        bytes.truncate(self.cols as usize);
    }
}
