//! Nimstring: the game of making the opponent open the first long chain or loop. It ignores the score, so a position
//! falls into parts whose values combine as the heaps of Nim do, and it can be solved on much larger boards.

use parlour_core::{Flow, Meter, Stopped};
use rustc_hash::FxHashMap;

use super::graph::{Cut, GROUND, Graph};
use super::key::Palette;
use super::table::Key;

/// The values are forgotten when there are more than this, which is about 30 MB.
const MOST_PARTS: usize = 900_000;

pub struct Nimstring {
    values: FxHashMap<Key, u8>,
    palette: Palette,
    below: Vec<Graph>,
}

impl Nimstring {
    pub fn new() -> Self {
        Self { values: FxHashMap::default(), palette: Palette::new(), below: Vec::new() }
    }

    /// Whether the mover can make the opponent open the first long chain or loop.
    pub fn mover_gets_control(&mut self, graph: &Graph, meter: &mut Meter) -> Flow<bool> {
        let mut below = std::mem::take(&mut self.below);
        below.resize(below.len().max(2 * graph.cuts().count() + 2), Graph::EMPTY);
        let value = self.sum(graph, &mut below, meter);
        self.below = below;
        Ok(value? != 0)
    }

    /// The most moves that any one part has: the work grows with about two to this power.
    pub fn largest_part(graph: &Graph) -> usize {
        let (mut part, mut numbers, mut largest) = (Graph::EMPTY, [GROUND; 256], 0);
        for junction in (1..).take(graph.junctions().len()) {
            if numbers[usize::from(junction)] == GROUND {
                part.take_part(graph, junction, &mut numbers);
                largest = largest.max(harmless_cuts(&part).count());
            }
        }
        largest
    }

    fn sum(&mut self, graph: &Graph, below: &mut [Graph], meter: &mut Meter) -> Flow<u8> {
        let (part, below) = below.split_first_mut().ok_or(Stopped)?;
        let (mut sum, mut numbers) = (graph.pieces.short_chains() & 1, [GROUND; 256]);
        for junction in (1..).take(graph.junctions().len()) {
            if numbers[usize::from(junction)] == GROUND {
                part.take_part(graph, junction, &mut numbers);
                sum ^= self.value(part, below, meter)?;
            }
        }
        Ok(sum)
    }

    /// The least value that no move leads to.
    fn value(&mut self, part: &Graph, below: &mut [Graph], meter: &mut Meter) -> Flow<u8> {
        if !meter.spend(part.work_of(2)) {
            return Err(Stopped);
        }
        let key = self.palette.key(part);
        if let Some(&value) = self.values.get(&key) {
            return Ok(value);
        }
        let (next, below) = below.split_first_mut().ok_or(Stopped)?;
        let mut reached = 0u128;
        for cut in harmless_cuts(part) {
            next.follow(part, cut, part.gift(cut));
            reached |= 1u128.unbounded_shl(self.sum(next, below, meter)?.into());
        }
        if self.values.len() >= MOST_PARTS {
            self.values.clear();
        }
        let value = reached.trailing_ones() as u8;
        self.values.insert(key, value);
        Ok(value)
    }
}

/// The moves that offer nothing that can be declined.
fn harmless_cuts(part: &Graph) -> impl Iterator<Item = Cut> {
    let is_new = |cut: Cut| !matches!(cut, Cut::Link { junction, slot } if part.is_dominated(junction, slot));
    part.cuts().filter(move |&cut| part.gift(cut).handout == 0 && is_new(cut))
}

#[cfg(test)]
mod tests {
    use parlour_core::{Budget, Rng};

    use super::*;
    use crate::{Offer, Position, Size};

    /// Nimstring by its own rules: closing a box means moving again, and whoever has no edge to draw loses.
    fn mover_wins(position: Position, known: &mut FxHashMap<Position, bool>) -> bool {
        known.get(&position).copied().unwrap_or_else(|| {
            let wins =
                position.open_edges().any(|edge| mover_wins(position.with(edge), known) == position.takes_a_box(edge));
            known.insert(position, wins);
            wins
        })
    }

    #[test]
    fn parts_and_snipped_links_agree_with_plain_search() {
        let (mut rng, mut nimstring, mut known, mut wins) = (Rng::new(1), Nimstring::new(), FxHashMap::default(), 0);
        for (rows, cols) in [(1, 6), (2, 4), (3, 3), (3, 4), (4, 4)].into_iter().cycle().take(500) {
            let size = Size::new(rows, cols).unwrap();
            let mut position = Position::random(size, size.edge_count() - 14, &mut rng);
            while position.edges_left() > 15 {
                position =
                    Offer::of(&position.with(*rng.pick(&position.open_edges().collect::<Vec<_>>()).unwrap())).rest;
            }
            let expected = mover_wins(position, &mut known);
            let found = nimstring.mover_gets_control(&Graph::of(&position), &mut Budget::default().meter(u64::MAX));
            assert_eq!(found, Ok(expected), "{position}");
            wins += usize::from(expected);
        }
        assert!((50..450).contains(&wins), "{wins}");
    }
}
