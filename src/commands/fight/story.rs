//! One fight, shot by shot.

use serde::Serialize;

use crate::campaign::ground::auto::{Side, Wound};
use crate::campaign::sky::{Note, Party, Sky};
use crate::render::number::{fixed, percent};
use crate::scenario::config::Config;

#[derive(Serialize)]
pub struct Line {
    /// The time since take-off, or the round.
    pub when: String,
    pub what: String,
    #[serde(skip)]
    pub is_a_fall: bool,
    /// That of its note among the sky's.
    #[serde(skip)]
    pub place: usize,
}

/// `defenders` are the id and the number of the craft or weapons.
pub fn of_sky(sky: &Sky, config: &Config, defenders: (&str, u32), ufo: &str) -> Vec<Line> {
    let numbered = |index: usize| match defenders {
        (id, 1) => format!("the {id}"),
        (id, _) => format!("{id} {}", index + 1),
    };
    let name = |party| match party {
        Party::Craft(id) => numbered(id.0 as usize),
        Party::Battery(index) => numbered(index),
        Party::Ufo(_) => format!("the {ufo}"),
    };
    let (craft_name, ammo_id) = (|id| name(Party::Craft(id)), |ammo: usize| config.ammo.keys()[ammo].clone());
    let told = |(place, &(seconds, note)): (usize, &(u64, Note))| {
        let what = match note {
            Note::Fired { by, at, ammo, degrees, chance, will_hit } => format!(
                "{} fires {} at {} from {} degrees ({} to hit): {}",
                name(by),
                ammo_id(ammo),
                name(at),
                fixed(degrees, 1),
                percent(chance, 0),
                if will_hit { "on target" } else { "a miss" },
            ),
            Note::Hit { target, ammo, damage, hull } => {
                format!("{} takes {damage} from {}: hull {hull}", name(target), ammo_id(ammo))
            }
            Note::Found(_) => format!("the {ufo} is found again"),
            Note::TrackLost(_) => format!("the {ufo} is lost to radar"),
            Note::Engaged { craft, .. } => format!("the {ufo} turns on {}", craft_name(craft)),
            Note::Resumed(_) => format!("the {ufo} flies on"),
            Note::UfoDown { by, .. } => format!("{} shoots the {ufo} down", name(by)),
            Note::CraftDown { craft, .. } => format!("the {ufo} shoots {} down", craft_name(craft)),
            Note::TurnedHome { craft, why } => format!("{} turns for home: {why}", craft_name(craft)),
            Note::Landed { craft, condition } => {
                format!("{} lands, with hull {}", craft_name(craft), condition.hull)
            }
            Note::Arrived(_) | Note::HideoutFound(_) => return None,
        };
        let when = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        Some(Line {
            when,
            what,
            place,
            is_a_fall: matches!(note, Note::UfoDown { .. } | Note::CraftDown { .. }),
        })
    };
    sky.notes.iter().enumerate().filter_map(told).collect()
}

pub fn of_battle(wounds: &[Wound]) -> Vec<Line> {
    let name = |(side, index): (Side, usize)| {
        format!("{} {}", ["soldier", "alien", "civilian"][side as usize], index + 1)
    };
    let told = |&Wound { round, by, to, damage, health_left }: &Wound| {
        let verb = if (by.0 == Side::Aliens) == (to.0 == Side::Aliens) { "grazes" } else { "hits" };
        let rest = if health_left == 0 { "dead".into() } else { format!("{health_left} left") };
        let what = format!("{} {verb} {} for {damage}: {rest}", name(by), name(to));
        Line { when: format!("round {round}"), what, place: 0, is_a_fall: health_left == 0 }
    };
    wounds.iter().map(told).collect()
}
