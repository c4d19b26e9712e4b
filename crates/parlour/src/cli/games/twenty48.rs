//! `parlour 2048 bench`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::{ArgMatches, Command};
use parlour_core::text;
use parlour_twenty48::{BENCH_POSITIONS, Expectimax};
use serde_json::json;

use crate::cli::{Extra, args};

pub const EXTRAS: &[Extra] = &[Extra { define, run }];

fn define() -> Command {
    Command::new("bench")
        .about("Time the search on fixed positions; its node count changes only when the search does")
        .arg(args::json_arg())
}

fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let (mut engine, began) = (Expectimax::default(), Instant::now());
    let mut nodes = 0;
    for position in BENCH_POSITIONS {
        nodes += engine.bench(&position.parse()?);
    }
    let (positions, seconds) = (BENCH_POSITIONS.len(), began.elapsed().as_secs_f64());
    let speed = (nodes as f64 / seconds) as u64;
    if matches.get_flag("json") {
        args::print_json(
            &json!({ "positions": positions, "nodes": nodes, "seconds": seconds, "nodes_per_second": speed }),
        )?;
    } else {
        let speed = text::grouped(speed);
        writeln!(
            io::stdout(),
            "Positions: {positions}\nNodes:     {nodes}\nSeconds:   {seconds:.3}\nNodes/s:   {speed}"
        )?;
    }
    Ok(ExitCode::SUCCESS)
}
