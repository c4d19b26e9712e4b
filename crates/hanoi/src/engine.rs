//! The engine: values, hints and judgements, all read from solutions.

use parlour_core::{
    Analysis, Budget, Candidate, Certainty, Engine, Error, Judgement, Number, Options, Result, Scale, Value, text,
};

use crate::{Aim, Hanoi, Move, Position, Reason, Solution, parking, three_pegs};

pub struct HanoiEngine;

fn nearest_win(position: &Position) -> Option<Solution> {
    let to_peg = |peg| match position.pegs() {
        3 => three_pegs::solve(position, &position.gathered(peg)),
        _ => Solution::new(*position, parking::gather(position, peg), false),
    };
    position.winning_pegs().iter().rev().map(to_peg).min_by_key(Solution::length)
}

fn distance(position: &Position) -> u128 {
    nearest_win(position).map_or(0, |solution| solution.length())
}

impl Engine<Hanoi> for HanoiEngine {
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
        Self
    }

    fn analyse(&mut self, position: &Position, _: &Budget) -> Result<Analysis<Hanoi>> {
        let certainty = if position.pegs() == 3 || position.is_won() { Certainty::Exact } else { Certainty::AtMost };
        let value = |moves: u128| Value { number: Number::Whole(moves as i128), certainty };
        let Some((solution, first)) =
            nearest_win(position).and_then(|found| found.shift(0).map(|first| (found, first)))
        else {
            let reason = Reason::Won { peg: position.peg_of(0) };
            return Ok(Analysis { best: None, value: Some(value(0)), moves: Vec::new(), reason, findings: () });
        };
        let mut moves: Vec<_> = position.shifts().map(|shift| (1 + distance(&position.after(shift)), shift)).collect();
        moves.sort_by_key(|&(moves, shift)| (shift != first, moves));
        let end = solution.end();
        let disc = position.largest_difference(&end).unwrap_or(0);
        let (source, target) = (position.peg_of(disc), end.peg_of(disc));
        let spare = position.all_pegs().spare(source, target);
        let mut key =
            crate::Shift::new(disc, source, if position.variant().links(source, target) { target } else { spare });
        let mut cleared = position.with(0..disc, position.all_pegs().spare(source, key.play.to));
        if position.pegs() > 3 {
            let shifts = solution.shifts();
            cleared =
                shifts.iter().take_while(|shift| shift.disc != disc).fold(*position, |now, &shift| now.after(shift));
            key = shifts.into_iter().find(|shift| shift.disc == disc).unwrap_or(key);
        }
        let aim = Aim { target, key, waiting: cleared.pegs_of(0..disc), first, is_proved: solution.is_shortest() };
        Ok(Analysis {
            best: Some(first.play),
            value: Some(value(solution.length())),
            moves: moves
                .into_iter()
                .map(|(moves, shift)| Candidate { play: shift.play, value: value(moves) })
                .collect(),
            reason: Reason::Aim(aim),
            findings: (),
        })
    }

    fn judge(&mut self, position: &Position, played: Move, budget: &Budget) -> Result<Judgement<Hanoi>> {
        let best = self.choose(position, 0, budget)?.ok_or_else(Error::game_over)?;
        let (before, after) = (distance(position), distance(&position.after(position.check(played)?)));
        Ok(Judgement {
            best,
            loss: (after + 1).saturating_sub(before) as f64,
            exact: position.pegs() == 3,
            evaluation: before as f64,
            decision: position.shifts().count() > 1,
        })
    }
}
