//! The solvers against a plain search, and so against each other.

use std::collections::{HashMap, HashSet};

use parlour_core::{Cell, Game, Step, Stopped};
use parlour_maze::{Entry, Grid, Layout, Note, Outcome, Path, Search, Solver};

use crate::support::{fewest_moves, is_optimal, load, random_layout};

fn is_step(grid: &Grid, from: Cell, to: Cell) -> bool {
    let cuts_no_corner =
        [to, Cell::new(from.row, to.col), Cell::new(to.row, from.col)].iter().all(|&square| grid.is_floor(square));
    from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)) == 1 && cuts_no_corner
}

fn check_path(layout: &Layout, path: &Path) {
    let squares: Vec<Cell> = path.squares().collect();
    assert!(squares[0] == layout.start() && layout.is_goal(squares[squares.len() - 1]));
    assert!(squares.windows(2).all(|pair| is_step(layout.grid(), pair[0], pair[1])));
    assert_eq!(squares.iter().collect::<HashSet<_>>().len(), squares.len(), "the path has a loop");
}

fn steps_of(solver: Solver, layout: &Layout) -> Vec<Step<Entry>> {
    let mut steps = Vec::new();
    let watched = Search::from(solver).observe(layout, &mut |step| {
        steps.push(step);
        Ok(())
    });
    assert_eq!(watched, Ok(Search::from(solver).solve(layout)));
    steps
}

#[test]
fn every_solver_finds_a_way_when_there_is_one() {
    for number in 0..3000 {
        let layout = random_layout(number);
        let fewest = fewest_moves(&layout);
        let is_perfect = number % 3 == 0;
        for solver in Solver::ALL {
            match Search::from(solver).solve(&layout).outcome {
                Outcome::Found(path) => {
                    check_path(&layout, &path);
                    assert_eq!(path.cost(), path.steps() as f64);
                    assert!(Some(path.steps()) == fewest || !(is_optimal(solver) || is_perfect), "{solver:?} {number}");
                }
                Outcome::NoExit => assert_eq!(fewest, None, "{solver:?} {number}"),
                Outcome::GaveUp => {
                    assert!(solver == Solver::WallFollower && (fewest.is_none() || number % 3 == 2), "{number}")
                }
            }
        }
    }
}

/// Relaxes every step until nothing changes.
fn least_diagonal_cost(layout: &Layout) -> Option<f64> {
    let mut costs = HashMap::from([(layout.start(), 0.0)]);
    let mut changed = vec![layout.start()];
    while !changed.is_empty() {
        for from in std::mem::take(&mut changed) {
            for to in (0..9)
                .map(|near| Cell::new((from.row + near / 3).wrapping_sub(1), (from.col + near % 3).wrapping_sub(1)))
            {
                let cost = costs[&from] + f64::from(from.row.abs_diff(to.row)).hypot(from.col.abs_diff(to.col).into());
                if is_step(layout.grid(), from, to) && costs.get(&to).is_none_or(|known| cost < known - 1e-9) {
                    costs.insert(to, cost);
                    changed.push(to);
                }
            }
        }
    }
    layout.goals().iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min)
}

#[test]
fn diagonal_searches_cut_no_corner_and_cost_the_least() {
    for layout in (2..1500).step_by(3).map(random_layout) {
        let least = least_diagonal_cost(&layout);
        for solver in [Solver::BreadthFirst, Solver::AStar, Solver::Greedy] {
            let solution = Search::diagonal(solver).unwrap().solve(&layout);
            assert_eq!(solution.path().is_some(), least.is_some());
            if let (Some(path), Some(least)) = (solution.path(), least) {
                check_path(&layout, path);
                assert!((path.cost() - least).abs() < 1e-6 || solver == Solver::Greedy);
            }
        }
    }
}

#[test]
fn the_steps_agree_with_the_result() {
    for layout in (0..300).map(random_layout) {
        for solver in Solver::ALL {
            let (mut waiting, mut marked) = (Vec::new(), HashSet::new());
            for step in steps_of(solver, &layout) {
                match step {
                    Step::Push(entry) => waiting.push(entry),
                    Step::Visit(entry) if entry.note == Note::Again => assert!(marked.contains(&entry.square)),
                    Step::Visit(entry) => assert!(marked.insert(entry.square) || solver == Solver::Bidirectional),
                    Step::Pop(entry) => {
                        let key = |entry: &Entry| if let Note::Priority(key) = entry.note { key as u32 } else { 0 };
                        let expected = match solver {
                            Solver::BreadthFirst | Solver::Bidirectional | Solver::DeadEndFilling => {
                                waiting.iter().position(|other| other.note == entry.note)
                            }
                            _ => (0..waiting.len()).rev().min_by_key(|&index| key(&waiting[index])),
                        };
                        assert_eq!(waiting.remove(expected.unwrap()), entry, "{solver:?}");
                    }
                    Step::Call(_) | Step::Return(_) => panic!("no solver recurses"),
                }
            }
            assert_eq!(Search::from(solver).solve(&layout).visited, marked.len() as u64, "{solver:?}");
        }
    }
}

#[test]
fn the_ball_tries_right_left_up_and_down() {
    let maze = load("#.#/.S./#G#");
    let steps = steps_of(Solver::Backtracker, maze.position().layout());
    let stack: Vec<String> = steps.iter().filter(|step| step.name() != "visit").map(Step::to_string).collect();
    assert_eq!(stack.join("; "), "push 2,2; push 2,3; pop 2,3; push 2,1; pop 2,1; push 1,2; pop 1,2; push 3,2");
}

#[test]
fn a_wall_follower_that_circles_gives_up() {
    let maze = load("#######/#S....#/#.###.#/#.#G#.#/#.#.#.#/#.....#/#######");
    let outcome = |solver| Search::from(solver).solve(maze.position().layout()).outcome;
    assert_eq!(outcome(Solver::WallFollower), Outcome::GaveUp);
    assert!(matches!(outcome(Solver::Tremaux), Outcome::Found(_)));
}

#[test]
fn an_observer_can_stop_any_solver() {
    for solver in Solver::ALL {
        assert_eq!(Search::from(solver).observe(&random_layout(0), &mut |_| Err(Stopped)), Err(Stopped));
        assert_eq!(solver.name().to_uppercase().parse(), Ok(solver));
    }
}
