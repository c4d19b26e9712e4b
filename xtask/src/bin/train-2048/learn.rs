//! Temporal-difference learning: play an episode greedily, then move each board's risk towards what followed it.

use multiversion::multiversion;
use parlour_core::Rng;
use parlour_twenty48::network::{Choice, Lookup, Packed, WINDOWS, Weights, risk_of_sums};

use crate::starts::Starts;
use crate::table::Table;

/// Episodes played side by side, so that one computes while another waits for memory.
const LANES: usize = 4;
const LONGEST_EPISODE: usize = 400;
const LONGEST_MESSY_EPISODE: usize = 40;
const MESSY_SHARE: f64 = 0.125;
/// How much less an end counts for each move that it is further off. Far risks would drown the near ones in noise.
const DISCOUNT: f32 = 0.006;
/// How far a target rests on what really followed, and not on the next estimate.
const LAMBDA: f32 = 0.6;
/// Errors are measured in log odds, which a rare end would blow up without these bounds.
const LARGEST_ERROR: f32 = 10.0;
const LEAST_VARIANCE: f32 = 1e-4;

pub struct Learner {
    pub table: Table,
    pub starts: Starts,
    rng: Rng,
}

#[derive(Default)]
struct Episode {
    /// None for a messy start.
    stage: Option<usize>,
    moves_left: usize,
    board: Packed,
    lookup: Lookup,
    /// The moves made, and their rows.
    path: Vec<(Choice<Packed>, [u32; WINDOWS])>,
}

impl Learner {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        Self { table: Table::new(), starts: Starts::new(&mut rng), rng }
    }

    fn begin(&mut self, episode: &mut Episode) {
        episode.path.clear();
        (episode.stage, episode.board, episode.moves_left) = if self.rng.fraction() < MESSY_SHARE {
            (None, self.starts.messy(&mut self.rng), LONGEST_MESSY_EPISODE)
        } else {
            let (stage, board) = self.starts.orderly(&mut self.rng);
            (Some(stage), board, LONGEST_EPISODE)
        };
    }

    /// Makes the best move. Once the large tiles have all merged, or the game or the moves have run out, it returns
    /// the risk at the end instead.
    #[inline(always)]
    fn advance(&mut self, episode: &mut Episode) -> Option<f32> {
        let choices = episode.lookup.estimate(&self.table);
        let Some(best) = choices.iter().min_by_key(|choice| choice.risk.to_bits()) else { return Some(1.0) };
        if episode.moves_left == 0 {
            return Some(best.risk);
        }
        episode.moves_left -= 1;
        if best.board.large_tiles() != episode.board.large_tiles() && episode.stage.is_some() {
            self.starts.hand_over(episode.board, best.direction as usize, &mut self.rng);
            episode.moves_left *= usize::from(best.board.large_tiles() > 1);
        }
        episode.path.push((*best, self.table.admit(best.board, &mut self.rng)));
        episode.board = best.board.with_random_tile(&mut self.rng);
        None
    }

    #[inline(always)]
    fn learn(&mut self, episode: &Episode, last_risk: f32, rate: f32) {
        if let (Some(stage), Some(&(middle, _))) = (episode.stage, self.rng.pick(&episode.path)) {
            self.starts.finish(stage, last_risk == 1.0, middle.board, &mut self.rng);
        }
        let mut target = last_risk;
        for (number, (choice, rows)) in episode.path.iter().enumerate().rev() {
            self.table.prepare_to_nudge(&episode.path[number.saturating_sub(4)].1);
            let sums = self.table.sums(rows);
            let risk = risk_of_sums(&sums);
            target *= 1.0 - DISCOUNT;
            let error = ((target - risk) / (risk * (1.0 - risk) + LEAST_VARIANCE)).clamp(-LARGEST_ERROR, LARGEST_ERROR);
            self.table.nudge(rows, &sums, rate * error, self.rng.fraction() as f32);
            target = choice.with_toll(LAMBDA * target + (1.0 - LAMBDA) * risk);
        }
    }
}

/// Learns from at least this many moves. `rate` is in 256ths of a weight for an error of 1.
#[multiversion(targets("x86_64+avx512bw+avx512vl+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn practise(learner: &mut Learner, moves: usize, rate: f32) {
    let mut episodes: [Episode; LANES] = Default::default();
    episodes.iter_mut().for_each(|episode| learner.begin(episode));
    let mut learnt = 0;
    while learnt < moves {
        for episode in &mut episodes {
            for patterns in episode.lookup.slide(episode.board) {
                learner.table.prepare_to_locate(patterns);
            }
        }
        for episode in &mut episodes {
            episode.lookup.locate(&learner.table);
        }
        for episode in &mut episodes {
            if let Some(last_risk) = learner.advance(episode) {
                learner.learn(episode, last_risk, rate);
                learnt += episode.path.len();
                learner.begin(episode);
            }
        }
    }
}
