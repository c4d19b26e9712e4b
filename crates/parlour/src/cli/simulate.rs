//! `parlour GAME simulate`: many games without a screen, one on each core.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{ArgMatches, Command, value_parser};
use parlour_core::{Audience, Budget, Engine, Game, Info, Options, Score, Seed, Session, Status, text};
use serde::Serialize;

use super::args;
use super::interval::{Estimate, Sums};
use crate::files;

/// More than the longest game that anybody waits for, such as a tower of 20 discs.
const USUAL_MOST_MOVES: &str = "2000000";

pub fn define(info: &'static Info) -> Command {
    Command::new("simulate")
        .about("Let the engine play many games, and print its results with 95% intervals")
        .arg(
            args::whole("games", 1, 1_000_000_000, "How many games; game i has the seed plus i, from 0")
                .default_value("100"),
        )
        .args(args::option_args(info.options, Audience::Script))
        .args(args::limit_args())
        .arg(args::threads_arg("Play this many games at once [default: one on each core]"))
        .arg(
            args::whole("max-moves", 1, u64::MAX, "Leave a game unfinished after this many moves")
                .default_value(USUAL_MOST_MOVES),
        )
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
    budget: Budget,
    most_moves: u64,
    records: Option<PathBuf>,
}

#[derive(Default)]
struct Totals {
    moves: u64,
    wins: Sums,
    draws: u64,
    unfinished: u64,
    score: Sums,
    figures: BTreeMap<String, Sums>,
}

pub fn run<G: Game>(matches: &ArgMatches) -> Result<()> {
    let number = |name| matches.get_one::<u64>(name).copied().unwrap_or(1);
    let simulation = Simulation {
        games: number("games"),
        options: args::options(matches, G::INFO.options)?,
        seed: args::seed(matches),
        budget: Budget::new(args::limit(matches)),
        most_moves: number("max-moves"),
        records: matches.get_one("records").cloned(),
    };
    if let Some(directory) = &simulation.records {
        std::fs::create_dir_all(directory).with_context(|| files::name(directory))?;
    }
    let threads = args::threads(matches).unwrap_or_else(crate::cores).min(simulation.games as usize);
    let began = Instant::now();
    let totals = simulation.play_all::<G>(threads)?;
    let results = Results::new::<G>(&simulation, totals, threads, began.elapsed().as_secs_f64());
    if matches.get_flag("json") { args::print_json(&results) } else { Ok(results.print()?) }
}

impl Simulation {
    fn play_all<G: Game>(&self, threads: usize) -> Result<Totals> {
        let (next, bar) = (AtomicU64::new(0), args::progress_bar(self.games, "games")?);
        let work = || -> Result<Totals> {
            let (mut engine, mut totals) = (G::Engine::new(&self.options), Totals::default());
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for number in numbers.take_while(|number| *number < self.games && !self.budget.cancel.is_cancelled()) {
                let played = self.play_one::<G>(&mut engine, Seed(self.seed.0.wrapping_add(number)));
                let (game, moves) = played.inspect_err(|_| self.budget.cancel.cancel())?;
                totals.count(&game, moves);
                bar.inc(1);
            }
            Ok(totals)
        };
        crate::in_parallel(threads, |_| work())
            .into_iter()
            .try_fold(Totals::default(), |all, part| Ok(all.merged(part?)))
    }

    fn play_one<G: Game>(&self, engine: &mut G::Engine, seed: Seed) -> Result<(G, u64)> {
        let mut game = G::deal(&self.options, seed)?;
        let mut history =
            self.records.as_ref().map(|directory| (directory, Session::new(game.clone(), self.options.clone(), seed)));
        engine.new_game(seed.for_engine());
        let (mut moves, began) = (0, Instant::now());
        while !game.status().is_over() && moves < self.most_moves && !self.budget.cancel.is_cancelled() {
            let Some(play) = engine.choose(game.position(), game.side(), &self.budget)? else { break };
            game.advance(play, seed, moves)?;
            moves += 1;
            if let Some((_, session)) = &mut history {
                session.play(play, began.elapsed().as_millis() as u64)?;
            }
        }
        if let Some((directory, session)) = history {
            files::write_new(
                directory,
                &format!("{}-{seed}", G::INFO.name),
                "json",
                &serde_json::to_vec(&session.record())?,
            )?;
        }
        Ok((game, moves))
    }
}

impl Totals {
    fn count<G: Game>(&mut self, game: &G, moves: u64) {
        self.moves += moves;
        self.wins.add(f64::from(game.status() == Status::Won));
        self.draws += u64::from(game.status() == Status::Drawn);
        self.unfinished += u64::from(!game.status().is_over());
        let (Score::Points(points) | Score::Sides([points, _])) = game.score_after(moves);
        self.score.add(points as f64);
        for (name, value) in game.tally() {
            self.figures.entry(name).or_default().add(value);
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.moves += other.moves;
        self.wins.merge(other.wins);
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.score.merge(other.score);
        other.figures.into_iter().for_each(|(name, sums)| self.figures.entry(name).or_default().merge(sums));
        self
    }
}

#[derive(Serialize)]
struct Results {
    game: &'static str,
    seed: Seed,
    games: u64,
    wins: u64,
    draws: u64,
    unfinished: u64,
    win_rate: Estimate,
    mean_score: f64,
    score: Estimate,
    #[serde(serialize_with = "as_object")]
    figures: Vec<(String, Estimate)>,
    moves: u64,
    seconds: f64,
    threads: usize,
    games_per_second: f64,
    moves_per_second: f64,
}

fn as_object<S: serde::Serializer>(figures: &[(String, Estimate)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(figures.iter().map(|(name, estimate)| (name, estimate)))
}

impl Results {
    fn new<G: Game>(simulation: &Simulation, totals: Totals, threads: usize, seconds: f64) -> Self {
        let (games, score) = (simulation.games, totals.score.mean(simulation.games));
        let mut figures: Vec<_> =
            totals.figures.into_iter().map(|(name, sums)| (name, sums.rate_or_mean(games))).collect();
        // Shorter names first puts 512 before 1024.
        figures.sort_by_key(|(name, _)| name.len());
        Self {
            game: G::INFO.name,
            seed: simulation.seed,
            games,
            wins: totals.wins.total() as u64,
            draws: totals.draws,
            unfinished: totals.unfinished,
            win_rate: totals.wins.rate_or_mean(games),
            mean_score: score.mean,
            score,
            figures,
            moves: totals.moves,
            seconds,
            threads,
            games_per_second: games as f64 / seconds,
            moves_per_second: totals.moves as f64 / seconds,
        }
    }

    fn print(&self) -> io::Result<()> {
        let mut lines = vec![
            ("games".to_owned(), format!("{} of {}, from seed {}", text::grouped(self.games), self.game, self.seed)),
            ("wins".into(), format!("{}, {}", text::grouped(self.wins), self.win_rate)),
        ];
        let others =
            [("draws", self.draws), ("unfinished", self.unfinished)].into_iter().filter(|(_, count)| *count > 0);
        lines.extend(others.map(|(name, count)| (name.into(), text::grouped(count))));
        lines.push(("mean score".into(), self.score.to_string()));
        lines.extend(self.figures.iter().map(|(name, estimate)| (name.replace('_', " "), estimate.to_string())));
        let speed = format!(
            "{:.1} games and {} moves a second",
            self.games_per_second,
            text::grouped(self.moves_per_second as u64)
        );
        lines.push((
            "time".into(),
            format!("{:.2} s on {}: {speed}", self.seconds, text::counted(self.threads, "thread")),
        ));
        let widest = lines.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let mut out = io::stdout().lock();
        lines
            .iter()
            .try_for_each(|(name, value)| writeln!(out, "{:<widest$}  {value}", crate::words::capitalised(name)))?;
        writeln!(out, "Ranges are 95% confidence intervals.")
    }
}
