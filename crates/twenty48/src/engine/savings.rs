//! Spends a budget on average. Most moves of a game are easy, so they save for the few that decide it.

use std::time::{Duration, Instant};

use parlour_core::{Budget, Limit};

use super::deepening::{Thought, WORK_GROWTH, think};
use super::memo::Memo;
use crate::board::Board;

/// The share of its own allowance that even an easy move may spend.
const EASY_SHARE: f64 = 0.5;
/// The share of the savings that a move may spend for each unit of its stake.
const SHARE_PER_STAKE: f64 = 0.4;
/// No move takes more than this many allowances, or more than this share of the savings beside its own.
const MOST_ALLOWANCES: f64 = 30.0;
const LARGEST_SHARE: f64 = 0.25;

#[derive(Default)]
pub struct Savings {
    limit: Limit,
    /// In allowances of that limit.
    balance: f64,
}

impl Savings {
    /// Thinks about one move of a game, and never takes more than the moves so far were allowed together.
    pub fn think(&mut self, board: &Board, memo: &mut Memo, budget: &Budget, usual_work: u64) -> Thought {
        let limit = if budget.limit == Limit::Usual { Limit::Work(usual_work) } else { budget.limit };
        if limit != self.limit {
            *self = Self { limit, balance: 0.0 };
        }
        let (began, balance) = (Instant::now(), self.balance);
        let most = (1.0 + balance * LARGEST_SHARE).clamp(EASY_SHARE, MOST_ALLOWANCES);
        let spent = |thought: &Thought| match limit {
            Limit::Time(time) => began.elapsed().div_duration_f64(time.max(Duration::from_nanos(1))),
            Limit::Work(work) => thought.work as f64 / work.max(1) as f64,
            Limit::Usual => 0.0,
        };
        let stretched = match limit {
            Limit::Time(time) => Limit::Time(Duration::try_from_secs_f64(time.as_secs_f64() * most).unwrap_or(time)),
            Limit::Work(work) => Limit::Work((work as f64 * most) as u64),
            Limit::Usual => limit,
        };
        let thought = think(board, memo, &Budget { limit: stretched, ..budget.clone() }, usual_work, |thought| {
            let wanted = EASY_SHARE + balance * SHARE_PER_STAKE * f64::from(thought.stake());
            thought.moves.len() > 1 && spent(thought) * WORK_GROWTH as f64 <= most.min(2.0 * wanted)
        });
        self.balance += 1.0 - spent(&thought);
        thought
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Rng;

    use super::*;
    use crate::casual::casual_boards;

    #[test]
    fn hard_moves_get_more_and_the_mean_stays_within_the_budget() {
        let (mut savings, mut memo, budget) = (Savings::default(), Memo::default(), Budget::new(Limit::Work(1000)));
        let boards = casual_boards(4, 4, Rng::new(1)).take(3000);
        let works: Vec<u64> = boards.map(|board| savings.think(&board, &mut memo, &budget, 0).work).collect();
        assert!((400..=1000).contains(&(works.iter().sum::<u64>() / 3000)));
        assert!(works.iter().any(|&work| work > 5000) && works.iter().all(|&work| work < 30_100));
    }
}
