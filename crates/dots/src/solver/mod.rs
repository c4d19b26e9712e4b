//! Search on the strings-and-coins graph of a position.

mod bounds;
mod estimate;
mod gift;
mod graph;
mod key;
mod nimstring;
mod order;
mod outcome;
mod pieces;
mod prover;
mod search;
mod solve;
mod table;

pub use bounds::Bounds;
pub use graph::Graph;
pub use nimstring::Nimstring;
pub use outcome::Outcome;
pub use pieces::LONG;
pub use prover::{Prover, WorkDone};
pub use solve::{Solution, Solver};
pub use table::Key;
