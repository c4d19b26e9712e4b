//! Minesweeper against independent truth: brute force, a plain backtracking checker and published boards.

mod coach;
mod formats;
mod no_guess;
mod rules;
mod solver;
mod truth;

use parlour_core::{Analysis, Audience, Budget, Engine, Game, Options, Rng, Seed};
use parlour_mines::{Action, Mines, Position, Solver};

fn options(width: u32, height: u32, mines: usize, start: &str) -> Options {
    let values = [
        ("width", width.to_string()),
        ("height", height.to_string()),
        ("mines", mines.to_string()),
        ("start", start.into()),
    ];
    values.into_iter().fold(defaults(), |options, (name, value)| options.with(name, value).expect("a valid option"))
}

fn defaults() -> Options {
    Mines::INFO.defaults(Audience::Script)
}

fn load(written: &str) -> Mines {
    Mines::load(written.as_bytes(), &defaults()).expect("a valid game")
}

fn position(written: &str) -> Position {
    Mines::examine(written.as_bytes(), &defaults()).expect("a valid position").0
}

fn analyse(position: &Position) -> Analysis<Mines> {
    Solver::new(&defaults()).analyse(position, &Budget::default()).expect("a possible position")
}

/// A game in which a few safe cells were opened at random, and some flags placed rightly or wrongly.
fn scattered(options: &Options, clicks: usize, rng: &mut Rng) -> Mines {
    let seed = Seed(rng.bits());
    let mut game = Mines::deal(options, seed).expect("options that fit");
    let cells: Vec<_> = game.position().shape().cells().collect();
    for click in 0..clicks {
        let cell = cells[rng.below(cells.len())];
        let is_mine = game.layout().is_some_and(|layout| layout.has_mine(cell));
        let action = if is_mine || (click > 0 && rng.below(8) == 0) { Action::Flag } else { Action::Open };
        if game.position().tile(cell).is_covered() {
            let _ = game.advance(action.at(cell), seed, 0);
        }
    }
    game
}

/// Unfinished games that are small enough for brute force.
fn small_games(count: usize, seed: u64) -> impl Iterator<Item = Mines> {
    let mut rng = Rng::new(seed);
    let games = std::iter::repeat_with(move || {
        let (width, height) = (1 + rng.below(6), 3 + rng.below(3));
        let mines = 1 + rng.below((width * height / 3).min(7));
        scattered(&options(width as u32, height as u32, mines, "safe"), 1 + rng.below(14), &mut rng)
    });
    games.filter(|game| !game.status().is_over()).take(count)
}
