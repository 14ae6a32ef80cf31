//! Single figures taken from each campaign, for experiments that play many scenarios and need few.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Runner;
use crate::campaign::{AtEnding, Outcome};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::goal::{Quantity, Span, Statistic, Subject, Target, Verdict};
use crate::scenario::metric::{Kind, Metric};
use crate::scenario::rules::{MONTH_DAYS, Rules};
use crate::stats::{Distribution, Endings, NO_FIGURE, Periods, Record, Sampler, Wanted};

/// Reads one whole number from a campaign that was played on to the horizon.
#[derive(Clone, Debug)]
pub struct Probe {
    source: Source,
    /// What it reads is the figure times this.
    pub scale: f64,
    /// If it reads whether the source is within a target: that target, and the source's own scale.
    bound: Option<(Target, f64)>,
    is_for_a_percentile: bool,
}

#[derive(Clone, Debug)]
enum Source {
    /// A metric's place in a row, and its kind.
    Whole(usize, Kind),
    /// That place, in the periods between those days.
    Periods(usize, Vec<u32>, Fold),
    /// Whether the campaign ended so, on one of those days.
    Ended(Outcome, Range<u32>),
    /// Whether it was neither lost nor won by that day.
    Outlasted(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fold {
    Sum,
    /// A mean by days. It is held times the number of days, so that it keeps its fraction.
    Mean,
    Most,
    Last,
}

impl Probe {
    fn new(source: Source, scale: f64) -> Self {
        Self { source, scale, bound: None, is_for_a_percentile: false }
    }

    pub fn whole(metric: &Metric) -> Self {
        Self::new(Source::Whole(metric.index, metric.kind), metric.scale)
    }

    /// One for each month that is played whole.
    pub fn monthly(rules: &Rules, metric: &Metric) -> impl Iterator<Item = Self> {
        (rules.start.first_whole_month()..=rules.config.months)
            .map(|month| Self::over(metric, &[(month - 1) * MONTH_DAYS, month * MONTH_DAYS], true))
    }

    /// The metric between the first and last of `cuts`: for a month of that time, or else for all of it.
    fn over(metric: &Metric, cuts: &[u32], is_monthly_mean: bool) -> Self {
        let (days, month) = (f64::from(cuts[cuts.len() - 1] - cuts[0]), f64::from(MONTH_DAYS));
        let (fold, times) = match (metric.kind, is_monthly_mean) {
            (Kind::Count, true) => (Fold::Sum, days / month),
            (Kind::Count, false) => (Fold::Sum, 1.0),
            (Kind::Rate, false) => (Fold::Mean, month),
            (_, true) if cuts.len() == 2 => (Fold::Last, 1.0),
            (Kind::Mean, _) | (_, true) => (Fold::Mean, days),
            (Kind::Peak, false) => (Fold::Most, 1.0),
            (_, false) => (Fold::Last, 1.0),
        };
        Self::new(Source::Periods(metric.index, cuts.into(), fold), metric.scale * times)
    }

    /// The probes of a quantity: one for each month of `each`, and otherwise one in all.
    pub fn all(quantity: &Quantity, rules: &Rules) -> Result<Vec<Self>> {
        let cuts = quantity.span.cuts(rules)?;
        let figure = |metric: &Metric| match quantity.span {
            Span::Whole => Self::whole(metric),
            _ => Self::over(metric, &cuts, false),
        };
        let probe = match &quantity.subject {
            Subject::Chance(verdict) => Self::chance(*verdict, quantity.span, &cuts),
            Subject::Passes(name, target) => {
                let figure = figure(rules.metrics.find(name)?);
                Self { bound: Some((*target, figure.scale)), scale: 1.0, ..figure }
            }
            Subject::Metric(statistic, name) => match (statistic, rules.metrics.find(name)?) {
                (Statistic::Each, metric) => {
                    return Ok(cuts.windows(2).map(|month| Self::over(metric, month, true)).collect());
                }
                (Statistic::Mean, metric) if metric.kind.is_monthly() => Self::over(metric, &cuts, true),
                (Statistic::Percentile(_), metric) => Self { is_for_a_percentile: true, ..figure(metric) },
                (_, metric) => figure(metric),
            },
        };
        Ok(vec![probe])
    }

    fn chance(verdict: Verdict, span: Span, cuts: &[u32]) -> Self {
        let first_day = if span == Span::Whole || cuts[0] == 0 { 0 } else { cuts[0] + 1 };
        let last_day = cuts[cuts.len() - 1];
        let source = match verdict {
            Verdict::Lost => Source::Ended(Outcome::Lost, first_day..last_day + 1),
            Verdict::Won => Source::Ended(Outcome::Won, first_day..last_day + 1),
            Verdict::Survived => Source::Outlasted(last_day),
        };
        Self::new(source, 1.0)
    }

    /// The place of the metric that it reads, if it reads one.
    pub fn place(&self) -> Option<usize> {
        match self.source {
            Source::Whole(place, _) | Source::Periods(place, ..) => Some(place),
            Source::Ended(..) | Source::Outlasted(_) => None,
        }
    }

    /// Whether all that it reads is known at a campaign's ending.
    pub fn is_about_the_ending(&self) -> bool {
        matches!(self.source, Source::Whole(_, Kind::Fate) | Source::Ended(..) | Source::Outlasted(_))
    }

    /// What a campaign must be recorded in for [`Probe::read`].
    pub fn periods(&self, rules: &Rules) -> Periods {
        Periods::at(rules, self.cuts(rules))
    }

    /// The days between which it needs whole periods.
    fn cuts(&self, rules: &Rules) -> Vec<u32> {
        match &self.source {
            Source::Periods(_, cuts, _) => cuts.clone(),
            Source::Whole(_, Kind::Rate) => Span::Whole.cuts(rules).unwrap_or_default(),
            Source::Whole(..) | Source::Ended(..) | Source::Outlasted(_) => Vec::new(),
        }
    }

    /// [`NO_FIGURE`] stands for a campaign that has none, such as a mean without cases.
    pub fn read(&self, record: &Record) -> i64 {
        self.read_from(0, record)
    }

    /// `first_row` is the place of its first period in the record.
    fn read_from(&self, first_row: usize, record: &Record) -> i64 {
        let (outcome, day) = (record.ending.cause.outcome(), record.ending.day);
        let value = match &self.source {
            Source::Whole(place, _) => record.totals[*place],
            Source::Ended(wanted, days) => (outcome == *wanted && days.contains(&day)).into(),
            Source::Outlasted(last_day) => (outcome == Outcome::Survived || day > *last_day).into(),
            Source::Periods(place, cuts, fold) => {
                let rows = record.periods().skip(first_row).zip(cuts.windows(2));
                let figures = rows.map(|(row, ends)| (row[*place], ends[1] - ends[0]));
                let figures = figures.filter(|figure| figure.0 != NO_FIGURE);
                fold.of(figures, cuts[cuts.len() - 1] - cuts[0]).unwrap_or(NO_FIGURE)
            }
        };
        // What never happens in a campaign passes no bound in it.
        let passes =
            |(target, scale): (Target, f64)| value != NO_FIGURE && target.holds(value as f64 / scale);
        self.bound.map_or(value, |bound| passes(bound).into())
    }
}

impl Fold {
    /// Each figure comes with its period's days, and periods that have none are left out of `all_days`.
    fn of(self, figures: impl Iterator<Item = (i64, u32)>, all_days: u32) -> Option<i64> {
        match self {
            Self::Sum => figures.map(|figure| figure.0).reduce(i64::saturating_add),
            Self::Most => figures.map(|figure| figure.0).max(),
            Self::Last => figures.last().map(|figure| figure.0),
            Self::Mean => {
                let figures = figures.map(|(value, days)| (i128::from(value), i128::from(days)));
                let (sum, days) =
                    figures.fold((0, 0), |(sum, all), (it, days)| (sum + it * days, all + days));
                (sum * i128::from(all_days)).checked_div(days)?.try_into().ok()
            }
        }
    }
}

/// Periods that do not overlap, so that one record of a campaign can hold them all. By opening day.
#[derive(Default)]
struct Sheet(BTreeMap<u32, u32>);

impl Sheet {
    fn has_room_for(&self, cuts: &[u32]) -> bool {
        cuts.windows(2).all(|ends| {
            let before = self.0.range(..ends[1]).next_back();
            before.is_none_or(|(&open, &close)| close <= ends[0] || [open, close] == ends)
        })
    }

    /// As few sheets as will do, and each probe's sheet and first row there.
    fn lay_out(probes: &[Probe], rules: &Rules) -> (Vec<Periods>, Vec<(usize, usize)>) {
        let (mut sheets, mut places) = (vec![Self::default()], Vec::new());
        for cuts in probes.iter().map(|probe| probe.cuts(rules)) {
            let at = sheets.iter().position(|sheet| sheet.has_room_for(&cuts)).unwrap_or(sheets.len());
            sheets.resize_with(sheets.len().max(at + 1), Self::default);
            sheets[at].0.extend(cuts.windows(2).map(|ends| (ends[0], ends[1])));
            places.push((at, cuts.first().copied().unwrap_or(0)));
        }
        let periods = |sheet: Self| Periods::at(rules, sheet.0.into_iter().flat_map(<[u32; 2]>::from));
        let periods: Vec<Periods> = sheets.into_iter().map(periods).collect();
        let row = |(at, open): (usize, u32)| (at, periods[at].bounds.partition_point(|&day| day < open));
        let places = places.into_iter().map(row).collect();
        (periods, places)
    }
}

/// What a list of probes read in many campaigns.
#[derive(Clone, Debug)]
pub struct Tally {
    /// By probe.
    pub figures: Vec<Distribution>,
    pub endings: Endings,
}

impl Tally {
    pub fn new(probes: &[Probe]) -> Self {
        let empty =
            |it: &Probe| if it.is_for_a_percentile { Distribution::fine() } else { Distribution::default() };
        Self { figures: probes.iter().map(empty).collect(), endings: Endings::default() }
    }

    pub fn merge(&mut self, other: &Self) {
        self.figures.iter_mut().zip(&other.figures).for_each(|(ours, theirs)| ours.merge(theirs));
        self.endings.merge(&other.endings);
    }
}

impl Runner {
    /// Plays `runs` on to the horizon, and again for probes whose periods cut across those of others. It may
    /// be called from within [`Runner::map`].
    pub(crate) fn tally(&self, scenario: &Scenario, probes: &[Probe], runs: Range<u64>) -> Result<Tally> {
        let (sheets, places) = Sheet::lay_out(probes, scenario.rules());
        let wanted = Wanted::only(probes.iter().filter_map(Probe::place), &scenario.rules().metrics);
        let at_ending =
            if probes.iter().all(Probe::is_about_the_ending) { AtEnding::Stop } else { AtEnding::PlayOn };
        let sampler = |periods| Sampler::new(scenario.rules(), periods, at_ending).recording(wanted);
        let tally = self.in_batches(
            runs,
            || (Vec::from_iter(sheets.iter().map(sampler)), Tally::new(probes)),
            |(samplers, tally), run| {
                let records = Vec::from_iter(samplers.iter_mut().map(|sampler| sampler.play(run)));
                for ((figure, probe), &(sheet, row)) in tally.figures.iter_mut().zip(probes).zip(&places) {
                    figure.add(probe.read_from(row, records[sheet]));
                }
                tally.endings.add(records[0].ending);
            },
            |ours, theirs| ours.1.merge(&theirs.1),
        )?;
        Ok(tally.1)
    }
}
