//! Whether the click that lost a game was a forced guess.

use std::fmt;

use parlour_core::text::percent;
use parlour_core::{Audience, Budget, Cell, Engine, Game};

use crate::{Mines, Solver};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Autopsy {
    pub hit: Cell,
    /// Its chance of being a mine, as the board stood.
    pub risk: f64,
    /// The nearest cell that was certainly safe, if there was one.
    pub safe: Option<Cell>,
    /// Whether the board was too hard to count, so that a safe cell may have been missed.
    pub estimated: bool,
}

impl Mines {
    /// None unless the game is lost.
    pub fn autopsy(&self) -> Option<Autopsy> {
        *self.autopsy.get_or_init(|| self.examine_loss())
    }

    fn examine_loss(&self) -> Option<Autopsy> {
        let shape = self.position.shape();
        let hit = *self.position.hits().first()?;
        let mut before = self.position.clone();
        before.cover_again(self.last_opened);
        let findings = Solver::new(&Self::INFO.defaults(Audience::Script)).survey(&before, &Budget::default()).ok()?;
        let safe = findings.safe.into_iter().min_by_key(|&cell| shape.distance(shape.spot(cell), hit));
        let hit = shape.cell(hit);
        Some(Autopsy { hit, risk: findings.probabilities[shape.index(hit)]?, safe, estimated: findings.estimated })
    }
}

impl fmt::Display for Autopsy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (hit, risk) = (self.hit, percent(self.risk));
        match self.safe {
            Some(safe) if self.risk == 1.0 => write!(f, "{hit} was a certain mine, and {safe} was certainly safe."),
            Some(safe) => write!(f, "A mine at {hit}, on a needless guess: {safe} was certainly safe."),
            None if self.risk == 1.0 => write!(f, "A guess was needed, but {hit} was a certain mine."),
            None if self.estimated => write!(f, "A mine at {hit}, on a guess with a risk of about {risk}."),
            None => write!(f, "A mine at {hit}, on a forced guess with a risk of {risk}."),
        }
    }
}
