//! Counting chains as a person does: play on by always giving the least away, then work back through the line to see
//! where a double-deal pays.

use super::graph::{Cut, Gift, Graph};

impl Graph {
    /// The mover's lead if both sides always make the cheapest move.
    pub fn count_out(&self) -> i32 {
        let mut graph = self.clone();
        let mut gifts = Vec::new();
        while let Some((cut, gift)) = graph.cheapest_cut() {
            graph.cut(cut);
            gifts.push(gift);
        }
        gifts.iter().rev().fold(0, |rest, gift| -gift.worth(rest))
    }

    /// Short chains come first. After them, what counts is what the opponent keeps while staying in control.
    fn cheapest_cut(&self) -> Option<(Cut, Gift)> {
        let cost = |gift: Gift| (gift.handout > 0, i32::from(gift.boxes) - 2 * i32::from(gift.handout));
        let mut cheapest: Option<(Cut, Gift)> = None;
        self.for_each_cut(|cut, gift| {
            if cheapest.is_none_or(|(_, least)| cost(gift) < cost(least)) {
                cheapest = Some((cut, gift));
            }
        });
        cheapest
    }
}
