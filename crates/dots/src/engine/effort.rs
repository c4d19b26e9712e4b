//! How one budget is shared between the solver, Nimstring and sampling.

use parlour_core::{Budget, Limit, Meter};

/// The usual work for a move or an analysis. A unit is one position looked up, which takes about 80 ns.
const WORK_FOR_A_MOVE: u64 = 5_000_000;
/// A review judges every move of a game, so each gets less.
const WORK_FOR_A_JUDGEMENT: u64 = 2_000_000;

pub struct Effort<'a> {
    budget: &'a Budget,
    usual_work: u64,
}

impl<'a> Effort<'a> {
    pub fn for_move(budget: &'a Budget) -> Self {
        Self { budget, usual_work: WORK_FOR_A_MOVE }
    }

    pub fn for_judgement(budget: &'a Budget) -> Self {
        Self { budget, usual_work: WORK_FOR_A_JUDGEMENT }
    }

    pub fn threads(&self) -> usize {
        self.budget.threads
    }

    /// A stage's meter. The usual budget is not spent on a stage that has no hope of finishing within it.
    fn share(&self, percent: u32, has_hope: bool) -> Meter {
        let part = |work: u64| Limit::Work((u128::from(work) * u128::from(percent) / 100) as u64);
        let limit = match self.budget.limit {
            Limit::Usual => part(if has_hope { self.usual_work } else { 0 }),
            Limit::Work(work) => part(work),
            Limit::Time(time) => Limit::Time(time / 100 * percent),
        };
        Budget { limit, ..self.budget.clone() }.meter(0)
    }

    pub fn search(&self, has_hope: bool) -> Meter {
        self.share(75, has_hope)
    }

    /// For valuing other moves once the best is proved, when the two stages below are not needed.
    pub fn follow_up(&self) -> Meter {
        self.share(25, true)
    }

    pub fn nimstring(&self, has_hope: bool) -> Meter {
        self.share(20, has_hope)
    }

    pub fn sampling(&self) -> Meter {
        self.share(5, true)
    }
}
