//! Probabilities, perfect play and impossible positions.

use parlour_core::{Budget, Cell, Engine, Game, Limit, Rng, Seed, Status};
use parlour_mines::{Action, Grounds, Mines, Reason, Solver, Tile};

use crate::{analyse, defaults, options, position, scattered, small_games, truth};

#[test]
fn probabilities_match_brute_force() {
    // One solver for all, so that anything it wrongly remembers shows too.
    let mut solver = Solver::new(&defaults());
    for game in small_games(1500, 1) {
        let position = game.position();
        let layouts = truth::layouts(position);
        let findings = solver.survey(position, &Budget::default()).unwrap();
        for (cell, found) in position.shape().cells().zip(&findings.probabilities) {
            let risk = position.tile(cell).is_covered().then(|| truth::risk(&layouts, cell));
            assert!((found.unwrap_or(-1.0) - risk.unwrap_or(-1.0)).abs() < 1e-12, "{position} at {cell}");
            assert_eq!(findings.safe.contains(&cell), risk == Some(0.0), "{position} at {cell}");
            assert_eq!(findings.mines.contains(&cell), risk == Some(1.0), "{position} at {cell}");
        }
    }
}

#[test]
fn guesses_win_as_often_as_any_can() {
    let mut kinds = [0; 2];
    for mut game in small_games(3000, 2) {
        while let Reason::Certain { .. } = analyse(game.position()).reason {
            game.advance(analyse(game.position()).best.unwrap(), Seed(0), 0).unwrap();
        }
        let position = game.position();
        let Reason::Guess { cell, grounds, .. } = analyse(position).reason else { continue };
        if truth::covered(position).len() > 13 {
            continue;
        }
        let layouts = truth::layouts(position);
        if layouts.len() > 40 {
            continue;
        }
        let wins = truth::wins(position.shape(), truth::covered(position), &layouts);
        assert_eq!(Some(&wins[&cell]), wins.values().max(), "{position}: {cell}");
        match grounds {
            Grounds::Unavoidable(_) | Grounds::Pocket { .. } => kinds[0] += 1,
            Grounds::Endgame { wins: won, layouts: all } => {
                assert_eq!((won as usize, all as usize), (wins[&cell], layouts.len()), "{position}");
                kinds[1] += 1;
            }
            _ => panic!("{position} was not searched to the end"),
        }
    }
    assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
}

#[test]
fn a_pocket_is_played_as_well_as_it_can_be() {
    let options = options(12, 12, 36, "opening");
    let mut solver = Solver::new(&options);
    let mut pockets = 0;
    for seed in (0..600).map(Seed) {
        let mut game = Mines::deal(&options, seed).unwrap();
        loop {
            let position = game.position();
            let analysis = solver.analyse(position, &Budget::default()).unwrap();
            if let Reason::Guess { cell, grounds: Grounds::Pocket { cells, wins, layouts }, .. } = analysis.reason {
                let shape = position.shape();
                let mut numbers = truth::numbers(position);
                numbers.retain(|&(at, _)| shape.neighbours(at).any(|near| cells.contains(&near)));
                let all = truth::placements(shape, &numbers, &cells, &analysis.findings.mines, None);
                let found = truth::wins(shape, cells, &all);
                assert_eq!(
                    (found[&cell], found.values().max(), all.len()),
                    (wins as usize, Some(&(wins as usize)), layouts as usize)
                );
                pockets += 1;
            }
            let Some(best) = analysis.best else { break };
            game.advance(best, seed, 0).unwrap();
        }
    }
    assert!(pockets > 0);
}

#[test]
fn a_large_board_neither_overflows_nor_loses_mines() {
    let game = scattered(&options(200, 200, 8000, "safe"), 300, &mut Rng::new(3));
    let findings = analyse(game.position()).findings;
    let shape = game.position().shape();
    assert!(!findings.estimated);
    assert!((findings.probabilities.iter().flatten().sum::<f64>() - 8000.0).abs() < 1e-6);
    for (cell, number) in truth::numbers(game.position()) {
        let expected: f64 = shape.neighbours(cell).filter_map(|near| findings.probabilities[shape.index(near)]).sum();
        assert!((expected - f64::from(number)).abs() < 1e-9);
    }
}

#[test]
fn a_remote_chance_is_not_called_certain() {
    // Each 1 has one mine in the shared cell or two mines apart; the last arrangement is rarer than a float can say.
    let row = ".1.1.".repeat(200);
    let hidden = format!("/{}", ".".repeat(1000)).repeat(200);
    let findings = analyse(&position(&format!("1000x201x401:{row}{hidden}"))).findings;
    assert!(findings.safe.is_empty() && findings.mines.is_empty());
}

#[test]
fn a_lattice_of_numbers_gets_a_labelled_estimate() {
    let mut game = Mines::deal(&options(90, 90, 2400, "safe"), Seed(4)).unwrap();
    for cell in game.position().shape().cells().filter(|cell| cell.row % 2 == 1 && cell.col % 2 == 1) {
        if !game.layout().is_some_and(|layout| layout.has_mine(cell)) {
            let _ = game.advance(Action::Open.at(cell), Seed(4), 0);
        }
    }
    let findings = analyse(game.position()).findings;
    let layout = game.layout().unwrap();
    assert!(findings.estimated);
    assert!(
        findings.safe.iter().all(|&cell| !layout.has_mine(cell))
            && findings.mines.iter().all(|&cell| layout.has_mine(cell))
    );
    let low = layout
        .shape()
        .cells()
        .zip(&findings.probabilities)
        .filter(|(_, risk)| risk.is_some_and(|risk| risk > 0.0 && risk < 0.2));
    let (expected, found) =
        low.fold((0.0, 0.0), |sums, (cell, risk)| (sums.0 + risk.unwrap(), sums.1 + f64::from(layout.has_mine(cell))));
    assert!((found / expected - 1.0).abs() < 0.25, "{found} mines where {expected} were expected");
}

#[test]
fn an_impossible_position_names_its_cause() {
    for (written, cause) in [
        ("2x2x3:4./..", "the 4 at 1,1 touches 3 hidden cells"),
        ("4x2x3:..../03..", "the 0 at 2,1 and the 3 at 2,2 cannot both be met"),
        ("5x3x6:...../15.../.....", "the 1 at 2,1 and the 5 at 2,2 cannot both be met"),
        ("7x1x1:.1...1.", "the numbers need at least 2 mines, but the board has 1"),
        ("4x1x3:.1..", "the numbers leave room for 2 mines, but the board has 3"),
    ] {
        let refusal = Solver::new(&defaults()).analyse(&position(written), &Budget::default()).err();
        let refusal = refusal.map_or_else(|| "possible".into(), |fault| fault.to_string());
        assert!(refusal.ends_with(cause), "{written}: {refusal}");
    }
}

#[test]
fn a_changed_number_is_refused_just_when_no_layout_fits() {
    let mut rng = Rng::new(5);
    let mut solver = Solver::new(&defaults());
    for game in small_games(1500, 6) {
        let mut written = game.position().to_string().into_bytes();
        let first = written.iter().position(|&byte| byte == b':').unwrap();
        let digits: Vec<usize> = (first..written.len()).filter(|&at| written[at].is_ascii_digit()).collect();
        written[*rng.pick(&digits).unwrap()] = b'0' + rng.below(4) as u8;
        let changed = position(std::str::from_utf8(&written).unwrap());
        assert_eq!(
            solver.analyse(&changed, &Budget::default()).is_err(),
            truth::layouts(&changed).is_empty(),
            "{changed}"
        );
    }
}

#[test]
fn a_wrong_flag_on_the_best_cell_is_taken_off() {
    let analysis = analyse(&position("4x1x1:1.F."));
    assert_eq!(analysis.findings.safe, [Cell::new(0, 2), Cell::new(0, 3)]);
    assert_eq!(analysis.best, Some(Action::Open.at(Cell::new(0, 3))));
    assert_eq!(analyse(&position("3x1x1:1.F")).best, Some(Action::Flag.at(Cell::new(0, 2))));
}

#[test]
fn analyse_makes_the_guesses_that_choose_makes() {
    let options = options(30, 16, 99, "safe");
    let mut solver = Solver::new(&options);
    let mut guesses = 0;
    for seed in (0..25).map(Seed) {
        let mut game = Mines::deal(&options, seed).unwrap();
        while let Some(play) = solver.choose(game.position(), 0, &Budget::default()).unwrap() {
            let analysis = analyse(&position(&game.position().to_string()));
            if analysis.findings.safe.is_empty() {
                assert_eq!(analysis.best, Some(play));
                guesses += 1;
            } else {
                assert!(analysis.findings.safe.contains(&play.cell));
            }
            game.advance(play, seed, 0).unwrap();
        }
    }
    assert!(guesses > 50);
}

#[test]
fn the_smallest_budget_still_plays_legal_moves() {
    let options = options(16, 16, 40, "safe");
    let mut solver = Solver::new(&options);
    let mut wins = 0;
    for seed in (0..100).map(Seed) {
        let mut game = Mines::deal(&options, seed).unwrap();
        while let Some(play) = solver.choose(game.position(), 0, &Budget::new(Limit::Work(1))).unwrap() {
            assert_eq!(game.position().tile(play.cell), Tile::Hidden);
            game.advance(play, seed, 0).unwrap();
        }
        wins += u32::from(game.status() == Status::Won);
    }
    assert!(wins > 60, "{wins}");
}
