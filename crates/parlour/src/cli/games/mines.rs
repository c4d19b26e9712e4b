//! `parlour mines generate`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{ArgMatches, Command, value_parser};
use parlour_core::{Audience, Cell, Game, Seed};
use parlour_mines::{Layout, Mines, Settings, Start, write_game_id, write_mbf};
use rayon::prelude::*;

use crate::cli::{Extra, args};
use crate::files;

pub const EXTRAS: &[Extra] = &[Extra { define, run }];

/// Boards are made and written in batches of about this many cells, so that memory stays bounded.
const BATCH_CELLS: usize = 500_000;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Rows of * and .
    Text,
    /// One board, in binary
    Mbf,
    /// A Tatham game ID, which keeps the first cell
    Id,
    /// A line a board: first and rows
    Json,
}

fn define() -> Command {
    Command::new("generate")
        .about("Write boards, with the mines shown")
        .args(args::option_args(Mines::INFO.options, Audience::Script))
        .arg(args::whole("count", 1, 1_000_000_000, "How many boards; board i has the seed plus i [default: 1]"))
        .arg(args::valued("first", "R,C", "The cell that is opened first [default: the centre]"))
        .arg(args::threads_arg("Threads [default: one for each core]"))
        .arg(
            args::valued("output", "FILE", "Write here and not to standard output")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            args::valued("format", "NAME", "How to write them [default: mbf for a .mbf file, otherwise text]")
                .value_parser(value_parser!(Format))
                .ignore_case(true),
        )
        .arg(args::json_arg().conflicts_with("format"))
}

fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let options = args::options(matches, Mines::INFO.options)?;
    let settings = Settings::of(&options)?;
    let first = match matches.get_one::<String>("first") {
        Some(written) => written.parse().and_then(|cell| settings.shape().check(cell)).context("--first")?,
        None => settings.shape().centre(),
    };
    let count = matches.get_one("count").copied().unwrap_or(1u64);
    let output = matches.get_one::<PathBuf>("output").map(PathBuf::as_path).filter(|path| *path != Path::new("-"));
    let format = match matches.get_one("format") {
        Some(&format) => format,
        None if matches.get_flag("json") => Format::Json,
        None if output.and_then(Path::extension).is_some_and(|end| end.eq_ignore_ascii_case("mbf")) => Format::Mbf,
        None => Format::Text,
    };
    if format == Format::Mbf && count > 1 {
        bail!("an MBF file holds one board, not {count}: use --json, or --format id");
    }
    let seed = args::seed(matches);
    let board = |number: u64| {
        let layout = settings.lay_mines(first, Seed(seed.0.wrapping_add(number)))?;
        written(&layout, first, format, number)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args::threads(matches).unwrap_or(0)).build()?;
    let batch = (BATCH_CELLS / settings.shape().area()).max(pool.current_num_threads());
    let mut batches = (0..count).step_by(batch).map(|start| {
        pool.install(|| (start..count.min(start + batch as u64)).into_par_iter().map(board).collect::<Result<Vec<_>>>())
    });
    // The file is left alone until there is a board for it.
    let first_batch = batches.next().transpose()?;
    let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(match output {
        Some(path) => Box::new(File::create(path).with_context(|| files::name(path))?),
        None => Box::new(io::stdout().lock()),
    });
    for boards in first_batch.map(Ok).into_iter().chain(batches) {
        boards?.iter().try_for_each(|board| out.write_all(board))?;
    }
    out.flush()?;
    if Start::of(&options) == Start::NoGuess && matches!(format, Format::Text | Format::Mbf) {
        eprintln!("Open {first} first: this format does not keep the first cell, as --format id does.");
    }
    Ok(ExitCode::SUCCESS)
}

fn written(layout: &Layout, first: Cell, format: Format, number: u64) -> Result<Vec<u8>> {
    let lines = match format {
        Format::Mbf => return Ok(write_mbf(layout)?),
        Format::Text => format!("{}{}", if number > 0 { "\n" } else { "" }, layout.rows().join("\n")),
        Format::Id => write_game_id(layout, Some(first)),
        Format::Json => serde_json::json!({"first": first, "rows": layout.rows()}).to_string(),
    };
    Ok((lines + "\n").into_bytes())
}
