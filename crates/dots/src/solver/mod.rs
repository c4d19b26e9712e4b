//! Search on the strings-and-coins graph of a position.

mod estimate;
mod graph;
mod outcome;
mod pieces;

pub use outcome::Outcome;
