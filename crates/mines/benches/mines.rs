//! Prints the speed of the solver and the generator as a Markdown table. `--features peers` adds ms_toollib.

use std::hint::black_box;
use std::time::Instant;

use parlour_core::{Audience, Budget, Engine, Game, Options, Result, Seed, text};
use parlour_mines::{Mines, Move, Position, Settings, Solver};

const GAMES: u64 = 1000;
/// The games from which positions that need no guess are taken too.
const GAMES_KEPT_WHOLE: u64 = 50;

fn main() -> Result<()> {
    let scale: f64 = std::env::var("PARLOUR_BENCH_SCALE").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1.0);
    let expert = options(30, 16, 99, "safe")?;
    let mut solver = Solver::new(&expert);
    let budget = Budget::default();
    println!("| Minesweeper | Runs | Mean ms | 99th percentile | Worst |\n|---|--:|--:|--:|--:|");
    report("An expert game, played by the engine", 0..GAMES, |seed| play(&expert, seed, &mut solver, |_, _| Ok(())))?;

    let (mut games, mut guesses) = (Vec::new(), Vec::new());
    for seed in 0..GAMES {
        let (mut turns, mut surveyor) = (Vec::new(), Solver::new(&expert));
        play(&expert, seed, &mut solver, |position, played| {
            turns.extend((seed < GAMES_KEPT_WHOLE).then(|| (position.clone(), played)));
            if position.open_count() > 0 && surveyor.survey(position, &budget)?.safe.is_empty() {
                guesses.push(position.clone());
            }
            Ok(())
        })?;
        games.extend((seed < GAMES_KEPT_WHOLE).then_some(turns));
    }
    let all: Vec<Position> = games.iter().flatten().map(|(position, _)| position.clone()).collect();
    // A solver that has seen the position before this one would have little left to do.
    let fresh = || Solver::new(&expert);
    for (kind, positions) in [("any expert position", &all), ("an expert guess", &guesses)] {
        report(&format!("Exact probabilities, {kind}"), positions, |position| fresh().survey(position, &budget))?;
        #[cfg(feature = "peers")]
        peer::compare(positions, fresh())?;
        report(&format!("A hint, {kind}"), positions, |position| fresh().analyse(position, &budget))?;
    }
    report("Review of an expert game", &games, |turns| {
        let mut judge = fresh();
        turns.iter().try_for_each(|(position, played)| judge.judge(position, *played, &budget).map(drop))
    })?;

    let side = (100.0 * scale.sqrt()).min(1000.0) as u32;
    for (width, height, mines, boards) in
        [(30, 16, 99, 1000), (30, 16, 130, 200), (30, 16, 170, 200), (side, side, side * side / 5, 30)]
    {
        let settings = Settings::of(&options(width, height, mines, "no-guess")?)?;
        let name = format!("A no-guess board, {width}x{height} with {}", text::counted(mines, "mine"));
        report(&name, 0..boards, |seed| settings.lay_mines(settings.shape().centre(), Seed(seed)))?;
    }
    let large = options(side, side, side * side / 5, "no-guess")?;
    report(&format!("A no-guess {side}x{side} game, dealt and played"), 0..10, |seed| {
        play(&large, seed, &mut solver, |_, _| Ok(()))
    })
}

fn options(width: u32, height: u32, mines: u32, start: &str) -> Result<Options> {
    let defaults = Mines::INFO.defaults(Audience::Script);
    defaults.with("width", width)?.with("height", height)?.with("mines", mines)?.with("start", start)
}

fn play(
    options: &Options,
    seed: u64,
    solver: &mut Solver,
    mut see: impl FnMut(&Position, Move) -> Result<()>,
) -> Result<()> {
    let (mut game, budget) = (Mines::deal(options, Seed(seed))?, Budget::default());
    while let Some(played) = solver.choose(game.position(), 0, &budget)? {
        see(game.position(), played)?;
        game.advance(played, Seed(seed), 0)?;
    }
    Ok(())
}

/// Times one run on each input, and prints a row.
fn report<T, U>(name: &str, inputs: impl IntoIterator<Item = T>, mut run: impl FnMut(T) -> Result<U>) -> Result<()> {
    let mut times = Vec::new();
    for input in inputs {
        let began = Instant::now();
        black_box(run(input)?);
        times.push(began.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    let (runs, mean) = (times.len(), times.iter().sum::<f64>() / times.len() as f64);
    let (high, worst) = (times[runs * 99 / 100], times[runs - 1]);
    println!("| {name} | {} | {mean:.3} | {high:.3} | {worst:.3} |", text::grouped(runs));
    Ok(())
}

#[cfg(feature = "peers")]
mod peer {
    use parlour_core::{Budget, Cell, Error, Result};
    use parlour_mines::{Position, Solver, Tile};

    const HIDDEN: i32 = 10;

    /// Checks that ms_toollib gives the same probabilities, then times it.
    pub fn compare(positions: &[Position], mut solver: Solver) -> Result<()> {
        let boards: Vec<_> = positions.iter().map(|position| (board(position), position.mines() as f64)).collect();
        let solve = |(board, mines): &(Vec<Vec<i32>>, f64)| {
            // It is several times faster when it marks the evident cells first.
            let mut board = board.clone();
            ms_toollib::mark_board(&mut board, false)
                .and_then(|_| ms_toollib::cal_probability_onboard(&board, *mines))
                .map_err(|code| Error::new(format!("ms_toollib failed: {code}")))
        };
        for (position, board) in positions.iter().zip(&boards) {
            let (own, theirs) = (solver.survey(position, &Budget::default())?.probabilities, solve(board)?.0.concat());
            if own.iter().zip(theirs).any(|(own, theirs)| own.is_some_and(|own| (own - theirs).abs() > 1e-6)) {
                return Err(Error::new(format!("ms_toollib disagrees on {position}")));
            }
        }
        super::report("The same by ms_toollib", &boards, solve)
    }

    fn board(position: &Position) -> Vec<Vec<i32>> {
        let code =
            |row, col| if let Tile::Open(number) = position.tile(Cell::new(row, col)) { number.into() } else { HIDDEN };
        (0..position.shape().height())
            .map(|row| (0..position.shape().width()).map(|col| code(row, col)).collect())
            .collect()
    }
}
