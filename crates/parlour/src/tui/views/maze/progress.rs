//! How far one solver has come, built from its steps: the marks on the maze, and its stack or queue.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use parlour_core::{Cell, Step, text};
use parlour_maze::{Entry, Grid, Note, Outcome, Solver};

use super::look::Look;
use super::marks::Marks;
use super::scripts;
use crate::tui::widgets::structure::Structure;

pub enum Event {
    Step(Step<Entry>),
    Ended(Arc<Outcome>),
}

#[derive(Clone)]
pub struct Progress {
    pub solver: Solver,
    pub marks: Marks,
    /// The square at work, once there is one.
    pub ball: Option<Cell>,
    pub visited: u64,
    pub outcome: Option<Arc<Outcome>>,
    last: Option<Step<Entry>>,
    stack: Vec<Cell>,
    /// From the start, and from the goal.
    queues: [VecDeque<Cell>; 2],
    /// By key, and of equal keys the newest first.
    leads: BTreeMap<(u64, Reverse<u64>), Cell>,
    pushes: u64,
}

/// What a solver keeps its squares in.
#[derive(PartialEq)]
enum Store {
    Nothing,
    Stack,
    Queue,
    PriorityQueue,
}

impl Progress {
    pub fn new(solver: Solver, grid: &Grid) -> Self {
        let (stack, queues, leads) = Default::default();
        Self {
            solver,
            marks: Marks::new(grid),
            ball: None,
            visited: 0,
            outcome: None,
            last: None,
            stack,
            queues,
            leads,
            pushes: 0,
        }
    }

    fn store(&self) -> Store {
        match self.solver {
            Solver::WallFollower => Store::Nothing,
            Solver::Backtracker | Solver::Tremaux => Store::Stack,
            Solver::BreadthFirst | Solver::Bidirectional | Solver::DeadEndFilling => Store::Queue,
            Solver::Dijkstra | Solver::AStar | Solver::Greedy => Store::PriorityQueue,
        }
    }

    /// Whether each square at work is next to the last.
    pub fn walks(&self) -> bool {
        matches!(self.store(), Store::Nothing | Store::Stack)
    }

    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::Step(step) => {
                match *step {
                    Step::Visit(entry) => self.visit(entry),
                    Step::Push(entry) => self.push(entry),
                    Step::Pop(entry) => self.pop(entry),
                    Step::Call(_) | Step::Return(_) => {}
                }
                self.last = Some(*step);
            }
            Event::Ended(outcome) => {
                match &**outcome {
                    Outcome::Found(path) => path.squares().for_each(|square| {
                        self.marks.set(square, Look::Path);
                        self.ball = Some(square);
                    }),
                    Outcome::NoExit if self.store() != Store::Stack => self.ball = None,
                    Outcome::NoExit | Outcome::GaveUp => {}
                }
                self.outcome = Some(outcome.clone());
            }
        }
    }

    fn visit(&mut self, Entry { square, note }: Entry) {
        let look = match self.store() {
            Store::Stack if note == Note::Again => return,
            Store::Nothing if note == Note::Again => Look::Spent,
            Store::Nothing | Store::Stack => Look::Thread,
            Store::Queue if note == Note::Filled => Look::DeadEnd,
            Store::Queue => Look::Frontier,
            Store::PriorityQueue => Look::Spent,
        };
        let before = self.marks.set(square, look);
        // A square in the priority queue is drawn before it is visited.
        self.visited += u64::from(before.is_none() || self.store() == Store::PriorityQueue);
        if look != Look::Frontier {
            self.ball = Some(square);
        }
    }

    fn push(&mut self, Entry { square, note }: Entry) {
        self.pushes += 1;
        if let Note::Priority(key) = note {
            self.leads.insert((key as u64, Reverse(self.pushes)), square);
            self.marks.set(square, Look::Frontier);
        } else if self.store() == Store::Stack {
            self.stack.push(square);
        } else {
            self.queues[usize::from(note == Note::FromGoal)].push_back(square);
        }
    }

    fn pop(&mut self, Entry { square, note }: Entry) {
        self.marks.set(square, if note == Note::FromGoal { Look::SpentFromGoal } else { Look::Spent });
        // Only one of these holds anything.
        self.leads.pop_first();
        self.stack.pop();
        self.queues[usize::from(note == Note::FromGoal)].pop_front();
        self.ball = Some(self.stack.last().copied().unwrap_or(square));
    }

    /// The line of the solver's pseudocode that is running.
    pub fn line(&self) -> Option<usize> {
        match self.outcome.as_deref() {
            Some(Outcome::Found(_)) => return Some(0),
            Some(_) => return Some(scripts::of_solver(self.solver).code.len() - 1),
            None => {}
        }
        let step = self.last?;
        let [visit, push, pop] = match (self.solver, step.item().note) {
            (Solver::Backtracker, _) => [2, 3, 4],
            (Solver::BreadthFirst | Solver::Bidirectional, _) => [3, 4, 1],
            (Solver::Dijkstra | Solver::AStar | Solver::Greedy, _) => [2, 3, 1],
            (Solver::WallFollower, _) | (Solver::Tremaux, Note::Again) => [3; 3],
            (Solver::Tremaux, _) => [1, 2, 4],
            (Solver::DeadEndFilling, Note::Filled) => [1; 3],
            (Solver::DeadEndFilling, _) => [4, 4, 3],
        };
        Some(match step {
            Step::Push(_) => push,
            Step::Pop(_) => pop,
            _ => visit,
        })
    }

    pub fn structures(&self) -> Vec<Structure> {
        let node = |square: &Cell| format!("({square})");
        let queue = |title: &str, side: usize| Structure::queue(title, self.queues[side].iter().map(node));
        match self.store() {
            Store::Nothing => Vec::new(),
            Store::Stack if self.solver == Solver::Tremaux => {
                vec![Structure::stack("Marked once", self.stack.iter().map(node))]
            }
            Store::Stack => vec![Structure::stack("Stack", self.stack.iter().map(node))],
            Store::Queue if self.solver == Solver::Bidirectional => {
                vec![queue("From the start", 0), queue("From the goal", 1)]
            }
            Store::Queue => vec![queue("Queue", 0)],
            Store::PriorityQueue => {
                vec![Structure::queue(
                    "Priority queue",
                    self.leads.iter().map(|((key, _), square)| format!("{key}: ({square})")),
                )]
            }
        }
    }

    /// The last step in words, or how it ended.
    pub fn sentence(&self) -> Option<String> {
        if let Some(outcome) = &self.outcome {
            return Some(ending(self.solver, outcome, self.visited));
        }
        let step = self.last?;
        let Entry { square, note } = *step.item();
        Some(match (step, self.store(), note) {
            (Step::Push(_), _, Note::Priority(key)) => format!("Add ({square}) with the key {key}."),
            (Step::Pop(_), _, Note::Priority(key)) => format!("Take ({square}), whose key of {key} is the least."),
            (Step::Push(_), Store::Stack, _) => format!("Push ({square})."),
            (Step::Pop(_), Store::Stack, _) => format!("No new way from ({square}): pop it, and walk back."),
            (Step::Push(_), ..) => format!("Add ({square}) at the back of the queue."),
            (Step::Pop(_), ..) => format!("Take ({square}) from the front of the queue."),
            (_, Store::Nothing, _) => format!("Step to ({square})."),
            (.., Note::Again) => format!("That passage leads to ({square}), an old place: turn back."),
            (.., Note::Filled) => format!("({square}) is a dead end: fill it."),
            _ => format!("Mark ({square})."),
        })
    }
}

fn ending(solver: Solver, outcome: &Outcome, visited: u64) -> String {
    let visited = text::counted(visited, "square");
    match outcome {
        Outcome::Found(path) => {
            format!("Found the goal: a path of {}, with {visited} visited.", text::counted(path.steps(), "move"))
        }
        Outcome::GaveUp => format!("The wall follower went round in a circle and gave up, with {visited} visited."),
        Outcome::NoExit => {
            let proof = match solver {
                Solver::Backtracker => "The stack is empty",
                Solver::Tremaux => "Every passage has two marks",
                Solver::WallFollower => "The ball is walled in",
                _ => "The queue is empty",
            };
            format!("{proof}: this maze has no exit. Visited: {visited}.")
        }
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Seed;
    use parlour_maze::{Generator, Plan, Search};

    use super::*;

    #[test]
    fn the_picture_pops_what_the_solver_pops_and_counts_what_it_counts() {
        for (solver, seed) in Solver::ALL.into_iter().flat_map(|solver| (0..12).map(move |seed| (solver, seed))) {
            let layout = Plan { braid: 0.6, no_exit: seed % 4 == 0, ..Plan::new(9, 7, Generator::Prim) }
                .generate(Seed(seed))
                .unwrap();
            let mut progress = Progress::new(solver, layout.grid());
            let solution = Search::from(solver).observe(&layout, &mut |step: Step<Entry>| {
                if let Step::Pop(Entry { square, note }) = step {
                    let front = progress.queues[usize::from(note == Note::FromGoal)].front();
                    assert_eq!(progress.stack.last().or(progress.leads.values().next()).or(front), Some(&square));
                }
                progress.apply(&Event::Step(step));
                assert!(progress.line().unwrap() < scripts::of_solver(solver).code.len());
                Ok(())
            });
            assert_eq!(progress.visited, solution.unwrap().visited, "{solver:?}");
        }
    }
}
