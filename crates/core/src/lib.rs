//! What parlour's games share. A game implements [`Game`] and [`Engine`]; undo, records, review, the protocol and
//! bots are built once on those two traits. Nothing here touches the terminal, files or processes.

mod budget;
mod chance;
mod engine;
mod error;
mod game;
mod geometry;
mod observer;
mod options;
mod parallel;
mod record;
mod review;
mod session;
pub mod text;

pub use budget::{Budget, Cancel, Limit, Meter};
pub use chance::{NoDeal, Rng, Seed};
pub use engine::{Analysis, Candidate, Certainty, Engine, Number, Reason, Value};
pub use error::{Error, Result};
pub use game::{Fields, Game, Info, Ranking, Score, Status};
pub use geometry::{Cell, Direction};
pub use observer::{Flow, Observer, Silent, Step, Stopped};
pub use options::{Audience, Kind, OptionSpec, Options};
pub use parallel::in_parallel;
pub use record::{Assist, RECORD_FORMAT, Record, RecordedMove};
pub use review::{Difficulty, Judgement, Puzzle, Scale, Verdict};
pub use session::{Session, Turn};
