//! The trained weights, read in place from the binary: a player who never asks for a hint never loads a page of them.

use super::{Row, WIDTH, WINDOWS, Weights};

/// The windows that are rows and columns. They share one bank of weights, and the squares share the other.
pub const LINES: usize = 8;
pub const BANK_ROWS: usize = 45_000;

const ROWS_BYTES: usize = 2 * BANK_ROWS * WIDTH;
const FILE_BYTES: usize = ROWS_BYTES + WINDOWS * 2 * (1 << 16);

#[repr(align(64))]
struct CacheAligned([u8; FILE_BYTES]);

/// The two banks of rows, then for each window and pattern a little-endian `u16`: its row within the bank.
/// `cargo xtask train-2048` writes it.
static FILE: CacheAligned = CacheAligned(*include_bytes!("../../data/network.bin"));

pub(crate) struct Embedded;

impl Weights for Embedded {
    #[inline(always)]
    fn place(&self, window: usize, pattern: u16) -> u32 {
        let (places, _) = FILE.0[ROWS_BYTES..].as_chunks();
        let bank = if window < LINES { 0 } else { BANK_ROWS as u32 };
        bank + u32::from(u16::from_le_bytes(places[window << 16 | usize::from(pattern)]))
    }

    #[inline(always)]
    fn row(&self, place: u32) -> &Row {
        bytemuck::cast_ref(&FILE.0.as_chunks::<WIDTH>().0[place as usize])
    }
}
