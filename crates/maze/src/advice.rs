//! Why a move is best: what lies behind each opening, and the sentence that says so.

use std::collections::HashSet;
use std::fmt;

use parlour_core::{Cell, Direction, Reason, text};

use crate::{Distances, Position};

/// A dead end of more squares than this is too large to check by eye.
const LARGEST_DEAD_END: usize = 999;
/// How many squares of the shortest way a hint shows.
const SQUARES_SHOWN: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Arrived,
    NoWayOut,
    Go {
        direction: Direction,
        /// The moves to a goal.
        moves: u64,
        /// The first squares of that way.
        way: Vec<Cell>,
        /// The other openings, best first.
        others: Vec<(Direction, Prospect)>,
    },
}

/// What lies behind an opening that is not the one advised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prospect {
    AsShort,
    /// These squares hold no goal, and the only way out of them is back through the ball's square.
    DeadEnd(Vec<Cell>),
    /// Going this way wastes this many moves.
    Longer(u64),
}

impl Advice {
    pub(crate) fn new(position: &Position, ranked: &[(Direction, u64)], distances: &mut Distances) -> Self {
        let Some((&(direction, moves), rest)) = ranked.split_first() else {
            return if position.is_won() { Self::Arrived } else { Self::NoWayOut };
        };
        let prospect = |&(other, taken): &(Direction, u64)| match taken - moves {
            0 => (other, Prospect::AsShort),
            wasted => (other, dead_end(position, other).map_or(Prospect::Longer(wasted), Prospect::DeadEnd)),
        };
        let way = distances.way_from(position.ball()).map(|(_, square)| square).take(SQUARES_SHOWN).collect();
        Self::Go { direction, moves, way, others: rest.iter().map(prospect).collect() }
    }
}

/// The squares behind an opening, if they are few and hold no goal.
fn dead_end(position: &Position, opening: Direction) -> Option<Vec<Cell>> {
    let grid = position.grid();
    let mut squares = vec![grid.step(position.ball(), opening)?];
    let mut seen = HashSet::from([position.ball(), squares[0]]);
    let mut explored = 0;
    while let Some(&square) = squares.get(explored) {
        if position.layout().is_goal(square) || squares.len() > LARGEST_DEAD_END {
            return None;
        }
        squares.extend(grid.exits(square).map(|(_, next)| next).filter(|&next| seen.insert(next)));
        explored += 1;
    }
    Some(squares)
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (direction, moves, others) = match self {
            Self::Arrived => return f.write_str("The ball is on the goal."),
            Self::NoWayOut => return f.write_str("This maze has no exit: walls cut the ball off from the goal."),
            Self::Go { direction, moves, others, .. } => (direction, text::counted(moves, "move"), others),
        };
        if others.is_empty() {
            return write!(f, "Go {direction}, the only way open: the goal is {moves} away.");
        }
        let clauses = others.iter().map(|(other, prospect)| match prospect {
            Prospect::AsShort => format!("{other} is as short"),
            Prospect::DeadEnd(squares) => {
                format!("{other} is a dead end of {}", text::counted(squares.len(), "square"))
            }
            Prospect::Longer(wasted) => format!("{other} wastes {}", text::counted(wasted, "move")),
        });
        write!(f, "Go {direction}, {moves} from the goal; {}.", text::all_of(clauses))
    }
}

impl Reason for Advice {
    fn pointer(&self) -> String {
        let Self::Go { moves, others, .. } = self else { return self.to_string() };
        let distance = format!("The goal is {} away.", text::counted(moves, "move"));
        let openings = others.len() + 1;
        match others.iter().filter(|(_, prospect)| matches!(prospect, Prospect::DeadEnd(_))).count() {
            _ if openings == 1 => format!("{distance} Only one way is open."),
            0 => format!("{distance} Trace the way back from it to one of the ball's {openings} openings."),
            1 => format!("{distance} Follow the ball's {openings} openings: one is a dead end."),
            dead_ends => format!("{distance} Follow the ball's {openings} openings: {dead_ends} are dead ends."),
        }
    }
}
