//! The stored form of a game. It holds what chance really dealt, so it replays the same in every release.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Fields, Seed};

pub const RECORD_FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub game: String,
    /// When the game began, in RFC 3339.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started: Option<String>,
    #[serde(default)]
    pub options: Fields,
    #[serde(default)]
    pub seed: Seed,
    pub start: String,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub assists: BTreeSet<Assist>,
    /// The clock in milliseconds, which may have run on after the last move.
    #[serde(default)]
    pub ms: u64,
    #[serde(default)]
    pub moves: Vec<RecordedMove>,
    /// Moves that were undone and can be redone, the next one last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<RecordedMove>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordedMove {
    #[serde(rename = "move")]
    pub play: String,
    /// The clock when the move was made.
    #[serde(default)]
    pub ms: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dealt: Option<String>,
}

/// Help that a player had. Games with any keep their own bests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Assist {
    Undo,
    Hint,
    Overlay,
    /// The game went on from a replay or a review.
    Takeover,
}
