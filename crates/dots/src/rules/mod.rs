//! The board, its notation and the rules of play.

mod diagram;
mod game;
mod notation;
mod position;
mod setup;
mod size;

pub use game::{Dots, Event};
pub use position::Position;
pub use setup::Level;
pub(crate) use setup::players;
pub use size::{Dot, Edge, Size};
