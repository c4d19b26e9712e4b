//! Self-play for the network's trainer.
//!
//! A game never ends on a mine: it is dealt again so that the guess is safe, and the chance of that is charged
//! instead. This gives every game a fractional result with far less noise than a win or a loss.

use parlour_core::{Budget, Result, Rng, Seed};

pub use super::features::{FEATURES, Features};
pub use super::network::{HIDDEN, Network, WEIGHTS};

use super::endgame::Endgame;
use super::guess::{Basis, Breadth, Guesser, USUAL_WORK};
use super::opening;
use super::scene::Scene;
use crate::Settings;
use crate::solver::{Count, Knowledge, Known, Logic};

/// A position just after a guess, and an estimate of the chance of winning it.
pub struct Sample {
    pub features: Features,
    pub chance: f32,
}

#[derive(Default)]
pub struct SelfPlay {
    logic: Logic,
    deeper: Logic,
    endgame: Endgame,
}

/// One guess of a game.
struct Stage {
    safety: f64,
    /// For a guess of the look-ahead: the best worth on offer, and the position that followed with its estimate.
    estimated: Option<(f64, Features, f64)>,
}

impl SelfPlay {
    /// Plays a game on a board of at most 1,000 cells, adds its samples, and returns an estimate of the chance of
    /// winning. With the chance `exploration` a guess is not the best. `trust` is how much of each later surprise
    /// is passed back: at 1, and without exploration, the estimate is unbiased.
    pub fn play(
        &mut self,
        settings: Settings,
        seed: Seed,
        network: &Network,
        (exploration, trust): (f64, f64),
        samples: &mut Vec<Sample>,
    ) -> Result<f64> {
        let (stages, mut chance) = self.stages(settings, seed, network, exploration)?;
        for Stage { safety, estimated } in stages.into_iter().rev() {
            chance = match estimated {
                Some((worth, features, expected)) => {
                    samples.push(Sample { features, chance: chance as f32 });
                    worth + trust * safety * (chance - expected)
                }
                None => safety * chance,
            };
        }
        Ok(chance)
    }

    /// The guesses up to the end of the game or a solved endgame, and the chance of winning from there.
    fn stages(
        &mut self,
        settings: Settings,
        seed: Seed,
        network: &Network,
        exploration: f64,
    ) -> Result<(Vec<Stage>, f64)> {
        let first = opening(settings.shape, settings.start);
        let mut layout = settings.lay_mines(first, seed)?;
        let mut knowledge = Knowledge::new(settings.shape, settings.mines);
        knowledge.settle(settings.shape.spot(first), false);
        let mut stages = Vec::new();
        loop {
            let meter = &mut Budget::default().meter(USUAL_WORK);
            let count = loop {
                match self.logic.find_safe(&mut knowledge, meter) {
                    Ok(spot) => knowledge.reveal(spot, layout.number(spot)),
                    Err(count) => break count,
                }
            };
            let (counter, endgame, breadth) = (&mut self.logic.narrow, &mut self.endgame, Breadth::QUICK);
            let mut guesser =
                Guesser { deeper: &mut self.deeper, counter, knowledge: &knowledge, endgame, network, breadth, meter };
            let Some(guess) = (count == Count::Exact).then(|| guesser.guess()).flatten() else {
                return Ok((stages, f64::from(knowledge.spots(Known::Unknown).next().is_none())));
            };
            let mut rng = seed.for_move(stages.len() as u64);
            let (spot, safety, worth) = match guess.basis {
                Basis::Endgame { wins, layouts } => return Ok((stages, f64::from(wins) / f64::from(layouts))),
                Basis::LookAhead(prospects) => {
                    let taken = prospects[explore(prospects.len(), exploration, &mut rng)];
                    (taken.spot, taken.safety, Some(prospects[0].worth))
                }
                _ => {
                    self.logic.count(&mut knowledge, meter);
                    (guess.spot, 1.0 - self.logic.narrow.odds_at(guess.spot).risk, None)
                }
            };
            if layout.is_mine(spot) {
                let mut lucky = knowledge.clone();
                lucky.settle(spot, false);
                let Some(dealt) = self.logic.sample(lucky, &mut rng, meter) else { return Ok((stages, 0.0)) };
                layout = dealt;
                self.logic.count(&mut knowledge, meter);
            }
            let mut estimated = None;
            if let Some(worth) = worth {
                let near = settings.shape.among(spot, knowledge.unknown_around(spot));
                let mines = near.filter(|&neighbour| layout.is_mine(neighbour)).count() as i8;
                self.logic.narrow.suppose(&knowledge, spot, mines..=mines, meter, |counter, _, _| {
                    let features = Scene { counter, knowledge: &knowledge, supposed: Some(spot) }.features();
                    estimated = Some((worth, features, network.chance(&features)));
                    false
                });
            }
            stages.push(Stage { safety, estimated });
            knowledge.reveal(spot, layout.number(spot));
        }
    }
}

fn explore(choices: usize, exploration: f64, rng: &mut Rng) -> usize {
    if rng.fraction() < exploration { rng.below(choices) } else { 0 }
}
