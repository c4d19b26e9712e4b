//! Minesweeper: rules, board formats, an exact solver and boards that never need a guess.

mod coach;
mod engine;
mod formats;
mod game;
mod generate;
mod layout;
mod moves;
mod position;
mod rules;
mod settings;
mod shape;
mod solver;

pub use coach::{Autopsy, Deduction, Grounds, Number, Proof, Reason, Rule};
pub use engine::{Findings, Solver, training};
pub use formats::{write_game_id, write_mbf};
pub use game::Deal;
pub use layout::Layout;
pub use moves::{Action, Move};
pub use position::{Position, Tile};
pub use rules::{Effort, Event, Mines};
pub use settings::{Settings, Start};
pub use shape::{LONGEST_SIDE, Shape};
