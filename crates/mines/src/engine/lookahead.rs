//! Values a guess by every number that it could show: each outcome is counted exactly, and the network judges it.

use parlour_core::Meter;

use super::network::Network;
use super::scene::Scene;
use super::shortlist::{ranked, shortlist};
use crate::shape::Spot;
use crate::solver::{Count, Counter, Knowledge, Logic, Weight, with_counter};

/// Outcomes that together are less likely than this are not counted.
const NEGLIGIBLE: f64 = 0.004;
/// Outcomes that are less likely than this are not followed a second move.
const UNLIKELY: f64 = 0.03;
/// How far a second move's value replaces the network's own: the two err in different ways, so a mix beats either.
const DEEPER_SHARE: f64 = 0.6;
/// For a second move: how many cells that can tell something are compared, and how many are tried to find them.
const REPLIES: usize = 3;
const REPLIES_TRIED: usize = 8;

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
    /// For each count of mines among its unknown neighbours: the chance of that, and of winning after it.
    outcomes: [(f64, f64); 9],
}

/// None if an outcome is too hard to count.
pub(super) fn look_ahead<W: Weight>(
    counter: &mut Counter<W>,
    knowledge: &Knowledge,
    (spot, safety): (Spot, f64),
    network: &Network,
    meter: &mut Meter,
) -> Option<Prospect> {
    let mut prospect = Prospect { spot, safety, worth: 0.0, progress: 0.0, tells: false, outcomes: [(0.0, 0.0); 9] };
    let (mut unseen, mut value) = (safety, 0.0);
    let is_complete = counter.suppose(knowledge, spot, 0..=8, meter, |counter, mines, chance| {
        value = network.chance(&Scene { counter, knowledge, supposed: Some(spot) }.features());
        prospect.outcomes[mines] = (chance, value);
        prospect.worth += chance * value;
        prospect.progress += if counter.has_safe() { chance } else { 0.0 };
        prospect.tells |= chance < safety * (1.0 - 1e-9);
        unseen -= chance;
        unseen > NEGLIGIBLE
    });
    prospect.worth += unseen.max(0.0) * value;
    is_complete.then_some(prospect)
}

/// A guess's worth with the best move after each of its numbers looked at too.
pub(super) fn look_deeper(
    logic: &mut Logic,
    knowledge: &Knowledge,
    prospect: &Prospect,
    network: &Network,
    meter: &mut Meter,
) -> Option<f64> {
    let mut worth = prospect.worth;
    for (mines, (chance, value)) in (0..).zip(prospect.outcomes).filter(|(_, (chance, _))| *chance > UNLIKELY) {
        let mut after = knowledge.clone();
        after.reveal(prospect.spot, (mines - knowledge.clue(prospect.spot).need) as u8);
        if !meter.spend(knowledge.shape().area() as u64 / 8) || logic.settle_all(&mut after, meter) != Count::Exact {
            return None;
        }
        let deeper = with_counter!(&mut *logic, counter => best_reply(counter, &after, network, meter));
        worth += chance * DEEPER_SHARE * (deeper.unwrap_or(value) - value);
    }
    Some(worth)
}

/// The worth of a safe cell that can tell something or, if there is none, of the best of a few guesses.
fn best_reply<W: Weight>(
    counter: &mut Counter<W>,
    knowledge: &Knowledge,
    network: &Network,
    meter: &mut Meter,
) -> Option<f64> {
    if knowledge.unknown_count() == 0 {
        return Some(1.0);
    }
    let safe = ranked(counter, knowledge, knowledge.safe_spots().filter(|&spot| knowledge.unknown_around(spot) != 0));
    for lead in safe.iter().take(REPLIES_TRIED) {
        let prospect = look_ahead(counter, knowledge, (lead.spot, 1.0), network, meter)?;
        if prospect.tells {
            return Some(prospect.worth);
        }
    }
    if safe.len() > REPLIES_TRIED {
        return None;
    }
    if !safe.is_empty() {
        counter.restore_odds(knowledge, meter);
    }
    let leads = shortlist(counter, knowledge).into_iter().take(REPLIES_TRIED);
    let prospects = leads.filter_map(|lead| look_ahead(counter, knowledge, (lead.spot, lead.safety), network, meter));
    prospects.filter(|prospect| prospect.tells).take(REPLIES).map(|prospect| prospect.worth).reduce(f64::max)
}
