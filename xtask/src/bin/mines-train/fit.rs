//! Fits the network to samples: cross-entropy, minimised by Adam in small batches.

use parlour_core::Rng;
use parlour_mines::training::{HIDDEN, Network, Sample, WEIGHTS};

const BATCH: usize = 128;
const FIRST_RATE: f32 = 0.004;
const DECAY: f32 = 0.01;

pub fn untrained(rng: &mut Rng) -> Network {
    let weight = |index| if index < Network::OUTPUT { 0.5 * (rng.fraction() as f32 - 0.5) } else { 0.0 };
    Network { weights: (0..WEIGHTS).map(weight).collect() }
}

/// Returns the root of the mean squared error in the last pass.
pub fn fit(network: &mut Network, samples: &[Sample], passes: usize, rng: &mut Rng) -> f32 {
    let mut order: Vec<&Sample> = samples.iter().collect();
    let (mut mean, mut square) = (vec![0.0f32; WEIGHTS], vec![0.0f32; WEIGHTS]);
    let steps = passes * samples.len().div_ceil(BATCH);
    let (mut step, mut squared_error) = (0, 0.0);
    for _ in 0..passes {
        rng.shuffle(&mut order);
        squared_error = 0.0;
        for batch in order.chunks(BATCH) {
            let mut gradient = vec![0.0; WEIGHTS];
            squared_error +=
                batch.iter().map(|sample| add_gradient(network, sample, &mut gradient).powi(2)).sum::<f32>();
            step += 1;
            let rate = FIRST_RATE * (step as f32 / 500.0).min(1.0 - step as f32 / steps as f32);
            for (((weight, slope), mean), square) in
                network.weights.iter_mut().zip(gradient).zip(&mut mean).zip(&mut square)
            {
                *mean += 0.1 * (slope - *mean);
                *square += 0.002 * (slope * slope - *square);
                *weight -= rate * (*mean / (square.sqrt() + 1e-6) + DECAY * *weight);
            }
        }
    }
    (squared_error / samples.len() as f32).sqrt()
}

/// Returns the error of the prediction.
fn add_gradient(network: &Network, sample: &Sample, gradient: &mut [f32]) -> f32 {
    let inputs = network.inputs(&sample.features);
    let error = network.chance_from(inputs) - sample.chance;
    let (rows, bias) = gradient.as_chunks_mut::<HIDDEN>();
    bias[0] += error;
    let output = &network.weights[Network::OUTPUT..][..HIDDEN];
    let slopes: [f32; HIDDEN] = std::array::from_fn(|unit| {
        error * output[unit] * Network::activation(inputs[unit]) / (inputs[unit] * inputs[unit] + 1.0).sqrt()
    });
    for (row, feature) in rows.iter_mut().zip(sample.features.iter().chain(&[1.0])) {
        row.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope * feature);
    }
    let output_row = &mut rows[Network::OUTPUT / HIDDEN];
    output_row.iter_mut().zip(inputs).for_each(|(sum, input)| *sum += error * Network::activation(input));
    error
}
