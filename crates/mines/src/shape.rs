//! The size of a board, and the padded index that spares every neighbour a bounds test.

use parlour_core::{Cell, Result, refuse};

/// The most cells along one side.
pub const LONGEST_SIDE: u32 = 1000;

/// A cell's index in a grid with a border around it.
pub(crate) type Spot = usize;

/// The change in row and column to each neighbour. Directions `d` and `7 - d` are opposite.
pub(crate) const DIRECTIONS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: u32,
    height: u32,
}

impl Shape {
    /// Rows of border above and below: two numbers share cells when they are up to two apart.
    const BORDER_ROWS: usize = 2;

    pub fn new(width: u32, height: u32) -> Result<Self> {
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            refuse!("a board is from 1 to {LONGEST_SIDE} cells each way, not {width}x{height}");
        }
        Ok(Self { width, height })
    }

    pub fn width(self) -> u32 {
        self.width
    }

    pub fn height(self) -> u32 {
        self.height
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// A cell's place in a list that goes row by row.
    pub fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.width as usize + cell.col as usize
    }

    pub fn centre(self) -> Cell {
        Cell::new(self.height / 2, self.width / 2)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.height && cell.col < self.width
    }

    /// Refuses a cell that is off the board.
    pub fn check(self, cell: Cell) -> Result<Cell> {
        if !self.contains(cell) {
            refuse!("{cell} is off the board: rows run from 1 to {} and columns from 1 to {}", self.height, self.width);
        }
        Ok(cell)
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Cell::new(row, col)))
    }

    pub(crate) fn corners(self) -> [Cell; 4] {
        let (bottom, right) = (self.height - 1, self.width - 1);
        [Cell::new(0, 0), Cell::new(0, right), Cell::new(bottom, 0), Cell::new(bottom, right)]
    }

    /// The cells along the sides, some of them twice.
    pub(crate) fn rim(self) -> impl Iterator<Item = Cell> {
        let across = (0..self.width).flat_map(move |col| [0, self.height - 1].map(|row| Cell::new(row, col)));
        across.chain((0..self.height).flat_map(move |row| [0, self.width - 1].map(|col| Cell::new(row, col))))
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        DIRECTIONS.into_iter().filter_map(move |(down, right)| {
            let next = Cell::new(cell.row.checked_add_signed(down as i32)?, cell.col.checked_add_signed(right as i32)?);
            self.contains(next).then_some(next)
        })
    }

    fn stride(self) -> usize {
        self.width as usize + 2
    }

    /// A padded grid with `inside` on the board and `border` around it.
    pub(crate) fn grid<T: Clone>(self, inside: T, border: T) -> Vec<T> {
        let mut grid = vec![border; self.padded_area()];
        for row in 0..self.height {
            grid[self.spot(Cell::new(row, 0))..][..self.width as usize].fill(inside.clone());
        }
        grid
    }

    pub(crate) fn padded_area(self) -> usize {
        (self.height as usize + 2 * Self::BORDER_ROWS) * self.stride() + 4
    }

    pub(crate) fn spot(self, cell: Cell) -> Spot {
        (cell.row as usize + Self::BORDER_ROWS) * self.stride() + cell.col as usize + 2
    }

    pub(crate) fn cell(self, spot: Spot) -> Cell {
        Cell::new(((spot - 2) / self.stride() - Self::BORDER_ROWS) as u32, ((spot - 2) % self.stride()) as u32)
    }

    /// Row by row.
    pub(crate) fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        (0..self.height).flat_map(move |row| {
            let first = self.spot(Cell::new(row, 0));
            first..first + self.width as usize
        })
    }

    /// The spot up to two rows and columns away, which may be border.
    #[inline]
    pub(crate) fn offset(self, spot: Spot, (down, right): (isize, isize)) -> Spot {
        spot.wrapping_add_signed(down * self.stride() as isize + right)
    }

    /// The eight neighbours, border included, in the order of [`DIRECTIONS`].
    #[inline]
    pub(crate) fn around(self, spot: Spot) -> [Spot; 8] {
        let (above, below) = (spot - self.stride(), spot + self.stride());
        [above - 1, above, above + 1, spot - 1, spot + 1, below - 1, below, below + 1]
    }

    /// The neighbours whose direction's bit is set.
    #[inline]
    pub(crate) fn among(self, spot: Spot, directions: u8) -> impl Iterator<Item = Spot> + Clone + use<> {
        let around = self.around(spot);
        set_bits(directions.into()).map(move |direction| around[direction & 7])
    }

    /// A bit for each of `cells` (at most 64) that is a neighbour of this spot.
    pub(crate) fn neighbour_bits(self, spot: Spot, cells: &[Spot]) -> u64 {
        let around = self.around(spot);
        (0..).zip(cells).map(|(bit, other)| u64::from(around.contains(other)) << bit).sum()
    }

    /// The square of the distance between two spots.
    pub(crate) fn distance(self, from: Spot, to: Spot) -> u32 {
        let (from, to) = (self.cell(from), self.cell(to));
        from.row.abs_diff(to.row).pow(2) + from.col.abs_diff(to.col).pow(2)
    }
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
