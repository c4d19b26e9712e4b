//! The engine: analysis, judgement and the computer's moves.

use std::cmp::Reverse;
use std::fmt;

use parlour_core::{Analysis, Budget, Candidate, Engine, Judgement, Number, Options, Result, Rng, Scale, Value, text};

use crate::rules::players;
use crate::solver::Outcome;
use crate::{Dots, Edge, Level, Position};

pub struct DotsEngine {
    levels: [Level; 2],
    rng: Rng,
}

#[derive(Clone, Debug)]
pub struct Reason(Option<i32>);

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(lead) => write!(f, "Counting out the chains after this edge gives a lead of {lead}."),
            None => write!(f, "The game is over."),
        }
    }
}

impl parlour_core::Reason for Reason {
    fn pointer(&self) -> String {
        "Count the chains.".to_owned()
    }
}

fn ranked(position: &Position, edges: Vec<Edge>) -> Vec<(Edge, i32)> {
    let mut moves: Vec<_> = edges.into_iter().map(|edge| (edge, Outcome::of(position, edge).count_out())).collect();
    moves.sort_by_key(|&(edge, value)| (!position.takes_a_box(edge) && !position.is_safe(edge), Reverse(value)));
    moves
}

impl Engine<Dots> for DotsEngine {
    const SCALE: Scale = Scale {
        inaccuracy: 1.0,
        mistake: 2.0,
        blunder: 3.0,
        estimates_blunder: false,
        cost: |loss| text::counted(loss, "box"),
        graph: "Lead in boxes",
    };

    type Reason = Reason;
    type Findings = ();

    fn new(options: &Options) -> Self {
        Self { levels: players(options).map(|level| level.unwrap_or(Level::Master)), rng: Rng::new(0) }
    }

    fn new_game(&mut self, variety: Rng) {
        self.rng = variety;
    }

    fn analyse(&mut self, position: &Position, _: &Budget) -> Result<Analysis<Dots>> {
        let ranked = ranked(position, position.open_edges().collect());
        let estimate = |lead: i32| Value::estimate(Number::Whole(lead.into()));
        let moves: Vec<_> = ranked.iter().map(|&(play, lead)| Candidate { play, value: estimate(lead) }).collect();
        Ok(Analysis {
            best: moves.first().map(|best| best.play),
            value: Some(moves.first().map_or(Value::exact(Number::Whole(0)), |best| best.value)),
            moves,
            reason: Reason(ranked.first().map(|best| best.1)),
            findings: (),
        })
    }

    fn choose(&mut self, position: &Position, side: usize, _: &Budget) -> Result<Option<Edge>> {
        let mut edges: Vec<_> = position.open_edges().collect();
        self.rng.shuffle(&mut edges);
        if self.levels[side] == Level::Easy {
            return Ok(edges.into_iter().max_by_key(|&edge| position.takes_a_box(edge)));
        }
        Ok(ranked(position, edges).first().map(|best| best.0))
    }

    fn judge(&mut self, position: &Position, played: Edge, _: &Budget) -> Result<Judgement<Dots>> {
        position.check_move(played)?;
        let (best, lead) = ranked(position, position.open_edges().collect())[0];
        let loss = f64::from((lead - Outcome::of(position, played).count_out()).max(0)) / 2.0;
        Ok(Judgement { best, loss, exact: false, evaluation: lead.into(), decision: position.edges_left() > 1 })
    }
}
