//! The summary of a counted position from which the network estimates the chance of winning it.

use super::scene::{PAIRS, Scene, Surroundings};
use crate::solver::Weight;

pub const FEATURES: usize = 48;
pub type Features = [f32; FEATURES];

/// Sizes are capped at about the largest that the network was trained on.
const MOST_CELLS: f32 = 600.0;
const MOST_BITS: f32 = 420.0;
const MOST_FRONTIER: f32 = 120.0;

/// Totals over the safe cells that can tell something.
#[derive(Default)]
struct Safe {
    cells: f32,
    outward: f32,
    variance: f32,
    interior: f32,
    focus: f32,
    /// Chances of showing no new mine: that some cell does, the best, and the interior cells that it would free.
    some_quiet: f32,
    most_quiet: f32,
    freed_interior: f32,
    /// Cells next to just one uncertain cell, which they settle.
    decisive: f32,
}

/// Totals over the uncertain cells of the frontier. An outward cell touches the interior; an enclosed one does not.
#[derive(Default)]
struct Uncertain {
    cells: f32,
    blocks: f32,
    mines: f32,
    variance: f32,
    entropy: f32,
    outward: f32,
    enclosed_variance: f32,
    even_enclosed: f32,
    rim_variance: f32,
    corner_variance: f32,
    cramped: f32,
    low_risk: f32,
    best_safeties: [f32; 3],
    best_outward_safety: f32,
    best_prospect: f32,
    best_opening: f32,
}

/// Expected numbers of coin tosses that nothing can settle.
#[derive(Default)]
struct Tosses {
    pairs: f32,
    squared: f32,
    /// As if the mines that blind a pair came together more often than by chance.
    linked: f32,
    /// Pairs that are blind on one side.
    halves: f32,
    squares: f32,
}

/// Totals over the groups that have no safe cell.
#[derive(Default)]
struct Stuck {
    groups: f32,
    /// The least risk of each that has hardly any way out to the interior.
    enclosed_risk: f32,
}

#[derive(Default)]
struct Totals {
    safe: Safe,
    uncertain: Uncertain,
    tosses: Tosses,
    stuck: Stuck,
}

impl<W: Weight> Scene<'_, W> {
    pub fn features(&self) -> Features {
        let mut totals = Totals::default();
        self.counter.active.iter().for_each(|&group| self.add_group(group, &mut totals));
        let waiting = self.knowledge.safe_spots().filter(|&spot| Some(spot) != self.supposed);
        waiting.for_each(|spot| totals.safe.add(&self.surroundings(spot)));
        self.arrange(&totals)
    }

    fn add_group(&self, group: usize, Totals { safe, uncertain, tosses, stuck }: &mut Totals) {
        let frontier = &self.counter.frontier;
        let (safe_before, outward_before, mut least_risk) = (safe.cells, uncertain.outward, 1.0f32);
        for index in frontier.groups[group].blocks.clone() {
            let (block, odds) = (&frontier.blocks[index], self.counter.odds[index]);
            if odds.is_certain() {
                block.cells().filter(|_| odds.risk == 0.0).for_each(|spot| safe.add(&self.surroundings(spot)));
                continue;
            }
            let risk = odds.risk as f32;
            least_risk = least_risk.min(risk);
            uncertain.add_block(risk, block.size.into());
            for spot in block.cells() {
                uncertain.add_cell(risk, &self.surroundings(spot), self.walls(spot));
                tosses.squares += self.square_toss(spot);
                for (direction, own_side, far_side) in PAIRS {
                    let partner = self.knowledge.shape().around(spot)[direction];
                    if frontier.block_at(partner) == Some(index) {
                        tosses.add_pair(odds.split as f32, self.blind(spot, own_side), self.blind(partner, far_side));
                    }
                }
            }
        }
        if safe.cells == safe_before && least_risk < 1.0 {
            stuck.groups += 1.0;
            stuck.enclosed_risk += least_risk * fading(uncertain.outward - outward_before);
        }
    }

    fn arrange(&self, Totals { safe, uncertain, tosses, stuck }: &Totals) -> Features {
        let (interior, interior_risk) = (self.counter.interior as f32, self.counter.interior_odds.risk as f32);
        let safe_cells = safe.cells + if interior_risk == 0.0 { interior } else { 0.0 };
        let (interior, interior_risk) = match self.counter.interior_odds.is_certain() {
            true => (0.0, 0.5),
            false => (interior, interior_risk),
        };
        let cells = uncertain.cells + interior;
        let density = (uncertain.mines + interior * interior_risk) / cells.max(1.0);
        let bits = self.counter.layouts.log2() as f32;
        // What the cells' risks alone leave out: the more of it, the further one new fact carries.
        let linkage = (uncertain.entropy + interior * entropy(interior_risk) - bits).clamp(0.0, 60.0);
        let bits = bits.clamp(0.0, MOST_BITS);
        let must_guess = f32::from(safe_cells == 0.0);
        let risk = |safety: f32| 4.0 * (1.0 - safety).min(interior_risk);
        let [safest, second, third] = uncertain.best_safeties.map(risk);
        [
            (cells.min(MOST_CELLS) / MOST_CELLS).sqrt(),
            bits / MOST_BITS,
            fading(bits / 16.0),
            fading(interior / 8.0),
            4.0 * density.min(0.6),
            4.0 * interior_risk.min(0.6),
            self.fresh_corners() / 4.0,
            linkage / 15.0,
            linkage / (2.0 + uncertain.blocks),
            must_guess,
            fading(safe_cells),
            fading(safe_cells / 4.0),
            fading(safe.outward),
            fading(safe.variance),
            fading(safe.interior / 4.0),
            fading(safe.focus),
            fading(safe.freed_interior),
            fading(safe.decisive),
            safe.some_quiet,
            safe.most_quiet,
            safest,
            second,
            third,
            safest * must_guess,
            second * must_guess,
            risk(uncertain.best_outward_safety),
            risk(uncertain.best_prospect),
            risk(uncertain.best_prospect) * must_guess,
            risk(uncertain.best_opening),
            2.0 * (uncertain.cells.min(MOST_FRONTIER) / MOST_FRONTIER).sqrt(),
            fading(uncertain.blocks / 4.0),
            uncertain.variance.min(24.0) / 6.0,
            uncertain.outward.min(MOST_FRONTIER) / 30.0,
            uncertain.enclosed_variance.min(8.0) / 2.0,
            uncertain.even_enclosed.min(16.0) / 4.0,
            uncertain.rim_variance.min(6.0),
            4.0 * uncertain.corner_variance,
            uncertain.cramped.min(6.0),
            fading(4.0 * uncertain.low_risk),
            2.0 * tosses.pairs.min(3.0),
            tosses.squared.min(3.0),
            tosses.linked.min(5.0),
            tosses.halves.min(8.0) / 2.0,
            2.0 * tosses.squares.min(2.0),
            stuck.groups.min(8.0) / 3.0,
            2.0 * stuck.enclosed_risk.min(2.0),
            (safe.outward + 1.0).min(12.0) / (4.0 + uncertain.outward),
            must_guess * fading(uncertain.outward / 8.0),
        ]
    }
}

/// Falls from 1 towards 0.
fn fading(amount: f32) -> f32 {
    1.0 / (1.0 + amount)
}

/// In bits.
fn entropy(risk: f32) -> f32 {
    let risk = risk.clamp(1e-6, 1.0 - 1e-6);
    -risk * libm::log2f(risk) - (1.0 - risk) * libm::log2f(1.0 - risk)
}

impl Safe {
    fn add(&mut self, near: &Surroundings) {
        if near.uncertain > 0.0 {
            self.cells += 1.0;
            self.outward += f32::from(near.interior > 0.0);
            self.variance += near.variance;
            self.interior += near.interior;
            self.focus += 1.0 / near.uncertain;
            self.some_quiet += (1.0 - self.some_quiet) * near.quiet;
            self.most_quiet = self.most_quiet.max(near.quiet);
            self.freed_interior += near.quiet * near.interior;
            self.decisive += f32::from(near.uncertain == 1.0);
        }
    }
}

impl Uncertain {
    fn add_block(&mut self, risk: f32, cells: f32) {
        self.cells += cells;
        self.blocks += 1.0;
        self.mines += cells * risk;
        self.variance += cells * risk * (1.0 - risk);
        self.entropy += cells * entropy(risk);
        self.low_risk += cells * (0.2 - risk).max(0.0);
        let mut safety = 1.0 - risk;
        for best in &mut self.best_safeties {
            (*best, safety) = (best.max(safety), best.min(safety));
        }
    }

    #[inline]
    fn add_cell(&mut self, risk: f32, near: &Surroundings, walls: f32) {
        let (safety, variance) = (1.0 - risk, risk * (1.0 - risk));
        self.cramped += variance * fading(near.uncertain * near.uncertain / 2.0);
        self.rim_variance += variance * f32::from(walls > 0.0);
        self.corner_variance += variance * f32::from(walls > 1.0);
        if near.interior > 0.0 {
            self.outward += 1.0;
            self.best_outward_safety = self.best_outward_safety.max(safety);
            self.best_opening = self.best_opening.max(safety * (1.0 + 0.25 * near.quiet));
        } else {
            self.enclosed_variance += variance;
            self.even_enclosed += f32::from((risk - 0.5).abs() < 1e-6);
        }
        if near.uncertain > 0.0 {
            self.best_prospect = self.best_prospect.max(safety * (1.0 + 0.1 * fading(near.interior / 2.0)));
        }
    }
}

impl Tosses {
    fn add_pair(&mut self, split: f32, one_side_blind: f32, other_side_blind: f32) {
        let blind = one_side_blind * other_side_blind;
        self.pairs += split * blind;
        self.squared += (split * blind).powi(2);
        self.linked += split * blind.sqrt();
        self.halves += split * (one_side_blind.max(other_side_blind) - blind);
    }
}
