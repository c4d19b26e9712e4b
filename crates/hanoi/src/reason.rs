//! Why the engine's move is the one to play.

use std::fmt::{self, Display};

use parlour_core::text;

use crate::notation::name_discs;
use crate::{Peg, PegSet, Shift, Solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Won { peg: Peg },
    Aim(Aim),
}

/// What the next moves of a solution are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    /// The peg on which the tower ends.
    pub target: Peg,
    /// The next move of the largest disc that is not yet in place.
    pub key: Shift,
    /// Where the smaller discs stand when it is made.
    pub waiting: PegSet,
    /// The move to play now.
    pub first: Shift,
    /// Whether the solution is proved to be a shortest one.
    pub is_proved: bool,
}

impl Reason {
    pub(crate) fn new(solution: &Solution) -> Self {
        let end = solution.end();
        let target = end.peg_of(0);
        let aim = || {
            let disc = solution.start().largest_difference(&end)?;
            let (cleared, key) = solution.first_move_of(disc)?;
            let waiting = cleared.pegs_of(0..disc);
            Some(Aim { target, key, waiting, first: solution.shift(0)?, is_proved: solution.is_shortest() })
        };
        aim().map_or(Self::Won { peg: target }, Self::Aim)
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won { peg } => write!(f, "The whole tower stands on peg {}: the game is won.", peg + 1),
            Self::Aim(aim) => aim.fmt(f),
        }
    }
}

impl Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (disc, target) = (self.key.disc + 1, self.target + 1);
        if self.is_proved {
            write!(f, "Disc {disc} must reach peg {target}")?;
        } else {
            write!(f, "The best plan found takes disc {disc} to peg {target}")?;
        }
        if self.key.play.to != self.target {
            write!(f, " by way of peg {}", self.key.play.to + 1)?;
        }
        if self.first == self.key {
            return write!(f, ", and nothing is in its way.");
        }
        let verb = if self.key.disc == 1 { "goes" } else { "go" };
        let noun = if self.waiting.count() == 1 { "peg" } else { "pegs" };
        let waiting = text::all_of(self.waiting.iter().map(|peg| peg + 1));
        write!(f, ", so {} {verb} to {noun} {waiting} first.", name_discs(0..self.key.disc))?;
        if self.key.disc == 1 && self.waiting.contains(self.first.play.to) {
            return Ok(());
        }
        write!(f, " That starts with disc {} to peg {}.", self.first.disc + 1, self.first.play.to + 1)
    }
}

impl parlour_core::Reason for Reason {
    fn pointer(&self) -> String {
        match self {
            Self::Won { .. } => self.to_string(),
            Self::Aim(aim) => {
                format!("Disc {} is the largest that is not yet in place. What does it need?", aim.key.disc + 1)
            }
        }
    }
}
