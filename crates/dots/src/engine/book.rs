//! The opening book: what the solver proved of the graphs near the start of small boards. Entries are sorted by key;
//! each is a key of eight bytes, least first, then the lower and the upper bound as signed bytes.

use std::collections::{BTreeMap, BTreeSet};

use parlour_core::{Budget, Meter, Result};

use crate::solver::{Bounds, Graph, Key, Outcome, Prover};
use crate::{Edge, Position, Size};

const BOOK: &[u8] = include_bytes!("book.bin");
const ENTRY_BYTES: usize = 10;
/// No board in the book has more boxes.
const MOST_BOXES: usize = 16;

/// Adds what the book holds to what is known of an outcome, and says whether there was anything.
pub(super) fn consult(prover: &mut Prover, outcome: &mut Outcome) -> bool {
    if outcome.rest.boxes_left() > MOST_BOXES {
        return false;
    }
    let (entries, wanted) = (BOOK.as_chunks::<ENTRY_BYTES>().0, prover.look_up(outcome));
    let Ok(index) = entries.binary_search_by_key(&wanted, |&[key @ .., _, _]| Key(u64::from_le_bytes(key))) else {
        return false;
    };
    let [.., low, high] = entries[index].map(|byte| byte.cast_signed().into());
    outcome.known = outcome.known.and(Bounds { low, high });
    true
}

/// Writes a book.
pub struct Author {
    prover: Prover,
    entries: BTreeMap<Key, Bounds>,
}

impl Author {
    pub fn new(most_bytes: usize) -> Result<Self> {
        Ok(Self { prover: Prover::new(most_bytes)?, entries: BTreeMap::new() })
    }

    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    /// Adds the exact value of every position that comes from up to this many moves on an empty board.
    pub fn add_values(&mut self, size: Size, moves: usize) {
        let mut layer = vec![Stage { position: Position::empty(size), target: 0 }];
        for made in 0..=moves {
            layer.iter().for_each(|stage| _ = self.add_value(&stage.position));
            if made < moves {
                layer = self.distinct(layer.iter().flat_map(Stage::replies).map(|stage| Stage { target: 0, ..stage }));
            }
        }
    }

    /// Adds, for each side, a way to hold the value of the empty board whatever the other side does, until the graph
    /// has no more than this many links. Boxes that are offered on the way are taken as part of the next move.
    pub fn add_strategies(&mut self, size: Size, links: usize) {
        let position = Position::empty(size);
        let start = Stage { position, target: self.add_value(&position) };
        for mut layer in [self.distinct(start.replies()), vec![start]] {
            while !layer.is_empty() {
                let moved: Vec<_> = layer.iter().filter_map(|stage| self.add_move(stage)).collect();
                let replies = moved.iter().flat_map(Stage::replies);
                layer = self.distinct(replies.filter(|stage| Graph::of(&stage.position).weight() > links));
            }
        }
    }

    fn add_value(&mut self, position: &Position) -> i32 {
        let mut outcome = Outcome::of_position(position);
        // Without a limit, the search cannot be stopped.
        let _ = self.prover.lead(&mut outcome, 0, &mut unlimited());
        self.add(outcome).low
    }

    fn add_move(&mut self, stage: &Stage) -> Option<Stage> {
        let edge = self.prover.move_reaching(&stage.position, stage.target, &mut unlimited()).ok()??;
        self.add(Outcome::of_move(&stage.position, edge));
        Some(stage.after(edge))
    }

    fn add(&mut self, mut outcome: Outcome) -> Bounds {
        let key = self.prover.look_up(&mut outcome);
        self.entries.insert(key, outcome.known);
        outcome.bounds()
    }

    fn distinct(&mut self, stages: impl IntoIterator<Item = Stage>) -> Vec<Stage> {
        let mut seen = BTreeSet::new();
        let mut key = |stage: &Stage| self.prover.look_up(&mut Outcome::of_position(&stage.position));
        stages.into_iter().filter(|stage| seen.insert((key(stage), stage.target))).collect()
    }

    pub fn finish(self) -> Vec<u8> {
        let entry =
            |(key, bounds): (Key, Bounds)| key.0.to_le_bytes().into_iter().chain([bounds.low as u8, bounds.high as u8]);
        self.entries.into_iter().flat_map(entry).collect()
    }
}

/// A position with no box on offer, and the lead that its mover would have if both sides held the board's value.
struct Stage {
    position: Position,
    target: i32,
}

impl Stage {
    fn after(&self, edge: Edge) -> Self {
        let outcome = Outcome::of_move(&self.position, edge);
        Self { position: outcome.rest, target: -self.target - i32::from(outcome.given()) }
    }

    fn replies(&self) -> impl Iterator<Item = Self> {
        self.position.open_edges().map(|edge| self.after(edge))
    }
}

fn unlimited() -> Meter {
    Budget::default().meter(u64::MAX)
}
