//! What a player knows of a fight before it: how the same duel has gone, head on, many times over.

use super::airspace::Sky;
use super::flyers::Pilot;
use super::staged::{Duel, Intruder};
use crate::campaign::fight_dice::{Arena, FightDice};
use crate::scenario::rules::{DesignId, Matchup, Odds, Rules};
use crate::units::UfoType;

/// The duels behind an estimate, and those after which one with no exception so far is settled.
const DUELS: [u32; 2] = [80, 16];
const START_DEGREES: f64 = 10.0;

/// Each is worked out once, for all of a scenario's campaigns, on dice that no seed changes.
pub fn odds(rules: &Rules, design: DesignId, pilot: Pilot, number: usize, ufo: UfoType, hull: i32) -> Odds {
    let matchup = Matchup::new(number, pilot.targeting, hull <= rules.sky.ufos[ufo].hull / 2);
    *rules
        .sky
        .known_odds(&rules.config, design, ufo, matchup)
        .get_or_init(move || try_out(rules, design, ufo, matchup))
}

#[cold]
fn try_out(rules: &Rules, design: DesignId, ufo: UfoType, matchup: Matchup) -> Odds {
    let frame = &rules.sky.ufos[ufo];
    let hull = if matchup.is_damaged { frame.hull / 2 } else { frame.hull };
    let duel = Duel {
        design: &rules.sky[design],
        number: matchup.number as u32,
        pilot: matchup.skill().map(|skill| Pilot { targeting: skill, evading: skill }),
        ufo: Intruder { frame, hull, start_degrees: START_DEGREES, crosses_the_base: true },
    };
    let (mut sky, mut counts, mut played) = (Sky::over_a_base(rules, rules.sky.step), [0; 2], 0);
    while played < DUELS[0] && (played < DUELS[1] || counts.iter().any(|&count| 0 < count && count < played))
    {
        let end = duel.play(&mut sky, FightDice::new(0, played.into(), Arena::Air, 0, 0));
        (counts, played) = (
            [counts[0] + u32::from(end.ufo_hull == 0), counts[1] + u32::from(end.craft_lost > 0)],
            played + 1,
        );
    }
    let [kill, loss] = counts.map(|count| f64::from(count) / f64::from(played));
    Odds { kill, loss }
}
