//! The transposition table: what is proved of each graph, in eight bytes, shared between threads without locks.
//! It starts small and grows, so that a short search neither clears much memory nor leaves the cache.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use memmap2::{MmapMut, MmapRaw};
use parlour_core::{Error, Result};

use super::Bounds;
use crate::Size;

/// An entry is a key whose low bits hold the bounds, halved. Its place in the table tells what those bits were.
const BOUND_BITS: u32 = 16;
const BOUND_MASK: u64 = (1 << BOUND_BITS) - 1;
const NO_BOUNDS: u64 = 0xff00;
const FEWEST_BUCKETS: usize = 1 << BOUND_BITS;
/// The top bits of a key count the graph's junctions, so that the entries dearest to make are the largest numbers.
const RANK_BITS: u32 = 4;
const WAYS: usize = 4;

type Bucket = [AtomicU64; WAYS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64);

impl Key {
    pub fn new(hash: u64, junctions: usize) -> Self {
        Self((junctions as u64).min((1 << RANK_BITS) - 1) << (64 - RANK_BITS) | hash >> RANK_BITS)
    }
}

pub struct Table {
    /// Address space for the largest size. The system gives it memory only where it is written.
    memory: MmapRaw,
    buckets: AtomicUsize,
    /// How many keys have been added.
    filled: AtomicUsize,
}

impl Table {
    const LEAST_BYTES: usize = FEWEST_BUCKETS * size_of::<Bucket>();

    /// A table that will grow to the largest power of two within this many bytes.
    pub fn new(most_bytes: usize) -> Result<Self> {
        let bytes = 1 << most_bytes.max(Self::LEAST_BYTES).ilog2();
        let memory: MmapRaw = MmapMut::map_anon(bytes)
            .map_err(|fault| Error::new(format!("cannot reserve {} MiB for the solver: {fault}", bytes >> 20)))?
            .into();
        // Large pages only make look-ups faster, so a refusal does not matter.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, buckets: FEWEST_BUCKETS.into(), filled: 0.into() })
    }

    #[inline]
    fn buckets(&self) -> &[Bucket] {
        // SAFETY: the map is page-aligned, zeroed, at least this long, and only ever reached through these atomics.
        unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), self.buckets.load(Relaxed)) }
    }

    #[inline]
    fn bucket(&self, key: Key) -> &Bucket {
        let buckets = self.buckets();
        &buckets[key.0 as usize & (buckets.len() - 1)]
    }

    /// Starts to fetch a bucket, so that the waits for all of a graph's moves overlap.
    #[inline]
    pub fn prefetch(&self, key: Key) {
        let bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch changes nothing, and every x86-64 processor has the instruction.
        unsafe {
            std::arch::x86_64::_mm_prefetch(std::ptr::from_ref(bucket).cast(), std::arch::x86_64::_MM_HINT_T0);
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(bucket[0].load(Relaxed));
    }

    #[inline]
    pub fn get(&self, key: Key, boxes: u8) -> Bounds {
        let unknown = Bounds::unknown(boxes);
        let entries = self.bucket(key).iter().map(|entry| entry.load(Relaxed) ^ key.0 & !BOUND_MASK);
        let found = entries.fold(NO_BOUNDS, |found, rest| if rest <= BOUND_MASK { rest } else { found });
        let lead = |half: u64| 2 * (half & 0xff) as i32 - Size::MOST_BOXES as i32 + i32::from(boxes & 1);
        unknown.and(Bounds { low: lead(found), high: lead(found >> 8) })
    }

    /// Replaces the entry with this key, or else the least valuable one. Says whether the key is new.
    #[inline]
    pub fn put(&self, key: Key, bounds: Bounds) -> bool {
        let half = |lead: i32| (lead + Size::MOST_BOXES as i32) as u64 >> 1;
        let is_same = |entry: u64| entry ^ key.0 <= BOUND_MASK;
        let entries = self.bucket(key).iter().map(|place| (place, place.load(Relaxed)));
        entries.min_by_key(|&(_, entry)| if is_same(entry) { 0 } else { entry | 1 }).is_some_and(|(place, old)| {
            place.store(key.0 & !BOUND_MASK | half(bounds.high) << 8 | half(bounds.low), Relaxed);
            !is_same(old)
        })
    }

    /// Counts new keys, and doubles in place when half full. Other threads may go on meanwhile: an entry tells
    /// its whole key in a table of any size, so they can miss or lose entries but never mistake one.
    pub fn count(&self, new_keys: usize) {
        let (filled, half) = (self.filled.fetch_add(new_keys, Relaxed) + new_keys, self.buckets.load(Relaxed));
        let should_grow = filled > half * WAYS / 2 && half * size_of::<Bucket>() < self.memory.len();
        if !should_grow || self.buckets.compare_exchange(half, 2 * half, Relaxed, Relaxed).is_err() {
            return;
        }
        let (lower, upper) = self.buckets().split_at(half);
        for (from, to) in lower.as_flattened().iter().zip(upper.as_flattened()) {
            let entry = from.load(Relaxed);
            let moved = if entry & half as u64 == 0 { 0 } else { entry };
            from.store(entry ^ moved, Relaxed);
            to.store(moved, Relaxed);
        }
    }
}
