//! Means and rates with their 95% confidence intervals.

use serde::Serialize;

const Z: f64 = 1.959_963_984_540_054;

/// Sums of one figure over games. A game that adds nothing counts as 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sums {
    total: f64,
    squares: f64,
    /// Whether some value was neither 0 nor 1.
    graded: bool,
    signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// None for a single game.
    pub standard_error: Option<f64>,
    pub interval: Option<[f64; 2]>,
    #[serde(skip)]
    pub is_rate: bool,
}

impl Sums {
    pub fn add(&mut self, value: f64) {
        self.total += value;
        self.squares += value * value;
        self.signed |= value < 0.0;
        self.graded |= value != 0.0 && value != 1.0;
    }

    pub fn merge(&mut self, other: Self) {
        self.total += other.total;
        self.squares += other.squares;
        self.graded |= other.graded;
        self.signed |= other.signed;
    }

    pub fn total(self) -> f64 {
        self.total
    }

    /// Student's interval for the mean, cut off at 0 if no value was negative.
    pub fn mean(self, games: u64) -> Estimate {
        let count = games as f64;
        let mean = self.total / count;
        let variance = (self.squares - self.total * mean).max(0.0) / (count - 1.0);
        let standard_error = (games > 1).then(|| (variance / count).sqrt());
        let floor = if self.signed { f64::MIN } else { 0.0 };
        let reach = standard_error.map(|error| student(games - 1) * error);
        let interval = reach.map(|reach| [(mean - reach).max(floor), mean + reach]);
        Estimate { mean, standard_error, interval, is_rate: false }
    }

    /// Wilson's interval if every value was 0 or 1, since that stays honest near both ends; otherwise Student's.
    pub fn rate_or_mean(self, games: u64) -> Estimate {
        let estimate = self.mean(games);
        if self.graded {
            return estimate;
        }
        let (count, rate) = (games as f64, estimate.mean);
        let centre = rate + Z * Z / (2.0 * count);
        let half = Z * (rate * (1.0 - rate) / count + Z * Z / (4.0 * count * count)).sqrt();
        let [low, high] = [centre - half, centre + half].map(|end| end / (1.0 + Z * Z / count));
        Estimate { interval: Some([low.clamp(0.0, rate), high.clamp(rate, 1.0)]), is_rate: true, ..estimate }
    }
}

/// The 97.5th percentile of Student's t: closed forms for one and two degrees of freedom, then Cornish and Fisher's
/// series.
fn student(freedom: u64) -> f64 {
    let n = freedom as f64;
    match freedom {
        1 => (0.475 * std::f64::consts::PI).tan(),
        2 => 0.95 * (2.0 / (1.0 - 0.95 * 0.95_f64)).sqrt(),
        _ => {
            Z + (Z.powi(3) + Z) / (4.0 * n)
                + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * n.powi(2))
                + (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / (384.0 * n.powi(3))
        }
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = |value: f64| match value {
            _ if self.is_rate => format!("{:.2}%", 100.0 * value),
            _ if self.mean.abs() >= 1000.0 => parlour_core::text::grouped(value.round() as i64),
            _ => format!("{value:.2}"),
        };
        f.write_str(&shown(self.mean))?;
        self.interval.map_or(Ok(()), |[low, high]| write!(f, " ({} to {})", shown(low), shown(high)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn student_agrees_with_the_published_table() {
        for (freedom, published) in [(1, 12.706), (2, 4.303), (3, 3.182), (5, 2.571), (10, 2.228), (120, 1.980)] {
            assert!((student(freedom) / published - 1.0).abs() < 0.01, "{freedom}: {}", student(freedom));
        }
    }

    #[test]
    fn wilson_agrees_with_newcombes_examples() {
        for (wins, games, published) in [(81, 263, [0.2553, 0.3662]), (0, 20, [0.0, 0.1611]), (29, 29, [0.8830, 1.0])] {
            let mut sums = Sums::default();
            (0..wins).for_each(|_| sums.add(1.0));
            let interval = sums.rate_or_mean(games).interval.unwrap();
            assert!(interval.iter().zip(published).all(|(end, known)| (end - known).abs() < 1e-4), "{interval:?}");
        }
    }
}
