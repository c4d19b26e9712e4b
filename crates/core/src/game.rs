//! The rules of a game, as everything else sees them.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Audience, Difficulty, Engine, Error, OptionSpec, Options, Puzzle, Result, Seed};

/// Named values that a game adds to JSON output.
pub type Fields = serde_json::Map<String, serde_json::Value>;

/// What menus, help and statistics need to know of a game.
#[derive(Debug)]
pub struct Info {
    /// The command, and the name in the protocol and in records.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    /// One line for the menu and for `--help`.
    pub summary: &'static str,
    /// Short paragraphs for the help overlay.
    pub rules: &'static [&'static str],
    /// How a move is typed, with an example, as it reads after "Type".
    pub notation: &'static str,
    /// A small position, and what its parts mean, for `--help`.
    pub example: (&'static str, &'static str),
    pub options: &'static [OptionSpec],
    pub ranking: Ranking,
    /// Whether the protocol lists the legal moves.
    pub lists_moves: bool,
    /// Whether [`Game::puzzle`] makes puzzles.
    pub has_puzzles: bool,
}

impl Info {
    pub fn defaults(&self, audience: Audience) -> Options {
        Options::new(self.options, audience)
    }
}

/// What makes one finished game better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    FastestWin,
    /// Ties go to the faster game.
    ShortestWin,
    HighestScore,
    /// Over the other side.
    LargestLead,
}

/// With two sides, as the first sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Playing,
    Won,
    Lost,
    Drawn,
}

impl Status {
    pub fn is_over(self) -> bool {
        self != Self::Playing
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Score {
    Points(u64),
    Sides([u64; 2]),
}

/// One game in progress: its whole state, hidden parts included. A game is its options, its start and its moves.
/// Clones are frequent, so large boards that never change are shared.
pub trait Game: Clone + Send + Sync + 'static {
    const INFO: &'static Info;
    /// Whether a position is only a part of the board, and so does not say which game to start.
    const HIDES_BOARD: bool = false;

    /// What a player sees, and all that an engine or a bot gets. It prints as the position, on one line.
    type Position: Clone + Display + Send + Sync + 'static;
    type Move: Copy + Debug + PartialEq + Send + Sync + 'static;
    /// What chance deals with a move. Records keep its text, so that they never depend on a generator.
    type Deal: Clone + Debug + Display + FromStr<Err = Error> + Send + Sync + 'static;
    /// What a move did: enough to animate it and to take it back. A session keeps one for every move.
    type Event: Clone + Send + Sync + 'static;
    type Engine: Engine<Self>;

    /// A new game. Refuses options that do not fit together.
    fn deal(options: &Options, seed: Seed) -> Result<Self>;

    /// A game from a position or from a file in any of the game's formats. What the bytes say overrides the options.
    fn load(bytes: &[u8], options: &Options) -> Result<Self>;

    /// This game before its first move as one line that [`Self::load`] reads back, hidden parts included.
    /// Records hold it, so every later release must read it.
    fn start_line(&self) -> String {
        self.position().to_string()
    }

    /// A position to analyse, which need not be playable, and what only the file can tell of it.
    fn examine(bytes: &[u8], options: &Options) -> Result<(Self::Position, Fields)> {
        Ok((Self::load(bytes, options)?.position().clone(), Fields::new()))
    }

    /// While the board waits for a move to be dealt, the move that everybody makes in a daily or shared game.
    fn dealing_move(&self) -> Option<Self::Move> {
        None
    }

    /// The dealt start in as few bytes as possible, for a share code. Every later release must read them.
    fn pack(&self) -> Vec<u8> {
        self.start_line().into_bytes()
    }

    /// Reads what [`Self::pack`] wrote, into a game with no moves made. The bytes may be anything.
    fn unpack(bytes: &[u8], options: &Options) -> Result<Self> {
        Self::load(bytes, options)
    }

    fn position(&self) -> &Self::Position;

    fn status(&self) -> Status;

    /// None where the score is the number of moves made.
    fn score(&self) -> Option<Score> {
        None
    }

    /// Who is to move: 0, or 1 for the second side.
    fn side(&self) -> usize {
        0
    }

    /// Whether the options give this side to the computer, which then moves by itself on screen.
    fn is_computer(&self, _side: usize) -> bool {
        false
    }

    /// Empty once the game is over.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Reads a move as people type it. Whether it is legal is for [`Self::play`] to say.
    fn parse_move(position: &Self::Position, written: &str) -> Result<Self::Move>;

    /// A move's notation. It depends only on what no move changes, such as the size of the board.
    fn move_name(position: &Self::Position, played: Self::Move) -> String;

    /// What chance deals if this move is played after `moves_made` others.
    fn roll(&self, _played: Self::Move, _seed: Seed, _moves_made: u64) -> Result<Option<Self::Deal>> {
        Ok(None)
    }

    /// Plays a move. A refusal says why and changes nothing. The deal may come from a file, so it is checked too.
    fn play(&mut self, played: Self::Move, deal: Option<&Self::Deal>) -> Result<Self::Event>;

    /// Reverses the last move, given what it did.
    fn take_back(&mut self, event: &Self::Event);

    /// A short label under which comparable games are counted, such as `expert, no-guess`.
    fn setting(&self) -> String;

    /// The board as lines of ASCII with coordinates, for screen readers and pipes.
    fn diagram(&self) -> String;

    /// A sentence on the move that was just played.
    fn narrate(&self, event: &Self::Event) -> String;

    /// A sentence or two on how a finished game ended.
    fn ending(&self, moves_made: usize) -> String;

    /// The game's own fields of the protocol's `state`.
    fn state_fields(&self) -> Fields {
        Fields::new()
    }

    /// The game's own figures of a finished game, which `simulate` averages. One that is left out counts as 0.
    fn tally(&self) -> Vec<(String, f64)> {
        Vec::new()
    }

    /// A position to practise on, whose answers the engine has checked.
    fn puzzle(_difficulty: Difficulty, _seed: Seed) -> Option<Puzzle<Self>> {
        None
    }

    fn score_after(&self, moves_made: u64) -> Score {
        self.score().unwrap_or(Score::Points(moves_made))
    }

    /// Rolls and plays, for callers that keep no history.
    fn advance(&mut self, played: Self::Move, seed: Seed, moves_made: u64) -> Result<Self::Event> {
        let deal = self.roll(played, seed, moves_made)?;
        self.play(played, deal.as_ref())
    }
}
