//! What a move cost: the share of the chance of winning that it threw away, whatever luck made of it.

use parlour_core::text::percent;
use parlour_core::{Judgement, Result, Scale};

use super::lookahead::look_ahead;
use super::scene::Scene;
use super::{Breadth, Guesser, Inquiry, with_guesser};
use crate::shape::Spot;
use crate::solver::{Count, Known, Weight, with_counter};
use crate::{Mines, Move};

pub(super) const SCALE: Scale = Scale {
    inaccuracy: 0.03,
    mistake: 0.1,
    blunder: 0.25,
    estimates_blunder: true,
    cost: |loss| format!("{} of the chance of winning", percent(loss)),
    graph: "Chance to win, %",
};

/// When a guess is forced, the safest cell costs no more than this.
const SAFEST_COST: f64 = 0.09;

impl Inquiry<'_> {
    pub(super) fn judge(&mut self, played: Move) -> Result<Judgement<Mines>> {
        let shape = self.position.shape();
        let count = self.settle_all()?;
        let evaluation = match count {
            Count::Exact => 100.0 * with_guesser!(self, guesser => guesser.standing()),
            _ => 0.0,
        };
        let targets: Vec<Spot> = self.position.targets(played).into_iter().map(|cell| shape.spot(cell)).collect();
        let decision = !targets.is_empty() && self.position.open_count() > 0;
        let faultless = Judgement { best: played, loss: 0.0, exact: true, evaluation, decision };
        let risky: Vec<Spot> = targets.into_iter().filter(|&spot| self.knowledge.known(spot) != Known::Safe).collect();
        if !decision || risky.is_empty() {
            return Ok(faultless);
        }
        if let (&[spot], Count::Exact) = (&risky[..], count)
            && let Some(exact) = with_guesser!(self, guesser => guesser.is_unavoidable(spot))
        {
            return Ok(Judgement { exact, ..faultless });
        }
        let (best, loss, exact) = match self.knowledge.next_safe() {
            Some(_) => {
                let best = self.analyse()?.best.unwrap_or(played);
                (best, (1.0 - self.survival(&risky)).max(SCALE.mistake), count == Count::Exact)
            }
            None => {
                let best = self.guess(count)?.spot;
                let (loss, exact) = self.guess_cost(&risky, best)?;
                (self.approach(shape.cell(best)), loss, exact)
            }
        };
        Ok(if loss > 0.0 { Judgement { best, loss, exact, ..faultless } } else { Judgement { exact, ..faultless } })
    }

    /// The chance that none of these cells is a mine.
    fn survival(&mut self, spots: &[Spot]) -> f64 {
        let mut supposed = self.knowledge.clone();
        let mut chance = 1.0;
        for &spot in spots {
            let count = self.logic.count(&mut supposed, &mut self.budget.meter(super::USUAL_WORK));
            if !matches!(count, Count::Exact | Count::TooHard) {
                return 0.0;
            }
            chance *= 1.0 - self.logic.risks(&mut supposed, count)[spot];
            if supposed.known(spot) == Known::Unknown {
                supposed.settle(spot, false);
            }
        }
        chance
    }

    /// What opening these cells costs against the best guess, and whether that is proved.
    fn guess_cost(&mut self, risky: &[Spot], best: Spot) -> Result<(f64, bool)> {
        self.meter = self.budget.meter(super::USUAL_WORK);
        let count = self.settle_all()?;
        let risks = self.logic.risks(self.knowledge, count);
        if let (&[spot], Count::Exact) = (risky, count)
            && risks[spot] < 1.0
            && let Some((share, exact)) = with_guesser!(self, guesser => guesser.compare(spot, best, &risks))
        {
            let is_safest = self.knowledge.spots(Known::Unknown).all(|other| risks[other] >= risks[spot] - 1e-9);
            return Ok(if is_safest && 1.0 - share > SAFEST_COST {
                (SAFEST_COST, false)
            } else {
                (1.0 - share, exact)
            });
        }
        let survival = self.survival(risky);
        Ok((1.0 - survival / (1.0 - risks[best]), survival == 0.0))
    }
}

impl<W: Weight> Guesser<'_, W> {
    /// The estimated chance of winning.
    fn standing(&mut self) -> f64 {
        if self.knowledge.unknown_count() == 0 {
            return 1.0;
        }
        self.network.chance(&Scene { counter: self.counter, knowledge: self.knowledge, supposed: None }.features())
    }

    /// The chance of winning after one guess as a share of that after the best, and whether it is exact.
    fn compare(&mut self, spot: Spot, best: Spot, risks: &[f64]) -> Option<(f64, bool)> {
        if let Some((cells, _)) = self.set_up_endgame() {
            let mut wins =
                |spot| self.endgame.wins_after(cells.iter().position(|&cell| cell == spot)?, self.meter).ok();
            if let Some((own, most)) = wins(spot).zip(wins(best)) {
                return Some((f64::from(own) / f64::from(most), true));
            }
        }
        let mut worth = |spot: Spot| {
            Some(look_ahead(self.counter, self.knowledge, (spot, 1.0 - risks[spot]), self.network, self.meter)?.worth)
        };
        Some((worth(spot)? / worth(best)?, false))
    }
}
