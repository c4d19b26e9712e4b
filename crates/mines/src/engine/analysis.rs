//! The full answer on a position: risks, certain cells, the best move and its reason.

use parlour_core::{Analysis, Candidate, Cell, Certainty, Number, Result, Value};
use serde::Serialize;

use super::{Basis, Inquiry, opening};
use crate::coach::{Grounds, Reason, prove};
use crate::shape::Spot;
use crate::solver::{Count, Known};
use crate::{Mines, Start};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Findings {
    pub safe: Vec<Cell>,
    pub mines: Vec<Cell>,
    /// Row by row, each cell's chance of a mine; None where it is open.
    pub probabilities: Vec<Option<f64>>,
    /// Whether the frontier was too hard to count. Then only 0 and 1 are exact, and more cells may be certain.
    pub estimated: bool,
}

impl Inquiry<'_> {
    pub(super) fn survey(&mut self) -> Result<(Count, Findings)> {
        let count = self.settle_all()?;
        let risks = self.logic.risks(self.knowledge, count);
        let shape = self.position.shape();
        let covered = |spot: &Spot| self.position.at(*spot).is_covered();
        let cells = |known| self.knowledge.spots(known).filter(covered).map(|spot| shape.cell(spot)).collect();
        let probabilities = shape.spots().map(|spot| covered(&spot).then(|| risks[spot])).collect();
        let estimated = count != Count::Exact;
        Ok((count, Findings { safe: cells(Known::Safe), mines: cells(Known::Mine), probabilities, estimated }))
    }

    pub(super) fn analyse(&mut self) -> Result<Analysis<Mines>> {
        let (count, findings) = self.survey()?;
        let shape = self.position.shape();
        let safety = |cell: Cell| 1.0 - findings.probabilities[shape.index(cell)].unwrap_or(1.0);
        let (reason, mut others) = if self.position.status().is_over() {
            (Reason::Over(self.position.status()), Vec::new())
        } else if self.position.open_count() == 0 {
            (Reason::First { cell: opening(shape, self.start), is_corner: self.start == Start::Safe }, Vec::new())
        } else if findings.safe.is_empty() {
            self.explain_guess(count, safety)?
        } else {
            let proof = prove(self.position, &findings.safe, &mut self.budget.meter(super::USUAL_WORK));
            let unplaced = self.position.mines() - proof.last.given.len();
            (Reason::Certain { cell: proof.last.safe[0], proof, unplaced }, findings.safe.clone())
        };
        others.retain(|&cell| Some(cell) != reason.cell());
        others.sort_by(|&a, &b| safety(b).total_cmp(&safety(a)));
        let candidate = |cell| {
            let is_exact = !findings.estimated || safety(cell) == 1.0;
            let certainty = if is_exact { Certainty::Exact } else { Certainty::Estimate };
            Candidate { play: self.approach(cell), value: Value { number: Number::Real(safety(cell)), certainty } }
        };
        let moves: Vec<_> = reason.cell().into_iter().chain(others).map(candidate).collect();
        let (best, value) = moves.first().map(|best| (best.play, best.value)).unzip();
        Ok(Analysis { best, value, moves, reason, findings })
    }

    /// The reason for the best guess, and the other cells that were considered.
    fn explain_guess(&mut self, count: Count, safety: impl Fn(Cell) -> f64) -> Result<(Reason, Vec<Cell>)> {
        let shape = self.position.shape();
        let cells = |spots: Vec<Spot>| spots.into_iter().map(|spot| shape.cell(spot)).collect::<Vec<_>>();
        let guess = self.guess(count)?;
        let cell = shape.cell(guess.spot);
        let safest =
            shape.cells().fold(cell, |safest, other| if safety(other) > safety(safest) { other } else { safest });
        let mut others = vec![safest];
        let grounds = match guess.basis {
            Basis::Unavoidable(spots) => Grounds::Unavoidable(cells(spots)),
            Basis::Pocket { cells: spots, wins, layouts } => Grounds::Pocket { cells: cells(spots), wins, layouts },
            Basis::Endgame { wins, layouts } => Grounds::Endgame { wins, layouts },
            Basis::LookAhead(prospects) => {
                others
                    .extend(prospects.iter().map(|prospect| shape.cell(prospect.spot)).filter(|&cell| cell != safest));
                Grounds::LookAhead {
                    progress: prospects[0].progress,
                    safer: (safest != cell).then(|| (safest, safety(safest))),
                }
            }
            Basis::Safest => Grounds::Safest,
            Basis::Estimate => Grounds::Estimate,
        };
        Ok((Reason::Guess { cell, safety: safety(cell).min(1.0 - f64::EPSILON), grounds }, others))
    }
}
