//! Where each selector's picks fall.

use crate::render::number::{count, listed, percent};
use crate::render::page::{Axis, Body, Cell, Chart, Medium, Section, Series};
use crate::selector::{Lab, Study};

/// The shares in the top x%, for the x that is nearest to 10.
pub fn lead(lab: &Lab) -> Option<String> {
    let top = lab.question.tops.iter().min_by(|a, b| (*a - 10.0).abs().total_cmp(&(*b - 10.0).abs()))?;
    let mut shares: Vec<(f64, &str)> = (lab.studies.iter())
        .filter_map(|study| Some((*study.top.get(&top.to_string())?, study.candidate.name.as_str())))
        .collect();
    let told = |&(share, name): &(f64, &str)| format!("{} with {name}", percent(share, 1));
    let shares = if shares.len() <= 3 {
        listed(&shares.iter().map(told).collect::<Vec<_>>())
    } else {
        shares.sort_by(|a, b| a.0.total_cmp(&b.0));
        format!("from {} to {}", told(shares.first()?), told(shares.last()?))
    };
    Some(format!("The share of picks in the top {top}% is {shares}."))
}

pub fn sections(lab: &Lab) -> Vec<Section> {
    let above = chart(lab, lab.grid.clone(), "share of picks above that", |study| study.above.clone());
    let middles = lab.grid.windows(2).map(|ends| ends[0].midpoint(ends[1])).collect();
    let within = chart(lab, middles, "share of picks in each step of 2%", |study| {
        study.above.windows(2).map(|above| (above[0] - above[1]).max(0.0)).collect()
    });
    vec![
        table(lab).caption("Lowest, median and mean are shares of the category's interest CI. The top 10% is above 90% of CI."),
        Section::new("How high the picks go", above).caption("A higher curve favours the newer events."),
        Section::new("Where the picks fall", within).only_on(Medium::Web),
    ]
}

fn table(lab: &Lab) -> Section {
    let tops = lab.studies.iter().take(1).flat_map(|study| study.top.keys()).map(|top| format!("top {top}%"));
    let titles = Vec::from_iter(
        ["selector:", "formula:", "lowest", "median", "mean"].map(String::from).into_iter().chain(tops),
    );
    let row = |study: &Study| {
        let picks = [study.lowest, study.median, study.mean].map(|pick| percent(pick, 1));
        let tops = study.top.values().map(|&share| percent(share, 2));
        let texts = [study.candidate.name.clone(), abridged(&study.candidate.formula)];
        texts.into_iter().chain(picks).chain(tops).map(Cell::from).collect()
    };
    Section::table(
        format!("Picks at interest {}", count(lab.question.interests[1].into())),
        &titles,
        lab.studies.iter().map(row),
    )
}

fn abridged(formula: &str) -> String {
    formula.char_indices().nth(100).map_or_else(|| formula.into(), |(at, _)| format!("{}…", &formula[..at]))
}

fn chart(lab: &Lab, xs: Vec<f64>, label: &str, values: impl Fn(&Study) -> Vec<f64>) -> Body {
    Body::Chart(Chart {
        x: Axis::percent("pick, as a share of the category's interest"),
        y: Axis::percent(label),
        xs,
        series: lab.studies.iter().map(|study| Series::new(&study.candidate.name, values(study))).collect(),
        ..Chart::default()
    })
}
