//! The chains and loops that touch no junction. Only their lengths matter.

use super::key::scramble;
use crate::Size;

/// The fewest boxes in a long chain: one that can always be declined.
pub const LONG: u8 = 3;

/// Lengths in falling order.
#[derive(Clone, Copy, Debug)]
struct Lengths {
    count: u8,
    lengths: [u8; Size::MOST_BOXES / LONG as usize],
}

impl Lengths {
    const NONE: Self = Self { count: 0, lengths: [0; _] };

    fn add(&mut self, length: u8) {
        let mut place = usize::from(self.count);
        while place > 0 && self.lengths[place - 1] < length {
            self.lengths[place] = self.lengths[place - 1];
            place -= 1;
        }
        self.lengths[place] = length;
        self.count += 1;
    }

    fn shortest(&self) -> Option<u8> {
        Some(self.lengths[usize::from(self.count.checked_sub(1)?)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Chain(u8),
    Loop(u8),
}

impl Piece {
    fn long_key(self) -> u64 {
        match self {
            Self::Chain(..LONG) => 0,
            Self::Chain(length) => scramble(0x100 + u64::from(length)),
            Self::Loop(length) => scramble(0x200 + u64::from(length)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pieces {
    /// Bit 0 for a chain of one and bit 1 for a chain of two, so also their boxes. Two equal short chains cancel:
    /// whoever is given one hands back the other.
    short: u8,
    /// The sum of a random number for each long chain and loop.
    long_key: u64,
    chains: Lengths,
    loops: Lengths,
}

impl Pieces {
    pub const NONE: Self = Self { short: 0, long_key: 0, chains: Lengths::NONE, loops: Lengths::NONE };

    /// Not zero for no pieces: zero is an empty place in the table.
    pub fn key(&self) -> u64 {
        self.long_key.wrapping_add(u64::from(self.short + 1).wrapping_mul(scramble(1)))
    }

    pub fn short_chains(&self) -> u8 {
        self.short.count_ones() as u8
    }

    /// Returns the number of boxes that cancel.
    pub fn add(&mut self, piece: Piece) -> u8 {
        let cancelled = if let Piece::Chain(length @ ..LONG) = piece { 2 * (self.short & length) } else { 0 };
        self.long_key = self.long_key.wrapping_add(piece.long_key());
        match piece {
            Piece::Chain(length @ ..LONG) => self.short ^= length,
            Piece::Chain(length) => self.chains.add(length),
            Piece::Loop(length) => self.loops.add(length),
        }
        cancelled
    }

    /// Removes one of [`Self::worth_opening`].
    pub fn remove(&mut self, piece: Piece) {
        self.long_key = self.long_key.wrapping_sub(piece.long_key());
        match piece {
            Piece::Chain(length @ ..LONG) => self.short ^= length,
            Piece::Chain(_) => self.chains.count -= 1,
            Piece::Loop(_) => self.loops.count -= 1,
        }
    }

    /// The shortest of each kind. Making a piece one box longer within its kind changes any position's value by at
    /// most one, so opening a longer one is never better.
    pub fn worth_opening(&self) -> impl Iterator<Item = Piece> {
        let short = (self.short != 0).then_some(Piece::Chain(2 - (self.short & 1)));
        [short, self.loops.shortest().map(Piece::Loop), self.chains.shortest().map(Piece::Chain)].into_iter().flatten()
    }
}
