//! The result of `sensitivity`, as JSON and CSV.

use std::path::Path;

use serde::Serialize;

use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::commands::lineup::{Lineup, Seat};
use crate::error::Result;
use crate::experiment::{Effect, Sensitivity};
use crate::render::csv::Csv;
use crate::render::number::counted;
use crate::render::page::Page;
use crate::scenario::facts::Reach;

pub const FILE: &str = "sensitivity.csv";

#[derive(Serialize)]
pub struct Ranking {
    #[serde(flatten)]
    about: About,
    metric: String,
    /// That of the first case.
    base: Option<Base>,
    cases: Vec<Base>,
    /// An entry for each key in each case.
    keys: Vec<Entry>,
    #[serde(skip)]
    page: Page,
    #[serde(skip)]
    is_partial: bool,
}

/// With nothing changed.
#[derive(Clone, Serialize)]
struct Base {
    player: String,
    difficulty: String,
    value: f64,
    se: f64,
    low: f64,
    high: f64,
    met: f64,
    lost: f64,
}

/// The fields are the columns of the CSV file too. Those with `met` are until each campaign ends.
#[derive(Serialize)]
struct Entry {
    key: String,
    runs: u64,
    value: f64,
    from: f64,
    to: f64,
    effect: f64,
    se: f64,
    low: f64,
    high: f64,
    /// The metric's change in percent for each percent of the key.
    elasticity: f64,
    lost_from: f64,
    lost_to: f64,
    clear: bool,
    reach: Reach,
    met_effect: f64,
    met_low: f64,
    met_high: f64,
    player: String,
    difficulty: String,
}

impl Entry {
    fn new(Effect { nudge, change, fates, .. }: &Effect, base: f64, seat: &Seat) -> Self {
        let (effect, met, [from, to]) = (change.horizon, change.met.unwrap_or(change.horizon), nudge.ends);
        let ([low, high], [met_low, met_high]) = (effect.interval(), met.interval());
        let known = |figure| if change.met.is_some() { figure } else { f64::NAN };
        Self {
            key: nudge.key.clone(),
            runs: effect.runs,
            value: nudge.value,
            from,
            to,
            effect: effect.mean,
            se: effect.se,
            low,
            high,
            elasticity: if nudge.value == 0.0 {
                f64::NAN
            } else {
                effect.mean / base * nudge.value / (to - from)
            },
            lost_from: fates[0][0],
            lost_to: fates[1][0],
            clear: effect.excludes_zero(),
            reach: nudge.reach,
            met_effect: known(met.mean),
            met_low: known(met_low),
            met_high: known(met_high),
            player: seat.player.clone(),
            difficulty: seat.level.clone(),
        }
    }
}

impl Ranking {
    pub fn new(lineup: &Lineup, studies: &[Sensitivity], metric: &str, page: Page, is_partial: bool) -> Self {
        let (mut cases, mut keys) = (Vec::new(), Vec::new());
        for (study, seat) in studies.iter().zip(&lineup.seats) {
            let Some((base, lost)) = study.base else { continue };
            let (value, [low, high]) = (base.horizon.mean, base.horizon.interval());
            let (player, difficulty, met) =
                (seat.player.clone(), seat.level.clone(), base.met.map_or(f64::NAN, |it| it.mean));
            cases.push(Base {
                player,
                difficulty,
                value,
                se: base.horizon.se,
                low,
                high,
                met,
                lost: lost.mean,
            });
            keys.extend(study.effects.iter().map(|effect| Entry::new(effect, value, seat)));
        }
        let about = About::new(&lineup.first, Some(lineup.first.config().runs));
        Self { about, metric: metric.into(), base: cases.first().cloned(), cases, keys, page, is_partial }
    }
}

impl Answer for Ranking {
    fn page(&self) -> Page {
        self.page.clone()
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        Ok(vec![File::new(FILE, Csv::of(&self.keys))])
    }

    fn cut_short_after(&self) -> Option<String> {
        self.is_partial
            .then(|| format!("{}, not all with every campaign", counted(self.keys.len() as u64, "key")))
    }
}
