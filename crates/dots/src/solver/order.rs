//! Which moves the search tries first. The order changes no value, only the size of the proof, which is smallest
//! when each side keeps to the same few edges, and to edges that merge links away from the border.

use super::graph::{Cut, GROUND, Graph, merged_length};
use super::pieces::LONG;

/// The cost of cutting a link of 0, 1, 2 or more boxes: between junctions, and to the ground.
const LINK_COSTS: [[i32; 4]; 2] = [[-20, 30, 200, 480], [260, 220, 270, 570]];
/// The cost of opening a piece of 1, 2 or more boxes.
const PIECE_COSTS: [i32; 3] = [240, 110, 390];
/// The cost of taking an end from a junction of four, by how many of its other ends lead to the ground.
const THINNING_COSTS: [i32; 4] = [20, -70, 20, 0];
/// The cost of merging two links into one of 1, 2, 3 or more boxes, by how many of them lead to the ground.
const MERGING_COSTS: [[i32; 4]; 3] = [[-110, -130, -180, -60], [-55, -130, -195, -180], [20, -150, -185, -70]];
/// What an edge that has always been good enough is let off, in sixteenths.
const FULL_HISTORY: i32 = 400 * 16;
/// History fades over about two to this power of an edge's moves.
const HISTORY_SPAN: u32 = 6;

/// A move and its cost in one number, so that the least number is the move to try first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i32);

impl Ranked {
    const MOVE_BITS: u32 = 10;

    /// Pieces are numbered as the slots of the ground.
    fn new(cost: i32, junction: u8, slot: u8) -> Self {
        Self(cost << Self::MOVE_BITS | i32::from(junction) << 2 | i32::from(slot))
    }

    #[must_use]
    pub fn plus(self, cost: i32) -> Self {
        Self(self.0 + (cost << Self::MOVE_BITS))
    }

    /// The move, unless another is known to be as good.
    #[inline]
    pub fn cut(self, graph: &Graph) -> Option<Cut> {
        match ((self.0 >> 2) as u8, self.0 as u8 & 3) {
            (GROUND, nth) => graph.pieces.worth_opening().nth(nth.into()).map(Cut::Piece),
            (junction, slot) => (!graph.is_dominated(junction, slot)).then_some(Cut::Link { junction, slot }),
        }
    }
}

pub struct Order {
    /// How often each edge has lately been good enough, for each side.
    history: [[i32; 256]; 2],
    /// The cost of taking each end from its junction.
    end_costs: [[i32; 4]; 256],
}

/// Room for the moves of any graph.
pub type Moves = [Ranked; 512];

impl Order {
    pub fn new() -> Self {
        Self { history: [[0; 256]; 2], end_costs: [[0; 4]; 256] }
    }

    /// Lists the moves, least cost first. Nothing here branches on the graph, because no such branch is predictable.
    #[inline]
    pub fn rank<'a>(&mut self, graph: &Graph, side: bool, moves: &'a mut Moves) -> &'a [Ranked] {
        let history = &self.history[usize::from(side)];
        let mut count = 0;
        for (junction, ends) in (1..).zip(graph.junctions()) {
            let grounds = ends.iter().filter(|end| end.to == GROUND).count();
            for (slot, end) in (0..).zip(ends) {
                // An unused end counts among those that lead to the ground.
                let others = grounds - usize::from(end.to == GROUND);
                let merged = usize::from(merged_length(ends, *end).wrapping_sub(1).min(3));
                let merging = MERGING_COSTS[others.wrapping_sub(1).min(2)][merged];
                let near = std::hint::select_unpredictable(ends[3].is_used(), THINNING_COSTS[others & 3], merging);
                self.end_costs[usize::from(junction)][usize::from(slot)] = near;
                let far = self.end_costs[usize::from(end.to)][usize::from(end.slot & 3)];
                let link = LINK_COSTS[usize::from(end.to == GROUND)][usize::from(end.length.min(LONG))];
                let cost = link + near + far - (history[usize::from(end.name)] >> 4);
                moves[count % moves.len()] = Ranked::new(cost, junction, slot);
                count += usize::from(end.names_link(junction, slot));
            }
        }
        for (nth, piece) in (0..).zip(graph.pieces.worth_opening()) {
            let boxes = graph.gift(Cut::Piece(piece)).boxes.min(LONG);
            moves[count] = Ranked::new(PIECE_COSTS[usize::from(boxes) - 1], GROUND, nth);
            count += 1;
        }
        sort(&mut moves[..count]);
        &moves[..count]
    }

    #[inline]
    pub fn learn(&mut self, graph: &Graph, side: bool, cut: Cut, was_enough: bool) {
        if let Cut::Link { junction, slot } = cut {
            let history = &mut self.history[usize::from(side)][usize::from(graph.end_at(junction, slot).name)];
            *history += (FULL_HISTORY * i32::from(was_enough) - *history) >> HISTORY_SPAN;
        }
    }
}

/// Places each of a few distinct moves by counting the lesser ones, which needs no branch and vectorises.
#[inline]
fn sort(moves: &mut [Ranked]) {
    const FEW: usize = 24;
    if moves.len() > FEW {
        return moves.sort_unstable();
    }
    let mut unsorted = [Ranked(i32::MAX); FEW];
    unsorted[..moves.len()].copy_from_slice(moves);
    for &this in &unsorted[..moves.len()] {
        moves[unsorted.iter().map(|other| u32::from(other.0 < this.0)).sum::<u32>() as usize] = this;
    }
}
