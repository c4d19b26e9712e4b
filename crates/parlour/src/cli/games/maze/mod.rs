//! `parlour maze solve`, `generate` and `edit`.

mod edit;
mod generate;
pub mod output;
mod solve;

use anyhow::Result;
use clap::{Arg, ArgMatches};
use parlour_core::{Audience, Game, Options};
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

/// Reads the flags of [`option_args`].
fn options(matches: &ArgMatches, names: &[&str]) -> Result<Options> {
    let mut options = Maze::INFO.defaults(Audience::Script);
    for &name in names {
        if let Some(written) = matches.get_raw(name).and_then(|mut values| values.next()) {
            options.set(name, &written.to_string_lossy())?;
        }
    }
    Ok(options)
}
