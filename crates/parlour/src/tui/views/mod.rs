//! One view for each game.

pub mod hanoi;

pub mod mines;

pub mod maze;

// dots

// 2048
