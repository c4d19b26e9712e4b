//! The solver's result in the form of an analysis.

use parlour_core::{Analysis, Candidate, Certainty, Number, Rng, Value};

use super::survey::Survey;
use super::{Claim, Findings, Method, Reason};
use crate::{Dots, Position, Solution};

impl Solution {
    /// An analysis with only the best move. If the search was stopped, its value is the lower bound.
    pub fn analysis(&self, position: &Position) -> Analysis<Dots> {
        let is_complete = self.is_complete(position);
        let certainty = if is_complete { Certainty::Exact } else { Certainty::AtLeast };
        let value = Value { number: Number::Whole(self.bounds.low.into()), certainty };
        let reason = match is_complete {
            true => Reason::of(&self.survey(position)),
            false => Reason { claim: Claim::Unfinished(self.bounds), boxes: Vec::new(), lead: None },
        };
        Analysis {
            best: self.best,
            value: Some(value),
            moves: self.best.map(|play| Candidate { play, value }).into_iter().collect(),
            reason,
            findings: Findings::new(position, Method::Search, self.best.as_slice(), self.work),
        }
    }

    fn survey(&self, position: &Position) -> Survey {
        let mut survey = Survey::new(position, &mut Rng::new(0));
        (survey.root.known, survey.is_solved) = (self.rest, true);
        if let Some(index) = survey.choices.iter().position(|choice| Some(choice.edge) == self.best) {
            survey.promote(index);
        }
        survey
    }
}
