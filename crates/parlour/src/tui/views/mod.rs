//! One view for each game.

pub mod hanoi;

pub mod mines;

pub mod maze;

pub mod dots;

pub mod twenty48;
