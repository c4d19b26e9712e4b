//! `parlour dots solve`.

use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, Command};
use indicatif::{ProgressState, ProgressStyle};
use parlour_core::{Audience, Cancel, Fields, Game, text};
use parlour_dots::{Dots, Solver};

use crate::cli::report::Report;
use crate::cli::{Extra, args};

pub const EXTRAS: &[Extra] = &[Extra { define, run }];

const LEAST_MIB: u64 = 2;
const MOST_MIB: u64 = 1 << 20;
/// What shells report of a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

fn define() -> Command {
    let memory = format!("Let the table grow to this many MiB [default: {}]", Solver::USUAL_BYTES >> 20);
    Command::new("solve")
        .about("Prove the mover's lead with best play, and a best move; Ctrl-C prints the bounds so far")
        .arg(args::board_arg("A position, a size such as 3x4 for an empty board, a file, or - for standard input"))
        .arg(args::threads_arg("Search on this many threads [default: one for each core]"))
        .arg(args::whole("memory", LEAST_MIB, MOST_MIB, memory).value_name("MIB"))
        .arg(args::json_arg())
}

fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let (position, _) =
        args::board(matches)?.parse(|bytes| Dots::examine(bytes, &Dots::INFO.defaults(Audience::Script)))?;
    let bytes = matches.get_one::<u64>("memory").map_or(Ok(Solver::USUAL_BYTES), |mib| usize::try_from(mib << 20))?;
    let mut solver = Solver::new(bytes, args::threads(matches).unwrap_or_else(crate::cores))?;
    let cancel = Cancel::default();
    cancel_on_interrupt(&cancel)?;
    let bar = args::progress_bar(0, "positions")?;
    let work = solver.work();
    let show_work =
        move |_: &ProgressState, out: &mut dyn std::fmt::Write| _ = out.write_str(&text::grouped(work.get()));
    bar.set_style(ProgressStyle::with_template("{elapsed}, {work} positions; {wide_msg}")?.with_key("work", show_work));
    let solution = solver.solve(&position, &cancel, |bounds| bar.set_message(format!("the lead is {bounds}")));
    drop(bar);

    let (json, is_solved) = (matches.get_flag("json"), solution.is_complete(&position));
    let mut fields = Fields::new();
    if json {
        fields
            .extend([("low".to_owned(), solution.bounds.low.into()), ("high".to_owned(), solution.bounds.high.into())]);
    }
    Report::<Dots>::new(&position, solution.analysis(&position), fields).print(json)?;
    Ok(if is_solved { ExitCode::SUCCESS } else { INTERRUPTED.into() })
}

#[cfg(unix)]
fn cancel_on_interrupt(cancel: &Cancel) -> Result<()> {
    let (mut signals, cancel) = (signal_hook::iterator::Signals::new([signal_hook::consts::SIGINT])?, cancel.clone());
    std::thread::spawn(move || signals.forever().for_each(|_| cancel.cancel()));
    Ok(())
}

/// Elsewhere Ctrl-C ends the program at once, and the progress line has the bounds.
#[cfg(not(unix))]
fn cancel_on_interrupt(_: &Cancel) -> Result<()> {
    Ok(())
}
