//! Where a run's missions fall, and what the player's radars cover.

use crate::experiment::Results;
use crate::globe::{CELL_DEGREES, LatLon, SiteKind};
use crate::render::page::{Body, MapCell, MapRadar, Section, WorldMap};
use crate::scenario::config::MissionKind;
use crate::scenario::rules::{Post, Rules};

pub fn section(results: &Results) -> Section {
    let rules = results.scenario.rules();
    let cover = match rules.config.player.global_radar {
        true => "This player's radar covers the whole globe.",
        false => "Circles are the detection ranges of the player's bases and towers, once all are built.",
    };
    let map = WorldMap { cell_degrees: CELL_DEGREES.into(), cells: cells(results), radars: radars(rules) };
    Section::new("Sites and radar cover", Body::WorldMap(map))
        .caption(format!("Each cell's share of mission sites, for this run's mix of missions. {cover}"))
}

fn cells(results: &Results) -> Vec<MapCell> {
    let (rules, metrics) = (results.scenario.rules(), results.metrics());
    let mut missions = [0.0; 6];
    for (category, metric) in rules.categories.iter().zip(metrics.family(&metrics.missions_by_category)) {
        let kind = match category.kind {
            MissionKind::Recon => SiteKind::Recon,
            MissionKind::Harvest => SiteKind::Harvest,
            MissionKind::Terror => SiteKind::City,
            MissionKind::Xvi => SiteKind::Xvi,
            MissionKind::Building | MissionKind::Supply => SiteKind::Land,
            MissionKind::BaseAttack | MissionKind::Intercept => continue,
        };
        missions[kind as usize] += results.total_of(metric).mean;
    }
    let mut cells = std::collections::BTreeMap::<(i32, i32), MapCell>::new();
    for row in rules.site_rows.iter() {
        let cell = cells.entry((row.south, row.west)).or_insert_with(|| {
            let centre = row.centre().point();
            let host = rules
                .sites
                .likeliest_host(centre)
                .and_then(|host| rules.config.nations.get_index(host.into()));
            let nation = host
                .map_or("no nation", |(id, nation)| if nation.name.is_empty() { id } else { &nation.name });
            MapCell {
                south: row.south.into(),
                west: row.west.into(),
                nation: nation.into(),
                land: rules.sites.land_share_at(centre).into(),
                share: 0.0,
            }
        });
        cell.share += row.shares.iter().zip(missions).map(|(share, missions)| share * missions).sum::<f64>();
    }
    let all = cells.values().map(|cell| cell.share).sum::<f64>().max(f64::MIN_POSITIVE);
    cells.into_values().map(|cell| MapCell { share: cell.share / all, ..cell }).collect()
}

fn radars(rules: &Rules) -> Vec<MapRadar> {
    let radar = |name: String, post: &Post| {
        let LatLon(latitude, longitude) = post.place.lat_lon();
        MapRadar { name, latitude, longitude, range: post.detect.in_degrees() }
    };
    let (start, mut radars) = (&rules.start, Vec::new());
    radars.extend((1..).zip(&start.bases).map(|(number, base)| radar(format!("base {number}"), &base.0)));
    radars.extend(start.towers.iter().map(|tower| radar("tower".into(), tower)));
    for (number, base) in (1..).zip(&rules.player.bases) {
        if number > start.bases.len() {
            radars.push(radar(format!("base {number}, from day {}", base.day.0), &base.post));
        }
        radars.extend(base.towers.iter().map(|tower| radar(format!("tower of base {number}"), tower)));
    }
    radars
}
