//! Expectimax: the mean over new tiles of the least risk over moves.
//!
//! A search has a *reach* instead of a depth. Each new tile multiplies it by that tile's chance, and a line ends where
//! it falls below 1, so likely lines and crowded boards are followed furthest.

use parlour_core::Meter;

use super::memo::Memo;
use super::model::Model;
use crate::board::Spawn;

/// A move is searched only while its estimate is within this factor of the best risk found.
const RIVAL_MARGIN: f32 = 1.25;

pub struct Search<'a, B: Model> {
    pub meter: Meter,
    /// The most new tiles in any line so far.
    pub depth: u32,
    memo: &'a Memo,
    scratch: B::Scratch,
}

/// Each new tile that may follow a slide, and its chance.
#[inline]
pub fn outcomes<B: Model>(slid: B) -> impl Iterator<Item = (B, f32)> {
    let share = 1.0 / slid.empty_count() as f32;
    Spawn::CHANCES
        .into_iter()
        .flat_map(move |(rank, chance)| slid.spawns(rank).map(move |board| (board, chance * share)))
}

impl<'a, B: Model> Search<'a, B> {
    pub fn new(meter: Meter, memo: &'a Memo) -> Self {
        Self { meter, depth: 0, memo, scratch: B::Scratch::default() }
    }

    /// The risk of a board that waits for its new tile. None if the budget ran out.
    fn before_tile(&mut self, slid: B, reach: f32, depth: u32) -> Option<f32> {
        if let Some(known) = self.memo.get(slid.key(), reach) {
            return Some(known);
        }
        let risk = outcomes(slid).try_fold(0.0, |sum, (board, chance)| {
            Some(sum + chance * self.before_move(board, reach * chance, depth + 1)?)
        })?;
        self.memo.set(slid.key(), reach, risk);
        Some(risk)
    }

    /// The risk of a board after its best move.
    #[inline]
    pub fn before_move(&mut self, board: B, reach: f32, depth: u32) -> Option<f32> {
        let mut choices = board.choices(&mut self.scratch);
        self.depth = self.depth.max(depth);
        self.meter.spend(B::WORK * choices.len().max(1) as u64).then_some(())?;
        if reach < 1.0 {
            return Some(choices.iter().fold(1.0, |least, choice| choice.risk.min(least)));
        }
        choices.sort_by(|one, other| one.risk.total_cmp(&other.risk));
        let mut least: f32 = 1.0;
        for choice in &choices {
            if choice.risk > least * RIVAL_MARGIN {
                break;
            }
            least = least.min(choice.with_toll(self.before_tile(choice.board, reach, depth)?));
        }
        Some(least)
    }
}
