//! `parlour maze solve`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::{ArgMatches, Command};
use parlour_core::{Cell, Game, Step, Stopped, text};
use parlour_maze::{Entry, Format, Guidance, Layout, Maze, Note, Outcome, Search, Solution, Solver, Unit, read};
use serde::Serialize;

use super::output;
use crate::cli::args;

const OPTIONS: &[&str] = &["start", "goal", "walls"];
/// A maze of up to this many squares a side is drawn without being asked for.
const LARGEST_DRAWN: u32 = 120;

pub fn define() -> Command {
    Command::new("solve")
        .about("Find the way through a maze in any format")
        .after_help(
            "Steps, --start and --goal count cells where a format has walls between cells, and otherwise \
             characters or pixels. The exit status is 1 if no way is found.",
        )
        .arg(args::board_arg("A file, a position, or - for standard input"))
        .arg(args::option_arg(&Solver::OPTION, None).default_value(Solver::BreadthFirst.name()))
        .arg(args::flag("diagonal", "Allow diagonal steps, which cost the square root of 2 and cut no corner"))
        .args(super::option_args(OPTIONS))
        .arg(args::flag("trace", "Print each push and pop, a line each"))
        .args(output::args("Write the maze with its solution to this file"))
        .arg(args::json_arg())
}

/// In the maze's own unit.
#[derive(Serialize)]
struct Report {
    solved: bool,
    steps: Option<u64>,
    cost: Option<f64>,
    visited: u64,
    search_seconds: f64,
    gave_up: bool,
    algorithm: &'static str,
    unit: &'static str,
    start: Option<Cell>,
    /// The goal that was reached.
    goal: Option<Cell>,
}

pub fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let solver = matches.get_one::<String>("algorithm").map_or(Ok(Solver::BreadthFirst), |name| name.parse())?;
    let search = if matches.get_flag("diagonal") { Search::diagonal(solver)? } else { solver.into() };
    let guidance = Guidance::from_options(&args::options(matches, Maze::INFO.options)?)?;
    let layout = args::board(matches)?.parse(|bytes| read(bytes, &guidance))?;

    let (is_traced, is_json, began) = (matches.get_flag("trace"), matches.get_flag("json"), Instant::now());
    let solution = if is_traced { trace(search, &layout)? } else { search.solve(&layout) };
    let search_seconds = began.elapsed().as_secs_f64();

    let (unit, path) = (layout.unit(), solution.path());
    let is_small = layout.grid().rows().max(layout.grid().cols()) <= LARGEST_DRAWN;
    let names_file = matches.get_raw("output").is_some_and(|mut names| names.any(|name| name != "-"));
    let is_asked_for = matches.contains_id("output") || matches.contains_id("format");
    if is_asked_for || is_small && !is_traced && !is_json {
        output::write(matches, &layout, path, if unit == Unit::Cell { Format::Posts } else { Format::Grid })?;
    }
    let report = Report {
        solved: path.is_some(),
        steps: path.map(|path| path.steps() / u64::from(unit.pitch())),
        cost: path.map(|path| path.cost() / f64::from(unit.pitch())),
        visited: solution.visited,
        search_seconds,
        gave_up: solution.outcome == Outcome::GaveUp,
        algorithm: search.solver().name(),
        unit: unit.noun(),
        start: unit.place(layout.start()),
        goal: path.and_then(|path| unit.place(path.squares().last()?)),
    };
    // A picture that was asked for on standard output has it to itself.
    let (mut stdout, mut stderr) = (io::stdout(), io::stderr());
    let out: &mut dyn Write = if is_asked_for && !names_file { &mut stderr } else { &mut stdout };
    writeln!(out, "{}", if is_json { serde_json::to_string(&report)? } else { report.sentence() })?;
    Ok(u8::from(!report.solved).into())
}

impl Report {
    fn sentence(&self) -> String {
        let result = match self.steps.zip(self.cost) {
            Some((steps, cost)) if cost == steps as f64 => format!("Solved in {}", text::counted(steps, "step")),
            Some((steps, cost)) => format!("Solved in {}, at a cost of {cost:.4}", text::counted(steps, "step")),
            None if self.gave_up => {
                "The wall follower went round in a circle and gave up; another solver may find a way".into()
            }
            None => "This maze has no exit".into(),
        };
        let (visited, ms) = (text::counted(self.visited, self.unit), self.search_seconds * 1000.0);
        format!("{result} ({}: {visited} visited in {ms:.3} ms).", self.algorithm)
    }
}

/// Prints the steps as they are made. A visit is left out where a push or a pop already tells of it.
fn trace(search: Search, layout: &Layout) -> io::Result<Solution> {
    let (unit, mut out) = (layout.unit(), BufWriter::new(io::stdout().lock()));
    let mut written = Ok(());
    let solution = search.observe(layout, &mut |step: Step<Entry>| {
        let Entry { square, note } = *step.item();
        let is_told = matches!((step, note), (Step::Visit(_), Note::Plain | Note::FromGoal))
            && search.solver() != Solver::WallFollower;
        if let Some(square) = unit.place(square).filter(|_| !is_told) {
            let note = if let Note::Priority(key) = note { Note::Priority(key / unit.pitch() as f32) } else { note };
            written = writeln!(out, "{} {}", step.name(), Entry { square, note });
        }
        if written.is_ok() { Ok(()) } else { Err(Stopped) }
    });
    written.and_then(|()| out.flush())?;
    Ok(solution.expect("only a failed write stops the search"))
}
