//! Writes the opening book of Dots and Boxes, with the solver, on one thread.

use std::time::Instant;

use anyhow::Result;
use parlour_dots::{Author, Size};

const BOOK: &str = "crates/dots/src/engine/book.bin";
const TABLE_BYTES: usize = 4 << 30;
/// The boards whose every position is valued through the first moves; master's usual budget solves the later ones.
const VALUED: [(u32, u32); 3] = [(1, 12), (2, 6), (3, 4)];
const VALUED_MOVES: usize = 4;
/// The boards on which each side gets a strategy, down to the graphs that master's usual budget solves.
const PLANNED: [(u32, u32); 2] = [(3, 5), (4, 4)];
const SOLVED_LINKS: usize = 29;

fn main() -> Result<()> {
    let (mut author, start) = (Author::new(TABLE_BYTES)?, Instant::now());
    for board @ (rows, cols) in VALUED.into_iter().chain(PLANNED) {
        let size = Size::new(rows, cols)?;
        match VALUED.contains(&board) {
            true => author.add_values(size, VALUED_MOVES),
            false => author.add_strategies(size, SOLVED_LINKS),
        }
        println!("{size}: {} entries after {:.0?}", author.entries(), start.elapsed());
    }
    Ok(std::fs::write(xtask::root().join(BOOK), author.finish())?)
}
