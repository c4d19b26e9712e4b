//! Fits the chances that the 2048 engine shows to games played out, and checks them on games kept apart.

use anyhow::Result;
use clap::Parser;
use parlour_core::{Audience, Budget, Direction, Engine, Game, Limit, Rng, Seed};
use parlour_twenty48::{Board, Calibration, Expectimax, Rank, Twenty48, casual_boards};

/// Far from the seeds of the strength figures.
const FIRST_SEED: u64 = 7_000_000;
const MOVES_BETWEEN_SAMPLES: u64 = 400;
/// One in this many of the boards from whole games is spoilt by up to `MOST_SLIPS` random moves, and played out.
const SAMPLES_BETWEEN_SLIPS: usize = 8;
const MOST_SLIPS: usize = 40;

#[derive(Parser)]
struct Arguments {
    /// Whole games
    #[arg(long, default_value_t = 480)]
    games: u64,
    /// Messy boards to play out
    #[arg(long, default_value_t = 4000)]
    boards: usize,
    /// Nodes a move
    #[arg(long, default_value_t = 400)]
    nodes: u64,
}

/// A move, what the engine thought of it, and how it turned out.
struct Sample {
    board: Board,
    slid: Board,
    goal: Rank,
    safety: f64,
    reached: bool,
    is_held_out: bool,
}

impl Sample {
    fn chance(&self, calibration: &Calibration) -> f64 {
        calibration.chance(&self.slid, self.goal, self.safety)
    }
}

struct Player {
    engine: Expectimax,
    budget: Budget,
    samples: Vec<Sample>,
}

impl Player {
    /// Notes the move at this place in the engine's order, counted round, and returns it.
    fn sample(&mut self, board: &Board, place: usize, seed: Seed) -> Result<Option<Direction>> {
        let outlooks = self.engine.analyse(board, &Budget::default())?.findings.outlooks;
        Ok(outlooks.iter().cycle().nth(place).and_then(|outlook| {
            let (slid, goal) = (board.slide(outlook.direction)?.board, board.goal()?);
            self.samples.push(Sample {
                board: *board,
                slid,
                goal,
                safety: outlook.value,
                reached: false,
                is_held_out: seed.0 % 2 == 1,
            });
            Some(outlook.direction)
        }))
    }

    /// Plays the move at `first_place`, and then on until `goal` or the end. Returns the last board.
    fn play(&mut self, mut game: Twenty48, first_place: usize, goal: Option<Rank>, seed: Seed) -> Result<Board> {
        let first_sample = self.samples.len();
        self.engine.new_game(seed.for_engine());
        for made in 0.. {
            let play = match made {
                0 => self.sample(game.position(), first_place, seed)?,
                _ if goal.is_none() && made % MOVES_BETWEEN_SAMPLES == 0 => self.sample(game.position(), 0, seed)?,
                _ => self.engine.choose(game.position(), 0, &self.budget)?,
            };
            let Some(play) = play.filter(|_| Some(game.position().top_rank()) != goal) else { break };
            game.advance(play, seed, made)?;
        }
        for sample in &mut self.samples[first_sample..] {
            sample.reached = game.position().top_rank() >= sample.goal;
        }
        Ok(*game.position())
    }
}

/// The game after a run of random moves, which may pull the large tiles out of order.
fn slipped(board: Board, seed: Seed, rng: &mut Rng) -> Result<Twenty48> {
    let mut game = Twenty48::from(board);
    for made in 0..=rng.below(MOST_SLIPS) as u64 {
        let Some(&play) = rng.pick(&game.legal_moves()) else { break };
        // Counted down, so that the play that follows is not dealt the same tiles.
        game.advance(play, seed, u64::from(u32::MAX) - made)?;
    }
    Ok(game)
}

/// The hazard of each stage, from the sums of tiles at which whole games ended. None is easier than the one before.
fn stage_hazards(last_totals: &[u64]) -> [f64; Calibration::STAGES] {
    // A game that fails to make a tile often lingers until its small tiles add up to more than that tile.
    let fatal_stage = |total: u64| Calibration::stage(total).max(Calibration::stage(total.saturating_sub(512)));
    let mut least = 0.0;
    std::array::from_fn(|stage| {
        let is_of_stage = |total: &u64| Calibration::stage(*total) == stage;
        let entered = last_totals.iter().flat_map(|&last| (0..=last).step_by(512)).filter(is_of_stage).count();
        let failed = last_totals.iter().filter(|&&total| fatal_stage(total) == stage).count();
        let failure_rate = if entered == 0 { 1.0 } else { failed as f64 / entered as f64 }.min(0.97);
        least = f64::max(least, -(1.0 - failure_rate).ln());
        least
    })
}

/// Changes one number at a time for as long as that makes the outcomes likelier.
fn fit(samples: &[&Sample], stages: [f64; Calibration::STAGES]) -> Calibration {
    let calibration = |[scale, power, disorder, disorder_power]: [f64; 4]| Calibration {
        scale,
        power,
        stages,
        disorder,
        disorder_power,
    };
    let surprise = |numbers| -> f64 {
        let likelihood = |sample: &&Sample| (sample.chance(&calibration(numbers)) - f64::from(!sample.reached)).abs();
        samples.iter().map(|sample| -likelihood(sample).max(1e-4).ln()).sum()
    };
    let mut best = [1.0, 1.0, 1.0, 0.5];
    for step in (0..24).map(|round| 1.0 + 0.8f64.powi(round)) {
        for (index, factor) in (0..best.len()).flat_map(|index| [(index, step), (index, 1.0 / step)]) {
            let mut trial = best;
            trial[index] *= factor;
            if surprise(trial) < surprise(best) {
                best = trial;
            }
        }
    }
    calibration(best)
}

fn print_reliability(title: &str, samples: &[Sample], calibration: &Calibration) {
    println!("\n| {title} | Moves | Mean estimate | Reached |\n|---|---|---|---|");
    for [from, to] in [0.0, 0.25, 0.5, 0.75, 0.9, 0.99, 1.0].array_windows() {
        let is_in_band = |sample: &&Sample| sample.is_held_out && (from..to).contains(&&sample.chance(calibration));
        let band: Vec<_> = samples.iter().filter(is_in_band).collect();
        let share = |sum: f64| 100.0 * sum / band.len().max(1) as f64;
        let estimated = share(band.iter().map(|sample| sample.chance(calibration)).sum());
        let reached = share(band.iter().map(|sample| f64::from(sample.reached)).sum());
        println!("| {:.0}-{:.0}% | {} | {estimated:.1}% | {reached:.1}% |", 100.0 * from, 100.0 * to, band.len());
    }
}

fn main() -> Result<()> {
    let Arguments { games, boards, nodes } = Arguments::parse();
    let mut player =
        Player { engine: Expectimax::default(), budget: Budget::new(Limit::Work(nodes)), samples: Vec::new() };
    let options = Twenty48::INFO.defaults(Audience::Script);
    let whole_game = |seed| Ok(player.play(Twenty48::deal(&options, seed)?, 0, None, seed)?.total());
    let last_totals = (FIRST_SEED..FIRST_SEED + games).map(Seed).map(whole_game).collect::<Result<Vec<_>>>()?;
    let of_whole_games = player.samples.len();

    let mut rng = Rng::new(FIRST_SEED);
    let crowded = casual_boards(4, 12, Rng::new(FIRST_SEED + 1)).filter(|board| board.empty_cells().count() <= 2);
    for (board, seed) in crowded.step_by(23).take(boards).zip(FIRST_SEED + games..) {
        player.play(board.into(), rng.below(4), board.goal(), Seed(seed))?;
    }
    let of_small_boards = player.samples.len();

    let of_games = player.samples[..of_whole_games].iter().step_by(SAMPLES_BETWEEN_SLIPS);
    let large: Vec<_> = of_games.map(|sample| sample.board).collect();
    for (board, seed) in large.into_iter().zip((FIRST_SEED + games + boards as u64..).map(Seed)) {
        let game = slipped(board, seed, &mut rng)?;
        let goal = game.position().goal();
        player.play(game, 0, goal, seed)?;
    }

    let fitting: Vec<_> = player.samples.iter().filter(|sample| !sample.is_held_out).collect();
    let calibration = fit(&fitting, stage_hazards(&last_totals));
    println!("{calibration:.4?}");
    print_reliability("The engine's games", &player.samples[..of_whole_games], &calibration);
    print_reliability("Messy boards", &player.samples[of_whole_games..of_small_boards], &calibration);
    print_reliability("The engine's games after slips", &player.samples[of_small_boards..], &calibration);
    Ok(())
}
