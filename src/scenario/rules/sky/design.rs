//! A craft with its fit: whether the parts suit the slots, and what they make of its figures.

use super::airframe::{Airframe, Gun, Range, Seconds, radians_a_second};
use crate::error::Error;
use crate::input::unknown;
use crate::scenario::config::{Config, CraftConfig, FitConfig, Named, PartConfig, SlotSize};

/// A part's change is added if it is larger than this, and else multiplies.
const LARGEST_FACTOR: f32 = 2.0;
/// No fitting takes a figure past this, so that sums of them cannot overflow.
const LARGEST_FIGURE: f32 = 1e8;
/// A fight that could take more steps than this would not end in any time worth waiting for.
const MAX_FIGHT_STEPS: f64 = 1e6;

#[derive(Clone, Debug)]
pub struct Design {
    /// The fit's id.
    pub name: String,
    /// Its place in `craft`.
    pub craft: usize,
    pub frame: Airframe,
    /// The seconds of flight in a full tank.
    pub tank: Seconds,
    pub detect: Range,
    pub track: Range,
    pub detect_chance: f64,
    /// Its electronics, weapons and armour.
    pub parts: Vec<Part>,
    /// Credits for the craft, its parts and one load of clips.
    pub price: i64,
}

/// A weapon or fitting, by its place in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Electronics(usize),
    Weapon(usize),
    Armour(usize),
}

impl Part {
    pub fn all(config: &Config) -> impl Iterator<Item = Self> {
        let fittings = (0..config.electronics.len())
            .map(Self::Electronics)
            .chain((0..config.armour.len()).map(Self::Armour));
        fittings.chain((0..config.weapons.len()).map(Self::Weapon))
    }

    /// Its id and keys.
    pub fn entry(self, config: &Config) -> (&str, &PartConfig) {
        let (table, index) = match self {
            Self::Electronics(index) => (&config.electronics, index),
            Self::Weapon(index) => (&config.weapons, index),
            Self::Armour(index) => (&config.armour, index),
        };
        (id_at(table, index), &table[index])
    }
}

/// Why a fit cannot fly.
pub struct Misfit {
    /// The key of the fit that is at fault.
    pub key: &'static str,
    /// Other keys that would put it right.
    pub causes: Vec<String>,
    pub error: Error,
}

impl Design {
    pub fn new(config: &Config, name: &str, craft: usize) -> Result<Self, Misfit> {
        let (guns, parts) = Self::parts(config, &config.fits[name])?;
        check_slots(config, name, craft, &parts)?;
        let own = &config.craft[craft];
        let fitted = |figure: u32, change: fn(&PartConfig) -> f64| {
            let changes = parts.iter().map(|part| change(part.entry(config).1) as f32);
            changed(figure as f32, changes, config.quirks.fittings_truncate)
        };
        let frame = Airframe {
            speed: radians_a_second(fitted(own.speed, |part| part.speed).clamp(1.0, 1000.0)),
            hull: fitted(own.hull, |part| part.hull).max(1.0) as i32,
            shield: fitted(own.shield, |part| part.shield) as i32,
            ecm: fitted(own.ecm, |part| part.ecm).max(1.0),
            accuracy: fitted(own.accuracy, |part| part.accuracy),
            guns,
        };
        // The tank is sized for the speed before fittings, so a slower craft reaches less far.
        let tank = fitted(7200 * own.range / own.speed, |part| part.fuel);
        let id = &config.craft.keys()[craft];
        check_fight_length(&format!("a sortie of the {id} with the fit `{name}`"), tank, step_of(config))
            .map_err(|error| {
                let causes =
                    [format!("craft.{id}.range"), format!("craft.{id}.speed"), "air.step_seconds".into()];
                Misfit { key: "electronics", causes: causes.into(), error }
            })?;
        Ok(Self {
            name: name.into(),
            craft,
            price: own.price
                + parts.iter().map(|part| part.entry(config).1.price).sum::<i64>()
                + frame
                    .guns
                    .iter()
                    .map(|gun| &config.ammo[gun.ammo])
                    .map(|it| it.price * i64::from(!it.free))
                    .sum::<i64>(),
            frame,
            tank: tank as Seconds,
            detect: Range::degrees(own.detect),
            track: Range::degrees(own.track.max(own.detect)),
            detect_chance: own.detect_chance,
            parts,
        })
    }

    /// The guns, and the parts in the order in which they change the craft.
    pub(super) fn parts(config: &Config, fit: &FitConfig) -> Result<(Vec<Gun>, Vec<Part>), Misfit> {
        let misfit = |key, id: &str| {
            let causes = vec![format!("{key}.{id}"), format!("ammo.{id}")];
            move |error| Misfit { key, causes, error }
        };
        let find = |table: &Named<PartConfig>, key, what, id: &str| {
            let error = || misfit(key, id)(unknown(what, id, table.keys().map(String::as_str)));
            table.get_index_of(id).ok_or_else(error)
        };
        let (mut guns, mut parts) = (Vec::new(), Vec::new());
        for id in &fit.electronics {
            parts.push(Part::Electronics(find(&config.electronics, "electronics", "electronics", id)?));
        }
        for id in &fit.weapons {
            let gun = Gun::named(config, id).map_err(misfit("weapons", id))?;
            parts.push(Part::Weapon(find(
                &config.weapons,
                "weapons",
                "weapon",
                &config.ammo[gun.ammo].weapon,
            )?));
            guns.push(gun);
        }
        if !fit.armour.is_empty() {
            parts.push(Part::Armour(find(&config.armour, "armour", "armour", &fit.armour)?));
        }
        Ok((guns, parts))
    }

    pub fn keys<'c>(&self, config: &'c Config) -> &'c CraftConfig {
        &config.craft[self.craft]
    }

    pub fn craft_id<'c>(&self, config: &'c Config) -> &'c str {
        id_at(&config.craft, self.craft)
    }

    /// Degrees that it can fly and come back from.
    pub fn radius(&self) -> f64 {
        (self.frame.speed * f64::from(self.tank) / 2.0).to_degrees()
    }
}

fn id_at<T>(table: &Named<T>, index: usize) -> &str {
    table.get_index(index).map_or("", |(id, _)| id)
}

/// The scenario's step overrules the player's habit.
pub(super) fn step_of(config: &Config) -> Seconds {
    config.air.step_seconds.unwrap_or(config.player.air.step_seconds)
}

/// Refuses `what` if it could go on for so many `seconds` that it would never be seen to end.
pub fn check_fight_length(what: &str, seconds: f64, step: Seconds) -> Result<(), Error> {
    let steps = (seconds / f64::from(step)).floor();
    if steps <= MAX_FIGHT_STEPS {
        return Ok(());
    }
    let message =
        format!("{what} might never end: it could last {steps} steps, and the limit is {MAX_FIGHT_STEPS}");
    Err(Error::input(message).help("raise the speed, lower the range, or take longer steps"))
}

/// A figure after each part's change in turn. The game holds it as a whole number throughout.
fn changed(figure: f32, changes: impl Iterator<Item = f32>, truncates_each: bool) -> f64 {
    let after = |figure: f32, change: f32| {
        let figure = match change {
            0.0 => figure,
            _ if change.abs() > LARGEST_FACTOR => figure + change,
            _ => figure * change,
        };
        if truncates_each { figure.trunc() } else { figure }.clamp(0.0, LARGEST_FIGURE)
    };
    changes.fold(figure, after).into()
}

fn check_slots(config: &Config, name: &str, craft: usize, parts: &[Part]) -> Result<(), Misfit> {
    let (id, own) = (&config.craft.keys()[craft], &config.craft[craft]);
    let check = |key, kind: &str, slots: &[SlotSize], is_of_kind: fn(&&Part) -> bool| {
        let parts: Vec<_> = parts.iter().filter(is_of_kind).map(|part| part.entry(config)).collect();
        let Some(at) = SlotSize::first_misfit(slots, parts.iter().map(|part| part.1.size)) else {
            return Ok(());
        };
        let (part, needed) = (parts[at].0, SlotSize::holding(parts[at].1.size).word());
        let slots: Vec<&str> = slots.iter().map(|slot| slot.word()).collect();
        let slots = if slots.is_empty() { "none".into() } else { slots.join(", ") };
        let error = Error::input(format!(
            "the fit `{name}` does not suit the {id}: no {needed} {kind} slot is left for `{part}`"
        ));
        Err(Misfit {
            key,
            causes: vec![format!("craft.{id}.{kind}_slots"), format!("{key}.{part}.size")],
            error: error
                .help(format!("its {kind} slots are {slots}: fit fewer or smaller parts, or another craft")),
        })
    };
    check("weapons", "weapon", &own.weapon_slots, |part| matches!(part, Part::Weapon(_)))?;
    check("electronics", "electronics", &own.electronics_slots, |part| matches!(part, Part::Electronics(_)))
}

#[cfg(test)]
mod tests {
    use crate::Scenario;

    /// Speed, tank, shield, ECM and accuracy.
    fn figures(fit: &str, settings: &[&str]) -> [f64; 5] {
        let scenario = Scenario::preset("ufoai-2.5", settings);
        let sky = &scenario.rules().sky;
        let design = &sky[sky.design(fit).unwrap()];
        let frame = &design.frame;
        let speed = (frame.degrees_an_hour() * 1000.0).round() / 1000.0;
        [speed, design.tank.into(), frame.shield.into(), frame.ecm, frame.accuracy]
    }

    #[test]
    fn each_fitting_is_truncated_in_turn() {
        assert_eq!(figures("stock", &[]), [9.0, 64_000.0, 0.0, 100.0, 100.0]);
        assert_eq!(figures("rockets", &[]), [6.0, 71_000.0, 0.0, 100.0, 100.0]);
        assert_eq!(figures("upgraded", &[]), [8.0, 64_000.0, 4.0, 125.0, 125.0]);
        assert_eq!(figures("transport", &[])[1], 246_857.0);
        assert_eq!(figures("rockets", &["quirks.fittings_truncate=false"])[0], 6.561);
    }
}
