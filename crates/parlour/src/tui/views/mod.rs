//! One view for each game.

pub mod hanoi;

// mines

// maze

// dots

// 2048
