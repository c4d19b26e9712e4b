//! What a player looks for on the board: boxes on offer, chains and loops.

mod offer;

pub use offer::{Handout, Offer};
