//! What lies where on the globe, by the game's four masks, and so where its missions fall.

mod mask;
mod rota;
mod sites;

use mask::{Colour, Mask};
pub use rota::{Errand, Invasion};
pub use sites::{Survey, is_for_campaign};

use super::Feature;
use super::catalogue::Catalogue;
use super::files::{Files, GameFile, MASKS};
use crate::error::Result;

pub const MASK_NAMES: [&str; 4] = ["nations", "terrain", "population", "culture"];
const WATER: Colour = [0, 0, 64];
/// The colours that the terrain, population and culture masks share.
const PALETTE: [Colour; 7] =
    [[128, 255, 255], [255, 128, 0], [255, 0, 0], [128, 128, 255], [128, 255, 0], [0, 0, 255], [128, 0, 128]];
const TERRAINS: [&str; 7] = ["arctic", "desert", "mountain", "tropical", "grass", "cold", "wasted"];
/// The sixth is for a pixel that is land by its terrain, and water by this mask.
const POPULATIONS: [&str; 6] = ["urban", "suburban", "village", "rural", "nopopulation", "water"];
const CULTURES: [&str; 5] = ["western", "eastern", "oriental", "african", "water"];
const COAST_PIXELS: usize = 4;
/// How far each part of a colour may be from a nation's, of 1.
const COLOUR_TOLERANCE: f64 = 0.02;

pub struct Geoscape<'a> {
    /// As [`MASK_NAMES`].
    masks: [Mask; 4],
    nations: Vec<NationColour<'a>>,
    terrains: Vec<(&'a str, Colour)>,
}

/// What decides which battle maps suit a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Land {
    /// An index of [`Geoscape::terrains`]. None for a colour that has no name, which is grass.
    terrain: Option<usize>,
    is_coast: bool,
    population: usize,
    culture: usize,
}

/// The file of each mask of the campaign's `map`, where there is one.
pub fn mask_files<'a>(files: &'a Files, map: &str) -> [Option<&'a GameFile>; 4] {
    MASK_NAMES.map(|mask| {
        ["png", "jpg"].iter().find_map(|ending| files.get(&format!("{MASKS}/{map}_{mask}.{ending}")))
    })
}

impl<'a> Geoscape<'a> {
    pub fn read(files: [&GameFile; 4], catalogue: &'a Catalogue) -> Result<Self> {
        let [nations, terrain, population, culture] =
            files.map(|file| Mask::decode(&file.read()?, &file.shown));
        let defined = catalogue.all("terraindef").take(64).map(|terrain| {
            let part = |key| terrain.body.number(key).unwrap_or(0.0) as u8;
            (terrain.id.as_str(), ["rgbred", "rgbgreen", "rgbblue"].map(part))
        });
        Ok(Self {
            masks: [nations?, terrain?, population?, culture?],
            nations: nation_colours(catalogue),
            terrains: defined.chain(TERRAINS.into_iter().zip(PALETTE)).collect(),
        })
    }

    /// The index of the nation that owns a place, given as shares of the way across and down the map.
    fn nation_at(&self, across: f64, down: f64) -> Option<usize> {
        let pixel = self.masks[0].colour_at(across, down);
        self.nations.iter().position(|nation| nation.owns(pixel))
    }

    /// None at sea.
    fn land_at(&self, across: f64, down: f64) -> Option<Land> {
        let [_, terrain, population, culture] = &self.masks;
        let [x, y] = terrain.pixel_at(across, down);
        let colour = terrain.colour([x, y]).filter(|&colour| colour != WATER)?;
        let [left, above] = [x, y].map(|at| at.wrapping_sub(COAST_PIXELS));
        let around = [[left, y], [x + COAST_PIXELS, y], [x, above], [x, y + COAST_PIXELS]];
        let class = |mask: &Mask, names: &[&str], default| match mask.colour_at(across, down) {
            WATER => names.len() - 1,
            colour => PALETTE[..names.len() - 1].iter().position(|&known| known == colour).unwrap_or(default),
        };
        Some(Land {
            terrain: self.terrains.iter().position(|&(_, known)| known == colour),
            is_coast: around.into_iter().any(|pixel| terrain.colour(pixel) == Some(WATER)),
            population: class(population, &POPULATIONS, 4),
            culture: class(culture, &CULTURES, 0),
        })
    }

    fn terrain_name(&self, land: Land) -> &str {
        land.terrain.map_or("grass", |terrain| self.terrains[terrain].0)
    }
}

pub struct NationColour<'a> {
    pub id: &'a str,
    /// From 0 to 1.
    parts: [f64; 3],
    tolerance: f64,
}

impl NationColour<'_> {
    pub fn owns(&self, pixel: Colour) -> bool {
        let is_near = |(part, own): (u8, f64)| (f64::from(part) / 255.0 - own).abs() <= self.tolerance;
        pixel.into_iter().zip(self.parts).all(is_near)
    }
}

/// Scripts of 2.4 write a colour's parts up to 255, and want an exact match.
pub fn nation_colours(catalogue: &Catalogue) -> Vec<NationColour<'_>> {
    let colours = || catalogue.all("nation").map(|nation| (nation.id.as_str(), nation.body.numbers("color")));
    let is_of_bytes = colours().any(|(_, parts)| parts.iter().any(|&part| part > 1.0));
    let scale = if is_of_bytes { 255.0 } else { 1.0 };
    let tolerance =
        if is_of_bytes && !catalogue.has(Feature::NearColours) { 0.5 / 255.0 } else { COLOUR_TOLERANCE };
    let parts = |written: &[f64]| written.first_chunk().unwrap_or(&[0.0; 3]).map(|part| part / scale);
    colours().map(|(id, written)| NationColour { id, parts: parts(written), tolerance }).collect()
}

/// Whether a file of that name could be some campaign's mask.
pub fn is_mask(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    name.starts_with(MASKS) && MASK_NAMES.iter().any(|mask| stem.ends_with(mask))
}
