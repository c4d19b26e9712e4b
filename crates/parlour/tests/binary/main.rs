//! Tests of the real binary, in a pseudo-terminal and through pipes.

#![cfg(unix)]
#![cfg(test)]

pub mod support;

mod bots;
mod commands;
mod dots;
mod hanoi;
mod manual;
mod maze;
mod mines;
mod monkey;
mod protocol;
mod records;
mod saves;
mod screens;
mod settings;
mod terminal;
mod twenty48;
