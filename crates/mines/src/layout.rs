//! Where the mines are: the part of a game that no player and no engine sees.

use parlour_core::{Cell, Result, Rng, refuse};

use crate::shape::{Shape, Spot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    shape: Shape,
    mines: usize,
    /// For each spot, the mines around it in the low four bits, then the flags below.
    spots: Vec<u8>,
}

impl Layout {
    const MINE: u8 = 16;
    const BORDER: u8 = 32;

    pub(crate) fn empty(shape: Shape) -> Self {
        Self { shape, mines: 0, spots: shape.grid(0, Self::BORDER) }
    }

    /// Refuses a mine that is off the board or named twice.
    pub fn new(shape: Shape, mines: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let mut layout = Self::empty(shape);
        for cell in mines {
            let spot = shape.spot(shape.check(cell)?);
            if layout.is_mine(spot) {
                refuse!("there are two mines at {cell}");
            }
            layout.lay(spot);
        }
        Ok(layout)
    }

    /// Adds mines on a uniform choice of `spots`, which it reorders.
    pub(crate) fn scatter(&mut self, mines: usize, spots: &mut [Spot], rng: &mut Rng) {
        for laid in 0..mines {
            spots.swap(laid, laid + rng.below(spots.len() - laid));
            self.lay(spots[laid]);
        }
    }

    pub(crate) fn lay(&mut self, spot: Spot) {
        self.mines += 1;
        self.spots[spot] |= Self::MINE;
        for neighbour in self.shape.around(spot) {
            self.spots[neighbour] += 1;
        }
    }

    pub(crate) fn lift(&mut self, spot: Spot) {
        self.mines -= 1;
        self.spots[spot] &= !Self::MINE;
        for neighbour in self.shape.around(spot) {
            self.spots[neighbour] -= 1;
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn mines(&self) -> usize {
        self.mines
    }

    pub fn has_mine(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && self.is_mine(self.shape.spot(cell))
    }

    pub(crate) fn is_mine(&self, spot: Spot) -> bool {
        self.spots[spot] & Self::MINE != 0
    }

    pub(crate) fn number(&self, spot: Spot) -> u8 {
        self.spots[spot] & 15
    }

    /// Rows of `*` for a mine and `.` for none.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |row, col| if self.has_mine(Cell::new(row, col)) { '*' } else { '.' };
        (0..self.shape.height()).map(|row| (0..self.shape.width()).map(|col| symbol(row, col)).collect()).collect()
    }

    /// The least number of clicks that clears the board without flags.
    pub fn three_bv(&self) -> usize {
        self.clicks_among(|_| true)
    }

    /// How many of the clicks of the 3BV are on spots that pass the test.
    pub(crate) fn clicks_among(&self, counts: impl Fn(Spot) -> bool) -> usize {
        let mut reached = vec![false; self.spots.len()];
        let mut zeros = Vec::new();
        let mut clicks = 0;
        for start in self.shape.spots().filter(|&spot| self.spots[spot] == 0) {
            if std::mem::replace(&mut reached[start], true) {
                continue;
            }
            clicks += usize::from(counts(start));
            zeros.push(start);
            while let Some(zero) = zeros.pop() {
                for next in self.shape.around(zero) {
                    if !std::mem::replace(&mut reached[next], true) && self.spots[next] == 0 {
                        zeros.push(next);
                    }
                }
            }
        }
        clicks + self.shape.spots().filter(|&spot| !reached[spot] && !self.is_mine(spot) && counts(spot)).count()
    }
}
