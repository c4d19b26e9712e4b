//! The learned estimate of a 4x4 board's risk. This module is public for the trainer's sake.
//!
//! Each row, column and 2x2 square of the upright board picks a vector of 64 small weights. The vectors are added,
//! negative sums are dropped, and the first half less the second half is the log odds that the game ends soon.

mod embedded;
mod packed;

use arrayvec::ArrayVec;
use parlour_core::Direction;

pub(crate) use embedded::Embedded;
pub use embedded::{BANK_ROWS, LINES};
pub use packed::{LARGE, Packed, ROW_SLIDES, RowSlides};

/// Four rows, four columns and nine squares.
pub const WINDOWS: usize = 17;
pub const WIDTH: usize = 64;
/// Output units in one doubling of the odds.
pub const UNITS_PER_BIT: i32 = 512;

/// The weights for one pattern in one window: a cache line.
pub type Row = [i8; WIDTH];

/// The four cells that each window shows.
#[inline(always)]
pub fn patterns(board: Packed) -> [u16; WINDOWS] {
    let upright = board.upright();
    let (rows, columns) = (upright.0, upright.transposed().0);
    let mut patterns = [0; WINDOWS];
    for line in 0..4 {
        patterns[line] = (rows >> (16 * line)) as u16;
        patterns[4 + line] = (columns >> (16 * line)) as u16;
    }
    for col in 0..3 {
        let pairs = rows >> (4 * col) & 0x00ff_00ff_00ff_00ff;
        let squares = pairs | pairs >> 8;
        for row in 0..3 {
            patterns[LINES + 3 * row + col] = (squares >> (16 * row)) as u16;
        }
    }
    patterns
}

/// A legal move, the board that it leaves, and its estimated risk.
#[derive(Clone, Copy, Debug)]
pub struct Choice<B> {
    pub direction: Direction,
    pub board: B,
    /// What the move itself costs. It is part of the risk.
    pub toll: f32,
    pub risk: f32,
}

impl<B> Choice<B> {
    /// The move's risk, given that of its board.
    #[inline(always)]
    pub fn with_toll(&self, risk: f32) -> f32 {
        self.toll + (1.0 - self.toll) * risk
    }
}

pub type Choices<B> = ArrayVec<Choice<B>, 4>;

/// Where the weights are kept: in the binary, or in a trainer.
pub trait Weights {
    fn place(&self, window: usize, pattern: u16) -> u32;

    fn row(&self, place: u32) -> &Row;

    #[inline(always)]
    fn sums(&self, places: &[u32; WINDOWS]) -> [i16; WIDTH] {
        let mut sums = [0; WIDTH];
        for &place in places {
            let row = self.row(place);
            for lane in 0..WIDTH {
                sums[lane] += i16::from(row[lane]);
            }
        }
        sums
    }
}

/// The estimate of every move of a board, in three steps. Memory is the slow part, so each step only starts to fetch
/// what the next one reads.
#[derive(Default)]
pub struct Lookup {
    choices: Choices<Packed>,
    patterns: [[u16; WINDOWS]; 4],
    places: [[u32; WINDOWS]; 4],
}

impl Lookup {
    #[inline(always)]
    pub fn slide(&mut self, board: Packed) -> &[[u16; WINDOWS]] {
        self.choices.clear();
        for (direction, slid) in Direction::ALL.into_iter().zip(ROW_SLIDES.of(board)) {
            if slid != board {
                let slid = slid.settled(board);
                self.patterns[self.choices.len()] = patterns(slid);
                self.choices.push(Choice { direction, board: slid, toll: slid.toll(board), risk: 1.0 });
            }
        }
        &self.patterns[..self.choices.len()]
    }

    #[inline(always)]
    pub fn locate(&mut self, weights: &impl Weights) {
        for (places, patterns) in self.places.iter_mut().zip(&self.patterns[..self.choices.len()]) {
            for window in 0..WINDOWS {
                places[window] = weights.place(window, patterns[window]);
                prefetch(weights.row(places[window]));
            }
        }
    }

    #[inline(always)]
    pub fn estimate(&mut self, weights: &impl Weights) -> &Choices<Packed> {
        for (choice, places) in self.choices.iter_mut().zip(&self.places) {
            choice.risk = choice.with_toll(risk_of_sums(&weights.sums(places)));
        }
        &self.choices
    }
}

/// Starts to fetch what will soon be read.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(item).cast(), _MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// The risk of a board that has just slid, from 0 to 1.
#[inline(always)]
pub fn risk_of_sums(sums: &[i16; WIDTH]) -> f32 {
    const EVEN_ODDS_BITS: i32 = 2;
    let mut output = 0;
    for lane in 0..WIDTH / 2 {
        output += i32::from(sums[lane].max(0) - sums[WIDTH / 2 + lane].max(0));
    }
    // A float's bits are a straight-line stand-in for its logarithm, and unlike `exp2` the same on every platform.
    let exponent = output.clamp(-30 * UNITS_PER_BIT, 16 * UNITS_PER_BIT) + (127 - EVEN_ODDS_BITS) * UNITS_PER_BIT;
    let odds = f32::from_bits((exponent * ((1 << 23) / UNITS_PER_BIT)) as u32);
    odds / (1.0 + odds)
}
