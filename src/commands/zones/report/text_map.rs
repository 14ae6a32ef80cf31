//! The themes of the land, as a map of characters.

use super::MAP_FILE;
use super::coasts::Coasts;
use crate::globe::LatLon;
use crate::globe::zones::Zones;
use crate::render::page::{Body, Section};

const COLUMNS: u32 = 96;
/// Signs that suit the stock themes. Other themes take letters in turn.
const SIGNS: [(&str, char); 10] = [
    ("city", '@'),
    ("farmland", '='),
    ("desert", '.'),
    ("grassland", '"'),
    ("forest", '%'),
    ("jungle", '&'),
    ("mountain", '^'),
    ("tundra", '-'),
    ("ice", '*'),
    ("coast", '~'),
];

pub fn section(zones: &Zones) -> Section {
    let mut letters = ('A'..='Z').chain('a'..='z');
    let sign =
        |theme: &String| SIGNS.iter().find(|it| it.0 == theme).map(|it| it.1).or_else(|| letters.next());
    let signs: Vec<Option<char>> = zones.themes.iter().map(sign).collect();
    let coasts = Coasts::sketch();
    let line = |latitude: i32| {
        let place =
            |column| LatLon(latitude.into(), (f64::from(column) + 0.5) * 360.0 / f64::from(COLUMNS) - 180.0);
        let sign = |place| {
            zones.nearest(place).filter(|_| coasts.is_land(place)).map(|it| signs[it.theme].unwrap_or('?'))
        };
        (0..COLUMNS).map(|column| sign(place(column)).unwrap_or(' ')).collect::<String>()
    };
    let lines: Vec<String> = (-52..=80).rev().step_by(6).map(line).collect();
    let key: Vec<String> = zones
        .themes
        .iter()
        .zip(&signs)
        .filter_map(|(theme, sign)| Some(format!("{}\u{a0}{theme}", (*sign)?)))
        .collect();
    Section::new("The land, roughly", Body::Code(lines.join("\n")))
        .caption(format!("{}. The file {MAP_FILE} draws every border.", key.join("   ")))
}
