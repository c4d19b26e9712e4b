//! `cargo xtask benchmark`: times parlour through each interface that users call, and prints Markdown tables.

mod commands;
mod protocol;
mod screen;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Arguments {
    /// What to time [default: everything]
    parts: Vec<Part>,
    /// Multiply the size of the large inputs
    #[arg(long, default_value_t = 1)]
    scale: u32,
    /// Time this binary, and not a fresh release build
    #[arg(long)]
    binary: Option<PathBuf>,
    /// Time this terminal game's screen too: a command that is played with the arrow keys
    #[arg(long)]
    peer: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Screen,
    Stored,
    Commands,
    Protocol,
    Engines,
}

/// The crates with benchmarks of their own, and whether they can run peers from crates.io beside them.
const ENGINES: [(&str, bool); 5] = [
    ("parlour-hanoi", false),
    ("parlour-mines", true),
    ("parlour-maze", true),
    ("parlour-dots", false),
    ("parlour-twenty48", false),
];

struct Bench {
    binary: PathBuf,
    scale: u32,
}

fn main() -> Result<()> {
    let Arguments { parts, scale, binary, peer } = Arguments::parse();
    let bench = Bench { binary: xtask::parlour(binary)?, scale };
    for part in Part::value_variants().iter().filter(|part| parts.is_empty() || parts.contains(part)) {
        match part {
            Part::Screen => screen::games(&bench, &peer)?,
            Part::Stored => screen::stored_games(&bench)?,
            Part::Commands => commands::run(&bench)?,
            Part::Protocol => protocol::run(&bench)?,
            Part::Engines => ENGINES.iter().try_for_each(|(package, has_peers)| {
                println!("\n## {package}\n");
                let mut cargo = xtask::cargo();
                cargo
                    .args(["bench", "--quiet", "--bench", "*", "--package", package])
                    .env("PARLOUR_BENCH_SCALE", scale.to_string());
                xtask::run(cargo.args(has_peers.then_some("--features=peers")))
            })?,
        }
    }
    Ok(())
}

impl Bench {
    /// The side of a square whose area is `scale` times that of one with this side.
    fn side(&self, usual: u32) -> u32 {
        (f64::from(usual) * f64::from(self.scale).sqrt()) as u32
    }

    fn command(&self, home: &Path, arguments: &str) -> Result<Command> {
        let mut command = Command::new(&self.binary);
        command.args(shell_words::split(arguments)?).current_dir(home).env("PARLOUR_HOME", home);
        Ok(command)
    }

    /// From start to exit, with the output thrown away.
    fn time(&self, home: &Path, arguments: &str) -> Result<Duration> {
        let (mut command, began) = (self.command(home, arguments)?, Instant::now());
        xtask::run(command.stdin(Stdio::null()).stdout(Stdio::null()))?;
        Ok(began.elapsed())
    }

    /// Runs a command 15 times, or as often as fits in a second.
    fn repeat(&self, home: &Path, arguments: &str) -> Result<Times> {
        let (mut times, began) = (Times::default(), Instant::now());
        while times.0.is_empty() || times.0.len() < 15 && began.elapsed() < Duration::from_secs(1) {
            times.0.push(self.time(home, arguments)?);
        }
        Ok(times)
    }
}

#[derive(Default)]
struct Times(Vec<Duration>);

impl FromIterator<Duration> for Times {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        Self(times.into_iter().collect())
    }
}

impl std::fmt::Display for Times {
    /// The median in milliseconds, and the worst in brackets.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut sorted: Vec<f64> = self.0.iter().map(|time| time.as_secs_f64() * 1000.0).collect();
        sorted.sort_by(f64::total_cmp);
        let shown = |ms: f64| format!("{ms:.*}", (2.0 - ms.log10()).clamp(0.0, 3.0) as usize);
        match sorted[..] {
            [] => f.write_str("-"),
            [only] => f.write_str(&shown(only)),
            [.., worst] => write!(f, "{} ({})", shown(sorted[sorted.len() / 2]), shown(worst)),
        }
    }
}

fn heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
