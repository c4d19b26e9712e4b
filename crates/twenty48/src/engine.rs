//! Expectimax over the board, with a rule of thumb at its leaves.

use std::fmt;

use parlour_core::{
    Analysis, Budget, Candidate, Direction, Engine, Judgement, Meter, Number, Options, Result, Scale, Value,
};

use crate::{Board, Twenty48};

const USUAL_WORK: u64 = 5000;
const DEEPEST: u32 = 8;

pub struct Expectimax;

#[derive(Clone, Debug)]
pub struct Reason(Option<Direction>);

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(best) => write!(f, "Sliding {best} keeps the board the most orderly."),
            None => write!(f, "No move is left."),
        }
    }
}

impl parlour_core::Reason for Reason {
    fn pointer(&self) -> String {
        "Look at the largest tiles.".into()
    }
}

fn order(board: &Board) -> f64 {
    let lines = board.lines(Direction::Left).chain(board.lines(Direction::Up));
    let disorder = lines.map(|line| {
        let weights = line.map(|cell| f64::from(board.ranks()[cell]).powi(3));
        let steps = weights.clone().zip(weights.skip(1)).map(|(one, next)| next - one);
        let (rise, fall) = steps.fold((0.0, 0.0), |(rise, fall), step| (rise + step.max(0.0), fall - step.min(0.0)));
        f64::min(rise, fall)
    });
    1e4 / (1e4 + disorder.sum::<f64>() + 30.0 * f64::from(board.occupied().count_ones()))
}

fn expect(board: &Board, depth: u32, meter: &mut Meter) -> Option<f64> {
    if depth == 0 {
        meter.spend(1);
        return Some(order(board));
    }
    let mut sum = 0.0;
    for cell in board.empty_cells() {
        for (rank, chance) in [(1, 0.9), (2, 0.1)] {
            meter.spend(1).then_some(())?;
            let next = board.with(cell, rank);
            let best =
                next.slides().try_fold(0.0, |best, (_, slid)| Some(expect(&slid.board, depth - 1, meter)?.max(best)));
            sum += chance * best?;
        }
    }
    Some(sum / board.empty_cells().count() as f64)
}

impl Engine<Twenty48> for Expectimax {
    const SCALE: Scale = Scale {
        inaccuracy: 0.01,
        mistake: 0.03,
        blunder: 0.1,
        estimates_blunder: true,
        cost: |loss| format!("{:.1}% of the board's order", loss * 100.0),
        graph: "Order",
    };

    type Reason = Reason;
    type Findings = ();

    fn new(_: &Options) -> Self {
        Self
    }

    fn analyse(&mut self, board: &Board, budget: &Budget) -> Result<Analysis<Twenty48>> {
        let mut meter = budget.meter(USUAL_WORK);
        let search = |depth| {
            let values = board.slides().map(|(play, slid)| {
                Some(Candidate { play, value: Value::estimate(Number::Real(expect(&slid.board, depth, &mut meter)?)) })
            });
            values.collect::<Option<Vec<_>>>()
        };
        let mut moves = (0..DEEPEST).map_while(search).last().unwrap_or_default();
        moves.sort_by(|a, b| b.value.number.to_f64().total_cmp(&a.value.number.to_f64()));
        let best = moves.first().map(|best| best.play);
        Ok(Analysis { best, value: moves.first().map(|best| best.value), moves, reason: Reason(best), findings: () })
    }

    fn judge(&mut self, board: &Board, played: Direction, budget: &Budget) -> Result<Judgement<Twenty48>> {
        board.legal_slide(played)?;
        let moves = self.analyse(board, budget)?.moves;
        let evaluation = moves[0].value.number.to_f64();
        let kept = moves.iter().find(|candidate| candidate.play == played).map_or(0.0, |own| own.value.number.to_f64());
        Ok(Judgement {
            best: moves[0].play,
            loss: evaluation - kept,
            exact: false,
            evaluation,
            decision: moves.len() > 1,
        })
    }
}
