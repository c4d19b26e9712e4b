//! The geometry of a board: which dots and boxes each edge touches.

use std::fmt;

use parlour_core::{Cell, Result, refuse};

/// An edge by its place in a position: horizontal edges row by row from the top, then vertical ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge(pub(crate) u16);

impl Edge {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A dot, counted from 0 at the top left. A box has the row and column of its top left dot.
pub type Dot = Cell;

/// Rows and columns of boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u32,
    cols: u32,
}

impl Size {
    pub const LONGEST: u32 = 12;
    pub(crate) const MOST_BOXES: usize = (Self::LONGEST * Self::LONGEST) as usize;
    pub(crate) const MOST_EDGES: usize = (2 * Self::LONGEST * (Self::LONGEST + 1)) as usize;

    pub fn new(rows: u32, cols: u32) -> Result<Self> {
        if ![rows, cols].iter().all(|side| (1..=Self::LONGEST).contains(side)) {
            refuse!("a board has from 1 to {} rows and columns of boxes, not {rows}x{cols}", Self::LONGEST);
        }
        Ok(Self { rows, cols })
    }

    pub fn rows(self) -> u32 {
        self.rows
    }

    pub fn cols(self) -> u32 {
        self.cols
    }

    pub(crate) fn horizontal_count(self) -> u32 {
        (self.rows + 1) * self.cols
    }

    pub fn edge_count(self) -> usize {
        (self.horizontal_count() + self.rows * (self.cols + 1)) as usize
    }

    pub fn edges(self) -> impl Iterator<Item = Edge> + Clone {
        (0..self.edge_count() as u16).map(Edge)
    }

    pub fn boxes(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// A box's place in a list of [`Self::boxes`].
    pub fn index(self, cell: Cell) -> usize {
        (cell.row * self.cols + cell.col) as usize
    }

    /// The edge that runs right from a dot that is not in the last column.
    pub fn right_of(self, dot: Dot) -> Edge {
        Edge((dot.row * self.cols + dot.col) as u16)
    }

    /// The edge that runs down from a dot that is not in the last row.
    pub fn below(self, dot: Dot) -> Edge {
        Edge((self.horizontal_count() + dot.row * (self.cols + 1) + dot.col) as u16)
    }

    /// The edge between two dots, if they are neighbours on this board.
    pub fn between(self, one: Dot, other: Dot) -> Option<Edge> {
        let (first, last) = (one.min(other), one.max(other));
        match (last.row - first.row, last.col.checked_sub(first.col)?) {
            _ if last.row > self.rows || last.col > self.cols => None,
            (0, 1) => Some(self.right_of(first)),
            (1, 0) => Some(self.below(first)),
            _ => None,
        }
    }

    pub fn is_horizontal(self, edge: Edge) -> bool {
        u32::from(edge.0) < self.horizontal_count()
    }

    /// An edge's dots, the left or upper one first.
    pub fn dots(self, edge: Edge) -> [Dot; 2] {
        let index = u32::from(edge.0);
        match index.checked_sub(self.horizontal_count()) {
            None => [0, 1].map(|right| Dot::new(index / self.cols, index % self.cols + right)),
            Some(index) => [0, 1].map(|down| Dot::new(index / (self.cols + 1) + down, index % (self.cols + 1))),
        }
    }

    /// A box's top, bottom, left and right.
    pub fn sides(self, cell: Cell) -> [Edge; 4] {
        let (top, left) = (self.right_of(cell), self.below(cell));
        [top, Edge(top.0 + self.cols as u16), left, Edge(left.0 + 1)]
    }

    /// The one or two boxes that have this edge as a side.
    pub fn beside(self, edge: Edge) -> impl Iterator<Item = Cell> + Clone {
        let [after, _] = self.dots(edge);
        let before = match self.is_horizontal(edge) {
            true => Cell::new(after.row.wrapping_sub(1), after.col),
            false => Cell::new(after.row, after.col.wrapping_sub(1)),
        };
        [before, after].into_iter().filter(move |cell| cell.row < self.rows && cell.col < self.cols)
    }

    /// The box on the other side of one of a box's sides; none at the border.
    pub fn across(self, cell: Cell, side: Edge) -> Option<Cell> {
        self.beside(side).find(|&other| other != cell)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
