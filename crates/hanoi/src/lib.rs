//! The Towers of Hanoi: rules, notation, and shortest solutions from any position to any other.
//!
//! Pegs and discs count from 0 here, the smallest disc first, and from 1 in text.

mod chart;
mod counter;
mod engine;
mod game;
mod listing;
mod notation;
mod parking;
mod pegs;
mod position;
mod reason;
mod search;
mod solution;
mod solver;
mod three_pegs;
mod transfer;

pub use counter::Counter;
pub use engine::HanoiEngine;
pub use game::{Hanoi, Par};
pub use notation::name_discs;
pub use pegs::{Peg, PegSet};
pub use position::{Disc, MOST_DISCS, MOST_PEGS, Move, Position, Shift, Variant};
pub use reason::{Aim, Reason};
pub use solution::Solution;
pub use solver::{Solver, usual_reach};
pub use transfer::{Leg, Recipe, Transfer};
