//! The crate as its users see it, checked against plain minimax and published values.

mod rules;
mod support;
