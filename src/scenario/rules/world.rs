//! The nations, their land and their staff.

use std::sync::{Arc, LazyLock};

use super::Fault;
use super::shared::Shared;
use crate::error::Error;
use crate::globe::{LatLon, SiteRow, Sites, Weighted};
use crate::scenario::config::{Config, StaffConfig, StaffKindConfig};
use crate::scenario::presets::{SITE_DENSITY, STOCK_SITES};
use crate::units::NationId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaffKind {
    Soldier,
    Scientist,
    Worker,
    Pilot,
}

/// Soldiers, scientists, workers and pilots.
pub const STAFF_KINDS: usize = 4;

impl StaffConfig {
    pub fn kinds(&self) -> [&StaffKindConfig; STAFF_KINDS] {
        [&self.soldiers, &self.scientists, &self.workers, &self.pilots]
    }
}

pub struct Nation {
    pub funding: f32,
    pub staff: [f32; STAFF_KINDS],
    /// The civilians at a crash site on its land.
    pub civilians: Weighted<u8>,
}

impl Nation {
    pub(super) fn all(config: &Config) -> Result<Vec<Self>, Fault> {
        let nations = config.nations.iter().map(|(id, nation)| {
            let population = nation.population.unwrap_or(config.sites.population);
            Ok(Self {
                funding: nation.funding as f32,
                staff: [nation.soldiers, nation.scientists, nation.workers, nation.pilots]
                    .map(|count| count as f32),
                civilians: civilians(config, &format!("nations.{id}.population"), population)?,
            })
        });
        nations.collect()
    }
}

pub fn civilians(config: &Config, key: &str, weights: [f64; 5]) -> Result<Weighted<u8>, Fault> {
    Weighted::new(config.sites.civilians.into_iter().zip(weights)).ok_or_else(|| {
        let error = Error::input(format!("every weight of `{key}` is 0")).help("raise at least one");
        Fault::among(&[key, "sites.population"], error)
    })
}

pub fn site_rows(config: &Config) -> Result<Arc<Vec<SiteRow>>, Fault> {
    static STOCK: LazyLock<Result<Arc<Vec<SiteRow>>, Error>> =
        LazyLock::new(|| SiteRow::parse_all(STOCK_SITES, SITE_DENSITY).map(Arc::new));
    let rows = match config.sites.density.as_str() {
        STOCK_SITES => STOCK.clone(),
        text => SiteRow::parse_all("sites.density", text).map(Arc::new),
    };
    rows.map_err(|error| Fault::new("sites.density", error))
}

pub fn sites(config: &Config, rows: &[SiteRow], hosts: &[Option<NationId>]) -> Sites {
    type Terms = (String, Vec<Option<NationId>>, usize, u64);
    static SHARED: Shared<Terms, Sites> = Shared::new(8);
    let (nations, land_share) = (config.nations.len(), config.sites.land_share);
    let terms = (config.sites.density.clone(), hosts.to_vec(), nations, land_share.to_bits());
    Sites::clone(&SHARED.get(terms, || Sites::new(rows, hosts, nations, land_share)))
}

/// A row is the last nation's that claims its cell, or else that of the nation it names, if there is one.
pub fn site_hosts(config: &Config, rows: &[SiteRow]) -> Vec<Option<NationId>> {
    let holds = |[LatLon(south, west), LatLon(north, east)]: [LatLon; 2], LatLon(latitude, longitude)| {
        // A box whose west edge is east of its east edge crosses the date line.
        let is_across = if west <= east {
            (west..=east).contains(&longitude)
        } else {
            longitude >= west || longitude <= east
        };
        is_across && (south.min(north)..=north.max(south)).contains(&latitude)
    };
    let host = |row: &SiteRow| {
        (config
            .nations
            .values()
            .rposition(|nation| nation.regions.iter().any(|&region| holds(region, row.centre()))))
        .or_else(|| config.nations.get_index_of(&row.nation))
        .or_else(|| config.nations.keys().position(|id| id.eq_ignore_ascii_case(&row.nation)))
        .map(NationId::from)
    };
    rows.iter().map(host).collect()
}

/// Happiness is held in `f32`, as in the game. Without that quirk, a margin absorbs its rounding.
pub fn min_happiness(config: &Config) -> f32 {
    config.loss.min_happiness as f32 - if config.quirks.rounded_happiness { 0.0 } else { 5e-6 }
}

pub fn nations_to_lose(config: &Config) -> usize {
    let share = config.loss.nation_share * config.nations.len() as f64;
    let nations =
        if config.quirks.loss_at_exact_share { (share - 1e-9).ceil() } else { (share + 1e-9).floor() + 1.0 };
    (nations as usize).clamp(1, config.nations.len())
}
