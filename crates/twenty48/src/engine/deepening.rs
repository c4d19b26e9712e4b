//! The top of the tree: passes of growing reach over the player's moves, on one thread or several.

use std::sync::atomic::{AtomicUsize, Ordering};

use parlour_core::{Budget, Limit, Meter, in_parallel};

use super::memo::Memo;
use super::model::Model;
use super::search::{Search, outcomes};
use crate::board::Board;
use crate::network::{Choice, Choices};

/// How much the reach grows from one pass to the next, and about how much the work does.
const REACH_GROWTH: f32 = 6.0;
pub const WORK_GROWTH: u64 = 4;
/// Only a board that soon ends whatever is played gets this far.
const LONGEST_REACH: f32 = 1e18;
/// A move this much riskier than the best is not searched again.
const HOPELESS: f32 = 1.6;
/// Smaller passes are over before threads have started.
const LEAST_SHARED_WORK: u64 = 50_000;

/// What the passes have found so far.
#[derive(Default)]
pub struct Thought {
    /// Least risk first.
    pub moves: Choices<()>,
    /// The most moves in any line.
    pub depth: u32,
    pub work: u64,
}

impl Thought {
    /// How much risk a further pass might save: most where the risk is high and the two best moves are close.
    pub fn stake(&self) -> f32 {
        match self.moves.as_slice() {
            [best, second, ..] => {
                best.risk * (1.0 - (second.risk / best.risk - 1.0) / (HOPELESS - 1.0)).max(0.0).powi(2)
            }
            _ => 0.0,
        }
    }
}

/// Searches until the budget ends or `goes_on` says no. The first pass, of one new tile, is always finished.
pub fn think(
    board: &Board,
    memo: &mut Memo,
    budget: &Budget,
    usual_work: u64,
    goes_on: impl Fn(&Thought) -> bool,
) -> Thought {
    let deepen = if board.size() == 4 { deepen::<crate::network::Packed> } else { deepen::<Board> };
    deepen(board, memo, budget.meter(usual_work), budget.threads, &goes_on)
}

fn deepen<B: Model>(
    board: &Board,
    memo: &mut Memo,
    mut meter: Meter,
    threads: usize,
    goes_on: &dyn Fn(&Thought) -> bool,
) -> Thought {
    let start = |(direction, slid)| B::after(board, direction, &slid);
    let mut moves: Choices<B> = board.slides().map(start).collect();
    let (mut thought, mut reach, mut last_work) = (Thought::default(), 0.0, 0);
    while !moves.is_empty() && reach < LONGEST_REACH {
        let is_first = reach == 0.0;
        let live = moves.iter().take_while(|choice| choice.risk <= moves[0].risk * HOPELESS).count();
        let pass = Pass {
            meter: if is_first { Budget::new(Limit::Work(u64::MAX)).meter(0) } else { meter.clone() },
            threads: if last_work * WORK_GROWTH < LEAST_SHARED_WORK { 1 } else { threads },
            reach,
        };
        memo.begin_pass(last_work * WORK_GROWTH);
        let (depth, work) = pass.run(&mut moves[..live], memo);
        (thought.work, last_work) = (thought.work + work, work);
        let Some(depth) = depth else { break };
        moves.sort_by(|one, other| one.risk.total_cmp(&other.risk));
        thought.moves = moves
            .iter()
            .map(|choice| Choice { direction: choice.direction, board: (), toll: choice.toll, risk: choice.risk })
            .collect();
        thought.depth = depth + 1;
        if !meter.spend(work) || !goes_on(&thought) {
            break;
        }
        // The second pass just reaches past a 2 on any empty cell.
        reach = if is_first {
            1.2 * moves.iter().map(|choice| choice.board.empty_count()).max().unwrap_or(1) as f32
        } else {
            reach * REACH_GROWTH
        };
    }
    thought
}

struct Pass {
    meter: Meter,
    threads: usize,
    reach: f32,
}

impl Pass {
    /// Returns the depth and the work. If the budget ran out there is no depth, and the risks are left as they were.
    fn run<B: Model>(&self, moves: &mut [Choice<B>], memo: &Memo) -> (Option<u32>, u64) {
        let mut tasks = Vec::with_capacity(32 * moves.len());
        for (index, choice) in moves.iter().enumerate() {
            outcomes(choice.board).for_each(|(board, chance)| tasks.push((index, board, chance)));
        }
        let next = AtomicUsize::new(0);
        let lane = |_| {
            let (mut search, mut risks) = (Search::new(self.meter.clone(), memo), [0.0; 4]);
            let claimed = std::iter::from_fn(|| tasks.get(next.fetch_add(1, Ordering::Relaxed)));
            let finished = claimed.into_iter().try_for_each(|&(index, board, chance)| {
                risks[index] += chance * search.before_move(board, self.reach * chance, 1)?;
                Some(())
            });
            (risks, finished.map(|()| search.depth), search.meter.spent() - self.meter.spent())
        };
        let (mut risks, mut depth, mut work) = ([0.0; 4], Some(0), 0);
        for (own_risks, own_depth, own_work) in in_parallel(0..self.threads.min(tasks.len()).max(1), lane) {
            risks.iter_mut().zip(own_risks).for_each(|(risk, own)| *risk += own);
            depth = depth.zip(own_depth).map(|(one, other)| one.max(other));
            work += own_work;
        }
        if depth.is_some() {
            moves.iter_mut().zip(risks).for_each(|(choice, risk)| choice.risk = choice.with_toll(risk).min(1.0));
        }
        (depth, work)
    }
}
