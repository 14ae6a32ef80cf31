//! A shape that one theme should cover, and how well the markers do.

use indexmap::IndexMap;

use super::{Marker, Polygon, Vector};
use crate::error::{Error, Result};
use crate::globe::LatLon;

/// Less than this many steradians, about 40 square metres, is rounding.
const NO_AREA: f64 = 1e-12;

#[derive(Clone, Debug)]
pub struct Region {
    pub id: String,
    pub theme: String,
    pub shape: Polygon,
}

impl Region {
    /// The corners may run either way round, and the last may repeat the first.
    pub fn new(id: &str, theme: &str, outline: &[LatLon]) -> Result<Self> {
        let mut corners: Vec<(usize, Vector)> =
            (1..).zip(outline.iter().map(|&corner| corner.into())).collect();
        corners.dedup_by(|next, kept| next.1.is_at(kept.1));
        if let [(_, first), .., (_, last)] = corners[..]
            && first.is_at(last)
        {
            corners.pop();
        }
        let (numbers, corners): (Vec<usize>, Vec<Vector>) = corners.into_iter().unzip();
        let refuse =
            |fault: &str, help| Err(Error::input(format!("the outline of `{id}` {fault}")).help(help));
        if corners.len() < 3 {
            return refuse(
                "has fewer than 3 different corners",
                "add corners, each as [latitude, longitude]",
            );
        }
        if !fits_in_a_hemisphere(&corners) {
            return refuse("does not fit in one half of the globe", "split it into smaller regions");
        }
        let shape = Polygon::new(corners);
        if let Some([first, second]) = shape.crossing().map(|sides| sides.map(|side| numbers[side])) {
            let fault =
                format!("crosses itself: the side from corner {first} meets the side from corner {second}");
            return refuse(&fault, "list the corners in order around the region");
        }
        if shape.area() < NO_AREA {
            return refuse("encloses no area", "move a corner off the line of the others");
        }
        Ok(Self { id: id.into(), theme: theme.into(), shape })
    }
}

/// Looks for a centre with every corner within 90 degrees, by stepping toward the farthest corner
/// (Gilbert's method). Past about 88 degrees it may give up.
fn fits_in_a_hemisphere(corners: &[Vector]) -> bool {
    let mut centre = corners[0];
    for _ in 0..2000 {
        let Some(&farthest) = corners.iter().min_by(|a, b| a.dot(centre).total_cmp(&b.dot(centre))) else {
            break;
        };
        if farthest.dot(centre) > 1e-6 {
            return true;
        }
        let way = farthest - centre;
        centre = centre + way * (-centre.dot(way) / way.dot(way));
    }
    false
}

/// Areas are in steradians.
#[derive(Clone, Debug)]
pub struct Coverage {
    pub area: f64,
    /// The parts of the region that get another theme, by that theme.
    pub missed: IndexMap<String, f64>,
    /// For each marker of the right theme whose zone reaches into the region, the part that lies outside.
    pub spilled: IndexMap<String, f64>,
}

impl Coverage {
    pub(super) fn new(region: &Region) -> Self {
        Self { area: region.shape.area(), missed: IndexMap::new(), spilled: IndexMap::new() }
    }

    /// Counts a marker whose zone has the area `whole`, of which `inside` is in the region.
    pub(super) fn add(&mut self, region: &Region, marker: &Marker, theme: &str, inside: f64, whole: f64) {
        if inside < NO_AREA {
            return;
        }
        if theme == region.theme {
            self.spilled.insert(
                marker.id.clone(),
                Some(whole - inside).filter(|&rest| rest > NO_AREA).unwrap_or(0.0),
            );
        } else {
            *self.missed.entry(theme.into()).or_default() += inside;
        }
    }

    pub fn missed_share(&self) -> f64 {
        if self.spilled.is_empty() { 1.0 } else { self.share_of(&self.missed) }
    }

    /// As a share of the region's own area, so it may pass 1.
    pub fn spilled_share(&self) -> f64 {
        self.share_of(&self.spilled)
    }

    fn share_of(&self, parts: &IndexMap<String, f64>) -> f64 {
        parts.values().fold(0.0, |sum, part| sum + part) / self.area
    }
}
