//! Values a guess by every number that it could show: each outcome is counted exactly, and the network judges it.

use parlour_core::Meter;

use super::scene::{PAIRS, Scene};
use super::network::Network;
use crate::shape::Spot;
use crate::solver::{Counter, Knowledge, Known, Weight};

/// Outcomes that together are less likely than this are not counted.
const NEGLIGIBLE: f64 = 0.004;
/// Cells that are less safe than this share of the safest are passed over.
const LEAST_SAFETY: f64 = 0.8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Prospect {
    pub spot: Spot,
    pub safety: f64,
    /// The estimated chance of winning the game.
    pub worth: f64,
    /// The chance that it is safe and proves another cell safe.
    pub progress: f64,
    /// Whether it can show more than one number.
    pub tells: bool,
}

/// Straight after an exact count: the cells worth a look with their safety and promise, the most promising first.
pub(super) fn shortlist<W: Weight>(counter: &Counter<W>, knowledge: &Knowledge) -> Vec<(Spot, f64, f32)> {
    let scene = Scene { counter, knowledge, supposed: None };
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
    cells.extend(remote.into_iter().flatten());
    let mut listed: Vec<_> =
        cells.into_iter().map(|spot| (spot, 1.0 - counter.odds_at(spot).risk, promise(&scene, spot))).collect();
    listed.sort_by(|a, b| b.2.total_cmp(&a.2));
    listed
}

/// A quick stand-in for a guess's worth: its safety, its rough chance of progress, and the coin tosses that it settles.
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
    (safety + 0.45 * tosses) * (1.0 + 0.12 * progress)
}

/// None if an outcome is too hard to count, or if the guess is found to be worth less than `to_beat`.
pub(super) fn look_ahead<W: Weight>(
    counter: &mut Counter<W>,
    knowledge: &Knowledge,
    (spot, safety): (Spot, f64),
    network: &Network,
    meter: &mut Meter,
) -> Option<Prospect> {
    let (mut seen, mut worth, mut progress, mut outcomes, mut last) = (0.0, 0.0, 0.0, 0, 0.0);
    let is_complete = counter.suppose(knowledge, spot, 0..=8, meter, |counter, chance| {
        let features = Scene { counter, knowledge, supposed: Some(spot) }.features();
        last = network.chance(&features);
        (seen, worth, outcomes) = (seen + chance, worth + chance * last, outcomes + 1);
        progress += if counter.has_safe() { chance } else { 0.0 };
        safety - seen > NEGLIGIBLE
    });
    let unseen = (safety - seen).max(0.0);
    let tells = outcomes > 1 || unseen > 1e-9;
    is_complete.then_some(Prospect { spot, safety, worth: worth + unseen * last, progress, tells })
}
