//! `parlour maze solve`, `generate` and `edit`.

mod edit;
mod generate;
pub mod output;
mod solve;

use clap::Arg;
use parlour_core::{Audience, Game};
use parlour_maze::Maze;

use crate::cli::{Extra, args};

pub const EXTRAS: &[Extra] = &[
    Extra { define: solve::define, run: solve::run },
    Extra { define: generate::define, run: generate::run },
    Extra { define: edit::define, run: edit::run },
];

/// The flags of those of the game's options that a command has a use for.
fn option_args(names: &'static [&str]) -> impl Iterator<Item = Arg> {
    let specs = Maze::INFO.options.iter().filter(|spec| names.contains(&spec.name));
    specs.map(|spec| args::option_arg(spec, Some(Audience::Script)))
}
