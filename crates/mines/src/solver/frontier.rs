//! The structure of the frontier. Cells that touch the same numbers form a block; blocks that are linked by numbers
//! form a group, and are put in an order that leaves few numbers half counted at any time.

use std::ops::Range;

use super::Clue;
use crate::shape::{Shape, Spot};

/// How many numbers may be half counted at once: each takes four bits of a 128-bit state.
const SLOTS: u32 = 32;
const NONE: u32 = u32::MAX;

pub(crate) struct Group {
    pub blocks: Range<usize>,
    pub clues: Range<usize>,
    /// Whether its order needs more slots than there are.
    pub too_wide: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub size: u8,
    pub group: u32,
    cells: [u32; 8],
    touches: [Touch; 8],
    touch_count: u8,
}

/// A block's part in one number.
#[derive(Clone, Copy, Default)]
pub(super) struct Touch {
    pub clue: u32,
    /// Where the number's remaining need lies in a state.
    pub shift: u8,
    /// The number's cells in later blocks.
    pub room: u8,
    pub is_first: bool,
}

impl Block {
    const EMPTY: Self = Self {
        size: 0,
        group: NONE,
        cells: [0; 8],
        touches: [Touch { clue: 0, shift: 0, room: 0, is_first: false }; 8],
        touch_count: 0,
    };

    pub fn cells(&self) -> impl Iterator<Item = Spot> + Clone + use<'_> {
        self.cells[..usize::from(self.size)].iter().map(|&spot| spot as Spot)
    }

    pub(super) fn touches(&self) -> &[Touch] {
        &self.touches[..usize::from(self.touch_count)]
    }
}

/// A number while its group is being ordered.
#[derive(Clone, Copy)]
struct Pending {
    blocks: [u32; 8],
    block_count: u8,
    blocks_left: u8,
    room: u8,
    shift: u8,
    is_reached: bool,
    /// Its index in [`Frontier::clues`], once one of its blocks is placed.
    placed: u32,
}

/// Cells with the same numbers so far: those of `parent`, and `clue`.
#[derive(Clone, Copy)]
struct Class {
    parent: u32,
    clue: u32,
    /// The class that the latest number split off this one.
    child: u32,
    block: u32,
}

#[derive(Default)]
pub(crate) struct Frontier {
    pub groups: Vec<Group>,
    pub blocks: Vec<Block>,
    /// Group by group.
    pub clues: Vec<Clue>,
    block_at: Vec<u32>,
    // The rest is scratch, kept to spare the allocator.
    class_at: Vec<u32>,
    classes: Vec<Class>,
    cells: Vec<Spot>,
    unordered: Vec<Block>,
    pending: Vec<Pending>,
    queue: Vec<u32>,
}

impl Frontier {
    pub fn clear(&mut self, shape: Shape) {
        self.truncate(0);
        self.block_at.resize(shape.padded_area(), NONE);
        self.class_at.resize(shape.padded_area(), 0);
    }

    /// Drops the later groups. Cells that they took from earlier ones belong to no block until [`Self::reclaim`].
    pub fn truncate(&mut self, groups: usize) {
        let Some(first) = self.groups.get(groups) else { return };
        for block in &self.blocks[first.blocks.start..] {
            block.cells().for_each(|spot| self.block_at[spot] = NONE);
        }
        self.blocks.truncate(first.blocks.start);
        self.clues.truncate(first.clues.start);
        self.groups.truncate(groups);
    }

    pub fn reclaim(&mut self, group: usize) {
        for index in self.groups[group].blocks.clone() {
            self.blocks[index].cells().for_each(|spot| self.block_at[spot] = index as u32);
        }
    }

    #[inline]
    pub fn block_at(&self, spot: Spot) -> Option<usize> {
        let block = self.block_at[spot];
        (block != NONE).then_some(block as usize)
    }

    pub fn cells_of(&self, group: usize) -> impl Iterator<Item = Spot> + Clone + use<'_> {
        self.blocks[self.groups[group].blocks.clone()].iter().flat_map(Block::cells)
    }

    /// Adds the groups that these numbers form, and says how many cells they hold. Each must have a cell.
    pub fn add(&mut self, shape: Shape, clues: &[Clue]) -> usize {
        self.find_blocks(shape, clues);
        for clue in 0..clues.len() {
            if !self.pending[clue].is_reached {
                let end = self.far_end(clue as u32);
                self.order_group(end, clues);
            }
        }
        self.cells.len()
    }

    fn find_blocks(&mut self, shape: Shape, clues: &[Clue]) {
        self.cells.clear();
        self.unordered.clear();
        self.pending.clear();
        self.classes.clear();
        self.classes.push(Class { parent: NONE, clue: NONE, child: 0, block: NONE });
        for (index, clue) in (0..).zip(clues) {
            let mut room = 0;
            let first_new = self.classes.len() as u32;
            for spot in shape.among(clue.spot, clue.unknown) {
                let parent = self.class_at[spot];
                if parent == 0 {
                    self.cells.push(spot);
                }
                if self.classes[parent as usize].child < first_new {
                    self.classes[parent as usize].child = self.classes.len() as u32;
                    self.classes.push(Class { parent, clue: index, child: 0, block: NONE });
                }
                self.class_at[spot] = self.classes[parent as usize].child;
                room += 1;
            }
            let blocks = [0; 8];
            let pending =
                Pending { blocks, block_count: 0, blocks_left: 0, room, shift: 0, is_reached: false, placed: NONE };
            self.pending.push(pending);
        }
        for &spot in &self.cells {
            let own = std::mem::take(&mut self.class_at[spot]) as usize;
            if self.classes[own].block == NONE {
                let index = self.unordered.len();
                self.classes[own].block = index as u32;
                self.unordered.push(Block::EMPTY);
                let block = &mut self.unordered[index];
                let mut class = self.classes[own];
                while class.clue != NONE {
                    block.touches[usize::from(block.touch_count)].clue = class.clue;
                    block.touch_count += 1;
                    let pending = &mut self.pending[class.clue as usize];
                    pending.blocks[usize::from(pending.block_count)] = index as u32;
                    pending.block_count += 1;
                    pending.blocks_left += 1;
                    class = self.classes[class.parent as usize];
                }
            }
            let block = &mut self.unordered[self.classes[own].block as usize];
            block.cells[usize::from(block.size)] = spot as u32;
            block.size += 1;
        }
    }

    /// The number of this group that is the most links away. Starting there sweeps a chain from one end.
    fn far_end(&mut self, start: u32) -> u32 {
        self.queue.clear();
        self.queue.push(start);
        self.pending[start as usize].is_reached = true;
        let mut next = 0;
        while let Some(&clue) = self.queue.get(next) {
            let Pending { blocks, block_count, .. } = self.pending[clue as usize];
            for &block in &blocks[..usize::from(block_count)] {
                for touch in self.unordered[block as usize].touches() {
                    if !std::mem::replace(&mut self.pending[touch.clue as usize].is_reached, true) {
                        self.queue.push(touch.clue);
                    }
                }
            }
            next += 1;
        }
        self.queue[next - 1]
    }

    /// Finishes, again and again, the half-counted number that has the fewest blocks left.
    fn order_group(&mut self, start: u32, clues: &[Clue]) {
        let (first_block, first_clue) = (self.blocks.len(), self.clues.len());
        let (mut slots, mut too_wide) = (0u32, false);
        self.queue.clear();
        let mut current = Some(start);
        while let Some(clue) = current {
            let Pending { blocks, block_count, .. } = self.pending[clue as usize];
            for &index in &blocks[..usize::from(block_count)] {
                let block = &mut self.unordered[index as usize];
                if block.group != NONE {
                    continue;
                }
                block.group = self.groups.len() as u32;
                let mut freed = 0;
                for touch in &mut block.touches[..usize::from(block.touch_count)] {
                    let pending = &mut self.pending[touch.clue as usize];
                    let is_first = pending.placed == NONE;
                    if is_first {
                        too_wide |= slots == u32::MAX;
                        let slot = slots.trailing_ones() % SLOTS;
                        slots |= 1 << slot;
                        (pending.shift, pending.placed) = (4 * slot as u8, self.clues.len() as u32);
                        self.clues.push(clues[touch.clue as usize]);
                        self.queue.push(touch.clue);
                    }
                    pending.room -= block.size;
                    pending.blocks_left -= 1;
                    freed |= u32::from(pending.room == 0) << (pending.shift / 4);
                    *touch = Touch { clue: pending.placed, shift: pending.shift, room: pending.room, is_first };
                }
                slots &= !freed;
                block.cells().for_each(|spot| self.block_at[spot] = self.blocks.len() as u32);
                self.blocks.push(*block);
            }
            current = if too_wide {
                // The order no longer matters, and choosing well would take quadratic time.
                self.queue.pop()
            } else {
                self.queue.retain(|&clue| self.pending[clue as usize].room > 0);
                self.queue.iter().copied().min_by_key(|&clue| self.pending[clue as usize].blocks_left)
            };
        }
        let (blocks, clues) = (first_block..self.blocks.len(), first_clue..self.clues.len());
        self.groups.push(Group { blocks, clues, too_wide });
    }
}
