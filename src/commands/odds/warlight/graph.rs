//! A WarLight chance graphed over the size of one army.

use std::str::FromStr;

use serde::Serialize;

use crate::commands::odds::words::{Digits, MAX_DRAWN};
use crate::error::{Error, Result};
use crate::input::parse_count;
use crate::odds::warlight::{Army, Attack, MAX_ARMY};
use crate::odds::{Odds, Percent, Verdict};
use crate::render::csv::Csv;
use crate::render::number::{count, counted};
use crate::render::page::{Axis, Body, Chart, Mark, Section, Series};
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

/// The attacker's chances. The logarithm of an impossible event is null.
#[derive(Serialize)]
pub struct Chances {
    win: f64,
    fail: f64,
    log10_win: f64,
    log10_fail: f64,
    verdict: Verdict,
}

impl Chances {
    pub fn new(odds @ Odds { yes, no }: Odds) -> Self {
        let (log10_win, log10_fail) = (yes.log10() + 0.0, no.log10() + 0.0);
        Self { win: yes.value, fail: no.value, log10_win, log10_fail, verdict: odds.verdict() }
    }
}

#[derive(Serialize)]
struct Point {
    attackers: u32,
    defenders: u32,
    #[serde(flatten)]
    chances: Chances,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Graph {
    points: Vec<Point>,
    #[serde(skip)]
    attack: Attack,
    #[serde(skip)]
    army: Army,
    #[serde(skip)]
    chart: Chart,
    /// The sizes for a table.
    #[serde(skip)]
    listed: Vec<u32>,
}

impl Graph {
    /// Without a `span` it covers the sizes where the chance moves.
    pub fn new(attack: Attack, army: Army, span: Option<Span>) -> Self {
        let sure = attack.needed(army, Percent::ALL);
        let mut milestones: Vec<u32> =
            MILESTONES.iter().filter_map(|target| attack.needed(army, target.parse().ok()?)).collect();
        let landmarks: Vec<u32> = [attack.size(army)].into_iter().chain(sure).collect();
        let span = span.unwrap_or_else(|| Span::around(&milestones, &landmarks));
        let sizes = span.sizes();
        let curve = attack.curve(army, &sizes);

        let ([noun, verb], last) = (words(army), sizes.len() - 1);
        let drawn = (0..last).step_by(sizes.len().div_ceil(MAX_DRAWN)).chain([last]);
        let (xs, values) = drawn.map(|at| (f64::from(sizes[at]), curve[at].yes.value)).unzip();
        let mark = sure.filter(|&size| span.contains(size)).map(|size| Mark {
            label: format!("guaranteed: {}", counted(size.into(), noun)),
            x: Some([size.into(); 2]),
            y: None,
        });
        let chart = Chart {
            x: Axis::new(format!("{noun}s")),
            y: Axis::percent(format!("chance to {verb}")),
            xs,
            series: vec![Series::new(format!("chance to {verb}"), values)],
            marks: mark.into_iter().collect(),
            ..Chart::default()
        };
        let points = sizes.iter().zip(curve).map(|(&size, odds)| {
            let Attack { attackers, defenders, .. } = attack.with(army, size);
            Point { attackers, defenders, chances: Chances::new(army.view(odds)) }
        });
        milestones.extend(sure);
        milestones.dedup();
        Self {
            points: points.collect(),
            attack,
            army,
            chart,
            listed: if last < MAX_ROWS { sizes } else { milestones },
        }
    }

    pub fn name(&self) -> &'static str {
        self.file_names()[0].trim_end_matches(".svg")
    }

    fn title(&self) -> String {
        match self.army {
            Army::Attackers => format!("How many do I need against {}?", count(self.attack.defenders.into())),
            Army::Defenders => {
                format!("How many must I leave against {}?", count(self.attack.attackers.into()))
            }
        }
    }

    pub fn sections(&self, digits: Digits) -> impl Iterator<Item = Section> {
        let (&Self { attack, army, .. }, verb) = (self, words(self.army)[1]);
        let caption = match attack.guarantee(army) {
            Some(size) => format!("The smallest army that is guaranteed to {verb} is {}.", army_size(size)),
            None => format!("No army is guaranteed to {verb}."),
        };
        let rows = self.listed.iter().map(|&size| {
            let odds = attack.with(army, size).odds_for(army);
            vec![count(size.into()).into(), digits.success(odds), digits.chance(!odds)]
        });
        let titles = ["Army", if army == Army::Attackers { "Wins" } else { "Holds" }, "Does not"];
        let table = (!self.listed.is_empty())
            .then(|| Section::table(format!("By the number of {}", self.name()), &titles, rows));
        [Section::new(self.title(), Body::Chart(self.chart.clone())).caption(caption)]
            .into_iter()
            .chain(table)
    }

    pub fn file_names(&self) -> [&'static str; 2] {
        match self.army {
            Army::Attackers => ["attackers.svg", "attackers.csv"],
            Army::Defenders => ["defenders.svg", "defenders.csv"],
        }
    }

    pub fn files(&self) -> [String; 2] {
        let guarantee = self.attack.guarantee(self.army).map_or("never".into(), army_size);
        [
            svg::render(&self.chart, &format!("{} Guaranteed: {guarantee}", self.title())),
            Csv::of(&self.points),
        ]
    }
}

/// One of the army, and what it wants.
fn words(army: Army) -> [&'static str; 2] {
    if army == Army::Attackers { ["attacker", "win"] } else { ["defender", "hold"] }
}

/// A guarantee can be past the whole numbers that a float holds.
pub fn army_size(size: u128) -> String {
    if size < 1 << 53 { count(size as u64) } else { format!("about {size:.3e}") }
}
