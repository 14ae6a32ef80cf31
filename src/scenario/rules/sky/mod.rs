//! Craft, UFOs and batteries, made ready to fly.

mod airframe;
mod design;
mod odds;

use std::sync::OnceLock;

pub use self::airframe::{Airframe, Gun, Range, Seconds};
pub use self::design::{Design, Part, check_fight_length};
use self::design::{Misfit, step_of};
use self::odds::OddsTable;
pub use self::odds::{Matchup, Odds};
use super::fault::{Fault, check_order, index_of};
use crate::error::Error;
use crate::globe::Radius;
use crate::input::unknown;
use crate::scenario::config::{Config, FlightConfig, MAX_PARTS, Quirks, UfoConfig};
use crate::units::{HOUR, UfoType};

/// A fit on the craft that it is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DesignId(pub u8);

pub struct SkyRules {
    pub flight: FlightConfig,
    pub quirks: Quirks,
    /// The step that campaigns are played at.
    pub step: Seconds,
    pub hunt_range: Range,
    /// The fits that name their craft.
    pub designs: Vec<Design>,
    /// By UFO type.
    pub ufos: Vec<Airframe>,
    /// By kind of battery.
    pub batteries: Vec<Gun>,
    /// From this far off, a UFO could come within a battery's range in a tick.
    pub battery_alert: Radius,
    /// By design, and then by UFO type.
    odds: Vec<OddsTable>,
}

impl SkyRules {
    pub(super) fn new(config: &Config) -> Result<Self, Fault> {
        check_tables(config)?;
        let flight = &config.air;
        for (key, [least, most]) in [
            ("air.recruit_targeting", flight.recruit_targeting),
            ("air.recruit_evading", flight.recruit_evading),
        ] {
            check_order(key, least, most)?;
        }
        let batteries = (config.batteries.iter())
            .map(|(id, battery)| gun(config, &battery.weapon, &format!("batteries.{id}.weapon")));
        let (batteries, designs): (Vec<Gun>, _) = (batteries.collect::<Result<_, _>>()?, designs(config)?);
        let range = batteries.iter().map(|gun| gun.range.radians.to_degrees()).fold(0.0, f64::max);
        let speed = config.ufos.values().map(|ufo| ufo.speed).fold(0.0, f64::max);
        Ok(Self {
            battery_alert: Radius::degrees(range + speed / f64::from(HOUR.0)),
            odds: (0..designs.len() * config.ufos.len()).map(|_| OddsTable::default()).collect(),
            flight: flight.clone(),
            quirks: config.quirks,
            step: step_of(config),
            hunt_range: Range::degrees(flight.hunt_range),
            designs,
            ufos: config.ufos.iter().map(|(id, keys)| ufo(config, id, keys)).collect::<Result<_, _>>()?,
            batteries,
        })
    }

    pub fn known_odds(
        &self,
        config: &Config,
        design: DesignId,
        ufo: UfoType,
        matchup: Matchup,
    ) -> &OnceLock<Odds> {
        // All that a staged duel reads.
        let terms = || {
            let Self { flight, quirks, step, .. } = self;
            format!("{:?}", (&self[design], &self.ufos[ufo], flight, quirks, step, config.radar.base))
        };
        self.odds[usize::from(design.0) * self.ufos.len() + usize::from(ufo)].entry(matchup, terms)
    }

    /// The design of the fit `name`, which must be meant for some craft.
    pub fn design(&self, name: &str) -> Result<DesignId, Error> {
        let index = self.designs.iter().position(|design| design.name == name);
        let names = self.designs.iter().map(|design| design.name.as_str());
        index.map(|index| DesignId(index as u8)).ok_or_else(|| unknown("fit with a `craft`", name, names))
    }
}

impl std::ops::Index<DesignId> for SkyRules {
    type Output = Design;

    fn index(&self, id: DesignId) -> &Design {
        &self.designs[usize::from(id.0)]
    }
}

fn check_tables(config: &Config) -> Result<(), Fault> {
    let sizes = [
        ("craft", config.craft.len()),
        ("weapons", config.weapons.len()),
        ("ammo", config.ammo.len()),
        ("electronics", config.electronics.len()),
        ("armour", config.armour.len()),
        ("fits", config.fits.len()),
        ("batteries", config.batteries.len()),
    ];
    if let Some((key, size)) = sizes.into_iter().find(|&(_, size)| size > MAX_PARTS) {
        let error = Error::input(format!("`{key}` has {size} entries, and the limit is {MAX_PARTS}"));
        return Err(Fault::new(key, error.help("remove some")));
    }
    config.ammo.iter().try_for_each(|(id, ammo)| {
        index_of(&config.weapons, "weapon", &ammo.weapon, &format!("ammo.{id}.weapon")).map(drop)
    })
}

fn gun(config: &Config, id: &str, key: &str) -> Result<Gun, Fault> {
    Gun::named(config, id).map_err(|error| Fault::among(&[key, &format!("ammo.{id}")], error))
}

fn designs(config: &Config) -> Result<Vec<Design>, Fault> {
    let mut designs = Vec::new();
    for (name, fit) in &config.fits {
        let craft_key = format!("fits.{name}.craft");
        let fault = |Misfit { key, causes, error }| Fault {
            keys: [vec![format!("fits.{name}.{key}"), craft_key.clone()], causes].concat(),
            error,
        };
        if fit.craft.is_empty() {
            Design::parts(config, fit).map_err(fault)?;
        } else {
            let craft = index_of(&config.craft, "craft", &fit.craft, &craft_key)?;
            designs.push(Design::new(config, name, craft.into()).map_err(fault)?);
        }
    }
    Ok(designs)
}

fn ufo(config: &Config, id: &str, keys: &UfoConfig) -> Result<Airframe, Fault> {
    let guns = keys.weapons.iter().map(|weapon| gun(config, weapon, &format!("ufos.{id}.weapons")));
    Ok(Airframe {
        speed: airframe::radians_a_second(keys.speed),
        hull: keys.hull as i32,
        shield: keys.shield as i32,
        ecm: keys.ecm.into(),
        accuracy: keys.accuracy.into(),
        guns: guns.collect::<Result<_, _>>()?,
    })
}
