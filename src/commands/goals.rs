//! Goals in reports: their verdicts as a table, and their targets drawn into charts.

use serde_json::{Value, json};

use crate::campaign::Outcome;
use crate::error::Warning;
use crate::experiment::{Assessment, Finding, MIN_CHARTED_RUNS, Reading, Ruling, to_figures};
use crate::render::estimate::{Digits, clipped, table};
use crate::render::number::count;
use crate::render::page::{Axis, Band, Body, Cell, Chart, Mark, Section, Series, Tone};
use crate::scenario::goal::{Goal, Statistic, Subject};
use crate::scenario::metric::{Fixed, Metric};
use crate::scenario::rules::Rules;
use crate::stats::Estimate;

/// Where the goals that can be drawn in a chart of `metric` by month want its curve.
pub fn marks<'g>(goals: impl IntoIterator<Item = &'g Goal>, metric: &Metric, rules: &Rules) -> Vec<Mark> {
    let mark = |goal: &Goal| {
        let Subject::Metric(statistic, name) = &goal.quantity.subject else { return None };
        let is_ufos = metric.index == Fixed::UfosRate as usize && name == "ufos";
        let (first, last) = goal.quantity.months_in(rules).into_inner();
        let (months, on_average) = match statistic {
            _ if *name != metric.name && !is_ufos => return None,
            Statistic::Each => (1.0, ""),
            Statistic::Mean => (1.0, " on average"),
            Statistic::Total if metric.kind.is_summed() => (f64::from(last - first + 1), " on average"),
            Statistic::Total | Statistic::Percentile(_) => return None,
        };
        let [low, high] = [goal.target.low, goal.target.high].map(|end| end / months);
        let short = |end: f64| to_figures(end, 3);
        let (words, y) = match (low.is_finite(), high.is_finite()) {
            (true, false) => (format!("at least {}", short(low)), [low; 2]),
            (false, true) => (format!("at most {}", short(high)), [high; 2]),
            _ => (format!("{} to {}", short(low), short(high)), [low, high]),
        };
        Some(Mark {
            label: format!("goal: {words}{on_average}"),
            x: Some([first, last].map(f64::from)),
            y: Some(y),
        })
    };
    goals.into_iter().filter_map(mark).collect()
}

/// A chart for each curve of the first assessment, with the others' beside it and the goals drawn in.
/// The UFO rate stands in for the count of UFOs, which is a sawtooth.
pub fn charts(sides: &[(&str, &Assessment)], rules: &Rules) -> Vec<Section> {
    let Some((_, main)) = sides.first().filter(|side| side.1.runs() >= MIN_CHARTED_RUNS) else {
        return Vec::new();
    };
    let chart = |(place, (metric, months)): (usize, &(Metric, Vec<Estimate>))| {
        let series = sides.iter().map(|(name, side)| series(name, &side.curves[place].1));
        let (title, unit) = curve_names(metric);
        let chart = Chart {
            x: Axis::new("month"),
            y: Axis::new(unit),
            xs: (main.first_month..).take(months.len()).map(f64::from).collect(),
            series: series.collect(),
            stacked: false,
            marks: marks(main.findings.iter().map(|finding| &finding.goal), metric, rules),
        };
        Section::new(title, Body::Chart(chart))
    };
    main.curves
        .iter()
        .enumerate()
        .filter(|(_, curve)| curve.0.index != Fixed::Ufos as usize)
        .map(chart)
        .collect()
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

fn digits(finding: &Finding, reading: Reading) -> Digits {
    match finding.goal.quantity.subject {
        Subject::Chance(_) => Digits::SHARE,
        Subject::Metric(..) => Digits::of(reading.value, (reading.interval[1] - reading.interval[0]) / 2.0),
    }
}

/// The goal's figure, or that of its worst month.
pub fn value(finding: &Finding) -> String {
    match finding.worst() {
        (_, reading) if reading.value.is_nan() => "no figure".into(),
        (None, reading) => digits(finding, reading).value(reading.value),
        (Some(month), reading) => {
            format!("{} in month {month}", digits(finding, reading).value(reading.value))
        }
    }
}

pub fn verdict(ruling: Ruling) -> Cell {
    match ruling {
        Ruling::Met => Cell::toned("met", Tone::Good),
        Ruling::BarelyMet => Cell::toned("met, in doubt", Tone::Doubtful),
        Ruling::BarelyMissed => Cell::toned("MISSED, in doubt", Tone::Bad),
        Ruling::Missed => Cell::toned("MISSED", Tone::Bad),
    }
}

/// Each goal's value, interval and verdict, and its value `before` a change if there was one.
pub fn findings(title: impl Into<String>, assessment: &Assessment, before: Option<&Assessment>) -> Section {
    let row = |(place, finding): (usize, &Finding)| {
        let reading = finding.worst().1;
        let earlier = before.map(|before| value(&before.findings[place]));
        let texts = [clipped(&finding.goal.text, 200)].into_iter().chain(earlier);
        let texts = texts.chain([value(finding), digits(finding, reading).interval(reading.interval)]);
        texts.map(Cell::from).chain([verdict(finding.ruling())]).collect()
    };
    let titles =
        ["goal"].into_iter().chain(before.map(|_| "#before")).chain(["#value", "#95% interval", "verdict"]);
    let section = Section::new(
        title,
        Body::Table(table(titles, assessment.findings.iter().enumerate().map(row).collect())),
    );
    match assessment.findings.iter().any(|finding| finding.readings.len() > 1) {
        true => section.caption("A goal for each month shows the month that does worst."),
        false => section,
    }
}

/// Which goals are missed, as a sentence.
pub fn misses(assessment: &Assessment) -> Option<String> {
    let mut missed = assessment.findings.iter().filter(|finding| !finding.ruling().is_met());
    let first = missed.next()?;
    let others = match missed.count() {
        0 => String::new(),
        1 => ", and one more goal is missed".into(),
        more => format!(", and {more} more goals are missed"),
    };
    Some(format!("`{}` is missed with {}{others}.", clipped(&first.goal.text, 200), value(first)))
}

pub fn doubts(assessment: &Assessment) -> impl Iterator<Item = Warning> {
    assessment.findings.iter().filter(|finding| finding.ruling().is_in_doubt()).map(|finding| {
        Warning::new(
            format!(
                "Play stopped at {} campaigns with `{}` still in doubt, so its value alone decides.",
                count(assessment.runs()),
                finding.goal.text
            ),
            "It sits on the edge of its target, and another seed may rule the other way. Widen the goal, or move the constants further in.",
        )
    })
}

pub fn summary(assessment: &Assessment) -> Value {
    let figures = |reading: Reading| json!({ "value": reading.value, "low": reading.interval[0], "high": reading.interval[1] });
    let goal = |finding: &Finding| {
        let ((month, worst), ruling) = (finding.worst(), finding.ruling());
        let mut entry =
            json!({ "goal": finding.goal.text, "met": ruling.is_met(), "in_doubt": ruling.is_in_doubt() });
        merge(&mut entry, figures(worst));
        if let Some(month) = month {
            let months = (finding.first_month..)
                .zip(&finding.readings)
                .map(|(month, &it)| (month.to_string(), figures(it)));
            merge(&mut entry, json!({ "worst_month": month, "months": months.collect::<Value>() }));
        }
        entry
    };
    let curves = assessment
        .curves
        .iter()
        .map(|(metric, months)| (&metric.name, months.iter().map(|it| it.mean).collect::<Value>()));
    json!({
        "met": assessment.is_met(),
        "runs": assessment.runs(),
        "lost": assessment.endings.share(Outcome::Lost),
        "won": assessment.endings.share(Outcome::Won),
        "goals": assessment.findings.iter().map(goal).collect::<Value>(),
        "first_month": assessment.first_month,
        "curves": curves.collect::<Value>(),
    })
}

/// Adds the fields of one JSON object to another.
pub fn merge(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}
