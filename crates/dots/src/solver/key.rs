//! A key that is the same for graphs of the same shape, wherever on the board they lie.
//!
//! Each junction gets a colour from its links and its neighbours' colours, again and again until no two are alike.
//! The colours then name the junctions, so one more round describes the whole graph: different shapes share a key
//! only by a collision of 64-bit hashes. Where a symmetry keeps two junctions alike, one is singled out.

use super::graph::{GROUND, Graph};
use super::table::Key;

pub const fn scramble(number: u64) -> u64 {
    let number = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let number = (number ^ number >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    number ^ number >> 32
}

/// A random odd factor for each length of link.
static FACTORS: [u64; 256] = {
    let (mut factors, mut length) = ([0; 256], 0);
    while length < factors.len() {
        factors[length] = scramble(0x300 + length as u64) | 1;
        length += 1;
    }
    factors
};

#[inline]
fn fold(number: u64) -> u64 {
    let product = u128::from(number) * 0xa076_1d64_78bd_642f;
    product as u64 ^ (product >> 64) as u64
}

/// Room for the colours of two rounds.
pub struct Palette {
    old: [u64; 256],
    new: [u64; 256],
}

impl Palette {
    pub fn new() -> Self {
        Self { old: [scramble(2); 256], new: [scramble(2); 256] }
    }

    #[inline]
    pub fn key(&mut self, graph: &Graph) -> Key {
        let count = graph.junctions().len();
        let (mut old, mut new) = (&mut self.old, &mut self.new);
        for (colour, ends) in new[1..].iter_mut().zip(graph.junctions()) {
            let links = ends.iter().map(|end| FACTORS[usize::from(end.length)] << u8::from(end.to == GROUND));
            *colour = fold(links.fold(0, u64::wrapping_add));
        }
        refine(graph, new, old);
        let mut alike_before = usize::MAX;
        loop {
            let (alike, least) = ties(&old[1..count + 1]);
            if alike >= alike_before
                && let Some(colour) = old[1..].iter_mut().find(|colour| **colour == least)
            {
                *colour = scramble(*colour);
            }
            let sum = refine(graph, old, new);
            if alike == 0 {
                return Key::new(sum.wrapping_add(graph.pieces.key()), count);
            }
            alike_before = alike;
            std::mem::swap(&mut old, &mut new);
        }
    }
}

/// Colours every junction anew, and returns the sum of the colours.
#[inline(always)]
fn refine(graph: &Graph, old: &[u64; 256], new: &mut [u64; 256]) -> u64 {
    let mut sum = 0u64;
    for ((colour, own), ends) in new[1..].iter_mut().zip(&old[1..]).zip(graph.junctions()) {
        let links = ends.iter().map(|end| old[usize::from(end.to)].wrapping_mul(FACTORS[usize::from(end.length)]));
        *colour = fold(links.fold(*own, u64::wrapping_add));
        sum = sum.wrapping_add(*colour);
    }
    sum
}

/// How many colours repeat an earlier one, and the least of those.
#[inline(always)]
fn ties(colours: &[u64]) -> (usize, u64) {
    let (mut seen, mut alike, mut least) = ([false; 256], 0, u64::MAX);
    for (index, &colour) in colours.iter().enumerate() {
        if std::mem::replace(&mut seen[(colour >> 56) as usize], true) && colours[..index].contains(&colour) {
            (alike, least) = (alike + 1, least.min(colour));
        }
    }
    (alike, least)
}
