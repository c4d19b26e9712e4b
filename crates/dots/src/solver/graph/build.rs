//! Turning a board into its graph.

use super::{End, GROUND, Graph, Piece};
use crate::structure::Walk;
use crate::{Chain, Position, Size};

impl Graph {
    /// The graph of a position in which no box has three sides.
    pub fn of(position: &Position) -> Self {
        let size = position.size();
        let mut graph = Self { boxes: position.boxes_left() as u8, ..Self::EMPTY };
        let mut numbers = [GROUND; Size::MOST_BOXES];
        let junctions = size.boxes().filter(|&cell| position.open_count(cell) > 2);
        for cell in junctions.clone() {
            graph.count += 1;
            numbers[size.index(cell)] = graph.count;
        }
        for cell in junctions {
            for (slot, side) in (0..).zip(position.open_sides(cell)) {
                let Walk { boxes, last_edge, stop } = Walk::from(position, cell, side);
                let far_slot = stop.and_then(|stop| position.open_sides(stop).position(|side| side == last_edge));
                *graph.end(numbers[size.index(cell)], slot) = End {
                    to: stop.map_or(GROUND, |stop| numbers[size.index(stop)]),
                    slot: far_slot.unwrap_or(0) as u8,
                    length: boxes.len() as u8,
                    name: side.min(last_edge).index() as u8,
                };
            }
        }
        for chain in Chain::all(position).iter().filter(|chain| !chain.meets_junction) {
            let length = chain.boxes.len() as u8;
            graph.add(if chain.is_loop { Piece::Loop(length) } else { Piece::Chain(length) });
        }
        graph
    }
}
