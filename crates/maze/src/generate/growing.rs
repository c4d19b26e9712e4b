//! The generators that grow one tree: the backtracker, hunt-and-kill, and Prim's.

use parlour_core::{Flow, Observer, Step};

use super::{Carver, Work};
use crate::bits::Bits;

/// Walks at random into uncarved cells, and backs up along its stack when there is none.
pub(super) fn backtracker<O: Observer<Work>>(carver: &mut Carver<O>) -> Flow {
    let (mut stack, mut depth) = (vec![0_u32], 0);
    let mut cell = carver.random_cell();
    carver.begin(cell)?;
    carver.report_cell(Step::Push, cell)?;
    loop {
        while let ways @ 1.. = carver.uncarved_ways(cell) {
            if depth == stack.len() {
                stack.resize(2 * depth, 0);
            }
            // A cell that is left by its last way would be popped at once, so only an observer needs it kept.
            stack[depth] = cell as u32;
            depth += usize::from(O::WATCHING || ways & (ways - 1) != 0);
            let way = carver.pick(ways);
            cell = carver.carve(cell, way)?;
            carver.report_cell(Step::Push, cell)?;
        }
        carver.report_cell(Step::Pop, cell)?;
        if depth == 0 {
            return Ok(());
        }
        depth -= 1;
        cell = stack[depth] as usize;
    }
}

/// Walks at random into uncarved cells, and when there is none, hunts in reading order for a cell to go on from.
/// It begins at the top left, so the first uncarved cell always touches the maze, and no hunt need start again.
pub(super) fn hunt_and_kill(carver: &mut Carver<impl Observer<Work>>) -> Flow {
    for row in 0..carver.height {
        for col in 0..carver.width {
            let mut cell = carver.cell(row, col);
            if carver.is_carved(cell) {
                continue;
            }
            carver.begin(cell)?;
            let into_maze = carver.inward_ways(row, col) & !carver.uncarved_ways(cell);
            if into_maze != 0 {
                let way = carver.pick(into_maze);
                carver.open_if(carver.neighbour(cell, way), way ^ 1, true)?;
            }
            while let ways @ 1.. = carver.uncarved_ways(cell) {
                let way = carver.pick(ways);
                cell = carver.carve(cell, way)?;
            }
        }
    }
    Ok(())
}

/// Takes a random cell from the frontier, and joins it to a random neighbour in the maze.
pub(super) fn prim<O: Observer<Work>>(carver: &mut Carver<O>) -> Flow {
    let apart = carver.offsets.map(|offset| 2 * offset);
    // The carved cells without the margin, and the cells that are carved, in the frontier or in the margin.
    let mut in_maze = Bits::new(carver.grid.floor.len());
    let mut reached = carver.grid.floor.clone();
    let (mut frontier, mut waiting) = (Vec::<u32>::new(), 0);
    let mut cell = carver.random_cell();
    carver.begin(cell)?;
    reached.set(cell);
    loop {
        in_maze.set(cell);
        if frontier.len() < waiting + 4 {
            frontier.resize(2 * waiting + 4, 0);
        }
        for way in 0..4 {
            // Every neighbour is written, and only a new one is kept, which spares an unpredictable branch.
            let next = carver.neighbour(cell, way);
            let is_new = !reached.get(next);
            reached.set(next);
            frontier[waiting] = next as u32;
            waiting += usize::from(is_new);
            if O::WATCHING && is_new {
                carver.report_cell(Step::Push, next)?;
            }
        }
        if waiting == 0 {
            return Ok(());
        }
        let chosen = carver.rng.below(waiting);
        cell = frontier[chosen] as usize;
        waiting -= 1;
        frontier[chosen] = frontier[waiting];
        carver.report_cell(Step::Pop, cell)?;
        let way = carver.pick(in_maze.around(cell, apart));
        carver.carve(carver.neighbour(cell, way), way ^ 1)?;
    }
}
