//! Laying the mines around the first cell, and boards that never need a guess.

use parlour_core::{Budget, Cell, Result, Rng, Seed, refuse, text};

use crate::shape::Spot;
use crate::solver::{Clue, Knowledge, Known, Logic};
use crate::{Layout, Position, Settings, Start};

/// Boards are drawn afresh until their cells add up to this; after that one is repaired.
const REJECTION_CELLS: usize = 100_000;
/// Cells passed over in repairs before the generator gives up: a second or two.
const REPAIR_CELLS: usize = 100_000_000;
/// The work for one deduction, well inside what a hint may spend.
const DEDUCTION_WORK: u64 = 50_000;
/// The work for laying mines under a position: about a second.
const SAMPLING_WORK: u64 = 30_000_000;
/// Of this many numbers, a repair takes the one that moves the fewest mines.
const NUMBERS_TRIED: usize = 3;

impl Settings {
    /// The board that this seed deals when `first` is opened first.
    pub fn lay_mines(self, first: Cell, seed: Seed) -> Result<Layout> {
        let first = self.shape.spot(self.shape.check(first)?);
        let around = self.shape.around(first);
        let is_free = |spot: &_| *spot != first && (self.start == Start::Safe || !around.contains(spot));
        let mut dealer =
            Dealer { settings: self, first, free: self.shape.spots().filter(is_free).collect(), rng: seed.for_start() };
        if self.start != Start::NoGuess {
            return Ok(dealer.draw());
        }
        let Some(layout) = dealer.without_guesses() else {
            let (shape, mines) = (self.shape, text::counted(self.mines, "mine"));
            refuse!(
                "found no {shape} board with {mines} that needs no guess from this cell: try fewer mines or another start"
            );
        };
        Ok(layout)
    }
}

/// One of the layouts that fit a position, each as likely as any other.
pub(crate) fn layout_for(position: &Position, seed: Seed) -> Result<Layout> {
    let meter = &mut Budget::default().meter(SAMPLING_WORK);
    match Logic::default().sample(Knowledge::of(position), &mut seed.for_start(), meter) {
        Some(layout) => Ok(layout),
        None => refuse!("this position is too hard to lay mines under: it can be analysed, but not played"),
    }
}

struct Dealer {
    settings: Settings,
    first: Spot,
    /// Where mines may lie.
    free: Vec<Spot>,
    rng: Rng,
}

/// A player who never guesses.
struct Prover {
    logic: Logic,
    blank: Knowledge,
    knowledge: Knowledge,
    safe_left: usize,
    budget: Budget,
}

impl Prover {
    fn restart(&mut self, layout: &Layout, first: Spot) {
        self.knowledge.clone_from(&self.blank);
        self.knowledge.settle(first, false);
        self.safe_left = layout.shape().area() - layout.mines();
    }

    /// Opens all that can be proved safe, and says whether that clears the board.
    fn clears(&mut self, layout: &Layout) -> bool {
        let mut meter = self.budget.meter(DEDUCTION_WORK);
        while self.safe_left > 0 {
            let Ok(spot) = self.logic.find_safe(&mut self.knowledge, &mut meter) else { return false };
            self.knowledge.reveal(spot, layout.number(spot));
            self.safe_left -= 1;
            if meter.spent() > 0 {
                meter = self.budget.meter(DEDUCTION_WORK);
            }
        }
        true
    }
}

impl Dealer {
    fn draw(&mut self) -> Layout {
        let mut layout = Layout::empty(self.settings.shape);
        layout.scatter(self.settings.mines, &mut self.free, &mut self.rng);
        layout
    }

    fn without_guesses(&mut self) -> Option<Layout> {
        let area = self.settings.shape.area();
        let blank = Knowledge::new(self.settings.shape, self.settings.mines);
        let mut prover = Prover {
            logic: Logic::default(),
            knowledge: blank.clone(),
            blank,
            safe_left: 0,
            budget: Budget::default(),
        };
        // The first fresh board that passes is uniform among those that can.
        for _ in 0..REJECTION_CELLS / area.max(100) {
            let layout = self.draw();
            prover.restart(&layout, self.first);
            if prover.clears(&layout) {
                return Some(layout);
            }
        }
        // A repair changes numbers that earlier deductions used, so only a pass without one proves the board.
        let mut layout = self.draw();
        let mut work = 0;
        while work < REPAIR_CELLS {
            prover.restart(&layout, self.first);
            if prover.clears(&layout) {
                return Some(layout);
            }
            work += area.max(2000);
            loop {
                let clues: Vec<Clue> = prover.knowledge.clues().collect();
                work += 10 * clues.len();
                if !self.loosen(&mut layout, &mut prover.knowledge, &clues) {
                    self.break_through(&mut layout, &prover.knowledge);
                    break;
                }
                if work > REPAIR_CELLS || prover.clears(&layout) {
                    break;
                }
            }
        }
        None
    }

    /// Makes the unknown cells of one number all mines or all safe, by swapping with other unknown cells.
    fn loosen(&mut self, layout: &mut Layout, knowledge: &mut Knowledge, clues: &[Clue]) -> bool {
        let shape = layout.shape();
        let mut plans: Vec<(Clue, bool)> = Vec::new();
        for _ in 0..NUMBERS_TRIED {
            plans.extend(self.rng.pick(clues).into_iter().flat_map(|&clue| [(clue, false), (clue, true)]));
        }
        // Emptying numbers piles the mines up in what is left of the board, and filling them thins it.
        let is_crowded = knowledge.mines_left() as usize * shape.area() > layout.mines() * knowledge.unknown_count();
        let moved = |clue: Clue, fills| if fills { clue.unknown.count_ones() as i8 - clue.need } else { clue.need };
        plans.sort_by_key(|&(clue, fills)| 2 * moved(clue, fills) + 3 * i8::from(fills != is_crowded));
        for (clue, fills) in plans {
            let own: Vec<Spot> =
                shape.among(clue.spot, clue.unknown).filter(|&spot| layout.is_mine(spot) != fills).collect();
            let is_partner = |spot: Spot| {
                knowledge.known(spot) == Known::Unknown
                    && layout.is_mine(spot) == fills
                    && !shape.around(clue.spot).contains(&spot)
            };
            let Some(partners) = self.pick_free(own.len(), is_partner) else { continue };
            for (own, partner) in own.into_iter().zip(partners) {
                let (from, to) = if fills { (partner, own) } else { (own, partner) };
                layout.lift(from);
                layout.lay(to);
                knowledge.shift_numbers(from, -1);
                knowledge.shift_numbers(to, 1);
            }
            return true;
        }
        false
    }

    /// When the unknown cells have nothing to swap among themselves, moves a mine from beside the open cells in among
    /// them. Where that cannot be done either, it starts again.
    fn break_through(&mut self, layout: &mut Layout, knowledge: &Knowledge) {
        let shape = layout.shape();
        let is_known = |spot: Spot, known| knowledge.known(spot) == known;
        let is_wall =
            |spot| is_known(spot, Known::Mine) && shape.around(spot).iter().any(|&near| is_known(near, Known::Open));
        let from = self.pick_free(1, is_wall);
        let to = self.pick_free(1, |spot| is_known(spot, Known::Unknown) && !layout.is_mine(spot));
        if let (Some(&[from]), Some(&[to])) = (from.as_deref(), to.as_deref()) {
            layout.lift(from);
            layout.lay(to);
        } else {
            *layout = self.draw();
        }
    }

    /// A uniform choice of this many free spots that pass the test.
    fn pick_free(&mut self, count: usize, passes: impl Fn(Spot) -> bool) -> Option<Vec<Spot>> {
        let mut picked = Vec::new();
        for tried in 0..self.free.len() {
            let other = tried + self.rng.below(self.free.len() - tried);
            self.free.swap(tried, other);
            picked.extend(Some(self.free[tried]).filter(|&spot| passes(spot)));
            if picked.len() == count {
                return Some(picked);
            }
        }
        None
    }
}
