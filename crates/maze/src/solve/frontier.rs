//! Priority queues for best-first search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A square that waits to be searched, and how it was reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lead {
    pub cost: u64,
    pub row: u16,
    pub col: u16,
    pub heading: u8,
}

pub(super) trait Frontier {
    fn push(&mut self, key: u64, lead: Lead);

    /// A lead with the least key.
    fn pop(&mut self) -> Option<(u64, Lead)>;
}

/// For any keys. Of equal ones, the lead that has come furthest goes first.
#[derive(Default)]
pub(super) struct Heap(BinaryHeap<(Reverse<u64>, Lead)>);

impl Frontier for Heap {
    #[inline]
    fn push(&mut self, key: u64, lead: Lead) {
        self.0.push((Reverse(key), lead));
    }

    #[inline]
    fn pop(&mut self) -> Option<(u64, Lead)> {
        self.0.pop().map(|(Reverse(key), lead)| (key, lead))
    }
}

/// For small whole keys: a ring with a stack for each. Of equal keys, the newest lead goes first.
pub(super) struct Buckets {
    ring: Vec<Vec<Lead>>,
    least: u64,
    len: usize,
}

impl Buckets {
    /// No two keys in the queue may differ by more than `spread`.
    pub fn new(spread: usize) -> Self {
        Self { ring: vec![Vec::new(); (spread + 1).next_power_of_two()], least: u64::MAX, len: 0 }
    }

    #[inline(always)]
    fn bucket(&mut self, key: u64) -> &mut Vec<Lead> {
        let last = self.ring.len() - 1;
        &mut self.ring[key as usize & last]
    }
}

impl Frontier for Buckets {
    #[inline(always)]
    fn push(&mut self, key: u64, lead: Lead) {
        self.bucket(key).push(lead);
        self.least = self.least.min(key);
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, Lead)> {
        self.len = self.len.checked_sub(1)?;
        loop {
            if let Some(lead) = self.bucket(self.least).pop() {
                return Some((self.least, lead));
            }
            self.least += 1;
        }
    }
}
