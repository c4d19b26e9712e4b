//! What a player sees: the maze, and where the ball is.

use std::fmt;
use std::sync::Arc;

use parlour_core::{Cell, Direction};

use crate::{Grid, Layout};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    layout: Arc<Layout>,
    pub(crate) ball: Cell,
}

impl Position {
    /// The ball on the start.
    pub fn new(layout: Arc<Layout>) -> Self {
        Self { ball: layout.start(), layout }
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub fn grid(&self) -> &Grid {
        self.layout.grid()
    }

    pub fn ball(&self) -> Cell {
        self.ball
    }

    pub fn is_won(&self) -> bool {
        self.layout.is_goal(self.ball)
    }

    /// The moves that set off in a direction and follow the corridor, round its bends, to the next junction, dead end
    /// or goal. Across an open room they go straight on until the walls at the sides change. Empty at a wall.
    pub fn run(&self, mut direction: Direction) -> Vec<Direction> {
        let exits = |square: Cell| self.grid().exits(square).map(|(exit, _)| exit).collect::<Vec<_>>();
        let (mut moves, mut here) = (Vec::new(), self.ball);
        while let Some(next) = self.grid().step(here, direction) {
            moves.push(direction);
            let open = exits(next);
            let side_is_room = |&side: &Direction| {
                self.grid().step(here, side).is_some_and(|beside| self.grid().step(beside, direction).is_some())
            };
            let sides = |open: &[Direction]| -> Vec<Direction> {
                open.iter().copied().filter(|&side| side != direction && side != direction.opposite()).collect()
            };
            let in_a_room = !sides(&open).is_empty() && sides(&open).iter().all(side_is_room);
            let onward: Vec<_> = open.iter().copied().filter(|&exit| exit != direction.opposite()).collect();
            match onward[..] {
                _ if next == self.ball || self.layout.is_goal(next) => break,
                _ if in_a_room && sides(&open) == sides(&exits(here)) => {}
                [only] if !in_a_room => direction = only,
                _ => break,
            }
            here = next;
        }
        moves
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        for row in 0..self.grid().rows() {
            self.layout.write_row(row, self.ball, &mut bytes);
            write!(f, "{}{}", if row == 0 { "" } else { "/" }, String::from_utf8_lossy(&bytes))?;
        }
        Ok(())
    }
}
