//! Where the ball has been and what it has seen, for the trail, the fog, and walking to a click.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use parlour_core::{Cell, Direction, Game};
use rustc_hash::FxHashMap;

use crate::{Grid, Maze, WAYS};

/// How many squares the ball sees along a straight corridor.
const SIGHT: usize = 12;

/// What the ball has left on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Print {
    /// The square is on the way back to the start.
    Thread,
    /// The ball has been here, and has turned back.
    Abandoned,
}

/// Everything is counted, so that a move is undone by counting down.
#[derive(Clone, Copy, Default)]
struct Counts {
    visits: i32,
    on_thread: i32,
    seen_from: i32,
}

/// It follows one game.
#[derive(Clone)]
pub struct Trail {
    walk: Vec<Direction>,
    /// The walk, less every move that was retraced.
    thread: Vec<Direction>,
    ball: Cell,
    counts: FxHashMap<Cell, Counts>,
    fog: bool,
}

impl Trail {
    pub fn new(maze: &Maze) -> Self {
        let ball = maze.position().layout().start();
        let mut trail =
            Self { walk: Vec::new(), thread: Vec::new(), ball, counts: FxHashMap::default(), fog: maze.has_fog() };
        trail.counts.entry(ball).or_default().on_thread = 1;
        trail.count_visit(maze.position().grid(), 1);
        trail.follow(maze);
        trail
    }

    /// Catches up with the game, after any moves, undoing or seeking.
    pub fn follow(&mut self, maze: &Maze) {
        let grid = maze.position().grid();
        let shared = self.walk.iter().zip(maze.walk()).take_while(|(own, played)| own == played).count();
        for undone in self.walk.split_off(shared).into_iter().rev() {
            self.count_visit(grid, -1);
            self.pull_thread(grid, undone.opposite());
        }
        maze.walk()[shared..].iter().for_each(|&direction| self.step(grid, direction));
    }

    /// Follows one move, at a cost that does not grow with the game.
    pub fn step(&mut self, grid: &Grid, direction: Direction) {
        self.walk.push(direction);
        self.pull_thread(grid, direction);
        self.count_visit(grid, 1);
    }

    fn pull_thread(&mut self, grid: &Grid, direction: Direction) {
        let next = grid.step(self.ball, direction).unwrap_or(self.ball);
        if self.thread.pop_if(|last| *last == direction.opposite()).is_some() {
            self.counts.entry(self.ball).or_default().on_thread -= 1;
        } else {
            self.thread.push(direction);
            self.counts.entry(next).or_default().on_thread += 1;
        }
        self.ball = next;
    }

    fn count_visit(&mut self, grid: &Grid, change: i32) {
        self.counts.entry(self.ball).or_default().visits += change;
        if self.fog {
            for square in sight(grid, self.ball) {
                self.counts.entry(square).or_default().seen_from += change;
            }
        }
    }

    pub fn print(&self, square: Cell) -> Option<Print> {
        let counts = self.counts.get(&square).filter(|counts| counts.visits > 0)?;
        Some(if counts.on_thread > 0 { Print::Thread } else { Print::Abandoned })
    }

    pub fn is_fogged(&self, square: Cell) -> bool {
        self.fog && self.counts.get(&square).is_none_or(|counts| counts.seen_from == 0)
    }

    /// The moves that were spent going into dead ends and out again.
    pub fn retraced(&self) -> usize {
        self.walk.len() - self.thread.len()
    }

    /// The moves to a square that the player points at. So that pointing never solves the maze, they keep to the trail
    /// and to the straight line to the square, but for `reach` other squares; and they stay out of the fog.
    pub fn route(&self, maze: &Maze, target: Cell, reach: u32) -> Option<Vec<Direction>> {
        let (grid, ball) = (maze.position().grid(), self.ball);
        let is_in_line =
            |square: Cell| [square.row, target.row] == [ball.row; 2] || [square.col, target.col] == [ball.col; 2];
        let mut came_by = FxHashMap::from_iter([(ball, None)]);
        let mut queue = VecDeque::from([(ball, 0)]);
        while let Some((square, strayed)) = queue.pop_front().filter(|&(square, _)| square != target) {
            for (direction, next) in grid.exits(square).filter(|_| !maze.position().layout().is_goal(square)) {
                let strayed = strayed + u32::from(self.print(next).is_none() && !is_in_line(next));
                if let Entry::Vacant(unreached) = came_by.entry(next)
                    && strayed <= reach
                    && !self.is_fogged(next)
                {
                    unreached.insert(Some((direction, square)));
                    queue.push_back((next, strayed));
                }
            }
        }
        let backwards = std::iter::successors(*came_by.get(&target)?, |(_, before)| came_by[before]);
        let mut moves: Vec<Direction> = backwards.map(|(direction, _)| direction).collect();
        moves.reverse();
        Some(moves)
    }
}

/// The squares along each straight corridor, and those that touch them. Some come more than once.
fn sight(grid: &Grid, from: Cell) -> impl Iterator<Item = Cell> {
    let corridor =
        move |direction| std::iter::successors(Some(from), move |&square| grid.step(square, direction)).take(SIGHT + 1);
    let touching = |square: Cell| {
        (0..9).map(move |near| {
            Cell::new((square.row + near / 3).wrapping_sub(1), (square.col + near % 3).wrapping_sub(1))
        })
    };
    WAYS.into_iter().flat_map(corridor).flat_map(touching)
}
