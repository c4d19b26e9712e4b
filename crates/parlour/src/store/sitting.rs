//! A game that a person is playing: its session, its clock and its journal, kept in step.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use parlour_core::{Assist, Game, Record, Result, Session, text};

use super::Store;
use super::journal::Journal;
use super::record_file::{self, Amendment, LARGEST_RECORD, Retrace};
use crate::files;

pub struct Sitting<G: Game> {
    session: Session<G>,
    journal: Journal,
    /// The clock when it last stopped, and when it has run since.
    banked: Duration,
    running_since: Option<Instant>,
    /// Whether the player can see the board.
    attended: bool,
}

/// A saved game as it was found.
pub struct Found<G: Game> {
    pub session: Session<G>,
    pub clock: Duration,
    /// What is wrong with the file, if only a part of it could be read.
    pub damage: Option<String>,
    journal: Option<Journal>,
}

impl<G: Game> Found<G> {
    /// Reads a journal without taking it up.
    pub fn peek(path: &Path) -> anyhow::Result<Self> {
        Self::parse(&files::read(path, LARGEST_RECORD)?, path, None)
    }

    /// Locks and reads a journal.
    pub fn take(path: &Path) -> anyhow::Result<Self> {
        let mut journal = match Journal::open(path) {
            Ok(journal) => journal,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => bail!("it is open in another parlour"),
            // A read-only save can still be played on, and the new journal will say if it cannot be written.
            Err(_) => return Self::peek(path),
        };
        let file = journal.file().context("the journal is closed")?;
        let bytes = files::read_at_most(file, LARGEST_RECORD).with_context(|| files::name(path))?;
        if !bytes.ends_with(b"\n") {
            journal.end_line();
        }
        // Lines in UTF-8 cannot be added to a file that an editor saved as UTF-16.
        Self::parse(&bytes, path, str::from_utf8(&bytes).is_ok().then_some(journal))
    }

    fn parse(bytes: &[u8], path: &Path, journal: Option<Journal>) -> anyhow::Result<Self> {
        let (record, unreadable) = record_file::parse(bytes).with_context(|| files::name(path))?;
        let (session, illegal) = Session::salvage(&record).with_context(|| files::name(path))?;
        let damage = illegal.or(unreadable).map(|fault| format!("{}: {fault}", files::name(path)));
        let journal = journal.filter(|_| damage.is_none());
        Ok(Self { session, clock: Duration::from_millis(record.ms), damage, journal })
    }

    /// Goes on in the same journal; or in a new one if that is damaged, which is then left as it is.
    pub fn resume(self, store: &Store) -> (Sitting<G>, Option<String>) {
        let notice = self.damage.map(|damage| {
            let moves = text::counted(self.session.turns().len(), "move");
            format!("Recovered {moves} from a damaged save, which is left as it is. {damage}.")
        });
        let Some(mut journal) = self.journal else { return (Sitting::begin(self.session, self.clock, store), notice) };
        if store.latest_journal(G::INFO.name).as_deref() != Some(journal.path()) {
            journal.rename(store.next_journal(G::INFO.name));
        }
        (Sitting { session: self.session, journal, banked: self.clock, running_since: None, attended: false }, notice)
    }
}

impl<G: Game> Sitting<G> {
    /// Starts a new journal for this session.
    pub fn begin(session: Session<G>, clock: Duration, store: &Store) -> Self {
        let mut journal = Journal::new(store.next_journal(G::INFO.name));
        let started = Some(format!("{:.3}", jiff::Timestamp::now()));
        journal.append(&Record { started, ms: clock.as_millis() as u64, ..session.record() });
        Self { session, journal, banked: clock, running_since: None, attended: false }
    }

    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    pub fn game(&self) -> &G {
        self.session.game()
    }

    pub fn path(&self) -> &Path {
        self.journal.path()
    }

    pub fn is_computers_turn(&self) -> bool {
        !self.game().status().is_over() && self.game().is_computer(self.game().side())
    }

    /// Says that the game is not being saved, and why.
    pub fn save_fault(&self) -> Option<String> {
        let directory = files::name(self.path().parent().unwrap_or(self.path()));
        self.journal.fault().map(|fault| format!("This game is not being saved: {fault}, in {directory}."))
    }

    pub fn clock(&self) -> Duration {
        self.banked.saturating_add(self.running_since.map_or(Duration::ZERO, |since| since.elapsed()))
    }

    pub fn is_clock_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// The clock runs only while the player can see the board.
    pub fn set_attended(&mut self, attended: bool) {
        let was_running = self.is_clock_running();
        self.attended = attended;
        self.regulate_clock();
        if was_running && !self.is_clock_running() {
            self.write(Amendment::default());
        }
    }

    fn regulate_clock(&mut self) {
        let has_begun = !self.banked.is_zero() || self.is_clock_running() || !self.session.turns().is_empty();
        let runs =
            self.attended && has_begun && self.game().dealing_move().is_none() && !self.game().status().is_over();
        self.banked = self.clock();
        self.running_since = runs.then(Instant::now);
    }

    pub fn play(&mut self, play: G::Move) -> Result<()> {
        let clock = self.clock();
        let turn = self.session.play(play, clock.as_millis() as u64)?;
        let (dealt, ms) = (turn.deal.as_ref().map(G::Deal::to_string), turn.ms);
        self.journal.append(&Amendment { play: Some(self.session.move_name(play)), dealt, ms, ..Amendment::default() });
        self.regulate_clock();
        if !self.is_clock_running() {
            self.banked = clock;
        }
        Ok(())
    }

    /// Takes back a move, and with it the computer's replies, which it would only make again.
    pub fn undo(&mut self) -> Result<()> {
        self.retrace(Retrace::Undo)?;
        self.assist(Assist::Undo);
        let has_human = (0..2).any(|side| !self.game().is_computer(side));
        while has_human && self.is_computers_turn() && self.retrace(Retrace::Undo).is_ok() {}
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        self.retrace(Retrace::Redo)?;
        while self.is_computers_turn() && self.retrace(Retrace::Redo).is_ok() {}
        Ok(())
    }

    fn retrace(&mut self, retrace: Retrace) -> Result<()> {
        match retrace {
            Retrace::Undo => self.session.undo()?,
            Retrace::Redo => drop(self.session.redo()?),
        }
        self.regulate_clock();
        self.write(Amendment { retrace: Some(retrace), ..Amendment::default() });
        Ok(())
    }

    pub fn assist(&mut self, assist: Assist) {
        if self.session.assists.insert(assist) {
            self.write(Amendment { assist: Some(assist), ..Amendment::default() });
        }
    }

    fn write(&mut self, amendment: Amendment) {
        self.journal.append(&Amendment { ms: self.clock().as_millis() as u64, ..amendment });
    }

    /// Another game takes this one's place. One without moves is not worth keeping.
    pub fn set_aside(&mut self) {
        self.set_attended(false);
        if self.session.turns().is_empty() && self.session.undone().is_empty() {
            self.journal.discard();
        }
    }
}

impl<G: Game> Drop for Sitting<G> {
    fn drop(&mut self) {
        self.set_attended(false);
    }
}
