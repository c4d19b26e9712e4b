//! Putting the solver's findings into proofs, sentences and puzzles.

mod autopsy;
mod conflict;
mod proof;
mod puzzle;
mod reason;

pub use autopsy::Autopsy;
pub(crate) use conflict::conflict;
pub(crate) use proof::prove;
pub use proof::{Deduction, Number, Proof, Rule};
pub(crate) use puzzle::puzzle;
pub use reason::{Grounds, Reason};
