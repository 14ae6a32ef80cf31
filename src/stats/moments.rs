//! Means and spreads, from exact sums.

use crate::scenario::metric::NO_FIGURE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moments {
    count: u64,
    sum: i128,
    squares: i128,
    least: i64,
    most: i64,
}

impl Default for Moments {
    fn default() -> Self {
        Self { count: 0, sum: 0, squares: 0, least: i64::MAX, most: i64::MIN }
    }
}

impl Moments {
    /// Values saturate here, so that the squares of 10^9 of them still fit.
    pub const LIMIT: i64 = 100_000_000_000_000;

    pub fn add(&mut self, value: i64) {
        self.add_repeated(value, 1);
    }

    pub(super) fn add_repeated(&mut self, value: i64, times: u32) {
        let (held, weight) = (i128::from(value.clamp(-Self::LIMIT, Self::LIMIT)), i128::from(times));
        let (sum, squares) = (held * weight, held * held * weight);
        self.merge(&Self { count: times.into(), sum, squares, least: value, most: value });
    }

    /// For values within the range so far.
    pub(super) fn add_sums(&mut self, count: u64, sum: u64, squares: u64) {
        self.merge(&Self { count, sum: sum.into(), squares: squares.into(), ..Self::default() });
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
        (self.least, self.most) = (self.least.min(other.least), self.most.max(other.most));
    }

    /// Adds how one of a pair differs from the other, if both have a figure. `rescale` brings `to` to the
    /// scale of `from`.
    pub fn add_change(&mut self, from: i64, to: i64, rescale: f64) {
        if from != NO_FIGURE && to != NO_FIGURE {
            let to = if rescale == 1.0 { to } else { (to as f64 * rescale).round() as i64 };
            self.add(to.saturating_sub(from));
        }
    }

    pub fn merge_each(ours: &mut [Self], theirs: &[Self]) {
        ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.merge(theirs));
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The lowest value and the highest.
    pub(super) fn range(&self) -> [i64; 2] {
        [self.least, self.most]
    }

    /// Of values that were held multiplied by `scale`. It is NaN if there are none.
    pub fn mean(&self, scale: f64) -> f64 {
        self.sum as f64 / self.count as f64 / scale
    }

    /// One value alone has no spread.
    pub(super) fn sd(&self, scale: f64) -> f64 {
        let (whole_count, count) = (i128::from(self.count.max(1)), self.count as f64);
        // Centring on the whole part of the mean keeps the subtraction exact.
        let (centre, rest) = (self.sum / whole_count, self.sum % whole_count);
        let scatter = (self.squares - centre * (self.sum + rest)) as f64 - (rest * rest) as f64 / count;
        if self.count == 0 { f64::NAN } else { (scatter.max(0.0) / (count - 1.0).max(1.0)).sqrt() / scale }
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
