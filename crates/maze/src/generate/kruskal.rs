//! Kruskal's algorithm: give each wall a random weight, take the walls from the lightest, and open each one whose two
//! cells are not yet joined.
//!
//! Memory is slow to reach at random, so a large maze is taken tile by tile. Only a wall between two sets that both
//! touch a seam between tiles can depend on another tile. Those few wait, with the walls on the seams, for a last
//! round. The maze is the one that a single round over all the walls would give.

use std::hint::select_unpredictable;

use parlour_core::{Flow, Observer, Step};

use super::{Carver, Work};
use crate::grid::{DOWN, RIGHT};

/// Cells on a side of a tile.
const TILE: usize = 128;
/// The size that a cell on a seam starts with. No other set grows as large, so it stays the root of its own.
const SEAM_SIZE: i32 = 1 << 16;

pub(super) fn kruskal(carver: &mut Carver<impl Observer<Work>>) -> Flow {
    let seams = Seams { width: carver.width, height: carver.height };
    (0..seams.height).for_each(|row| carver.carve_cells(row));
    let mut waiting = Vec::new();
    for top in (0..seams.height).step_by(TILE) {
        for left in (0..seams.width).step_by(TILE) {
            carve_tile(carver, (top, left), seams, &mut waiting)?;
        }
    }
    waiting.sort_unstable();
    let mut sets = Sets(vec![-1; seams.len()]);
    for (wall, ends) in waiting {
        let [first, second] = ends.map(|end| sets.root(end as usize));
        settle(carver, wall, sets.join(first, second))?;
    }
    Ok(())
}

/// A wall that waits, and two cells on seams that its own cells are joined to.
type Waiting = (Wall, [u32; 2]);

fn carve_tile(
    carver: &mut Carver<impl Observer<Work>>,
    (top, left): (usize, usize),
    seams: Seams,
    waiting: &mut Vec<Waiting>,
) -> Flow {
    let (bottom, right) = (seams.height.min(top + TILE), seams.width.min(left + TILE));
    let member = |(row, col): (usize, usize)| row % TILE * TILE + col % TILE;
    let mut sets = Sets(vec![-1; (bottom - top) * TILE]);
    let mut walls = Vec::with_capacity(2 * (bottom - top) * (right - left));
    for row in top..bottom {
        for col in left..right {
            if seams.touch(row, col) {
                sets.0[member((row, col))] = -SEAM_SIZE;
            }
            for wall in [0, 1].map(|below| Wall::new(carver.rng.bits(), row, col, below)) {
                let (next_row, next_col) = wall.cells()[1];
                if next_row < bottom && next_col < right {
                    walls.push(wall);
                } else if next_row < seams.height && next_col < seams.width {
                    waiting.push((wall, wall.cells().map(|cell| seams.number(cell))));
                }
            }
        }
    }
    walls.sort_unstable();
    for wall in walls {
        let [first, second] = wall.cells().map(|cell| sets.root(member(cell)));
        let must_wait = (first != second) & (sets.0[first].max(sets.0[second]) <= -SEAM_SIZE);
        let opens = sets.join(first, second);
        if must_wait {
            waiting.push((wall, [first, second].map(|root| seams.number((top + root / TILE, left + root % TILE)))));
        } else {
            settle(carver, wall, opens)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn settle(carver: &mut Carver<impl Observer<Work>>, wall: Wall, opens: bool) -> Flow {
    let [(row, col), (next_row, _)] = wall.cells();
    let (cell, way) = (carver.cell(row, col), select_unpredictable(next_row == row, RIGHT, DOWN));
    carver.open_if(cell, way, opens)?;
    if opens { Ok(()) } else { carver.report_passage(Step::Pop, cell, way) }
}

/// The wall to the right of a cell, or below it. Its weight is in the high half, so walls sort by weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wall(u64);

impl Wall {
    fn new(weight: u64, row: usize, col: usize, below: usize) -> Self {
        Self(weight << 32 | (row << 16 | col << 1 | below) as u64)
    }

    /// The row and column of the cell on each side.
    #[inline(always)]
    fn cells(self) -> [(usize, usize); 2] {
        let place = self.0 as u32 as usize;
        let (row, col, below) = (place >> 16, (place & 0xffff) >> 1, place & 1);
        [(row, col), (row + below, col + 1 - below)]
    }
}

/// Numbers the cells that touch another tile: first those in the rows beside a seam, then those in the columns.
#[derive(Clone, Copy)]
struct Seams {
    width: usize,
    height: usize,
}

impl Seams {
    /// Which of the lines beside a seam a row or a column is.
    fn line(at: usize, size: usize) -> Option<usize> {
        let seam = (at + 1) / TILE;
        (seam > 0 && seam * TILE < size && at <= seam * TILE).then(|| 2 * (seam - 1) + usize::from(at == seam * TILE))
    }

    fn touch(self, row: usize, col: usize) -> bool {
        Self::line(row, self.height).or(Self::line(col, self.width)).is_some()
    }

    fn in_rows(self) -> usize {
        2 * (self.height / TILE) * self.width
    }

    fn len(self) -> usize {
        self.in_rows() + 2 * (self.width / TILE) * self.height
    }

    fn number(self, (row, col): (usize, usize)) -> u32 {
        let in_a_column = || self.in_rows() + Self::line(col, self.width).unwrap_or(0) * self.height + row;
        Self::line(row, self.height).map_or_else(in_a_column, |line| line * self.width + col) as u32
    }
}

/// Disjoint sets. Each member holds its parent, and each root the negative of its size.
struct Sets(Vec<i32>);

impl Sets {
    /// Most members are within two steps of their root, and those steps take no branch.
    #[inline(always)]
    fn root(&mut self, member: usize) -> usize {
        let parent = |member: usize| select_unpredictable(self.0[member] < 0, member, self.0[member] as usize);
        let mut root = parent(parent(member));
        while self.0[root] >= 0 {
            root = self.0[root] as usize;
        }
        self.0[member] = select_unpredictable(root == member, self.0[member], root as i32);
        root
    }

    /// Takes two roots, and says whether they were different.
    #[inline(always)]
    fn join(&mut self, first: usize, second: usize) -> bool {
        if first != second {
            let (larger, smaller) =
                select_unpredictable(self.0[first] <= self.0[second], (first, second), (second, first));
            self.0[larger] += self.0[smaller];
            self.0[smaller] = larger as i32;
        }
        first != second
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::{Cell, Seed};

    use super::*;
    use crate::{Generator, Plan};

    #[test]
    fn tiles_give_the_maze_of_a_single_round() {
        for (width, height) in [(300, 257), (128, 129), (256, 3)] {
            let mut rng = Seed(7).for_start();
            let mut cells: Vec<_> = (0..height).flat_map(|row| (0..width).map(move |col| (row, col))).collect();
            cells.sort_by_key(|(row, col)| (row / TILE, col / TILE));
            let mut walls: Vec<_> = cells
                .iter()
                .flat_map(|&(row, col)| [0, 1].map(|below| Wall::new(rng.bits(), row, col, below)))
                .collect();
            walls.retain(|wall| wall.cells()[1].0 < height && wall.cells()[1].1 < width);
            walls.sort();

            let maze = Plan::new(width as u32, height as u32, Generator::Kruskal).generate(Seed(7)).unwrap();
            let mut sets = Sets(vec![-1; width * height]);
            for [near, far] in walls.into_iter().map(Wall::cells) {
                let [first, second] = [near, far].map(|(row, col)| sets.root(row * width + col));
                let between = Cell::new((near.0 + far.0 + 1) as u32, (near.1 + far.1 + 1) as u32);
                assert_eq!(maze.grid().is_floor(between), sets.join(first, second));
            }
        }
    }
}
