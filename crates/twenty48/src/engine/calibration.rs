//! Turns a move's safety, which looks about 200 moves ahead, into its chance of a goal that may be thousands away.
//!
//! A *hazard* is minus the logarithm of a chance of survival, so hazards add up.

use crate::board::{Board, Rank, face};
use crate::network::{LARGE, Packed};

/// No 4x4 board holds more than 131072.
const HIGHEST_GOAL: Rank = 17;

#[derive(Clone, Copy, Debug)]
pub struct Calibration {
    /// The safety's hazard, `h`, is a present hazard of `scale * h^power`.
    pub scale: f64,
    pub power: f64,
    /// The hazard of making one more 512, by the number of large tiles then on the board.
    pub stages: [f64; Self::STAGES],
    /// Each misplaced tile adds `disorder * (h * later)^disorder_power`, where `later` is the hazard of the stages
    /// to come: little if it is easily put right, or if the goal is easy.
    pub disorder: f64,
    pub disorder_power: f64,
}

impl Calibration {
    pub const STAGES: usize = 9;

    /// What `cargo xtask calibrate-2048` prints, rounded.
    pub const FITTED: Self = Self {
        scale: 0.4824,
        power: 1.2696,
        stages: [0.0, 0.0, 0.0002, 0.0004, 0.0044, 0.0274, 0.3714, 2.3, 3.5],
        disorder: 1.3661,
        disorder_power: 0.4557,
    };

    /// The number of large tiles on an orderly board with this sum of tiles.
    pub fn stage(total: u64) -> usize {
        ((total >> LARGE).count_ones() as usize).min(Self::STAGES - 1)
    }

    /// `slid` is a 4x4 board after the move.
    pub fn chance(&self, slid: &Board, goal: Rank, safety: f64) -> f64 {
        if slid.top_rank() >= goal {
            return 1.0;
        }
        if goal > HIGHEST_GOAL || safety <= 0.0 {
            return 0.0;
        }
        let misplaced = f64::from(Packed::new(slid.ranks()).misplaced());
        let hazard = (-safety.ln()).max(0.0);
        let still_to_make = (slid.total() >> LARGE) + 1..face(goal) >> LARGE;
        let later: f64 = still_to_make.map(|made| self.stages[Self::stage(made << LARGE)]).sum();
        let of_disorder = self.disorder * misplaced * (hazard * later).powf(self.disorder_power);
        // Nothing is certain before the tile is made.
        (-self.scale * hazard.powf(self.power) - later - of_disorder).exp().min(0.9999)
    }
}
