//! Solving one position to the end, however long it takes.

use parlour_core::{Budget, Cancel, Flow, Meter, Result, Stopped};

use super::{Bounds, Outcome, Prover, WorkDone};
use crate::{Edge, Position};

/// A long search breaks off now and then to close in on the lead from both sides, so that it has bounds to show if
/// it is given up. Breaks are rare, since a search that starts again may take other paths. This is the work before
/// the first, how many times as much comes before each next one, and the part of it that each side gets.
const FIRST_STINT: u64 = 8_000_000;
const STINT_GROWTH: u64 = 64;
const NARROWING_SHARE: u64 = 16;

/// What is proved so far.
#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// The mover's lead in the boxes not yet taken.
    pub bounds: Bounds,
    /// A move that is proved to reach the lower bound.
    pub best: Option<Edge>,
    /// The work done on all threads: about one for each position looked up.
    pub work: u64,
    /// What is proved of the lead of whoever has to move once the boxes on offer are gone.
    pub(crate) rest: Bounds,
}

impl Solution {
    /// Whether the lead is exact, and a move that reaches it is known if there is any move.
    pub fn is_complete(&self, position: &Position) -> bool {
        self.rest.exact().is_some() && (self.best.is_some() || position.edges_left() == 0)
    }
}

/// An exact solver that starts with an empty table and uses no book.
pub struct Solver {
    prover: Prover,
}

impl Solver {
    pub const USUAL_BYTES: usize = 1 << 30;

    /// The table takes memory as it fills, up to the largest power of two within the limit, and at least 2 MiB.
    pub fn new(most_bytes: usize, threads: usize) -> Result<Self> {
        let mut prover = Prover::new(most_bytes)?;
        prover.set_threads(threads);
        Ok(Self { prover })
    }

    pub fn work(&self) -> WorkDone {
        self.prover.work().clone()
    }

    /// Searches until the lead and a best move are proved, or until it is cancelled, and reports each new bound.
    pub fn solve(&mut self, position: &Position, cancel: &Cancel, mut report: impl FnMut(Bounds)) -> Solution {
        let budget = Budget { cancel: cancel.clone(), ..Budget::default() };
        let (mut root, work_before) = (Outcome::of_position(position), self.prover.work().get());
        let mut rest = Outcome::of_position(&root.rest);
        let mut stint = FIRST_STINT;
        report(root.bounds());
        while rest.known.exact().is_none() && !cancel.is_cancelled() {
            for (guess, work) in [(0, stint), (i32::MIN, stint / NARROWING_SHARE), (i32::MAX, stint / NARROWING_SHARE)]
            {
                let mut meter = budget.meter(work);
                while let Some(target) = rest.known.target_near(guess)
                    && self.prover.reaches(&mut rest, target, &mut meter).is_ok()
                {
                    root.known = rest.known;
                    report(root.bounds());
                }
            }
            stint = stint.saturating_mul(STINT_GROWTH);
        }
        let best = self.prover.move_reaching(position, root.bounds().low, &mut budget.meter(u64::MAX));
        let work = self.prover.work().get() - work_before;
        Solution { bounds: root.bounds(), best: best.unwrap_or(None), work, rest: rest.known }
    }
}

impl Prover {
    /// A move that reaches a lead which the position is known to reach; none once the game is over.
    pub fn move_reaching(&mut self, position: &Position, lead: i32, meter: &mut Meter) -> Flow<Option<Edge>> {
        let mut moves: Vec<_> = position.open_edges().map(|edge| (edge, Outcome::of_move(position, edge))).collect();
        moves.iter_mut().for_each(|(_, outcome)| _ = self.look_up(outcome));
        moves.sort_by_key(|(_, outcome)| (outcome.bounds().low < lead, outcome.given(), outcome.is_given));
        for (edge, outcome) in &mut moves {
            if self.reaches(outcome, lead, meter)? {
                return Ok(Some(*edge));
            }
        }
        if moves.is_empty() { Ok(None) } else { Err(Stopped) }
    }
}
