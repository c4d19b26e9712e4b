//! The textbook ball: it tries right, left, up and down, pushes each square that it enters, and pops at a dead end.

use parlour_core::{Flow, Observer, Step};

use super::{Ending, Entry, Note, Outcome, Task, report};

pub(super) fn solve(task: &Task, observer: &mut impl Observer<Entry>) -> Flow<Ending> {
    let (grid, offsets) = (task.grid, task.grid.offsets());
    let mut unseen = grid.floor.clone();
    // The stack holds the way into each square, a quarter of the size of the square itself.
    let mut stack: Vec<u8> = Vec::new();
    let mut ball = task.start;
    loop {
        unseen.clear(ball);
        report(observer, Step::Visit, grid, ball, Note::Plain)?;
        report(observer, Step::Push, grid, ball, Note::Plain)?;
        if task.is_goal(ball) {
            return Ok((task.found(stack), unseen));
        }
        let mut open = unseen.around(ball, offsets);
        while open == 0 {
            report(observer, Step::Pop, grid, ball, Note::Plain)?;
            let Some(way) = stack.pop() else { return Ok((Outcome::NoExit, unseen)) };
            ball = ball.wrapping_add_signed(-offsets[usize::from(way & 3)]);
            open = unseen.around(ball, offsets);
        }
        let way = open.trailing_zeros() as usize & 3;
        stack.push(way as u8);
        ball = ball.wrapping_add_signed(offsets[way]);
    }
}
