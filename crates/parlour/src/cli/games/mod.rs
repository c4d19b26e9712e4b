//! The commands that only one game has.

pub mod hanoi;

pub mod mines;

pub mod maze;

// dots

// 2048
