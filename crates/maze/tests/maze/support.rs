//! Random mazes, and plain searches to check the fast ones against.

use std::collections::{HashMap, VecDeque};

use parlour_core::{Audience, Cell, Game, Options, Rng, Seed};
use parlour_maze::{Generator, Grid, Layout, Maze, Plan, Solver, Unit};

/// Whether the path that a solver finds is always a shortest one.
pub fn is_optimal(solver: Solver) -> bool {
    !matches!(solver, Solver::Backtracker | Solver::Greedy | Solver::WallFollower | Solver::Tremaux)
}

pub fn options() -> Options {
    Maze::INFO.defaults(Audience::Script)
}

pub fn load(position: &str) -> Maze {
    Maze::load(position.as_bytes(), &options()).expect("a maze")
}

/// In turn: a perfect maze, a braided one, and scattered walls with no border and several goals.
pub fn random_layout(number: u64) -> Layout {
    let mut rng = Rng::new(number);
    if number % 3 < 2 {
        let generator = Generator::ALL[rng.below(Generator::ALL.len())];
        let plan = Plan::new(2 + rng.below(40) as u32, 1 + rng.below(9) as u32, generator);
        let braid = (number % 3) as f64 * rng.fraction();
        return Plan { braid, no_exit: rng.below(10) == 0, ..plan }.generate(Seed(number)).expect("a maze");
    }
    let (rows, cols, walls) = (1 + rng.below(14), 2 + rng.below(70), rng.fraction() * 0.4);
    let mut grid = Grid::solid(rows, cols).expect("a grid");
    let mut squares: Vec<Cell> = grid.squares().collect();
    squares.iter().for_each(|&square| grid.set_floor(square, rng.fraction() >= walls));
    rng.shuffle(&mut squares);
    squares.truncate(2 + rng.below(3));
    squares.iter().for_each(|&square| grid.set_floor(square, true));
    Layout::new(grid, squares[0], squares[1..].to_vec(), Unit::Square).expect("a maze")
}

/// The moves to every square that can be reached.
pub fn distances(grid: &Grid, sources: &[Cell]) -> HashMap<Cell, u64> {
    let mut distances: HashMap<Cell, u64> = sources.iter().map(|&source| (source, 0)).collect();
    let mut queue: VecDeque<(Cell, u64)> = sources.iter().map(|&source| (source, 0)).collect();
    while let Some((square, distance)) = queue.pop_front() {
        for (_, next) in grid.exits(square) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

pub fn fewest_moves(layout: &Layout) -> Option<u64> {
    distances(layout.grid(), layout.goals()).get(&layout.start()).copied()
}
