//! Approximate odds, by belief propagation, for a frontier that is too hard to count.

use super::{Clue, Knowledge, Known};
use crate::shape::set_bits;

const MOST_ROUNDS: usize = 40;
const FEWEST_ROUNDS: usize = 4;
/// Rounds times numbers.
const MOST_WORK: usize = 400_000;
const TRUST: f64 = 0.8;
/// No estimate claims more than these odds, for or against.
const LONGEST_ODDS: f64 = 200.0;

/// The chance of a mine at each unknown spot. It is never 0 or 1.
pub(super) fn estimate(knowledge: &mut Knowledge) -> Vec<f64> {
    let shape = knowledge.shape();
    let clues: Vec<Clue> = knowledge.clues().collect();
    let unknown: Vec<_> = knowledge.spots(Known::Unknown).collect();
    let mines = (knowledge.mines_left() as f64).min(unknown.len() as f64 - 0.01).max(0.01);
    let odds_of = |mines: f64| mines / (unknown.len() as f64 - mines);
    // A cell's odds are the prior's times one factor from each of its numbers.
    let mut prior = odds_of(mines);
    let mut evidence = vec![1.0; shape.padded_area()];
    let mut factors = vec![[1.0; 8]; clues.len()];
    let risk = |odds: f64| odds / (1.0 + odds);
    for _ in 0..(MOST_WORK / (clues.len() + 1)).clamp(FEWEST_ROUNDS, MOST_ROUNDS) {
        for (clue, factors) in clues.iter().zip(&mut factors) {
            let around = shape.around(clue.spot);
            let beliefs: [f64; 8] = std::array::from_fn(|side| prior * evidence[around[side]] / factors[side]);
            for side in set_bits(clue.unknown.into()) {
                let others = set_bits((clue.unknown & !(1 << side)).into()).map(|other| beliefs[other]);
                // Going half way keeps the beliefs from swinging around loops.
                let factor = (factors[side] * likelihood_ratio(others, clue.need as usize)).sqrt();
                evidence[around[side]] *= factor / factors[side];
                factors[side] = factor;
            }
        }
        let expected: f64 = unknown.iter().map(|&spot| risk(prior * evidence[spot])).sum();
        prior = (prior * odds_of(mines) / odds_of(expected)).clamp(1e-6, 1e6);
    }
    let mut risks = vec![0.0; evidence.len()];
    for spot in unknown {
        // Numbers that share several cells are counted as independent witnesses, so the evidence is toned down.
        risks[spot] = risk((prior * libm::pow(evidence[spot], TRUST)).clamp(1.0 / LONGEST_ODDS, LONGEST_ODDS));
    }
    risks
}

/// How much likelier the other cells are to hold one mine fewer than `need` than to hold all of them.
fn likelihood_ratio(others: impl Iterator<Item = f64>, need: usize) -> f64 {
    let mut ways = [0.0; 9];
    ways[0] = 1.0;
    for odds in others {
        for mines in (1..=need).rev() {
            ways[mines] += ways[mines - 1] * odds;
        }
    }
    (ways[need - 1] / ways[need]).clamp(1.0 / LONGEST_ODDS, LONGEST_ODDS)
}
