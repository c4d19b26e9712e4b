//! What `simulate` adds up, and how it prints that.

use std::collections::BTreeMap;
use std::io::{self, Write};

use parlour_core::{Game, Score, Seed, Status, text};
use serde::Serialize;

use super::interval::{Estimate, Sums};

#[derive(Default)]
pub struct Totals {
    games: u64,
    forfeits: u64,
    moves: u64,
    wins: Sums,
    draws: u64,
    unfinished: u64,
    score: Sums,
    figures: BTreeMap<String, Sums>,
}

impl Totals {
    /// Counts a game as the side in this seat saw it.
    pub fn count<G: Game>(&mut self, game: &G, moves: u64, seat: usize, forfeited: bool) {
        self.games += 1;
        self.moves += moves;
        self.wins.add(f64::from(game.status() == [Status::Won, Status::Lost][seat]));
        self.draws += u64::from(game.status() == Status::Drawn);
        self.forfeits += u64::from(forfeited);
        self.unfinished += u64::from(!game.status().is_over() && !forfeited);
        let points = match game.score_after(moves) {
            Score::Points(points) => points,
            Score::Sides(sides) => sides[seat],
        };
        self.score.add(points as f64);
        for (name, value) in game.tally() {
            self.figures.entry(name).or_default().add(value);
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.forfeits += other.forfeits;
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
pub struct Results {
    game: &'static str,
    seed: Seed,
    games: u64,
    wins: u64,
    draws: u64,
    unfinished: u64,
    forfeits: u64,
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
    /// The built-in engine on the same seeds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compare: Option<Box<Results>>,
}

fn as_object<S: serde::Serializer>(figures: &[(String, Estimate)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(figures.iter().map(|(name, estimate)| (name, estimate)))
}

impl Results {
    pub fn new<G: Game>(seed: Seed, totals: Totals, threads: usize, seconds: f64) -> Self {
        let (games, score) = (totals.games, totals.score.mean(totals.games));
        let mut figures: Vec<_> =
            totals.figures.into_iter().map(|(name, sums)| (name, sums.rate_or_mean(games))).collect();
        // Shorter names first puts 512 before 1024.
        figures.sort_by_key(|(name, _)| name.len());
        Self {
            game: G::INFO.name,
            seed,
            games,
            wins: totals.wins.total() as u64,
            draws: totals.draws,
            unfinished: totals.unfinished,
            forfeits: totals.forfeits,
            compare: None,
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

    pub fn print(&self) -> io::Result<()> {
        self.print_figures()?;
        if let Some(engine) = &self.compare {
            writeln!(io::stdout(), "\nThe built-in engine, on the same seeds:")?;
            engine.print_figures()?;
        }
        writeln!(io::stdout(), "Ranges are 95% confidence intervals.")
    }

    fn print_figures(&self) -> io::Result<()> {
        let mut lines = vec![
            ("games".to_owned(), format!("{} of {}, from seed {}", text::grouped(self.games), self.game, self.seed)),
            ("wins".into(), format!("{}, {}", text::grouped(self.wins), self.win_rate)),
        ];
        let others = [("draws", self.draws), ("unfinished", self.unfinished), ("forfeits", self.forfeits)]
            .into_iter()
            .filter(|(_, count)| *count > 0);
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
            .try_for_each(|(name, value)| writeln!(out, "{:<widest$}  {value}", crate::words::capitalised(name)))
    }
}
