//! The solution without recursion: count in binary, and each number names its move.

use parlour_core::{Flow, Observer, Result, Step, refuse};

use crate::{Disc, Leg, Peg, Position, Shift, Variant};

/// Solves the classic game on three pegs from the standard start.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    discs: u8,
}

impl Counter {
    pub fn new(start: &Position) -> Result<Self> {
        if start.pegs() != 3 || start.variant() != Variant::Classic || !start.is_standard_start() {
            refuse!("the counter solves only the classic game on 3 pegs, from the whole tower on peg 1");
        }
        Ok(Self { discs: start.discs() })
    }

    /// The move with this number, from 1. Its disc is the bit that has just turned on. Every disc keeps going round
    /// the pegs one way, and the next smaller disc the other.
    pub fn shift(self, number: u64) -> Shift {
        let disc = number.trailing_zeros() as Disc;
        let earlier_moves = number >> disc >> 1;
        let stride = if (self.discs - disc) % 2 == 1 { 2 } else { 1 };
        let from = (earlier_moves % 3) as Peg * stride % 3;
        Shift::new(disc, from, (from + stride) % 3)
    }

    pub fn last_number(self) -> u64 {
        u64::MAX >> (u64::BITS - u32::from(self.discs))
    }

    /// Reports each move as a visit.
    pub fn walk(self, observer: &mut impl Observer<Leg>) -> Flow {
        (1..=self.last_number()).try_for_each(|number| observer.see(Step::Visit(Leg::Shift(self.shift(number)))))
    }
}
