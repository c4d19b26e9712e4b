//! Joins the groups, and the interior cells that touch no number, under the total number of mines.

use std::ops::Range;

use parlour_core::Meter;

use super::tally::{Failure, Odds};
use super::weight::{Weight, Wide};

/// Products that need not draw on the budget.
const FREE_WORK: usize = 1 << 16;

/// The layouts of one or more groups for each number of mines from `fewest` up.
struct Part {
    fewest: usize,
    span: Range<usize>,
}

/// The groups are multiplied in pairs up a tree, and weights are handed back down it.
pub(super) struct Balance<W> {
    parts: Vec<Part>,
    ways: Vec<W>,
    /// In the same places: the layouts of the rest of the board.
    outside: Vec<W>,
    factorials: Vec<Wide>,
}

impl<W> Default for Balance<W> {
    fn default() -> Self {
        Self { parts: Vec::new(), ways: Vec::new(), outside: Vec::new(), factorials: vec![Wide::ONE] }
    }
}

impl<W: Weight> Balance<W> {
    pub fn clear(&mut self) {
        self.parts.clear();
        self.ways.clear();
    }

    pub fn push(&mut self, fewest: usize, ways: &[W]) {
        self.parts.push(Part { fewest, span: self.ways.len()..self.ways.len() + ways.len() });
        self.ways.extend_from_slice(ways);
    }

    /// The number of layouts of the whole board, and the odds of an interior cell.
    pub fn join(&mut self, interior: usize, mines: isize, meter: &mut Meter) -> Result<(W, Odds), Failure> {
        let work = self.ways.len().saturating_sub(self.parts.len()).pow(2) / 4;
        if work > FREE_WORK && !meter.spend(work as u64) {
            return Err(Failure::TooHard);
        }
        if self.parts.is_empty() {
            self.push(0, &[W::ONE]);
        }
        let groups = self.parts.len();
        for pair in 0..groups - 1 {
            let (left, right) = (&self.parts[2 * pair], &self.parts[2 * pair + 1]);
            let span = self.ways.len()..self.ways.len() + left.span.len() + right.span.len() - 1;
            self.ways.resize(span.end, W::ZERO);
            let (factors, product) = self.ways.split_at_mut(span.start);
            for (shift, &ways) in factors[left.span.clone()].iter().enumerate() {
                for (sum, &other) in product[shift..].iter_mut().zip(&factors[right.span.clone()]) {
                    *sum = *sum + ways * other;
                }
            }
            self.parts.push(Part { fewest: left.fewest + right.fewest, span });
        }
        self.outside.clear();
        self.outside.resize(self.ways.len(), W::ZERO);
        let whole = self.fill_interior(interior, mines)?;
        for pair in (0..groups - 1).rev() {
            let (below, above) = self.outside.split_at_mut(self.parts[groups + pair].span.start);
            for (own, other) in [(2 * pair, 2 * pair + 1), (2 * pair + 1, 2 * pair)] {
                let other = &self.ways[self.parts[other].span.clone()];
                for (shift, outside) in below[self.parts[own].span.clone()].iter_mut().enumerate() {
                    *outside = other.iter().zip(&above[shift..]).fold(W::ZERO, |sum, (&ways, &rest)| sum + ways * rest);
                }
            }
        }
        Ok(whole)
    }

    /// Weighs each total of the frontier by the ways to put the other mines in the interior.
    fn fill_interior(&mut self, interior: usize, mines: isize) -> Result<(W, Odds), Failure> {
        for number in self.factorials.len()..=interior {
            self.factorials.push(self.factorials[number - 1] * Wide::of(number as f64));
        }
        let root = &self.parts[self.parts.len() - 1];
        let (mut total, mut sums) = (W::ZERO, [W::ZERO; 3]);
        let mut next_choices = None;
        for (on_frontier, place) in (root.fewest..).zip(root.span.clone()) {
            let Ok(inside) = usize::try_from(mines - on_frontier as isize) else { break };
            let Some(safe) = interior.checked_sub(inside) else { continue };
            let choices = next_choices.unwrap_or_else(|| {
                W::from_wide(self.factorials[interior].divided_by(self.factorials[inside] * self.factorials[safe]))
            });
            let (inside, safe) = (inside as f64, safe as f64);
            next_choices = Some(choices * W::of(inside / (safe + 1.0)));
            self.outside[place] = choices;
            let layouts = self.ways[place] * choices;
            total = total + layouts;
            for (sum, factor) in sums.iter_mut().zip([inside, safe, inside * safe]) {
                *sum = *sum + layouts * W::of(factor);
            }
        }
        if total.is_zero() { Err(Failure::Impossible) } else { Ok((total, Odds::new(sums, interior))) }
    }

    /// For the group that was pushed at this place: the layouts of the rest of the board, for each of its totals.
    pub fn outside(&self, place: usize) -> impl Iterator<Item = W> {
        self.outside[self.parts[place].span.clone()].iter().copied()
    }

    /// The fewest and the most mines that the joined groups can hold.
    pub fn range(&self) -> (usize, usize) {
        self.parts.last().map_or((0, 0), |root| (root.fewest, root.fewest + root.span.len() - 1))
    }
}
