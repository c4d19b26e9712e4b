//! Reasons, judgements and puzzles.

use std::collections::HashMap;

use parlour_core::{Budget, Cell, Difficulty, Engine, Game, Limit, Reason as _, Seed, Session, Verdict};
use parlour_mines::{Action, Deduction, Grounds, Mines, Position, Reason, Rule, Solver};

use crate::{analyse, defaults, load, options, position, small_games, truth};

/// Whether these numbers of a step prove all that it claims.
fn proves(position: &Position, step: &Deduction, numbers: &[(Cell, u8)]) -> bool {
    let shape = position.shape();
    let counts = step.rule == Rule::MineCount;
    let is_named = |cell: &Cell| step.safe.contains(cell) || step.mines.contains(cell);
    let is_near = |cell: &Cell| numbers.iter().any(|&(at, _)| shape.neighbours(at).any(|near| near == *cell));
    let mut cells = truth::covered(position);
    cells.retain(|cell| !step.given.contains(cell) && (counts || is_named(cell) || is_near(cell)));
    let ways = truth::placements(shape, numbers, &cells, &step.given, counts.then_some(position.mines()));
    let holds = |mines: &truth::Placement| {
        step.mines.iter().all(|cell| mines.contains(cell)) && !step.safe.iter().any(|cell| mines.contains(cell))
    };
    !ways.is_empty() && ways.iter().all(holds)
}

/// Checks a position's reason, and names the rule of its last step.
fn check_reason(position: &Position) -> Option<Rule> {
    let reason = analyse(position).reason;
    for sentence in [reason.to_string(), reason.pointer()] {
        assert!(sentence.is_ascii() && sentence.len() <= 135, "{sentence}");
    }
    let Reason::Certain { cell, proof, .. } = reason else { return None };
    assert!(proof.last.safe.contains(&cell));
    let mut proved: Vec<Cell> = Vec::new();
    for step in proof.steps.iter().chain([&proof.last]) {
        let numbers: Vec<_> = step.numbers.iter().map(|number| (number.cell, number.shown)).collect();
        assert!(numbers.iter().all(|number| truth::numbers(position).contains(number)));
        assert!(step.given.iter().all(|cell| proved.contains(cell)), "{position}: {step:?} assumes too much");
        if step.rule != Rule::MineCount || truth::covered(position).len() - step.given.len() < 26 {
            assert!(proves(position, step, &numbers), "{position}: {step:?}");
        }
        for left_out in (0..numbers.len()).filter(|_| matches!(step.rule, Rule::Pair | Rule::Group)) {
            let fewer = [&numbers[..left_out], &numbers[left_out + 1..]].concat();
            assert!(!proves(position, step, &fewer), "{position}: {step:?} has a number to spare");
        }
        proved.extend(&step.mines);
    }
    Some(proof.last.rule)
}

#[test]
fn every_reason_holds_with_no_number_to_spare() {
    let mut seen = [0; 4];
    let mut check = |game: &Mines| check_reason(game.position()).into_iter().for_each(|rule| seen[rule as usize] += 1);
    small_games(3000, 7).for_each(|game| check(&game));
    for seed in (0..60).map(Seed) {
        let mut game = Mines::deal(&options(12, 12, 30, "opening"), seed).unwrap();
        while let Some(best) = analyse(game.position()).best {
            check(&game);
            game.advance(best, seed, 0).unwrap();
        }
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

/// Whether each layout with a mine in these cells has a double that no other cell can tell from it.
fn are_inseparable(position: &Position, layouts: &[truth::Placement], cells: &[Cell]) -> bool {
    let shape = position.shape();
    let looks = |mines: &truth::Placement| -> Vec<Option<usize>> {
        let others = shape.cells().filter(|cell| !cells.contains(cell));
        others.map(|cell| (!mines.contains(&cell)).then(|| truth::shown(shape, mines, cell))).collect()
    };
    let mut doubles: HashMap<_, usize> = HashMap::new();
    for mines in layouts.iter().filter(|mines| cells.iter().any(|cell| mines.contains(cell))) {
        *doubles.entry(looks(mines)).or_default() += 1;
    }
    doubles.values().all(|&count| count > 1)
}

/// The chance that opening this cell is safe and proves another cell safe.
fn progress(position: &Position, layouts: &[truth::Placement], cell: Cell) -> f64 {
    let mut outcomes: HashMap<usize, Vec<truth::Placement>> = HashMap::new();
    for mines in layouts.iter().filter(|mines| !mines.contains(&cell)) {
        outcomes.entry(truth::shown(position.shape(), mines, cell)).or_default().push(mines.clone());
    }
    let frees = |part: &&Vec<_>| {
        truth::covered(position).into_iter().any(|other| other != cell && truth::risk(part, other) == 0.0)
    };
    outcomes.values().filter(frees).map(Vec::len).sum::<usize>() as f64 / layouts.len() as f64
}

#[test]
fn every_claim_about_a_guess_holds() {
    // So small a budget leaves most of these positions to the look-ahead.
    let (mut solver, budget) = (Solver::new(&defaults()), Budget::new(Limit::Work(10_000)));
    let (mut tosses, mut looks) = (0, 0);
    for game in small_games(2500, 11).filter(|game| truth::covered(game.position()).len() <= 19) {
        let position = game.position();
        let Reason::Guess { cell, safety, grounds } = solver.analyse(position, &budget).unwrap().reason else {
            continue;
        };
        let layouts = truth::layouts(position);
        let is_safety = |cell, safety: f64| (1.0 - truth::risk(&layouts, cell) - safety).abs() < 1e-12;
        assert!(is_safety(cell, safety) && truth::covered(position).into_iter().all(|cell| !is_safety(cell, 1.0)));
        match grounds {
            Grounds::Unavoidable(cells) => {
                assert!(are_inseparable(position, &layouts, &cells), "{position}");
                tosses += 1;
            }
            Grounds::LookAhead { progress: claimed, safer } => {
                assert!((claimed - progress(position, &layouts, cell)).abs() < 0.005, "{position}");
                assert!(safer.is_none_or(|(cell, safety)| is_safety(cell, safety)));
                looks += 1;
            }
            _ => {}
        }
    }
    assert!(tosses > 30 && looks > 30, "{tosses} and {looks}");
}

#[test]
fn reasons_read_as_they_should() {
    for (written, sentence) in [
        (
            "5x1x2:1.1..",
            "The 1 at 1,1 touches just 1 hidden cell: a mine. That completes the 1 at 1,3, so 1,4 is safe.",
        ),
        (
            "5x2x3:...../11...",
            "The 1 at 2,1 must put 1 mine in the cells that it shares with the 1 at 2,2. That completes the latter, so 1,3 is safe.",
        ),
        (
            "4x1x1:.1..",
            "Count the mines: no way to meet the numbers with exactly the 1 mine still to find puts one at 1,4.",
        ),
    ] {
        assert_eq!(analyse(&position(written)).reason.to_string(), sentence);
    }
}

fn verdict(solver: &mut Solver, position: &Position, action: Action, cell: Cell) -> Verdict {
    let judgement = solver.judge(position, action.at(cell), &Budget::default()).expect("a legal move");
    Solver::SCALE.verdict(judgement.loss, judgement.exact)
}

#[test]
fn the_engines_own_moves_cost_nothing_and_planted_ones_are_found() {
    let options = options(16, 16, 50, "safe");
    let (mut player, mut judge) = (Solver::new(&options), Solver::new(&options));
    let mut planted = 0;
    for seed in (0..30).map(Seed) {
        let mut game = Mines::deal(&options, seed).unwrap();
        while let Some(play) = player.choose(game.position(), 0, &Budget::default()).unwrap() {
            assert_eq!(
                verdict(&mut judge, game.position(), play.action, play.cell),
                Verdict::Best,
                "{}",
                game.position()
            );
            if let Some(&mine) = judge.survey(game.position(), &Budget::default()).unwrap().mines.first() {
                assert_eq!(verdict(&mut judge, game.position(), Action::Open, mine), Verdict::Blunder);
                planted += 1;
            }
            game.advance(play, seed, 0).unwrap();
        }
    }
    assert!(planted > 1000);
}

#[test]
fn a_guess_is_judged_by_the_decision() {
    let mut solver = Solver::new(&defaults());
    let needless = position("40x1x3:1.1.....................................");
    assert_eq!(verdict(&mut solver, &needless, Action::Open, Cell::new(0, 20)), Verdict::Mistake);
    assert_eq!(verdict(&mut solver, &needless, Action::Flag, Cell::new(0, 3)), Verdict::Best);
    let toss = position("2x2x1:../11");
    assert_eq!(verdict(&mut solver, &toss, Action::Open, Cell::new(0, 1)), Verdict::Best);
    let wrongly_flagged = position("3x2x1:F../1..");
    let chord = solver.judge(&wrongly_flagged, Action::Chord.at(Cell::new(1, 0)), &Budget::default()).unwrap();
    assert!((chord.loss - 2.0 / 3.0).abs() < 1e-12);
}

#[test]
fn exact_losses_match_brute_force() {
    let mut solver = Solver::new(&defaults());
    let mut compared = 0;
    for game in small_games(2500, 8).filter(|game| truth::covered(game.position()).len() <= 11) {
        let (position, layouts) = (game.position(), truth::layouts(game.position()));
        if layouts.len() > 40 || !analyse(position).findings.safe.is_empty() {
            continue;
        }
        let wins = truth::wins(position.shape(), truth::covered(position), &layouts);
        let most = *wins.values().max().unwrap() as f64;
        for (&cell, &won) in wins.iter().filter(|(cell, _)| position.tile(**cell).can_open()) {
            let judgement = solver.judge(position, Action::Open.at(cell), &Budget::default()).unwrap();
            if judgement.exact {
                assert!((judgement.loss - (1.0 - won as f64 / most)).abs() < 1e-12, "{position}: {cell}");
                compared += 1;
            }
        }
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn the_ending_says_whether_the_fatal_click_was_forced() {
    for (board, fatal, start) in [
        ("2x2:u8;2x2x1:../11", "open 1,1", "A mine at 1,1, on a forced guess with a risk of 50%."),
        ("4x1:u8;4x1x1:.1..", "open 1,1", "A mine at 1,1, on a needless guess: 1,4 was certainly safe."),
        ("4x1:0,0,u4", "open 1,2", "1,2 was a certain mine, and 1,3 was certainly safe."),
    ] {
        let mut game = load(board);
        game.advance(fatal.parse().unwrap(), Seed(0), 0).unwrap();
        assert!(game.ending(1).starts_with(start), "{}", game.ending(1));
    }
}

#[test]
fn a_puzzles_answers_are_all_its_safe_cells() {
    for (difficulty, seed) in Difficulty::ALL.into_iter().flat_map(|level| (0..15).map(move |seed| (level, Seed(seed))))
    {
        let puzzle = Mines::puzzle(difficulty, seed).unwrap();
        let answers: Vec<Cell> = puzzle.answers.iter().map(|answer| answer.cell).collect();
        assert_eq!(answers, crate::no_guess::safe_cells(puzzle.game.position()), "{}", puzzle.game.position());
        assert!(!answers.is_empty());
        let record = Session::new(puzzle.game.clone(), puzzle.options, seed).record();
        assert_eq!(Session::<Mines>::from_record(&record).unwrap().game().position(), puzzle.game.position());
    }
}
