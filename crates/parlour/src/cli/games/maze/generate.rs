//! `parlour maze generate`.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, Command};
use parlour_core::Game;
use parlour_maze::{Format, Maze, Plan, Search, Solution, Solver};

use super::output;
use crate::cli::args;

const OPTIONS: &[&str] = &["width", "height", "generator", "braid", "no-exit", "start", "goal"];

pub fn define() -> Command {
    Command::new("generate")
        .about("Write a new maze as text, PNG or SVG")
        .args(super::option_args(OPTIONS))
        .mut_arg("start", |start| start.help("The start's cell, as ROW,COLUMN [default: top left]"))
        .mut_arg("goal", |goal| goal.help("The goal's cell, as ROW,COLUMN [default: bottom right]"))
        .args([args::seed_arg(), args::flag("solution", "Draw a shortest path too")])
        .args(output::args("Write to this file [default: standard output]"))
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let (options, seed) = (args::options(matches, Maze::INFO.options)?, args::seed(matches));
    let layout = Plan::from_options(&options)?.generate(seed)?;
    let solution = matches.get_flag("solution").then(|| Search::from(Solver::BreadthFirst).solve(&layout));
    output::write(matches, &layout, solution.as_ref().and_then(Solution::path), Format::Grid)?;
    if args::given_seed(matches).is_none() && io::stderr().is_terminal() {
        writeln!(io::stderr(), "Seed {seed}")?;
    }
    Ok(ExitCode::SUCCESS)
}
