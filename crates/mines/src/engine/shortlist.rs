//! Picks the few guesses that are worth a look ahead.

use super::scene::{PAIRS, Scene};
use crate::shape::Spot;
use crate::solver::{Counter, Knowledge, Known, Weight};

/// Cells that are less safe than this share of the safest are passed over.
const LEAST_SAFETY: f64 = 0.8;
/// What settling a coin toss, and what being sure to make progress, add to a cell's promise.
const TOSS_BONUS: f32 = 0.45;
const PROGRESS_BONUS: f32 = 0.12;

#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub spot: Spot,
    pub safety: f64,
    /// A quick stand-in for its worth.
    pub promise: f32,
}

/// Straight after an exact count: these cells, the most promising first.
pub(super) fn ranked<W: Weight>(
    counter: &Counter<W>,
    knowledge: &Knowledge,
    spots: impl Iterator<Item = Spot>,
) -> Vec<Lead> {
    let scene = Scene { counter, knowledge, supposed: None };
    let safety = |spot| if knowledge.known(spot) == Known::Safe { 1.0 } else { 1.0 - counter.odds_at(spot).risk };
    let mut leads: Vec<Lead> =
        spots.map(|spot| Lead { spot, safety: safety(spot), promise: promise(&scene, spot) }).collect();
    leads.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    leads
}

/// Straight after an exact count: the guesses worth a look, the most promising first.
pub(super) fn shortlist<W: Weight>(counter: &Counter<W>, knowledge: &Knowledge) -> Vec<Lead> {
    let shape = knowledge.shape();
    let interior_risk = if counter.interior > 0 { counter.interior_odds.risk } else { 1.0 };
    let least_risk =
        counter.odds[..counter.frontier.blocks.len()].iter().fold(interior_risk, |least, odds| least.min(odds.risk));
    let mut cells = Vec::new();
    // Cells far from every number differ only in how many neighbours they have, so one of each kind is enough.
    let mut remote: [Option<Spot>; 9] = [None; 9];
    for spot in knowledge.spots(Known::Unknown) {
        if 1.0 - counter.odds_at(spot).risk < LEAST_SAFETY * (1.0 - least_risk) {
            continue;
        }
        let on_frontier = |spot: Spot| counter.frontier.block_at(spot).is_some();
        if shape.around(spot).into_iter().fold(on_frontier(spot), |any, near| any | on_frontier(near)) {
            cells.push(spot);
            continue;
        }
        match knowledge.unknown_around(spot) {
            u8::MAX => remote[8] = Some(spot),
            unknown => {
                let kept = remote[unknown.count_ones() as usize].get_or_insert(spot);
                if let (..=3, Some(clue)) = (unknown.count_ones(), counter.frontier.clues.first())
                    && shape.distance(spot, clue.spot) < shape.distance(*kept, clue.spot)
                {
                    *kept = spot;
                }
            }
        }
    }
    ranked(counter, knowledge, cells.into_iter().chain(remote.into_iter().flatten()))
}

/// A cell's safety, its rough chance of progress, and the coin tosses that it settles.
fn promise<W: Weight>(scene: &Scene<W>, spot: Spot) -> f32 {
    let (knowledge, shape) = (scene.knowledge, scene.knowledge.shape());
    let safety = 1.0 - scene.risk(spot);
    if knowledge.unknown_around(spot) == 0 {
        return safety / 2.0;
    }
    let all_safe = |centre, directions| {
        shape.among(centre, directions).filter(|&cell| cell != spot).map(|cell| 1.0 - scene.risk(cell)).product::<f32>()
    };
    let all_mines = |centre, directions| {
        shape.among(centre, directions).filter(|&cell| cell != spot).map(|cell| scene.risk(cell)).product::<f32>()
    };
    let mut progress = all_safe(spot, knowledge.unknown_around(spot));
    for (own, other) in knowledge.overlaps(spot) {
        if own.unknown != 0 {
            progress = progress.max(all_safe(spot, own.unknown) * all_mines(other.spot, other.unknown));
        }
        if shape.among(other.spot, other.unknown).any(|cell| cell != spot) {
            progress = progress.max(all_safe(other.spot, other.unknown) * all_mines(spot, own.unknown));
        }
    }
    let mut tosses = 0.0;
    if let Some(block) = scene.counter.frontier.block_at(spot) {
        for (direction, own_side, far_side) in
            PAIRS.into_iter().flat_map(|(to, own, far)| [(to, own, far), (7 - to, far, own)])
        {
            let partner = shape.around(spot)[direction];
            if scene.counter.frontier.block_at(partner) == Some(block) {
                tosses += scene.counter.odds[block].split as f32
                    * scene.blind(spot, own_side)
                    * scene.blind(partner, far_side);
            }
        }
    }
    (safety + TOSS_BONUS * tosses) * (1.0 + PROGRESS_BONUS * progress)
}
