//! The engine: expectimax over a learned estimate of risk, and what it says of a position.

mod bench;
mod calibration;
mod deepening;
mod memo;
mod model;
mod outlook;
mod rule_of_thumb;
mod savings;
mod search;

use parlour_core::{
    Analysis, Budget, Candidate, Direction, Engine, Judgement, Limit, Number, Options, Result, Rng, Scale, Value,
};
use serde::Serialize;

pub use self::bench::BENCH_POSITIONS;
pub use self::calibration::Calibration;
use self::deepening::{Thought, think};
use self::memo::Memo;
pub use self::outlook::Outlook;
use self::savings::Savings;
use crate::board::{Board, face};
use crate::game::Twenty48;
use crate::reason::Reason;

/// Nodes for an analysis or a move's review, and on average for a move of a simulation.
const ANALYSIS_WORK: u64 = 30_000;
const PLAYING_WORK: u64 = 3_000;

#[derive(Default)]
pub struct Expectimax {
    memo: Memo,
    savings: Savings,
    /// The sum of the tiles at the last analysis, by which the next move of the same game is known.
    last_total: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// The tile that the chances are of.
    pub goal: Option<u64>,
    /// Best first.
    pub outlooks: Vec<Outlook>,
    /// The most moves in any line that was searched.
    pub depth: u32,
    pub nodes: u64,
}

impl Findings {
    pub fn outlook(&self, direction: Direction) -> Option<&Outlook> {
        self.outlooks.iter().find(|outlook| outlook.direction == direction)
    }

    fn new(board: &Board, thought: &Thought) -> Self {
        let outlooks = thought.moves.iter().filter_map(|choice| {
            let slid = board.slide(choice.direction)?;
            Some(Outlook::new(board, choice.direction, &slid.board, safety(choice.risk)))
        });
        Self { goal: board.goal().map(face), outlooks: outlooks.collect(), depth: thought.depth, nodes: thought.work }
    }
}

fn safety(risk: f32) -> f64 {
    1.0 - f64::from(risk)
}

impl Engine<Twenty48> for Expectimax {
    const SCALE: Scale = Scale {
        inaccuracy: 0.01,
        mistake: 0.03,
        blunder: 0.1,
        estimates_blunder: true,
        cost: |loss| match 100.0 * loss {
            points if points < 0.05 => "under 0.1 points of safety".into(),
            points => format!("{points:.1} points of safety"),
        },
        graph: "Safety",
    };

    type Reason = Reason;
    type Findings = Findings;

    fn new(_: &Options) -> Self {
        Self::default()
    }

    fn new_game(&mut self, _: Rng) {
        (self.savings, self.last_total) = (Savings::default(), 0);
    }

    fn analyse(&mut self, board: &Board, budget: &Budget) -> Result<Analysis<Twenty48>> {
        let last_total = std::mem::replace(&mut self.last_total, board.total());
        let continues_a_game = last_total > 0 && matches!(board.total().checked_sub(last_total), Some(2 | 4));
        // Savings would make the answer to a work budget depend on what was asked before.
        let thought = match budget.limit {
            Limit::Time(_) if continues_a_game => self.savings.think(board, &mut self.memo, budget, ANALYSIS_WORK),
            _ => think(board, &mut self.memo, budget, ANALYSIS_WORK, |_| true),
        };
        let findings = Findings::new(board, &thought);
        let candidate = |outlook: &Outlook| Candidate {
            play: outlook.direction,
            value: Value::estimate(Number::Real(outlook.value)),
        };
        let moves: Vec<_> = findings.outlooks.iter().map(candidate).collect();
        Ok(Analysis {
            best: moves.first().map(|best| best.play),
            value: Some(moves.first().map_or(Value::exact(Number::Real(0.0)), |best| best.value)),
            moves,
            reason: Reason::new(board, &findings),
            findings,
        })
    }

    fn choose(&mut self, board: &Board, _: usize, budget: &Budget) -> Result<Option<Direction>> {
        let thought = self.savings.think(board, &mut self.memo, budget, PLAYING_WORK);
        Ok(thought.moves.first().map(|best| best.direction))
    }

    fn judge(&mut self, board: &Board, played: Direction, budget: &Budget) -> Result<Judgement<Twenty48>> {
        board.legal_slide(played)?;
        let Thought { moves, .. } = think(board, &mut self.memo, budget, ANALYSIS_WORK, |_| true);
        let best = moves[0];
        let own = moves.iter().find(|choice| choice.direction == played).unwrap_or(&best);
        Ok(Judgement {
            best: best.direction,
            loss: f64::from(own.risk - best.risk),
            exact: false,
            evaluation: safety(best.risk),
            decision: moves.len() > 1,
        })
    }
}
