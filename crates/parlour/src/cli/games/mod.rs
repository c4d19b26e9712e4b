//! The commands that only one game has.

pub mod dots;
pub mod hanoi;
pub mod maze;
pub mod mines;
pub mod twenty48;
