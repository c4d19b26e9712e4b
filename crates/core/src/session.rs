//! A game with its history: undo, redo and the record.

use std::collections::BTreeSet;

use crate::{
    Assist, Audience, Error, Game, Options, RECORD_FORMAT, Record, RecordedMove, Result, Score, Seed, refuse, text,
};

/// A move, when it was made, and what chance dealt with it.
#[derive(Clone)]
pub struct Turn<G: Game> {
    pub play: G::Move,
    pub deal: Option<G::Deal>,
    pub ms: u64,
    /// Who made it.
    pub side: usize,
    pub event: G::Event,
}

#[derive(Clone)]
pub struct Session<G: Game> {
    options: Options,
    seed: Seed,
    start: G,
    game: G,
    /// The moves made, then those that can be redone.
    turns: Vec<Turn<G>>,
    made: usize,
    pub assists: BTreeSet<Assist>,
}

impl<G: Game> Session<G> {
    pub fn deal(options: Options, seed: Seed) -> Result<Self> {
        Ok(Self::new(G::deal(&options, seed)?, options, seed))
    }

    pub fn new(start: G, options: Options, seed: Seed) -> Self {
        Self { options, seed, game: start.clone(), start, turns: Vec::new(), made: 0, assists: BTreeSet::new() }
    }

    /// Replays a record under the rules, and refuses it at the first move that breaks them.
    pub fn from_record(record: &Record) -> Result<Self> {
        match Self::salvage(record)? {
            (session, None) => Ok(session),
            (_, Some(fault)) => Err(fault),
        }
    }

    /// Replays a record as far as it keeps the rules, and says what stopped it.
    pub fn salvage(record: &Record) -> Result<(Self, Option<Error>)> {
        if record.game != G::INFO.name {
            refuse!("this is a record of {}, not of {}", text::quote(&record.game), G::INFO.name);
        }
        let options = G::INFO.defaults(Audience::Script).with_all(&record.options)?;
        let start = G::load(record.start.as_bytes(), &options).map_err(|fault| fault.at("the start"))?;
        let mut session = Self::new(start, options, record.seed);
        session.assists = record.assists.clone();
        let fault = record.moves.iter().chain(record.undone.iter().rev()).try_for_each(|recorded| {
            let number = session.made + 1;
            session
                .replay(recorded)
                .map_err(|fault| fault.at(format!("move {number} ({})", text::quote(&recorded.play))))
        });
        session.seek(session.made.min(record.moves.len()));
        Ok((session, fault.err()))
    }

    fn replay(&mut self, recorded: &RecordedMove) -> Result<()> {
        let play = G::parse_move(self.game.position(), &recorded.play)?;
        let deal = recorded.dealt.as_deref().map(str::parse).transpose()?;
        self.push(play, deal, recorded.ms).map(drop)
    }

    /// Plays a move at this time on the clock, and forgets what could be redone. A refusal changes nothing.
    pub fn play(&mut self, play: G::Move, ms: u64) -> Result<&Turn<G>> {
        let deal = self.game.roll(play, self.seed, self.made as u64)?;
        self.push(play, deal, ms)
    }

    fn push(&mut self, play: G::Move, deal: Option<G::Deal>, ms: u64) -> Result<&Turn<G>> {
        let side = self.game.side();
        let event = self.game.play(play, deal.as_ref())?;
        self.turns.truncate(self.made);
        self.turns.push(Turn { play, deal, ms, side, event });
        self.made += 1;
        Ok(&self.turns[self.made - 1])
    }

    pub fn undo(&mut self) -> Result<()> {
        let Some(last) = self.made.checked_sub(1) else { refuse!("there is no move to undo") };
        self.game.take_back(&self.turns[last].event);
        self.made = last;
        Ok(())
    }

    pub fn redo(&mut self) -> Result<&Turn<G>> {
        let Some(turn) = self.turns.get(self.made) else { refuse!("there is no move to redo") };
        self.game.play(turn.play, turn.deal.as_ref())?;
        self.made += 1;
        Ok(turn)
    }

    /// Undoes or redoes until this many moves are made, or as near as there are moves.
    pub fn seek(&mut self, moves_made: usize) {
        while self.made > moves_made && self.undo().is_ok() {}
        while self.made < moves_made && self.redo().is_ok() {}
    }

    pub fn forget_undone(&mut self) {
        self.turns.truncate(self.made);
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn start(&self) -> &G {
        &self.start
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The moves made.
    pub fn turns(&self) -> &[Turn<G>] {
        &self.turns[..self.made]
    }

    /// The moves that can be redone, the next one first.
    pub fn undone(&self) -> &[Turn<G>] {
        &self.turns[self.made..]
    }

    pub fn score(&self) -> Score {
        self.game.score_after(self.made as u64)
    }

    pub fn move_name(&self, play: G::Move) -> String {
        G::move_name(self.game.position(), play)
    }

    pub fn recorded(&self, turn: &Turn<G>) -> RecordedMove {
        RecordedMove { play: self.move_name(turn.play), ms: turn.ms, dealt: turn.deal.as_ref().map(G::Deal::to_string) }
    }

    pub fn record(&self) -> Record {
        Record {
            format: RECORD_FORMAT,
            game: G::INFO.name.to_owned(),
            started: None,
            options: self.options.fields(),
            seed: self.seed,
            start: self.start.start_line(),
            assists: self.assists.clone(),
            ms: self.turns().last().map_or(0, |turn| turn.ms),
            moves: self.turns().iter().map(|turn| self.recorded(turn)).collect(),
            undone: self.undone().iter().rev().map(|turn| self.recorded(turn)).collect(),
        }
    }

    /// The start with its board dealt, which is what a share code holds.
    pub fn dealt_start(&self) -> Result<G> {
        let mut game = self.start.clone();
        let Some(dealing_move) = game.dealing_move() else { return Ok(game) };
        match self.turns().iter().find(|turn| turn.deal.is_some()) {
            Some(turn) => game.play(turn.play, turn.deal.as_ref())?,
            None => game.advance(dealing_move, self.seed, 0)?,
        };
        Ok(game)
    }
}
