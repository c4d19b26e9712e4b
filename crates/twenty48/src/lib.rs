//! 2048: rules, notation and an expectimax engine.

mod board;
mod casual;
mod engine;
mod game;
pub mod network;
mod notation;
mod puzzle;
mod reason;
mod slide;

pub use board::{Board, Rank, Spawn, face};
pub use casual::casual_boards;
pub use engine::{BENCH_POSITIONS, Calibration, Expectimax, Findings, Outlook};
pub use game::{Event, Twenty48};
pub use reason::{Claim, Odds, Reason};
pub use slide::{Slid, Travel};
