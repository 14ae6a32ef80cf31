//! One duel, seen from above its base.

use indexmap::IndexMap;

use super::story::Line;
use crate::campaign::sky::{Note, Party, Sky};
use crate::globe::zones::Vector;
use crate::render::page::{Ring, Spot, Track, Tracks};

const MOST_POINTS: usize = 400;

/// A craft's number, or `None` for the UFO.
type Flyer = Option<u32>;

/// Follows a sky from stride to stride.
#[derive(Default)]
pub struct Plotter {
    tracks: IndexMap<Flyer, Vec<[f64; 2]>>,
    /// For each note so far: whose track it belongs on, what it is, and where.
    spots: Vec<Option<(Flyer, &'static str, [f64; 2])>>,
}

/// Degrees east and north, with every distance and bearing from the base true. The base is at 0, 0.
fn from_base(Vector([towards, east, north]): Vector) -> [f64; 2] {
    let aside = east.hypot(north);
    let stretch = if aside > 0.0 { aside.atan2(towards).to_degrees() / aside } else { 0.0 };
    [east * stretch, north * stretch]
}

impl Plotter {
    pub fn watch(&mut self, sky: &Sky) {
        let ufos = sky.ufos().iter().map(|ufo| (None, ufo.course.place));
        for (flyer, place) in
            ufos.chain(sky.craft().iter().map(|craft| (Some(craft.id.0), craft.course.place)))
        {
            let start = || if flyer.is_some() { vec![[0.0; 2]] } else { Vec::new() };
            self.tracks.entry(flyer).or_insert_with(start).push(from_base(place));
        }
        let flyer = |party| if let Party::Craft(id) = party { Some(id.0) } else { None };
        for &(_, note) in &sky.notes[self.spots.len()..] {
            let (who, kind, end) = match note {
                Note::Fired { by, .. } => (flyer(by), Some("shot"), None),
                Note::Hit { target, .. } => (flyer(target), Some("hit"), None),
                Note::UfoDown { place, .. } => (None, Some("down"), Some(from_base(place))),
                Note::CraftDown { craft, place, .. } => (Some(craft.0), Some("down"), Some(from_base(place))),
                Note::Engaged { .. } | Note::Resumed(_) => (None, Some("turn"), None),
                Note::TurnedHome { craft, .. } => (Some(craft.0), Some("turn"), None),
                Note::Landed { craft, .. } => (Some(craft.0), None, Some([0.0; 2])),
                _ => (None, None, None),
            };
            let track = self.tracks.entry(who).or_default();
            track.extend(end);
            self.spots.push(kind.zip(track.last()).map(|(kind, &at)| (who, kind, at)));
        }
    }

    /// `story` is the same fight's.
    pub fn map(&self, story: &[Line], radar_degrees: f64, name: impl Fn(Flyer) -> String) -> Tracks {
        let track = |(&flyer, points): (&Flyer, &Vec<[f64; 2]>)| {
            let spot = |line: &Line| {
                let (_, kind, at) = (*self.spots.get(line.place)?).filter(|spot| spot.0 == flyer)?;
                Some(Spot { at, kind, text: format!("{}: {}", line.when, line.what) })
            };
            let step = points.len().div_ceil(MOST_POINTS).max(1);
            let points = points.iter().step_by(step).chain(points.last()).copied().collect();
            Track { name: name(flyer), points, spots: story.iter().filter_map(spot).collect() }
        };
        let rings = vec![Ring { name: "the base's radar".into(), degrees: radar_degrees }];
        Tracks { tracks: self.tracks.iter().map(track).collect(), rings }
    }
}
