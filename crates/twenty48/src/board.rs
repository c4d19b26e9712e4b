//! The board, and the new tiles that chance puts on it.

use parlour_core::{Cell, Rng};

/// A tile as its power of two: 1 is a 2 and 11 is 2048. An empty cell is 0.
pub type Rank = u8;

pub const SMALLEST_SIZE: usize = 3;
pub const LARGEST_SIZE: usize = 8;
pub const WINNING_RANK: Rank = 11;

/// The number on a tile, or 0 for an empty cell.
pub fn face(rank: Rank) -> u64 {
    if rank == 0 { 0 } else { 1 << rank }
}

/// A square of tiles. Cells are numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: u8,
    ranks: [Rank; LARGEST_SIZE * LARGEST_SIZE],
}

/// A new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawn {
    pub row: u8,
    pub col: u8,
    pub rank: Rank,
}

impl Spawn {
    /// One new tile in this many is a 4.
    const FOUR_ONCE_IN: usize = 10;
    pub(crate) const CHANCES: [(Rank, f32); 2] = [(1, 0.9), (2, 0.1)];

    pub fn cell(self) -> Cell {
        Cell::new(self.row.into(), self.col.into())
    }

    pub(crate) fn roll_rank(rng: &mut Rng) -> Rank {
        1 + Rank::from(rng.below(Self::FOUR_ONCE_IN) == 0)
    }
}

impl Board {
    pub(crate) fn empty(size: usize) -> Self {
        debug_assert!((SMALLEST_SIZE..=LARGEST_SIZE).contains(&size));
        Self { size: size as u8, ranks: [0; _] }
    }

    /// A board with its two first tiles.
    pub(crate) fn opening(size: usize, rng: &mut Rng) -> Self {
        Self::empty(size).with_random_tile(rng).with_random_tile(rng)
    }

    pub fn size(&self) -> usize {
        self.size.into()
    }

    pub fn ranks(&self) -> &[Rank] {
        &self.ranks[..self.size() * self.size()]
    }

    pub(crate) fn ranks_mut(&mut self) -> &mut [Rank] {
        let cells = self.size() * self.size();
        &mut self.ranks[..cells]
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.size()) as u32, (index % self.size()) as u32)
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.size() + cell.col as usize
    }

    pub fn top_rank(&self) -> Rank {
        self.ranks().iter().copied().max().unwrap_or(0)
    }

    /// The sum of the tiles, which only new tiles change.
    pub fn total(&self) -> u64 {
        self.ranks().iter().copied().map(face).sum()
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.ranks().iter().enumerate().filter(|(_, rank)| **rank == 0).map(|(index, _)| index)
    }

    /// The numbers on the tiles, row by row.
    pub fn faces(&self) -> Vec<Vec<u64>> {
        self.ranks().chunks(self.size()).map(|row| row.iter().copied().map(face).collect()).collect()
    }

    /// None on a full board. Seeds rest on the order of these two draws.
    pub(crate) fn roll(&self, rng: &mut Rng) -> Option<Spawn> {
        let cell = self.cell(self.empty_cells().nth(rng.below(self.empty_cells().count()))?);
        Some(Spawn { row: cell.row as u8, col: cell.col as u8, rank: Spawn::roll_rank(rng) })
    }

    pub(crate) fn with(mut self, index: usize, rank: Rank) -> Self {
        self.ranks_mut()[index] = rank;
        self
    }

    pub(crate) fn with_random_tile(self, rng: &mut Rng) -> Self {
        self.roll(rng).map_or(self, |spawn| self.with(self.index(spawn.cell()), spawn.rank))
    }
}
