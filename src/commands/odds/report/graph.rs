//! A WarLight chance graphed over the size of one army.

use std::str::FromStr;

use serde_json::{Value, json};

use super::warlight::{army_size, noun, odds_fields, verb};
use super::{Answer, MAX_DRAWN, table, words};
use crate::error::{Error, Result};
use crate::odds::warlight::{Army, Attack, MAX_ARMY};
use crate::odds::{Odds, Percent, parse_count};
use crate::render::number::{count, counted};
use crate::render::page::{Axis, Body, Chart, Column, Mark, Section, Series};
use crate::render::svg;

/// A span up to this wide gets a point for every size. A wider one gets only those that are drawn.
const MAX_WALKED: usize = 10_000;
/// A wider span is listed by its milestones alone.
const MAX_ROWS: usize = 25;
/// A graph covers the chances from the first of these to the last.
const MILESTONES: [&str; 9] = ["0.01", "10", "25", "50", "75", "90", "95", "99", "99.99"];

/// Army sizes, with both ends included.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    low: u32,
    high: u32,
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refused =
            || Error::input("a range runs from a smaller army to a larger").help("write it like 10..50");
        let (low, high) = text.split_once("..").ok_or_else(refused)?;
        let size = |text| parse_count(text, "units", 0..=MAX_ARMY);
        Some(Self { low: size(low)?, high: size(high)? })
            .filter(|span| span.low < span.high)
            .ok_or_else(refused)
    }
}

impl Span {
    /// The sizes at which the chance moves, stretched to those of `landmarks` that lie close by.
    fn around(milestones: &[u32], landmarks: &[u32]) -> Self {
        const CLOSE: u32 = 15;
        let sizes = if milestones.is_empty() { landmarks } else { milestones };
        let low = sizes.first().map_or(0, |first| first.saturating_sub(2));
        let high = sizes.last().map_or(0, |last| last + 1).max(low + 4);
        let reach = CLOSE.max((high - low) / 2);
        let close = landmarks.iter().filter(|size| (low.saturating_sub(reach)..=high + reach).contains(size));
        let (low, high) = close.fold((low, high), |(low, high), &size| (low.min(size), high.max(size)));
        // An empty army is of interest only when one unit already changes everything.
        Self { low: low.max(u32::from(milestones.first() != Some(&1))), high: high.min(MAX_ARMY) }
    }

    fn contains(self, size: u32) -> bool {
        (self.low..=self.high).contains(&size)
    }

    fn sizes(self) -> Vec<u32> {
        let width = (self.high - self.low) as usize;
        let step = if width <= MAX_WALKED { 1 } else { width.div_ceil(MAX_DRAWN) };
        (self.low..self.high).step_by(step).chain([self.high]).collect()
    }
}

/// Adds the chart, a table beside it, and their files.
pub fn add(answer: &mut Answer, attack: &Attack, army: Army, span: Option<Span>) {
    let guarantee = attack.guarantee(army);
    let sure = attack.needed(army, Percent::ALL);
    let mut milestones: Vec<u32> =
        MILESTONES.iter().filter_map(|target| attack.needed(army, target.parse().ok()?)).collect();
    let landmarks: Vec<u32> = [attack.size(army)].into_iter().chain(sure).collect();
    let span = span.unwrap_or_else(|| Span::around(&milestones, &landmarks));
    let sizes = span.sizes();
    let curve = attack.curve(army, &sizes);

    let (title, outcome) = match army {
        Army::Attackers => {
            (format!("How many do I need against {}?", count(attack.defenders.into())), "Wins")
        }
        Army::Defenders => {
            (format!("How many must I leave against {}?", count(attack.attackers.into())), "Holds")
        }
    };
    let verb = verb(army);
    let caption = match guarantee {
        Some(size) => format!("The smallest army that is guaranteed to {verb} is {}.", army_size(size)),
        None => format!("No army is guaranteed to {verb}."),
    };
    let mut chart = chart(army, verb, &sizes, &curve);
    chart.marks.extend(sure.filter(|&size| span.contains(size)).map(|size| Mark {
        label: format!("guaranteed: {}", counted(size.into(), noun(army))),
        x: Some([size.into(); 2]),
        y: None,
    }));
    let name = format!("{}s", noun(army));
    let heading = format!("{title} Guaranteed: {}", guarantee.map_or("never".into(), army_size));
    answer.files.push((format!("{name}.svg"), svg::render(&chart, &heading)));
    answer.page.sections.push(Section::new(title, Body::Chart(chart)).caption(caption));

    milestones.extend(sure);
    milestones.dedup();
    let listed = if sizes.len() <= MAX_ROWS { &sizes } else { &milestones };
    if !listed.is_empty() {
        answer.page.sections.push(size_table(attack, army, outcome, listed));
    }
    let points: Vec<Value> =
        sizes.iter().zip(curve).map(|(&size, odds)| point(attack, army, size, odds)).collect();
    answer.summary["graphs"][&name] = json!(points);
    answer.add_csv(format!("{name}.csv"), points);
}

fn chart(army: Army, verb: &str, sizes: &[u32], curve: &[Odds]) -> Chart {
    let last = sizes.len() - 1;
    let drawn = (0..last).step_by(sizes.len().div_ceil(MAX_DRAWN)).chain([last]);
    let (xs, values) = drawn.map(|at| (f64::from(sizes[at]), curve[at].yes.value)).unzip();
    let label = format!("chance to {verb}");
    Chart {
        x: Axis::new(format!("{}s", noun(army))),
        y: Axis::percent(&label),
        xs,
        series: vec![Series::new(label, values)],
        ..Chart::default()
    }
}

fn size_table(attack: &Attack, army: Army, outcome: &str, sizes: &[u32]) -> Section {
    let rows = sizes.iter().map(|&size| {
        let odds = attack.with(army, size).odds_for(army);
        let verdict = odds.verdict();
        [count(size.into()).into(), words::success(odds, verdict), words::failure(odds, verdict)]
    });
    table(
        format!("By the number of {}s", noun(army)),
        ["Army", outcome, "Does not"].map(Column::number),
        rows,
    )
}

/// In files `win` is always the attacker's chance, whichever army is graphed.
fn point(attack: &Attack, army: Army, size: u32, odds: Odds) -> Value {
    let Attack { attackers, defenders, .. } = attack.with(army, size);
    super::joined(json!({ "attackers": attackers, "defenders": defenders }), odds_fields(army.view(odds)))
}
