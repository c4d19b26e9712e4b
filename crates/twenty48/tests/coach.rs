//! Hints and puzzles, checked with nothing but the rules.

use std::collections::HashSet;

use parlour_core::{Budget, Difficulty, Direction, Engine, Game, Limit, Reason as _, Rng, Seed};
use parlour_twenty48::{Board, Claim, Expectimax, Spawn, Twenty48, casual_boards, face};

/// The least chance of being stuck within this many new tiles, by trying everything.
fn risk_of_end(board: &Board, direction: Direction, tiles: usize) -> f64 {
    let empty: Vec<_> = slid(board, direction).empty_cells().map(|index| board.cell(index)).collect();
    let outcomes = empty.iter().flat_map(|cell| [(cell, 1, 0.9), (cell, 2, 0.1)]).map(|(cell, rank, chance)| {
        let mut game = Twenty48::from(*board);
        game.play(direction, Some(&Spawn { row: cell.row as u8, col: cell.col as u8, rank })).expect("a legal move");
        let later = |next| if tiles == 1 { 0.0 } else { risk_of_end(game.position(), next, tiles - 1) };
        chance * game.legal_moves().into_iter().map(later).fold(1.0, f64::min)
    });
    outcomes.sum::<f64>() / empty.len() as f64
}

fn slid(board: &Board, direction: Direction) -> Board {
    board.slide(direction).expect("a legal move").board
}

fn is_in_a_corner(board: &Board, tile: u64) -> bool {
    let (rows, last) = (board.faces(), board.size() - 1);
    [rows[0][0], rows[0][last], rows[last][0], rows[last][last]].contains(&tile)
}

fn has_neighbouring(board: &Board, tile: u64) -> bool {
    let (rows, size) = (board.faces(), board.size());
    let pairs = (0..size).flat_map(|line| (1..size).map(move |at| (line, at)));
    pairs.into_iter().any(|(line, at)| {
        [rows[line][at - 1], rows[line][at]] == [tile; 2] || [rows[at - 1][line], rows[at][line]] == [tile; 2]
    })
}

fn shifts(board: &Board, direction: Direction, cell: usize) -> bool {
    let mut shifted = false;
    board.slide_reporting(direction, |travel| shifted |= travel.from == cell && travel.to != cell);
    shifted
}

fn holds(board: &Board, best: Option<Direction>, claim: Claim, cells: &[usize]) -> bool {
    let Some(best) = best else { return claim == Claim::GameOver && board.is_stuck() };
    let (after, top) = (slid(board, best), face(board.top_rank()));
    let are_all = |tile| !cells.is_empty() && cells.iter().all(|&cell| face(board.ranks()[cell]) == tile);
    let count =
        |board: &Board, least| board.ranks().iter().map(|&rank| face(rank)).filter(|&tile| tile >= least).sum::<u64>();
    match claim {
        Claim::GameOver => false,
        Claim::OnlyMove => board.slides().count() == 1,
        Claim::AvoidsEnd { rival, chance } => {
            risk_of_end(board, best, 1) == 0.0 && chance > 0.0 && (risk_of_end(board, rival, 1) - chance).abs() < 1e-5
        }
        Claim::TakesCorner { tile } => {
            tile == top && are_all(tile) && !is_in_a_corner(board, tile) && is_in_a_corner(&after, tile)
        }
        Claim::HoldsCorner { rival, tile } => {
            let stays = is_in_a_corner(board, tile) && is_in_a_corner(&after, tile);
            tile == top && are_all(tile) && stays && !is_in_a_corner(&slid(board, rival), tile)
        }
        Claim::Merges { tile } => are_all(tile) && count(&after, 2 * tile) > count(board, 2 * tile),
        Claim::LinesUp { tile } => are_all(tile) && has_neighbouring(&after, tile) && !has_neighbouring(board, tile),
        Claim::HoldsTile { rival, tile } => {
            are_all(tile) && shifts(board, rival, cells[0]) && !shifts(board, best, cells[0])
        }
        Claim::MakesRoom { empty } => board.slides().all(|(direction, slid)| {
            let room = slid.board.empty_cells().count();
            if direction == best { room == empty } else { room <= empty }
        }),
        Claim::Searched { depth } => depth >= 2,
    }
}

#[test]
fn every_reason_is_true_and_fits_two_lines() {
    let (mut engine, mut kinds) = (Expectimax::default(), HashSet::new());
    let boards = [(3, 2000), (4, 5000), (5, 200)].map(|(size, count)| casual_boards(size, 3, Rng::new(7)).take(count));
    for board in boards.into_iter().flatten() {
        let analysis = engine.analyse(&board, &Budget::new(Limit::Work(300))).unwrap();
        let reason = &analysis.reason;
        assert!(holds(&board, analysis.best, reason.claim, &reason.cells), "{board}: {reason}");
        assert!(reason.to_string().len() <= 135 && reason.pointer().len() <= 76, "{reason}");
        assert!(analysis.best.is_none_or(|best| !reason.pointer().contains(&format!(" {best}"))));
        kinds.insert(std::mem::discriminant(&reason.claim));
    }
    assert_eq!(kinds.len(), 10);
}

#[test]
fn the_risk_of_a_quick_end_is_exact() {
    let crowded = casual_boards(4, 2, Rng::new(8)).filter(|board| board.empty_cells().count() == 0);
    let mut at_risk = 0;
    for board in crowded.take(150) {
        for outlook in Expectimax::default().analyse(&board, &Budget::new(Limit::Work(1))).unwrap().findings.outlooks {
            assert!((outlook.risk - risk_of_end(&board, outlook.direction, 3)).abs() < 1e-5, "{board}");
            at_risk += usize::from(outlook.risk > 0.0);
        }
    }
    assert!(at_risk > 50);
}

#[test]
fn a_puzzle_has_one_move_that_is_sure() {
    for (difficulty, tiles) in Difficulty::ALL.into_iter().zip([1, 2, 4]) {
        for seed in 0..4 {
            let puzzle = Twenty48::puzzle(difficulty, Seed(seed)).unwrap();
            let mut moves = puzzle.game.legal_moves();
            assert!(moves.len() > 1);
            moves.retain(|&direction| risk_of_end(puzzle.game.position(), direction, tiles) == 0.0);
            assert_eq!(moves, puzzle.answers);
        }
    }
}
