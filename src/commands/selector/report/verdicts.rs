//! Whether the event tables meet the designers' criteria, and where they do not.

use indexmap::{IndexMap, IndexSet};

use super::words::{event_name, judged, names, reason, span};
use crate::render::number::{figure, first_few, fixed, listed, percent};
use crate::render::page::{Cell, Section, Tone};
use crate::selector::{Criteria, Finding, Lab, Study, TableStudy, Verdict};

const OUT_OF_REACH: &str = "events out of reach";

/// The verdict on the scenario's own selector, whose formula is `own`, and then on the others.
pub fn lead(lab: &Lab, own: &str) -> Vec<String> {
    let is_own = |study: &&Study| study.candidate.formula == own;
    let Some(first) = judged(lab).find(is_own).or(judged(lab).next()) else { return Vec::new() };
    let (tables, meet, fail) = match &lab.question.tables[..] {
        [table] => (format!("The {} table", table.category), "meets", "fails"),
        _ => ("The event tables".into(), "meet", "fail"),
    };
    let suited = names(judged(lab).filter(|study| study.passes()));
    let mut verdict = match suited.is_empty() {
        true => format!("{tables} {fail} the criteria."),
        false => format!("{tables} {meet} the designers' criteria with {}.", listed(&suited)),
    };
    if is_own(&first) && !first.passes() && !suited.is_empty() {
        let name = first.candidate.skew.map_or(String::new(), |skew| format!(", exponent {}", skew.exponent));
        verdict = format!("{tables} {fail} the criteria with the scenario's own selector{name}. {verdict}");
    }
    // The designers gave no range for nulls, so a miss there alone is not a verdict of theirs.
    let meets_theirs = |study: &&Study| {
        let mut verdicts = study.tables.iter().map(|table| &table.verdict);
        verdicts.all(|it| {
            it.judged.is_some() && [&it.newest, &it.top_quarter, &it.reach].into_iter().all(Finding::passes)
        })
    };
    let close = names(judged(lab).filter(meets_theirs).filter(|study| !study.passes()));
    if !close.is_empty() {
        verdict += &format!(" With {}, only the null rate strays from the range wanted.", listed(&close));
    }
    let absent = first
        .tables
        .iter()
        .flat_map(|table| table.never_picked.iter().filter_map(|it| it.event.ufo.as_ref()));
    let absent = Vec::from_iter(absent.collect::<IndexSet<_>>());
    let absent = (!absent.is_empty())
        .then(|| format!("Some events are never picked, with these UFOs: {}.", listed(&absent)));
    [verdict].into_iter().chain(absent).collect()
}

pub fn sections(lab: &Lab) -> Vec<Section> {
    let titles =
        ["selector:", "newest event", "events in top quarter", "nulls", "all in reach", "tables that pass"];
    let interests = match lab.question.scope().range {
        Some(range) => span(range.map(f64::from), interest),
        None => {
            format!("up to {}, from where a table has enough events", interest(lab.question.ceiling.into()))
        }
    };
    let caption = format!("Wanted: {}. Judged at interests {interests}.", wanted(lab.question.criteria));
    let mut sections =
        vec![Section::table("The event tables", &titles, judged(lab).map(summary_row)).caption(caption)];
    let (absent, failures) = (absent_rows(lab), Vec::from_iter(judged(lab).flat_map(failure_rows)));
    if !absent.is_empty() {
        sections.push(Section::table(
            "Events that are never picked",
            &["table:", "event:", "thresholds:", "why:", "with:"],
            absent,
        ));
    }
    if !failures.is_empty() {
        sections.push(Section::table(
            "Where they fail",
            &["selector:", "tables:", "fault:", "at interest:"],
            failures,
        ));
    }
    sections
}

/// Like events share a row, and so do the selectors with which they are absent.
fn absent_rows(lab: &Lab) -> Vec<Vec<Cell>> {
    let mut rows: IndexMap<[String; 4], Vec<&str>> = IndexMap::new();
    for (study, table) in judged(lab).flat_map(|study| study.tables.iter().map(move |table| (study, table))) {
        let mut alike: IndexMap<_, Vec<String>> = IndexMap::new();
        for absent in &table.never_picked {
            let kind = (event_name(&absent.event), reason(absent.why, &lab.question));
            alike.entry(kind).or_default().push(figure(absent.event.threshold));
        }
        for ((event, why), thresholds) in alike {
            let thresholds = match &thresholds[..] {
                [first, _, _, .., last] => format!("{} from {first} to {last}", thresholds.len()),
                few => listed(few),
            };
            rows.entry([table.category.clone(), event, thresholds, why])
                .or_default()
                .push(&study.candidate.name);
        }
    }
    let row = |(cells, selectors): ([String; 4], Vec<&str>)| {
        let is_all = selectors.len() > 1 && selectors.len() == judged(lab).count();
        cells
            .into_iter()
            .chain([if is_all { "all".into() } else { selectors.join(", ") }])
            .map(Cell::from)
            .collect()
    };
    rows.into_iter().map(row).collect()
}

fn wanted(criteria: Criteria) -> String {
    let [newest, nulls] =
        [criteria.newest, criteria.nulls].map(|range| span(range, |share| percent(share, 0)));
    format!(
        "the newest event at {newest} just below the next threshold, two events in the top quarter, \
         nulls at {nulls}, and no event out of reach"
    )
}

fn summary_row(study: &Study) -> Vec<Cell> {
    let verdicts = || study.tables.iter().map(|table| &table.verdict);
    let found = |finding: fn(&Verdict) -> &Finding, show: fn(f64) -> String| {
        let widest = verdicts()
            .filter_map(|verdict| finding(verdict).found)
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let tone = if verdicts().all(|verdict| finding(verdict).passes()) { Tone::Plain } else { Tone::Bad };
        Cell::toned(widest.map_or("-".into(), |range| span(range, show)), tone)
    };
    let passed = verdicts().filter(|verdict| verdict.passes).count();
    vec![
        study.candidate.name.as_str().into(),
        found(|verdict| &verdict.newest, |share| percent(share, 1)),
        found(|verdict| &verdict.top_quarter, |count| fixed(count, 0)),
        found(|verdict| &verdict.nulls, |share| percent(share, 1)),
        if verdicts().all(|verdict| verdict.reach.passes()) {
            "yes".into()
        } else {
            Cell::toned("no", Tone::Bad)
        },
        Cell::toned(
            format!("{passed} of {}", study.tables.len()),
            if passed == study.tables.len() { Tone::Good } else { Tone::Bad },
        ),
    ]
}

/// Tables that fail alike share a row.
fn failure_rows(study: &Study) -> Vec<Vec<Cell>> {
    let mut alike: IndexMap<(&str, String), Vec<&str>> = IndexMap::new();
    for TableStudy { category, verdict, .. } in &study.tables {
        // Events out of reach have a table of their own.
        faults(verdict)
            .into_iter()
            .filter(|fault| fault.0 != OUT_OF_REACH)
            .for_each(|fault| alike.entry(fault).or_default().push(category));
    }
    let row = |((fault, place), categories): ((&str, String), Vec<&str>)| {
        let is_all = categories.len() > 1 && categories.len() == study.tables.len();
        let tables = if is_all { "all".into() } else { categories.join(", ") };
        [study.candidate.name.clone(), tables, fault.into(), place].map(Cell::from).into()
    };
    alike.into_iter().map(row).collect()
}

/// Each criterion that fails, with its ranges of interest.
pub fn faults(verdict: &Verdict) -> Vec<(&'static str, String)> {
    const FAULTS: [&str; 4] = ["newest event's chance", "top quarter too thin", "null rate", OUT_OF_REACH];
    let findings = FAULTS.into_iter().zip(verdict.findings().map(|(_, finding)| finding));
    let failed = findings.filter(|(_, finding)| !finding.passes());
    let sparse = verdict.judged.is_none().then(|| ("too few low events", "any".into()));
    sparse.into_iter().chain(failed.map(|(fault, finding)| (fault, ranges(&finding.failing)))).collect()
}

fn ranges(ranges: &[[f64; 2]]) -> String {
    first_few(ranges.iter().map(|&range| span(range, interest)))
}

fn interest(value: f64) -> String {
    fixed(value, 0)
}
