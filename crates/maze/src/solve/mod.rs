//! The solvers. Each is written once, and reports its steps to an observer.

mod backtracker;
mod best_first;
mod breadth_first;
mod dead_ends;
mod frontier;
mod parents;
mod path;
mod walkers;

use std::fmt;
use std::str::FromStr;

use parlour_core::{Cell, Error, Flow, Kind, Observer, OptionSpec, Result, Silent, Step, refuse};

pub(crate) use self::breadth_first::Wave;
pub use self::path::Path;
use crate::bits::Bits;
use crate::grid::ODD_COLUMNS;
use crate::{Grid, Layout, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    Backtracker,
    BreadthFirst,
    Bidirectional,
    Dijkstra,
    AStar,
    Greedy,
    WallFollower,
    Tremaux,
    DeadEndFilling,
}

impl Solver {
    pub const ALL: [Self; 9] = [
        Self::Backtracker,
        Self::BreadthFirst,
        Self::Bidirectional,
        Self::Dijkstra,
        Self::AStar,
        Self::Greedy,
        Self::WallFollower,
        Self::Tremaux,
        Self::DeadEndFilling,
    ];
    pub const NAMES: &'static [&'static str] = &[
        "backtracker",
        "breadth-first",
        "bidirectional",
        "dijkstra",
        "a-star",
        "greedy",
        "wall-follower",
        "tremaux",
        "dead-end-filling",
    ];

    pub const OPTION: OptionSpec = OptionSpec::new("algorithm", Kind::Choice(Self::NAMES), "How to look for the goal")
        .aliases(&[
            ("dfs", "backtracker"),
            ("depth-first", "backtracker"),
            ("stack", "backtracker"),
            ("bfs", "breadth-first"),
            ("a*", "a-star"),
            ("best-first", "greedy"),
            ("greedy-best-first", "greedy"),
            ("wall", "wall-follower"),
            ("trémaux", "tremaux"),
            ("dead-end", "dead-end-filling"),
            ("dead-end-fill", "dead-end-filling"),
        ]);

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl FromStr for Solver {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        Ok(Self::ALL[Self::OPTION.parse_choice(written)?])
    }
}

/// What a solver's step acts on. A square is visited when it is first marked, and only then.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub square: Cell,
    pub note: Note,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    Plain,
    /// It belongs to the search that spreads from the goal.
    FromGoal,
    /// Its key in the priority queue, in squares.
    Priority(f32),
    /// It is filled in as a dead end.
    Filled,
    /// A walker steps on it once more: the one kind of visit that marks nothing.
    Again,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Found(Path),
    NoExit,
    /// The wall follower came back to where it began, which proves nothing.
    GaveUp,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub outcome: Outcome,
    /// The places marked, in the maze's [`Unit`].
    pub visited: u64,
}

impl Solution {
    pub fn path(&self) -> Option<&Path> {
        match &self.outcome {
            Outcome::Found(path) => Some(path),
            Outcome::NoExit | Outcome::GaveUp => None,
        }
    }
}

/// A solver, and the moves that it may make.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    solver: Solver,
    diagonal: bool,
}

impl From<Solver> for Search {
    fn from(solver: Solver) -> Self {
        Self { solver, diagonal: false }
    }
}

impl Search {
    /// Allows diagonal steps that cut no corner. They cost more than straight ones, so breadth-first search becomes
    /// Dijkstra's.
    pub fn diagonal(solver: Solver) -> Result<Self> {
        match solver {
            Solver::BreadthFirst => Self::diagonal(Solver::Dijkstra),
            Solver::Dijkstra | Solver::AStar | Solver::Greedy => Ok(Self { solver, diagonal: true }),
            _ => refuse!("{} takes no diagonal steps: choose breadth-first, dijkstra, a-star or greedy", solver.name()),
        }
    }

    pub fn solver(self) -> Solver {
        self.solver
    }

    pub fn solve(self, layout: &Layout) -> Solution {
        self.observe(layout, &mut Silent).expect("a silent observer stops nothing")
    }

    pub fn observe(self, layout: &Layout, observer: &mut impl Observer<Entry>) -> Flow<Solution> {
        let task = Task::new(layout);
        let (outcome, unseen) = match self.solver {
            Solver::Backtracker => backtracker::solve(&task, observer),
            Solver::BreadthFirst => breadth_first::solve(&task, task.grid.floor.clone(), observer),
            Solver::Bidirectional => breadth_first::solve_from_both_ends(&task, observer),
            Solver::Dijkstra | Solver::AStar | Solver::Greedy => best_first::solve(&task, self, observer),
            Solver::WallFollower => walkers::follow_wall(&task, observer),
            Solver::Tremaux => walkers::tremaux(&task, observer),
            Solver::DeadEndFilling => dead_ends::solve(&task, observer),
        }?;
        Ok(Solution { outcome, visited: count_visited(layout, &unseen) })
    }
}

/// How a solver ended, and the floor that it left unmarked.
type Ending = (Outcome, Bits);

/// A maze with its squares as indices.
struct Task<'a> {
    grid: &'a Grid,
    start: usize,
    /// Sorted.
    goals: Vec<usize>,
    first_goal: usize,
    /// From the first goal to the last.
    goal_span: usize,
}

impl<'a> Task<'a> {
    fn new(layout: &'a Layout) -> Self {
        let grid = layout.grid();
        let goals: Vec<usize> = layout.goals().iter().map(|&goal| grid.index(goal)).collect();
        let (first_goal, goal_span) = (goals[0], goals[goals.len() - 1] - goals[0]);
        Self { grid, start: grid.index(layout.start()), goals, first_goal, goal_span }
    }

    #[inline(always)]
    fn is_goal(&self, index: usize) -> bool {
        index.wrapping_sub(self.first_goal) <= self.goal_span && self.goals.binary_search(&index).is_ok()
    }

    fn found(&self, headings: Vec<u8>) -> Outcome {
        Outcome::Found(Path::new(self.grid.square(self.start), headings))
    }
}

/// Tells the observer of a step, at no cost if it is silent.
#[inline(always)]
fn report<O: Observer<Entry>>(
    observer: &mut O,
    step: fn(Entry) -> Step<Entry>,
    grid: &Grid,
    index: usize,
    note: Note,
) -> Flow {
    if O::WATCHING { observer.see(step(Entry { square: grid.square(index), note })) } else { Ok(()) }
}

fn count_visited(layout: &Layout, unseen: &Bits) -> u64 {
    let (grid, pitch) = (layout.grid(), layout.unit().pitch() as usize);
    let columns = if layout.unit() == Unit::Cell { ODD_COLUMNS } else { u64::MAX };
    let rows = grid.floor.words().chunks(grid.stride() / 64).zip(unseen.words().chunks(grid.stride() / 64));
    let count = |(floor, unseen): (&[u64], &[u64])| -> u64 {
        floor.iter().zip(unseen).map(|(floor, unseen)| u64::from((floor & !unseen & columns).count_ones())).sum()
    };
    rows.step_by(pitch).map(count).sum()
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.note {
            Note::Plain => write!(f, "{}", self.square),
            Note::FromGoal => write!(f, "{} from the goal", self.square),
            Note::Priority(key) => write!(f, "{} priority {}", self.square, (key * 100.0).round() / 100.0),
            Note::Filled => write!(f, "{} filled", self.square),
            Note::Again => write!(f, "{} again", self.square),
        }
    }
}
