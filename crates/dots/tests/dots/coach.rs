//! Reasons, judgements and puzzles, checked against plain minimax.

use std::collections::{BTreeSet, HashSet};

use parlour_core::{Budget, Cancel, Cell, Difficulty, Engine, Game, Limit, Reason as _, Rng, Seed, Verdict};
use parlour_dots::{ChainCount, Claim, Dots, DotsEngine, Edge, Offer, Position, Reason, Size, Solver};

use crate::support::{Minimax, engine, position, random_position};

/// Takes boxes until none is on offer.
fn take_all(mut position: Position) -> (BTreeSet<Cell>, Position) {
    let mut taken = BTreeSet::new();
    while let Some(edge) = { position }.open_edges().find(|&edge| position.takes_a_box(edge)) {
        taken.extend(position.closed_by(edge));
        position = position.with(edge);
    }
    (taken, position)
}

fn fewest_given(position: &Position) -> usize {
    position.open_edges().map(|edge| take_all(position.with(edge)).0.len()).min().unwrap_or(0)
}

fn check(position: &Position, best: Edge, reason: &Reason) {
    let truth = Minimax::new(position);
    let (value, lit) = (truth.value(position), BTreeSet::from_iter(reason.boxes.iter().copied()));
    let ((offered, rest), given) = (take_all(*position), take_all(position.with(best)).0);
    let safe = position.safe_edges();
    let worse = safe.iter().filter(|&&edge| truth.value_of(position, edge) < value).count();
    let (is_proved, by_taking) = (reason.lead.is_some(), offered.len() as i32 + truth.value(&rest));
    let holds = match reason.claim {
        Claim::GameOver | Claim::Unfinished(_) => false,
        Claim::TakeAll { handout } => {
            lit == offered && position.takes_a_box(best) && (value == by_taking || (handout > 0 && !is_proved))
        }
        Claim::DoubleDeal { handout, next_gift } => {
            let by_declining = offered.len() as i32 - 2 * handout as i32 - truth.value(&rest);
            lit == offered
                && next_gift == fewest_given(&rest)
                && by_declining <= value
                && (!is_proved || value == by_declining)
        }
        Claim::Safe { worse: claimed, .. } => {
            offered.is_empty() && given.is_empty() && claimed.is_none_or(|claimed| claimed == [worse, safe.len()])
        }
        Claim::WinsControl { given: count } => {
            count == given.len() && !truth.mover_wins_nimstring(&position.with(best))
        }
        Claim::Sacrifice { needed } => lit == given && !safe.is_empty() && (!needed || worse == safe.len()),
        Claim::Open { fewest, .. } => lit == given && safe.is_empty() && fewest == fewest_given(position),
    };
    assert!(holds && reason.lead.is_none_or(|lead| lead == value), "{position}: {reason:?}");
    let sentence = reason.to_string();
    assert!(sentence.is_ascii() && sentence.len() <= 135 && !reason.pointer().is_empty(), "{sentence}");
}

#[test]
fn every_reason_is_true() {
    let (mut rng, mut warm, mut kinds) = (Rng::new(5), engine(), HashSet::new());
    for round in 0..4000 {
        let position = random_position(14, &mut rng);
        // A cold engine with little work has to fall back on Nimstring and sampling.
        let analysis = match round % 5 {
            0 => engine().analyse(&position, &Budget::new(Limit::Work(rng.below(400) as u64))),
            _ => warm.analyse(&position, &Budget::default()),
        };
        let analysis = analysis.unwrap();
        check(&position, analysis.best.unwrap(), &analysis.reason);
        kinds.insert(std::mem::discriminant(&analysis.reason.claim));
    }
    assert!(kinds.len() >= 5, "{kinds:?}");
}

#[test]
fn a_claim_to_win_control_is_true() {
    let (mut rng, mut claims) = (Rng::new(10), 0);
    for _ in 0..4000 {
        let position = Offer::of(&random_position(18, &mut rng)).rest;
        let analysis = engine().analyse(&position, &Budget::new(Limit::Work(1 << (4 + rng.below(6))))).unwrap();
        if let (Claim::WinsControl { .. }, Some(best)) = (analysis.reason.claim, analysis.best) {
            check(&position, best, &analysis.reason);
            claims += 1;
        }
    }
    assert!(claims >= 3, "{claims}");
}

#[test]
fn a_double_deal_is_explained() {
    let analysis = engine().analyse(&position("2x5:111111111111111 110000 000000"), &Budget::default()).unwrap();
    assert_eq!(
        analysis.reason.to_string(),
        "Take all but two, then give those away: your opponent must then offer you at least 5 boxes. \
         Best play wins the rest by 5."
    );
    assert_eq!(analysis.findings.line[..3], ["c2-c3", "d2-d3", "f2-f3"]);
}

#[test]
fn the_long_chain_rule_names_the_winner_of_the_fight_for_control() {
    let (mut rng, mut checked) = (Rng::new(6), 0);
    while checked < 300 {
        let position = Offer::of(&random_position(14, &mut rng)).rest;
        let count = ChainCount::of(&position);
        if count.long_chains > 0
            && position.safe_edges().is_empty()
            && count.chains.iter().all(|chain| !chain.meets_junction)
        {
            let has_wish = (count.long_chains % 2 == 1) == count.mover_wants_odd;
            assert_eq!(Minimax::new(&position).mover_wins_nimstring(&position), has_wish, "{position}");
            checked += 1;
        }
    }
    // On an empty board the first side wants the dots and the long chains to add up to an even number.
    assert_eq!(
        ["3x3", "4x4", "5x5"].map(|board| ChainCount::of(&position(board)).mover_wants_odd),
        [false, true, false]
    );
}

#[test]
fn a_loss_is_what_minimax_says() {
    let (mut rng, mut engine) = (Rng::new(7), engine());
    for _ in 0..1000 {
        let position = random_position(14, &mut rng);
        let (truth, played) = (Minimax::new(&position), *rng.pick(&position.open_edges().collect::<Vec<_>>()).unwrap());
        let judgement = engine.judge(&position, played, &Budget::default()).unwrap();
        let value = truth.value(&position);
        assert_eq!((judgement.loss, judgement.exact), (f64::from(value - truth.value_of(&position, played)), true));
        assert_eq!((judgement.evaluation, truth.value_of(&position, judgement.best)), (value.into(), value));
    }
}

fn verdict(engine: &mut DotsEngine, position: &Position, played: Edge) -> Verdict {
    let judgement = engine.judge(position, played, &Budget::default()).unwrap();
    DotsEngine::SCALE.verdict(judgement.loss, judgement.exact)
}

#[test]
fn masters_own_game_is_faultless_and_a_planted_blunder_is_found() {
    let (mut master, mut judge) = (engine(), engine());
    let mut board = Position::random(Size::new(5, 5).unwrap(), 23, &mut Rng::new(8));
    while let Some(edge) = master.choose(&board, 0, &Budget::default()).unwrap() {
        assert_eq!(verdict(&mut judge, &board, edge), Verdict::Best, "{board}");
        board = board.with(edge);
    }
    let greedy = position("2x5:111111111111111 111100 000000");
    assert_eq!(verdict(&mut judge, &greedy, greedy.size().parse_edge("e2-e3").unwrap()), Verdict::Blunder);
}

#[test]
fn early_on_safe_edges_pass_and_a_loss_is_never_a_blunder() {
    let (mut judge, start) = (engine(), Position::random(Size::new(8, 8).unwrap(), 30, &mut Rng::new(9)));
    for &edge in &start.safe_edges()[..5] {
        assert_eq!(verdict(&mut judge, &start, edge), Verdict::Best);
    }
    let size = start.size();
    let corridor =
        (0..6).flat_map(|col| size.sides(Cell::new(0, col))[..2].to_vec()).chain([size.below(Cell::new(0, 0))]);
    let offered = corridor.fold(Position::empty(size), Position::with);
    assert_eq!(verdict(&mut judge, &offered, size.parse_edge("a1-b1").unwrap()), Verdict::Mistake);
}

#[test]
fn a_puzzle_has_exactly_one_winning_edge() {
    let mut solver = Solver::new(Solver::USUAL_BYTES, 1).unwrap();
    for (difficulty, seeds) in Difficulty::ALL.into_iter().zip([40, 8, 3]) {
        for seed in 0..seeds {
            let puzzle = Dots::puzzle(difficulty, Seed(seed)).unwrap();
            let position = puzzle.game.position();
            let truth = (position.edges_left() <= 20).then(|| Minimax::new(position));
            let mut value = |edge| match &truth {
                Some(truth) => truth.value_of(position, edge),
                None => {
                    let rest = solver.solve(&position.with(edge), &Cancel::default(), |_| ()).bounds.low;
                    if position.takes_a_box(edge) { position.closed_by(edge).count() as i32 + rest } else { -rest }
                }
            };
            assert_eq!(
                position.open_edges().filter(|&edge| value(edge) > 0).collect::<Vec<_>>(),
                puzzle.answers,
                "{position}"
            );
        }
    }
}
