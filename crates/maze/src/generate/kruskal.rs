//! Kruskal's algorithm: take the walls in random order, and open each one whose two cells are not yet joined.

use std::hint::black_box;

use parlour_core::{Flow, Observer, Step};

use super::{Carver, Work};
use crate::grid::{DOWN, RIGHT};

/// About how many walls are shuffled at once: few enough to stay in the processor's cache.
const PILE: usize = 1 << 17;
/// How many walls have their cells fetched from memory together.
const BATCH: usize = 64;

pub(super) fn kruskal(carver: &mut Carver<impl Observer<Work>>) -> Flow {
    let (width, height) = (carver.width, carver.height);
    (0..height).for_each(|row| carver.carve_cells(row));
    let mut sets = Sets::new(width * height);
    let cells = |wall: Wall| {
        (wall.row() * width + wall.col(), (wall.row() + wall.below()) * width + wall.col() + 1 - wall.below())
    };
    for mut pile in deal_walls(carver) {
        carver.rng.shuffle(&mut pile);
        for batch in pile.chunks(BATCH) {
            sets.fetch(batch.iter().map(|&wall| cells(wall)));
            for &wall in batch {
                let (first, second) = cells(wall);
                let (cell, way) = (carver.cell(wall.row(), wall.col()), [RIGHT, DOWN][wall.below()]);
                let joined = sets.join(first, second);
                carver.open_if(cell, way, joined)?;
                if !joined {
                    carver.report_passage(Step::Pop, cell, way)?;
                }
            }
        }
    }
    Ok(())
}

/// Deals the walls on to random piles. Shuffling each pile then gives every order the same chance.
fn deal_walls(carver: &mut Carver<impl Observer<Work>>) -> Vec<Vec<Wall>> {
    let walls = 2 * carver.width * carver.height;
    let count = walls.div_ceil(PILE);
    let mut piles: Vec<Vec<Wall>> = (0..count).map(|_| Vec::with_capacity(walls / count * 65 / 64)).collect();
    for row in 0..carver.height {
        for col in 0..carver.width {
            if col + 1 < carver.width {
                piles[carver.rng.below(count)].push(Wall::new(row, col, 0));
            }
            if row + 1 < carver.height {
                piles[carver.rng.below(count)].push(Wall::new(row, col, 1));
            }
        }
    }
    piles
}

/// The wall to the right of a cell, or below it.
#[derive(Clone, Copy)]
struct Wall(u32);

impl Wall {
    fn new(row: usize, col: usize, below: usize) -> Self {
        Self((row << 16 | col << 1 | below) as u32)
    }

    fn row(self) -> usize {
        self.0 as usize >> 16
    }

    fn col(self) -> usize {
        (self.0 as usize & 0xffff) >> 1
    }

    fn below(self) -> usize {
        self.0 as usize & 1
    }
}

/// Disjoint sets. Each member holds its parent, and each root the negative of its size.
struct Sets(Vec<i32>);

impl Sets {
    fn new(members: usize) -> Self {
        Self(vec![-1; members])
    }

    /// Reads members and their parents with no branch between the reads, so that the cache misses overlap.
    #[inline]
    fn fetch(&self, pairs: impl Iterator<Item = (usize, usize)> + Clone) {
        black_box(pairs.clone().fold(0, |all, (first, second)| all ^ self.0[first] ^ self.0[second]));
        let above = |member: usize| self.0[self.parent(member)];
        black_box(pairs.fold(0, |all, (first, second)| all ^ above(first) ^ above(second)));
    }

    /// A root is its own parent.
    #[inline(always)]
    fn parent(&self, member: usize) -> usize {
        std::hint::select_unpredictable(self.0[member] < 0, member, self.0[member] as usize)
    }

    #[inline(always)]
    fn root(&mut self, member: usize) -> usize {
        let mut root = self.parent(self.parent(member));
        while self.0[root] >= 0 {
            root = self.0[root] as usize;
        }
        self.0[member] = std::hint::select_unpredictable(root == member, self.0[member], root as i32);
        root
    }

    /// Says whether the two were in different sets.
    #[inline(always)]
    fn join(&mut self, first: usize, second: usize) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        if first == second {
            return false;
        }
        let (larger, smaller) =
            std::hint::select_unpredictable(self.0[first] <= self.0[second], (first, second), (second, first));
        self.0[larger] += self.0[smaller];
        self.0[smaller] = larger as i32;
        true
    }
}
