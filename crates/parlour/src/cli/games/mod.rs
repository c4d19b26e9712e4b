//! The commands that only one game has.

pub mod hanoi;

// mines

pub mod maze;

// dots

// 2048
