//! `parlour GAME analyse`.

use anyhow::Result;
use clap::{ArgMatches, Command};
use parlour_core::{Audience, Engine, Game, Info};

use super::args;
use super::report::Report;

pub fn define(info: &'static Info) -> Command {
    let (position, meaning) = info.example;
    Command::new("analyse")
        .visible_alias("analyze")
        .about("Print the best move in a position, its reason and the value of each candidate")
        .after_help(format!("A position is {meaning}:\n  parlour {} analyse \"{position}\"", info.name))
        .arg(args::board_arg("A position, a file, or - for standard input"))
        .args(args::option_args(info.options, Audience::Script))
        .mut_arg("seed", |seed| seed.help("Vary the choice among equal moves [default: 0]"))
        .args(args::limit_args())
        .args([args::threads_arg("Think on this many threads [default: 1]"), args::json_arg()])
}

pub fn run<G: Game>(matches: &ArgMatches) -> Result<()> {
    let options = args::options(matches, G::INFO.options)?;
    let board = args::board(matches)?;
    let (position, from_file) = board.parse(|bytes| G::examine(bytes, &options))?;
    let mut engine = G::Engine::seeded(&options, args::given_seed(matches).unwrap_or_default());
    let analysis = board.parse(|_| engine.analyse(&position, &args::budget(matches)))?;
    Report::new(&position, analysis, from_file).print(matches.get_flag("json"))
}
