//! Chains and loops: the runs of boxes with two open sides, and the long chain rule.

use parlour_core::Cell;
use serde::Serialize;

use crate::solver::LONG;
use crate::{Edge, Offer, Position, Size};

/// The boxes with two open sides that follow one another beyond a box's side.
pub struct Walk {
    pub boxes: Vec<Cell>,
    pub last_edge: Edge,
    /// The box that ends the walk, which may be the one that it left; none at the border.
    pub stop: Option<Cell>,
}

impl Walk {
    pub fn from(position: &Position, start: Cell, side: Edge) -> Self {
        let size = position.size();
        let mut walk = Self { boxes: Vec::new(), last_edge: side, stop: size.across(start, side) };
        while let Some(cell) = walk.stop.filter(|&cell| cell != start && position.open_count(cell) == 2) {
            walk.boxes.push(cell);
            walk.last_edge = position.open_sides(cell).find(|&side| side != walk.last_edge).unwrap_or(side);
            walk.stop = size.across(cell, walk.last_edge);
        }
        walk
    }
}

/// Boxes that all fall once any of them gets a third side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// From one end to the other.
    pub boxes: Vec<Cell>,
    pub is_loop: bool,
    /// Whether an end leads into a box, so that the chain may still grow.
    pub meets_junction: bool,
}

impl Chain {
    /// The chains and loops of a position in which no box has three sides.
    pub(crate) fn all(position: &Position) -> Vec<Self> {
        let size = position.size();
        let (mut chains, mut seen) = (Vec::new(), [false; Size::MOST_BOXES]);
        for cell in size.boxes().filter(|&cell| position.open_count(cell) == 2) {
            if seen[size.index(cell)] {
                continue;
            }
            let mut chain = Self { boxes: vec![cell], is_loop: false, meets_junction: false };
            for side in position.open_sides(cell) {
                let walk = Walk::from(position, cell, side);
                chain.boxes.reverse();
                chain.boxes.extend(walk.boxes);
                if walk.stop == Some(cell) {
                    chain.is_loop = true;
                    break;
                }
                chain.meets_junction |= walk.stop.is_some();
            }
            chain.boxes.iter().for_each(|&cell| seen[size.index(cell)] = true);
            chains.push(chain);
        }
        chains
    }

    /// A chain of three or more, which whoever is offered it can decline. A loop is not one.
    pub fn is_long(&self) -> bool {
        !self.is_loop && self.boxes.len() >= LONG.into()
    }
}

/// The chains that are left once the mover has taken the boxes on offer.
#[derive(Clone, Debug, Serialize)]
pub struct ChainCount {
    #[serde(skip)]
    pub chains: Vec<Chain>,
    pub long_chains: usize,
    pub loops: usize,
    /// The long chain rule: the opponent has to open first if the long chains end up odd in number (or else even).
    pub mover_wants_odd: bool,
}

impl ChainCount {
    pub fn of(position: &Position) -> Self {
        let rest = Offer::of(position).rest;
        let chains = Chain::all(&rest);
        Self {
            long_chains: chains.iter().filter(|chain| chain.is_long()).count(),
            loops: chains.iter().filter(|chain| chain.is_loop).count(),
            mover_wants_odd: (rest.edges_left() + rest.boxes_left()).is_multiple_of(2),
            chains,
        }
    }
}
