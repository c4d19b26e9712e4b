//! Fixed positions, whose node count shows whether a change has altered the search.

use parlour_core::{Budget, Limit};

use super::Expectimax;
use super::deepening::think;
use crate::board::Board;

/// From the opening to the last stage, orderly and messy, and one board of each neighbouring size.
pub const BENCH_POSITIONS: &[&str] = &[
    "0 2 0 0/0 0 4 0/0 0 0 0/0 0 0 2",
    "2 0 0 0/4 8 0 2/64 32 16 4/128 256 512 1024",
    "4 128 2 0/16 512 32 4/2 64 256 8/0 4 16 2",
    "8192 4096 2048 1024/32 64 128 512/8 4 2 0/2 0 0 2",
    "16384 8192 4096 2048/128 256 512 1024/64 16 8 2/2 4 0 0",
    "2 16384 8192 4096/4 64 512 2048/0 16 32 128/0 2 4 8",
    "32768 4096 1024 256/4 8 32 64/2 0 4 2/0 0 0 0",
    "65536 32768 16384 8192/512 1024 2048 4096/64 32 8 4/0 2 0 2",
    "128 64 16/4 8 2/0 2 0",
    "4096 1024 256 64 8/2 8 32 16 4/0 0 4 2 0/0 0 0 0 2/0 0 0 0 0",
];

impl Expectimax {
    /// The nodes of whole passes, up to the first that ends past a fixed amount of work. A search that was cut off
    /// would count its budget and nothing else.
    pub fn bench(&mut self, board: &Board) -> u64 {
        const LEAST_WORK: u64 = 400_000;
        think(board, &mut self.memo, &Budget::new(Limit::Work(u64::MAX)), 0, |thought| thought.work < LEAST_WORK).work
    }
}
