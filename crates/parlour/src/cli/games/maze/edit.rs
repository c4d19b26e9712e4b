//! `parlour maze edit`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, ValueHint};
use parlour_core::Game;
use parlour_maze::{Guidance, Maze, Plan, read};

use crate::cli::{args, on_screen};
use crate::files::Board;
use crate::tui::views::maze::editor::Editor;

const OPTIONS: &[&str] = &["width", "height", "generator", "braid", "start", "goal", "walls"];

pub fn define() -> Command {
    let file = Arg::new("file").value_name("FILE").value_hint(ValueHint::FilePath);
    Command::new("edit")
        .about("Draw a maze, and see a solver cope with every change")
        .arg(file.help("The maze to edit; if there is no such file yet, a new maze is generated"))
        .args(super::option_args(OPTIONS))
        .arg(args::seed_arg())
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let options = args::options(matches, Maze::INFO.options)?;
    let (name, guidance) = (matches.get_one::<String>("file").map(String::as_str), Guidance::from_options(&options)?);
    let layout = match name.filter(|name| Path::new(name).exists()) {
        Some(name) => Board::read(name)?.parse(|bytes| read(bytes, &guidance))?,
        None => Plan::from_options(&options)?.generate(args::seed(matches))?,
    };
    on_screen(matches, |_| Ok(Some(Box::new(Editor::new(&layout, name)))))
}
