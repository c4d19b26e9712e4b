//! The solvers that a person inside the maze could follow: a hand on the wall, and Trémaux's chalk marks.

use parlour_core::{Flow, Observer, Step};

use super::parents::Parents;
use super::{Ending, Entry, Note, Outcome, Task, report};
use crate::bits::Labels;
use crate::grid::{DOWN, LEFT, RIGHT, UP};

/// For each way faced, the way to its right.
const CLOCKWISE: [usize; 4] = [DOWN, UP, RIGHT, LEFT];

/// For each way faced and each set of open ways, the first of right, ahead, left and back that is open.
const HAND_ON_WALL: [[u8; 16]; 4] = {
    let mut table = [[0; 16]; 4];
    let mut entry = 0;
    while entry < 64 {
        let (facing, open) = (entry / 16, entry % 16);
        let mut way = CLOCKWISE[facing];
        while open != 0 && open >> way & 1 == 0 {
            way = CLOCKWISE[way] ^ 1;
        }
        table[facing][open] = way as u8;
        entry += 1;
    }
    table
};

/// Walks right until it meets a wall, and then keeps its right hand on that wall.
pub(super) fn follow_wall(task: &Task, observer: &mut impl Observer<Entry>) -> Flow<Ending> {
    let (grid, offsets) = (task.grid, task.grid.offsets());
    let mut parents = Parents::new(grid);
    let (mut square, mut facing) = (task.start, RIGHT);
    let mut touching = false;
    // The first step along the wall. Each step has one before it, so the walk can only repeat by coming back to this.
    let mut first_step = None;
    loop {
        let note = if parents.enter(square, facing) { Note::Plain } else { Note::Again };
        report(observer, Step::Visit, grid, square, note)?;
        if task.is_goal(square) {
            return Ok(parents.arrive(task, square));
        }
        let open = grid.floor.around(square, offsets);
        if open == 0 {
            return Ok(parents.fail(Outcome::NoExit));
        }
        if !touching && open != 0b1111 {
            // Turn so that a wall is on the right.
            (touching, facing) = (true, CLOCKWISE[open.trailing_ones() as usize] ^ 1);
        }
        if touching {
            facing = usize::from(HAND_ON_WALL[facing & 3][open & 15]);
            if first_step == Some((square, facing)) {
                return Ok(parents.fail(Outcome::GaveUp));
            }
            first_step.get_or_insert((square, facing));
        }
        square = square.wrapping_add_signed(offsets[facing & 3]);
    }
}

/// Marks each passage as it is walked, and never walks one a third time. A push is a first mark, and a pop a second.
pub(super) fn tremaux(task: &Task, observer: &mut impl Observer<Entry>) -> Flow<Ending> {
    let (grid, offsets) = (task.grid, task.grid.offsets());
    // A square holds the marks of the passages to its right and below it.
    let owners = [0, -2, 2 * offsets[UP] + 1, 1];
    let passage = |square: usize, way: usize| (2 * square).wrapping_add_signed(owners[way & 3]);
    let mut marks = Labels::<2>::new(2 * grid.floor.len());
    let marked = |marks: &Labels<2>, square: usize, times: u8| {
        (0..4).fold(0, |ways: usize, way| ways | usize::from(marks.get(passage(square, way)) == times) << way)
    };
    let mut unseen = grid.floor.clone();
    let mut square = task.start;
    unseen.clear(square);
    report(observer, Step::Visit, grid, square, Note::Plain)?;
    report(observer, Step::Push, grid, square, Note::Plain)?;
    while !task.is_goal(square) {
        let unmarked = marked(&marks, square, 0) & grid.floor.around(square, offsets);
        if unmarked == 0 {
            report(observer, Step::Pop, grid, square, Note::Plain)?;
            let back = marked(&marks, square, 1).trailing_zeros() as usize;
            let Some(&offset) = offsets.get(back) else { return Ok((Outcome::NoExit, unseen)) };
            marks.add(passage(square, back), 1);
            square = square.wrapping_add_signed(offset);
            continue;
        }
        let way = unmarked.trailing_zeros() as usize & 3;
        let next = square.wrapping_add_signed(offsets[way]);
        if unseen.take(next) {
            marks.add(passage(square, way), 1);
            square = next;
            report(observer, Step::Visit, grid, next, Note::Plain)?;
            report(observer, Step::Push, grid, next, Note::Plain)?;
        } else {
            // A new passage that leads to an old place closes a loop: turn back at once.
            marks.add(passage(square, way), 2);
            report(observer, Step::Visit, grid, next, Note::Again)?;
        }
    }
    // The passages with one mark lead from the start to the goal.
    let (mut headings, mut square, mut behind) = (Vec::new(), task.start, 0);
    while let onward @ 1.. = marked(&marks, square, 1) & !behind {
        let way = onward.trailing_zeros() as usize & 3;
        headings.push(way as u8);
        (square, behind) = (square.wrapping_add_signed(offsets[way]), 1 << (way ^ 1));
    }
    Ok((task.found(headings), unseen))
}
