//! `parlour hanoi solve`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{ArgMatches, Command};
use parlour_core::{Audience, Budget, Game, Options, text};
use parlour_hanoi::{Hanoi, Position, Solver};

use crate::cli::{Extra, args};
use crate::files::Board;

pub const EXTRAS: &[Extra] = &[Extra { define, run }];

fn define() -> Command {
    let skip = args::valued("skip", "K", "Leave out the first K moves, at no cost").value_parser(|written: &str| {
        written
            .replace([',', '_'], "")
            .parse::<u128>()
            .map_err(|_| "expected a whole number from 0 to the number of moves")
    });
    Command::new("solve")
        .about("Print a shortest solution, a move a line")
        .args(args::option_args(Hanoi::INFO.options, Audience::Script))
        .args([
            args::valued("from", "POSITION", "Start here, as in 3:1121 [default: the tower on the first peg]")
                .conflicts_with("scramble"),
            args::valued("to", "POSITION", "End here [default: the tower on the last peg]"),
            args::flag("count", "Print only the number of moves"),
            skip,
            args::flag("trace", "Print each call of the recursion too").conflicts_with("count"),
        ])
        .args(args::limit_args())
        .mut_arg("ms", |ms| ms.help("With 4 or more pegs, search for this many milliseconds"))
        .mut_arg("nodes", |nodes| nodes.help("With 4 or more pegs, do this much work, which is repeatable"))
}

fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let (from, to) = ends(matches)?;
    let solution = Solver::default().solve(&from, &to, &Budget::new(args::limit(matches)))?;
    let skip = matches.get_one("skip").copied().unwrap_or(0);
    let Some(left) = solution.length().checked_sub(skip) else {
        bail!("skip must be from 0 to {}, the number of moves, not {skip}", solution.length());
    };
    if matches.get_flag("scramble") {
        writeln!(io::stderr(), "parlour: the start is {from}")?;
    }
    if !solution.is_shortest() {
        let moves = text::counted(solution.length(), "move");
        writeln!(io::stderr(), "parlour: {moves} is the best found, and is not proved to be the shortest")?;
    }
    let mut out = io::stdout().lock();
    if matches.get_flag("count") {
        writeln!(out, "{left}")?;
    } else if matches.get_flag("trace") {
        solution.write_trace(skip, out)?;
    } else {
        // With more room in a pipe, its two ends seldom wait for each other. Anything but a pipe refuses, and is fine.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&out, 1 << 20);
        solution.write_moves(skip, out)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The start and the goal. A position that is given sets the discs and the pegs of the other.
fn ends(matches: &ArgMatches) -> Result<(Position, Position)> {
    let mut options = args::options(matches, Hanoi::INFO.options)?;
    let (from, to) = (given(matches, "from", &options)?, given(matches, "to", &options)?);
    if let Some(position) = from.or(to) {
        for (name, count) in [("discs", position.discs()), ("pegs", position.pegs())] {
            if let Some(asked) =
                options.whole(name).filter(|&asked| matches.contains_id(name) && asked != u32::from(count))
            {
                bail!("--{name} is {asked}, but {position} has {count}");
            }
            options.set(name, &count.to_string())?;
        }
    }
    let from = from.unwrap_or(*Hanoi::deal(&options, args::seed(matches))?.position());
    Ok((from, to.unwrap_or(from.gathered(from.last_peg()))))
}

fn given(matches: &ArgMatches, flag: &str, options: &Options) -> Result<Option<Position>> {
    let Some(argument) = matches.get_one::<String>(flag) else { return Ok(None) };
    let game =
        Board::read(argument)?.parse(|bytes| Hanoi::load(bytes, options)).with_context(|| format!("--{flag}"))?;
    Ok(Some(*game.position()))
}
