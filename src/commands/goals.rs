//! Goals in results: their verdicts as tables and JSON, and their targets drawn into charts.

mod charts;
mod verdicts;

pub use self::charts::{charts, curve_names, marks, series};
pub use self::verdicts::{GoalVerdict, Verdicts};
use crate::campaign::Outcome;
use crate::commands::about::About;
use crate::error::Warning;
use crate::experiment::{Assessment, Brief, Finding, Reading, Ruling, Sample};
use crate::render::estimate::{self, Digits, PLAYED_ON, add_new, clipped, grid, table};
use crate::render::number::{count, listed, percent};
use crate::render::page::{Body, Cell, Page, Section, Tone};
use crate::scenario::Scenario;
use crate::scenario::goal::Bound;

const LONGEST_GOAL: usize = 200;

/// A page that says what was played for a brief, with the cautions and warnings of all its cases.
pub fn page_for(scenario: &Scenario, brief: &Brief, assessment: &Assessment, title: String) -> Page {
    let cases = brief.cases.len();
    let about = About::new(if cases == 1 { &brief.cases[0] } else { scenario }, Some(assessment.runs()));
    let mut page =
        about.page_varying(title, if cases == 1 { &[] } else { &["player", "difficulty", "runs"] });
    if cases > 1 {
        page.subtitle.insert_str(0, &format!("{cases} cases, "));
    }
    let mut assumed = Vec::new();
    for case in &brief.cases {
        let player = &case.config().player;
        add_new(&mut assumed, (player.assumed && cases > 1).then(|| format!("`{}`", player.name)));
        add_new(&mut page.warnings, case.warnings());
    }
    if !assumed.is_empty() {
        page.notes.push(format!(
            "Little is known of how people really play, so the figures for {} rest on assumptions.",
            listed(&assumed)
        ));
    }
    page.notes.push(PLAYED_ON.into());
    if assessment.samples.iter().any(|sample| sample.has_would_be_losses) {
        page.notes.push(
            "Losing is switched off, so the goals count the campaigns that would have been lost.".into(),
        );
    }
    page
}

pub fn case_name(sample: &Sample) -> String {
    format!("{} on {}", sample.player, sample.level)
}

/// Whether there is only one case, or the goal names its own.
fn needs_no_case(assessment: &Assessment, finding: &Finding) -> bool {
    assessment.samples.len() == 1
        || finding.goal.text.starts_with(&format!("{}:", case_name(&assessment.samples[finding.case])))
}

/// A goal in quotes, with its case where that is needed.
pub fn claim(assessment: &Assessment, finding: &Finding) -> String {
    let goal = clipped(&finding.goal.text, LONGEST_GOAL);
    match needs_no_case(assessment, finding) {
        true => format!("`{goal}`"),
        false => format!("`{goal}` ({})", case_name(&assessment.samples[finding.case])),
    }
}

pub fn digits(finding: &Finding) -> Digits {
    let figure = finding.worst().figure;
    match finding.goal.quantity.statistic() {
        None => Digits::SHARE,
        Some(_) => Digits::of(figure.value, (figure.interval[1] - figure.interval[0]) / 2.0),
    }
}

/// The goal's figure, or that of its worst month, and any figure that it is held against.
pub fn value(finding: &Finding) -> String {
    let (reading @ Reading { figure, against, .. }, digits) = (finding.worst(), digits(finding));
    let show = |value: f64| if value.is_nan() { "no figure".into() } else { digits.value(value) };
    let month = if finding.is_monthly() { format!(" in month {}", reading.month()) } else { String::new() };
    let other = match (&finding.goal.bound, against) {
        (Bound::Times(..), Some(other)) if (figure.value / other).is_finite() => {
            format!(" ({:.3} × {})", figure.value / other, show(*other))
        }
        (Bound::Times(..), Some(other)) => format!(" vs {}", show(*other)),
        (_, Some(other)) if reading.ruling() != Ruling::Met => format!(" after {}", show(*other)),
        _ => String::new(),
    };
    format!("{}{month}{other}", show(figure.value))
}

pub fn verdict(ruling: Ruling) -> Cell {
    match ruling {
        Ruling::Met => Cell::toned("met", Tone::Good),
        Ruling::BarelyMet => Cell::toned("met, in doubt", Tone::Doubtful),
        Ruling::BarelyMissed => Cell::toned("MISSED, in doubt", Tone::Bad),
        Ruling::Missed => Cell::toned("MISSED", Tone::Bad),
    }
}

/// Goal by goal: each case's value, interval and verdict, and its value `before` a change if there was one.
pub fn findings(title: impl Into<String>, assessment: &Assessment, before: Option<&Assessment>) -> Section {
    let (mut rows, columns) = (Vec::new(), 4 + usize::from(before.is_some()));
    let mut in_order = Vec::from_iter(assessment.findings.iter().enumerate());
    in_order.sort_by_key(|(_, finding)| finding.number);
    for own in in_order.chunk_by(|a, b| a.1.number == b.1.number) {
        let goal = clipped(&own[0].1.goal.text, LONGEST_GOAL);
        let is_one_row = own.len() == 1 && needs_no_case(assessment, own[0].1);
        if !is_one_row {
            rows.push(
                [goal.as_str()]
                    .into_iter()
                    .chain(std::iter::repeat(""))
                    .take(columns)
                    .map(Cell::from)
                    .collect(),
            );
        }
        for &(place, finding) in own {
            let (figure, case) = (finding.worst().figure, case_name(&assessment.samples[finding.case]));
            let texts = [
                Some(if is_one_row { goal.clone() } else { format!("· {case}") }),
                before.and_then(|before| before.findings.get(place)).map(value),
                Some(value(finding)),
                Some(digits(finding).interval(figure.interval)),
            ];
            rows.push(
                texts.into_iter().flatten().map(Cell::from).chain([verdict(finding.ruling())]).collect(),
            );
        }
    }
    let titles =
        ["goal"].into_iter().chain(before.map(|_| "#before")).chain(["#value", "#95% interval", "verdict"]);
    let section = Section::new(title, Body::Table(table(titles, rows)));
    match assessment.findings.iter().any(Finding::is_monthly) {
        true => section.caption("A goal for each month shows the month that does worst."),
        false => section,
    }
}

/// The goals that each player meets on each level, if there are several cases.
pub fn overview(brief: &Brief, assessment: &Assessment) -> Option<Section> {
    let (levels, mut samples) =
        (brief.cases[0].stack().levels(), Vec::from_iter(assessment.samples.iter().enumerate()));
    samples.sort_by_key(|(_, sample)| levels.keys().position(|level| *level == sample.level));
    let cells = samples.into_iter().map(|(case, sample)| {
        let rulings = || assessment.findings.iter().filter(|it| it.case == case).map(Finding::ruling);
        let (met, lost) = (
            rulings().filter(|ruling| ruling.is_met()).count(),
            percent(sample.endings.share(Outcome::Lost), 0),
        );
        let text = format!("{met} of {}, {lost} lost", rulings().count());
        let tone = verdict(rulings().max().unwrap_or(Ruling::Met)).tone;
        (sample.player.as_str(), sample.level.as_str(), Cell::toned(text, tone))
    });
    (assessment.samples.len() > 1).then(|| Section::new("Goals met in each case", Body::Table(grid(cells))))
}

/// Which goals are missed, as a sentence.
pub fn misses(assessment: &Assessment) -> Option<String> {
    let mut missed = assessment.missed();
    let first = missed.next()?;
    let others = match missed.count() {
        0 => String::new(),
        1 => ", and there is one more miss".into(),
        more => format!(", and there are {more} more misses"),
    };
    Some(format!("{} is missed with {}{others}.", claim(assessment, first), value(first)))
}

/// The shares lost and won, if there is one case.
pub fn survival(assessment: &Assessment) -> Option<String> {
    let [sample] = &assessment.samples[..] else { return None };
    Some(estimate::survival(&sample.endings))
}

pub fn doubts(assessment: &Assessment) -> impl Iterator<Item = Warning> {
    assessment.findings.iter().filter(|finding| finding.ruling().is_in_doubt()).map(|finding| {
        let (runs, claim) = (count(assessment.samples[finding.case].runs), claim(assessment, finding));
        Warning::new(
            format!("Play stopped at {runs} campaigns with {claim} still in doubt, so its value alone decides."),
            "It sits on the edge of its target, and another seed may rule the other way. Widen the goal, or move the constants further in.",
        )
    })
}
