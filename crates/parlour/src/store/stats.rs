//! Statistics for each game and setting, derived from the stored games.

use std::collections::BTreeMap;
use std::time::Duration;

use parlour_core::{Ranking, Status, text};
use serde::Serialize;

use super::Store;
use super::summary::{Outcome, summaries};
use crate::games::Cabinet;
use crate::words;

/// How many of the latest results the trend shows.
const TREND: usize = 40;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats {
    pub game: &'static str,
    pub setting: String,
    /// Finished games.
    pub played: usize,
    pub won: usize,
    pub lost: usize,
    pub drawn: usize,
    pub unfinished: usize,
    /// Finished games with undo, hints or overlays. Their wins neither extend a streak nor end it.
    pub assisted: usize,
    pub streak: usize,
    pub best_streak: usize,
    pub best: Option<Best>,
    pub best_assisted: Option<Best>,
    /// The latest results that could be a best, oldest first: seconds, moves or score.
    pub trend: Vec<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Best {
    pub ms: u64,
    pub moves: usize,
    pub score: i64,
    /// The result in words.
    pub shown: String,
    pub record: String,
    #[serde(skip)]
    rank: (i64, u64),
}

impl Best {
    /// None for a game that cannot be a best.
    pub fn new(outcome: &Outcome, ranking: Ranking, record: impl FnOnce() -> String) -> Option<Self> {
        let rank = rank(outcome, ranking)?;
        let Outcome { ms, moves, score, .. } = *outcome;
        Some(Self { ms, moves, score, shown: result_in_words(outcome, ranking), record: record(), rank })
    }

    pub fn beats(&self, other: &Self) -> bool {
        self.rank < other.rank
    }
}

/// Lower is better. Points count while a game goes on, as the original's best score does; a lead must be final.
fn rank(outcome: &Outcome, ranking: Ranking) -> Option<(i64, u64)> {
    let won = outcome.status == Status::Won;
    match ranking {
        Ranking::FastestWin => won.then_some((0, outcome.ms)),
        Ranking::ShortestWin => won.then_some((outcome.moves as i64, outcome.ms)),
        Ranking::HighestScore => (outcome.score > 0).then_some((-outcome.score, 0)),
        Ranking::LargestLead => outcome.status.is_over().then_some((-outcome.score, 0)),
    }
}

pub fn result_in_words(outcome: &Outcome, ranking: Ranking) -> String {
    match ranking {
        Ranking::FastestWin => words::exact_clock(Duration::from_millis(outcome.ms)),
        Ranking::ShortestWin => text::counted(outcome.moves, "move"),
        Ranking::HighestScore => text::grouped(outcome.score),
        Ranking::LargestLead => format!("{:+}", outcome.score),
    }
}

impl Stats {
    fn count(&mut self, outcome: &Outcome, ranking: Ranking, record: impl FnOnce() -> String) {
        match outcome.status {
            Status::Playing => self.unfinished += 1,
            Status::Won => self.won += 1,
            Status::Lost => self.lost += 1,
            Status::Drawn => self.drawn += 1,
        }
        let rank = rank(outcome, ranking);
        let best = if outcome.assisted { &mut self.best_assisted } else { &mut self.best };
        if rank.is_some_and(|rank| best.as_ref().is_none_or(|best| rank < best.rank)) {
            *best = Best::new(outcome, ranking, record);
        }
        if !outcome.status.is_over() {
            return;
        }
        self.played += 1;
        self.assisted += usize::from(outcome.assisted);
        self.streak = if outcome.status == Status::Won { self.streak + usize::from(!outcome.assisted) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        self.trend.extend(rank.map(|_| match ranking {
            Ranking::FastestWin => outcome.ms as f64 / 1000.0,
            Ranking::ShortestWin => outcome.moves as f64,
            Ranking::HighestScore | Ranking::LargestLead => outcome.score as f64,
        }));
        self.trend.drain(..self.trend.len().saturating_sub(TREND));
    }
}

/// One entry for each setting that has been played. The game in `except` is left out.
pub fn stats(store: &Store, game: &dyn Cabinet, except: Option<&std::path::Path>) -> Vec<Stats> {
    let info = game.info();
    let summaries = summaries(store, game, except);
    let mut by_setting = BTreeMap::new();
    for summary in &summaries {
        if let Some(outcome) = summary.outcome.as_ref().ok().filter(|outcome| outcome.moves > 0) {
            let blank = || Stats { game: info.name, setting: outcome.setting.clone(), ..Stats::default() };
            let record = || summary.path(store, info.name).display().to_string();
            by_setting.entry(&outcome.setting).or_insert_with(blank).count(outcome, info.ranking, record);
        }
    }
    by_setting.into_values().collect()
}

/// The statistics of these games, the most played setting first.
pub fn stats_of(store: &Store, games: &[&'static dyn Cabinet]) -> Vec<Stats> {
    use rayon::prelude::*;
    let mut all: Vec<Stats> = games.par_iter().flat_map_iter(|game| stats(store, *game, None)).collect();
    all.sort_by_key(|stats| std::cmp::Reverse(stats.played));
    all
}
