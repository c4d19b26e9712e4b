//! `cargo xtask pictures [BINARY]`: the manual's pictures, taken from the real program in a pseudo-terminal.

mod svg;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use xtask::pty::Launch;

/// A picture's name, the command, and keys to press, each so many times.
type Scene = (&'static str, &'static str, &'static [(&'static str, usize)]);

/// Pauses a watch at its start.
const HOME: &str = "\x1b[H";

/// Three presses of the hint key play a move, and two show one.
const SCENES: &[Scene] = &[
    ("menu", "", &[("j", 4)]),
    ("hanoi", "hanoi -n 7 --seed 1", &[("ttt", 21), ("tt", 1)]),
    ("hanoi-watch", "hanoi watch -n 5", &[(HOME, 1), (".", 20)]),
    ("mines", "mines --level expert --seed 4", &[("ttt", 90), ("tt", 1)]),
    ("mines-watch", "mines watch --level intermediate --seed 4", &[(HOME, 1), (".", 260)]),
    ("maze", "maze --width 15 --height 9 --seed 3", &[("ttt", 60)]),
    ("maze-watch", "maze watch --seed 3", &[(".", 110)]),
    ("dots", "dots --second human --seed 2", &[("ttt", 44), ("tt", 1)]),
    ("dots-watch", "dots watch --seed 2", &[(HOME, 1), (".", 33)]),
    ("2048", "2048 --seed 1", &[("ttt", 900), ("tt", 1)]),
    ("2048-watch", "2048 watch --seed 1", &[(HOME, 1), (".", 300)]),
    ("review", "2048 --seed 5", &[("hjlk", 120), ("i", 1), ("]", 1), ("]", 1), ("]", 1)]),
];

#[derive(Parser)]
struct Arguments {
    /// Draw this binary, and not a fresh release build
    #[arg(long)]
    binary: Option<PathBuf>,
}

fn main() -> Result<()> {
    let binary = xtask::parlour(Arguments::parse().binary)?;
    let directory = xtask::root().join("docs/pictures");
    fs::create_dir_all(&directory)?;
    for (name, command, presses) in SCENES {
        let home = tempfile::tempdir()?;
        let mut pty = Launch::new(&binary, home.path()).args(command.split_whitespace()).spawn();
        pty.wait_for("Quit");
        for (keys, times) in *presses {
            pty.keys(&keys.repeat(*times)).wait_until_still(Duration::from_millis(700));
        }
        fs::write(directory.join(format!("{name}.svg")), svg::draw(&pty.screen())?)?;
    }
    Ok(())
}
