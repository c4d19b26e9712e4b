//! A pattern database: for every placing of the largest discs, a number of moves that no solution can beat.
//!
//! Leaving the smaller discs out loses most of the moves. Towards a tower, most of them come back as a floor: when a
//! disc lands on the target, the smaller ones stand as they do half-way through a transfer, and have that half to go.

use parlour_core::Meter;

use super::OutOfBudget;
use super::block::{Bundle, Layout};
use super::key::{BITS_A_DISC, Key};
use crate::transfer::fewest_after_landing;
use crate::{PegSet, Position};

/// A key is ranked this many discs at a time, in three chunks.
const CHUNK_DISCS: u8 = 4;
const CHUNK_BITS: u32 = CHUNK_DISCS as u32 * BITS_A_DISC;

/// [`Key::rank`] by table, for up to twelve discs.
struct Ranks {
    of_chunk: Box<[u16; 1 << CHUNK_BITS]>,
    chunk_size: usize,
}

impl Ranks {
    fn new(pegs: u8) -> Self {
        let of_chunk = Box::new(std::array::from_fn(|chunk| Key(chunk as u64).rank(CHUNK_DISCS, pegs) as u16));
        Self { of_chunk, chunk_size: usize::from(pegs).pow(CHUNK_DISCS.into()) }
    }

    #[inline(always)]
    fn of(&self, key: Key) -> usize {
        let chunk =
            |index: u32| usize::from(self.of_chunk[(key.0 >> (index * CHUNK_BITS)) as usize % (1 << CHUNK_BITS)]);
        (chunk(2) * self.chunk_size + chunk(1)) * self.chunk_size + chunk(0)
    }
}

pub(super) struct Pattern {
    /// By rank. Counts past 255 are stored as 255, which is still a true bound.
    fewest: Vec<u8>,
    ranks: Ranks,
    /// The low bits of the search's keys, which hold discs outside the pattern.
    skipped_bits: u32,
}

impl Pattern {
    /// A pattern of at most `entries` entries, for the keys of a search with this layout.
    pub fn new(goals: &[Position], search: &Layout, entries: usize, meter: &mut Meter) -> Result<Self, OutOfBudget> {
        let (pegs, end) = (search.pegs, search.large.end);
        let discs = entries.ilog(pegs.into()) as u8;
        let layout = Layout::new(pegs, search.large.start.max(end.saturating_sub(discs))..end);
        let skipped_bits = u32::from(layout.small.start - search.large.start) * BITS_A_DISC;
        let ranks = Ranks::new(pegs);
        Ok(Self { fewest: flood(goals, &layout, &ranks, meter)?, ranks, skipped_bits })
    }

    pub fn entries(&self) -> usize {
        self.fewest.len()
    }

    pub fn leaves_out_discs(&self) -> bool {
        self.skipped_bits > 0
    }

    #[inline(always)]
    pub fn fewest_moves(&self, key: Key) -> u32 {
        self.fewest[self.ranks.of(Key(key.0 >> self.skipped_bits))].into()
    }
}

/// Works outwards from the goals, and holds back each landing until its floor.
fn flood(goals: &[Position], layout: &Layout, ranks: &Ranks, meter: &mut Meter) -> Result<Vec<u8>, OutOfBudget> {
    let targets: PegSet = goals.iter().filter_map(|goal| goal.tower(0..layout.large.end)).collect();
    let floors: Vec<usize> = layout.large.clone().map(|disc| fewest_after_landing(disc, layout.pegs)).collect();
    let (blocks, block_size) = (usize::from(layout.pegs).pow(floors.len() as u32), layout.block_size());
    let mut fewest = vec![0; blocks * block_size];
    let mut front = Front { members: vec![Members::default(); blocks], keys: Vec::new(), ranks };
    let mut held = vec![Vec::new(); floors[floors.len() - 1] + 2];
    held[0].extend(goals.iter().map(|goal| layout.bundle(goal)));
    let mut level = Vec::new();
    for moves in 0.. {
        held.get_mut(moves).map(std::mem::take).into_iter().flatten().for_each(|bundle| front.add(bundle));
        front.take(&mut level);
        if level.is_empty() && moves >= held.len() {
            break;
        }
        for &bundle in &level {
            if !meter.spend(1) {
                return Err(OutOfBudget);
            }
            let block = &mut fewest[ranks.of(bundle.key) * block_size..][..block_size];
            let mut members = bundle.members;
            while members != 0 {
                block[members.trailing_zeros() as usize] = moves.min(u8::MAX.into()) as u8;
                members &= members - 1;
            }
            front.add(layout.spread(bundle));
            let base = bundle.key.peg_of(floors.len() as u32 - 1);
            layout.for_each_hop(bundle, |hop, before| {
                let floor = floors[hop.disc as usize];
                if floor > moves && bundle.key.peg_of(hop.disc) == base && targets.contains(base) {
                    held[floor + 1].push(before);
                } else {
                    front.add(before);
                }
            });
        }
    }
    Ok(fewest)
}

#[derive(Clone, Copy, Default)]
struct Members {
    seen: u64,
    waiting: u64,
}

/// The next level of a flood that fills every block.
struct Front<'a> {
    members: Vec<Members>,
    keys: Vec<Key>,
    ranks: &'a Ranks,
}

impl Front<'_> {
    #[inline(always)]
    fn add(&mut self, bundle: Bundle) {
        let block = &mut self.members[self.ranks.of(bundle.key)];
        let unseen = bundle.members & !block.seen;
        if (block.waiting == 0) & (unseen != 0) {
            self.keys.push(bundle.key);
        }
        block.seen |= unseen;
        block.waiting |= unseen;
    }

    fn take(&mut self, level: &mut Vec<Bundle>) {
        let bundle = |key| Bundle { key, members: std::mem::take(&mut self.members[self.ranks.of(key)].waiting) };
        level.clear();
        level.extend(self.keys.drain(..).map(bundle));
    }
}
