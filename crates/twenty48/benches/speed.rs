//! How fast the rules and the engine of 2048 are. `PARLOUR_BENCH_SCALE` multiplies the numbers of moves.

use std::hint::black_box;
use std::time::{Duration, Instant};

use parlour_core::{Audience, Budget, Difficulty, Engine, Game, Limit, Result, Rng, Seed};
use parlour_twenty48::{BENCH_POSITIONS, Board, Expectimax, Twenty48, casual_boards};

fn milliseconds<T>(job: impl FnOnce() -> Result<T>) -> Result<f64> {
    let began = Instant::now();
    black_box(job()?);
    Ok(1e3 * began.elapsed().as_secs_f64())
}

/// The mean time of a move over the first moves of a game.
fn time_a_move(limit: Limit, moves: u64) -> Result<f64> {
    let mut game = Twenty48::deal(&Twenty48::INFO.defaults(Audience::Script), Seed(1))?;
    let (mut engine, budget, mut made) = (Expectimax::default(), Budget::new(limit), 0);
    let total = milliseconds(|| {
        while let Some(best) = engine.choose(game.position(), 0, &budget)?.filter(|_| made < moves) {
            game.advance(best, Seed(1), made)?;
            made += 1;
        }
        Ok(())
    })?;
    Ok(total / made as f64)
}

fn main() -> Result<()> {
    let scale: usize = std::env::var("PARLOUR_BENCH_SCALE").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1);
    let positions = BENCH_POSITIONS.iter().map(|position| position.parse()).collect::<Result<Vec<Board>>>()?;
    let (mut engine, usual) = (Expectimax::default(), Budget::default());
    println!("| 2048 | Measured |\n|---|---|");
    println!("| The first hint, from cold | {:.1} ms |", milliseconds(|| engine.analyse(&positions[4], &usual))?);

    let boards: Vec<Board> =
        casual_boards(4, 20, Rng::new(1)).filter(|board| !board.is_stuck()).take(1000 * scale).collect();
    let slides = milliseconds(|| Ok(boards.iter().map(|board| black_box(board).slides().count()).sum::<usize>()))?;
    println!("| A slide | {:.0} ns |", 1e6 * slides / (4 * boards.len()) as f64);
    let review = milliseconds(|| {
        let moves = boards.iter().filter_map(|board| Some((board, board.slides().next()?.0)));
        moves.map(|(board, played)| Ok(engine.judge(board, played, &usual)?.loss)).sum::<Result<f64>>()
    })?;
    println!("| Judging {} moves | {review:.0} ms |", boards.len());

    let mut nodes = 0;
    let search = milliseconds(|| {
        nodes = positions.iter().filter(|board| board.size() == 4).map(|board| engine.bench(board)).sum();
        Ok(())
    })?;
    println!("| Search | {:.1} million nodes a second |", nodes as f64 / search / 1e3);
    for (ms, moves) in [(0.1, 15_000), (1.0, 2000)] {
        let spent = time_a_move(Limit::Time(Duration::from_secs_f64(ms / 1e3)), moves)?;
        println!("| Mean time of the first {moves} moves with `--ms {ms}` | {spent:.3} ms |");
    }
    let puzzles =
        milliseconds(|| Ok((0..10).filter_map(|seed| Twenty48::puzzle(Difficulty::Hard, Seed(seed))).count()))?;
    println!("| Making a hard puzzle | {:.0} ms |", puzzles / 10.0);
    Ok(())
}
