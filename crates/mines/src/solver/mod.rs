//! What a position implies: certain cells, and the exact chance of a mine in the others.
//!
//! [`Knowledge`] applies the rules that need one or two numbers. What is left is a list of [`Clue`]s, which `frontier`
//! sorts into independent groups, `tally` counts, and `balance` joins under the total number of mines.

mod balance;
mod counter;
mod estimate;
mod frontier;
mod knowledge;
mod logic;
mod tally;
mod weight;

pub(crate) use counter::{Count, Counter};
pub(crate) use knowledge::{Clue, Conflict, Difference, Knowledge, Known};
pub(crate) use logic::{Logic, with_counter};
pub(crate) use weight::{Weight, Wide};
