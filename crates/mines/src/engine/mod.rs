//! The engine: certain moves first, then the guess that is likeliest to win.

mod analysis;
mod endgame;
mod features;
mod guess;
mod judge;
mod lookahead;
mod network;
mod scene;
mod shortlist;
pub mod training;

use parlour_core::{Analysis, Budget, Cell, Engine, Error, Judgement, Meter, Options, Result, Scale};

pub use analysis::Findings;
use endgame::Endgame;
use guess::{Basis, Breadth, Guess, Guesser, USUAL_WORK};

use crate::coach::{Reason, conflict};
use crate::position::stamp;
use crate::solver::{Count, Knowledge, Known, Logic, with_counter};
use crate::{Action, Mines, Move, Position, Shape, Start, Tile};

pub struct Solver {
    start: Start,
    logic: Logic,
    deeper: Logic,
    endgame: Endgame,
    /// What was deduced from the last position, which holds for every position that follows from it.
    memory: Option<Memory>,
}

struct Memory {
    knowledge: Knowledge,
    mines: usize,
    /// How many of the open cells the knowledge has seen, and their fingerprint.
    seen: usize,
    fingerprint: u64,
}

impl Memory {
    fn of(position: &Position) -> Self {
        let (mines, seen, fingerprint) = (position.mines(), position.open_count(), position.fingerprint());
        Self { knowledge: Knowledge::of(position), mines, seen, fingerprint }
    }

    /// Learns the cells that were opened since, and says whether the position does follow from the last.
    #[inline]
    fn catch_up(&mut self, position: &Position) -> bool {
        let Some(news) = position.opened().get(self.seen..) else { return false };
        if (self.knowledge.shape(), self.mines) != (position.shape(), position.mines()) || !position.hits().is_empty() {
            return false;
        }
        for &spot in news {
            let (Tile::Open(number), Known::Unknown | Known::Safe) = (position.at(spot), self.knowledge.known(spot))
            else {
                return false;
            };
            self.knowledge.reveal(spot, number);
            self.fingerprint ^= stamp(spot, number);
        }
        self.seen = position.open_count();
        self.fingerprint == position.fingerprint()
    }
}

/// The solver at work on one position.
struct Inquiry<'a> {
    position: &'a Position,
    knowledge: &'a mut Knowledge,
    logic: &'a mut Logic,
    deeper: &'a mut Logic,
    endgame: &'a mut Endgame,
    start: Start,
    budget: &'a Budget,
    meter: Meter,
}

/// Evaluates an expression with a [`Guesser`] for the last count of an [`Inquiry`].
macro_rules! with_guesser {
    ($inquiry:expr, $guesser:ident => $body:expr) => {
        with_counter!(&mut *$inquiry.logic, counter => {
            let (knowledge, endgame, meter) = (&*$inquiry.knowledge, &mut *$inquiry.endgame, &mut $inquiry.meter);
            let (network, breadth) = (&*$crate::engine::network::TRAINED, Breadth::of($inquiry.budget.limit));
            let mut $guesser = Guesser { deeper: &mut *$inquiry.deeper, counter, knowledge, endgame, network, breadth, meter };
            $body
        })
    };
}
use with_guesser;

impl Solver {
    #[inline]
    fn inquire<T>(
        &mut self,
        position: &Position,
        budget: &Budget,
        ask: impl FnOnce(&mut Inquiry) -> Result<T>,
    ) -> Result<T> {
        if !self.memory.as_mut().is_some_and(|memory| memory.catch_up(position)) {
            self.memory = None;
        }
        let knowledge = &mut self.memory.get_or_insert_with(|| Memory::of(position)).knowledge;
        let (logic, endgame, meter) = (&mut self.logic, &mut self.endgame, budget.meter(USUAL_WORK));
        let answer = ask(&mut Inquiry {
            position,
            knowledge,
            logic,
            deeper: &mut self.deeper,
            endgame,
            start: self.start,
            budget,
            meter,
        });
        // A mine that was hit can be taken back, and what it showed must go with it.
        if answer.is_err() || !position.hits().is_empty() {
            self.memory = None;
        }
        answer
    }

    /// The certain cells and every cell's risk, without the cost of choosing a move.
    pub fn survey(&mut self, position: &Position, budget: &Budget) -> Result<Findings> {
        self.inquire(position, budget, |inquiry| Ok(inquiry.survey()?.1))
    }
}

impl Inquiry<'_> {
    /// Passes on a count of a position that can exist.
    fn possible(&self, count: Count) -> Result<Count> {
        match count {
            Count::BadGroup(spot) => Err(conflict(self.position, Some(spot))),
            Count::BadTotal => Err(conflict(self.position, None)),
            Count::Exact | Count::TooHard => Ok(count),
        }
    }

    fn settle_all(&mut self) -> Result<Count> {
        let count = self.logic.settle_all(self.knowledge, &mut self.meter);
        self.possible(count)
    }

    /// Straight after a count that proved nothing.
    fn guess(&mut self, count: Count) -> Result<Guess> {
        let guess = if count == Count::Exact {
            with_guesser!(self, guesser => guesser.guess())
        } else {
            let risks = self.logic.risks(self.knowledge, count);
            let safest = self.knowledge.spots(Known::Unknown).min_by(|&a, &b| risks[a].total_cmp(&risks[b]));
            safest.map(|spot| Guess { spot, basis: Basis::Estimate })
        };
        guess.ok_or_else(Error::game_over)
    }

    /// The next move towards opening a cell.
    fn approach(&self, cell: Cell) -> Move {
        if self.position.tile(cell) == Tile::Flag { Action::Flag.at(cell) } else { Action::Open.at(cell) }
    }

    #[inline]
    fn choose(&mut self) -> Result<Move> {
        let shape = self.position.shape();
        if self.position.open_count() == 0 {
            return Ok(self.approach(opening(shape, self.start)));
        }
        let spot = match self.logic.find_safe(self.knowledge, &mut self.meter) {
            Ok(spot) => spot,
            Err(count) => self.guess(self.possible(count)?)?.spot,
        };
        Ok(self.approach(shape.cell(spot)))
    }
}

/// The first cell: a corner is the likeliest to be a zero, and a promised zero does best a little way in from one.
fn opening(shape: Shape, start: Start) -> Cell {
    let inset = |side: u32| if start == Start::Safe { 0 } else { (side / 4).min(3) };
    Cell::new(inset(shape.height()), inset(shape.width()))
}

impl Engine<Mines> for Solver {
    const SCALE: Scale = judge::SCALE;

    type Reason = Reason;
    type Findings = Findings;

    fn new(options: &Options) -> Self {
        let (logic, deeper, endgame) = Default::default();
        Self { start: Start::of(options), logic, deeper, endgame, memory: None }
    }

    fn new_game(&mut self, _: parlour_core::Rng) {
        self.memory = None;
    }

    fn analyse(&mut self, position: &Position, budget: &Budget) -> Result<Analysis<Mines>> {
        self.inquire(position, budget, |inquiry| inquiry.analyse())
    }

    fn choose(&mut self, position: &Position, _: usize, budget: &Budget) -> Result<Option<Move>> {
        if position.status().is_over() {
            return Ok(None);
        }
        self.inquire(position, budget, |inquiry| inquiry.choose()).map(Some)
    }

    fn judge(&mut self, position: &Position, played: Move, budget: &Budget) -> Result<Judgement<Mines>> {
        position.check(played)?;
        self.inquire(position, budget, |inquiry| inquiry.judge(played))
    }
}
