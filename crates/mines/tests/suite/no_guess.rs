//! No-guess boards, played through by a checker that shares no code with the solver.

use std::collections::{BTreeMap, BTreeSet};

use parlour_core::{Cell, Game, Seed, Status};
use parlour_mines::{Action, Layout, Mines, Position, Settings, Shape, Start};

use crate::truth;

/// The cells that every number's own count proves to be mines, and to be safe.
fn evident(position: &Position) -> (BTreeSet<Cell>, BTreeSet<Cell>) {
    let hidden = |at| position.shape().neighbours(at).filter(|&near| position.tile(near).is_covered());
    let numbers = truth::numbers(position).into_iter();
    let mines: BTreeSet<Cell> = numbers
        .clone()
        .filter(|&(at, number)| hidden(at).count() == usize::from(number))
        .flat_map(|(at, _)| hidden(at))
        .collect();
    let complete =
        numbers.filter(|&(at, number)| hidden(at).filter(|near| mines.contains(near)).count() == usize::from(number));
    let safe = complete.flat_map(|(at, _)| hidden(at)).filter(|near| !mines.contains(near)).collect();
    (mines, safe)
}

/// Every certain safe cell, by listing the placements of each connected stretch of the frontier.
pub fn safe_cells(position: &Position) -> Vec<Cell> {
    let (shape, numbers) = (position.shape(), truth::numbers(position));
    let given: Vec<Cell> = evident(position).0.into_iter().collect();
    let mut left: BTreeSet<Cell> = truth::covered(position).into_iter().filter(|cell| !given.contains(cell)).collect();
    // For each stretch and each count of mines in it, the cells that can hold one.
    let mut stretches: Vec<BTreeMap<usize, BTreeSet<Cell>>> = Vec::new();
    let mut interior = BTreeSet::new();
    while let Some(start) = left.pop_first() {
        let (mut cells, mut linked, mut next) = (vec![start], Vec::new(), 0);
        while let Some(&cell) = cells.get(next) {
            for &number in numbers.iter().filter(|(at, _)| shape.neighbours(cell).any(|near| near == *at)) {
                linked.push(number);
                cells.extend(shape.neighbours(number.0).filter(|near| left.remove(near)));
            }
            next += 1;
        }
        if linked.is_empty() {
            interior.insert(start);
            continue;
        }
        linked.sort();
        linked.dedup();
        let near: Vec<Cell> = given
            .iter()
            .copied()
            .filter(|&mine| linked.iter().any(|(at, _)| shape.neighbours(*at).any(|near| near == mine)))
            .collect();
        let mut counts: BTreeMap<usize, BTreeSet<Cell>> = BTreeMap::new();
        for mines in truth::placements(shape, &linked, &cells, &near, None) {
            counts.entry(mines.len() - near.len()).or_default().extend(mines);
        }
        stretches.push(counts);
    }
    let fill = |count| (count, if count == 0 { BTreeSet::new() } else { interior.clone() });
    stretches.push((0..=interior.len().min(position.mines())).map(fill).collect());
    let mut risky: BTreeSet<Cell> = given.iter().copied().collect();
    for (index, stretch) in stretches.iter().enumerate() {
        let others = stretches.iter().enumerate().filter(|(other, _)| *other != index);
        let totals = others.fold(BTreeSet::from([given.len()]), |totals, (_, counts)| {
            totals.iter().flat_map(|total| counts.keys().map(move |count| total + count)).collect()
        });
        let fitting = stretch.iter().filter(|(count, _)| totals.iter().any(|total| total + *count == position.mines()));
        risky.extend(fitting.flat_map(|(_, cells)| cells));
    }
    truth::covered(position).into_iter().filter(|cell| !risky.contains(cell)).collect()
}

fn needs_no_guess(layout: &Layout, first: Cell) -> bool {
    let mut game = Mines::on_board(layout.clone(), Some(first)).expect("a safe first cell");
    while game.status() == Status::Playing {
        let mut safe: Vec<Cell> = evident(game.position()).1.into_iter().collect();
        if safe.is_empty() {
            safe = safe_cells(game.position());
        }
        if safe.is_empty() {
            return false;
        }
        for cell in safe {
            if game.position().tile(cell).is_covered() {
                let _ = game.advance(Action::Open.at(cell), Seed(0), 0);
            }
        }
    }
    game.status() == Status::Won
}

fn settings(width: u32, height: u32, mines: usize, start: Start) -> Settings {
    Settings::new(Shape::new(width, height).expect("a size"), mines, start).expect("room for the mines")
}

#[test]
fn no_board_needs_a_guess() {
    let sizes = [
        (9, 9, 10, 40),
        (30, 16, 99, 12),
        (30, 16, 170, 6),
        (16, 16, 130, 4),
        (9, 9, 60, 6),
        (60, 30, 400, 1),
        (20, 1, 1, 3),
    ];
    for (width, height, mines, boards) in sizes {
        for seed in 0..boards {
            let first = Cell::new(seed * 5 % height, seed * 7 % width);
            let layout = settings(width, height, mines, Start::NoGuess).lay_mines(first, Seed(seed.into())).unwrap();
            assert_eq!(layout.shape().cells().filter(|&cell| layout.has_mine(cell)).count(), mines);
            assert!(layout.shape().neighbours(first).all(|cell| !layout.has_mine(cell)));
            assert!(needs_no_guess(&layout, first), "{width}x{height} with {mines}, seed {seed}");
        }
    }
}

#[test]
fn small_boards_are_uniform_among_the_solvable() {
    let first = Cell::new(0, 0);
    let draw = |start, seed| settings(4, 4, 3, start).lay_mines(first, Seed(seed)).unwrap();
    let all: BTreeMap<_, _> =
        (0..4000).map(|seed| draw(Start::Opening, seed)).map(|layout| (layout.rows(), layout)).collect();
    assert_eq!(all.len(), 220);
    let mut counts: BTreeMap<_, f64> =
        all.into_iter().filter(|(_, layout)| needs_no_guess(layout, first)).map(|(rows, _)| (rows, 0.0)).collect();
    let kinds = counts.len() as f64;
    assert!(kinds < 200.0, "the checker passes too much");
    for seed in 0..100 * counts.len() as u64 {
        *counts.get_mut(&draw(Start::NoGuess, seed).rows()).expect("a solvable board") += 1.0;
    }
    let chi_squared: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
    assert!(chi_squared < kinds + 4.0 * (2.0 * kinds).sqrt(), "{chi_squared} for {kinds} boards");
}

#[test]
fn it_says_so_when_no_board_can_be_made() {
    let refusal = settings(2, 5, 1, Start::NoGuess).lay_mines(Cell::new(0, 0), Seed(1)).unwrap_err();
    assert!(refusal.to_string().starts_with("found no 2x5 board with 1 mine that needs no guess"));
}
