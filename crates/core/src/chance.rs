//! Seeded chance. Share codes and daily games rest on these exact streams, so they must never change: the generator is
//! named (PCG 128/64 MCG), and ranges are drawn here and not by `rand`, whose sampling differs between releases.

use std::fmt;
use std::str::FromStr;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Error, Result, refuse};

/// The number that fixes everything that chance does in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// Chance for the board.
    pub fn for_start(self) -> Rng {
        self.stream(0)
    }

    /// Chance for an engine's choice among equal moves; it tells nothing of the other streams.
    pub fn for_engine(self) -> Rng {
        self.stream(1)
    }

    /// Chance for the move that follows `moves_made` others, so that undo never rolls again.
    pub fn for_move(self, moves_made: u64) -> Rng {
        self.stream(moves_made + 2)
    }

    fn stream(self, number: u64) -> Rng {
        Rng::new(Rng::new(self.0).bits().wrapping_add(number))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`. The bias is below `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `[0, 1)`.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The deal of a game in which chance does nothing after the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoDeal {}

impl fmt::Display for NoDeal {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl FromStr for NoDeal {
    type Err = Error;

    fn from_str(_: &str) -> Result<Self> {
        refuse!("chance deals nothing in this game")
    }
}
