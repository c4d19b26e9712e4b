//! One view for each game.

pub mod dots;
pub mod hanoi;
pub mod maze;
pub mod mines;
pub mod twenty48;
