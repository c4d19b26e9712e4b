//! Referees a user's program: it gets the state as a line of JSON, and answers with a move on a line.

mod process;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use parlour_core::{Error, Game, Result, Seed, text};
use serde::Serialize;

pub use process::end_all;
use process::{Process, Remarks};

use crate::cli::report::State;

/// How much of a position a forfeit shows.
const LONGEST_POSITION: usize = 1200;

/// How to start a bot.
#[derive(Clone)]
pub struct BotCommand {
    words: Vec<String>,
    timeout: Duration,
}

impl BotCommand {
    /// Splits the command into words as a shell would, but no shell ever sees it.
    pub fn new(command: &str, timeout: Duration) -> anyhow::Result<Self> {
        let words =
            shell_words::split(command).with_context(|| format!("the bot's command {}", text::quote(command)))?;
        if words.is_empty() {
            bail!("the bot's command is empty");
        }
        Ok(Self { words, timeout })
    }
}

/// The side that a bot plays: the first that the options leave to a human.
pub fn seat<G: Game>(game: &G) -> Result<usize> {
    let seat = (0..2).find(|side| !game.is_computer(*side));
    seat.ok_or_else(|| Error::new("both sides are the computer's: the bot plays the one that you set to human"))
}

/// One process across games, started again only after a forfeit.
pub struct Bot {
    command: BotCommand,
    remarks: Remarks,
    process: Option<Process>,
}

#[derive(Serialize)]
struct Question {
    game: &'static str,
    number: u64,
    state: State,
}

impl Bot {
    /// `remarks` gets each line of the bot's standard error, made printable.
    pub fn new(command: BotCommand, remarks: impl Fn(String) + Send + Sync + 'static) -> Self {
        Self { command, remarks: Arc::new(remarks), process: None }
    }

    /// Starts the program if it is not running. A failure here is the user's to mend, and no forfeit.
    pub fn ready(&mut self) -> Result<()> {
        if self.process.is_none() {
            let started = Process::start(&self.command.words, Arc::clone(&self.remarks));
            let name = text::quote(&self.command.words[0]);
            self.process =
                Some(started.map_err(|fault| Error::new(format!("the bot {name} cannot be started: {fault}")))?);
        }
        Ok(())
    }

    /// Asks for a move in game `number` and plays it. An error is a forfeit, which ends the process.
    pub fn play<G: Game>(
        &mut self,
        game: &mut G,
        seed: Seed,
        number: u64,
        moves_made: u64,
    ) -> Result<(G::Move, G::Event)> {
        let question = Question { game: G::INFO.name, number, state: State::new(game, moves_made) };
        let played = self.ask(&question).and_then(|line| {
            let play = G::parse_move(game.position(), &line);
            let played = play.and_then(|play| Ok((play, game.advance(play, seed, moves_made)?)));
            played.map_err(|fault| format!("its line {} is no legal move: {fault}", text::quote(&line)))
        });
        played.map_err(|cause| {
            self.process.take().inspect(Process::kill);
            let position: String = game.position().to_string().chars().take(LONGEST_POSITION).collect();
            Error::new(format!(
                "the bot forfeits game {number} (seed {seed}) at move {}: {cause}. Position: {position}",
                moves_made + 1
            ))
        })
    }

    fn ask(&mut self, question: &Question) -> Result<String, String> {
        let line = serde_json::to_string(question).map_err(|fault| fault.to_string())? + "\n";
        self.process.as_mut().ok_or("it is not running")?.ask(line, self.command.timeout)
    }
}
