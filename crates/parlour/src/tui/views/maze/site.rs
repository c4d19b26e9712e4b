//! A maze that is half carved, built from its generator's steps: the grid, and the stack, frontier, walk or sets.

use std::collections::VecDeque;

use parlour_core::{Cell, Result, Step};
use parlour_maze::{Generator, Grid, Plan, Unit, Work};

use super::board::bare;
use super::look::Look;
use super::marks::Marks;
use crate::tui::theme::Tone;
use crate::tui::widgets::panel::Figure;
use crate::tui::widgets::structure::Structure;

/// Sets have colours in mazes of up to this many cells.
const MOST_COLOURED: u32 = 20_000;
const DECISIONS_KEPT: usize = 60;

#[derive(Clone)]
pub struct Site {
    generator: Generator,
    grid: Grid,
    marks: Marks,
    /// The stack, the frontier, the walk or the run.
    held: Vec<Cell>,
    /// The corners of the rooms that are being divided.
    calls: Vec<(Cell, Cell)>,
    /// The latest walls, and whether each was opened.
    decisions: VecDeque<(Cell, Cell, bool)>,
    /// Each cell's parent and, for a root, its size; empty if sets are not shown.
    sets: Vec<(u32, u32)>,
    last: Option<Step<Work>>,
    pub focus: Option<Cell>,
    /// The line of the generator's pseudocode that is running.
    pub line: Option<usize>,
    pub passages: u64,
    pub is_braiding: bool,
}

fn between(first: Cell, second: Cell) -> Cell {
    Cell::new(first.row.midpoint(second.row), first.col.midpoint(second.col))
}

fn rectangle(first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
    (first.row..=last.row).flat_map(move |row| (first.col..=last.col).map(move |col| Cell::new(row, col)))
}

/// A cell's square as its row and column of cells.
fn name(square: Cell) -> String {
    format!("({})", Unit::Cell.place(square).unwrap_or(square))
}

impl Site {
    pub fn new(plan: &Plan) -> Result<Self> {
        let (grid, cells) = (plan.solid()?, plan.width * plan.height);
        let has_sets = matches!(plan.generator, Generator::Kruskal | Generator::Eller) && cells <= MOST_COLOURED;
        let (held, calls, decisions, last, focus, line) = Default::default();
        let (generator, marks, sets) =
            (plan.generator, Marks::new(&grid), (0..cells * u32::from(has_sets)).map(|cell| (cell, 1)).collect());
        Ok(Self {
            generator,
            grid,
            marks,
            held,
            calls,
            decisions,
            sets,
            last,
            focus,
            line,
            passages: 0,
            is_braiding: false,
        })
    }

    pub fn apply(&mut self, step: Step<Work>) {
        self.line = self.line_of(step);
        match step {
            Step::Push(Work::Cell(cell)) => self.hold(cell),
            Step::Pop(Work::Cell(cell)) => self.release(cell),
            Step::Visit(Work::Origin(cell)) => self.grid.set_floor(cell, true),
            Step::Visit(Work::Passage(from, to) | Work::Loop(from, to)) => self.open(from, to),
            Step::Pop(Work::Passage(from, to)) => self.decide(from, to, false),
            Step::Visit(Work::Room(first, last)) => {
                let passages = rectangle(first, last).filter(|square| (square.row + square.col) % 2 == 1);
                self.passages = passages.count() as u64;
                rectangle(first, last)
                    .for_each(|square| self.grid.set_floor(square, square.row % 2 + square.col % 2 > 0));
            }
            Step::Visit(Work::Wall(first, last, door)) => {
                rectangle(first, last).for_each(|square| self.grid.set_floor(square, square == door));
                self.passages -= u64::from(last.row - first.row + last.col - first.col) / 2;
            }
            Step::Call(Work::Room(first, last)) => self.calls.push((first, last)),
            Step::Return(_) => self.calls.truncate(self.calls.len().saturating_sub(1)),
            _ => {}
        }
        self.is_braiding = matches!(step.item(), Work::Loop(..));
        self.focus = match (step, *step.item()) {
            (Step::Push(_), _) if self.generator == Generator::Prim => self.focus,
            (Step::Pop(_), _) if self.generator == Generator::Backtracker => self.held.last().copied().or(self.focus),
            (Step::Pop(_), Work::Cell(_)) if self.generator == Generator::Sidewinder => self.focus,
            (_, Work::Cell(square) | Work::Origin(square) | Work::Passage(_, square) | Work::Loop(_, square)) => {
                Some(square)
            }
            (_, Work::Room(square, _) | Work::Wall(_, _, square)) => Some(square),
        };
        self.last = Some(step);
    }

    fn hold(&mut self, cell: Cell) {
        // Wilson's walk has come back to itself: erase the loop.
        while let (Some(_), Some(&newest)) = (self.marks.get(cell), self.held.last()) {
            self.release(newest);
        }
        if self.generator == Generator::Prim {
            self.marks.set(cell, Look::Frontier);
        } else {
            self.marks.set(cell, Look::Thread);
            self.marks.set(between(cell, *self.held.last().unwrap_or(&cell)), Look::Thread);
        }
        self.held.push(cell);
    }

    fn release(&mut self, cell: Cell) {
        let Some(index) = self.held.iter().rposition(|&held| held == cell) else { return };
        self.held.swap_remove(index);
        self.marks.set(cell, None);
        if let Some(&before) = self.held.last().filter(|_| self.generator != Generator::Prim) {
            self.marks.set(between(cell, before), None);
        }
    }

    fn open(&mut self, from: Cell, to: Cell) {
        for square in [from, between(from, to), to] {
            self.grid.set_floor(square, true);
        }
        if self.generator == Generator::Wilson {
            // The walk is carved from its beginning, and is over when its last cell is.
            self.marks.set(from, None);
            self.marks.set(between(from, to), None);
            self.held.truncate(if self.held.last() == Some(&from) { 0 } else { usize::MAX });
        }
        self.passages += 1;
        self.decide(from, to, true);
        if let Some((first, second)) = self.root(from).zip(self.root(to)).filter(|(first, second)| first != second) {
            let (larger, smaller) =
                if self.sets[first].1 >= self.sets[second].1 { (first, second) } else { (second, first) };
            self.sets[smaller].0 = larger as u32;
            self.sets[larger].1 += self.sets[smaller].1;
        }
    }

    fn decide(&mut self, from: Cell, to: Cell, opened: bool) {
        self.decisions.truncate(DECISIONS_KEPT);
        self.decisions.push_front((from, to, opened));
    }

    /// The set of a cell, or of the passage after it.
    fn root(&self, square: Cell) -> Option<usize> {
        let mut member =
            ((square.row.checked_sub(1)? / 2) * (self.grid.cols() / 2) + square.col.checked_sub(1)? / 2) as usize;
        while self.sets.get(member)?.0 as usize != member {
            member = self.sets[member].0 as usize;
        }
        Some(member)
    }

    fn line_of(&self, step: Step<Work>) -> Option<usize> {
        use Generator::*;
        let is_across = matches!(step.item(), Work::Passage(from, to) if from.row == to.row);
        Some(match (self.generator, step) {
            (_, Step::Visit(Work::Loop(..))) => return None,
            (HuntAndKill, Step::Visit(Work::Origin(_))) => 1,
            (_, Step::Visit(Work::Origin(_) | Work::Room(..)) | Step::Call(_)) => 0,
            (Backtracker, Step::Push(_)) | (Kruskal, Step::Pop(_)) | (Prim, Step::Visit(_)) => 3,
            (Backtracker, Step::Pop(_)) | (Prim, Step::Push(_)) | (Wilson, Step::Visit(_)) => 4,
            (Wilson, Step::Push(Work::Cell(cell))) if self.marks.get(cell).is_some() => 3,
            (AldousBroder, Step::Visit(Work::Cell(_))) | (Division, Step::Return(_)) | (Sidewinder, Step::Pop(_)) => 4,
            (HuntAndKill, _) if matches!(self.last, Some(Step::Visit(Work::Origin(_)))) && self.passages > 0 => 2,
            (AldousBroder | HuntAndKill, _) => 3,
            (Eller, _) => (if is_across { 1 } else { 3 }) + usize::from(matches!(step, Step::Pop(_))),
            (Sidewinder, Step::Push(_)) => 1,
            (Sidewinder, _) => 3 - usize::from(is_across),
            (BinaryTree, _) => 2 - usize::from(is_across),
            (Backtracker | Kruskal | Prim | Wilson | Division, _) => 2,
        })
    }

    pub fn look(&self, square: Cell) -> Look {
        let is_within = |&(first, last): &(Cell, Cell)| {
            (first.row..=last.row).contains(&square.row) && (first.col..=last.col).contains(&square.col)
        };
        let is_cell = Unit::Cell.place(square).is_some();
        match (self.last, self.marks.get(square), bare(&self.grid, square)) {
            (Some(Step::Pop(Work::Passage(from, to))), ..) if square == between(from, to) => Look::Kept,
            (Some(Step::Pop(Work::Passage(..))), ..) if self.focus == Some(square) && self.grid.is_floor(square) => {
                self.floor(square)
            }
            _ if self.focus == Some(square) && self.generator != Generator::Division => Look::Ball,
            (_, Some(mark), _) => mark,
            (.., Look::Floor) if self.calls.last().is_some_and(is_within) => Look::Thread,
            (.., Look::Floor) => self.floor(square),
            _ if is_cell && self.generator == Generator::Kruskal => Look::Floor,
            (.., wall) => wall,
        }
    }

    fn floor(&self, square: Cell) -> Look {
        self.root(square).map_or(Look::Floor, |root| Look::Set((root * 7 % 251) as u8))
    }

    pub fn structure(&self) -> Structure {
        let held = self.held.iter().copied().map(name);
        let decision = |&(from, to, opened): &(Cell, Cell, bool)| {
            let (verdict, tone) = if opened { ("open", Tone::Good) } else { ("kept", Tone::Bad) };
            Figure::new(format!("{}-{}", name(from), name(to)), verdict).tone(tone)
        };
        match self.generator {
            Generator::Backtracker => Structure::stack("Stack", held),
            Generator::Wilson => Structure::stack("Walk", held),
            Generator::Sidewinder => Structure::stack("Run", held),
            // It has no order, so it is not drawn as a stack or a queue.
            Generator::Prim => {
                Structure::table(&format!("Frontier of {}", held.len()), held.rev().map(|cell| Figure::new("", cell)))
            }
            Generator::Division => Structure::stack(
                "Calls",
                self.calls.iter().map(|&(first, last)| format!("{}-{}", name(first), name(last))),
            ),
            _ => Structure::table("Latest walls", self.decisions.iter().map(decision)),
        }
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Seed;

    use super::super::scripts;
    use super::*;

    #[test]
    fn the_steps_alone_rebuild_the_maze_and_leave_nothing_behind() {
        for (generator, seed) in
            Generator::ALL.into_iter().flat_map(|generator| (0..6).map(move |seed| (generator, seed)))
        {
            let plan = Plan { braid: (seed % 2) as f64 / 2.0, ..Plan::new(9 + seed as u32, 7, generator) };
            let (mut site, mut grid) = (Site::new(&plan).unwrap(), plan.solid().unwrap());
            let mut follow = |step| {
                site.apply(step);
                assert!(site.line.is_none_or(|line| line < scripts::of_generator(generator).code.len()));
                Ok(())
            };
            plan.carve(&mut grid, Seed(seed), &mut follow).unwrap();
            assert_eq!(site.grid, grid, "{generator:?}");
            let floor = grid.squares().filter(|&square| grid.is_floor(square)).count() as u64;
            assert_eq!(site.passages + u64::from(plan.width * plan.height), floor, "{generator:?}");
            assert!(
                site.held.is_empty()
                    && site.calls.is_empty()
                    && grid.squares().all(|square| site.marks.get(square).is_none())
            );
        }
    }
}
