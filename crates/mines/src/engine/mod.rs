//! The engine: certain moves first, then the least risky guess.

use std::fmt;

use parlour_core::{Analysis, Budget, Cell, Engine, Judgement, Number, Options, Result, Scale, Value};

use crate::{Action, Mines, Move, Position, Tile};

pub struct Solver;

/// A cell, and a local estimate of its risk.
#[derive(Clone, Debug)]
pub struct Reason(Option<(Cell, f64)>);

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some((cell, risk)) => write!(f, "{cell} has a risk of about {:.0}%.", 100.0 * risk),
            None => f.write_str("The game is over."),
        }
    }
}

impl parlour_core::Reason for Reason {
    fn pointer(&self) -> String {
        "Look at the smallest numbers.".into()
    }
}

fn risk(position: &Position, cell: Cell) -> f64 {
    let shape = position.shape();
    let shares = shape.neighbours(cell).filter_map(|clue| match position.tile(clue) {
        Tile::Open(number) => {
            Some(f64::from(number) / shape.neighbours(clue).filter(|&c| position.tile(c).is_covered()).count() as f64)
        }
        _ => None,
    });
    shares.reduce(f64::max).unwrap_or(position.mines() as f64 / shape.area() as f64)
}

impl Engine<Mines> for Solver {
    const SCALE: Scale = Scale {
        inaccuracy: 0.02,
        mistake: 0.08,
        blunder: 0.25,
        estimates_blunder: false,
        cost: |loss| format!("{:.0}% of the chance to survive", 100.0 * loss),
        graph: "Chance that the best move is safe",
    };

    type Reason = Reason;
    type Findings = ();

    fn new(_: &Options) -> Self {
        Self
    }

    fn analyse(&mut self, position: &Position, _: &Budget) -> Result<Analysis<Mines>> {
        let covered =
            position.shape().cells().filter(|&c| position.tile(c).is_covered() && !position.status().is_over());
        let safest = covered.map(|cell| (cell, risk(position, cell))).min_by(|a, b| a.1.total_cmp(&b.1));
        let best = safest.map(|(c, _)| if position.tile(c) == Tile::Flag { Action::Flag } else { Action::Open }.at(c));
        let value = safest.map(|(_, risk)| Value::estimate(Number::Real(1.0 - risk)));
        Ok(Analysis { best, value, moves: Vec::new(), reason: Reason(safest), findings: () })
    }

    fn judge(&mut self, position: &Position, played: Move, budget: &Budget) -> Result<Judgement<Mines>> {
        let best = self.analyse(position, budget)?.best.unwrap_or(played);
        let loss = (risk(position, played.cell) - risk(position, best.cell)).max(0.0);
        Ok(Judgement { best, loss, exact: false, evaluation: 1.0 - risk(position, best.cell), decision: true })
    }
}
