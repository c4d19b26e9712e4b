//! Tests of the real binary, in a pseudo-terminal and through pipes.

#![cfg(unix)]
#![cfg(test)]

pub mod support;

mod hanoi;

mod mines;

mod maze;

mod dots;

mod twenty48;
