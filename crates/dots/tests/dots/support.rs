//! What the tests share.

use parlour_core::{Audience, Game, Options};
use parlour_dots::Dots;

pub fn options() -> Options {
    Dots::INFO.defaults(Audience::Script)
}

pub fn game(position: &str) -> Dots {
    Dots::load(position.as_bytes(), &options()).expect("a position")
}
