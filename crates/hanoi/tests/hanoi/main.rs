//! Hanoi against published values and against plain breadth-first search.
#![cfg(test)]

mod engine;
mod notation;
mod rules;
mod solutions;
mod truth;

use parlour_core::{Audience, Game, Options, Rng};
use parlour_hanoi::{Hanoi, Peg, Position, Variant};

fn options() -> Options {
    Hanoi::INFO.defaults(Audience::Script)
}

fn classic(written: &str) -> Position {
    Position::read(written.as_bytes(), Variant::Classic).unwrap()
}

fn tower(pegs: usize, variant: Variant, discs: usize) -> Position {
    Position::new(pegs, variant, &vec![0; discs]).unwrap()
}

fn random_position(pegs: usize, variant: Variant, discs: usize, rng: &mut Rng) -> Position {
    Position::new(pegs, variant, &(0..discs).map(|_| rng.below(pegs) as Peg).collect::<Vec<_>>()).unwrap()
}
