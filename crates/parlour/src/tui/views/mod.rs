//! One view for each game.

pub mod hanoi;

// mines

pub mod maze;

// dots

// 2048
