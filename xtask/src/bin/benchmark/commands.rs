//! The command line, from start to exit.

use anyhow::Result;

use crate::{Bench, heading};

pub fn run(bench: &Bench) -> Result<()> {
    let (home, scale) = (tempfile::tempdir()?, bench.scale);
    let (maze, field) = (bench.side(2000), bench.side(100));
    let (tower, discs) = ("1".repeat(64), 24 + scale.ilog2());
    let records = [
        format!("2048 simulate --max-moves {}", 1000 * scale),
        "mines simulate --level expert --start no-guess".into(),
        "dots simulate --first medium --second medium".into(),
        format!("hanoi simulate -n {}", 10 + scale.ilog2()),
        format!("maze simulate --width {field} --height {field}"),
    ];
    for command in records {
        bench.time(home.path(), &format!("{command} --games 1 --seed 1 --records ."))?;
    }
    let commands = [
        "hanoi analyse 3:11111".into(),
        format!("hanoi analyse 3:{tower}"),
        "hanoi analyse 4:213412432114".into(),
        format!("hanoi solve -n {discs}"),
        "mines analyse 4x2x2:01../01..".into(),
        format!(
            "mines generate --width {field} --height {field} --start opening --seed 1 --format id --output field.txt"
        ),
        "mines analyse field.txt".into(),
        format!("mines generate --level expert --start no-guess --count {} --threads 1 --seed 1 --json", 100 * scale),
        format!("mines simulate --level expert --games {} --threads 1 --seed 1", 200 * scale),
        format!("mines simulate --level expert --games {} --seed 1", 200 * scale),
        "maze analyse '#####/#S.G#/#####'".into(),
        format!("maze generate --width {maze} --height {maze} --seed 1 --output maze.txt"),
        format!("maze generate --width {maze} --height {maze} --seed 1 --output maze.png"),
        "maze solve maze.txt --json".into(),
        "maze solve maze.png --json".into(),
        "maze analyse maze.txt".into(),
        format!("dots analyse 5x5:{}", "0".repeat(60)),
        format!("dots solve 3x3:{}", "0".repeat(24)),
        format!("dots simulate --first hard --second medium --games {} --threads 1 --seed 1", 10 * scale),
        "2048 analyse '0 2 0 0/0 0 4 0/0 0 0 0/0 0 0 2'".into(),
        format!("2048 simulate --ms 0.1 --max-moves {} --games 1 --seed 1", 5000 * scale),
    ];
    let reviews = ["hanoi", "mines", "maze", "dots", "2048"].map(|game| format!("review {game}-1.json --json"));
    heading("The command line", &["Command", "Runs", "ms"]);
    for command in commands.iter().chain(&reviews) {
        let times = bench.repeat(home.path(), command)?;
        let shown = command.replace(&tower, "111…1").replace(&"0".repeat(60), "00…0").replace(&"0".repeat(24), "00…0");
        println!("| `parlour {shown}` | {} | {times} |", times.0.len());
    }
    Ok(())
}
