//! What history and statistics need of each journal. It is cached by file name, length and time, so the cache is
//! never wrong and can be deleted at will.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use jiff::Timestamp;
use parlour_core::{Game, Score, Session, Status};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::record_file::{self, LARGEST_RECORD};
use super::{Store, replace_file};
use crate::files;
use crate::games::Cabinet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub file: String,
    /// The file's length, and when it changed in milliseconds.
    stamp: (u64, u64),
    /// In milliseconds since 1970.
    pub started: i64,
    /// What happened, or what is wrong with the file.
    pub outcome: Result<Outcome, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub setting: String,
    /// For the person who played, whichever side that was.
    pub status: Status,
    pub moves: usize,
    pub ms: u64,
    /// Points, or that person's lead.
    pub score: i64,
    pub assisted: bool,
}

impl Outcome {
    pub fn of<G: Game>(session: &Session<G>, clock: Duration) -> Self {
        let game = session.game();
        let sat_second = game.is_computer(0) && !game.is_computer(1);
        let status = match game.status() {
            Status::Won if sat_second => Status::Lost,
            Status::Lost if sat_second => Status::Won,
            status => status,
        };
        let score = match session.score() {
            Score::Points(points) => points as i64,
            Score::Sides([first, second]) => (first as i64 - second as i64) * if sat_second { -1 } else { 1 },
        };
        let (moves, ms) = (session.turns().len(), clock.as_millis() as u64);
        Self { setting: game.setting(), status, moves, ms, score, assisted: !session.assists.is_empty() }
    }
}

impl Summary {
    pub fn path(&self, store: &Store, game: &str) -> PathBuf {
        store.journal_directory(game).join(&self.file)
    }

    pub fn started(&self) -> Timestamp {
        Timestamp::from_millisecond(self.started).unwrap_or_default()
    }

    fn read(store: &Store, game: &dyn Cabinet, file: String, stamp: (u64, u64)) -> Self {
        let mut started = stamp.1 as i64;
        let mut outcome = || -> anyhow::Result<Outcome> {
            let bytes = files::read(&store.journal_directory(game.info().name).join(&file), LARGEST_RECORD)?;
            let (record, fault) = record_file::parse(&bytes)?;
            let written = record.started.as_deref().and_then(|time| time.parse::<Timestamp>().ok());
            started = written.map_or(started, Timestamp::as_millisecond);
            Ok(fault.map_or_else(|| game.outcome(&record), Err)?)
        };
        let outcome = outcome().map_err(|fault| format!("{fault:#}"));
        Self { file, stamp, started, outcome }
    }
}

/// Every stored game of this kind, oldest first, but for the one in `except`.
pub fn summaries(store: &Store, game: &dyn Cabinet, except: Option<&Path>) -> Vec<Summary> {
    let cache = store.summary_file(game.info().name);
    let read_cache = || serde_json::from_slice::<Vec<Summary>>(&fs::read(&cache).ok()?).ok();
    let mut cached: HashMap<_, _> =
        read_cache().into_iter().flatten().map(|summary| (summary.file.clone(), summary)).collect();
    let (mut summaries, mut stale) = (Vec::with_capacity(cached.len()), Vec::new());
    let except = except.and_then(|path| path.file_name()?.to_str());
    for (file, entry) in store.journals(game.info().name).filter(|(file, _)| Some(file.as_str()) != except) {
        let Ok(metadata) = entry.metadata() else { continue };
        let changed = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let stamp = (metadata.len(), changed.unwrap_or_default().as_millis() as u64);
        match cached.remove(&file) {
            // A file that this release cannot read may be one that the next can, so that verdict is not reused.
            Some(summary) if summary.stamp == stamp && summary.outcome.is_ok() => summaries.push(summary),
            _ => stale.push((file, stamp)),
        }
    }
    let known = summaries.len();
    summaries.par_extend(stale.into_par_iter().map(|(file, stamp)| Summary::read(store, game, file, stamp)));
    let learnt =
        summaries[known..].iter().filter(|summary| summary.outcome.is_ok()).map(|summary| 1 + summary.stamp.0 / 1024);
    // Rewriting the cache costs more than reading a few short games again.
    if learnt.sum::<u64>() > 32
        && let Ok(bytes) = serde_json::to_vec(&summaries)
    {
        // Without a cache the next reading is slower, and no less right.
        let _ = replace_file(&cache, &bytes);
    }
    summaries.sort_by(|one, other| (one.started, &one.file).cmp(&(other.started, &other.file)));
    summaries
}
