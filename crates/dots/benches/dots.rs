//! Times the solver from an empty table on one thread, master's moves, and a review. Given `long`, it solves the
//! empty 3x5 and 4x4 boards instead. `PARLOUR_BENCH_SCALE` multiplies the number of positions and games.

use std::time::Instant;

use parlour_core::{Audience, Budget, Cancel, Engine, Game, Result, Rng, Seed, text};
use parlour_dots::{Dots, DotsEngine, Position, Size, Solution, Solver};

const POSITIONS: f64 = 31.0;

fn main() -> Result<()> {
    let scale: f64 = std::env::var("PARLOUR_BENCH_SCALE").map_or(1.0, |scale| scale.parse().expect("a number"));
    let is_long = std::env::args().any(|argument| argument == "long");
    println!("| Solve | Positions | Lead | Median seconds | Slowest | Median work |\n|---|---|---|---|---|---|");
    for board in if is_long { ["3x5", "4x4"] } else { ["3x3", "3x4"] } {
        solve(&format!("Empty {board}"), &vec![board.parse()?; if is_long { 1 } else { 5 }])?;
    }
    if is_long {
        return Ok(());
    }
    let size = Size::new(5, 5)?;
    for drawn in [24, 22, 20, 18] {
        let seeds = 0..(POSITIONS * scale).ceil() as u64;
        let positions: Vec<_> = seeds.map(|seed| Position::random(size, drawn, &mut Rng::new(seed))).collect();
        solve(&format!("5x5, {drawn} safe edges drawn"), &positions)?;
    }
    println!("\n| Master against hard | Games | Slowest move, seconds | Slowest review, seconds |\n|---|---|---|---|");
    for (side, games) in [(4, 2.0), (5, 4.0), (8, 1.0), (12, 1.0)] {
        play(side, (games * scale).ceil() as u64)?;
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let start = Instant::now();
    work().map(|result| (start.elapsed().as_secs_f64(), result))
}

fn solve(title: &str, positions: &[Position]) -> Result<()> {
    let run = |position| timed(|| Ok(Solver::new(Solver::USUAL_BYTES, 1)?.solve(position, &Cancel::default(), drop)));
    let mut runs = positions.iter().map(run).collect::<Result<Vec<(f64, Solution)>>>()?;
    runs.sort_by(|one, other| one.0.total_cmp(&other.0));
    let ((median, solution), slowest) = (runs[runs.len() / 2], runs[runs.len() - 1].0);
    let (count, lead) = match positions.iter().all(|position| *position == positions[0]) {
        true => (1, solution.bounds.to_string()),
        false => (positions.len(), String::new()),
    };
    println!("| {title} | {count} | {lead} | {median:.4} | {slowest:.3} | {} |", text::grouped(solution.work));
    Ok(())
}

fn play(side: u32, games: u64) -> Result<()> {
    let options =
        Dots::INFO.defaults(Audience::Script).with("rows", side)?.with("cols", side)?.with("second", "hard")?;
    let (budget, mut slowest_move, mut slowest_review) = (Budget::default(), 0.0, 0.0);
    for seed in (0..games).map(Seed) {
        let (mut game, mut review) = (Dots::deal(&options, seed)?, 0.0);
        let (mut player, mut judge) = (DotsEngine::seeded(&options, seed), DotsEngine::seeded(&options, seed));
        while let (seconds, Some(edge)) = timed(|| player.choose(game.position(), game.side(), &budget))? {
            slowest_move = seconds.max(slowest_move);
            review += timed(|| judge.judge(game.position(), edge, &budget))?.0;
            game.play(edge, None)?;
        }
        slowest_review = review.max(slowest_review);
    }
    println!("| {side}x{side} | {games} | {slowest_move:.2} | {slowest_review:.2} |");
    Ok(())
}
