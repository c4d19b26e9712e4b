//! Every move of one position with what is known of it, and the search that proves the best.

use parlour_core::{Candidate, Certainty, Meter, Number, Rng, Value};

use super::effort::Effort;
use super::{Method, book};
use crate::solver::{Outcome, Prover};
use crate::{Edge, Offer, Position};

/// The usual budget hardly ever solves a graph with more than this many links, a long one counting half.
const MOST_LINKS: usize = 37;
const LONGEST_LINE: usize = 8;

pub struct Choice {
    pub edge: Edge,
    pub outcome: Outcome,
    /// The estimated lead of whoever has to move in the rest.
    pub rest_estimate: f64,
    /// Whether whoever has to move in the rest wins it as Nimstring, where that is known.
    pub rest_gets_control: Option<bool>,
}

impl Choice {
    pub fn estimate(&self) -> f64 {
        let bounds = self.outcome.bounds();
        self.outcome.lead(self.rest_estimate).clamp(bounds.low.into(), bounds.high.into())
    }
}

pub struct Survey {
    pub position: Position,
    pub offer: Offer,
    pub root: Outcome,
    /// The best move so far, then the others: in the order in which a person would think of them, at random among
    /// their like.
    pub choices: Vec<Choice>,
    /// Whether the lead is proved, and that the best move reaches it.
    pub is_solved: bool,
    /// Whether the book knows a move.
    pub is_in_book: bool,
    pub method: Method,
    pub work: u64,
}

impl Survey {
    pub fn new(position: &Position, rng: &mut Rng) -> Self {
        let offer = Offer::of(position);
        let choice = |edge| Choice {
            edge,
            outcome: Outcome::of_move(position, edge),
            rest_estimate: 0.0,
            rest_gets_control: None,
        };
        let mut choices: Vec<_> = position.open_edges().map(choice).collect();
        rng.shuffle(&mut choices);
        choices.sort_by_key(|Choice { edge, outcome, .. }| {
            (offer.edges.first() != Some(edge), outcome.is_given, outcome.given(), outcome.gift.handout)
        });
        let root = Outcome::of_position(position);
        Self {
            position: *position,
            offer,
            root,
            choices,
            is_solved: false,
            is_in_book: false,
            method: Method::Search,
            work: 0,
        }
    }

    pub fn best(&self) -> Option<&Choice> {
        self.choices.first()
    }

    pub fn promote(&mut self, index: usize) {
        self.choices[..=index].rotate_right(1);
    }

    /// Proves as much as the budget allows, and puts a best move first if it finds one.
    pub fn search(&mut self, prover: &mut Prover, effort: &Effort) {
        let mut meter = effort.search(self.root.graph().weight() <= MOST_LINKS);
        let (mut rest, work_before) = (Outcome::of_position(&self.root.rest), prover.work().get());
        book::consult(prover, &mut rest);
        self.choices.iter_mut().for_each(|choice| self.is_in_book |= book::consult(prover, &mut choice.outcome));
        // Holding the balance is proved first, so that a search cut short has at least that.
        let is_proved = prover.lead(&mut rest, -1, &mut meter).is_ok();
        self.root.known = rest.known;
        if is_proved {
            let lead = self.root.bounds().low;
            let mut tests = self.choices.iter_mut().map(|choice| prover.reaches(&mut choice.outcome, lead, &mut meter));
            let best = tests.position(|reaches| reaches == Ok(true));
            self.is_solved = best.is_some() || self.choices.is_empty();
            best.into_iter().for_each(|index| self.promote(index));
        }
        self.work += prover.work().get() - work_before;
        if !self.is_solved {
            self.choices.iter_mut().for_each(|choice| _ = prover.look_up(&mut choice.outcome));
        }
    }

    /// Once the position is solved, finds the exact values of the wanted moves, as far as the budget goes.
    pub fn value_moves(&mut self, prover: &mut Prover, is_wanted: impl Fn(Edge) -> bool, meter: &mut Meter) {
        let lead = self.root.bounds().high;
        for choice in self.choices.iter_mut().skip(1).filter(|choice| is_wanted(choice.edge)) {
            // A move that is left unfinished keeps its bounds.
            let _ = prover.lead(&mut choice.outcome, lead, meter);
        }
    }

    /// Adds the moves that follow with best play to a line that holds the best move.
    pub fn extend_line(&self, prover: &mut Prover, line: &mut Vec<Edge>, meter: &mut Meter) {
        let (mut position, mut lead) = (self.position, self.root.bounds().low);
        while let Some(&edge) = line.last().filter(|_| line.len() < LONGEST_LINE) {
            let taken = position.closed_by(edge).count() as i32;
            (position, lead) = (position.with(edge), if taken > 0 { lead - taken } else { -lead });
            let Ok(Some(next)) = prover.move_reaching(&position, lead, meter) else { break };
            line.push(next);
        }
    }

    /// Every move with its value, best first.
    pub fn candidates(&self) -> Vec<Candidate<Edge>> {
        let (is_solved, root) = (self.is_solved, self.root.bounds());
        let most = self.best().map_or(0.0, Choice::estimate);
        let value = |choice: &Choice| {
            let (low, high) = (choice.outcome.bounds().low, choice.outcome.bounds().high.min(root.high));
            match () {
                // Short of a solution, no move may seem to be the proved value of the position.
                () if low == high && (is_solved || f64::from(low) < most) => Value::exact(Number::Whole(low.into())),
                () if is_solved => Value { number: Number::Whole(high.into()), certainty: Certainty::AtMost },
                () => Value::estimate(Number::Real((choice.estimate().min(most) * 10.0).round() / 10.0 + 0.0)),
            }
        };
        let mut moves: Vec<_> =
            self.choices.iter().map(|choice| Candidate { play: choice.edge, value: value(choice) }).collect();
        moves.sort_by(|one, other| {
            let rank = |candidate: &Candidate<Edge>| (candidate.value.number.to_f64(), candidate.value.is_exact());
            let ((one, one_is_exact), (other, other_is_exact)) = (rank(one), rank(other));
            other.total_cmp(&one).then((is_solved && other_is_exact).cmp(&(is_solved && one_is_exact)))
        });
        moves
    }
}
