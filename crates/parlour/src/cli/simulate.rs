//! `parlour GAME simulate`: many games without a screen, one on each core, by the engine or by a bot.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{ArgMatches, Command, value_parser};
use indicatif::ProgressBar;
use parlour_core::{Audience, Budget, Engine, Game, Info, Options, Seed, Session, in_parallel};

use super::args;
use super::results::{Results, Totals};
use crate::bot::{self, Bot, BotCommand};
use crate::files;

/// More than the longest game that anybody waits for, such as a tower of 20 discs.
const MOST_MOVES: u64 = 2_000_000;
/// More than the longest 2048 on 4x4, and soon reached by a bot that goes round in circles.
const MOST_BOT_MOVES: u64 = 200_000;
/// Later forfeits are only counted.
const FORFEITS_SHOWN: u64 = 10;

pub fn define(info: &'static Info) -> Command {
    let most_moves = format!(
        "Leave a game unfinished after this many moves [default: {MOST_MOVES}, or {MOST_BOT_MOVES} with a bot]"
    );
    Command::new("simulate")
        .about("Let the engine or your bot play many games, and print the results with 95% intervals")
        .arg(
            args::whole("games", 1, 1_000_000_000, "How many games; game i, from 0, has the seed plus i")
                .default_value("100"),
        )
        .args(args::option_args(info.options, Audience::Script))
        .mut_args(|arg| {
            let only_for_files = info.options.iter().any(|spec| spec.only_for_files && arg.get_id() == spec.name);
            arg.hide(only_for_files)
        })
        .args(args::limit_args())
        .arg(args::threads_arg("Play this many games at once [default: one on each core]"))
        .arg(args::whole("max-moves", 1, u64::MAX, most_moves))
        .args(args::bot_args())
        .arg(args::flag("compare", "Run the built-in engine on the same seeds too").requires("bot"))
        .arg(
            args::valued("records", "DIR", "Keep each game's record in this directory")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(args::json_arg())
}

struct Simulation {
    games: u64,
    options: Options,
    seed: Seed,
    /// Its cancel flag stops every game once one has failed.
    budget: Budget,
    threads: usize,
    most_moves: u64,
    records: Option<PathBuf>,
    bot: Option<BotCommand>,
    /// The side whose results are counted.
    seat: usize,
    forfeits: AtomicU64,
}

pub fn run<G: Game>(matches: &ArgMatches) -> Result<()> {
    let (options, seed, bot) = (args::options(matches, G::INFO.options)?, args::seed(matches), args::bot(matches)?);
    let games = matches.get_one::<u64>("games").copied().unwrap_or(1);
    let most_moves = |usual| matches.get_one("max-moves").copied().unwrap_or(usual);
    let simulation = Simulation {
        games,
        seat: if bot.is_some() { bot::seat(&G::deal(&options, seed)?)? } else { 0 },
        options,
        seed,
        budget: Budget::new(args::limit(matches)),
        threads: args::threads(matches).unwrap_or_else(crate::cores).min(games as usize),
        most_moves: most_moves(if bot.is_some() { MOST_BOT_MOVES } else { MOST_MOVES }),
        records: matches.get_one("records").cloned(),
        bot,
        forfeits: AtomicU64::new(0),
    };
    if let Some(directory) = &simulation.records {
        std::fs::create_dir_all(directory).with_context(|| files::name(directory))?;
    }
    if simulation.bot.is_some() {
        crate::exit_on_signals()?;
    }
    let mut results = simulation.play_all::<G>()?;
    if matches.get_flag("compare") {
        let engine = Simulation { bot: None, records: None, most_moves: most_moves(MOST_MOVES), ..simulation };
        results.compare = Some(Box::new(engine.play_all::<G>()?));
    }
    if matches.get_flag("json") { args::print_json(&results) } else { Ok(results.print()?) }
}

/// What one thread keeps from game to game.
struct Worker<G: Game> {
    engine: G::Engine,
    bot: Option<Bot>,
    totals: Totals,
}

fn warn(bar: &ProgressBar, line: &str) {
    let _ = bar.suspend(|| writeln!(io::stderr(), "{line}"));
}

impl Simulation {
    fn play_all<G: Game>(&self) -> Result<Results> {
        let (next, bar, began) = (AtomicU64::new(0), args::progress_bar(self.games, "games")?, Instant::now());
        let work = |_| -> Result<Totals> {
            let shown_on = bar.clone();
            let bot = self.bot.clone().map(|command| Bot::new(command, move |remark| warn(&shown_on, &remark)));
            let mut worker = Worker::<G> { engine: G::Engine::new(&self.options), bot, totals: Totals::default() };
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for number in numbers.take_while(|number| *number < self.games && !self.budget.cancel.is_cancelled()) {
                self.play_one(&mut worker, number, &bar).inspect_err(|_| self.budget.cancel.cancel())?;
                bar.inc(1);
            }
            Ok(worker.totals)
        };
        let parts = in_parallel(0..self.threads, work);
        bar.finish_and_clear();
        let totals = parts.into_iter().try_fold(Totals::default(), |all, part| part.map(|part| all.merged(part)))?;
        Ok(Results::new::<G>(self.seed, totals, self.threads, began.elapsed().as_secs_f64()))
    }

    fn play_one<G: Game>(&self, worker: &mut Worker<G>, number: u64, bar: &ProgressBar) -> Result<()> {
        let seed = Seed(self.seed.0.wrapping_add(number));
        let mut game = G::deal(&self.options, seed)?;
        let mut history =
            self.records.as_ref().map(|directory| (directory, Session::new(game.clone(), self.options.clone(), seed)));
        worker.engine.new_game(seed.for_engine());
        worker.bot.as_mut().map(Bot::ready).transpose()?;
        let (mut moves, mut forfeit, began) = (0, None, Instant::now());
        while !game.status().is_over() && moves < self.most_moves && !self.budget.cancel.is_cancelled() {
            let played = match worker.bot.as_mut().filter(|_| game.side() == self.seat) {
                Some(bot) => bot
                    .play(&mut game, seed, number, moves)
                    .map(|(play, _)| play)
                    .map_err(|cause| forfeit = Some(cause))
                    .ok(),
                None => {
                    let chosen = worker.engine.choose(game.position(), game.side(), &self.budget)?;
                    chosen.map(|play| game.advance(play, seed, moves).map(|_| play)).transpose()?
                }
            };
            let Some(play) = played else { break };
            moves += 1;
            if let Some((_, session)) = &mut history {
                session.play(play, began.elapsed().as_millis() as u64)?;
            }
        }
        worker.totals.count(&game, moves, self.seat, forfeit.is_some());
        if let Some(cause) = forfeit.filter(|_| self.forfeits.fetch_add(1, Ordering::Relaxed) < FORFEITS_SHOWN) {
            warn(bar, &format!("parlour: {cause}"));
        }
        history.map_or(Ok(()), |(directory, session)| {
            files::write_new(
                directory,
                &format!("{}-{seed}", G::INFO.name),
                "json",
                &serde_json::to_vec(&session.record())?,
            )
        })
    }
}
