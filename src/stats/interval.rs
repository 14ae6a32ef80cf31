//! Confidence intervals for means, chances and percentiles.

use super::{Distribution, Estimate};

/// The standard errors that hold 95% of a normal curve.
const Z95: f64 = 1.959_963_984_540_054;

impl Estimate {
    /// Half the width of the mean's 95% interval. With fewer than two campaigns it is infinite.
    pub fn margin(&self) -> f64 {
        if self.runs < 2 { f64::INFINITY } else { student_95(self.runs - 1) * self.se }
    }

    /// The ends of the mean's 95% interval.
    pub fn interval(&self) -> [f64; 2] {
        [self.mean - self.margin(), self.mean + self.margin()]
    }

    /// Wilson's 95% interval, for a mean of noughts and ones. It has a width even if all were alike.
    pub(crate) fn chance_interval(&self) -> [f64; 2] {
        let (share, weight) = (self.mean, Z95 * Z95 / self.runs as f64);
        let reach = (weight * (share * (1.0 - share) + weight / 4.0)).sqrt();
        let end = |reach: f64| (share + weight / 2.0 + reach) / (1.0 + weight);
        [end(-reach).clamp(0.0, share.max(0.0)), end(reach).clamp(share.min(1.0), 1.0)]
    }
}

impl Distribution {
    /// A percentile's 95% interval, from the ranks around it. An end past the sample is infinite.
    pub fn percentile_interval(&self, percent: f64, scale: f64) -> [f64; 2] {
        let (count, share) = (self.count() as f64, percent / 100.0);
        let reach = Z95 * (count * share * (1.0 - share)).sqrt();
        let at = |rank: f64, beyond: f64| match self.ranked(rank as u64) {
            Some(value) if rank >= 1.0 => value as f64 / scale,
            _ => beyond,
        };
        [
            at((count * share - reach + 0.5).floor(), f64::NEG_INFINITY),
            at((count * share + reach + 0.5).ceil(), f64::INFINITY),
        ]
    }
}

/// The 97.5th percentile of Student's t: a table, and then Fisher's expansion in 1 / freedom.
fn student_95(freedom: u64) -> f64 {
    const FIRST: [f64; 6] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469];
    let step = 1.0 / freedom as f64;
    let expansion = Z95 + step * (2.372_27 + step * (2.822_50 + step * (2.555_85 + step * 1.589_53)));
    FIRST.get(freedom as usize - 1).copied().unwrap_or(expansion)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn few_campaigns_widen_an_interval_as_students_table_says() {
        for (freedom, expected) in [(1, 12.706), (7, 2.365), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student_95(freedom) - expected).abs() < 6e-4, "{freedom}");
        }
    }

    #[test]
    fn a_chance_that_never_came_up_still_has_an_upper_bound() {
        let [low, high] = Estimate { runs: 100, mean: 0.0, se: 0.0, sd: 0.0 }.chance_interval();
        assert!(low == 0.0 && (high - 0.036_993).abs() < 1e-6);
    }

    #[test]
    fn a_percentiles_interval_covers_it_about_95_times_in_100() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let covers = |_: &u32| {
            let mut sample = Distribution::default();
            (0..400).for_each(|_| sample.add(rng.random_range(0..100_000)));
            let [low, high] = sample.percentile_interval(20.0, 1.0);
            (low..=high).contains(&20_000.0)
        };
        let covered = (0..1000).filter(covers).count();
        assert!((935..=980).contains(&covered), "{covered}");
    }
}
