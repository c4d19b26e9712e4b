//! Solving one position to the end, however long it takes.

use parlour_core::{Budget, Cancel, Flow, Meter, Result, Stopped};

use super::{Bounds, Outcome, Prover};
use crate::{Edge, Position};

/// The work between two reports: a few tenths of a second.
const STINT: u64 = 4_000_000;
/// Now and then a short stint goes to raising the lower bound and one to lowering the upper, so that a search that
/// is given up has something to show.
const STINTS_BETWEEN_NARROWING: u64 = 16;
const NARROWING: u64 = STINT / 4;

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

    /// Searches until the lead and a best move are proved, or until it is cancelled, and reports on the way.
    pub fn solve(&mut self, position: &Position, cancel: &Cancel, mut report: impl FnMut(&Solution)) -> Solution {
        let budget = Budget { cancel: cancel.clone(), ..Budget::default() };
        let mut root = Outcome::of_position(position);
        let mut rest = Outcome::of_position(&root.rest);
        let mut solution = Solution { bounds: root.bounds(), best: None, work: 0, rest: rest.known };
        for stint in 0.. {
            let (from, work) = match stint % STINTS_BETWEEN_NARROWING {
                2 => (i32::MIN, NARROWING),
                3 => (i32::MAX, NARROWING),
                _ => (0, STINT),
            };
            let mut meter = budget.meter(work);
            let result = self.prover.lead(&mut rest, from, &mut meter);
            root.known = rest.known;
            (solution.bounds, solution.rest) = (root.bounds(), rest.known);
            let best = self.prover.move_reaching(position, solution.bounds.low, &mut meter);
            solution.best = best.unwrap_or(None);
            solution.work += meter.spent() + std::mem::take(&mut self.prover.shared_work);
            if result.and(best).is_ok() || cancel.is_cancelled() {
                break;
            }
            report(&solution);
        }
        solution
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
