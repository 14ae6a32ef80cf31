//! Zones as pages, files and maps.

mod coasts;
mod map;
pub mod places;
mod text_map;
mod view;

use std::f64::consts::PI;

use indexmap::IndexMap;
use serde::Serialize;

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
#[derive(Serialize)]
pub struct Atlas {
    markers: usize,
    /// The most common first.
    themes: Vec<Theme>,
    regions: Vec<Fit>,
    #[serde(skip)]
    surveyed: Vec<Zone>,
    #[serde(skip)]
    counts: ThemeCounts,
}

#[derive(Serialize)]
struct Theme {
    theme: String,
    markers: usize,
    /// Of the whole globe, sea included.
    area_share: f64,
    mission_share: f64,
    /// Per campaign.
    missions: f64,
    se: f64,
    #[serde(skip)]
    margin: f64,
}

/// How well the markers cover a region, in shares of its area.
#[derive(Serialize)]
struct Fit {
    region: String,
    theme: String,
    area_km2: f64,
    missed: f64,
    spilled: f64,
    missed_to: IndexMap<String, f64>,
    spilled_by: IndexMap<String, f64>,
}

impl Fit {
    fn new((region, coverage): (&Region, &Coverage)) -> Self {
        let shares = |parts: &IndexMap<String, f64>| {
            parts.iter().map(|(name, area)| (name.clone(), area / coverage.area)).collect()
        };
        Self {
            region: region.id.clone(),
            theme: region.theme.clone(),
            area_km2: coverage.area * SQUARE_KM,
            missed: coverage.missed_share(),
            spilled: coverage.spilled_share(),
            missed_to: shares(&coverage.missed),
            spilled_by: shares(&coverage.spilled),
        }
    }
}

impl Atlas {
    pub fn new(zones: &Zones, counts: ThemeCounts) -> Self {
        let (surveyed, coverages) = zones.survey();
        let all: f64 = counts.by_theme.iter().map(|moments| moments.amount(1.0).mean).sum();
        let theme = |(index, theme): (usize, &String)| {
            let own = zones.markers.iter().filter(|marker| marker.theme == index);
            let missions = counts.by_theme[index].amount(1.0);
            Theme {
                theme: theme.clone(),
                markers: own.clone().count(),
                area_share: own.map(|marker| surveyed[marker.index].area / SPHERE).sum::<f64>().min(1.0),
                mission_share: missions.mean / all,
                missions: missions.mean,
                se: missions.se,
                margin: missions.margin(),
            }
        };
        let mut themes: Vec<Theme> = zones.themes.iter().enumerate().map(theme).collect();
        themes.sort_by(|a, b| b.missions.total_cmp(&a.missions));
        let regions = zones.regions.iter().zip(&coverages).map(Fit::new).collect();
        Self { markers: zones.markers.len(), themes, regions, surveyed, counts }
    }

    pub fn add_to(&self, zones: &Zones, page: &mut Page) {
        page.lead.extend(self.lead());
        page.warnings.extend(Self::warnings(zones));
        page.sections.extend([text_map::section(zones), self.themes_section()]);
        page.sections.extend((!self.regions.is_empty()).then(|| self.regions_section()));
    }

    fn lead(&self) -> Vec<String> {
        let common = self.themes.iter().take(3).filter(|theme| theme.missions > 0.0);
        let common: Vec<String> =
            common.map(|it| format!("{} ({})", it.theme, percent(it.mission_share, 0))).collect();
        let themes = match common.is_empty() {
            true => "No mission came to the ground.".into(),
            false => format!("Missions most often get {}.", listed(&common)),
        };
        let regions = self.regions.iter().take(3).map(|fit| {
            let [missed, spilled] = [fit.missed, fit.spilled].map(|share| percent(share, 1));
            format!(
                "The markers miss {missed} of the region {}, and spill over it by {spilled} of its area.",
                fit.region
            )
        });
        [themes].into_iter().chain(regions).collect()
    }

    fn warnings(zones: &Zones) -> Vec<Warning> {
        let unknown = zones.regions.iter().filter(|region| !zones.themes.contains(&region.theme));
        let warning = |region: &Region| {
            let meant = nearest(&region.theme, zones.themes.iter().map(String::as_str));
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
            let missions = format!("{} ±{}", fixed(theme.missions, 1), fixed(theme.margin, 1));
            let shares = [theme.area_share, theme.mission_share].map(|share| percent(share, 1));
            [theme.theme.clone(), theme.markers.to_string()]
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
        let row = |fit: &Fit| {
            let cells = [
                fit.region.clone(),
                fit.theme.clone(),
                figure(fit.area_km2 / 1e6),
                percent(fit.missed, 1),
                largest(&fit.missed_to),
                percent(fit.spilled, 1),
                largest(&fit.spilled_by),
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
        Section::new("Regions", Body::Table(Table { columns, rows: self.regions.iter().map(row).collect() })).caption(
            "Missed is the part that gets another theme. Spilled is what the region's own markers take outside \
             it. Both are exact shares of the region's area.",
        )
    }

    /// The texts of [`FILES`].
    pub fn files(&self, zones: &Zones, title: &str) -> [String; 3] {
        let mut themes = Csv::new(["theme", "markers", "area_share", "mission_share", "missions", "se"]);
        for it in &self.themes {
            let figures = [it.markers as f64, it.area_share, it.mission_share, it.missions, it.se];
            themes.row([it.theme.clone()].into_iter().chain(figures.map(plain)));
        }
        let mut markers = Csv::new(["marker", "theme", "latitude", "longitude", "area_km2", "mission_share"]);
        let all = self.counts.by_marker.iter().sum::<u64>() as f64;
        for marker in &zones.markers {
            let (area, missions) = (self.surveyed[marker.index].area, self.counts.by_marker[marker.index]);
            let figures = [marker.at.0, marker.at.1, (area * SQUARE_KM).round(), missions as f64 / all];
            markers.row(
                [marker.id.clone(), zones.theme_of(marker).into()].into_iter().chain(figures.map(plain)),
            );
        }
        [map::render(zones, &self.surveyed, title), themes.finish(), markers.finish()]
    }
}

/// The names of the two largest parts.
fn largest(parts: &IndexMap<String, f64>) -> String {
    let mut parts: Vec<_> = parts.iter().filter(|(_, area)| **area > 0.0).collect();
    parts.sort_by(|a, b| b.1.total_cmp(a.1));
    parts.iter().take(2).map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
}
