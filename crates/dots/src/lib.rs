//! Dots and Boxes: the rules, the chains and loops of a position, an exact solver, and four computer opponents.

mod engine;
mod rules;
mod solver;
mod structure;

pub use engine::book::Author;
pub use engine::{Claim, DotsEngine, Findings, Method, Reason};
pub use rules::{Dot, Dots, Edge, Event, Level, Position, Size};
pub use solver::{Bounds, Solution, Solver, WorkDone};
pub use structure::{Chain, ChainCount, Handout, Offer};
