//! Runs searches on one or more threads, and owns the table that they share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parlour_core::{Flow, Meter, Result, Stopped, in_parallel};

use super::graph::Graph;
use super::search::{Search, Team, Worker};
use super::table::{Key, Table};
use super::{Bounds, Outcome};

const BUSY_SIGNS: usize = 1 << 14;

pub struct Prover {
    table: Table,
    /// One for each thread.
    workers: Vec<(Worker, Vec<Graph>)>,
    work: WorkDone,
}

/// The work of all threads so far, which can be read while they search.
#[derive(Clone, Default)]
pub struct WorkDone(Arc<AtomicU64>);

impl WorkDone {
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

impl Prover {
    pub fn new(most_bytes: usize) -> Result<Self> {
        Ok(Self {
            table: Table::new(most_bytes)?,
            workers: vec![(Worker::new(), Vec::new())],
            work: WorkDone::default(),
        })
    }

    pub fn work(&self) -> &WorkDone {
        &self.work
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.workers.resize_with(threads.max(1), || (Worker::new(), Vec::new()));
    }

    /// Adds what the table holds to what is known of an outcome, and returns the key of its graph.
    pub fn look_up(&mut self, outcome: &mut Outcome) -> Key {
        let graph = outcome.graph();
        let key = self.workers[0].0.palette.key(&graph);
        outcome.known = outcome.known.and(self.table.get(key, graph.boxes()));
        key
    }

    /// Whether the mover's lead is at least the target.
    pub fn reaches(&mut self, outcome: &mut Outcome, target: i32, meter: &mut Meter) -> Flow<bool> {
        // One thread tries alone first, so that short tests start no others.
        let mut alone = true;
        while outcome.question(target).is_some() {
            let key = self.look_up(outcome);
            let Some(question) = outcome.question(target) else { break };
            if meter.is_exhausted() {
                return Err(Stopped);
            }
            match self.run(outcome, key, question, alone, meter) {
                Some(found) => outcome.known = found,
                None => alone = false,
            }
        }
        Ok(outcome.bounds().low >= target)
    }

    /// The mover's exact lead, by tests that start at a guess and step towards it.
    pub fn lead(&mut self, outcome: &mut Outcome, guess: i32, meter: &mut Meter) -> Flow<i32> {
        while let Some(target) = outcome.bounds().target_near(guess) {
            self.reaches(outcome, target, meter)?;
        }
        Ok(outcome.bounds().low)
    }

    /// Searches until a thread has the answer, or the budget or a trial ends.
    fn run(&mut self, outcome: &Outcome, key: Key, target: i32, alone: bool, meter: &mut Meter) -> Option<Bounds> {
        let threads = if alone { 1 } else { self.workers.len() };
        let busy: Vec<_> = (0..if threads > 1 { BUSY_SIGNS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let (halt, is_trial) = (AtomicBool::new(false), threads < self.workers.len());
        let team = Team { table: &self.table, busy: &busy, work: &self.work.0, halt, is_trial };
        let (graph, depth) = (outcome.graph(), outcome.rest.edges_left() + 2);
        let work = |((worker, below), meter): (&mut (Worker, Vec<Graph>), &mut Meter)| {
            below.resize(below.len().max(depth), Graph::EMPTY);
            let mut search = Search::new(&team, worker, meter);
            let found = search.test(&graph, key, outcome.known, target, &mut below[..depth]).ok();
            team.halt.store(true, Relaxed);
            search.report();
            found
        };
        let mut other_meters = vec![meter.clone(); threads - 1];
        let meters = std::iter::once(meter).chain(&mut other_meters);
        in_parallel(self.workers.iter_mut().zip(meters), work).into_iter().flatten().next()
    }
}
