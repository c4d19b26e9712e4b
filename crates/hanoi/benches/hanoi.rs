//! Times listing and search beside their textbook baselines, and measures the plans that serve past the search's reach.

#[path = "../tests/hanoi/truth.rs"]
mod truth;

use std::error::Error;
use std::hint::black_box;
use std::io::{self, BufWriter, Read, Write};
use std::thread;
use std::time::Instant;

use parlour_core::{Budget, Engine, Rng};
use parlour_hanoi::{HanoiEngine, Peg, Position, Solver, Variant, usual_reach};

use crate::truth::Truth;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The slowest positions of 12 and 15 discs that a climb by random changes came to.
const HARDEST: [&str; 2] = ["4:111111134311", "4:111111111124311"];

fn main() -> Outcome {
    listing()?;
    search()?;
    plans()
}

fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(job()), start.elapsed().as_secs_f64())
}

/// The discs that make a job `PARLOUR_BENCH_SCALE` times as large, where each disc multiplies it by `growth`.
fn scaled(discs: u8, growth: f64) -> u8 {
    let scale = std::env::var("PARLOUR_BENCH_SCALE").ok().and_then(|scale| scale.parse().ok());
    (f64::from(discs) + f64::log(scale.unwrap_or(1.0), growth)).round() as u8
}

/// Every disc on a random peg, but the largest on the first.
fn scrambles(pegs: u8, discs: u8, count: usize, rng: &mut Rng) -> Outcome<Vec<Position>> {
    let mut scramble = || {
        let places: Vec<_> = (1..discs).map(|_| rng.below(pegs.into()) as Peg).chain([0]).collect();
        Position::new(pegs.into(), Variant::Classic, &places)
    };
    Ok((0..count).map(|_| scramble()).collect::<Result<_, _>>()?)
}

fn listing() -> Outcome {
    println!("| Listing | Into a pipe | Thrown away |\n|---|---|---|");
    let discs = scaled(28, 2.0);
    listing_row(&format!("{discs} discs by the bit trick (baseline)"), |out| {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        for number in 1..1u64 << discs {
            let (from, to) = ((number & (number - 1)) % 3, ((number | (number - 1)) + 1) % 3);
            out.write_all(&[b'1' + from as u8, b'-', b'1' + to as u8, b'\n'])?;
        }
        out.flush()
    })?;
    for (variant, discs) in
        [(Variant::Classic, discs), (Variant::Cyclic, scaled(19, 2.73)), (Variant::Adjacent, scaled(18, 3.0))]
    {
        let start = Position::new(3, variant, &vec![0; discs.into()])?;
        let solution = Solver::default().solve(&start, &start.gathered(2), &Budget::default())?;
        listing_row(&format!("{discs} discs, {}", variant.name()), |out| solution.write_moves(0, out))?;
    }
    Ok(())
}

fn listing_row(name: &str, write: impl Fn(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let (mut reader, mut writer) = io::pipe()?;
    let counter = thread::spawn(move || {
        let mut buffer = vec![0; 1 << 17];
        std::iter::from_fn(|| reader.read(&mut buffer).ok().filter(|&count| count > 0)).sum::<usize>()
    });
    let (written, piped) = timed(|| write(&mut writer));
    drop(writer);
    let gigabytes = counter.join().map_err(|_| "the reader failed")? as f64 / 1e9;
    let (discarded, unpiped) = timed(|| write(&mut io::sink()));
    println!("| {name} | {:.1} GB/s | {:.0} GB/s |", gigabytes / piped, gigabytes / unpiped);
    Ok(written.and(discarded)?)
}

fn search() -> Outcome {
    println!("\n| Search, from cold | Positions | Mean | Slowest | Exact |\n|---|---|---|---|---|");
    let mut rng = Rng::new(2027);
    let baseline = scrambles(4, 12, 1, &mut rng)?;
    search_row("4 pegs, 12 discs, plain breadth-first (baseline)", &baseline, |start| {
        Ok(Truth::new(&[start.gathered(3)]).of(start) > 0)
    })?;
    let budget = Budget::default();
    let solve = |start: &Position, goal| Ok(Solver::default().solve(start, &goal, &budget)?.is_shortest());
    let analyse = |start: &Position| {
        Ok(HanoiEngine::default().analyse(start, &budget)?.moves.iter().all(|candidate| candidate.value.is_exact()))
    };
    for (discs, count) in [(scaled(12, 4.0), 200), (scaled(15, 4.0), 20)] {
        let starts = scrambles(4, discs, count, &mut rng)?;
        search_row(&format!("4 pegs, {discs} discs, `solve`"), &starts, |start| solve(start, start.gathered(3)))?;
        search_row(&format!("4 pegs, {discs} discs, `analyse`"), &starts, analyse)?;
    }
    for written in HARDEST {
        let start = Position::read(written.as_bytes(), Variant::Classic)?;
        search_row(&format!("4 pegs, {} discs, the hardest found, `analyse`", start.discs()), &[start], analyse)?;
    }
    search_row("4 pegs, 17 discs, `solve`", &scrambles(4, 17, 5, &mut rng)?, |start| solve(start, start.gathered(3)))?;
    for pegs in 5..=8 {
        let discs = usual_reach(pegs);
        search_row(&format!("{pegs} pegs, {discs} discs, `analyse`"), &scrambles(pegs, discs, 5, &mut rng)?, analyse)?;
    }
    for (discs, count) in [(12, 20), (15, 5)] {
        let goal = scrambles(4, discs, 1, &mut rng)?[0].with(discs - 1..discs, 3);
        let starts = scrambles(4, discs, count, &mut rng)?;
        search_row(&format!("4 pegs, {discs} discs, to a scramble"), &starts, |start| solve(start, goal))?;
    }
    Ok(())
}

fn search_row(name: &str, starts: &[Position], is_exact: impl Fn(&Position) -> Outcome<bool>) -> Outcome {
    let (mut exact, mut total, mut slowest) = (0, 0.0, 0f64);
    for start in starts {
        let (outcome, seconds) = timed(|| is_exact(start));
        (exact, total, slowest) = (exact + usize::from(outcome?), total + seconds, slowest.max(seconds));
    }
    let count = starts.len();
    println!("| {name} | {count} | {:.1} ms | {:.1} ms | {exact} |", total * 1e3 / count as f64, slowest * 1e3);
    Ok(())
}

fn plans() -> Outcome {
    println!("\n| Plan without search | Positions | Length, mean and standard error | Beside |\n|---|---|---|---|");
    let mut rng = Rng::new(2028);
    for (pegs, discs, count) in [(4, 14, 50), (6, 10, 50), (4, 20, 50), (4, 30, 50), (4, 64, 50), (8, 64, 50)] {
        let is_searched = discs <= usual_reach(pegs);
        let mut solver = Solver::default();
        let ratio = |start: &Position| {
            let yardstick = if is_searched {
                solver.nearest_win(start, &Budget::default())
            } else {
                solver.plan(&start.gathered(0))
            };
            solver.plan(start).length() as f64 / yardstick.length() as f64
        };
        let ratios: Vec<f64> = scrambles(pegs, discs, count, &mut rng)?.iter().map(ratio).collect();
        let mean = ratios.iter().sum::<f64>() / count as f64;
        let error =
            (ratios.iter().map(|ratio| (ratio - mean).powi(2)).sum::<f64>() / (count * (count - 1)) as f64).sqrt();
        let yardstick = if is_searched { "the shortest" } else { "a whole tower's" };
        println!("| {pegs} pegs, {discs} discs | {count} | {mean:.2} +/- {error:.2} times | {yardstick} |");
    }
    Ok(())
}
