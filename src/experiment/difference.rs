//! The differences between paired campaigns of two scenarios, whose metrics and months need not match.

use std::ops::Range;

use super::Results;
use crate::campaign::{Ending, Outcome};
use crate::scenario::metric::{Kind, Metric};
use crate::stats::{Estimate, Moments, NO_FIGURE, Record};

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
    /// Whether the change can be told from noise: its 95% interval leaves out zero.
    pub fn is_clear(&self) -> bool {
        self.change.excludes_zero()
    }

    /// Whether the figure was the same in every pair.
    pub(crate) fn is_nil(&self) -> bool {
        self.change.mean == 0.0 && self.change.sd == 0.0
    }
}

/// What is compared of how campaigns would have ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Lost,
    Won,
    EndDay,
}

impl Fate {
    pub const ALL: [Self; 3] = [Self::Lost, Self::Won, Self::EndDay];

    pub fn name(self) -> &'static str {
        ["lost", "won", "end_day"][self as usize]
    }

    fn of(self, ending: Ending) -> i64 {
        match self {
            Self::Lost => (ending.cause.outcome() == Outcome::Lost).into(),
            Self::Won => (ending.cause.outcome() == Outcome::Won).into(),
            Self::EndDay => ending.day.into(),
        }
    }

    pub(super) fn mean(self, results: &Results) -> f64 {
        let endings = &results.summary.endings;
        match self {
            Self::Lost => endings.share(Outcome::Lost),
            Self::Won => endings.share(Outcome::Won),
            Self::EndDay => endings.mean_day(|_| true),
        }
    }
}

/// A metric that both sides can give. What one side lacks, such as a UFO type, it counts as none.
#[derive(Clone, Debug)]
pub struct SharedMetric {
    /// As the base has it, or else the variant.
    pub metric: Metric,
    /// Its place in the rows of the base, and of the variant.
    places: [Option<usize>; 2],
    /// Brings the variant's values to the base's scale, which differs with the number of nations.
    rescale: f64,
}

impl SharedMetric {
    #[inline]
    fn note(&self, base: &[i64], variant: &[i64], moments: &mut Moments) {
        let [from, to] = [(base, self.places[0]), (variant, self.places[1])]
            .map(|(row, place)| place.map_or(0, |place| row[place]));
        if from != NO_FIGURE && to != NO_FIGURE {
            let to = if self.rescale == 1.0 { to } else { (to as f64 * self.rescale).round() as i64 };
            moments.add(to.saturating_sub(from));
        }
    }
}

/// Which figures of a base and a variant face each other.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub metrics: Vec<SharedMetric>,
    /// The months that both play whole.
    pub months: Range<u32>,
    /// How many months each side plays before those.
    skipped: [usize; 2],
}

impl Pairing {
    pub fn new(base: &Results, variant: &Results) -> Self {
        let exactly = |side: &Results, name: &str| side.metrics().iter().find(|it| it.name == name).cloned();
        let added = variant.metrics().iter().filter(|metric| exactly(base, &metric.name).is_none());
        let shared = |metric: &Metric| {
            let sides = [base, variant].map(|side| exactly(side, &metric.name));
            (metric.kind == Kind::Count || sides.iter().all(Option::is_some)).then(|| SharedMetric {
                metric: metric.clone(),
                rescale: sides[1].as_ref().map_or(1.0, |theirs| metric.scale / theirs.scale),
                places: sides.map(|side| side.map(|metric| metric.index)),
            })
        };
        let [ours, theirs] = [base, variant].map(|side| side.periods.numbers());
        let first = ours.start.max(theirs.start);
        Self {
            metrics: base.metrics().iter().chain(added).filter_map(shared).collect(),
            months: first..ours.end.min(theirs.end).max(first),
            skipped: [ours, theirs].map(|months| (first - months.start) as usize),
        }
    }
}

/// The sums of a variant's differences, which merge exactly.
#[derive(Clone, Debug)]
pub struct Changes {
    /// By shared metric.
    pub totals: Vec<Moments>,
    /// By shared month, and then metric.
    pub cells: Vec<Moments>,
    pub fates: [Moments; Fate::ALL.len()],
}

impl Changes {
    pub fn new(pairing: &Pairing) -> Self {
        let none = |count| vec![Moments::default(); count];
        let width = pairing.metrics.len();
        Self { totals: none(width), cells: none(width * pairing.months.len()), fates: Default::default() }
    }

    pub fn add(&mut self, pairing: &Pairing, base: &Record, variant: &Record) {
        let note_row = |sums: &mut [Moments], base: &[i64], variant: &[i64]| {
            pairing.metrics.iter().zip(sums).for_each(|(metric, sum)| metric.note(base, variant, sum));
        };
        note_row(&mut self.totals, &base.totals, &variant.totals);
        let rows = base.periods().skip(pairing.skipped[0]).zip(variant.periods().skip(pairing.skipped[1]));
        for (sums, (base, variant)) in self.cells.chunks_exact_mut(pairing.metrics.len()).zip(rows) {
            note_row(sums, base, variant);
        }
        for (sum, fate) in self.fates.iter_mut().zip(Fate::ALL) {
            sum.add(fate.of(variant.ending) - fate.of(base.ending));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        let ours = self.totals.iter_mut().chain(&mut self.cells).chain(&mut self.fates);
        let theirs = other.totals.iter().chain(&other.cells).chain(&other.fates);
        ours.zip(theirs).for_each(|(ours, theirs)| ours.merge(theirs));
    }
}
