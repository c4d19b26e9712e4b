//! How long an engine may think.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A flag that asks a search on another thread to return its best so far.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Limit {
    /// The engine's own documented amount of work for the job.
    #[default]
    Usual,
    /// Work in the engine's own unit; on one thread the result is the same everywhere.
    Work(u64),
    Time(Duration),
}

#[derive(Clone, Debug)]
pub struct Budget {
    pub limit: Limit,
    pub threads: usize,
    pub cancel: Cancel,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Limit::Usual)
    }
}

impl Budget {
    /// A budget for one thread.
    pub fn new(limit: Limit) -> Self {
        Self { limit, threads: 1, cancel: Cancel::default() }
    }

    /// Starts the clock on one search, which gets `usual_work` if the user set no limit.
    pub fn meter(&self, usual_work: u64) -> Meter {
        let (allowed, deadline) = match self.limit {
            Limit::Usual => (usual_work, None),
            Limit::Work(work) => (work, None),
            Limit::Time(time) => (u64::MAX, Instant::now().checked_add(time)),
        };
        Meter { spent: 0, next_look: 0, allowed, deadline, cancel: self.cancel.clone() }
    }
}

/// Counts the work of one search. A clone serves another thread, with the same deadline and cancel flag.
#[derive(Clone, Debug)]
pub struct Meter {
    spent: u64,
    next_look: u64,
    allowed: u64,
    deadline: Option<Instant>,
    cancel: Cancel,
}

impl Meter {
    /// Reading the clock costs as much as several nodes, so it is read once in this much work.
    const WORK_BETWEEN_LOOKS: u64 = 256;

    /// Counts work, and says whether the search may go on. Once false, it stays false.
    #[inline]
    pub fn spend(&mut self, work: u64) -> bool {
        self.spent = self.spent.saturating_add(work);
        self.spent < self.next_look || self.look()
    }

    #[cold]
    fn look(&mut self) -> bool {
        let may_go_on = !self.is_exhausted();
        if may_go_on {
            self.next_look = self.spent.saturating_add(Self::WORK_BETWEEN_LOOKS).min(self.allowed);
        }
        may_go_on
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent >= self.allowed
            || self.cancel.is_cancelled()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_work_budget_stops_at_the_same_node_every_time() {
        let mut meter = Budget::new(Limit::Work(1000)).meter(5);
        while meter.spend(1) {}
        assert_eq!(meter.spent(), 1000);
        assert!(!meter.spend(0));
    }

    #[test]
    fn cancelling_stops_a_search() {
        let budget = Budget::default();
        let mut meter = budget.meter(u64::MAX);
        assert!(meter.spend(1));
        budget.cancel.cancel();
        assert!(!meter.spend(Meter::WORK_BETWEEN_LOOKS));
    }
}
