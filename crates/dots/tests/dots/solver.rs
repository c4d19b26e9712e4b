//! The solver against plain minimax and against published values.

use parlour_core::{Budget, Cancel, Certainty, Engine, Limit, Rng};
use parlour_dots::{Bounds, ChainCount, Offer, Position, Size, Solution, Solver};

use crate::support::{Minimax, engine, position, random_position};

fn solve(solver: &mut Solver, position: &Position) -> Solution {
    solver.solve(position, &Cancel::default(), |_| ())
}

#[test]
fn every_move_has_the_value_that_minimax_gives() {
    let (mut rng, mut engine) = (Rng::new(1), engine());
    let (mut handouts, mut loops, mut junctions) = ([0; 5], 0, 0);
    for _ in 0..4000 {
        let position = random_position(14, &mut rng);
        let (truth, analysis) = (Minimax::new(&position), engine.analyse(&position, &Budget::default()).unwrap());
        assert_eq!(analysis.moves.len(), position.edges_left());
        for candidate in &analysis.moves {
            let expected = f64::from(truth.value_of(&position, candidate.play));
            assert_eq!((candidate.value.number.to_f64(), candidate.value.is_exact()), (expected, true), "{position}");
        }
        assert_eq!(truth.value_of(&position, analysis.best.unwrap()), truth.value(&position), "{position}");
        let count = ChainCount::of(&position);
        handouts[Offer::of(&position).handout.map_or(0, |handout| handout.boxes.len())] += 1;
        loops += usize::from(count.loops > 0);
        junctions += usize::from(count.chains.iter().any(|chain| chain.is_long() && chain.meets_junction));
    }
    assert!(
        [handouts[2], handouts[4], loops, junctions].iter().all(|&met| met > 50),
        "{handouts:?} {loops} {junctions}"
    );
}

/// One table serves all of these, so two shapes that shared a key would show.
#[test]
fn larger_positions_and_those_that_follow_them_agree_with_minimax() {
    let (mut rng, mut solver) = (Rng::new(2), Solver::new(0, 1).unwrap());
    for _ in 0..60 {
        let start = random_position(21, &mut rng);
        let truth = Minimax::new(&start);
        for drawn in (0..8).cycle().take(80) {
            let mut edges: Vec<_> = start.open_edges().collect();
            rng.shuffle(&mut edges);
            let position = edges.into_iter().take(drawn).fold(start, Position::with);
            let (solution, value) = (solve(&mut solver, &position), truth.value(&position));
            assert_eq!(solution.bounds.exact(), Some(value), "{position}");
            assert_eq!(truth.value_of(&position, solution.best.unwrap()), value, "{position}");
        }
    }
}

#[test]
fn empty_boards_have_their_published_values() {
    let strips = (1..=9).map(|cols| (format!("1x{cols}"), -(cols % 2)));
    let others = [("2x2", 2), ("2x3", -2), ("2x4", 2), ("2x5", -2), ("6x2", 2), ("3x3", -3), ("3x4", 0)];
    for (board, lead) in strips.chain(others.map(|(board, lead)| (board.to_owned(), lead))) {
        let mut solver = Solver::new(Solver::USUAL_BYTES, 1).unwrap();
        assert_eq!(solve(&mut solver, &position(&board)).bounds.exact(), Some(lead), "{board}");
    }
}

#[test]
fn threads_and_a_table_that_grows_and_fills_change_no_value() {
    let (mut rng, mut small) = (Rng::new(3), Solver::new(4 << 20, 3).unwrap());
    for _ in 0..12 {
        let position = Position::random(Size::new(5, 5).unwrap(), 21, &mut rng);
        let expected = solve(&mut Solver::new(Solver::USUAL_BYTES, 1).unwrap(), &position).bounds;
        assert_eq!(solve(&mut small, &position).bounds, expected, "{position}");
    }
}

#[test]
fn a_cancelled_solve_keeps_honest_bounds() {
    let (cancel, mut reports) = (Cancel::default(), 0);
    let solution = Solver::new(0, 2).unwrap().solve(&position("3x3"), &cancel, |_| {
        reports += 1;
        if reports == 2 {
            cancel.cancel();
        }
    });
    let Bounds { low, high } = solution.bounds;
    assert!(low <= -3 && (-3..0).contains(&high) && !solution.is_complete(&position("3x3")), "{solution:?}");
}

#[test]
fn a_search_cut_short_claims_only_what_is_true() {
    let (mut rng, mut seen) = (Rng::new(4), [0; 4]);
    for _ in 0..400 {
        let position = random_position(17, &mut rng);
        let budget = Budget::new(Limit::Work(1 + rng.below(600) as u64));
        let (truth, analysis) = (Minimax::new(&position), engine().analyse(&position, &budget).unwrap());
        let top = analysis.value.unwrap();
        assert!(!top.is_exact() || top.number.to_f64() == f64::from(truth.value(&position)), "{position}");
        assert_eq!(analysis.best, Some(analysis.moves[0].play), "{position}");
        assert!(analysis.moves.is_sorted_by(|one, other| one.value.number.to_f64() >= other.value.number.to_f64()));
        for candidate in analysis.moves {
            let (claimed, value) =
                (candidate.value.number.to_f64(), f64::from(truth.value_of(&position, candidate.play)));
            seen[candidate.value.certainty as usize] += 1;
            match candidate.value.certainty {
                Certainty::Exact => assert_eq!(claimed, value, "{position}"),
                Certainty::AtMost => assert!(value <= claimed, "{position}"),
                Certainty::AtLeast => assert!(value >= claimed, "{position}"),
                Certainty::Estimate => (),
            }
        }
    }
    assert!(
        [Certainty::Exact, Certainty::AtMost, Certainty::Estimate].iter().all(|&kind| seen[kind as usize] > 20),
        "{seen:?}"
    );
}
