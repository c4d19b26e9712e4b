//! Puzzles: positions in which exactly one edge wins.

use std::ops::Range;

use parlour_core::{Audience, Budget, Difficulty, Flow, Game, Meter, Puzzle, Result, Rng, Seed};

use super::{TABLE_BYTES, levels};
use crate::solver::{Outcome, Prover};
use crate::{Dots, Edge, Position, Size};

/// A position that takes more work than this to check is passed over.
const WORK_FOR_A_POSITION: u64 = 600_000;

pub fn puzzle(difficulty: Difficulty, seed: Seed) -> Result<Puzzle<Dots>> {
    let (side, edges_left) = match difficulty {
        Difficulty::Easy => (3, 8..13),
        Difficulty::Medium => (4, 17..23),
        Difficulty::Hard => (5, 30..35),
    };
    let (size, mut rng, mut prover) = (Size::new(side, side)?, seed.for_start(), Prover::new(TABLE_BYTES)?);
    let (position, answer) = loop {
        let position = candidate(size, edges_left.clone(), &mut rng);
        let mut meter = Budget::default().meter(WORK_FOR_A_POSITION);
        if let Ok(Some(answer)) = only_win(&position, &mut prover, &mut meter)
            && !is_obvious(&position, answer)
        {
            break (position, answer);
        }
    };
    let options =
        Dots::INFO.defaults(Audience::Player).with("rows", side)?.with("cols", side)?.with("second", "master")?;
    let task = "Find the only edge that wins most of the boxes that are left.".to_owned();
    Ok(Puzzle { game: Dots::new(position, &options)?, options, task, answers: vec![answer] })
}

/// A position from a game between two careful beginners.
fn candidate(size: Size, edges_left: Range<usize>, rng: &mut Rng) -> Position {
    let (mut position, stop) = (Position::empty(size), edges_left.start + rng.below(edges_left.len()));
    while let Some(edge) = levels::medium(&position, rng).filter(|_| position.edges_left() > stop) {
        position = position.with(edge);
    }
    position
}

fn only_win(position: &Position, prover: &mut Prover, meter: &mut Meter) -> Flow<Option<Edge>> {
    let mut winner = None;
    for edge in position.open_edges() {
        if prover.reaches(&mut Outcome::of_move(position, edge), 1, meter)? && winner.replace(edge).is_some() {
            return Ok(None);
        }
    }
    Ok(winner)
}

/// Whether a beginner would be sure to find the edge: it takes a box, or is alone in giving the least away.
fn is_obvious(position: &Position, answer: Edge) -> bool {
    let given = |edge| Outcome::of_move(position, edge).given();
    position.takes_a_box(answer) || position.open_edges().all(|edge| edge == answer || given(edge) > given(answer))
}
