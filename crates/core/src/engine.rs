//! Engines, and what they say of a position.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::{Budget, Game, Judgement, Options, Result, Rng, Scale, Seed};

/// An engine keeps its tables between calls, sees only the position, and returns its best so far when the budget ends.
pub trait Engine<G: Game>: Sized + Send + 'static {
    /// What a move may cost before review frowns on it.
    const SCALE: Scale;

    type Reason: Reason;
    /// What else analysis finds. It serialises as a struct or a unit, whose fields join the JSON of an analysis.
    type Findings: Clone + Serialize + Send + Sync + 'static;

    /// Cheap: tables wait until they are needed.
    fn new(options: &Options) -> Self;

    /// Begins a game. From here on, choices under a work budget depend only on `variety` and the positions given,
    /// not on earlier games.
    fn new_game(&mut self, _variety: Rng) {}

    /// An engine that has begun the game with this seed. It gets nothing that could foretell chance.
    fn seeded(options: &Options, seed: Seed) -> Self {
        let mut engine = Self::new(options);
        engine.new_game(seed.for_engine());
        engine
    }

    /// Refuses only a position that cannot exist.
    fn analyse(&mut self, position: &G::Position, budget: &Budget) -> Result<Analysis<G>>;

    /// The move that this engine plays for `side`, at the level that the options give it, without the cost of
    /// explaining. None when the game is over or cannot be won.
    fn choose(&mut self, position: &G::Position, _side: usize, budget: &Budget) -> Result<Option<G::Move>> {
        Ok(self.analyse(position, budget)?.best)
    }

    /// What a legal move costs against the best one. It judges the decision, not the luck.
    fn judge(&mut self, position: &G::Position, played: G::Move, budget: &Budget) -> Result<Judgement<G>>;
}

/// A claim about a position and the cells that it rests on. It prints as the sentence that explains the best move.
pub trait Reason: Clone + Display + Send + Sync + 'static {
    /// A sentence that says where to look, without giving the move away.
    fn pointer(&self) -> String;
}

pub struct Analysis<G: Game> {
    /// None when the game is over or there is no way out.
    pub best: Option<G::Move>,
    /// None where there is no way out.
    pub value: Option<Value>,
    /// Best first.
    pub moves: Vec<Candidate<G::Move>>,
    pub reason: <G::Engine as Engine<G>>::Reason,
    pub findings: <G::Engine as Engine<G>>::Findings,
}

/// A move, and what the position is worth to the mover who plays it, that move included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate<M> {
    pub play: M,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub number: Number,
    pub certainty: Certainty,
}

impl Value {
    pub fn exact(number: Number) -> Self {
        Self { number, certainty: Certainty::Exact }
    }

    pub fn estimate(number: Number) -> Self {
        Self { number, certainty: Certainty::Estimate }
    }

    pub fn is_exact(self) -> bool {
        self.certainty == Certainty::Exact
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let qualifier = match self.certainty {
            Certainty::Exact => "",
            Certainty::AtLeast => "at least ",
            Certainty::AtMost => "at most ",
            Certainty::Estimate => "about ",
        };
        write!(f, "{qualifier}{}", self.number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Certainty {
    Exact,
    AtLeast,
    AtMost,
    Estimate,
}

/// Counts stay whole: a tower of 64 discs needs more moves than a float can hold exactly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Number {
    Whole(i128),
    Real(f64),
}

impl Number {
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(number) => number as f64,
            Self::Real(number) => number,
        }
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(number) => write!(f, "{number}"),
            Self::Real(number) if number.abs() >= 100.0 => write!(f, "{number:.0}"),
            Self::Real(number) => write!(f, "{}", (number * 1e4).round() / 1e4),
        }
    }
}
