//! Trains the network that the 2048 engine embeds. The same options give the same bytes on every machine.

mod learn;
mod likeness;
mod starts;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;

use crate::learn::{Learner, practise};

const FIRST_RATE: f32 = 45.0;
const LAST_RATE: f32 = 1.0;
/// The rare patterns lose their own rows after this many tenths of the training, and the rest adapts to that.
const TENTHS_BEFORE_COMPACTING: u32 = 3;

#[derive(Parser)]
struct Arguments {
    /// Millions of moves to learn from
    #[arg(long, default_value_t = 1800, value_parser = clap::value_parser!(u32).range(10..=1_000_000))]
    millions: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The file to write, which is also kept up to date during the training
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/twenty48/data/network.bin"))]
    output: PathBuf,
}

fn main() -> Result<()> {
    let Arguments { millions, seed, output } = Arguments::parse();
    let mut learner = Learner::new(seed);
    for tenth in 1..=10 {
        for million in (tenth - 1) * millions / 10..tenth * millions / 10 {
            let left = 1.0 - million as f32 / millions as f32;
            practise(&mut learner, 1_000_000, LAST_RATE + (FIRST_RATE - LAST_RATE) * left * left.sqrt());
        }
        eprintln!("{tenth}0%: episodes failed, by number of large tiles: {:.3?}", learner.starts.failure_rates);
        if tenth == TENTHS_BEFORE_COMPACTING {
            learner.table = learner.table.compacted();
        }
        if tenth >= TENTHS_BEFORE_COMPACTING {
            std::fs::write(&output, learner.table.to_bytes()).with_context(|| output.display().to_string())?;
        }
    }
    Ok(())
}
