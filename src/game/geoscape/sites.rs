//! The shares of sites by cell and nation. The game picks a battle map, then a place that suits it.

use std::collections::{BTreeMap, BTreeSet};

use super::{CULTURES, Geoscape, Invasion, Land, POPULATIONS};
use crate::game::catalogue::Catalogue;
use crate::game::script::Body;

const CELL_DEGREES: f64 = 10.0;
/// The most points sampled across and down the globe.
const MAX_SAMPLES: [usize; 2] = [2048, 1024];
const MAX_MAPS: usize = 2000;

/// A cell's south-west corner, and the index of a nation with land in it.
type Patch = (i32, i32, Option<usize>);

/// Where missions fall, worked out from the masks.
#[derive(Debug)]
pub struct Survey {
    /// The south-west corner, the nation if any, and the share of recon, harvest, subversion and XVI sites,
    /// of cities and of all land.
    pub rows: Vec<(i32, i32, Option<String>, [f64; 6])>,
    /// The share of the globe that is land.
    pub land_share: f64,
    /// The shares of urban, suburban, village, rural and empty land in each nation.
    pub populations: BTreeMap<String, [f64; 5]>,
    /// The same among the sites of recon missions.
    pub site_population: [f64; 5],
}

impl Survey {
    pub fn new(geoscape: &Geoscape, catalogue: &Catalogue, invasion: &Invasion) -> Self {
        let areas = areas(geoscape);
        let mut area_of: BTreeMap<Land, f64> = BTreeMap::new();
        areas.iter().for_each(|(&(_, land), area)| *area_of.entry(land).or_default() += area);
        let land_share: f64 = area_of.values().sum();
        let maps = campaign_maps(geoscape, catalogue, &area_of);
        let dealt = invasion.deal(&Vec::from_iter(maps.iter().map(|map| &map.ufos)));
        let densities = Vec::from_iter(dealt[..4].iter().map(|counts| density(&maps, counts, &area_of)));

        let name = |nation: Option<usize>| nation.map(|nation| geoscape.nations[nation].id.to_owned());
        let mut shares: BTreeMap<Patch, [f64; 6]> = BTreeMap::new();
        let mut populations: BTreeMap<String, [f64; 5]> = BTreeMap::new();
        let mut site_population = [0.0; 5];
        for (&(patch, land), area) in &areas {
            let shares = shares.entry(patch).or_default();
            shares.iter_mut().zip(&densities).for_each(|(share, density)| *share += area * density[&land]);
            shares[5] += area / land_share;
            let class = land.population.min(4);
            site_population[class] += area * densities[0][&land];
            name(patch.2)
                .into_iter()
                .for_each(|nation| populations.entry(nation).or_default()[class] += area);
        }
        for classes in populations.values_mut() {
            let total: f64 = classes.iter().sum();
            *classes = classes.map(|area| area / total);
        }
        let cities: Vec<Patch> = catalogue.all("city").map(|city| city_patch(geoscape, &city.body)).collect();
        cities.iter().for_each(|&patch| shares.entry(patch).or_default()[4] += 1.0 / cities.len() as f64);
        let rows =
            shares.into_iter().map(|((south, west, nation), shares)| (south, west, name(nation), shares));
        Self { rows: rows.collect(), land_share, populations, site_population }
    }

    /// A nation's share of each kind of site.
    pub fn shares_of(&self, nation: Option<&str>) -> [f64; 6] {
        let rows = || self.rows.iter().filter(|row| row.2.as_deref() == nation);
        std::array::from_fn(|kind| rows().fold(0.0, |sum, row| sum + row.3[kind]))
    }
}

fn patch_at(geoscape: &Geoscape, across: f64, down: f64) -> Patch {
    let corner = |share: f64, span: f64| {
        let cell = (share * span / CELL_DEGREES).floor().clamp(0.0, span / CELL_DEGREES - 1.0);
        (cell * CELL_DEGREES - span / 2.0) as i32
    };
    (corner(1.0 - down, 180.0), corner(across, 360.0), geoscape.nation_at(across, down))
}

/// Scripts count longitude to the west.
fn city_patch(geoscape: &Geoscape, city: &Body) -> Patch {
    let [west, north] = city.numbers("pos").first_chunk().copied().unwrap_or_default();
    patch_at(geoscape, ((180.0 - west) / 360.0).rem_euclid(1.0), (90.0 - north) / 180.0)
}

/// The share of the globe that each kind of land takes up in each patch.
fn areas(geoscape: &Geoscape) -> BTreeMap<(Patch, Land), f64> {
    let finest = |size: fn(&super::Mask) -> usize| geoscape.masks.iter().map(size).max().unwrap_or_default();
    let columns = finest(|mask| mask.width).clamp(360, MAX_SAMPLES[0]);
    let rows = finest(|mask| mask.height).clamp(180, MAX_SAMPLES[1]);
    let mut areas = BTreeMap::new();
    for row in 0..rows {
        let share_above =
            |row: usize| (1.0 - libm::cos(std::f64::consts::PI * row as f64 / rows as f64)) / 2.0;
        let area = (share_above(row + 1) - share_above(row)) / columns as f64;
        let down = (row as f64 + 0.5) / rows as f64;
        for across in (0..columns).map(|column| (column as f64 + 0.5) / columns as f64) {
            if let Some(land) = geoscape.land_at(across, down) {
                *areas.entry((patch_at(geoscape, across, down), land)).or_default() += area;
            }
        }
    }
    areas
}

struct BattleMap<'a> {
    ufos: BTreeSet<&'a str>,
    suits: Vec<Land>,
}

pub fn is_for_campaign(map: &Body) -> bool {
    map.flag("storyrelated") != Some(true)
        && ["campaign", "singleplayer"].iter().all(|key| map.flag(key) != Some(false))
}

/// The maps that a mission can be given, and that have somewhere to be.
fn campaign_maps<'a>(
    geoscape: &Geoscape,
    catalogue: &'a Catalogue,
    lands: &BTreeMap<Land, f64>,
) -> Vec<BattleMap<'a>> {
    let battle_map = |map: &'a Body| {
        let [ufos, terrains, cultures, populations] =
            ["ufos", "terrains", "cultures", "populations"].map(|key| map.list(key).collect::<BTreeSet<_>>());
        let allows = |listed: &BTreeSet<&str>, name: &str| {
            listed.is_empty() || listed.contains(name) || listed.contains("Any")
        };
        let suits = lands.keys().copied().filter(|&land| {
            (allows(&terrains, geoscape.terrain_name(land)) || land.is_coast && terrains.contains("coast"))
                && allows(&cultures, CULTURES[land.culture])
                && allows(&populations, POPULATIONS[land.population])
        });
        BattleMap { ufos, suits: suits.collect() }
    };
    let maps = catalogue.all("mapdef").map(|map| &map.body).filter(|map| is_for_campaign(map)).take(MAX_MAPS);
    maps.map(battle_map).filter(|map| !map.suits.is_empty()).collect()
}

/// The share of such missions' sites per area, on each kind of land. With no map to go by, it is even.
fn density(maps: &[BattleMap], counts: &[f64], areas: &BTreeMap<Land, f64>) -> BTreeMap<Land, f64> {
    let mut density: BTreeMap<Land, f64> = areas.keys().map(|&land| (land, 0.0)).collect();
    for (map, count) in maps.iter().zip(counts) {
        let area: f64 = map.suits.iter().map(|land| areas[land]).sum();
        map.suits.iter().for_each(|&land| *density.entry(land).or_default() += count / area);
    }
    let total: f64 = density.iter().map(|(land, density)| density * areas[land]).sum();
    let even = 1.0 / areas.values().sum::<f64>();
    density.values_mut().for_each(|density| *density = if total > 0.0 { *density / total } else { even });
    density
}
