//! A game's state and an analysis as scripts and bots get them.

use std::io::{self, Write};

use parlour_core::{Analysis, Certainty, Engine, Fields, Game, Number, Score, Status, Value};
use serde::Serialize;

/// The protocol's `state`.
#[derive(Serialize)]
pub struct State {
    position: String,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<Vec<String>>,
    score: Score,
    #[serde(flatten)]
    own: Fields,
}

impl State {
    pub fn new<G: Game>(game: &G, moves_made: u64) -> Self {
        let names = || game.legal_moves().into_iter().map(|play| G::move_name(game.position(), play)).collect();
        Self {
            position: game.position().to_string(),
            status: game.status(),
            legal: G::INFO.lists_moves.then(names),
            score: game.score_after(moves_made),
            own: game.state_fields(),
        }
    }
}

/// The protocol's `analysis`.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct Report<G: Game> {
    best: Option<String>,
    why: String,
    value: Option<Number>,
    exact: bool,
    certainty: Certainty,
    moves: Vec<MoveReport>,
    #[serde(flatten)]
    findings: <G::Engine as Engine<G>>::Findings,
    #[serde(flatten)]
    from_file: Fields,
}

#[derive(Serialize)]
struct MoveReport {
    #[serde(rename = "move")]
    name: String,
    value: Number,
    certainty: Certainty,
}

impl<G: Game> Report<G> {
    /// `from_file` is what [`Game::examine`] told of the position.
    pub fn new(position: &G::Position, analysis: Analysis<G>, from_file: Fields) -> Self {
        let name = |play| G::move_name(position, play);
        let moves = analysis.moves.iter().map(|candidate| {
            let Value { number, certainty } = candidate.value;
            MoveReport { name: name(candidate.play), value: number, certainty }
        });
        // That there is no way out is as proved as any value.
        let certainty = analysis.value.map_or(Certainty::Exact, |value| value.certainty);
        Self {
            best: analysis.best.map(name),
            why: analysis.reason.to_string(),
            value: analysis.value.map(|value| value.number),
            exact: certainty == Certainty::Exact,
            certainty,
            moves: moves.collect(),
            findings: analysis.findings,
            from_file,
        }
    }

    /// Prints JSON, or lines for a person.
    pub fn print(&self, json: bool) -> anyhow::Result<()> {
        const MOST_MOVES: usize = 12;
        if json {
            return super::args::print_json(self);
        }
        let mut out = io::stdout().lock();
        writeln!(out, "Best:  {}", self.best.as_deref().unwrap_or("none"))?;
        writeln!(out, "Why:   {}", self.why)?;
        if let Some(number) = self.value {
            let proved = if self.exact { " (exact)" } else { "" };
            writeln!(out, "Value: {}{proved}", Value { number, certainty: self.certainty })?;
        }
        for (name, value) in &self.from_file {
            writeln!(out, "{:<6} {value}", name.to_uppercase() + ":")?;
        }
        let widest = self.moves.iter().take(MOST_MOVES).map(|candidate| candidate.name.len()).max().unwrap_or(0);
        for MoveReport { name, value, certainty } in self.moves.iter().take(MOST_MOVES) {
            writeln!(out, "  {name:<widest$}  {}", Value { number: *value, certainty: *certainty })?;
        }
        if self.moves.len() > MOST_MOVES {
            writeln!(out, "  and {} more, which --json lists", self.moves.len() - MOST_MOVES)?;
        }
        Ok(())
    }
}
