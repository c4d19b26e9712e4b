//! Breadth-first search over bundles, which remembers how far away everything is that it has seen.

use parlour_core::Meter;
use rustc_hash::FxHashMap;

use super::OutOfBudget;
use super::block::{Bundle, Layout};
use super::key::Key;
use crate::{Position, Shift};

/// Bounds the memory of a wave, whatever its budget.
const MOST_BUNDLES: usize = 8_000_000;

struct Block {
    seen: u64,
    /// Where the block's latest bundle is.
    newest: u32,
    first_depth: u32,
}

pub(super) struct Wave<'a> {
    layout: &'a Layout,
    blocks: FxHashMap<Key, Block>,
    /// Level after level.
    bundles: Vec<Bundle>,
    /// For each bundle, where its block's one before it is. The first points to itself.
    older: Vec<u32>,
    level_starts: Vec<usize>,
}

impl<'a> Wave<'a> {
    pub fn new(layout: &'a Layout, sources: &[Position]) -> Self {
        let blocks = FxHashMap::default();
        let mut wave = Self { layout, blocks, bundles: Vec::new(), older: Vec::new(), level_starts: vec![0] };
        sources.iter().for_each(|source| wave.add(layout.bundle(source), 0));
        wave
    }

    /// The moves from the sources to the front.
    pub fn depth(&self) -> u32 {
        self.level_starts.len() as u32 - 1
    }

    fn front(&self) -> &[Bundle] {
        &self.bundles[self.level_starts[self.level_starts.len() - 1]..]
    }

    pub fn size(&self) -> usize {
        self.bundles.len()
    }

    pub fn width(&self) -> usize {
        self.front().len()
    }

    /// Makes one more move, but not into a block whose `fewest_moves` to go would make more than `longest` in all.
    pub fn advance(
        &mut self,
        longest: u32,
        fewest_moves: impl Fn(Key) -> u32,
        meter: &mut Meter,
    ) -> Result<(), OutOfBudget> {
        let layout = self.layout;
        let next_start = self.bundles.len();
        let front = next_start - self.width()..next_start;
        self.level_starts.push(next_start);
        let spare_moves = longest - self.depth();
        for index in front {
            if !meter.spend(1) || self.bundles.len() > MOST_BUNDLES {
                return Err(OutOfBudget);
            }
            let bundle = self.bundles[index];
            if fewest_moves(bundle.key) <= spare_moves {
                self.add(layout.spread(bundle), next_start);
            }
            layout.for_each_hop(bundle, |_, moved| {
                if fewest_moves(moved.key) <= spare_moves {
                    self.add(moved, next_start);
                }
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, bundle: Bundle, level_start: usize) {
        let (end, first_depth) = (self.bundles.len() as u32, self.depth());
        let block = self.blocks.entry(bundle.key).or_insert(Block { seen: 0, newest: end, first_depth });
        let members = bundle.members & !block.seen;
        if members == 0 {
            return;
        }
        block.seen |= members;
        if (level_start as u32..end).contains(&block.newest) {
            self.bundles[block.newest as usize].members |= members;
        } else {
            self.bundles.push(Bundle { key: bundle.key, members });
            self.older.push(std::mem::replace(&mut block.newest, end));
        }
    }

    /// The depth at which the wave came to any position of a block.
    pub fn first_depth(&self, key: Key) -> u32 {
        self.blocks.get(&key).map_or(u32::MAX, |block| block.first_depth)
    }

    /// The depth at which the wave came to a position.
    pub fn depth_of(&self, position: &Position) -> Option<u32> {
        let wanted = self.layout.bundle(position);
        let mut index = self.blocks.get(&wanted.key).filter(|block| block.seen & wanted.members != 0)?.newest as usize;
        while self.bundles[index].members & wanted.members == 0 {
            index = self.older[index] as usize;
        }
        Some(self.level_starts.partition_point(|&start| start <= index) as u32 - 1)
    }

    /// Some of this wave's front that the other has seen.
    pub fn meeting(&self, other: &Self) -> Option<Bundle> {
        self.front().iter().find_map(|bundle| {
            let members = other.blocks.get(&bundle.key)?.seen & bundle.members;
            (members != 0).then_some(Bundle { members, ..*bundle })
        })
    }

    /// The moves that lead from a source to a position that the wave has seen.
    pub fn way_to(&self, position: Position) -> Vec<Shift> {
        self.way_back(position).into_iter().rev().map(Shift::reversed).collect()
    }

    /// The moves that lead from a position that the wave has seen back to a source.
    pub fn way_back(&self, mut position: Position) -> Vec<Shift> {
        let depths = (0..self.depth_of(&position).unwrap_or(0)).rev();
        let step_back = |depth| {
            let shift = position.shifts().find(|&shift| self.depth_of(&position.after(shift)) == Some(depth))?;
            position = position.after(shift);
            Some(shift)
        };
        depths.filter_map(step_back).collect()
    }
}
