//! From an edge on the board to the graph that decides its value.

use super::graph::{Gift, Graph};
use crate::{Edge, Offer, Position};

/// What follows from drawing an edge, once every box on offer is gone.
pub struct Outcome {
    /// The boxes that the edge itself closes. If there are any, the gift is the mover's own.
    taken: i32,
    gift: Gift,
    rest: Position,
}

impl Outcome {
    pub fn of(position: &Position, edge: Edge) -> Self {
        let offer = Offer::of(&position.with(edge));
        let handout = offer.handout.map_or(0, |handout| handout.boxes.len() as u8);
        let gift = Gift { boxes: offer.boxes.len() as u8, handout };
        Self { taken: position.closed_by(edge).count() as i32, gift, rest: offer.rest }
    }

    /// The edge's value to the mover, given the lead of whoever has to move in what is left.
    pub fn value(&self, rest: i32) -> i32 {
        if self.taken > 0 { self.taken + self.gift.worth(rest) } else { -self.gift.worth(rest) }
    }

    pub fn count_out(&self) -> i32 {
        self.value(Graph::of(&self.rest).count_out())
    }
}
