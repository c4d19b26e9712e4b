//! Which edges are drawn. That is all that best play depends on.

use parlour_core::{Cell, Rng};

use super::{Edge, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    size: Size,
    drawn: [u64; Size::MOST_EDGES.div_ceil(64)],
}

impl Position {
    pub fn empty(size: Size) -> Self {
        Self { size, drawn: Default::default() }
    }

    /// A board with this many random edges, none of them a third side; fewer if the safe edges run out.
    pub fn random(size: Size, edges: usize, rng: &mut Rng) -> Self {
        let mut position = Self::empty(size);
        for _ in 0..edges {
            let Some(&edge) = rng.pick(&position.safe_edges()) else { break };
            position = position.with(edge);
        }
        position
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_drawn(&self, edge: Edge) -> bool {
        self.drawn[edge.index() / 64] >> (edge.index() % 64) & 1 == 1
    }

    #[must_use]
    pub fn with(mut self, edge: Edge) -> Self {
        self.drawn[edge.index() / 64] |= 1 << (edge.index() % 64);
        self
    }

    #[must_use]
    pub fn without(mut self, edge: Edge) -> Self {
        self.drawn[edge.index() / 64] &= !(1 << (edge.index() % 64));
        self
    }

    pub fn edges_left(&self) -> usize {
        self.size.edge_count() - self.drawn.iter().map(|word| word.count_ones() as usize).sum::<usize>()
    }

    pub fn boxes_left(&self) -> usize {
        self.size.boxes().filter(|&cell| self.open_count(cell) > 0).count()
    }

    pub fn open_edges(&self) -> impl Iterator<Item = Edge> + Clone {
        self.size.edges().filter(|&edge| !self.is_drawn(edge))
    }

    /// The sides of a box that are not yet drawn.
    pub fn open_sides(&self, cell: Cell) -> impl Iterator<Item = Edge> + Clone {
        self.size.sides(cell).into_iter().filter(|&edge| !self.is_drawn(edge))
    }

    pub fn open_count(&self, cell: Cell) -> usize {
        self.open_sides(cell).count()
    }

    /// The boxes that drawing this open edge would close.
    pub fn closed_by(&self, edge: Edge) -> impl Iterator<Item = Cell> + Clone {
        self.size.beside(edge).filter(|&cell| self.open_count(cell) == 1)
    }

    pub fn takes_a_box(&self, edge: Edge) -> bool {
        self.closed_by(edge).next().is_some()
    }

    /// Whether this open edge would be no box's third or fourth side.
    pub fn is_safe(&self, edge: Edge) -> bool {
        self.size.beside(edge).all(|cell| self.open_count(cell) > 2)
    }

    pub fn safe_edges(&self) -> Vec<Edge> {
        self.open_edges().filter(|&edge| self.is_safe(edge)).collect()
    }
}
