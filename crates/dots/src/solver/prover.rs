//! Runs searches on one or more threads, and owns the table that they share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parlour_core::{Flow, Meter, Result, Stopped};

use super::graph::Graph;
use super::search::{Search, Team, Worker};
use super::table::{Key, Table};
use super::{Bounds, Outcome};

const BUSY_SIGNS: usize = 1 << 14;
/// Threads join in once one has added this many graphs without an answer, so that short tests start none.
const GRAPHS_ALONE: usize = 4000;

pub struct Prover {
    table: Table,
    /// How many graphs have been added.
    filled: usize,
    /// One for each thread; the first is the caller's.
    workers: Vec<(Worker, Vec<Graph>)>,
    /// The work done on the other threads.
    pub shared_work: u64,
}

impl Prover {
    pub fn new(most_bytes: usize) -> Result<Self> {
        Ok(Self {
            table: Table::new(most_bytes)?,
            filled: 0,
            workers: vec![(Worker::new(), Vec::new())],
            shared_work: 0,
        })
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.workers.resize_with(threads.max(1), || (Worker::new(), Vec::new()));
    }

    pub fn learn(&mut self, key: Key, bounds: Bounds) {
        self.filled += usize::from(self.table.put(key, bounds));
        self.make_room();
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
            self.make_room();
        }
        Ok(outcome.bounds().low >= target)
    }

    /// The mover's exact lead, by tests that start at a guess and step towards it.
    pub fn lead(&mut self, outcome: &mut Outcome, guess: i32, meter: &mut Meter) -> Flow<i32> {
        loop {
            let bounds = outcome.bounds();
            match bounds.exact() {
                Some(lead) => return Ok(lead),
                None => self.reaches(outcome, bounds.target_near(guess), meter)?,
            };
        }
    }

    fn make_room(&mut self) {
        if self.filled >= self.table.capacity() / 2 {
            self.table.grow();
        }
    }

    /// Searches until there is an answer, the budget ends or the table has to grow. Starting again costs little,
    /// since the table keeps all that was proved.
    fn run(&mut self, outcome: &Outcome, key: Key, target: i32, alone: bool, meter: &mut Meter) -> Option<Bounds> {
        let threads = if alone { 1 } else { self.workers.len() };
        let room = match self.table.can_grow() {
            _ if threads < self.workers.len() => GRAPHS_ALONE,
            true => (self.table.capacity() / 2).saturating_sub(self.filled) / threads + 1,
            false => usize::MAX,
        };
        let busy: Vec<_> = (0..if threads > 1 { BUSY_SIGNS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let (team, graph) = (Team { table: &self.table, busy: &busy, halt: AtomicBool::new(false) }, outcome.graph());
        let work = |(worker, below): &mut (Worker, Vec<Graph>), meter: &mut Meter| {
            below.resize(below.len().max(outcome.rest.edges_left() + 2), Graph::EMPTY);
            // The search tells the sides apart by depth, so it gets the same depth for the same position.
            let below = &mut below[..outcome.rest.edges_left() + 2];
            let mut search = Search { team: &team, worker, meter, room };
            let found = search.test(&graph, key, outcome.known, target, below).ok();
            team.halt.store(true, Relaxed);
            (found, room - search.room)
        };
        let (own, others) = self.workers[..threads].split_first_mut()?;
        std::thread::scope(|scope| {
            // A thread that cannot start only leaves more for the rest.
            let others = others.iter_mut().filter_map(|worker| {
                let (mut meter, spent_before) = (meter.clone(), meter.spent());
                let help = move || (work(worker, &mut meter), meter.spent() - spent_before);
                std::thread::Builder::new().spawn_scoped(scope, help).ok()
            });
            let others: Vec<_> = others.collect();
            let (mut answer, added) = work(own, meter);
            self.filled += added;
            for other in others {
                let ((found, added), spent) = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                (answer, self.filled, self.shared_work) =
                    (answer.or(found), self.filled + added, self.shared_work + spent);
            }
            answer
        })
    }
}
