//! How far every square is from the nearest goal, in three bits a square.

use std::collections::HashMap;
use std::sync::Arc;

use parlour_core::{Cell, Direction, Silent};

use crate::solve::Wave;
use crate::{Layout, WAYS};

/// The squares between two diagonals of milestones.
const MILESTONE_SPACING: u32 = 64;

/// A breadth-first search from the goals, which spreads only as far as it is asked about. It knows each distance
/// modulo 3, which is enough to compare neighbours, and remembers a few whole distances.
pub struct Distances {
    layout: Arc<Layout>,
    wave: Wave,
    last: (Cell, u64),
    /// Some of the squares on the ways that were counted, so that no long way is counted twice.
    milestones: HashMap<Cell, u64>,
}

impl Distances {
    pub fn new(layout: Arc<Layout>) -> Self {
        let grid = layout.grid();
        let wave = Wave::new(grid.floor.clone(), layout.goals().iter().map(|&goal| grid.index(goal)));
        Self { wave, last: (layout.goals()[0], 0), milestones: HashMap::new(), layout }
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Moves from a floor square to the nearest goal. It takes constant time beside the square last asked about.
    pub fn of(&mut self, square: Cell) -> Option<u64> {
        let phase = self.phase(square)?;
        let (known, distance) = self.last;
        let distance = if known.row.abs_diff(square.row) + known.col.abs_diff(square.col) <= 1 {
            (distance.saturating_sub(1)..).find(|near| near % 3 == phase)?
        } else {
            self.count_way(square)
        };
        self.last = (square, distance);
        Some(distance)
    }

    /// Follows the way from a square that the wave has passed, as far as a goal or a known milestone.
    fn count_way(&mut self, square: Cell) -> u64 {
        let grid = self.layout.grid();
        let (mut distance, mut passed) = (0, Vec::new());
        for square in self.wave.way_back(grid, grid.index(square)).map(|(_, index)| grid.square(index)) {
            distance += 1;
            if (square.row + square.col).is_multiple_of(MILESTONE_SPACING) {
                if let Some(rest) = self.milestones.get(&square) {
                    distance += rest;
                    break;
                }
                passed.push((square, distance));
            }
        }
        self.milestones.extend(passed.into_iter().map(|(square, walked)| (square, distance - walked)));
        distance
    }

    /// The moves of a shortest way from a floor square, and where each leads. Empty on a goal, or with no way out.
    pub fn way_from(&mut self, square: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        self.phase(square);
        let grid = self.layout.grid();
        self.wave.way_back(grid, grid.index(square)).map(|(way, index)| (WAYS[way], grid.square(index)))
    }

    fn phase(&mut self, square: Cell) -> Option<u64> {
        let grid = self.layout.grid();
        let index = grid.index(square);
        while self.wave.phase(index).is_none() && !self.wave.is_spent() {
            self.wave.spread(grid, |_| false, &mut Silent).ok()?;
        }
        self.wave.phase(index)
    }
}
