//! The engine: values, hints and judgements, all read from solutions.

use parlour_core::{
    Analysis, Budget, Candidate, Certainty, Engine, Error, Judgement, Number, Options, Result, Rng, Scale, Value, text,
};

use crate::chart::Chart;
use crate::solver::{discs_to_place, reach};
use crate::{Hanoi, Move, Position, Reason, Shift, Solution, Solver};

#[derive(Default)]
pub struct HanoiEngine {
    solver: Solver,
    /// The last solution on four or more pegs.
    chart: Option<Chart>,
}

/// A number of moves that is enough to win.
#[derive(Clone, Copy)]
struct Distance {
    moves: u128,
    is_exact: bool,
}

impl Distance {
    fn of(solution: &Solution) -> Self {
        Self { moves: solution.length(), is_exact: solution.is_shortest() }
    }

    fn value(self) -> Value {
        let certainty = if self.is_exact { Certainty::Exact } else { Certainty::AtMost };
        Value { number: Number::Whole(self.moves as i128), certainty }
    }
}

impl HanoiEngine {
    /// The chart, if it has this position and thinking again would tell no more than it does.
    fn chart_for(&self, position: &Position, budget: &Budget, needs_values: bool) -> Option<&Chart> {
        self.chart.as_ref().filter(|chart| {
            let is_enough = if needs_values { chart.nearby.is_some() } else { chart.is_shortest };
            chart.rest(position).is_some()
                && (is_enough || discs_to_place(position, &position.wins()) > reach(position, budget))
        })
    }

    /// The way to the nearest win. On four or more pegs it is left in the chart, with what is known beside it.
    fn study(&mut self, position: &Position, budget: &Budget) -> Solution {
        if position.pegs() == 3 || position.is_won() {
            return self.solver.plan(position);
        }
        if let Some(solution) = self.chart_for(position, budget, true).and_then(|chart| chart.solution(position)) {
            return solution;
        }
        let fresh = self.solver.plan(position);
        let charted = self.chart.as_ref().and_then(|chart| chart.solution(position));
        let rank = |solution: &Solution| (solution.length(), !solution.is_shortest());
        let plan = charted.filter(|charted| rank(charted) < rank(&fresh)).unwrap_or(fresh);
        let chart = self.solver.survey(&plan, budget).unwrap_or_else(|| Chart::new(&plan));
        self.chart.insert(chart).solution(position).unwrap_or(plan)
    }

    /// The moves to win by way of a shift, that one included, in a position that has just been studied.
    fn distance_by(&mut self, shift: Shift, solution: &Solution) -> Distance {
        let (position, best) = (solution.start(), Distance::of(solution));
        let next = position.after(shift);
        if position.pegs() == 3 {
            return Distance { moves: 1 + self.solver.plan_length(&next), is_exact: true };
        }
        // Any move can be taken back, so none wastes more than two.
        let wasting = |moves: u128| Distance { moves: best.moves + moves, ..best };
        if solution.shift(0) == Some(shift) {
            return best;
        }
        if shift.disc >= discs_to_place(position, &position.wins()) {
            // The largest disc is as well off on one empty winning peg as on another.
            let is_mirrored = shift.disc + 1 == position.discs() && position.winning_pegs().contains(shift.play.to);
            return wasting(if is_mirrored { 1 } else { 2 });
        }
        if let Some(nearby) = self.chart.as_ref().and_then(|chart| chart.nearby.as_ref()) {
            return nearby.get(&next).map_or(wasting(2), |&moves| Distance { moves: 1 + u128::from(moves), ..best });
        }
        let moves = (1 + self.solver.plan_length(&next)).clamp(best.moves, best.moves + 2);
        Distance { moves, is_exact: best.is_exact && moves == best.moves }
    }
}

impl Engine<Hanoi> for HanoiEngine {
    /// Two moves is the most that one classic move can waste, so that is a blunder where it is proved.
    const SCALE: Scale = Scale {
        inaccuracy: 1.0,
        mistake: 2.0,
        blunder: 2.0,
        estimates_blunder: false,
        cost: |moves| text::counted(format!("{moves:.0}"), "move"),
        graph: "Moves to go",
    };

    type Reason = Reason;
    type Findings = ();

    fn new(_: &Options) -> Self {
        Self::default()
    }

    fn new_game(&mut self, _: Rng) {
        *self = Self::default();
    }

    fn analyse(&mut self, position: &Position, budget: &Budget) -> Result<Analysis<Hanoi>> {
        let solution = self.study(position, budget);
        let best = solution.shift(0);
        let shifts = position.shifts().filter(|_| best.is_some());
        let mut moves: Vec<_> = shifts.map(|shift| (shift, self.distance_by(shift, &solution))).collect();
        moves.sort_by_key(|&(shift, distance)| (Some(shift) != best, distance.moves));
        let candidate = |(shift, distance): (Shift, Distance)| Candidate { play: shift.play, value: distance.value() };
        Ok(Analysis {
            best: best.map(|shift| shift.play),
            value: Some(Distance::of(&solution).value()),
            moves: moves.into_iter().map(candidate).collect(),
            reason: Reason::new(&solution),
            findings: (),
        })
    }

    fn choose(&mut self, position: &Position, _: usize, budget: &Budget) -> Result<Option<Move>> {
        if let Some(rest) = self.chart_for(position, budget, false).and_then(|chart| chart.rest(position)) {
            return Ok(rest.first().map(|shift| shift.play));
        }
        let solution = self.solver.nearest_win(position, budget);
        if position.pegs() > 3 {
            self.chart = Some(Chart::new(&solution));
        }
        Ok(solution.shift(0).map(|shift| shift.play))
    }

    fn judge(&mut self, position: &Position, played: Move, budget: &Budget) -> Result<Judgement<Hanoi>> {
        let shift = position.check(played)?;
        let solution = self.study(position, budget);
        let best = solution.shift(0).ok_or_else(Error::game_over)?;
        let distance = self.distance_by(shift, &solution);
        Ok(Judgement {
            best: best.play,
            loss: (distance.moves - solution.length()) as f64,
            exact: distance.is_exact,
            evaluation: solution.length() as f64,
            decision: position.shifts().nth(1).is_some(),
        })
    }
}
