//! Whether the event tables meet the designers' criteria, and where they do not.

use indexmap::IndexMap;

use super::{columns, judged, names, span};
use crate::render::number::{fixed, listed, percent};
use crate::render::page::{Body, Cell, Section, Table, Tone};
use crate::selector::{Criteria, Finding, Lab, Study, TableStudy, Verdict};

pub const TRY_SUGGEST: &str = " Add --suggest for thresholds that fit.";

pub fn lead(lab: &Lab) -> Option<String> {
    judged(lab).next()?;
    let passes = |study: &&Study| study.tables.iter().all(|table| table.verdict.passes);
    let suited = names(judged(lab).filter(passes));
    let (tables, meet, fail) = match &lab.question.tables[..] {
        [table] => (format!("The {} table", table.category), "meets", "fails"),
        _ => ("The event tables".into(), "meet", "fail"),
    };
    // The designers gave no range for nulls, so a miss there alone is not a verdict of theirs.
    let meets_theirs = |study: &&Study| {
        let mut verdicts = study.tables.iter().map(|table| &table.verdict);
        verdicts.all(|it| [&it.newest, &it.top_quarter, &it.reach].into_iter().all(Finding::passes))
    };
    let close = names(judged(lab).filter(meets_theirs).filter(|study| !passes(study)));
    let close = match close.is_empty() {
        true => String::new(),
        false => format!(" With {}, only the null rate strays from the range of --nulls.", listed(&close)),
    };
    Some(match suited.is_empty() {
        true => format!("{tables} {fail} the criteria.{close}{TRY_SUGGEST}"),
        false => format!("{tables} {meet} the designers' criteria with {}.{close}", listed(&suited)),
    })
}

pub fn sections(lab: &Lab) -> Vec<Section> {
    let titles = ["newest event", "events in top quarter", "nulls", "all in reach", "tables that pass"];
    let table =
        Table { columns: columns(&["selector"], titles), rows: judged(lab).map(summary_row).collect() };
    let interests = match lab.question.scope().range {
        Some(range) => span(range.map(f64::from), interest),
        None => {
            format!("up to {}, from where a table has enough events", interest(lab.question.ceiling.into()))
        }
    };
    let caption = format!("Wanted: {}. Judged at interests {interests}.", wanted(lab.question.criteria));
    let mut sections = vec![Section::new("The event tables", Body::Table(table)).caption(caption)];

    let rows: Vec<Vec<Cell>> = judged(lab).flat_map(failure_rows).collect();
    if !rows.is_empty() {
        let table =
            Table { columns: columns::<&str>(&["selector", "tables", "fault", "at interest"], []), rows };
        sections.push(Section::new("Where they fail", Body::Table(table)));
    }
    sections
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
        faults(verdict).into_iter().for_each(|fault| alike.entry(fault).or_default().push(category));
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
    const FAULTS: [&str; 4] =
        ["newest event's chance", "top quarter too thin", "null rate", "events out of reach"];
    let findings = FAULTS.into_iter().zip(verdict.findings().map(|(_, finding)| finding));
    let failed = findings.filter(|(_, finding)| !finding.passes());
    let sparse = verdict.judged.is_none().then(|| ("too few low events", "any".into()));
    sparse.into_iter().chain(failed.map(|(fault, finding)| (fault, ranges(&finding.failing)))).collect()
}

fn ranges(ranges: &[[f64; 2]]) -> String {
    const SHOWN: usize = 3;
    let shown = ranges.iter().take(SHOWN).map(|&range| span(range, interest));
    let more = (ranges.len() > SHOWN).then(|| format!("{} more", ranges.len() - SHOWN));
    listed(&shown.chain(more).collect::<Vec<_>>())
}

fn interest(value: f64) -> String {
    fixed(value, 0)
}
