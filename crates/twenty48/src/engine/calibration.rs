//! Turns a move's safety, which looks about 200 moves ahead, into its chance of a goal that may be thousands away.
//!
//! A *hazard* is minus the logarithm of a chance of survival, so hazards add up.

use crate::board::{Board, Rank, face};
use crate::network::{LARGE, Packed};

/// No 4x4 board holds more than 131072.
const HIGHEST_GOAL: Rank = 17;

#[derive(Clone, Copy, Debug)]
pub struct Calibration {
    /// The part of the safety's hazard that each misplaced tile stands for, and that is no danger yet.
    pub charge: f64,
    /// The rest, `h`, is a present hazard of `scale * h^power`.
    pub scale: f64,
    pub power: f64,
    /// The hazard of making one more 512, by the number of large tiles then on the board.
    pub stages: [f64; Self::STAGES],
    /// How much each misplaced tile adds to the hazard of the later stages, as a share of it.
    pub disorder: f64,
}

impl Calibration {
    pub const STAGES: usize = 9;

    /// What `cargo xtask calibrate-2048` prints.
    pub const FITTED: Self = Self {
        charge: 0.0031,
        scale: 0.4916,
        power: 1.2819,
        stages: [0.0, 0.0, 0.0, 0.001, 0.006, 0.0383, 0.4034, 3.5066, 3.5066],
        disorder: 1.2509,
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
        let present = self.scale * (-safety.ln() - self.charge * misplaced).max(0.0).powf(self.power);
        let still_to_make = (slid.total() >> LARGE) + 1..face(goal) >> LARGE;
        let later: f64 = still_to_make.map(|made| self.stages[Self::stage(made << LARGE)]).sum();
        // Nothing is certain before the tile is made.
        (-present - later * (1.0 + self.disorder * misplaced)).exp().min(0.9999)
    }
}
