//! The transposition table: risks that one pass of the search has already worked out. Threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// 32 MiB.
const MOST_ENTRIES: u64 = 1 << 22;
const REACH_BITS: u64 = 0xff;

/// An entry is 32 bits that identify the board and the pass, 24 of the risk, and 8 of the reach.
#[derive(Default)]
pub struct Memo {
    entries: Vec<AtomicU64>,
    /// Small passes keep to the first entries, which stay in the cache.
    mask: usize,
    pass: u32,
}

pub fn scramble(key: u64) -> u64 {
    let product = u128::from(key ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(32)
}

/// Rounds to the power of two below.
fn level(reach: f32) -> u64 {
    u64::from(reach.to_bits() >> 23)
}

impl Memo {
    /// Forgets everything, and makes room for a pass of about this many nodes.
    pub fn begin_pass(&mut self, nodes: u64) {
        let length = (nodes / 4).clamp(64, MOST_ENTRIES).next_power_of_two() as usize;
        if self.entries.len() < length {
            self.entries.resize_with(length, AtomicU64::default);
        }
        (self.mask, self.pass) = (length - 1, self.pass.wrapping_add(1));
    }

    #[inline]
    fn slot(&self, key: u64) -> (&AtomicU64, u64) {
        let hash = scramble(key);
        (&self.entries[hash as usize & self.mask], (hash >> 32) ^ u64::from(self.pass))
    }

    /// The risk from a search with about this reach or more.
    #[inline]
    pub fn get(&self, key: u64, reach: f32) -> Option<f32> {
        let (slot, check) = self.slot(key);
        let entry = slot.load(Relaxed);
        (entry >> 32 == check && entry & REACH_BITS >= level(reach))
            .then(|| f32::from_bits((entry & !REACH_BITS) as u32))
    }

    #[inline]
    pub fn set(&self, key: u64, reach: f32, risk: f32) {
        let (slot, check) = self.slot(key);
        slot.store(check << 32 | u64::from(risk.to_bits()) & !REACH_BITS | level(reach), Relaxed);
    }
}
