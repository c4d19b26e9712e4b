//! A move's prospects in terms that a person can read: its exact risk of a quick end, and its chance of the next goal.

use parlour_core::Direction;
use serde::Serialize;

use super::calibration::Calibration;
use super::model::Model;
use super::search::outcomes;
use crate::board::{Board, Rank, WINNING_RANK};
use crate::slide::Slid;

/// The moves that [`Outlook::risk`] covers, the first one included.
const QUICK_END_MOVES: usize = 3;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Outlook {
    #[serde(rename = "move", serialize_with = "as_name")]
    pub direction: Direction,
    /// The move's safety, from 0 to 1, by which moves are ranked.
    pub value: f64,
    /// The estimated chance that the engine reaches the goal. None on boards other than 4x4.
    pub chance: Option<f64>,
    /// The exact chance of being stuck within three moves, if all of them aim only to avoid that.
    pub risk: f64,
    /// How many different new tiles may follow.
    pub new_tiles: usize,
}

fn as_name<S: serde::Serializer>(direction: &Direction, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(direction)
}

impl Outlook {
    pub(super) fn new(before: &Board, direction: Direction, slid: &Board, value: f64) -> Self {
        Self {
            direction,
            value,
            chance: before.goal().map(|goal| Calibration::FITTED.chance(slid, goal, value)),
            risk: slid.risk_of_end(QUICK_END_MOVES),
            new_tiles: 2 * slid.empty_count(),
        }
    }
}

impl Board {
    /// The next big tile of a 4x4 game: 2048, and after that twice the largest.
    pub fn goal(&self) -> Option<Rank> {
        (self.size() == 4).then(|| WINNING_RANK.max(self.top_rank() + 1))
    }

    /// The least chance that this board, which has just slid, is stuck after at most this many new tiles.
    pub(crate) fn risk_of_end(&self, tiles: usize) -> f64 {
        if self.empty_count() > tiles {
            return 0.0;
        }
        let least = |board: Self| {
            let lower = |least: f64, (_, slid): (_, Slid)| {
                Some(slid.board.risk_of_end(tiles - 1).min(least)).filter(|&risk| risk > 0.0)
            };
            board.slides().try_fold(1.0, lower).unwrap_or(0.0)
        };
        let risk: f64 = outcomes(*self).map(|(board, chance)| f64::from(chance) * least(board)).sum();
        // The chances of the new tiles are single floats, whose last digits are noise.
        (risk * 1e6).round() / 1e6
    }
}
