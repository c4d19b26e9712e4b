//! The pegs of a run of discs, packed into one word for search.

use std::ops::Range;

use crate::{Disc, MOST_PEGS, Peg, Position};

pub(super) const BITS_A_DISC: u32 = 3;
const LOWEST_BITS: u64 = 0x1249_2492_4924_9249;

/// Three bits for each disc, the smallest lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Key(pub u64);

/// The one move that two pegs allow, unless both are empty.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    /// Counted from the key's smallest disc.
    pub disc: u32,
    pub pegs: [Peg; 2],
    pub result: Key,
}

impl Key {
    pub fn new(position: &Position, discs: Range<Disc>) -> Self {
        Self::of(discs.map(|disc| position.peg_of(disc)))
    }

    pub fn of(places: impl DoubleEndedIterator<Item = Peg>) -> Self {
        Self(places.rev().fold(0, |key, peg| key << BITS_A_DISC | u64::from(peg)))
    }

    /// The position with these discs where this key has them.
    pub fn placed(self, position: Position, discs: Range<Disc>) -> Position {
        discs.zip(0..).fold(position, |position, (disc, place)| position.with(disc..disc + 1, self.peg_of(place)))
    }

    /// Its number among all keys: the pegs read as digits.
    pub fn rank(self, discs: u8, pegs: u8) -> usize {
        (0..discs.into()).rev().fold(0, |rank, disc| rank * usize::from(pegs) + usize::from(self.peg_of(disc)))
    }

    #[inline]
    pub fn peg_of(self, disc: u32) -> Peg {
        (self.0 >> (disc * BITS_A_DISC) & 7) as Peg
    }

    /// Visits every legal move among the `discs` discs of this key.
    #[inline(always)]
    pub fn for_each_hop(self, discs: u8, pegs: u8, mut visit: impl FnMut(Hop)) {
        let fields = LOWEST_BITS & ((1 << (u32::from(discs) * BITS_A_DISC)) - 1);
        let mut tops = [0; MOST_PEGS as usize];
        for high in 0..pegs.min(MOST_PEGS) {
            let differing = self.0 ^ (LOWEST_BITS * u64::from(high));
            let top = (!(differing | differing >> 1 | differing >> 2) & fields).trailing_zeros();
            tops[usize::from(high)] = top;
            for low in 0..high {
                let offset = top.min(tops[usize::from(low)]);
                if offset < u64::BITS {
                    let result = Self(self.0 ^ u64::from(low ^ high) << offset);
                    visit(Hop { disc: offset / BITS_A_DISC, pegs: [low, high], result });
                }
            }
        }
    }
}
