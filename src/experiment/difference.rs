//! The differences between paired campaigns of two scenarios, whose metrics and months need not match.

use std::ops::Range;

use indexmap::IndexMap;

use crate::scenario::metric::{Fixed, Metric};
use crate::scenario::rules::Rules;
use crate::stats::{Estimate, Moments, Periods, Record, When};

pub const UNLIKE_EVENTS: &str = "`event_repeats` counts the rows of event tables in one scenario and UFO types in another, so `type_repeats` is shown instead.";

/// How a variant's figure differs from the base's, per campaign.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The base's mean.
    pub base: f64,
    /// The variant's mean.
    pub value: f64,
    /// The variant less the base, over pairs of campaigns with the same luck.
    pub change: Estimate,
}

impl Difference {
    /// From each side's mean, and the `changes` of the pairs on the `scale` of the base.
    pub(super) fn new([base, value]: [Estimate; 2], changes: &Moments, scale: f64, is_share: bool) -> Self {
        let most = if is_share { 1.0 } else { f64::INFINITY };
        let change = changes.change_beside(scale, base.sd).within(-most, most);
        Self { base: base.mean, value: value.mean, change }
    }

    /// Whether the change can be told from noise: its 95% interval leaves out zero.
    pub fn is_clear(&self) -> bool {
        self.change.excludes_zero()
    }

    /// The stricter test for a change that was picked from many, where 95% would let noise through.
    pub(crate) fn is_beyond_doubt(&self) -> bool {
        self.is_clear() && self.change.mean.abs() > 3.5 * self.change.se
    }

    /// Whether the figure was the same in every pair.
    pub(crate) fn is_nil(&self) -> bool {
        self.change.mean == 0.0 && self.change.sd == 0.0
    }
}

/// A metric that both sides can give. What one side lacks, such as a UFO type, it counts as none.
#[derive(Clone, Debug)]
pub struct SharedMetric {
    /// As the base has it, or else the variant.
    pub metric: Metric,
    /// Whether it counts the same thing on both sides. If not, it has no difference.
    pub is_alike: bool,
    /// Its place in the rows of the base, and of the variant.
    places: [Option<usize>; 2],
    /// Brings the variant's values to the base's scale, which differs with the number of nations.
    rescale: f64,
}

/// Which figures of a base and a variant face each other, and the sums of their differences.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub metrics: IndexMap<String, SharedMetric>,
    /// The months that both play whole.
    pub months: Range<u32>,
    /// How many months each side plays before those.
    skipped: [usize; 2],
}

impl Pairing {
    pub fn new(rules: [&Rules; 2], periods: [&Periods; 2]) -> Self {
        // With event tables it counts rows of those, and without them UFO types.
        let has_like_events = rules[0].config.selector.choice == rules[1].config.selector.choice;
        let shared = |metric: &Metric| {
            let sides = rules.map(|side| side.metrics.iter().find(|it| it.name == metric.name));
            let shared = SharedMetric {
                metric: sides[0].unwrap_or(metric).clone(),
                is_alike: has_like_events || metric.index != Fixed::EventRepeats as usize,
                rescale: sides[0].zip(sides[1]).map_or(1.0, |(ours, theirs)| ours.scale / theirs.scale),
                places: sides.map(|side| side.map(|metric| metric.index)),
            };
            (metric.kind.is_summed() || sides.iter().all(Option::is_some))
                .then(|| (metric.name.clone(), shared))
        };
        let [ours, theirs] = periods.map(Periods::numbers);
        let first = ours.start.max(theirs.start);
        Self {
            metrics: rules.iter().flat_map(|side| side.metrics.iter()).filter_map(shared).collect(),
            months: first..ours.end.min(theirs.end).max(first),
            skipped: [ours, theirs].map(|months| (first - months.start) as usize),
        }
    }

    /// Empty sums: a row for the horizon, one for what is met and one for each month, by shared metric.
    pub fn no_changes(&self) -> Vec<Moments> {
        vec![Moments::default(); (2 + self.months.len()) * self.metrics.len()]
    }

    /// Where those sums have a figure.
    pub fn place(&self, name: &str, when: When) -> Option<(usize, &SharedMetric)> {
        let (column, _, shared) = self.metrics.get_full(name)?;
        let row = match when {
            When::Horizon => 0,
            When::Met => 1,
            When::Month(month) if self.months.contains(&month) && shared.metric.kind.is_monthly() => {
                2 + (month - self.months.start) as usize
            }
            When::Month(_) => return None,
        };
        Some((row * self.metrics.len() + column, shared))
    }

    pub fn add(&self, changes: &mut [Moments], base: &Record, variant: &Record) {
        let wholes = [(&base.totals[..], &variant.totals[..]), (base.met(), variant.met())];
        let months = base.periods().skip(self.skipped[0]).zip(variant.periods().skip(self.skipped[1]));
        for (sums, (base, variant)) in
            changes.chunks_exact_mut(self.metrics.len()).zip(wholes.into_iter().chain(months))
        {
            for (sum, shared) in sums.iter_mut().zip(self.metrics.values()).filter(|it| it.1.is_alike) {
                let value =
                    |row: &[i64], place: Option<usize>| place.map_or(Some(0), |it| row.get(it).copied());
                if let (Some(from), Some(to)) =
                    (value(base, shared.places[0]), value(variant, shared.places[1]))
                {
                    sum.add_change(from, to, shared.rescale);
                }
            }
        }
    }
}
