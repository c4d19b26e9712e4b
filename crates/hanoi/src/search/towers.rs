//! The shortest way to the nearest of some towers, by breadth-first search under a rising bound.

use parlour_core::Meter;
use rustc_hash::FxHashMap;

use super::OutOfBudget;
use super::block::Layout;
use super::pattern::Pattern;
use super::wave::Wave;
use crate::{Position, Solution};

const MOST_ENTRIES: usize = 1 << 24;
/// A pattern of one disc more is built once the waves to come should cost more than it does.
const ENTRIES_A_BUNDLE: usize = 128;

/// For every position on a shortest solution, the distance of each neighbour that is no further from the towers.
pub(crate) type Nearby = FxHashMap<Position, u32>;

/// It prefers the earliest tower in its list on a tie.
pub(crate) struct TowerSearch {
    towers: Vec<Position>,
    layout: Layout,
    pattern: Pattern,
}

/// A finished search.
pub(crate) struct Found<'a> {
    towers: &'a [Position],
    layout: &'a Layout,
    wave: Wave<'a>,
    tower: Position,
    length: u32,
}

impl TowerSearch {
    /// For positions in which only the first `discs` discs are out of place.
    pub fn new(towers: &[Position], discs: u8, meter: &mut Meter) -> Result<Self, OutOfBudget> {
        let layout = Layout::new(towers[0].pegs(), 0..discs);
        let pattern = Pattern::new(towers, &layout, layout.first_pattern_entries(), meter)?;
        Ok(Self { towers: towers.to_vec(), layout, pattern })
    }

    pub fn serves(&self, towers: &[Position], discs: u8) -> bool {
        self.towers == towers && self.layout.large.end == discs
    }

    /// Finds every solution within `slack` moves of the shortest. `known` is the length of some solution.
    pub fn run(
        &mut self,
        start: &Position,
        mut known: u32,
        slack: u32,
        meter: &mut Meter,
    ) -> Result<Found<'_>, OutOfBudget> {
        // A loose bound costs far more than a tight one, so it rises in steps that each cost a few times the last.
        let step = match start.pegs() {
            4 => 6,
            5 => 2,
            _ => 1,
        };
        let mut bound = self.pattern.fewest_moves(self.layout.bundle(start).key).saturating_sub(1);
        loop {
            // The steps are laid out from the top, so that the last is never a short one.
            bound += (known + slack - bound - 1) % step + 1;
            let mut wave = Wave::new(&self.layout, &[*start]);
            let mut nearest = None;
            while wave.depth() < bound && wave.width() > 0 {
                wave.advance(bound, |key| self.pattern.fewest_moves(key), meter)?;
                if nearest.is_none()
                    && let Some(&tower) = self.towers.iter().find(|tower| wave.depth_of(tower).is_some())
                {
                    (nearest, known) = (Some(tower), wave.depth());
                    bound = bound.min(known + slack);
                }
            }
            if let Some(tower) = nearest.filter(|_| bound == known + slack) {
                return Ok(Found { towers: &self.towers, layout: &self.layout, wave, tower, length: known });
            }
            let larger = self.pattern.entries() * usize::from(self.layout.pegs);
            if self.pattern.leaves_out_discs() && larger <= MOST_ENTRIES.min(wave.size() * ENTRIES_A_BUNDLE) {
                drop(wave);
                self.pattern = Pattern::new(&self.towers, &self.layout, larger, meter)?;
            }
        }
    }
}

impl Found<'_> {
    /// The plan if it is as good as what was found, since its towers are easier to follow.
    pub fn solution(&self, plan: &Solution) -> Solution {
        if plan.length() == self.length.into() && plan.end() == self.tower {
            plan.clone().proved()
        } else {
            Solution::of_shifts(*plan.start(), self.wave.way_to(self.tower)).proved()
        }
    }

    /// Measures round the positions of any shortest solution. The search must have had a slack of one.
    pub fn nearby(&self, path: &[Position], meter: &mut Meter) -> Result<Nearby, OutOfBudget> {
        // The first wave is so good a guide that a second, from the towers, keeps to a narrow corridor.
        let mut back = Wave::new(self.layout, self.towers);
        while back.depth() < self.length {
            back.advance(self.length + 1, |key| self.wave.first_depth(key), meter)?;
        }
        let mut nearby = Nearby::default();
        for (position, distance) in path.iter().zip((1..=self.length).rev()) {
            for shift in position.shifts().filter(|shift| shift.disc < self.layout.large.end) {
                let neighbour = position.after(shift);
                nearby.extend(
                    back.depth_of(&neighbour).filter(|&moves| moves <= distance).map(|moves| (neighbour, moves)),
                );
            }
        }
        Ok(nearby)
    }
}
