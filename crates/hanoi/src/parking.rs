//! Frame and Stewart's idea from any position: park the smaller discs in a tower, gather the others without that peg,
//! and put the tower on top.
//!
//! It finds their count from every position on one of their solutions. What is left of a plan after its first move is
//! again such a plan, so following first moves always reaches the goal.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::transfer::frame_stewart;
use crate::{Disc, Leg, Peg, PegSet, Position, Solution, Transfer};

/// The planner starts afresh once it has remembered this many tasks.
const MOST_TASKS: usize = 200_000;

/// Gather these discs, which all stand on these pegs.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Task {
    discs: Range<Disc>,
    pegs: PegSet,
    target: Peg,
}

impl Task {
    /// The two smaller tasks, if the discs below `split` are parked on `peg`.
    fn halves(&self, split: Disc, peg: Peg) -> [Self; 2] {
        [
            Self { discs: self.discs.start..split, pegs: self.pegs, target: peg },
            Self { discs: split..self.discs.end, pegs: self.pegs.without(peg), target: self.target },
        ]
    }

    /// Without the largest discs, for as long as they are in place.
    fn trimmed(mut self, position: &Position) -> Self {
        while !self.discs.is_empty() && position.holds(self.target, self.discs.end - 1) {
            self.discs.end -= 1;
        }
        self
    }
}

#[derive(Clone, Copy)]
enum Method {
    Done,
    Transfer { from: Peg },
    Park { split: Disc, peg: Peg },
}

/// Remembers tasks by where their own discs are, so that nearby positions share most of the work.
#[derive(Default)]
pub(crate) struct Planner {
    choices: FxHashMap<(Task, [u64; 3]), (u128, Method)>,
}

impl Planner {
    /// The moves that bring the first `discs` discs to one peg.
    pub fn length(&mut self, position: &Position, discs: u8, target: Peg) -> u128 {
        if self.choices.len() > MOST_TASKS {
            self.choices.clear();
        }
        self.length_of(position, Task { discs: 0..discs, pegs: position.all_pegs(), target })
    }

    /// A solution to the nearest of some towers, the earliest in the list on a tie.
    pub fn gather(&mut self, position: &Position, towers: &[Position]) -> Solution {
        let targets = towers.iter().map(|tower| tower.peg_of(0));
        let target = targets.min_by_key(|&target| self.length(position, position.discs(), target)).unwrap_or(0);
        let mut legs = Vec::new();
        self.write(position, Task { discs: 0..position.discs(), pegs: position.all_pegs(), target }, &mut legs);
        let plan = Solution::new(*position, legs);
        if self.is_part_of_shortest_transfer(&plan, target) { plan.proved() } else { plan }
    }

    /// Whether going back to some tower and on to the target takes just the moves of a transfer that cannot be beaten.
    fn is_part_of_shortest_transfer(&mut self, plan: &Solution, target: Peg) -> bool {
        let position = plan.start();
        let Some(disc) = position.largest_difference(&position.gathered(target)) else { return true };
        [(disc + 1, position.peg_of(disc)), (position.discs(), 0)].into_iter().any(|(height, source)| {
            let whole = Transfer::new(position, height, source, target);
            source != target
                && whole.is_proved_shortest()
                && self.length(position, height, source) + plan.length() == whole.length()
        })
    }

    /// A solution between any two positions that differ in no more than the first `discs` discs: the first half of a
    /// plan from each end, which meet with the smaller discs parked and the others gathered.
    pub fn link(&mut self, ends: [&Position; 2], discs: u8) -> Solution {
        let pegs = ends[0].all_pegs();
        let mut meetings = Vec::new();
        for target in pegs.iter() {
            let task = Task { discs: 0..discs, pegs, target };
            meetings.push(vec![task.clone()]);
            for peg in pegs.without(target).iter() {
                let splits = (0..discs).rev().take_while(|&disc| ends.iter().all(|end| !end.holds(peg, disc)));
                meetings.extend(splits.map(|split| task.halves(split, peg).to_vec()));
            }
        }
        let length = |tasks: &Vec<Task>| -> u128 {
            tasks.iter().flat_map(|task| ends.map(|end| self.length_of(end, task.clone()))).sum()
        };
        let tasks = meetings.into_iter().min_by_key(length).unwrap_or_default();
        let [mut legs, back] = ends.map(|end| {
            let mut legs = Vec::new();
            tasks.iter().for_each(|task| self.write(end, task.clone(), &mut legs));
            legs
        });
        legs.extend(back.into_iter().rev().map(Leg::reversed));
        Solution::new(*ends[0], legs)
    }

    fn length_of(&mut self, position: &Position, task: Task) -> u128 {
        self.best(position, &task.trimmed(position)).0
    }

    /// The fewest moves for a trimmed task, and how.
    fn best(&mut self, position: &Position, task: &Task) -> (u128, Method) {
        if task.discs.is_empty() {
            return (0, Method::Done);
        }
        if let Some(from) = position.tower(task.discs.clone()) {
            return (frame_stewart(task.discs.len() as u8, task.pegs.count()), Method::Transfer { from });
        }
        let key = (task.clone(), position.fingerprint(task.discs.clone()));
        if let Some(&known) = self.choices.get(&key) {
            return known;
        }
        let spares = task.pegs.without(task.target);
        let used = position.pegs_of(task.discs.clone());
        // Empty pegs are all alike, so one of them is enough to try.
        let empty = spares.iter().find(|&peg| !used.contains(peg));
        let lowest_split = if task.pegs.count() == 3 { task.discs.end - 1 } else { task.discs.start + 1 };
        let mut best = (u128::MAX, Method::Done);
        for peg in spares.iter().filter(|&peg| used.contains(peg)).chain(empty) {
            for split in (lowest_split..task.discs.end).rev().take_while(|&disc| !position.holds(peg, disc)) {
                let [parking, gathering] = task.halves(split, peg).map(|half| self.length_of(position, half));
                let length = parking + gathering + frame_stewart(split - task.discs.start, task.pegs.count());
                if length < best.0 {
                    best = (length, Method::Park { split, peg });
                }
            }
        }
        self.choices.insert(key, best);
        best
    }

    fn write(&mut self, position: &Position, task: Task, legs: &mut Vec<Leg>) {
        let task = task.trimmed(position);
        let (from, end) = match self.best(position, &task).1 {
            Method::Done => return,
            Method::Transfer { from } => (from, task.discs.end),
            Method::Park { split, peg } => {
                task.halves(split, peg).into_iter().for_each(|half| self.write(position, half, legs));
                (peg, split)
            }
        };
        let whole = Transfer::new(position, end - task.discs.start, from, task.target);
        legs.push(Leg::Transfer(Transfer { smallest: task.discs.start, pegs: task.pegs, ..whole }));
    }
}
