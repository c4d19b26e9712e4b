//! The boxes that the mover can take at once, and the cheapest way to decline some of them.
//!
//! However they are taken, the same position is left, so the only choice is who has to move in it: the mover, after
//! taking everything, or the opponent, after being handed a few boxes.

use parlour_core::Cell;

use crate::{Edge, Position};

#[derive(Clone, Debug)]
pub struct Offer {
    /// Every box that can be taken without giving up the turn.
    pub boxes: Vec<Cell>,
    /// The edges that take them all, in an order that leaves the handout's boxes to the last.
    pub edges: Vec<Edge>,
    /// The position once they are taken, in which no box has three sides.
    pub rest: Position,
    pub handout: Option<Handout>,
}

/// A double-deal: the last two boxes of a chain, or the last four of a loop, given away to keep control.
#[derive(Clone, Debug)]
pub struct Handout {
    pub boxes: Vec<Cell>,
    /// The edge that gives them away.
    pub edge: Edge,
    /// How many of the offer's edges are drawn before it.
    pub after: usize,
}

impl Offer {
    pub fn of(position: &Position) -> Self {
        let mut offer = Self { boxes: Vec::new(), edges: Vec::new(), rest: *position, handout: None };
        offer.take_all_but(&[]);
        let Some((boxes, edge)) = offer.cheapest_handout(position) else { return offer };
        (offer.boxes, offer.edges, offer.rest) = (Vec::new(), Vec::new(), *position);
        offer.take_all_but(&boxes);
        offer.handout = Some(Handout { boxes, edge, after: offer.edges.len() });
        offer.take_all_but(&[]);
        offer
    }

    /// The edges that take boxes without giving up any real choice: all, or those before the handout.
    pub fn free_run(&self) -> &[Edge] {
        match &self.handout {
            Some(handout) if self.rest.edges_left() > 0 => &self.edges[..handout.after],
            _ => &self.edges,
        }
    }

    /// An edge that is certain to be a best move.
    pub fn free_edge(&self) -> Option<Edge> {
        self.free_run().first().copied()
    }

    fn take_all_but(&mut self, kept: &[Cell]) {
        let size = self.rest.size();
        for start in size.boxes() {
            let mut next = Some(start);
            while let Some(cell) = next.filter(|cell| self.rest.open_count(*cell) == 1 && !kept.contains(cell)) {
                let Some(edge) = self.rest.open_sides(cell).next() else { break };
                self.boxes.extend(self.rest.closed_by(edge));
                self.edges.push(edge);
                self.rest = self.rest.with(edge);
                next = size.across(cell, edge);
            }
        }
    }

    /// The boxes on offer form trees. One that hangs from the border or from a box that stays can be cut loose when
    /// two boxes are left of it; any other needs four in a row, cut in the middle.
    fn cheapest_handout(&self, position: &Position) -> Option<(Vec<Cell>, Edge)> {
        let size = position.size();
        let is_offered = |cell: &Cell| self.rest.open_count(*cell) == 0;
        let neighbour = |cell: Cell, not_by: Edge| {
            position
                .open_sides(cell)
                .filter(|&side| side != not_by)
                .find_map(|side| size.across(cell, side).filter(is_offered))
        };
        let handouts = self.edges.iter().rev().filter_map(|&edge| {
            let pairs = size.beside(edge).filter(is_offered).map(|cell| Some([cell, neighbour(cell, edge)?]));
            Some((pairs.collect::<Option<Vec<_>>>()?.concat(), edge))
        });
        handouts.min_by_key(|(boxes, _)| boxes.len())
    }
}
