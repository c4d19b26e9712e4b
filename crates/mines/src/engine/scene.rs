//! Rough local measures of a counted position, made from the odds of neighbouring cells.

use crate::shape::Spot;
use crate::solver::{Counter, Knowledge, Known, Weight};

/// For a pair of cells side by side or one above the other: the direction from the first to the second, and the
/// neighbours of each that the other lacks.
pub(super) const PAIRS: [(usize, u8, u8); 2] = [(4, 0b0010_1001, 0b1001_0100), (6, 0b0000_0111, 0b1110_0000)];

/// A counted position, perhaps with one more cell supposed open than the knowledge has.
pub(super) struct Scene<'a, W> {
    pub counter: &'a Counter<W>,
    pub knowledge: &'a Knowledge,
    pub supposed: Option<Spot>,
}

/// A cell's neighbours that are not certain.
#[derive(Default)]
pub(super) struct Surroundings {
    pub uncertain: f32,
    pub interior: f32,
    /// The chance that none is a mine, as if they were independent.
    pub quiet: f32,
    pub variance: f32,
}

impl<W: Weight> Scene<'_, W> {
    /// The chance that a cell never shows a number: it is a mine, or off the board.
    #[inline]
    pub fn risk(&self, spot: Spot) -> f32 {
        match self.knowledge.known(spot) {
            Known::Unknown if Some(spot) != self.supposed => self.counter.odds_at(spot).risk as f32,
            Known::Mine | Known::Border => 1.0,
            _ => 0.0,
        }
    }

    #[inline]
    pub fn surroundings(&self, spot: Spot) -> Surroundings {
        let mut near = Surroundings { quiet: 1.0, ..Surroundings::default() };
        for neighbour in self.knowledge.shape().among(spot, self.knowledge.unknown_around(spot)) {
            let risk = self.risk(neighbour);
            if risk > 0.0 && risk < 1.0 {
                near.uncertain += 1.0;
                near.interior += f32::from(self.counter.frontier.block_at(neighbour).is_none());
                near.quiet *= 1.0 - risk;
                near.variance += risk * (1.0 - risk);
            }
        }
        near
    }

    /// The chance that none of these neighbours ever shows a number.
    #[inline]
    pub fn blind(&self, spot: Spot, directions: u8) -> f32 {
        self.knowledge.shape().among(spot, directions).map(|neighbour| self.risk(neighbour)).product()
    }

    /// Roughly the chance that the square of four with this top left cell holds two mines on one of its diagonals,
    /// and that nothing will ever tell which.
    pub fn square_toss(&self, spot: Spot) -> f32 {
        const SQUARE: u8 = 0b1101_0000;
        if self.knowledge.unknown_around(spot) & SQUARE != SQUARE {
            return 0.0;
        }
        let risk = |offset| self.risk(self.knowledge.shape().offset(spot, offset));
        let blind: f32 = [(-1, -1), (-1, 2), (2, -1), (2, 2)].map(risk).iter().product();
        if blind == 0.0 {
            return 0.0;
        }
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(risk);
        2.0 * blind * (a * d * (1.0 - b) * (1.0 - c) * b * c * (1.0 - a) * (1.0 - d)).sqrt().sqrt()
    }

    /// Corners that are still untouched, each a good guess in reserve.
    pub fn fresh_corners(&self) -> f32 {
        let shape = self.knowledge.shape();
        let is_fresh = |&spot: &Spot| {
            Some(spot) != self.supposed
                && self.knowledge.known(spot) == Known::Unknown
                && self.counter.frontier.block_at(spot).is_none()
        };
        shape.corners().map(|cell| shape.spot(cell)).into_iter().filter(is_fresh).count() as f32
    }

    /// How many of the four sides of a cell are against the edge of the board.
    #[inline]
    pub fn walls(&self, spot: Spot) -> f32 {
        let around = self.knowledge.shape().around(spot);
        [1, 3, 4, 6].map(|side| f32::from(self.knowledge.known(around[side]) == Known::Border)).iter().sum()
    }
}
