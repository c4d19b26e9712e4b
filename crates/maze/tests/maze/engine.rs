//! The engine's values, reasons and judgements, against a plain search.

use std::collections::HashSet;
use std::sync::Arc;

use parlour_core::{Budget, Direction, Engine, Game, Number, Reason, Rng, Seed, Value, Verdict};
use parlour_maze::{Advice, Distances, Generator, Maze, MazeEngine, Plan, Position, Prospect};

use crate::support::{distances, fewest_moves, load, options, random_layout};

fn check_advice(position: &Position, advice: &Advice, moves_after: impl Fn(Direction) -> Option<u64>) {
    let (grid, ball) = (position.grid(), position.ball());
    assert!(advice.to_string().len() <= 140 && advice.pointer().len() <= 140, "{advice}");
    let Advice::Go { direction, moves, way, others } = advice else {
        assert!(*advice == Advice::NoWayOut && Direction::ALL.into_iter().all(|any| moves_after(any).is_none()));
        return;
    };
    assert_eq!((moves_after(*direction), grid.step(ball, *direction)), (Some(*moves), Some(way[0])));
    assert_eq!(others.len() + 1, grid.exits(ball).count());
    for (other, prospect) in others {
        match prospect {
            Prospect::AsShort => assert_eq!(moves_after(*other), Some(*moves)),
            Prospect::Longer(wasted) => assert_eq!(moves_after(*other), Some(moves + wasted)),
            Prospect::DeadEnd(squares) => {
                let mut blocked = grid.clone();
                blocked.set_floor(ball, false);
                let behind: HashSet<_> = distances(&blocked, grid.step(ball, *other).as_slice()).into_keys().collect();
                assert!(behind.len() == squares.len() && squares.iter().all(|square| behind.contains(square)));
                assert!(position.layout().goals().iter().all(|goal| !behind.contains(goal)));
            }
        }
    }
}

#[test]
fn values_losses_and_reasons_are_true_on_random_walks() {
    let (mut engine, budget) = (MazeEngine::new(&options()), Budget::default());
    for number in 0..400 {
        let (mut maze, mut rng) = (Maze::new(random_layout(number), &options()).unwrap(), Rng::new(number));
        let truth = distances(maze.position().grid(), maze.position().layout().goals());
        for turn in 0..40 {
            let Some(&played) = rng.pick(&maze.legal_moves()) else { break };
            // Skipping turns makes the engine jump, as review does.
            if turn % 7 < 4 {
                let position = maze.position();
                let moves_after = |direction| Some(truth.get(&position.grid().step(position.ball(), direction)?)? + 1);
                let exact = |moves: Option<u64>| moves.map(|moves| Value::exact(Number::Whole(moves.into())));
                let fewest = truth.get(&position.ball()).copied();
                let analysis = engine.analyse(position, &budget).unwrap();
                assert_eq!((analysis.value, analysis.best.and_then(moves_after)), (exact(fewest), fewest));
                assert!(
                    analysis.moves.iter().all(|candidate| Some(candidate.value) == exact(moves_after(candidate.play)))
                );
                assert_eq!(engine.choose(position, 0, &budget).unwrap(), analysis.best);
                check_advice(position, &analysis.reason, moves_after);
                let wasted = moves_after(played).unwrap_or(0) - fewest.unwrap_or(0);
                assert_eq!(engine.judge(position, played, &budget).unwrap().loss, wasted as f64);
            }
            maze.play(played, None).unwrap();
        }
    }
}

#[test]
fn the_engine_takes_the_shortest_way_and_reviews_without_a_loss() {
    let (mut engine, budget) = (MazeEngine::new(&options()), Budget::default());
    for number in 0..200 {
        let mut maze = Maze::new(random_layout(number), &options()).unwrap();
        let mut moves = 0;
        while let Some(best) = engine.choose(maze.position(), 0, &budget).unwrap() {
            assert_eq!(engine.judge(maze.position(), best, &budget).unwrap().loss, 0.0);
            maze.play(best, None).unwrap();
            moves += 1;
        }
        assert_eq!(maze.status().is_over().then_some(moves), fewest_moves(maze.position().layout()));
    }
}

#[test]
fn a_step_into_a_dead_end_is_a_blunder_and_the_hint_says_why() {
    let (maze, mut engine) = (load("#######/#..S.G#/#######"), MazeEngine::new(&options()));
    let judgement = engine.judge(maze.position(), Direction::Left, &Budget::default()).unwrap();
    assert_eq!((judgement.best, MazeEngine::SCALE.verdict(judgement.loss, true)), (Direction::Right, Verdict::Blunder));
    let reason = engine.analyse(maze.position(), &Budget::default()).unwrap().reason;
    assert_eq!(reason.to_string(), "Go right, 2 moves from the goal; left is a dead end of 2 squares.");
}

#[test]
fn distances_are_true_wherever_a_large_maze_is_asked() {
    for braid in [0.0, 0.3] {
        let layout = Arc::new(Plan { braid, ..Plan::new(90, 70, Generator::Backtracker) }.generate(Seed(3)).unwrap());
        let mut truth: Vec<_> = distances(layout.grid(), layout.goals()).into_iter().collect();
        truth.sort_unstable();
        Rng::new(1).shuffle(&mut truth);
        let mut known = Distances::new(layout);
        for (square, distance) in truth {
            assert_eq!(known.of(square), Some(distance), "{square}");
        }
    }
}
