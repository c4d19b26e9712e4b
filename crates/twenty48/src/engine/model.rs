//! What the search needs of a board, and the packed 4x4 board that the network estimates.

use multiversion::multiversion;
use parlour_core::Direction;

use crate::board::{Board, Rank};
use crate::network::{Choice, Choices, Embedded, Lookup, Packed, ROW_SLIDES};
use crate::slide::Slid;

pub trait Model: Copy + Send + Sync {
    /// What one estimate counts for in a work budget, so that a node takes about as long on every size of board.
    const WORK: u64;

    type Scratch: Default;

    /// One of the player's moves, with no risk yet.
    fn after(before: &Board, direction: Direction, slid: &Slid) -> Choice<Self>;

    /// The board with this tile on each empty cell in turn.
    fn spawns(self, rank: Rank) -> impl Iterator<Item = Self>;

    fn empty_count(self) -> usize;

    fn choices(self, scratch: &mut Self::Scratch) -> Choices<Self>;

    fn key(self) -> u64;
}

#[multiversion(targets("x86_64+avx512bw+avx512vl+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
fn estimate_moves(board: Packed, lookup: &mut Lookup) -> &Choices<Packed> {
    lookup.slide(board);
    lookup.locate(&Embedded);
    lookup.estimate(&Embedded)
}

impl Model for Packed {
    const WORK: u64 = 1;

    type Scratch = Lookup;

    fn after(before: &Board, direction: Direction, slid: &Slid) -> Choice<Self> {
        let before = Self::new(before.ranks());
        let after = ROW_SLIDES.of(before)[direction as usize];
        // The two differ only where the real move merges tiles that are too large for the packed board to tell apart.
        let board = if after.empty_count() == slid.board.empty_count() {
            after.settled(before)
        } else {
            Self::new(slid.board.ranks())
        };
        Choice { direction, board, toll: board.toll(before), risk: 0.0 }
    }

    #[inline]
    fn spawns(self, rank: Rank) -> impl Iterator<Item = Self> {
        self.empty_cells().map(move |cell| self.with(cell, rank))
    }

    #[inline]
    fn empty_count(self) -> usize {
        self.empty_cells().len()
    }

    #[inline]
    fn choices(self, lookup: &mut Lookup) -> Choices<Self> {
        estimate_moves(self, lookup).clone()
    }

    #[inline]
    fn key(self) -> u64 {
        self.0
    }
}
