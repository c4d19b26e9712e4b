//! 2048: rules, notation and an expectimax engine.

mod board;
mod engine;
mod game;
mod notation;
mod slide;

pub use board::{Board, Rank, Spawn, face};
pub use engine::Expectimax;
pub use game::{Event, Twenty48};
pub use slide::{Slid, Travel};
