//! Zones as pages, files and maps.

mod coasts;
mod map;
pub mod places;
mod text_map;
mod view;

use std::f64::consts::PI;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use crate::error::Warning;
use crate::experiment::themes::ThemeCounts;
use crate::globe::zones::{Coverage, Region, Zone, Zones};
use crate::input::nearest;
use crate::render::csv::Csv;
use crate::render::number::{counted, figure, fixed, listed, percent, plain};
use crate::render::page::{Body, Cell, Column, Page, Section, Table};

pub const MAP_FILE: &str = "zones.svg";
pub const FILES: [&str; 3] = [MAP_FILE, "themes.csv", "markers.csv"];

const SPHERE: f64 = 4.0 * PI;
/// In a steradian, on an Earth with a radius of 6,371 km.
const SQUARE_KM: f64 = 6371.0 * 6371.0;

/// Everything that `zones` finds out about a set of markers.
pub struct Atlas<'a> {
    zones: &'a Zones,
    surveyed: Vec<Zone>,
    coverages: Vec<Coverage>,
    counts: ThemeCounts,
    /// The most common first.
    themes: Vec<Theme<'a>>,
}

#[derive(Serialize)]
struct Theme<'a> {
    theme: &'a str,
    markers: usize,
    /// Of the whole globe, sea included.
    area_share: f64,
    mission_share: f64,
    /// Per campaign.
    missions: f64,
    se: f64,
}

impl<'a> Atlas<'a> {
    pub fn new(zones: &'a Zones, counts: ThemeCounts) -> Self {
        let (surveyed, coverages) = zones.survey();
        let all: f64 = counts.by_theme.iter().map(|moments| moments.estimate(1.0).mean).sum();
        let theme = |(index, theme): (usize, &'a String)| {
            let own = zones.markers.iter().filter(|marker| marker.theme == index);
            let missions = counts.by_theme[index].estimate(1.0);
            Theme {
                theme,
                markers: own.clone().count(),
                area_share: own.map(|marker| surveyed[marker.index].area / SPHERE).sum::<f64>().min(1.0),
                mission_share: missions.mean / all,
                missions: missions.mean,
                se: missions.se,
            }
        };
        let mut themes: Vec<Theme> = zones.themes.iter().enumerate().map(theme).collect();
        themes.sort_by(|a, b| b.missions.total_cmp(&a.missions));
        Self { zones, surveyed, coverages, counts, themes }
    }

    fn regions(&self) -> impl Iterator<Item = (&Region, &Coverage)> {
        self.zones.regions.iter().zip(&self.coverages)
    }

    pub fn add_to(&self, page: &mut Page) {
        page.lead.extend(self.lead());
        page.warnings.extend(self.warnings());
        page.sections.extend([text_map::section(self.zones), self.themes_section()]);
        page.sections.extend((!self.coverages.is_empty()).then(|| self.regions_section()));
    }

    fn lead(&self) -> Vec<String> {
        let common = self.themes.iter().take(3).filter(|theme| theme.missions > 0.0);
        let common: Vec<String> =
            common.map(|it| format!("{} ({})", it.theme, percent(it.mission_share, 0))).collect();
        let themes = match common.is_empty() {
            true => "No mission came to the ground.".into(),
            false => format!("Missions most often get {}.", listed(&common)),
        };
        let regions = self.regions().take(3).map(|(region, coverage)| {
            let [missed, spilled] =
                [coverage.missed_share(), coverage.spilled_share()].map(|share| percent(share, 1));
            format!(
                "The markers miss {missed} of the region {}, and spill over it by {spilled} of its area.",
                region.id
            )
        });
        [themes].into_iter().chain(regions).collect()
    }

    fn warnings(&self) -> Vec<Warning> {
        let unknown = self.zones.regions.iter().filter(|region| !self.zones.themes.contains(&region.theme));
        let warning = |region: &Region| {
            let meant = nearest(&region.theme, self.zones.themes.iter().map(String::as_str));
            Warning::new(
                format!(
                    "No marker has the theme `{}`, which the region `{}` should have.",
                    region.theme, region.id
                ),
                meant.map_or("Put markers of that theme inside it.".into(), |meant| {
                    format!("Did you mean `{meant}`?")
                }),
            )
        };
        unknown.map(warning).collect()
    }

    fn themes_section(&self) -> Section {
        let row = |theme: &Theme| {
            let missions = format!("{} ±{}", fixed(theme.missions, 1), fixed(1.96 * theme.se, 1));
            let shares = [theme.area_share, theme.mission_share].map(|share| percent(share, 1));
            [theme.theme.into(), theme.markers.to_string()]
                .into_iter()
                .chain(shares)
                .chain([missions])
                .map(Cell::from)
                .collect()
        };
        let titles = ["markers", "of the globe", "of missions", "missions in a campaign"].map(Column::number);
        let columns = [Column::text("theme")].into_iter().chain(titles).collect();
        let runs = self.counts.by_theme.first().map_or(0, |moments| moments.count());
        Section::new("Themes", Body::Table(Table { columns, rows: self.themes.iter().map(row).collect() })).caption(format!(
            "Areas are exact, and include the sea. Missions are from {}, with 95% intervals; each counts where it \
             first lands or crashes. A site is known only to its cell of 10 degrees, so a city's small zone gets \
             its share by area, even of terror missions.",
            counted(runs, "campaign")
        ))
    }

    fn regions_section(&self) -> Section {
        let row = |(region, coverage): (&Region, &Coverage)| {
            let cells = [
                region.id.clone(),
                region.theme.clone(),
                figure(coverage.area * SQUARE_KM / 1e6),
                percent(coverage.missed_share(), 1),
                largest(&coverage.missed),
                percent(coverage.spilled_share(), 1),
                largest(&coverage.spilled),
            ];
            cells.map(Cell::from).into()
        };
        let (text, number) = (Column::text, Column::number);
        let columns = vec![
            text("region"),
            text("theme"),
            number("million km²"),
            number("missed"),
            text("mostly to"),
            number("spilled"),
            text("mostly by"),
        ];
        Section::new("Regions", Body::Table(Table { columns, rows: self.regions().map(row).collect() })).caption(
            "Missed is the part that gets another theme. Spilled is what the region's own markers take outside \
             it. Both are exact shares of the region's area.",
        )
    }

    pub fn add_to_summary(&self, summary: &mut Value) {
        let region = |(region, coverage): (&Region, &Coverage)| {
            let shares = |parts: &IndexMap<String, f64>| -> IndexMap<String, f64> {
                parts.iter().map(|(name, area)| (name.clone(), area / coverage.area)).collect()
            };
            json!({
                "region": region.id,
                "theme": region.theme,
                "area_km2": coverage.area * SQUARE_KM,
                "missed": coverage.missed_share(),
                "spilled": coverage.spilled_share(),
                "missed_to": shares(&coverage.missed),
                "spilled_by": shares(&coverage.spilled),
            })
        };
        summary["markers"] = self.zones.markers.len().into();
        summary["themes"] = json!(self.themes);
        summary["regions"] = self.regions().map(region).collect();
    }

    /// The texts of [`FILES`].
    pub fn files(&self, title: &str) -> [String; 3] {
        let mut themes = Csv::new(["theme", "markers", "area_share", "mission_share", "missions", "se"]);
        for it in &self.themes {
            let figures = [it.markers as f64, it.area_share, it.mission_share, it.missions, it.se];
            themes.row([it.theme.into()].into_iter().chain(figures.map(plain)));
        }
        let mut markers = Csv::new(["marker", "theme", "latitude", "longitude", "area_km2", "mission_share"]);
        let all = self.counts.by_marker.iter().sum::<u64>() as f64;
        for marker in &self.zones.markers {
            let (area, missions) = (self.surveyed[marker.index].area, self.counts.by_marker[marker.index]);
            let figures = [marker.at.0, marker.at.1, (area * SQUARE_KM).round(), missions as f64 / all];
            markers.row(
                [marker.id.clone(), self.zones.theme_of(marker).into()].into_iter().chain(figures.map(plain)),
            );
        }
        [map::render(self.zones, &self.surveyed, title), themes.finish(), markers.finish()]
    }
}

/// The names of the two largest parts.
fn largest(parts: &IndexMap<String, f64>) -> String {
    let mut parts: Vec<_> = parts.iter().filter(|(_, area)| **area > 0.0).collect();
    parts.sort_by(|a, b| b.1.total_cmp(a.1));
    parts.iter().take(2).map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
}
