//! Moving many positions at once. Those that differ only in their smallest discs share a block, with a bit each, so
//! that a few table look-ups or one mask move them all.

use std::ops::Range;

use super::key::{Hop, Key};
use crate::{Disc, MOST_PEGS, Peg, Position};

/// Some positions of one block.
#[derive(Clone, Copy)]
pub(super) struct Bundle {
    /// The larger discs.
    pub key: Key,
    /// A bit for each way to place the smallest discs.
    pub members: u64,
}

/// How a run of discs is split between a key and a block, and how they move.
pub(super) struct Layout {
    pub pegs: u8,
    pub small: Range<Disc>,
    pub large: Range<Disc>,
    /// For each byte of a bundle's members, those that they reach by moving a small disc.
    reached: Box<[[u64; 256]; 8]>,
    /// For each peg, the members with no small disc on it.
    clear: [u64; MOST_PEGS as usize],
}

impl Layout {
    pub fn new(pegs: u8, discs: Range<Disc>) -> Self {
        let split = (discs.start + u64::BITS.ilog(pegs.into()) as u8).min(discs.end - 1);
        let (small, large) = (discs.start..split, split..discs.end);
        let mut layout = Self { pegs, small, large, reached: Box::new([[0; 256]; 8]), clear: [0; MOST_PEGS as usize] };
        let mut neighbours = [0u64; 64];
        for (member, neighbours) in neighbours.iter_mut().enumerate().take(layout.block_size()) {
            let (key, discs) = (layout.small_key(member), layout.small.len() as u8);
            key.for_each_hop(discs, pegs, |hop| *neighbours |= layout.bit(hop.result));
            for peg in (0..pegs).filter(|&peg| (0..discs.into()).all(|disc| key.peg_of(disc) != peg)) {
                layout.clear[usize::from(peg)] |= 1 << member;
            }
        }
        for (table, neighbours) in layout.reached.iter_mut().zip(neighbours.chunks(8)) {
            for byte in 1..256usize {
                table[byte] = table[byte & (byte - 1)] | neighbours[byte.trailing_zeros() as usize];
            }
        }
        layout
    }

    pub fn block_size(&self) -> usize {
        usize::from(self.pegs).pow(self.small.len() as u32)
    }

    /// The size of a pattern that costs less than most searches with this layout do.
    pub fn first_pattern_entries(&self) -> usize {
        usize::from(self.pegs).saturating_pow(self.large.len().saturating_sub(2).max(1) as u32).min(1 << 20)
    }

    fn small_key(&self, member: usize) -> Key {
        let pegs = usize::from(self.pegs);
        Key::of((0..self.small.len() as u32).map(|disc| (member / pegs.pow(disc) % pegs) as Peg))
    }

    fn bit(&self, small: Key) -> u64 {
        1 << small.rank(self.small.len() as u8, self.pegs)
    }

    pub fn bundle(&self, position: &Position) -> Bundle {
        Bundle {
            key: Key::new(position, self.large.clone()),
            members: self.bit(Key::new(position, self.small.clone())),
        }
    }

    /// One of a bundle's positions, under the rules of another position.
    pub fn member(&self, bundle: Bundle, rules: Position) -> Position {
        let small = self.small_key(bundle.members.trailing_zeros() as usize);
        bundle.key.placed(small.placed(rules, self.small.clone()), self.large.clone())
    }

    /// Where a bundle gets by moving a small disc.
    #[inline(always)]
    pub fn spread(&self, bundle: Bundle) -> Bundle {
        let bytes = self.reached.iter().zip(bundle.members.to_le_bytes());
        Bundle { members: bytes.fold(0, |all, (table, byte)| all | table[usize::from(byte)]), ..bundle }
    }

    /// Visits each move of a large disc that some members allow, and where it takes them.
    #[inline(always)]
    pub fn for_each_hop(&self, bundle: Bundle, mut visit: impl FnMut(Hop, Bundle)) {
        bundle.key.for_each_hop(self.large.len() as u8, self.pegs, |hop| {
            let members = bundle.members & self.clear[usize::from(hop.pegs[0])] & self.clear[usize::from(hop.pegs[1])];
            if members != 0 {
                visit(hop, Bundle { key: hop.result, members });
            }
        });
    }
}
