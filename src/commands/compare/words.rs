//! A comparison's answer in sentences.

use indexmap::IndexMap;

use super::digest::{Digest, Finding, topics};
use crate::commands::lineup::Lineup;
use crate::experiment::Difference;
use crate::render::estimate::{ENDINGS_OFF, capitalised, clipped, spans, subject};
use crate::render::number::{all_of, listed};
use crate::stats::When;

/// A paragraph on one variant.
pub fn answer(cases: &[Digest], variant: usize, lineup: Option<&Lineup>) -> String {
    let mut sentences = Vec::new();
    for (rank, name) in topics(cases, variant).into_iter().enumerate() {
        let findings: Vec<_> = cases.iter().map(|case| case.findings[variant].get(name)).collect();
        let Some(first) = findings.iter().flatten().next() else {
            sentences.push(format!("there is no `{name}` to compare."));
            continue;
        };
        for when in spans(findings.iter().flatten().any(|finding| finding.is_twofold)) {
            let verbs = findings.iter().map(|it| it.map_or(NO_FIGURE, |finding| verb(finding.at(when))));
            let told = if cases.len() == 1 { movement(first, when) } else { tally(verbs.clone()) };
            sentences.push(format!("{} {told}.", subject(&first.metric, when)));
            let verdicts = verbs
                .map(|verb| if verb == SAME { "it does not change".into() } else { format!("it {verb}") });
            sentences.extend(lineup.filter(|_| rank == 0).and_then(|lineup| lineup.for_humans(verdicts)));
        }
    }
    sentences.extend(cases.iter().all(|case| !case.can_end).then(|| ENDINGS_OFF.into()));
    let rest = sentences[1..].iter().map(|sentence| format!(" {}", capitalised(sentence)));
    let label = clipped(&cases[0].labels[variant + 1], 70);
    let opening = if label.contains(" with ") { "In" } else { "With" };
    format!("{opening} {label}, {}{}", sentences[0], String::from_iter(rest))
}

const SAME: &str = "is exactly the same";
const NO_FIGURE: &str = "has no figure";

fn verb(difference: &Difference) -> &'static str {
    match difference {
        _ if difference.change.runs == 0 => NO_FIGURE,
        _ if difference.is_nil() => SAME,
        _ if !difference.is_clear() => "moves within noise",
        _ if difference.change.mean > 0.0 => "rises",
        _ => "falls",
    }
}

fn movement(finding: &Finding, when: Option<When>) -> String {
    let (difference, digits) = (finding.at(when), finding.digits(when));
    let [from, to] = [difference.base, difference.value].map(|value| digits.value(value));
    let (change, margin) = (difference.change.mean, digits.doubt(&difference.change));
    let points = if finding.metric.is_share { " points" } else { "" };
    match verb(difference) {
        NO_FIGURE => NO_FIGURE.into(),
        SAME => format!("{SAME} in every pair that was played, at {to}"),
        verb if difference.is_clear() => {
            format!("{verb} by {}{margin}{points}, from {from} to {to}", digits.size(change))
        }
        _ => format!(
            "differs by {}{margin}{points} from {from}, which cannot be told from noise",
            digits.change(change)
        ),
    }
}

/// "rises in 3 and falls in 1 of the 4 cases".
fn tally<'a>(verbs: impl ExactSizeIterator<Item = &'a str>) -> String {
    let (cases, mut counts) = (verbs.len(), IndexMap::<_, usize>::new());
    verbs.for_each(|verb| *counts.entry(verb).or_default() += 1);
    counts.sort_by(|_, a, _, b| b.cmp(a));
    match Vec::from_iter(counts).as_slice() {
        [(verb, _)] => format!("{verb} in {} cases", all_of(cases)),
        counts => {
            let parts = Vec::from_iter(counts.iter().map(|(verb, count)| format!("{verb} in {count}")));
            format!("{} of the {cases} cases", listed(&parts))
        }
    }
}
