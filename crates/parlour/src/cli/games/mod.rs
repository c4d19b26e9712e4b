//! The commands that only one game has.

pub mod hanoi;

// mines

// maze

// dots

// 2048
