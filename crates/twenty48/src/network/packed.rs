//! A 4x4 board in 64 bits, on which the search runs.
//!
//! Tiles from 512 up are *large*. Only their order is kept: the smallest counts as 512, the next as 1024, and so on.
//! Making a 512 beside 32768, 4096 and 1024 is then the same task as beside 2048, 1024 and 512, so one small network
//! serves every stage of the game, and four bits hold a cell however far the game goes.

use std::sync::LazyLock;

use parlour_core::{Direction, Rng};

use crate::board::{Board, Rank, Spawn};

pub const LARGE: Rank = 9;
/// The eighth large tile and those above it all count as this rank, so two of them never merge.
const CEILING: Rank = 15;
/// The lowest bit of every cell.
const EVERY_CELL: u64 = 0x1111_1111_1111_1111;

/// Cell `i` is bits `4i` to `4i + 3`. Sets of cells are masks with the lowest of those bits set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packed(pub u64);

/// Every row after a slide to the left and to the right.
pub struct RowSlides(Box<[[u16; 2]; 1 << 16]>);

pub static ROW_SLIDES: LazyLock<RowSlides> = LazyLock::new(RowSlides::new);

impl RowSlides {
    /// Asks the rules, four rows at a time.
    fn new() -> Self {
        let mut table = vec![[0; 2]; 1 << 16];
        for first in (0..1 << 16).step_by(4) {
            let rows = Packed((0..4).map(|row| (first + row) << (16 * row)).sum());
            let mut board = Board::empty(4);
            for ((cell, rank), apart) in board.ranks_mut().iter_mut().zip(rows.ranks()).zip(0..) {
                *cell = if rank == CEILING { CEILING + apart } else { rank };
            }
            let slid = board.slide(Direction::Left).map_or(rows, |slid| Packed::saturated(slid.board.ranks()));
            for shift in [0, 16, 32, 48] {
                let row = |board: Packed| (board.0 >> shift) as u16;
                table[usize::from(row(rows))][0] = row(slid);
                table[usize::from(row(rows.mirrored()))][1] = row(slid.mirrored());
            }
        }
        Self(table.try_into().expect("an entry for every row"))
    }

    /// The board after each of [`Direction::ALL`], before any new order of its large tiles.
    #[inline(always)]
    pub fn of(&self, board: Packed) -> [Packed; 4] {
        let (up, down) = self.sideways(board.transposed());
        let (left, right) = self.sideways(board);
        [up.transposed(), down.transposed(), left, right]
    }

    #[inline(always)]
    fn sideways(&self, board: Packed) -> (Packed, Packed) {
        let (mut left, mut right) = (0, 0);
        for shift in [0, 16, 32, 48] {
            let slid = self.0[usize::from((board.0 >> shift) as u16)];
            left |= u64::from(slid[0]) << shift;
            right |= u64::from(slid[1]) << shift;
        }
        (Packed(left), Packed(right))
    }
}

impl Packed {
    /// Packs sixteen ranks, keeping only the order of the large ones.
    pub fn new(ranks: &[Rank]) -> Self {
        let present = ranks.iter().fold(0u64, |set, rank| set | 1 << rank) >> LARGE << LARGE;
        let place = |rank: Rank| if rank < LARGE { rank } else { LARGE + (present % (1 << rank)).count_ones() as Rank };
        Self::saturated(&std::array::from_fn::<_, 16, _>(|cell| place(ranks[cell])))
    }

    fn saturated(ranks: &[Rank]) -> Self {
        Self(ranks.iter().rev().fold(0, |bits, &rank| bits << 4 | u64::from(rank.min(CEILING))))
    }

    pub fn ranks(self) -> [Rank; 16] {
        std::array::from_fn(|cell| (self.0 >> (4 * cell) & 15) as Rank)
    }

    /// This board, which `before` slid into, with the gap closed that a merge of large tiles has left.
    #[inline(always)]
    pub fn settled(self, before: Self) -> Self {
        if self.large_tiles() < before.large_tiles() { self.reordered() } else { self }
    }

    #[cold]
    fn reordered(self) -> Self {
        Self::new(&self.ranks())
    }

    /// How many of the four largest of the large tiles are not in order along an edge, from a corner.
    #[inline(always)]
    pub fn misplaced(self) -> u32 {
        let (mut edge, mut places, mut misplaced) = (self.upright().0, 4, 0);
        for rank in (LARGE..=CEILING).rev() {
            for _ in 0..self.cells_of(rank).count_ones().min(places) {
                misplaced += u32::from(edge >> 60 != u64::from(rank));
                (edge, places) = (edge << 4, places - 1);
            }
        }
        misplaced
    }

    /// What the slide from `before` to this board costs at once. The packed board takes it that a new large tile
    /// merges on, but in the real game it may stay where it was made for thousands of moves.
    #[inline(always)]
    pub fn toll(self, before: Self) -> f32 {
        const TOLL: f32 = 0.055;
        if self.large_tiles() == before.large_tiles() { 0.0 } else { TOLL * self.misplaced() as f32 }
    }

    #[inline(always)]
    pub fn large_tiles(self) -> u32 {
        self.large_cells().count_ones()
    }

    #[inline(always)]
    fn large_cells(self) -> u64 {
        self.0 >> 3 & (self.0 | self.0 >> 1 | self.0 >> 2) & EVERY_CELL
    }

    #[inline(always)]
    pub fn cells_of(self, rank: Rank) -> u64 {
        let differs = self.0 ^ (EVERY_CELL * u64::from(rank));
        let differs = differs | differs >> 2;
        !(differs | differs >> 1) & EVERY_CELL
    }

    /// Each empty cell as a mask.
    #[inline(always)]
    pub fn empty_cells(self) -> impl ExactSizeIterator<Item = u64> {
        let mut empty = self.cells_of(0);
        (0..empty.count_ones()).map(move |_| {
            let cell = empty & empty.wrapping_neg();
            empty ^= cell;
            cell
        })
    }

    #[inline(always)]
    pub fn with(self, cell: u64, rank: Rank) -> Self {
        Self(self.0 | (cell * u64::from(rank)))
    }

    #[inline(always)]
    pub fn with_random_tile(self, rng: &mut Rng) -> Self {
        let cell = self.empty_cells().nth(rng.below(self.empty_cells().len()));
        self.with(cell.unwrap_or(0), Spawn::roll_rank(rng))
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let differs = (bits ^ bits >> distance) & mask;
            bits ^ differs ^ differs << distance
        };
        Self(swap(swap(self.0, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24))
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        let swap = |bits: u64, mask: u64, distance: u32| (bits & mask) << distance | bits >> distance & mask;
        Self(swap(swap(self.0, 0x0f0f_0f0f_0f0f_0f0f, 4), 0x00ff_00ff_00ff_00ff, 8))
    }

    #[inline(always)]
    fn upside_down(self) -> Self {
        let turned = self.0.rotate_left(32);
        Self((turned & 0x0000_ffff_0000_ffff) << 16 | turned >> 16 & 0x0000_ffff_0000_ffff)
    }

    /// The one of the board's eight turns and reflections that has its large tiles nearest the bottom right.
    #[inline(always)]
    pub fn upright(self) -> Self {
        /// The small tiles only break ties.
        #[inline(always)]
        fn best_flip(board: Packed, large: Packed) -> u128 {
            let key = |board: Packed, large: Packed| u128::from(large.0) << 64 | u128::from(board.0);
            let flipped =
                |board: Packed, large: Packed| key(board, large).max(key(board.upside_down(), large.upside_down()));
            flipped(board, large).max(flipped(board.mirrored(), large.mirrored()))
        }
        let large = Self(self.0 & (15 * self.large_cells()));
        Self(best_flip(self, large).max(best_flip(self.transposed(), large.transposed())) as u64)
    }
}
