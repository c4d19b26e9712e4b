//! Dead-end filling: fill every dead end back to its junction, and then search what is left, which loops may join.

use parlour_core::{Flow, Observer, Step};

use super::{Ending, Entry, Note, Task, breadth_first, report};

pub(super) fn solve(task: &Task, observer: &mut impl Observer<Entry>) -> Flow<Ending> {
    let (grid, offsets) = (task.grid, task.grid.offsets());
    let row = grid.stride() / 64;
    let mut floor = grid.floor.clone();
    for word in row..floor.words().len() - row {
        let mut dead_ends = dead_ends(floor.words(), word, row);
        while dead_ends != 0 {
            let mut square = word * 64 + dead_ends.trailing_zeros() as usize;
            dead_ends &= dead_ends - 1;
            while floor.get(square) && square != task.start && !task.is_goal(square) {
                let open = floor.around(square, offsets);
                if open & open.wrapping_sub(1) != 0 {
                    break;
                }
                floor.clear(square);
                report(observer, Step::Visit, grid, square, Note::Filled)?;
                square = square.wrapping_add_signed(offsets[open.trailing_zeros() as usize & 3]);
            }
        }
    }
    breadth_first::solve(task, floor, observer)
}

/// Which of a word's 64 squares are floor with fewer than two neighbours.
fn dead_ends(words: &[u64], word: usize, row: usize) -> u64 {
    let (right, left) = (words[word] >> 1 | words[word + 1] << 63, words[word] << 1 | words[word - 1] >> 63);
    let (up, down) = (words[word - row], words[word + row]);
    words[word] & !(right & left | up & down | (right | left) & (up | down))
}
