//! From a position or an edge on the board to the graph that decides its value.

use super::Bounds;
use super::gift::Gift;
use super::graph::Graph;
use crate::{Edge, Offer, Position};

/// A position or a move, as boxes that change hands at once and the position that is left without them.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The boxes that the move itself closes.
    taken: i32,
    pub gift: Gift,
    /// Whether the gift goes to the opponent.
    pub is_given: bool,
    pub rest: Position,
    /// What is proved of the lead of whoever has to move in the rest.
    pub known: Bounds,
}

impl Outcome {
    pub fn of_position(position: &Position) -> Self {
        let offer = Offer::of(position);
        let handout = offer.handout.map_or(0, |handout| handout.boxes.len() as u8);
        let gift = Gift { boxes: offer.boxes.len() as u8, handout };
        let known = Bounds::unknown(offer.rest.boxes_left() as u8);
        Self { taken: 0, gift, is_given: false, rest: offer.rest, known }
    }

    pub fn of_move(position: &Position, edge: Edge) -> Self {
        let taken = position.closed_by(edge).count() as i32;
        Self { taken, is_given: taken == 0, ..Self::of_position(&position.with(edge)) }
    }

    pub fn graph(&self) -> Graph {
        Graph::of(&self.rest)
    }

    /// The boxes that the opponent is offered.
    pub fn given(&self) -> u8 {
        if self.is_given { self.gift.boxes } else { 0 }
    }

    /// The mover's lead, given the lead of whoever has to move in the rest.
    pub fn lead(&self, rest: f64) -> f64 {
        if self.is_given { 0.0 - self.gift.worth(rest) } else { f64::from(self.taken) + self.gift.worth(rest) }
    }

    /// What is proved of the mover's lead.
    pub fn bounds(&self) -> Bounds {
        let worth = self.gift.worth_within(self.known);
        if self.is_given { -worth } else { worth.plus(self.taken) }
    }

    /// The lead to test the rest for, so as to learn whether the mover reaches the target; none once that is known.
    pub(super) fn question(&self, target: i32) -> Option<i32> {
        self.gift.question(self.known, if self.is_given { 1 - target } else { target - self.taken })
    }
}
