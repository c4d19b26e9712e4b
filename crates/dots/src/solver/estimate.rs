//! Counting chains as a person does: draw safe edges at random, then always give the least away, and work back
//! through that line to see where a double-deal pays.

use parlour_core::Rng;

use super::gift::Gift;
use super::graph::{Cut, Graph};

/// One way that a game might go.
pub struct Playout {
    /// The mover's lead at its end.
    pub lead: i32,
    /// What the side in control gains once only long chains and loops are left.
    pub control: i32,
    pub work: u64,
}

impl Graph {
    pub fn play_out(&self, rng: &mut Rng) -> Playout {
        let (mut graph, mut gifts, mut work) = (self.clone(), Vec::new(), 0);
        while let Some(cut) = graph.random_safe_cut(rng).or_else(|| {
            work += graph.junctions().len() as u64 / 4;
            graph.cheapest_cut()
        }) {
            let gift = graph.gift(cut);
            graph.cut(cut, gift);
            gifts.push(gift);
        }
        let lead = |gifts: &[Gift]| gifts.iter().rev().fold(0, |rest, gift| -gift.worth(rest));
        let first_long = gifts.iter().position(|gift| gift.handout > 0).unwrap_or(gifts.len());
        Playout { lead: lead(&gifts), control: -lead(&gifts[first_long..]), work: work + gifts.len() as u64 + 1 }
    }

    /// The next safe link after a random end.
    fn random_safe_cut(&self, rng: &mut Rng) -> Option<Cut> {
        let ends = self.junctions().as_flattened();
        let start = rng.below(ends.len());
        let index = (start..ends.len()).chain(0..start).find(|&index| ends[index].length == 0)?;
        Some(Cut::Link { junction: (index / 4 + 1) as u8, slot: (index % 4) as u8 })
    }

    /// Short chains come first. After them, what counts is what the opponent keeps while staying in control.
    fn cheapest_cut(&self) -> Option<Cut> {
        let cost = |gift: Gift| (gift.handout > 0, i32::from(gift.boxes) - 2 * i32::from(gift.handout));
        self.cuts().min_by_key(|&cut| cost(self.gift(cut)))
    }
}
