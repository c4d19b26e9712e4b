//! Trains the network that values Minesweeper guesses, by self-play from random weights.

mod fit;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use parlour_core::{Rng, Seed};
use parlour_mines::training::{Network, Sample, SelfPlay};
use parlour_mines::{Settings, Shape, Start};
use rayon::prelude::*;

/// Far above the seeds of any reported figure.
const FIRST_SEED: u64 = 1 << 40;
/// Each round's share of the games, in percent.
const ROUNDS: [u64; 7] = [1, 1, 1, 4, 13, 30, 50];
/// The first rounds play badly, so their samples are used only once, and their estimates are not trusted.
const WARM_UP_ROUNDS: usize = 3;
/// How often a guess is not the best, so that the network sees what the others lead to.
const EXPLORATION: f64 = 0.3;
/// Samples shown to the network in a round.
const LESSONS: usize = 6_000_000;

/// Trains the network that values Minesweeper guesses.
#[derive(Parser)]
struct Arguments {
    /// Games of self-play
    #[arg(long, default_value_t = 1_200_000)]
    games: u64,
    #[arg(long, default_value = "crates/mines/src/engine/network.bin")]
    output: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { games, output } = Arguments::parse();
    let mut rng = Rng::new(FIRST_SEED);
    let mut network = fit::untrained(&mut rng);
    let (mut samples, mut next_seed) = (Vec::new(), FIRST_SEED);
    for (round, share) in ROUNDS.into_iter().enumerate() {
        if round <= WARM_UP_ROUNDS {
            samples.clear();
        }
        let seeds = next_seed..next_seed + (games * share).div_ceil(100);
        next_seed = seeds.end;
        let trust = if round + 1 < WARM_UP_ROUNDS { 1.0 } else { 0.4 };
        let played =
            seeds.into_par_iter().map_init(SelfPlay::default, |player, seed| play(player, Seed(seed), &network, trust));
        let played = played.collect::<Result<Vec<_>>>()?;
        let wins = 100.0 * played.iter().map(|(chance, _)| chance).sum::<f64>() / played.len() as f64;
        samples.extend(played.into_iter().flat_map(|(_, samples)| samples));
        let error = fit::fit(&mut network, &samples, (LESSONS / samples.len().max(1)).clamp(6, 30), &mut rng);
        eprintln!("round {}: about {wins:.1}% won, {} samples, error {error:.4}", round + 1, samples.len());
    }
    std::fs::write(&output, network.to_bytes()).with_context(|| format!("cannot write {}", output.display()))
}

/// Mostly expert games, and enough others for the network to suit any board. Returns the chance of winning too.
fn play(player: &mut SelfPlay, seed: Seed, network: &Network, trust: f64) -> Result<(f64, Vec<Sample>)> {
    let mut rng = seed.for_engine();
    let (width, height, mines) = if rng.below(5) == 0 {
        let (width, height) = (8 + rng.below(23), 8 + rng.below(13));
        (width as u32, height as u32, width * height * (12 + rng.below(15)) / 100)
    } else {
        (30, 16, 99)
    };
    let start = if rng.below(3) == 0 { Start::Opening } else { Start::Safe };
    let mut samples = Vec::new();
    let chance = player.play(
        Settings::new(Shape::new(width, height)?, mines, start)?,
        seed,
        network,
        (EXPLORATION, trust),
        &mut samples,
    )?;
    Ok((chance, samples))
}
