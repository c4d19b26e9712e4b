//! The generators that need only one row at a time: Eller's, the sidewinder and the binary tree.

use parlour_core::{Flow, Observer, Step};

use super::{Carver, Work};
use crate::grid::{DOWN, RIGHT, UP};

/// Joins neighbours of different sets at random, and then carries each set down to the next row at least once.
pub(super) fn eller(carver: &mut Carver<impl Observer<Work>>) -> Flow {
    // Each set is a ring of its columns in order. Sets never cross, so a neighbour in the set is next in the ring.
    let mut after: Vec<usize> = (0..carver.width).collect();
    let mut before = after.clone();
    for row in 0..carver.height {
        carver.carve_cells(row);
        let is_last = row + 1 == carver.height;
        for col in 0..carver.width - 1 {
            let cell = carver.cell(row, col);
            if after[col] != col + 1 && (carver.coin() || is_last) {
                let (first, last) = (after[col], before[col + 1]);
                (after[last], before[first]) = (first, last);
                (after[col], before[col + 1]) = (col + 1, col);
                carver.open_if(cell, RIGHT, true)?;
            } else {
                carver.report_passage(Step::Pop, cell, RIGHT)?;
            }
        }
        for col in (0..carver.width).filter(|_| !is_last) {
            let cell = carver.cell(row, col);
            if after[col] == col || carver.coin() {
                carver.open_if(cell, DOWN, true)?;
            } else {
                let (next, previous) = (after[col], before[col]);
                (after[previous], before[next]) = (next, previous);
                (after[col], before[col]) = (col, col);
                carver.report_passage(Step::Pop, cell, DOWN)?;
            }
        }
    }
    Ok(())
}

/// Carves runs to the right, and opens each run upwards from one of its cells.
pub(super) fn sidewinder<O: Observer<Work>>(carver: &mut Carver<O>) -> Flow {
    for row in 0..carver.height {
        carver.carve_cells(row);
        let mut first = 0;
        for col in 0..carver.width {
            let cell = carver.cell(row, col);
            carver.report_cell(Step::Push, cell)?;
            let goes_on = (col + 1 < carver.width) & ((row == 0) | carver.coin());
            carver.open_if(cell, RIGHT, goes_on)?;
            let door = first + carver.rng.below(col + 1 - first);
            carver.open_if(carver.cell(row, door), UP, !goes_on & (row > 0))?;
            if O::WATCHING && !goes_on {
                (first..=col).rev().try_for_each(|col| carver.report_cell(Step::Pop, carver.cell(row, col)))?;
            }
            first = std::hint::select_unpredictable(goes_on, first, col + 1);
        }
    }
    Ok(())
}

/// Opens each cell upwards or to the right.
pub(super) fn binary_tree(carver: &mut Carver<impl Observer<Work>>) -> Flow {
    for row in 0..carver.height {
        carver.carve_cells(row);
        for col in 0..carver.width {
            let ways = carver.inward_ways(row, col) & (1 << UP | 1 << RIGHT);
            if ways != 0 {
                let way = carver.pick(ways);
                carver.open_if(carver.cell(row, col), way, true)?;
            }
        }
    }
    Ok(())
}
