//! Frame and Stewart's idea from any position: park the smaller discs in a tower, gather the others without that peg,
//! and put the tower on top. It finds their count from every position on one of their solutions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::transfer::frame_stewart;
use crate::{Disc, Leg, Peg, PegSet, Position, Transfer};

/// Legs that bring every disc to one peg.
pub(crate) fn gather(position: &Position, target: Peg) -> Vec<Leg> {
    let task = Task { discs: 0..position.discs(), pegs: position.all_pegs(), target };
    let mut legs = Vec::new();
    Planner { position, choices: FxHashMap::default() }.write(task, &mut legs);
    legs
}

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
}

#[derive(Clone, Copy)]
enum Method {
    Done,
    Transfer { from: Peg },
    Park { split: Disc, peg: Peg },
}

struct Planner<'a> {
    position: &'a Position,
    choices: FxHashMap<Task, (u128, Method)>,
}

impl Planner<'_> {
    /// Drops the largest discs of a task while they are in place.
    fn trim(&self, mut task: Task) -> Task {
        while !task.discs.is_empty() && self.position.peg_of(task.discs.end - 1) == task.target {
            task.discs.end -= 1;
        }
        task
    }

    /// The fewest moves for a trimmed task, and how.
    fn best(&mut self, task: &Task) -> (u128, Method) {
        if task.discs.is_empty() {
            return (0, Method::Done);
        }
        if let Some(from) = self.position.tower(task.discs.clone()) {
            return (frame_stewart(task.discs.len() as u8, task.pegs.count()), Method::Transfer { from });
        }
        if let Some(&known) = self.choices.get(task) {
            return known;
        }
        let spares = task.pegs.without(task.target);
        let used = self.position.pegs_of(task.discs.clone());
        // Empty pegs are all alike, so one of them is enough to try.
        let empty = spares.iter().find(|&peg| !used.contains(peg));
        let lowest_split = if task.pegs.count() == 3 { task.discs.end - 1 } else { task.discs.start + 1 };
        let mut best = (u128::MAX, Method::Done);
        for peg in spares.iter().filter(|&peg| used.contains(peg)).chain(empty) {
            let position = self.position;
            for split in (lowest_split..task.discs.end).rev().take_while(|&disc| position.peg_of(disc) != peg) {
                let [parking, gathering] = task.halves(split, peg).map(|half| self.best(&self.trim(half)).0);
                let length = parking + gathering + frame_stewart(split - task.discs.start, task.pegs.count());
                if length < best.0 {
                    best = (length, Method::Park { split, peg });
                }
            }
        }
        self.choices.insert(task.clone(), best);
        best
    }

    fn write(&mut self, task: Task, legs: &mut Vec<Leg>) {
        let task = self.trim(task);
        let (from, end) = match self.best(&task).1 {
            Method::Done => return,
            Method::Transfer { from } => (from, task.discs.end),
            Method::Park { split, peg } => {
                task.halves(split, peg).into_iter().for_each(|half| self.write(half, legs));
                (peg, split)
            }
        };
        let whole = Transfer::new(self.position, end - task.discs.start, from, task.target);
        legs.push(Leg::Transfer(Transfer { smallest: task.discs.start, pegs: task.pegs, ..whole }));
    }
}
