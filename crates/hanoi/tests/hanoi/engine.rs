//! Values, reasons and judgements hold, and the engine's moves always win.

use parlour_core::{Budget, Certainty, Engine, Game, Limit, Number, Reason as _, Rng, Value, Verdict};
use parlour_hanoi::{Hanoi, HanoiEngine, Position, Reason, Variant};

use crate::truth::Truth;
use crate::{classic, random_position, tower};

fn truth_of_wins(rules: &Position) -> Truth {
    let first = if rules.variant() == Variant::Classic { 1 } else { 2 };
    Truth::new(&(first..rules.pegs()).map(|peg| rules.gathered(peg)).collect::<Vec<_>>())
}

fn moves(value: Value) -> u128 {
    let Number::Whole(moves) = value.number else { panic!("{value} is not a count") };
    moves as u128
}

fn small_games() -> impl Iterator<Item = Position> {
    let three = Variant::ALL.map(|variant| (3, variant, 6));
    let more = [(4, 9), (5, 7), (6, 6), (7, 6), (8, 5)].map(|(pegs, discs)| (pegs, Variant::Classic, discs));
    three
        .into_iter()
        .chain(more)
        .flat_map(|(pegs, variant, most)| [1, 2, 4, most].map(|discs| tower(pegs, variant, discs)))
}

/// Random starts, each followed by some of the engine's moves and some random ones.
fn wander(rules: &Position, mut visit: impl FnMut(&mut HanoiEngine, &Position)) {
    let (mut engine, mut rng) = (HanoiEngine::default(), Rng::new(rules.discs().into()));
    for _ in 0..12 {
        let mut position = random_position(rules.pegs().into(), rules.variant(), rules.discs().into(), &mut rng);
        for _ in 0..60 {
            let Some(best) = engine.choose(&position, 0, &Budget::default()).unwrap() else { break };
            visit(&mut engine, &position);
            let any = *rng.pick(&position.shifts().collect::<Vec<_>>()).unwrap();
            position = position.after(if rng.below(8) == 0 { any } else { position.check(best).unwrap() });
        }
    }
}

#[test]
fn every_value_and_every_loss_is_exact() {
    for rules in small_games() {
        let truth = truth_of_wins(&rules);
        let whole = |moves: u128| Value::exact(Number::Whole(moves as i128));
        wander(&rules, |engine, position| {
            let analysis = engine.analyse(position, &Budget::default()).unwrap();
            assert_eq!(analysis.value, Some(whole(truth.of(position))), "{position}");
            assert_eq!((Some(analysis.moves[0].play), Some(analysis.moves[0].value)), (analysis.best, analysis.value));
            assert!(analysis.moves.is_sorted_by_key(|candidate| moves(candidate.value)));
            assert_eq!(analysis.moves.len(), position.shifts().count());
            for candidate in analysis.moves {
                let by_it = 1 + truth.of(&position.after(position.check(candidate.play).unwrap()));
                assert_eq!(candidate.value, whole(by_it), "{position} {}", candidate.play);
                let judgement = engine.judge(position, candidate.play, &Budget::default()).unwrap();
                assert_eq!((judgement.loss, judgement.exact), ((by_it - truth.of(position)) as f64, true));
            }
        });
    }
}

#[test]
fn under_any_budget_a_bound_is_true_and_exact_means_exact() {
    for rules in [tower(4, Variant::Classic, 9), tower(6, Variant::Classic, 6)] {
        let (truth, mut rng, mut bounds) = (truth_of_wins(&rules), Rng::new(7), 0);
        wander(&rules, |_, position| {
            let budget = Budget::new(Limit::Work(1 << rng.below(13)));
            for candidate in HanoiEngine::default().analyse(position, &budget).unwrap().moves {
                let by_it = 1 + truth.of(&position.after(position.check(candidate.play).unwrap()));
                assert!(moves(candidate.value) >= by_it);
                assert!(moves(candidate.value) == by_it || !candidate.value.is_exact(), "{position}");
                bounds += usize::from(candidate.value.certainty == Certainty::AtMost);
            }
        });
        assert!(bounds > 100);
    }
}

#[test]
fn every_reason_holds_on_a_shortest_way() {
    let mut checked = 0;
    for rules in small_games() {
        let truth = truth_of_wins(&rules);
        let to_peg: Vec<_> = (0..rules.pegs()).map(|peg| Truth::new(&[rules.gathered(peg)])).collect();
        wander(&rules, |engine, position| {
            let analysis = engine.analyse(position, &Budget::default()).unwrap();
            let Reason::Aim(aim) = analysis.reason else { panic!("{position} is not won") };
            assert_eq!(Some(aim.first.play), analysis.best);
            assert_eq!(to_peg[usize::from(aim.target)].of(position), truth.of(position));
            assert_eq!(position.largest_difference(&position.gathered(aim.target)), Some(aim.key.disc));
            assert!(analysis.reason.to_string().len() <= 140 && analysis.reason.pointer().len() <= 76);
            // The engine's moves must keep to a shortest way, and bring about just what the reason said.
            let mut now = *position;
            loop {
                let shift = now.check(engine.choose(&now, 0, &Budget::default()).unwrap().unwrap()).unwrap();
                assert_eq!(truth.of(&now.after(shift)) + 1, truth.of(&now));
                if shift.disc == aim.key.disc {
                    assert_eq!((shift, now.pegs_of(0..shift.disc)), (aim.key, aim.waiting), "{position}");
                    break;
                }
                now = now.after(shift);
            }
            checked += 1;
        });
    }
    assert!(checked > 3000, "{checked}");
}

#[test]
fn reasons_read_well() {
    let why = |written: &str, variant| {
        let position = Position::read(written.as_bytes(), variant).unwrap();
        HanoiEngine::default().analyse(&position, &Budget::default()).unwrap().reason.to_string()
    };
    for (position, expected) in [
        ("3:11111", "Disc 5 must reach peg 3, so discs 1-4 go to peg 2 first. That starts with disc 1 to peg 3."),
        ("3:11", "Disc 2 must reach peg 3, so disc 1 goes to peg 2 first."),
        ("3:221", "Disc 3 must reach peg 3, and nothing is in its way."),
        ("3:222", "The whole tower stands on peg 2: the game is won."),
    ] {
        assert_eq!(why(position, Variant::Classic), expected);
    }
    assert_eq!(why("3:31", Variant::Cyclic), "Disc 2 must reach peg 3 by way of peg 2, and nothing is in its way.");
}

#[test]
fn a_tie_goes_to_the_last_peg() {
    for rules in [tower(3, Variant::Classic, 5), tower(4, Variant::Classic, 7), tower(5, Variant::Classic, 6)] {
        let (truth, to_last) = (truth_of_wins(&rules), Truth::new(&[rules.gathered(rules.last_peg())]));
        wander(&rules, |_, position| {
            let reason = HanoiEngine::default().analyse(position, &Budget::default()).unwrap().reason;
            let Reason::Aim(aim) = reason else { panic!("{position} is not won") };
            assert_eq!(aim.target == rules.last_peg(), to_last.of(position) == truth.of(position), "{position}");
        });
    }
}

#[test]
fn past_the_reach_of_search_the_moves_still_win_even_if_every_engine_is_new() {
    let mut rng = Rng::new(5);
    for (pegs, discs) in [(4, 24), (5, 22), (8, 20)] {
        for is_forgetful in [false, true] {
            let mut position = random_position(pegs, Variant::Classic, discs, &mut rng);
            let (mut engine, mut promised) = (HanoiEngine::default(), u128::MAX);
            let budget = Budget::new(Limit::Work(if is_forgetful { 0 } else { 2000 }));
            while !position.is_won() {
                let analysis = engine.analyse(&position, &budget).unwrap();
                let value = moves(analysis.value.unwrap());
                assert!(value < promised, "{position}");
                (promised, position) = (value, position.after(position.check(analysis.best.unwrap()).unwrap()));
                if is_forgetful {
                    engine = HanoiEngine::default();
                }
            }
        }
    }
}

#[test]
fn on_four_pegs_a_tall_tower_is_exact_all_the_way() {
    let (mut position, budget) = (tower(4, Variant::Classic, 24), Budget::new(Limit::Work(0)));
    for left in (1..=513).rev() {
        let analysis = HanoiEngine::default().analyse(&position, &budget).unwrap();
        assert_eq!(analysis.value, Some(Value::exact(Number::Whole(left))));
        position = position.after(position.check(analysis.best.unwrap()).unwrap());
    }
    assert_eq!(position.tower(0..24), Some(3));
}

#[test]
fn a_planted_blunder_is_found() {
    let position = classic("3:2211");
    let verdict = |written| {
        let play = Hanoi::parse_move(&position, written).unwrap();
        let judgement = HanoiEngine::default().judge(&position, play, &Budget::default()).unwrap();
        HanoiEngine::SCALE.verdict(judgement.loss, judgement.exact)
    };
    assert_eq!([verdict("1-3"), verdict("2-3")], [Verdict::Best, Verdict::Blunder]);
}
