//! Best-first search. Its key is the cost so far (Dijkstra), the estimate of what is left (greedy), or their sum (A*).

use std::f64::consts::SQRT_2;

use parlour_core::{Cell, Flow, Observer, Step};

use super::frontier::{Buckets, Frontier, Heap, Lead};
use super::parents::Parents;
use super::path::HEADINGS;
use super::{Ending, Entry, Note, Outcome, Search, Solver, Task, report};
use crate::grid::{DOWN, LEFT, RIGHT, UP};

/// With diagonals, costs are in fixed point, so that equal paths compare equal.
const STRAIGHT: u64 = 1 << 32;
const SLANTED: u64 = (STRAIGHT as f64 * SQRT_2) as u64;

/// The two ways that each diagonal heading passes between.
const BESIDE: [usize; 4] = [1 << UP | 1 << RIGHT, 1 << DOWN | 1 << LEFT, 1 << UP | 1 << LEFT, 1 << DOWN | 1 << RIGHT];

pub(super) fn solve(task: &Task, search: Search, observer: &mut impl Observer<Entry>) -> Flow<Ending> {
    let longest_estimate = (task.grid.rows() + task.grid.cols()) as usize;
    match search.solver {
        solver if search.diagonal => run::<true>(task, solver, Heap::default(), observer),
        Solver::Greedy => run::<false>(task, Solver::Greedy, Buckets::new(longest_estimate), observer),
        solver => run::<false>(task, solver, Buckets::new(2), observer),
    }
}

fn run<const DIAGONAL: bool>(
    task: &Task,
    solver: Solver,
    mut frontier: impl Frontier,
    observer: &mut impl Observer<Entry>,
) -> Flow<Ending> {
    let (grid, offsets) = (task.grid, task.grid.offsets());
    let straight = if DIAGONAL { STRAIGHT } else { 1 };
    let target = Target::new(task);
    let (cost_weight, estimate_weight) = (u64::from(solver != Solver::Greedy), u64::from(solver != Solver::Dijkstra));
    let key = |lead: Lead| cost_weight * lead.cost + estimate_weight * target.estimate::<DIAGONAL>(lead);
    let index = |lead: Lead| grid.index(Cell::new(lead.row.into(), lead.col.into()));
    let priority = |key: u64| Note::Priority(key as f32 / straight as f32);

    let mut parents = Parents::new(grid);
    let start = grid.square(task.start);
    let first = Lead { cost: 0, row: start.row as u16, col: start.col as u16, heading: 0 };
    frontier.push(key(first), first);
    report(observer, Step::Push, grid, task.start, priority(key(first)))?;
    while let Some((least, lead)) = frontier.pop() {
        let square = index(lead);
        report(observer, Step::Pop, grid, square, priority(least))?;
        // A square may be queued from several sides; the best comes out first.
        if !parents.enter(square, lead.heading.into()) {
            continue;
        }
        report(observer, Step::Visit, grid, square, Note::Plain)?;
        if task.is_goal(square) {
            return Ok(parents.arrive(task, square));
        }
        let mut headings = parents.unseen.around(square, offsets);
        if DIAGONAL {
            let floor = grid.floor.around(square, offsets);
            for (heading, beside) in (4..).zip(BESIDE).filter(|(_, beside)| floor & beside == *beside) {
                let corner = (0..4).filter(|way| beside >> way & 1 == 1).map(|way| offsets[way]).sum();
                headings |= usize::from(parents.unseen.get(square.wrapping_add_signed(corner))) << heading;
            }
        }
        while headings != 0 {
            let heading = headings.trailing_zeros() as usize & 7;
            headings &= headings - 1;
            let (down, right) = HEADINGS[heading];
            let next = Lead {
                cost: lead.cost + if DIAGONAL && heading >= 4 { SLANTED } else { straight },
                row: lead.row.wrapping_add_signed(down as i16),
                col: lead.col.wrapping_add_signed(right as i16),
                heading: heading as u8,
            };
            frontier.push(key(next), next);
            report(observer, Step::Push, grid, index(next), priority(key(next)))?;
        }
    }
    Ok(parents.fail(Outcome::NoExit))
}

/// The rectangle that holds the goals. The distance to it never overestimates, however many goals there are.
struct Target {
    first: Cell,
    last: Cell,
}

impl Target {
    fn new(task: &Task) -> Self {
        let mut target = Self { first: Cell::new(u32::MAX, u32::MAX), last: Cell::default() };
        for goal in task.goals.iter().map(|&goal| task.grid.square(goal)) {
            target.first = Cell::new(target.first.row.min(goal.row), target.first.col.min(goal.col));
            target.last = Cell::new(target.last.row.max(goal.row), target.last.col.max(goal.col));
        }
        target
    }

    /// The cost from a lead if there were no walls.
    #[inline(always)]
    fn estimate<const DIAGONAL: bool>(&self, lead: Lead) -> u64 {
        let apart = |at: u16, first: u32, last: u32| {
            u64::from(first.saturating_sub(at.into()) + u32::from(at).saturating_sub(last))
        };
        let (rows, cols) =
            (apart(lead.row, self.first.row, self.last.row), apart(lead.col, self.first.col, self.last.col));
        if DIAGONAL { rows.min(cols) * SLANTED + rows.abs_diff(cols) * STRAIGHT } else { rows + cols }
    }
}
