//! Goals drawn into charts by month.

use crate::experiment::{Assessment, MIN_CHARTED_RUNS};
use crate::render::page::{Axis, Band, Body, Chart, Mark, Medium, Section, Series};
use crate::scenario::edit::to_figures;
use crate::scenario::goal::{Bound, Goal, Statistic, Subject, Target};
use crate::scenario::metric::{Fixed, Metric};
use crate::scenario::rules::{MONTH_DAYS, Rules};
use crate::stats::Estimate;

/// Only this many cases get charts.
const MOST_CHARTED_CASES: usize = 15;

/// Where the rules' own goals want the curve of `metric`.
pub fn marks(metric: &Metric, rules: &Rules) -> Vec<Mark> {
    let own = |goal: Goal| {
        let (Bound::Fixed(target), cuts) = (&goal.bound, goal.quantity.span.cuts(rules).ok()?) else {
            return None;
        };
        mark(&goal, *target, [*cuts.first()?, *cuts.last()?], metric)
    };
    Goal::within_reach(rules).into_iter().filter_map(own).collect()
}

/// None for a goal that cannot be drawn in a chart of `metric`.
fn mark(goal: &Goal, target: Target, days: [u32; 2], metric: &Metric) -> Option<Mark> {
    let Subject::Metric(statistic, name) = &goal.quantity.subject else { return None };
    let is_ufos = metric.index == Fixed::UfosRate as usize && name == "ufos";
    let [open, close] = days.map(|day| f64::from(day) / f64::from(MONTH_DAYS));
    let (months, on_average) = match statistic {
        _ if *name != metric.name && !is_ufos || goal.is_an_order() => return None,
        Statistic::Each => (1.0, ""),
        Statistic::Mean => (1.0, " on average"),
        Statistic::Total if metric.kind.is_summed() => (close - open, " on average"),
        Statistic::Total | Statistic::Percentile(_) => return None,
    };
    let [low, high] = [target.low, target.high].map(|end| end / months);
    let short = |end: f64| to_figures(end, 3);
    let (words, y) = match (low.is_finite(), high.is_finite()) {
        (true, false) => (format!("at least {}", short(low)), [low; 2]),
        (false, true) => (format!("at most {}", short(high)), [high; 2]),
        (true, true) => (format!("{} to {}", short(low), short(high)), [low, high]),
        (false, false) => return None,
    };
    Some(Mark {
        label: format!("goal: {words}{on_average}"),
        x: Some([close.min(open + 1.0), close]),
        y: Some(y),
    })
}

/// For each case of the first assessment, the curves that its goals are about, with the others' beside
/// them. The UFO rate stands in for the count of UFOs, which is a sawtooth.
pub fn charts(sides: &[(&str, &Assessment)]) -> Vec<Section> {
    let (main, mut sections) = (sides[0].1, Vec::new());
    let is_alone = main.samples.len() == 1;
    let samples = main.samples.iter().enumerate().take(MOST_CHARTED_CASES);
    for (case, sample) in samples.filter(|(_, sample)| sample.runs >= MIN_CHARTED_RUNS) {
        for (place, (metric, months)) in sample.curves.iter().enumerate() {
            let own = main.findings.iter().filter(|finding| finding.case == case).filter_map(|finding| {
                let (first, last) = (finding.readings.first()?, finding.readings.last()?);
                mark(&finding.goal, first.target, [first.figure.days[0], last.figure.days[1]], metric)
            });
            let marks: Vec<Mark> = own.collect();
            if metric.index == Fixed::Ufos as usize || marks.is_empty() && !is_alone {
                continue;
            }
            let curve = |(name, side): &(&str, &Assessment)| {
                Some(series(name, &side.samples[case].curves.get(place)?.1))
            };
            let (title, unit) = curve_names(metric);
            let chart = Chart {
                x: Axis::new("month"),
                y: Axis::new(unit),
                xs: (sample.first_month..).take(months.len()).map(f64::from).collect(),
                series: sides.iter().filter_map(curve).collect(),
                marks,
                ..Chart::default()
            };
            let title =
                if is_alone { title } else { format!("{title}: {} on {}", sample.player, sample.level) };
            let medium = if is_alone && sections.is_empty() { Medium::Both } else { Medium::Web };
            sections.push(Section::new(title, Body::Chart(chart)).only_on(medium));
        }
    }
    sections
}

/// The title of a metric's chart by month, and the name of its axis.
pub fn curve_names(metric: &Metric) -> (String, &str) {
    match metric.index == Fixed::UfosRate as usize {
        true => ("UFOs a month".into(), "UFOs per 30 days"),
        false => (format!("{} by month", metric.name), &metric.meaning),
    }
}

/// Means with their 95% intervals.
pub fn series(name: &str, estimates: &[Estimate]) -> Series {
    let [low, high] = [0, 1].map(|end| estimates.iter().map(|it| it.interval()[end]).collect());
    let band = Band { name: "95% interval".into(), low, high };
    Series { bands: vec![band], ..Series::new(name, estimates.iter().map(|it| it.mean).collect()) }
}
