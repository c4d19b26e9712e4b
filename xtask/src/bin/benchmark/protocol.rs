//! The engine protocol: one request at a time through pipes, as a bot's author would use it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};

use crate::{Bench, Times, heading};

const MOST_MOVES: usize = 300;

pub fn run(bench: &Bench) -> Result<()> {
    let (home, field, maze) = (tempfile::tempdir()?, bench.side(100), bench.side(300));
    let mut engine = bench.command(home.path(), "engine")?.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).context("pipes")?;
    let mut replies = BufReader::new(output).lines();
    let mut ask = |request: Json, times: &mut Times| -> Result<Json> {
        let (line, began) = (format!("{request}\n"), Instant::now());
        input.write_all(line.as_bytes())?;
        let reply = replies.next().context("the engine ended")??;
        times.0.push(began.elapsed());
        let reply: Json = serde_json::from_str(&reply)?;
        ensure!(reply["ok"] == true, "{request}: {reply}");
        Ok(reply)
    };
    heading("The protocol", &["Game", "Options", "Moves", "`new`, ms", "`move`, ms", "`analyse`, ms"]);
    for (game, options) in [
        ("hanoi", json!({})),
        ("hanoi", json!({"discs": 64, "scramble": true})),
        ("hanoi", json!({"discs": 12, "pegs": 4, "scramble": true})),
        ("mines", json!({"level": "expert", "start": "no-guess"})),
        ("mines", json!({"width": field, "height": field, "start": "opening"})),
        ("maze", json!({})),
        ("maze", json!({"width": maze, "height": maze})),
        ("dots", json!({})),
        ("dots", json!({"rows": 12, "cols": 12})),
        ("2048", json!({})),
        ("2048", json!({"size": 8})),
    ] {
        let ([mut new, mut moves, mut analyses], began): ([Times; 3], _) = (Default::default(), Instant::now());
        let mut reply = ask(json!({"cmd": "new", "game": game, "seed": 1, "options": options}), &mut new)?;
        while reply["state"]["status"] == "playing"
            && moves.0.len() < MOST_MOVES
            && began.elapsed() < Duration::from_secs(5)
        {
            let best = ask(json!({"cmd": "analyse"}), &mut analyses)?["analysis"]["best"].take();
            reply = ask(json!({"cmd": "move", "move": best}), &mut moves)?;
        }
        println!("| {game} | `{options}` | {} | {new} | {moves} | {analyses} |", moves.0.len());
    }
    drop(input);
    engine.wait()?;
    Ok(())
}
