//! Plain breadth-first search with rules of its own, which shares nothing with the solver.

use std::collections::VecDeque;

use parlour_hanoi::{Position, Variant};

/// The fewest moves from every position to the nearest of some goals.
pub struct Truth(Vec<u16>);

fn number(position: &Position) -> usize {
    (0..position.discs())
        .rev()
        .fold(0, |number, disc| number * position.pegs() as usize + position.peg_of(disc) as usize)
}

impl Truth {
    pub fn new(goals: &[Position]) -> Self {
        let (pegs, discs, variant) = (goals[0].pegs() as usize, goals[0].discs() as u32, goals[0].variant());
        let is_allowed = |from: usize, to: usize| match variant {
            Variant::Classic => true,
            Variant::Cyclic => matches!((from, to), (0, 1) | (1, 2) | (2, 0)),
            Variant::Adjacent => from == 1 || to == 1,
        };
        let mut distances = vec![u16::MAX; pegs.pow(discs)];
        let mut queue: VecDeque<usize> = goals.iter().map(number).collect();
        queue.iter().for_each(|&goal| distances[goal] = 0);
        while let Some(state) = queue.pop_front() {
            let (mut is_covered, mut rest, mut weight) = ([false; 8], state, 1);
            for _ in 0..discs {
                let to = rest % pegs;
                if !std::mem::replace(&mut is_covered[to], true) {
                    for from in (0..pegs).filter(|&from| !is_covered[from] && is_allowed(from, to)) {
                        let before = state - to * weight + from * weight;
                        if distances[before] == u16::MAX {
                            distances[before] = distances[state] + 1;
                            queue.push_back(before);
                        }
                    }
                }
                (rest, weight) = (rest / pegs, weight * pegs);
            }
        }
        Self(distances)
    }

    pub fn of(&self, position: &Position) -> u128 {
        self.0[number(position)].into()
    }
}
