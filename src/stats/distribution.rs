//! The values that one figure took over many campaigns, in memory that does not grow with their number.

use super::{Estimate, Moments};

/// Values from 0 to just under this are counted one by one.
const EXACT: i64 = 256;
/// Larger ones fall in 2^7 bins to each doubling, whose middles are within 0.4% of them.
const BIN_BITS: u32 = 7;
const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - 1 - BIN_BITS;

pub(super) const BATCH: usize = 16;
/// The squares of a batch of values under this add up within 64 bits.
const MODEST: i64 = 1 << 29;

#[derive(Clone, Debug, Default)]
pub struct Distribution {
    /// How often each small value came. Most figures are small counts, for which this is all the work.
    small: Vec<u32>,
    others: Option<Box<Others>>,
}

#[derive(Clone, Debug)]
struct Others {
    moments: Moments,
    min: i64,
    max: i64,
    /// The counts of the bins from `first` to the last one used.
    bins: Vec<u32>,
    first: i32,
}

impl Distribution {
    #[inline]
    pub fn add(&mut self, value: i64) {
        match self.small.get_mut(usize::try_from(value).unwrap_or(usize::MAX)) {
            Some(count) => *count += 1,
            None if value == super::NO_FIGURE => {}
            None => self.add_any(value),
        }
    }

    #[inline(never)]
    fn add_any(&mut self, value: i64) {
        if (0..EXACT).contains(&value) {
            self.small.resize((value as usize + 1).next_power_of_two(), 0);
            self.small[value as usize] += 1;
        } else {
            let others = self.others.get_or_insert_with(|| Others::starting_at(value));
            others.moments.add(value);
            (others.min, others.max) = (others.min.min(value), others.max.max(value));
            *others.bin(bin_of(value)) += 1;
        }
    }

    /// Adding several values at once finds the counts in the cache, and each kind of figure takes one path.
    /// `any_bits` is all the values or-ed together.
    #[inline(always)]
    pub(super) fn add_batch(&mut self, value_at: impl Fn(usize) -> i64, any_bits: i64) {
        match self.small.get_mut(..=usize::try_from(any_bits).unwrap_or(usize::MAX - 1)) {
            Some([zeros]) => *zeros += BATCH as u32,
            Some(small) => (0..BATCH).for_each(|at| small[value_at(at) as usize] += 1),
            None => {
                let all = u64::MAX >> (u64::BITS as usize - BATCH);
                let mut rest = self.others.as_mut().map_or(all, |others| others.add_familiar(&value_at));
                while rest != 0 {
                    self.add(value_at(rest.trailing_zeros() as usize % BATCH));
                    rest &= rest - 1;
                }
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.small.resize(self.small.len().max(other.small.len()), 0);
        self.small.iter_mut().zip(&other.small).for_each(|(count, more)| *count += more);
        if let Some(theirs) = &other.others {
            let ours = self.others.get_or_insert_with(|| Others::starting_at(theirs.min));
            ours.moments.merge(&theirs.moments);
            (ours.min, ours.max) = (ours.min.min(theirs.min), ours.max.max(theirs.max));
            (theirs.first..).zip(&theirs.bins).for_each(|(bin, count)| *ours.bin(bin) += count);
        }
    }

    pub fn moments(&self) -> Moments {
        let mut moments = self.others.as_ref().map(|others| others.moments).unwrap_or_default();
        (0..).zip(&self.small).for_each(|(value, &count)| moments.add_repeated(value, count));
        moments
    }

    pub fn estimate(&self, scale: f64) -> Estimate {
        self.moments().estimate(scale)
    }

    /// Each value or bin's middle that came, with its count, from the lowest up.
    pub fn counts(&self) -> impl Iterator<Item = (i64, u64)> {
        let binned = |is_negative: bool| {
            self.others.iter().flat_map(move |others| {
                let bins = (others.first..).zip(&others.bins);
                let negatives = usize::try_from(-others.first).unwrap_or(0);
                let (skipped, taken) = if is_negative { (0, negatives) } else { (negatives, usize::MAX) };
                let used = bins.skip(skipped).take(taken).filter(|bin| *bin.1 > 0);
                used.map(|(bin, &count)| (middle_of(bin).clamp(others.min, others.max), count))
            })
        };
        let small = (0..).zip(self.small.iter().copied()).filter(|bin| bin.1 > 0);
        binned(true).chain(small).chain(binned(false)).map(|(value, count)| (value, count.into()))
    }

    /// The value of the given rank, from 1. The lowest and highest are exact.
    pub fn ranked(&self, rank: u64) -> Option<i64> {
        let mut seen = 0;
        let (value, _) = self.counts().find(|(_, count)| {
            seen += count;
            seen >= rank
        })?;
        match &self.others {
            Some(others) if !(0..EXACT).contains(&value) && rank <= 1 => Some(others.min),
            Some(others) if !(0..EXACT).contains(&value) && rank >= self.count() => Some(others.max),
            _ => Some(value),
        }
    }

    pub fn count(&self) -> u64 {
        self.small.iter().copied().map(u64::from).sum::<u64>()
            + self.others.as_ref().map_or(0, |others| others.moments.count())
    }

    /// The nearest-rank percentile, from 0 for the lowest to 100 for the highest, or NaN if there is no value.
    pub fn percentile(&self, percent: f64, scale: f64) -> f64 {
        let rank = (percent * self.count() as f64 / 100.0 - 1e-9).ceil() as u64;
        self.ranked(rank).map_or(f64::NAN, |value| value as f64 / scale)
    }

    /// The share of values that are not 0.
    pub fn share_not_zero(&self) -> f64 {
        1.0 - f64::from(self.small.first().copied().unwrap_or(0)) / self.count() as f64
    }
}

impl Others {
    #[cold]
    fn starting_at(value: i64) -> Box<Self> {
        Box::new(Self {
            moments: Moments::default(),
            min: value,
            max: value,
            bins: Vec::new(),
            first: bin_of(value),
        })
    }

    /// Adds the values that need no new bin, extreme or wide sum. Returns a bit for each of the rest.
    #[inline(always)]
    fn add_familiar(&mut self, value_at: impl Fn(usize) -> i64) -> u64 {
        let lowest = self.min.max(EXACT);
        let span = (self.max.min(MODEST) + 1).saturating_sub(lowest).max(0) as u64;
        let (mut sum, mut squares, mut rest, mut count) = (0, 0, 0u64, BATCH as u64);
        let (bins, first) = (&mut self.bins[..], self.first);
        for at in 0..BATCH {
            let value = value_at(at);
            if (value.wrapping_sub(lowest) as u64) < span {
                (sum, squares) = (sum + value as u64, squares + (value * value) as u64);
                bins[(bin_of_positive(value as f64) - first) as usize] += 1;
            } else {
                std::hint::cold_path();
                (rest, count) = (rest | 1 << at, count - 1);
            }
        }
        self.moments.add_sums(count, sum, squares);
        rest
    }

    #[inline]
    fn bin(&mut self, bin: i32) -> &mut u32 {
        if (bin - self.first) as usize >= self.bins.len() {
            self.extend_to(bin);
        }
        &mut self.bins[(bin - self.first) as usize]
    }

    #[cold]
    fn extend_to(&mut self, bin: i32) {
        self.bins.splice(0..0, (bin..self.first).map(|_| 0));
        self.first = self.first.min(bin);
        self.bins.resize(self.bins.len().max((bin - self.first) as usize + 1), 0);
    }
}

/// Bins rise with their values, and mirror about 0, which has none.
#[inline]
fn bin_of(value: i64) -> i32 {
    let bin = bin_of_positive((value as f64).abs());
    if value < 0 { -bin } else { bin }
}

/// A float's exponent and first digits are just such a bin.
#[inline]
fn bin_of_positive(value: f64) -> i32 {
    ((value.to_bits() >> DROPPED_BITS) - (1f64.to_bits() >> DROPPED_BITS)) as i32 + 1
}

/// Bins of values under 256 hold one whole number at most, which is their lowest.
fn middle_of(bin: i32) -> i64 {
    let edge = |bin: u32| f64::from_bits(1f64.to_bits() + (u64::from(bin.saturating_sub(1)) << DROPPED_BITS));
    let [low, high] = [bin.unsigned_abs(), bin.unsigned_abs() + 1].map(edge);
    ((low + high) / 2.0) as i64 * i64::from(bin.signum())
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn of(values: &[i64]) -> Distribution {
        let mut distribution = Distribution::default();
        values.iter().for_each(|&value| distribution.add(value));
        distribution
    }

    #[test]
    fn percentiles_of_small_counts_are_exact_by_nearest_rank() {
        let distribution = of(&[15, 20, 35, 40, 50, super::super::NO_FIGURE]);
        assert_eq!(
            [0.0, 5.0, 30.0, 40.0, 50.0, 100.0].map(|p| distribution.percentile(p, 1.0)),
            [15.0, 15.0, 20.0, 20.0, 35.0, 50.0]
        );
        assert!(of(&[]).percentile(50.0, 1.0).is_nan());
    }

    #[test]
    fn merged_parts_match_the_sorted_whole_within_half_a_percent() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(4);
        for _ in 0..50 {
            let mut values: Vec<i64> = (0..200)
                .map(|_| rng.random_range(-(1i64 << 44)..1 << 45) >> rng.random_range(0..44))
                .collect();
            let (mut merged, whole) = (of(&values[..70]), of(&values));
            merged.merge(&of(&values[70..]));
            assert_eq!(merged.moments(), whole.moments());
            assert!(merged.counts().eq(whole.counts()));
            values.sort_unstable();
            for (rank, &value) in (1..).zip(&values) {
                assert!((merged.ranked(rank).unwrap() - value).abs() <= value.abs() / 200);
            }
            assert_eq!([merged.ranked(1), merged.ranked(200)], [Some(values[0]), Some(values[199])]);
        }
    }
}
