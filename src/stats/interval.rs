//! Every 95% interval: of a mean, a paired change, a share and a percentile.
//!
//! None claims more than its sample shows. What was not seen in `n` campaigns may still come in about
//! 4 of `n`, so campaigns that are all alike give an interval with a width.

use serde::Serialize;

use super::{Distribution, Moments};
use crate::scenario::metric::Metric;

/// The standard errors that hold 95% of a normal curve.
const Z95: f64 = 1.959_963_984_540_054;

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
    low: f64,
    high: f64,
}

impl Estimate {
    /// The ends of the mean's 95% interval. It is Student's where campaigns vary evenly about the mean, and
    /// reaches further towards a long tail or an event too rare to have been seen.
    pub fn interval(&self) -> [f64; 2] {
        [self.low, self.high]
    }

    /// How far that interval reaches from the mean, on its longer side. One campaign alone gives infinity.
    pub fn margin(&self) -> f64 {
        if self.runs == 0 { f64::INFINITY } else { (self.mean - self.low).max(self.high - self.mean) }
    }

    /// The share of `runs` that `hits` are, with Wilson's interval.
    pub(crate) fn share(hits: u64, runs: u64) -> Self {
        let (count, mean) = (runs as f64, hits as f64 / runs as f64);
        let sd = (mean * (1.0 - mean) * count / (count - 1.0).max(1.0)).sqrt();
        let (low, high) = (least_share(hits, runs), 1.0 - least_share(runs - hits, runs));
        Self { runs, mean, se: sd / count.sqrt(), sd, low, high }
    }

    /// For a figure that the rules fix, so that no campaign could have another.
    pub(crate) fn certain(self) -> Self {
        Self { low: self.mean, high: self.mean, ..self }
    }

    /// For a figure that cannot leave this range.
    pub(crate) fn within(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }

    /// Whether a change can be told from noise.
    pub(crate) fn excludes_zero(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

impl Moments {
    /// The mean of values that were held multiplied by `scale`.
    pub fn estimate(&self, scale: f64) -> Estimate {
        self.mean_allowing(scale, self.mean(scale).abs())
    }

    /// The mean of differences between paired campaigns. A pair that parts may go either way, by about `spread`.
    pub fn change_beside(&self, scale: f64, spread: f64) -> Estimate {
        self.mean_allowing(scale, spread.max(2.0 * self.mean(scale).abs()))
    }

    /// If all values are alike, one that was not seen is taken to differ by `unseen`, and by at least 1.
    fn mean_allowing(&self, scale: f64, unseen: f64) -> Estimate {
        let (runs, count, mean, sd) = (self.count(), self.count() as f64, self.mean(scale), self.sd(scale));
        let [least, most] = self.range().map(|end| end as f64 / scale);
        let step = if least == most { unseen.max(1.0) } else { (most - least).min(1.0) };
        let reach = |tail: f64, other_tail: f64| {
            // With a long tail, a sample that missed it has both its mean and its spread too small.
            let lean = (tail - 2.0 * other_tail).max(0.0) * Z95 * Z95 / (2.0 * count);
            let student = student_95(runs - 1) * sd / count.sqrt();
            (lean + (student * student + lean * lean).sqrt()).max(unseen_share(runs) * tail.max(step))
        };
        let [low, high] = match runs {
            0 | 1 => [f64::NEG_INFINITY, f64::INFINITY],
            _ => [mean - reach(mean - least, most - mean), mean + reach(most - mean, mean - least)],
        };
        Estimate { runs, mean, se: sd / count.sqrt(), sd, low, high }
    }

    /// The mean of a metric, with the interval that suits it.
    pub fn of(&self, metric: &Metric) -> Estimate {
        if metric.is_share { self.share() } else { self.amount(metric.scale) }
    }

    /// The mean of noughts and ones.
    pub fn share(&self) -> Estimate {
        Estimate::share((self.mean(1.0) * self.count() as f64).round() as u64, self.count())
    }

    /// As [`Moments::estimate`], for an amount that is not negative unless some campaign shows that it can be.
    pub fn amount(&self, scale: f64) -> Estimate {
        let is_amount = self.count() > 1 && self.range()[0] >= 0;
        self.estimate(scale).within(if is_amount { 0.0 } else { f64::NEG_INFINITY }, f64::INFINITY)
    }
}

impl Distribution {
    /// The share of values that are not 0.
    pub fn share(&self) -> Estimate {
        let zeros = self.counts().find(|bin| bin.0 == 0).map_or(0, |bin| bin.1);
        Estimate::share(self.count() - zeros, self.count())
    }

    /// From the ranks around the percentile, out to the edges of their bins. An end past the sample is infinite.
    pub fn percentile_interval(&self, percent: f64, scale: f64) -> [f64; 2] {
        let (count, share) = (self.count() as f64, percent / 100.0);
        let reach = Z95 * (count * share * (1.0 - share)).sqrt();
        let at = |rank: f64, edge: usize, beyond: f64| match self.ranked_range(rank as u64) {
            Some(edges) if rank >= 1.0 => edges[edge] as f64 / scale,
            _ => beyond,
        };
        [
            at((count * share - reach + 0.5).floor(), 0, f64::NEG_INFINITY),
            at((count * share + reach + 0.5).ceil(), 1, f64::INFINITY),
        ]
    }
}

/// The largest share that could go unseen in `runs` campaigns.
fn unseen_share(runs: u64) -> f64 {
    Z95 * Z95 / (runs as f64 + Z95 * Z95)
}

/// The lower end of Wilson's interval. For under four hits that is too high, and Poisson's takes its place
/// (Brown, Cai and DasGupta, 2001).
fn least_share(hits: u64, runs: u64) -> f64 {
    const FEW: [f64; 4] = [0.0, 0.0513, 0.3554, 0.8177];
    let (share, weight) = (hits as f64 / runs as f64, Z95 * Z95 / runs as f64);
    let reach = (weight * (share * (1.0 - share) + weight / 4.0)).sqrt();
    let wilson = ((share + weight / 2.0 - reach) / (1.0 + weight)).max(0.0);
    FEW.get(hits as usize).map_or(wilson, |few| wilson.min(few / runs as f64))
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
    use rand_chacha::ChaCha8Rng;

    use super::*;

    const TRIALS: usize = 1000;
    /// 950 are expected, and three standard deviations are 21.
    const ENOUGH: usize = 929;

    /// How many of [`TRIALS`] samples of `runs` give an interval that holds `truth`. `value` turns a
    /// uniform draw into a campaign's figure.
    fn coverage(
        runs: usize,
        truth: f64,
        value: impl Fn(f64) -> i64,
        interval: impl Fn(&Distribution) -> [f64; 2],
    ) -> usize {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let covers = |_: &usize| {
            let mut sample = Distribution::default();
            (0..runs).for_each(|_| sample.add(value(rng.random())));
            let [low, high] = interval(&sample);
            (low..=high).contains(&truth)
        };
        (0..TRIALS).filter(covers).count()
    }

    #[test]
    fn few_campaigns_widen_an_interval_as_students_table_says() {
        for (freedom, expected) in [(1, 12.706), (7, 2.365), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student_95(freedom) - expected).abs() < 6e-4, "{freedom}");
        }
    }

    #[test]
    fn what_never_came_up_still_has_an_upper_bound() {
        let mut zeros = Moments::default();
        (0..200).for_each(|_| zeros.add(0));
        for [low, high] in [Estimate::share(0, 200).interval(), zeros.amount(1.0).interval()] {
            assert!(low == 0.0 && (high - 0.018_845).abs() < 1e-6);
        }
        assert_eq!(Estimate::share(0, 0).interval(), [0.0, 1.0]);
    }

    #[test]
    fn an_even_spread_is_covered_95_times_in_100_and_no_more() {
        for runs in [15, 30, 300] {
            let covered = coverage(runs, 499.5, |it| (it * 1000.0) as i64, |it| it.estimate(1.0).interval());
            assert!((ENOUGH..=975).contains(&covered), "{runs}: {covered}");
        }
    }

    #[test]
    fn a_long_tail_is_covered() {
        for runs in [30, 300] {
            let value = |draw: f64| (-1e4 * (1.0 - draw).ln()).round() as i64;
            let covered = coverage(runs, 1e4, value, |it| it.estimate(1.0).interval());
            assert!((ENOUGH..=985).contains(&covered), "{runs}: {covered}");
        }
    }

    #[test]
    fn rare_events_are_covered_as_shares_means_and_changes() {
        for chance in [0.001, 0.0017, 0.0045, 0.02, 0.04, 0.07, 0.3, 0.998] {
            let (comes, mean) =
                (|draw| i64::from(draw < chance), |it: &Distribution| it.estimate(1.0).interval());
            let parts = |draw| comes(draw) * if draw < chance / 4.0 { -1 } else { 1 };
            let covered = [
                coverage(100, chance, comes, |it| it.share().interval()),
                coverage(100, chance, comes, mean),
                coverage(100, 3.0 - chance, |draw| 3 - comes(draw), mean),
                coverage(100, chance / 2.0, parts, |it| it.moments().change_beside(1.0, 0.0).interval()),
            ];
            assert!(covered.iter().all(|&count| count >= ENOUGH), "{chance}: {covered:?}");
        }
    }

    #[test]
    fn a_percentile_is_covered_even_if_its_bin_is_wider_than_the_noise() {
        for (offset, span) in [(0, 100_000), (2_600_000, 5000), (-2_600_000, 50_000)] {
            let (truth, value) = ((offset + span / 5) as f64, |it| offset + (it * span as f64) as i64);
            let covered = coverage(400, truth, value, |it| it.percentile_interval(20.0, 1.0));
            assert!(covered >= ENOUGH && (offset != 0 || covered <= 980), "{offset}: {covered}");
        }
    }
}
