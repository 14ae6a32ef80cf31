//! What counts in an air fight, for craft and UFOs alike.

use crate::error::Error;
use crate::input::unknown;
use crate::scenario::config::{AmmoConfig, Config};

/// The sky's unit of time.
pub type Seconds = u32;

/// A distance along the surface, in the three forms that the sky compares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Range {
    pub radians: f64,
    pub cosine: f64,
    /// The straight line through the globe.
    pub chord: f64,
}

impl Range {
    /// 0 holds no point and 180 holds all, whatever the rounding.
    pub fn degrees(degrees: f64) -> Self {
        let radians = degrees.to_radians();
        let cosine = match degrees {
            ..=0.0 => 2.0,
            180.0.. => -2.0,
            _ => libm::cos(radians),
        };
        Self { radians, cosine, chord: 2.0 * libm::sin(radians / 2.0) }
    }

    pub fn of_cosine(cosine: f64) -> Self {
        let within = cosine.clamp(-1.0, 1.0);
        Self { radians: libm::acos(within), cosine, chord: Self::chord_of(within) }
    }

    /// The straight line between two places, from the cosine of their distance.
    pub fn chord_of(cosine: f64) -> f64 {
        (2.0 - 2.0 * cosine).max(0.0).sqrt()
    }
}

/// A weapon with its ammunition.
#[derive(Clone, Debug)]
pub struct Gun {
    /// Its place in `ammo`.
    pub ammo: usize,
    pub shots: u32,
    pub damage: i32,
    pub accuracy: f64,
    pub range: Range,
    /// Radians a second.
    pub shot_speed: f64,
    /// A shot that has flown for longer than this many seconds lands, wherever it is.
    pub longest_flight: f64,
    pub delay: Seconds,
}

impl Gun {
    /// `id` names ammunition, or a weapon for its first ammunition.
    pub(super) fn named(config: &Config, id: &str) -> Result<Self, Error> {
        let of_weapon = || config.ammo.values().position(|ammo| ammo.weapon == id);
        match config.ammo.get_index_of(id).or_else(of_weapon) {
            Some(index) => Ok(Self::new(index, &config.ammo[index])),
            None if config.weapons.contains_key(id) => {
                Err(Error::input(format!("the weapon `{id}` has no ammunition"))
                    .help(format!("add an entry to `ammo` with weapon = \"{id}\"")))
            }
            None => {
                let known: indexmap::IndexSet<&str> =
                    config.weapons.keys().chain(config.ammo.keys()).map(String::as_str).collect();
                Err(unknown("weapon", id, known))
            }
        }
    }

    fn new(index: usize, ammo: &AmmoConfig) -> Self {
        Self {
            ammo: index,
            shots: ammo.shots,
            damage: ammo.damage as i32,
            accuracy: ammo.accuracy,
            range: Range::degrees(ammo.range),
            shot_speed: radians_a_second(ammo.speed),
            longest_flight: 3600.0 * ammo.range / ammo.speed,
            delay: ammo.delay,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Airframe {
    /// Radians a second.
    pub speed: f64,
    pub hull: i32,
    pub shield: i32,
    pub ecm: f64,
    pub accuracy: f64,
    /// In firing order.
    pub guns: Vec<Gun>,
}

impl Airframe {
    pub fn degrees_an_hour(&self) -> f64 {
        (3600.0 * self.speed).to_degrees()
    }
}

pub(super) fn radians_a_second(degrees_an_hour: f64) -> f64 {
    degrees_an_hour.to_radians() / 3600.0
}
