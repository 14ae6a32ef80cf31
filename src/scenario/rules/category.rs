//! A category's interest changes, and the UFOs that fly it.

use std::hint::select_unpredictable;

use super::fault::{Fault, check_rising, index_of};
use super::{Aliens, Duration};
use crate::error::Error;
use crate::globe::{Chance, SiteKind};
use crate::scenario::config::{
    CategoryConfig, Choice, Config, Factor, LadderConfig, MAX_INTEREST, MissionKind, Named,
};
use crate::units::{CategoryId, UfoType};

const MAX_EVENTS: usize = 1000;
/// Stands in a UFO's `flies` for the subversions of every building category.
const SUBVERSION: &str = "subversion";

/// A change of one category's interest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub category: CategoryId,
    pub is_rise: bool,
    /// In ten-thousandths. The game's `f32` agrees with exact decimals, and `f64` does not.
    size: u64,
}

impl Change {
    const ONE: u64 = 10_000;

    fn new(category: u8, factor: f64) -> Self {
        Self {
            category: CategoryId(category),
            is_rise: factor > 0.0,
            size: (factor.abs() * Self::ONE as f64).round() as u64,
        }
    }

    /// One change as large as `count` of these.
    pub fn times(self, count: usize) -> Self {
        let most = if self.is_rise { 1_000_000 * Self::ONE } else { Self::ONE };
        Self { size: (self.size * count as u64).min(most), ..self }
    }

    /// A rise is a share of overall interest, and counts half above it. A fall is a share of `own`.
    pub fn applied(self, own: u32, overall: u32) -> u32 {
        let (own, overall) = (u64::from(own), u64::from(overall));
        let amount = self.size * select_unpredictable(self.is_rise, overall, own) / Self::ONE;
        let in_full = amount.min(overall.saturating_sub(own));
        let changed =
            select_unpredictable(self.is_rise, own + (amount + in_full) / 2, own.wrapping_sub(amount));
        changed.min(MAX_INTEREST.into()) as u32
    }
}

pub(super) fn changes(config: &Config, key: &str, factors: &Named<Factor>) -> Result<Vec<Change>, Fault> {
    let mut changes = Vec::new();
    for (id, factor) in factors {
        let category = index_of(&config.categories, "category", id, &format!("{key}.{id}"))?;
        changes.extend(Some(Change::new(category, factor.0)).filter(|change| change.size > 0));
    }
    Ok(changes)
}

/// An entry of an event table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Event {
    /// `None` makes it a null event.
    pub ufo: Option<UfoType>,
    pub extra_aliens: u8,
}

/// A UFO type that flies a category, where there are no event tables.
#[derive(Clone, Copy, Debug)]
pub struct UfoChoice {
    pub ufo: UfoType,
    pub unlock: u32,
    pub is_rare: bool,
}

pub struct Category {
    pub kind: MissionKind,
    /// Where it lands, unless it is bound for a base or is a subversion.
    pub site: SiteKind,
    pub ground_start: bool,
    pub work: Duration,
    /// That a UFO patrols instead of landing, and for how long.
    pub patrol_chance: Chance,
    pub patrol: Duration,
    /// That it goes on to another site after its work.
    pub again_chance: Chance,
    pub team: usize,
    pub on_creation: Vec<Change>,
    /// By whether XVI has started, and then by whether an alien base exists.
    on_success: [[Vec<Change>; 2]; 2],
    pub on_subversion: Vec<Change>,
    pub on_failure: Vec<Change>,
    /// The event table. The thresholds rise.
    pub thresholds: Vec<f64>,
    pub events: Vec<Event>,
    pub ufos: Vec<UfoChoice>,
    pub subversion_ufos: Vec<UfoChoice>,
    pub rare_ufo_chance: Chance,
    choice: Choice,
}

impl Category {
    pub(super) fn all(config: &Config) -> Result<Vec<Self>, Fault> {
        for (id, ufo) in &config.ufos {
            for (list, flown) in [("flies", &ufo.flies), ("flies_rarely", &ufo.flies_rarely)] {
                for category in flown.iter().filter(|category| *category != SUBVERSION) {
                    index_of(&config.categories, "category", category, &format!("ufos.{id}.{list}"))?;
                }
            }
        }
        let air_recon = Duration::new(config, "missions.air_recon_days", config.missions.air_recon_days)?;
        config.categories.iter().map(|(id, category)| Self::new(config, id, category, air_recon)).collect()
    }

    fn new(config: &Config, id: &str, category: &CategoryConfig, air_recon: Duration) -> Result<Self, Fault> {
        let key = |name: &str| format!("categories.{id}.{name}");
        let changes = |name, factors| changes(config, &key(name), factors);
        let always = changes("on_success", &category.on_success)?;
        let with_xvi = [Vec::new(), changes("on_success_with_xvi", &category.on_success_with_xvi)?];
        let with_bases = [Vec::new(), changes("on_success_with_bases", &category.on_success_with_bases)?];
        let (thresholds, events) = match &category.ladder {
            Some(ladder) if category.events.is_empty() => climb(config, &key("ladder"), ladder)?,
            _ => listed_events(config, &key("events"), category)?,
        };
        let (missions, work) =
            (&config.missions, Duration::new(config, &key("work_days"), category.work_days)?);
        let (patrol_chance, patrol, again_chance) = match category.kind {
            MissionKind::Recon => (missions.air_recon_chance, air_recon, missions.recon_again_chance),
            MissionKind::Intercept => (1.0, work, 0.0),
            _ => (0.0, work, 0.0),
        };
        Ok(Self {
            kind: category.kind,
            site: match category.kind {
                MissionKind::Recon | MissionKind::Intercept => SiteKind::Recon,
                MissionKind::Harvest => SiteKind::Harvest,
                MissionKind::Terror => SiteKind::City,
                MissionKind::Xvi => SiteKind::Xvi,
                MissionKind::Building | MissionKind::Supply | MissionKind::BaseAttack => SiteKind::Land,
            },
            ground_start: category.ground_start,
            work,
            patrol_chance: Chance::new(patrol_chance),
            patrol,
            again_chance: Chance::new(again_chance),
            team: Aliens::team(config, &category.team, &key("team"))?,
            on_creation: changes("on_creation", &category.on_creation)?,
            on_success: with_xvi
                .map(|xvi| with_bases.each_ref().map(|bases| [&always[..], &xvi, bases].concat())),
            on_subversion: changes("on_subversion", &category.on_subversion)?,
            on_failure: changes("on_failure", &category.on_failure)?,
            thresholds,
            events,
            ufos: ufos_flying(config, id),
            subversion_ufos: if category.kind == MissionKind::Building {
                ufos_flying(config, SUBVERSION)
            } else {
                Vec::new()
            },
            rare_ufo_chance: Chance::new(category.rare_ufo_chance),
            choice: config.selector.choice,
        })
    }

    /// An entry of its event table. With none, it is a null event.
    pub fn event(&self, entry: Option<u16>) -> Event {
        entry.map_or(Event::default(), |entry| self.events[usize::from(entry)])
    }

    pub fn on_success(&self, has_xvi_started: bool, has_alien_base: bool) -> &[Change] {
        &self.on_success[usize::from(has_xvi_started)][usize::from(has_alien_base)]
    }

    pub fn may_fly(&self, ufo: u8) -> bool {
        let ufo = UfoType(ufo);
        match self.choice {
            Choice::Table => self.events.iter().any(|event| event.ufo == Some(ufo)),
            Choice::Unlocked => self.ufos.iter().chain(&self.subversion_ufos).any(|choice| choice.ufo == ufo),
        }
    }
}

fn ufos_flying(config: &Config, id: &str) -> Vec<UfoChoice> {
    let lists = |flown: &[String]| flown.iter().any(|category| category == id);
    let flying =
        (0..).zip(config.ufos.values()).filter(|(_, ufo)| lists(&ufo.flies) || lists(&ufo.flies_rarely));
    flying
        .map(|(index, ufo)| UfoChoice {
            ufo: UfoType(index),
            unlock: ufo.unlock,
            is_rare: !lists(&ufo.flies),
        })
        .collect()
}

fn listed_events(
    config: &Config,
    key: &str,
    category: &CategoryConfig,
) -> Result<(Vec<f64>, Vec<Event>), Fault> {
    check_rising(key, "threshold", category.events.iter().map(|event| event.threshold))?;
    let events = category.events.iter().map(|event| {
        let ufo = event.ufo.as_ref().map(|id| index_of(&config.ufos, "UFO type", id, key)).transpose()?;
        Ok((event.threshold, Event { ufo: ufo.map(UfoType), extra_aliens: event.aliens }))
    });
    events.collect()
}

/// The events of a ladder. The UFOs of a band take turns, and a null event takes no turn.
fn climb(config: &Config, key: &str, ladder: &LadderConfig) -> Result<(Vec<f64>, Vec<Event>), Fault> {
    let bands_key = format!("{key}.bands");
    check_rising(&bands_key, "`up_to`", ladder.bands.iter().map(|band| band.up_to))?;
    let (mut thresholds, mut events, mut threshold) = (Vec::new(), Vec::new(), ladder.first);
    for band in &ladder.bands {
        let ufos = band.ufos.iter().map(|id| index_of(&config.ufos, "UFO type", id, &bands_key));
        let mut turns = ufos.collect::<Result<Vec<u8>, _>>()?.into_iter().map(UfoType).cycle();
        while threshold <= band.up_to {
            if events.len() == MAX_EVENTS {
                let error = Error::input(format!("`{key}` has more than the limit of {MAX_EVENTS} events"));
                return Err(Fault::new(key, error.help("raise its `ratio` or `first`")));
            }
            let is_null = (events.len() as u32 + 1).is_multiple_of(ladder.null_every);
            thresholds.push(threshold);
            events.push(Event { ufo: if is_null { None } else { turns.next() }, extra_aliens: band.aliens });
            threshold *= ladder.ratio;
        }
    }
    Ok((thresholds, events))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    #[test]
    fn a_rise_is_halved_above_overall_interest_and_small_values_stick() {
        let change = |factor, own| Change::new(0, factor).applied(own, 100);
        assert_eq!(
            [change(0.3, 50), change(0.3, 70), change(0.3, 85), change(0.3, 100), change(0.05, 120)],
            [80, 100, 107, 115, 122]
        );
        assert_eq!([change(-0.2, 4), change(-0.2, 5), change(-0.7, 90), change(-1.0, 33)], [4, 4, 27, 0]);
    }

    #[test]
    fn the_arithmetic_is_that_of_the_games_floats() {
        for factor in [0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7] {
            for interest in 0..=4000 {
                let amount = (factor as f32 * interest as f32) as u32;
                assert_eq!(Change::new(0, factor).applied(0, interest), amount);
                assert_eq!(Change::new(0, -factor).applied(interest, 0), interest - amount);
            }
        }
    }

    #[test]
    fn the_days_of_air_recon_are_checked_even_with_no_recon_category() {
        let scenario = Scenario::preset("ufoai-2.5", &["categories.recon.kind=harvest"]);
        let error = scenario.with("missions.air_recon_days", "[3, 1]").unwrap_err();
        assert!(error.to_string().contains("missions.air_recon_days"), "{error}");
    }

    #[test]
    fn huge_factors_saturate() {
        assert_eq!(Change::new(0, 1e6).times(1000).applied(MAX_INTEREST, MAX_INTEREST), MAX_INTEREST);
        assert_eq!(Change::new(0, -0.5).times(3).applied(80, 100), 0);
    }

    /// Each row is in hundredths, for recon, harvest, terror, base attack, building, supply, XVI and intercept.
    #[test]
    fn every_cell_of_the_interest_table_is_the_games() {
        let scenario = Scenario::preset("ufoai-2.5", &[]);
        let rules = scenario.rules();
        let row = |changes: &[Change]| {
            let mut row = [0; 8];
            changes.iter().for_each(|it| {
                row[usize::from(it.category)] += it.size as i64 / if it.is_rise { 100 } else { -100 }
            });
            row
        };
        #[rustfmt::skip]
        let table = [
            // created                       succeeds                          with XVI, bases  fails
            ([0; 8],                         [-20, 10, 0, 0, 0, 0, 0, 0],      10, 10, [5, 0, 5, 0, 0, 0, 0, 10]),
            ([0; 8],                         [20, -30, 0, 0, 5, 0, 0, 0],      10, 0,  [0, 0, 3, 3, 0, 0, 0, 10]),
            ([0, 0, -100, 0, 0, 0, 0, 0],    [0, 3, 0, -20, 0, 0, 0, 0],       0,  0,  [0, 0, 5, 2, 5, 0, 0, 10]),
            ([0, 0, 0, -100, 0, 0, 0, 0],    [30, 10, -50, 0, 0, 0, 0, -50],   0,  0,  [0, 0, 0, 10, 5, 0, 0, 0]),
            ([0, 0, 0, 0, -70, 0, 0, 0],     [0, 10, 0, 0, 0, 40, 0, 0],       40, 0,  [0, 0, 0, 5, 50, 0, 0, 0]),
            ([0; 8],                         [0, 0, 0, 0, 0, -20, 0, 0],       0,  0,  [0, 0, 0, 5, 0, 10, 0, 10]),
            ([0; 8],                         [0, 10, 0, 0, 5, 0, -30, 0],      0,  0,  [0, 0, 5, 1, 0, 0, 0, 10]),
            ([0; 8],                         [30, 10, 0, 0, 0, 0, 0, -30],     10, 0,  [0, 0, 5, 5, 5, 0, 0, 10]),
        ];
        assert_eq!(rules.categories.len(), table.len());
        for (category, (created, succeeds, with_xvi, with_bases, fails)) in rules.categories.iter().zip(table)
        {
            assert_eq!((row(&category.on_creation), row(&category.on_failure)), (created, fails));
            for (xvi, bases) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let mut expected = succeeds;
                expected[6] += with_xvi * xvi as i64;
                expected[5] += with_bases * bases as i64;
                assert_eq!(row(&category.on_success[xvi][bases]), expected);
            }
        }
        assert_eq!(row(&rules.categories[4].on_subversion), [0, 0, 10, 0, 0, 0, 0, 0]);
        assert_eq!(row(&rules.alien_bases.on_destroyed), [0, 0, 0, 0, 10, 0, 0, 30]);
        assert_eq!(row(&rules.alien_bases.on_last_destroyed), [0, 0, 0, 0, 0, -100, 0, 0]);
        assert_eq!(row(&rules.alien_bases.interest_per_base), [0, 0, 0, 0, 0, 10, 0, 0]);

        let in_2012 = Scenario::preset("ufoai-2.4-dev", &[]);
        assert_eq!(row(&in_2012.rules().categories[4].on_success[0][0]), [0, 10, 0, 0, 0, 40, 40, 0]);
    }

    #[test]
    fn a_ladder_takes_turns_within_bands_and_leaves_nulls() {
        let bands = "bands=[{up_to=30,ufos=['scout']},{up_to=200,ufos=['fighter','bomber'],aliens=2}]";
        let ladder = format!("categories.recon.ladder={{first=10,ratio=2,null_every=4,{bands}}}");
        let scenario = Scenario::preset("standard", &[&ladder]);
        let recon = &scenario.rules().categories[0];
        assert_eq!(recon.thresholds, [10.0, 20.0, 40.0, 80.0, 160.0]);
        assert_eq!(
            recon.events.iter().map(|event| Some(event.ufo?.0)).collect::<Vec<_>>(),
            [Some(0), Some(0), Some(1), None, Some(6)]
        );
        assert_eq!(recon.events[4].extra_aliens, 2);
    }
}
