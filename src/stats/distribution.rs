//! The values that one figure took over many campaigns, in memory that does not grow with their number.

use super::{Estimate, Moments};

/// Values from 0 to just under this are counted one by one.
const EXACT: i64 = 1024;
/// Larger ones fall in 2^7 bins to each doubling, whose middles are within 0.4% of them.
const USUAL: Grain = Grain(7);
/// Whole numbers up to 8,192 have a bin each, and the rest are known within 0.013%.
const FINE: Grain = Grain(12);

pub(super) const BATCH: usize = 16;
/// The squares of a batch of values under this add up within 64 bits.
const MODEST: i64 = 1 << 29;

#[derive(Clone, Debug, Default)]
pub struct Distribution {
    /// How often each small value came. Most figures are small counts, for which this is all the work.
    small: Vec<u32>,
    others: Option<Box<Others>>,
}

#[derive(Clone, Debug, Default)]
struct Others {
    moments: Moments,
    grain: Grain,
    /// The counts of the bins from `first` to the last one used.
    bins: Vec<u32>,
    first: i32,
}

impl Distribution {
    /// For a percentile that is judged against a bound. It takes 32 times the memory.
    pub fn fine() -> Self {
        Self { small: Vec::new(), others: Some(Box::new(Others { grain: FINE, ..Others::default() })) }
    }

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
            let others = self.others.get_or_insert_default();
            others.moments.add(value);
            *others.bin(others.grain.bin_of(value)) += 1;
        }
    }

    /// Adding several values at once finds the counts in the cache, and each kind of figure takes one path.
    /// `any_bits` is all the values or-ed together.
    #[inline(always)]
    pub(super) fn add_batch(&mut self, value_at: impl Fn(usize) -> i64, any_bits: i64) {
        match self.small.get_mut(..=usize::try_from(any_bits).unwrap_or(usize::MAX - 1)) {
            Some([zeros]) => *zeros += BATCH as u32,
            Some(small) => (0..BATCH).for_each(|at| small[value_at(at) as usize] += 1),
            None => self.add_mixed(std::array::from_fn(value_at)),
        }
    }

    /// Large values, with zeros or gaps among them in no order that a processor could guess. They are
    /// sorted out without a branch, and only those that need a new bin, extreme or wide sum are added singly.
    #[inline(never)]
    fn add_mixed(&mut self, values: [i64; BATCH]) {
        let (Some(others), Some(zeros)) = (&mut self.others, self.small.first_mut()) else {
            self.small.resize(self.small.len().max(1), 0);
            return values.into_iter().for_each(|value| self.add(value));
        };
        assert_eq!(others.grain, USUAL);
        let [least, most] = others.moments.range();
        let lowest = least.max(EXACT);
        let span = (most.min(MODEST) + 1).saturating_sub(lowest).max(0) as u64;
        let is_familiar = |value: i64| (value.wrapping_sub(lowest) as u64) < span;
        let (mut familiar, mut count) = ([0; BATCH], 0);
        for value in values {
            familiar[count % BATCH] = value as u32;
            count += usize::from(is_familiar(value));
        }
        others.add_familiar(&familiar[..count]);
        if count < BATCH {
            let noughts = values.iter().filter(|&&value| value == 0).count();
            *zeros += noughts as u32;
            if count + noughts < BATCH {
                values
                    .into_iter()
                    .filter(|&value| value != 0 && !is_familiar(value))
                    .for_each(|it| self.add(it));
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.small.resize(self.small.len().max(other.small.len()), 0);
        self.small.iter_mut().zip(&other.small).for_each(|(count, more)| *count += more);
        if let Some(theirs) = &other.others {
            let ours = self
                .others
                .get_or_insert_with(|| Box::new(Others { grain: theirs.grain, ..Others::default() }));
            assert_eq!(ours.grain, theirs.grain);
            ours.moments.merge(&theirs.moments);
            (theirs.first..).zip(&theirs.bins).for_each(|(bin, count)| *ours.bin(bin) += count);
        }
    }

    pub fn moments(&self) -> Moments {
        let mut moments = self.others.as_ref().map(|others| others.moments).unwrap_or_default();
        let small = (0..).zip(&self.small).filter(|bin| *bin.1 > 0);
        small.for_each(|(value, &count)| moments.add_repeated(value, count));
        moments
    }

    pub fn estimate(&self, scale: f64) -> Estimate {
        self.moments().amount(scale)
    }

    /// The least and the most that each used bin can hold, with its count, from the lowest up.
    fn bins(&self) -> impl Iterator<Item = ([i64; 2], u64)> {
        let binned = |is_negative: bool| {
            self.others.iter().flat_map(move |others| {
                let (bins, [least, most]) = ((others.first..).zip(&others.bins), others.moments.range());
                let used = bins.filter(move |&(bin, &count)| count > 0 && (bin < 0) == is_negative);
                used.map(move |(bin, &count)| {
                    (others.grain.edges(bin).map(|it| it.clamp(least, most)), count)
                })
            })
        };
        let small =
            (0..).zip(&self.small).filter(|bin| *bin.1 > 0).map(|(value, &count)| ([value; 2], count));
        binned(true).chain(small).chain(binned(false)).map(|(edges, count)| (edges, count.into()))
    }

    /// Each value or bin's middle that came, with its count, from the lowest up.
    pub fn counts(&self) -> impl Iterator<Item = (i64, u64)> {
        self.bins().map(|([low, high], count)| (low.midpoint(high), count))
    }

    /// The least and the most that the value of this rank, from 1, can be. The lowest and highest are exact.
    pub(super) fn ranked_range(&self, rank: u64) -> Option<[i64; 2]> {
        let mut seen = 0;
        let ([low, high], _) = self.bins().find(|(_, count)| {
            seen += count;
            seen >= rank
        })?;
        Some(match rank {
            0 | 1 => [low; 2],
            _ if low < high && rank >= self.count() => [high; 2],
            _ => [low, high],
        })
    }

    fn ranked(&self, rank: u64) -> Option<i64> {
        self.ranked_range(rank).map(|[low, high]| low.midpoint(high))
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
    /// For values within the range so far, and under [`MODEST`].
    #[inline(always)]
    fn add_familiar(&mut self, values: &[u32]) {
        let (mut sum, mut squares, bins) = (0, 0, &mut self.bins[..]);
        for &value in values {
            (sum, squares) = (sum + u64::from(value), squares + u64::from(value).pow(2));
            bins[(USUAL.bin_of_positive(value.into()) - self.first) as usize] += 1;
        }
        self.moments.add_sums(values.len() as u64, sum, squares);
    }

    fn bin(&mut self, bin: i32) -> &mut u32 {
        if (bin - self.first) as usize >= self.bins.len() {
            self.extend_to(bin);
        }
        &mut self.bins[(bin - self.first) as usize]
    }

    #[cold]
    fn extend_to(&mut self, bin: i32) {
        if self.bins.is_empty() {
            self.first = bin;
        }
        self.bins.splice(0..0, (bin..self.first).map(|_| 0));
        self.first = self.first.min(bin);
        self.bins.resize(self.bins.len().max((bin - self.first) as usize + 1), 0);
    }
}

/// There are 2 to this power of bins to each doubling. They rise with their values, and mirror about 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Grain(u32);

impl Default for Grain {
    fn default() -> Self {
        USUAL
    }
}

impl Grain {
    fn dropped_bits(self) -> u32 {
        f64::MANTISSA_DIGITS - 1 - self.0
    }

    fn bin_of(self, value: i64) -> i32 {
        self.bin_of_positive((value as f64).abs()) * value.signum() as i32
    }

    /// A float's exponent and first digits are just such a bin.
    fn bin_of_positive(self, value: f64) -> i32 {
        ((value.to_bits() - 1f64.to_bits()) >> self.dropped_bits()) as i32 + 1
    }

    /// The lowest whole number in a bin, and the highest.
    fn edges(self, bin: i32) -> [i64; 2] {
        let start =
            |bin: u32| f64::from_bits(1f64.to_bits() + (u64::from(bin) << self.dropped_bits())).ceil();
        let [low, high] = [start(bin.unsigned_abs() - 1) as i64, start(bin.unsigned_abs()) as i64 - 1];
        if bin < 0 { [-high, -low] } else { [low, high] }
    }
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
    fn a_fine_distribution_tells_every_day_from_the_next() {
        let mut days = Distribution::fine();
        (3000..=3100).for_each(|day| days.add(day));
        assert_eq!([days.ranked_range(50), days.ranked_range(51)], [Some([3049; 2]), Some([3050; 2])]);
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
                assert!(merged.ranked_range(rank).is_some_and(|[low, high]| (low..=high).contains(&value)));
            }
            assert_eq!([merged.ranked(1), merged.ranked(200)], [Some(values[0]), Some(values[199])]);
        }
    }
}
