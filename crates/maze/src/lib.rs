//! Mazes: the game, its file formats, and the textbook algorithms that carve and solve them.

mod advice;
mod bits;
mod distances;
mod engine;
mod game;
mod generate;
mod grid;
mod layout;
mod options;
mod pack;
mod position;
mod read;
mod solve;
mod trail;
mod write;

pub use advice::{Advice, Prospect};
pub use distances::Distances;
pub use engine::MazeEngine;
pub use game::{Maze, Stride};
pub use generate::{Generator, Plan, Work};
pub use grid::Grid;
use grid::{MAX_SIDE, WAYS};
pub use layout::{Layout, Unit};
pub use options::MAX_CELLS;
pub use position::Position;
pub use read::{Guidance, read};
pub use solve::{Entry, Note, Outcome, Path, Search, Solution, Solver};
pub use trail::{Print, Trail};
pub use write::{Format, Picture};
