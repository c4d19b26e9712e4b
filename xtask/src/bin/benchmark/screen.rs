//! The screen in a pseudo-terminal: first frame, keys, idleness and memory.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use xtask::pty::{DOWN, LEFT, Launch, Pty, RIGHT, UP, find};

use crate::{Bench, Times, heading};

const STARTS: usize = 11;
const KEYS: usize = 12;
/// Longer than the gap between two frames of an animation.
const STILL: Duration = Duration::from_millis(40);
/// A peer's key that draws nothing for this long did nothing, and is left out.
const UNANSWERED: Duration = Duration::from_secs(1);
const ARROWS: &[&str] = &[LEFT, DOWN, RIGHT, UP];

struct Subject<'a> {
    label: String,
    words: Vec<OsString>,
    size: (u16, u16),
    /// Each must change the screen when they are pressed in turn.
    keys: &'a [&'a str],
    /// Text of the last row that is drawn; a peer has none, and its first byte counts.
    last_drawn: Option<&'a str>,
}

impl<'a> Subject<'a> {
    fn parlour(bench: &Bench, arguments: &str, size: (u16, u16), keys: &'a [&'a str]) -> Self {
        let words = std::iter::once(bench.binary.clone().into()).chain(arguments.split_whitespace().map(Into::into));
        let label = format!("`{}`, {}x{}", format!("parlour {arguments}").trim(), size.0, size.1);
        Self { label, words: words.collect(), size, keys, last_drawn: Some("Quit") }
    }

    fn start(&self, home: &Path) -> (Pty, Duration) {
        let pty = Launch::new(&self.words[0], home).args(&self.words[1..]).size(self.size.0, self.size.1).spawn();
        match self.last_drawn {
            Some(text) => {
                pty.wait_until(text, |screen| screen.rows(0, self.size.0).last()?.contains(text).then_some(()))
            }
            None => assert!(pty.writes_past(0, UNANSWERED), "{} draws nothing", self.label),
        }
        let first_frame = pty.spawned.elapsed();
        (pty, first_frame)
    }

    fn measure(&self, home: &Path) {
        let first_frames: Times = (0..STARTS).map(|_| self.start(home).1).collect();
        let (mut pty, _) = self.start(home);
        let before = processor_time(pty.wait_until_still(Duration::from_millis(150)));
        std::thread::sleep(Duration::from_millis(500));
        let idle = processor_time(&pty).zip(before).map(|(after, before)| after.saturating_sub(before));
        // Curses programs ask for the arrows in their other form.
        let introducer = if pty.screen().application_cursor() { "\x1bO" } else { "\x1b[" };
        // A peer may pause in the middle of a move, as 2048.c does before its new tile.
        let stillness = if self.last_drawn.is_some() { STILL } else { 6 * STILL };
        let press = |key: &&str| {
            let key = &key.replace("\x1b[", introducer);
            let (count, began) = (pty.wait_until_still(stillness).byte_count(), Instant::now());
            let answered = pty.keys(key).writes_past(count, UNANSWERED).then(|| began.elapsed());
            assert!(answered.is_some() || self.last_drawn.is_none(), "{} did not answer {key:?}", self.label);
            answered
        };
        let keys: Times = self.keys.iter().cycle().take(KEYS).filter_map(press).collect();
        let idle = idle.map_or("-".into(), |idle| idle.as_micros().to_string());
        println!("| {} | {first_frames} | {keys} | {idle} | {} |", self.label, resident(&pty).unwrap_or("-".into()));
    }
}

const COLUMNS: &[&str] = &["Screen", "First frame, ms", "Key, ms", "CPU in 0.5 s idle, µs", "Peak resident, MiB"];

/// Of all threads; None without Linux's `/proc`.
fn processor_time(pty: &Pty) -> Option<Duration> {
    let threads = fs::read_dir(format!("/proc/{}/task", pty.pid())).ok()?;
    let nanos = |thread: std::io::Result<fs::DirEntry>| {
        fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
    };
    threads.map(nanos).sum::<Option<u64>>().map(Duration::from_nanos)
}

fn resident(pty: &Pty) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{}/status", pty.pid())).ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(format!("{:.1}", kibibytes / 1024.0))
}

pub fn games(bench: &Bench, peers: &[String]) -> Result<()> {
    let (small, large) = ((80, 24), (200, 60));
    let (to_and_fro, walk): (&[&str], &[&str]) = (&["12", "21"], &[":right\r", ":down\r", ":left\r", ":up\r"]);
    let (field, maze) = (bench.side(300), bench.side(1000));
    let mut subjects = vec![
        Subject::parlour(bench, "", small, &[DOWN, UP]),
        Subject::parlour(bench, "hanoi --seed 1", small, to_and_fro),
        Subject::parlour(bench, "mines --level expert --seed 1", small, &["f", RIGHT]),
        Subject::parlour(bench, "maze --seed 1", small, walk),
        Subject::parlour(bench, "dots --seed 1", small, ARROWS),
        Subject::parlour(bench, "2048 --seed 1", small, ARROWS),
        Subject::parlour(bench, "maze watch --seed 1", small, &["."]),
        Subject::parlour(bench, "hanoi -n 64 --seed 1", large, to_and_fro),
        Subject::parlour(bench, &format!("mines --width {field} --height {field} --seed 1"), large, &["f", RIGHT]),
        Subject::parlour(bench, &format!("maze --width {maze} --height {maze} --seed 1"), large, walk),
        Subject::parlour(bench, "dots --rows 12 --cols 12 --seed 1", large, ARROWS),
        Subject::parlour(bench, "2048 --size 8 --seed 1", large, ARROWS),
    ];
    for peer in peers {
        let words: Vec<OsString> = shell_words::split(peer)?.into_iter().map(Into::into).collect();
        anyhow::ensure!(!words.is_empty(), "a peer needs a command");
        subjects.push(Subject {
            label: format!("`{peer}`, 80x24"),
            words,
            size: small,
            keys: ARROWS,
            last_drawn: None,
        });
    }
    heading("The screen", COLUMNS);
    for subject in &subjects {
        subject.measure(tempfile::tempdir()?.path());
    }
    while_thinking(bench)
}

/// Typing is used because its echo cannot be mistaken for a frame that the engine caused.
fn while_thinking(bench: &Bench) -> Result<()> {
    let home = tempfile::tempdir()?;
    let arguments = "dots --rows 7 --cols 7 --first master --second master --seed 1";
    fs::write(home.path().join("settings.toml"), "animation = false")?;
    let (mut pty, _) = Subject::parlour(bench, arguments, (80, 24), &[]).start(home.path());
    pty.keys(":");
    let press = |letter: char| {
        std::thread::sleep(STILL / 2);
        let (echo, began) = (format!("{letter}_"), Instant::now());
        pty.keys(&letter.to_string()).wait_until(&echo, |screen| find(screen, &echo));
        began.elapsed()
    };
    let keys: Times = ('A'..='Z').map(press).collect();
    println!("| `parlour {arguments}`, while it thinks | - | {keys} | - | {} |", resident(&pty).unwrap_or("-".into()));
    Ok(())
}

pub fn stored_games(bench: &Bench) -> Result<()> {
    let (home, each) = (tempfile::tempdir()?, 2000 * bench.scale);
    let home = home.path();
    for (game, options) in
        [("hanoi", ""), ("mines", ""), ("maze", ""), ("dots", "--first easy"), ("2048", "--size 3 --nodes 1")]
    {
        bench.time(home, &format!("{game} simulate {options} --games {each} --seed 1 --records records"))?;
        let directory = home.join("games").join(game);
        fs::create_dir_all(&directory)?;
        for (number, record) in (1..).zip(fs::read_dir(home.join("records"))?.collect::<Vec<_>>()) {
            fs::rename(record?.path(), directory.join(format!("{number:06}-000000.jsonl")))?;
        }
    }
    heading(&format!("With {} stored games", 5 * each), &["Command", "ms"]);
    println!("| `parlour stats`, with no cache | {} |", Times(vec![bench.time(home, "stats")?]));
    println!("| `parlour stats` | {} |", bench.repeat(home, "stats")?);
    println!("\n| {} |\n|{}", COLUMNS.join(" | "), "---|".repeat(COLUMNS.len()));
    Subject::parlour(bench, "", (80, 24), &[DOWN, UP]).measure(home);
    Subject::parlour(bench, "2048 --size 4", (80, 24), ARROWS).measure(home);
    let moves = 30_000 * bench.scale;
    bench.time(
        home,
        &format!("2048 simulate --size 8 --nodes 1 --games 1 --seed 1 --max-moves {moves} --records records"),
    )?;
    fs::rename(home.join("records/2048-1.json"), home.join("games/2048/999999-000000.jsonl"))?;
    let long = Subject::parlour(bench, "2048", (80, 24), ARROWS);
    Subject { label: format!("{}, resuming {moves} moves", long.label), ..long }.measure(home);
    Ok(())
}
