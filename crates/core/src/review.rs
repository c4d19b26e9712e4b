//! Judging moves: what one cost, what that is called, and puzzles with a checked answer.

use serde::Serialize;

use crate::{Game, Options};

/// An engine's opinion of one move.
pub struct Judgement<G: Game> {
    pub best: G::Move,
    /// What the move cost against `best`, in the unit of the engine's [`Scale`]; never negative.
    pub loss: f64,
    /// Whether the loss is proved.
    pub exact: bool,
    /// How the mover stood before the move, for the graph; with two sides, the lead in what is not yet taken.
    pub evaluation: f64,
    /// False for a move that says nothing of skill, such as a flag or the only legal move. Accuracy leaves it out.
    pub decision: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

/// The least loss that earns each verdict.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub inaccuracy: f64,
    pub mistake: f64,
    pub blunder: f64,
    /// Whether a loss that is only estimated may be called a blunder.
    pub estimates_blunder: bool,
    /// Puts a loss into words that follow "It cost", such as `2 moves`.
    pub cost: fn(f64) -> String,
    /// What the graph of evaluations shows, such as `Moves to go`.
    pub graph: &'static str,
}

impl Scale {
    pub fn verdict(&self, loss: f64, exact: bool) -> Verdict {
        match loss {
            _ if loss >= self.blunder && (exact || self.estimates_blunder) => Verdict::Blunder,
            _ if loss >= self.mistake => Verdict::Mistake,
            _ if loss >= self.inaccuracy => Verdict::Inaccuracy,
            _ if loss > 0.0 => Verdict::Good,
            _ => Verdict::Best,
        }
    }

    /// From 0 to 100: the mean over decisions of a mark that halves with each mistake's worth of loss.
    pub fn accuracy(&self, losses: impl IntoIterator<Item = f64>) -> f64 {
        let (total, count) = losses
            .into_iter()
            .fold((0.0, 0u32), |(total, count), loss| (total + (-loss / self.mistake).exp2(), count + 1));
        if count == 0 { 100.0 } else { 100.0 * total / f64::from(count) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
    pub const NAMES: &'static [&'static str] = &["easy", "medium", "hard"];
}

pub struct Puzzle<G: Game> {
    pub game: G,
    pub options: Options,
    /// What to find, as a sentence.
    pub task: String,
    /// Every right move.
    pub answers: Vec<G::Move>,
}
