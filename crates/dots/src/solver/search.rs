//! One thread's null-window search: it proves that the mover's lead is at least a target, or that it is less.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parlour_core::{Flow, Meter, Stopped};

use super::Bounds;
use super::gift::Gift;
use super::graph::{Cut, Graph};
use super::key::Palette;
use super::order::{Moves, Order, Ranked};
use super::table::{Key, Table};

/// Listing a graph's moves takes as long as looking up this many.
const WORK_OF_LISTING: u64 = 3;
/// A thread adds to the shared counts once in this much work.
const WORK_BETWEEN_REPORTS: u64 = 1 << 15;
/// How many moves are made while an entry is on its way from memory.
const MOVES_IN_FLIGHT: usize = 2;
/// A move that has held some target before is tried this much sooner.
const PROMISING: i32 = 100;
/// From this many junctions up, the first few moves are ordered by how many answers to them are still unrefuted.
const JUNCTIONS_TO_LOOK_AHEAD: usize = 10;
const MOVES_TO_LOOK_AHEAD: usize = 12;
const COST_OF_DOUBLING_ANSWERS: f32 = 2000.0;
/// From this many junctions up, a thread leaves for later a move that another is searching.
const JUNCTIONS_TO_SHARE: usize = 6;

/// A move whose worth the table does not settle.
#[derive(Clone, Copy)]
struct Child {
    rank: Ranked,
    cut: Cut,
    gift: Gift,
    key: Key,
    boxes: u8,
}

/// What a thread keeps between searches.
pub struct Worker {
    pub palette: Palette,
    order: Order,
    moves: Moves,
    /// The open moves of every graph on the path.
    children: Vec<Child>,
}

impl Worker {
    pub fn new() -> Self {
        Self { palette: Palette::new(), order: Order::new(), moves: [Ranked::default(); _], children: Vec::new() }
    }
}

/// What the threads of one search share.
pub struct Team<'a> {
    pub table: &'a Table,
    /// The keys of some graphs that are being searched; empty for one thread.
    pub busy: &'a [AtomicU64],
    pub work: &'a AtomicU64,
    pub halt: AtomicBool,
    /// Whether to halt at the first report, so that other threads can join in.
    pub is_trial: bool,
}

pub struct Search<'a> {
    team: &'a Team<'a>,
    worker: &'a mut Worker,
    meter: &'a mut Meter,
    /// The meter's reading at the last report, and the keys added since.
    reported: u64,
    new_keys: usize,
}

impl<'a> Search<'a> {
    pub fn new(team: &'a Team<'a>, worker: &'a mut Worker, meter: &'a mut Meter) -> Self {
        Self { team, worker, reported: meter.spent(), meter, new_keys: 0 }
    }

    pub fn report(&mut self) {
        self.team.work.fetch_add(self.meter.spent() - self.reported, Relaxed);
        self.team.table.count(self.new_keys);
        (self.reported, self.new_keys) = (self.meter.spent(), 0);
    }

    fn spend(&mut self, work: u64) -> Flow {
        let mut may_go_on = self.meter.spend(work) && !self.team.halt.load(Relaxed);
        if self.meter.spent() - self.reported >= WORK_BETWEEN_REPORTS {
            self.report();
            may_go_on &= !self.team.is_trial;
        }
        if may_go_on { Ok(()) } else { Err(Stopped) }
    }

    /// Narrows what is known of a graph until it tells whether the target is reached. `below` has a graph to work
    /// in for each move that can still be made.
    pub fn test(&mut self, graph: &Graph, key: Key, known: Bounds, target: i32, below: &mut [Graph]) -> Flow<Bounds> {
        let first = self.worker.children.len();
        let found = self.try_moves(graph, target, below);
        self.worker.children.truncate(first);
        let bounds = found?.and(known);
        self.remember(key, bounds);
        Ok(bounds)
    }

    fn remember(&mut self, key: Key, bounds: Bounds) {
        self.new_keys += usize::from(self.team.table.put(key, bounds));
    }

    fn try_moves(&mut self, graph: &Graph, target: i32, below: &mut [Graph]) -> Flow<Bounds> {
        let side = below.len().is_multiple_of(2);
        let (next, below) = below.split_first_mut().ok_or(Stopped)?;
        let first = self.worker.children.len();
        let mut best = self.expand(graph, side, target, next)?;
        self.worker.children[first..].sort_unstable_by_key(|child| child.rank);
        if graph.junctions().len() >= JUNCTIONS_TO_LOOK_AHEAD {
            self.look_ahead(graph, side, target, first, next, below)?;
        }
        let (mut index, first_deferred) = (first, self.worker.children.len());
        while let Some(&child) = self.worker.children.get(index) {
            let sign = self.busy_sign(graph, child.key);
            let may_wait = (first + 1..first_deferred).contains(&index);
            index += 1;
            if may_wait && sign.is_some_and(|sign| sign.load(Relaxed) == child.key.0) {
                self.worker.children.push(child);
                continue;
            }
            let mut rest = self.team.table.get(child.key, child.boxes);
            while let Some(question) = child.gift.question(rest, 1 - target) {
                next.follow(graph, child.cut, child.gift);
                sign.inspect(|sign| sign.store(child.key.0, Relaxed));
                rest = self.test(next, child.key, rest, question, below)?;
                sign.inspect(|sign| sign.store(0, Relaxed));
            }
            best = best.or(-child.gift.worth_within(rest));
            self.worker.order.learn(graph, side, child.cut, best.low >= target);
            if best.low >= target {
                return Ok(Bounds { high: graph.boxes().into(), ..best });
            }
        }
        Ok(best)
    }

    /// Looks up each move in the table. Stops at one that reaches the target; otherwise lists those left open, and
    /// returns the bounds of the best of the others.
    fn expand(&mut self, graph: &Graph, side: bool, target: i32, next: &mut Graph) -> Flow<Bounds> {
        let (Worker { palette, order, moves, children }, table) = (&mut *self.worker, self.team.table);
        let unknown = Bounds::unknown(graph.boxes());
        let mut best = Bounds { high: unknown.low, ..unknown };
        let (first, mut work) = (children.len(), WORK_OF_LISTING);
        let mut moves = order.rank(graph, side, moves).iter();
        let mut make_next = |best: &mut Bounds| {
            moves.find_map(|&rank| {
                let cut = rank.cut(graph)?;
                let gift = graph.gift(cut);
                let bounds = -gift.worth_within(Bounds::unknown(graph.boxes() - gift.boxes));
                if bounds.high < target {
                    *best = best.or(bounds);
                    return None;
                }
                next.follow(graph, cut, gift);
                let key = palette.key(next);
                table.prefetch(key);
                work += 1;
                Some(Child { rank, cut, gift, key, boxes: next.boxes() })
            })
        };
        let (mut looked_up, mut open) = (first, first);
        loop {
            if let Some(child) = make_next(&mut best) {
                children.push(child);
                if children.len() <= looked_up + MOVES_IN_FLIGHT {
                    continue;
                }
            }
            let Some(&child) = children.get(looked_up) else { break };
            looked_up += 1;
            let rest = table.get(child.key, child.boxes);
            let bounds = -child.gift.worth_within(rest);
            if bounds.low >= target {
                order.learn(graph, side, child.cut, true);
                (best, open) = (Bounds { low: bounds.low, ..unknown }, first);
                break;
            } else if bounds.high < target {
                best = best.or(bounds);
            } else {
                let rank = child.rank.plus(-PROMISING * i32::from(rest.high < child.boxes.into()));
                children[open] = Child { rank, ..child };
                open += 1;
            }
        }
        children.truncate(open);
        self.spend(graph.work_of(work))?;
        Ok(best)
    }

    /// Of the first few open moves, prefers those whose proofs are partly in the table already.
    fn look_ahead(
        &mut self,
        graph: &Graph,
        side: bool,
        target: i32,
        first: usize,
        next: &mut Graph,
        below: &mut [Graph],
    ) -> Flow {
        let count = self.worker.children.len();
        let leaders = first..count.min(first + MOVES_TO_LOOK_AHEAD);
        if leaders.len() < 2 {
            return Ok(());
        }
        for index in leaders.clone() {
            let child = self.worker.children[index];
            let rest = self.team.table.get(child.key, child.boxes);
            let Some(question) = child.gift.question(rest, 1 - target) else { continue };
            next.follow(graph, child.cut, child.gift);
            let found = self.expand(next, !side, question, below.first_mut().ok_or(Stopped)?)?.and(rest);
            let answers = self.worker.children.drain(count..).len();
            if answers == 0 {
                self.remember(child.key, found);
            }
            let is_proved = answers == 0 && child.gift.worth_within(found).high <= -target;
            if is_proved {
                self.worker.children.swap(first, index);
                return Ok(());
            }
            let doublings = if answers == 0 { f32::from(u8::MAX) } else { log2(answers) };
            self.worker.children[index].rank = child.rank.plus((doublings * COST_OF_DOUBLING_ANSWERS) as i32);
        }
        self.worker.children[leaders].sort_unstable_by_key(|child| child.rank);
        Ok(())
    }

    fn busy_sign(&self, graph: &Graph, key: Key) -> Option<&'a AtomicU64> {
        let busy = self.team.busy;
        (!busy.is_empty() && graph.junctions().len() >= JUNCTIONS_TO_SHARE).then(|| &busy[key.0 as usize % busy.len()])
    }
}

/// Straight between the powers of two, and so the same on every platform.
fn log2(number: usize) -> f32 {
    number.ilog2() as f32 + number as f32 / (1 << number.ilog2()) as f32 - 1.0
}
