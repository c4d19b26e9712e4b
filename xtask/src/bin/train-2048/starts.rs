//! Where episodes begin. Whole games seldom come to the crowded stages that decide them, so an episode makes just one
//! more 512, from a board that an earlier episode left.

use parlour_core::Rng;
use parlour_twenty48::network::{LARGE, Packed, ROW_SLIDES};

/// Boards are sorted into stages by their number of large tiles.
pub const STAGES: usize = 8;
/// Episodes in a hundred that begin at each stage.
const SHARES: [usize; STAGES] = [1, 2, 3, 12, 22, 32, 26, 2];
const POOL: usize = 2048;
/// A stage opens once the one before it is failed less often than this.
const OPENING_FAILURE_RATE: f32 = 0.6;

pub struct Starts {
    /// Boards that have just slid.
    pools: [Vec<Packed>; STAGES],
    /// Boards from the middle of episodes.
    middles: Vec<Packed>,
    pub failure_rates: [f32; STAGES],
}

fn keep(pool: &mut Vec<Packed>, board: Packed, rng: &mut Rng) {
    if pool.len() < POOL {
        pool.push(board);
    } else {
        pool[rng.below(POOL)] = board;
    }
}

impl Starts {
    pub fn new(rng: &mut Rng) -> Self {
        let mut pools: [Vec<Packed>; STAGES] = Default::default();
        pools[0] = (0..POOL).map(|_| Packed(0).with_random_tile(rng)).collect();
        Self { middles: pools[0].clone(), pools, failure_rates: [1.0; STAGES] }
    }

    /// A stage, and a board of it to move from.
    pub fn orderly(&self, rng: &mut Rng) -> (usize, Packed) {
        let mut stages = (0..STAGES).flat_map(|stage| std::iter::repeat_n(stage, SHARES[stage]));
        let wanted = stages.nth(rng.below(100)).unwrap_or(0);
        let is_open =
            |&stage: &usize| !self.pools[stage].is_empty() && self.failure_rates[stage - 1] < OPENING_FAILURE_RATE;
        let stage = (1..=wanted).rfind(is_open).unwrap_or(0);
        (stage, self.pools[stage][rng.below(self.pools[stage].len())].with_random_tile(rng))
    }

    /// A board such as people reach: some tiles are swapped, and some moves made at random.
    pub fn messy(&self, rng: &mut Rng) -> Packed {
        let mut ranks = self.middles[rng.below(self.middles.len())].with_random_tile(rng).ranks();
        for _ in 0..rng.below(4) {
            ranks.swap(rng.below(16), rng.below(16));
        }
        (0..rng.below(12)).fold(Packed::new(&ranks), |board, _| match ROW_SLIDES.of(board)[rng.below(4)] {
            slid if slid == board => board,
            slid => slid.settled(board).with_random_tile(rng),
        })
    }

    /// Notes a move that made a large tile. In the episode that tile meets a partner; in a real game it often does
    /// not, and the board on which it stays alone begins later episodes.
    pub fn hand_over(&mut self, before: Packed, direction: usize, rng: &mut Rng) {
        let count = |board: Packed, rank| board.cells_of(rank).count_ones();
        let slid = ROW_SLIDES.of(before)[direction];
        let Some(made) = (LARGE..15).find(|&rank| count(slid, rank) > count(before, rank)) else { return };
        if count(before, 15) > 0 {
            return;
        }
        let promoted = (made..15).fold(before.0, |bits, rank| bits + before.cells_of(rank));
        let board = Packed::new(&ROW_SLIDES.of(Packed(promoted))[direction].ranks());
        if let Some(pool) = self.pools.get_mut(board.large_tiles() as usize) {
            keep(pool, board, rng);
        }
    }

    pub fn finish(&mut self, stage: usize, failed: bool, middle: Packed, rng: &mut Rng) {
        self.failure_rates[stage] += 0.0004 * (f32::from(failed) - self.failure_rates[stage]);
        if stage < 4 || rng.below(6) == 0 {
            keep(&mut self.middles, middle, rng);
        }
    }
}
