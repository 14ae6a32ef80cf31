//! Means and their errors, from exact sums.

use serde::Serialize;

/// A mean that was found by sampling.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of campaigns behind it.
    pub runs: u64,
    /// Their mean, which is NaN if there were none.
    pub mean: f64,
    /// The standard error of that mean.
    pub se: f64,
    /// The standard deviation between campaigns.
    pub sd: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Moments {
    /// Values saturate here, so that the squares of 10^9 of them still fit.
    pub const LIMIT: i64 = 100_000_000_000_000;

    #[inline]
    pub fn add(&mut self, value: i64) {
        let value = i128::from(value.clamp(-Self::LIMIT, Self::LIMIT));
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    pub(super) fn add_repeated(&mut self, value: u32, times: u32) {
        let (value, weight) = (i128::from(value), i128::from(times));
        self.merge(&Self { count: times.into(), sum: value * weight, squares: value * value * weight });
    }

    #[inline]
    pub(super) fn add_sums(&mut self, count: u64, sum: u64, squares: u64) {
        self.merge(&Self { count, sum: sum.into(), squares: squares.into() });
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The estimate of values that were held multiplied by `scale`. One value alone has no spread.
    pub fn estimate(&self, scale: f64) -> Estimate {
        let (whole_count, count) = (i128::from(self.count.max(1)), self.count as f64);
        // Centring on the whole part of the mean keeps the subtraction exact.
        let (centre, rest) = (self.sum / whole_count, self.sum % whole_count);
        let scatter = (self.squares - centre * (self.sum + rest)) as f64 - (rest * rest) as f64 / count;
        let sd = if self.count == 0 {
            f64::NAN
        } else {
            (scatter.max(0.0) / (count - 1.0).max(1.0)).sqrt() / scale
        };
        Estimate { runs: self.count, mean: self.sum as f64 / count / scale, se: sd / count.sqrt(), sd }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_spread_survives_a_huge_mean() {
        for offset in [0, -Moments::LIMIT + 9, Moments::LIMIT - 9] {
            let mut moments = Moments::default();
            [2, 4, 4, 4, 5, 5, 7, 8].into_iter().for_each(|value| moments.add(offset + value));
            let estimate = moments.estimate(1.0);
            assert_eq!(estimate.mean, offset as f64 + 4.875);
            assert!((estimate.sd - (24.875f64 / 7.0).sqrt()).abs() < 1e-12);
            assert!((estimate.se - estimate.sd / 8f64.sqrt()).abs() < 1e-12);
        }
        assert!(Moments::default().estimate(1.0).mean.is_nan());
    }
}
