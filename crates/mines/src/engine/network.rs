//! A small neural network that estimates the chance of winning a position from its features.

use std::sync::LazyLock;

use super::features::{FEATURES, Features};

pub const HIDDEN: usize = 48;
/// A row for each feature and one of biases, then the output's weights and its bias.
pub const WEIGHTS: usize = (FEATURES + 2) * HIDDEN + 1;

#[derive(Clone)]
pub struct Network {
    pub weights: Vec<f32>,
}

/// Written by `cargo xtask mines-train`.
pub(crate) static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

impl Network {
    pub const BIASES: usize = FEATURES * HIDDEN;
    pub const OUTPUT: usize = Self::BIASES + HIDDEN;

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut weights: Vec<f32> = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        weights.resize(WEIGHTS, 0.0);
        Self { weights }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// What goes into each hidden unit.
    pub fn inputs(&self, features: &Features) -> [f32; HIDDEN] {
        let rows = self.weights.as_chunks::<HIDDEN>().0;
        let mut inputs = rows[FEATURES];
        for (row, feature) in rows.iter().zip(features) {
            inputs.iter_mut().zip(row).for_each(|(input, weight)| *input += weight * feature);
        }
        inputs
    }

    /// A smooth ramp, so that similar positions get similar values.
    pub fn activation(input: f32) -> f32 {
        0.5 * (input + (input * input + 1.0).sqrt())
    }

    pub fn chance_from(&self, inputs: [f32; HIDDEN]) -> f32 {
        let hidden = inputs.map(Self::activation);
        let sum: f32 = hidden.iter().zip(&self.weights[Self::OUTPUT..]).map(|(unit, weight)| unit * weight).sum();
        1.0 / (1.0 + libm::expf(-(sum + self.weights[WEIGHTS - 1]).max(-60.0)))
    }

    pub fn chance(&self, features: &Features) -> f64 {
        self.chance_from(self.inputs(features)).into()
    }
}
