//! The commands that only one game has.

pub mod hanoi;

pub mod mines;

pub mod maze;

pub mod dots;

pub mod twenty48;
