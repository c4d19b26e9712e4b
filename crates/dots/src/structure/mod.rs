//! What a player looks for on the board: boxes on offer, chains and loops.

mod chains;
mod offer;

pub(crate) use chains::Walk;
pub use chains::{Chain, ChainCount};
pub use offer::{Handout, Offer};
