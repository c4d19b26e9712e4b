//! A move's prospects in terms that a person can read: its exact risk of a quick end, and its chance of the next goal.

use parlour_core::Direction;
use serde::Serialize;

use super::model::Model;
use super::search::outcomes;
use crate::board::{Board, Rank, WINNING_RANK, face};
use crate::network::LARGE;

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
        let least =
            |board: Self| board.slides().fold(1.0, |least, (_, slid)| slid.board.risk_of_end(tiles - 1).min(least));
        let risk: f64 = outcomes(*self).map(|(board, chance)| f64::from(chance) * least(board)).sum();
        // The chances of the new tiles are single floats, whose last digits are noise.
        (risk * 1e6).round() / 1e6
    }
}

/// Turns a move's safety into its chance of reaching a goal that may be thousands of moves away.
#[derive(Clone, Copy, Debug)]
pub struct Calibration {
    /// The hazard of the present is `scale * h^power`, where `h` is the hazard that the safety stands for.
    pub scale: f64,
    pub power: f64,
    /// The hazard of making one more 512, by the number of large tiles then on the board.
    pub stages: [f64; 9],
}

impl Calibration {
    /// What `cargo xtask calibrate-2048` prints.
    pub const FITTED: Self =
        Self { scale: 1.0, power: 1.0, stages: [0.0, 0.0, 0.001, 0.003, 0.015, 0.08, 0.4, 2.0, 4.0] };

    pub fn stage(total: u64) -> usize {
        ((total >> LARGE).count_ones() as usize).min(8)
    }

    /// `slid` is the board after the move.
    pub fn chance(&self, slid: &Board, goal: Rank, safety: f64) -> f64 {
        // No 4x4 board holds more than 131072.
        const HIGHEST_GOAL: Rank = 17;
        match () {
            () if slid.top_rank() >= goal => 1.0,
            () if goal > HIGHEST_GOAL => 0.0,
            () => {
                let later = ((slid.total() >> LARGE) + 1..face(goal) >> LARGE).map(|made| Self::stage(made << LARGE));
                let present = self.scale * (-safety.ln()).max(0.0).powf(self.power);
                (-present - later.map(|stage| self.stages[stage]).sum::<f64>()).exp()
            }
        }
    }
}
