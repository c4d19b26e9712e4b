//! `parlour replay` and `parlour review`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::channel;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Command, value_parser};
use parlour_core::{Budget, Game, Record, Session, Verdict, text};
use serde::Serialize;

use super::{args, on_screen, plain};
use crate::review::{Reviewed, accuracy, judge_all};
use crate::store::record_file;
use crate::tui::app;
use crate::tui::screens::Destination;
use crate::{files, games};

pub enum Printing {
    Moves,
    /// The budget's threads each judge their share of the moves.
    Review {
        budget: Budget,
        json: bool,
    },
}

fn record_arg() -> Arg {
    Arg::new("record")
        .value_name("RECORD")
        .required(true)
        .value_parser(value_parser!(PathBuf))
        .help("A record or a save, or - for standard input")
}

pub fn define_replay() -> Command {
    Command::new("replay")
        .about("Play a recorded game again, and take over from any move")
        .args([record_arg(), args::speed_arg()])
}

pub fn define_review() -> Command {
    Command::new("review")
        .about("Find the mistakes of a recorded game")
        .args([
            record_arg(),
            args::json_arg(),
            args::threads_arg("Judge this many moves at once [default: one on each core]"),
        ])
        .args(args::limit_args())
}

pub fn replay(matches: &ArgMatches) -> Result<ExitCode> {
    open(matches, false, Printing::Moves, |record| Destination::Replay {
        record,
        speed: matches.get_one("speed").copied(),
    })
}

pub fn review(matches: &ArgMatches) -> Result<ExitCode> {
    let budget = Budget { threads: args::threads(matches).unwrap_or_else(crate::cores), ..args::budget(matches) };
    let json = matches.get_flag("json");
    open(matches, json, Printing::Review { budget, json }, Destination::Review)
}

/// Shows the record on screen where there is one, and otherwise prints it.
fn open(
    matches: &ArgMatches,
    must_print: bool,
    how: Printing,
    screen: impl FnOnce(Record) -> Destination,
) -> Result<ExitCode> {
    let path = matches.get_one::<PathBuf>("record").context("a record is needed")?;
    let mut record = record_file::read(path)?;
    let game = games::find(&record.game).with_context(|| files::name(path))?;
    record.game = game.info().name.into();
    if must_print || args::is_plain(matches) || app::require_terminal().is_err() {
        game.print_record(&record, how).with_context(|| files::name(path))?;
        return Ok(ExitCode::SUCCESS);
    }
    on_screen(matches, |context| game.screen(screen(record), context).map(Some).with_context(|| files::name(path)))
}

pub fn print<G: Game>(session: &Session<G>, how: Printing) -> Result<()> {
    match how {
        Printing::Moves => print_moves(session),
        Printing::Review { budget, json } => print_review(session, &budget, json),
    }
}

fn print_moves<G: Game>(session: &Session<G>) -> Result<()> {
    let mut game = session.start().clone();
    plain::show(&game)?;
    for (number, turn) in (1..).zip(session.turns()) {
        let event = game.play(turn.play, turn.deal.as_ref())?;
        plain::tell_move(number, &game, turn.play, &event)?;
    }
    plain::show(&game)?;
    plain::tell_ending(&game, session.turns().len())
}

#[derive(Serialize)]
struct ReviewReport {
    game: &'static str,
    accuracy: f64,
    moves: Vec<MoveReport>,
}

#[derive(Serialize)]
struct MoveReport {
    #[serde(rename = "move")]
    name: String,
    best: String,
    loss: f64,
    verdict: Verdict,
    exact: bool,
    /// From 1.
    side: usize,
    counts: bool,
    evaluation: f64,
}

pub fn print_review<G: Game>(session: &Session<G>, budget: &Budget, json: bool) -> Result<()> {
    let (sender, arrivals) = channel();
    let bar = args::progress_bar(session.turns().len() as u64, "moves")?;
    judge_all(session, &Budget { threads: 1, ..budget.clone() }, budget.threads, |index, reviewed| {
        bar.inc(1);
        let _ = sender.send((index, reviewed));
    })?;
    drop(bar);
    let mut judged: Vec<(usize, Reviewed<G>)> = arrivals.try_iter().collect();
    judged.sort_by_key(|(index, _)| *index);
    let accuracy = accuracy(judged.iter().map(|(_, reviewed)| reviewed));
    let moves = judged.iter().zip(session.turns());
    if json {
        let moves = moves.map(|((_, Reviewed { judgement, verdict, evaluation, counts }), turn)| MoveReport {
            name: session.move_name(turn.play),
            best: session.move_name(judgement.best),
            loss: judgement.loss,
            verdict: *verdict,
            exact: judgement.exact,
            side: turn.side + 1,
            counts: *counts,
            evaluation: *evaluation,
        });
        return args::print_json(&ReviewReport { game: G::INFO.name, accuracy, moves: moves.collect() });
    }
    let mut out = io::stdout().lock();
    for ((index, reviewed), turn) in moves.filter(|((_, reviewed), _)| reviewed.counts && reviewed.is_error()) {
        writeln!(out, "Move {}: {}", index + 1, reviewed.sentence(session.game().position(), turn.play))?;
    }
    Ok(writeln!(out, "Accuracy {:.0}% over {}.", accuracy.floor(), text::counted(judged.len(), "move"))?)
}
