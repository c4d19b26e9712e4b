//! The crate as its users see it, checked against plain minimax and published values.

#![cfg(test)]

mod coach;
mod opponents;
mod rules;
mod solver;
mod support;
