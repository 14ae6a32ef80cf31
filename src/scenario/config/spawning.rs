//! Keys for when missions are created, and which.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MAX_INTEREST, MAX_SLOTS, Named};
use crate::scenario::facts::prelude::*;

/// Overall interest, which rises with time alone and drives everything that the aliens do.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct InterestConfig {
    /// Overall interest on day 0.
    #[schemars(range(max = MAX_INTEREST))]
    #[schemars(extend("facts" = [
        Unit("interest"), Campaign("initialinterest"), With(LevelKeys), Constant("INITIAL_OVERALL_INTEREST"), Absent(20.0),
    ]))]
    pub initial: u32,
    /// The interest at which the slots peak and the late surge begins. Interest goes on rising past it.
    #[serde(rename = "final")]
    #[schemars(range(min = 1, max = MAX_INTEREST))]
    #[schemars(extend("facts" = [Unit("interest"), Constant("FINAL_OVERALL_INTEREST"), ReadIf(CurvesEnd)]))]
    pub final_value: u32,
    /// The hours that interest takes to gain a point.
    #[schemars(range(min = 1, max = 1_000_000), extend("facts" = [Unit("hours"), Pace]))]
    pub hours_per_point: u32,
}

/// Missions are created in cycles. A cycle has a number of slots, and each is empty or makes a mission.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SpawnConfig {
    /// The days from one cycle to the next.
    #[schemars(range(min = 1, max = 3600))]
    #[schemars(extend("facts" = [Unit("days"), Constant("DELAY_BETWEEN_MISSION_SPAWNING")]))]
    pub cycle_days: u32,
    /// Cycles come faster while interest is below this. 0 is no early rush.
    #[schemars(range(max = MAX_INTEREST))]
    #[schemars(extend("facts" = [Unit("interest"), Constant("EARLY_UFO_RUSH_INTEREST"), With(RushAndShare)]))]
    pub rush_below: u32,
    /// How slots follow interest: a parabola from `min_slots` to `max_slots`, or the power law of 2007.
    #[schemars(extend("facts" = [ReadIf(NoSlotPoints)]))]
    pub slot_curve: SlotCurve,
    /// The parabola's slots at the initial interest.
    #[schemars(range(max = MAX_SLOTS))]
    #[schemars(extend("facts" = [
        Campaign("minmissions"), With(SlotKeys), Constant("MINIMUM_MISSIONS_PER_CYCLE"), Absent(5.0),
        ReadIf(NoSlotPoints), ReadIf(ParabolaSlots),
    ]))]
    pub min_slots: u32,
    /// The parabola's slots at the final interest.
    #[schemars(range(max = MAX_SLOTS))]
    #[schemars(extend("facts" = [
        Campaign("maxmissions"), With(SlotKeys), Constant("MAXIMUM_MISSIONS_PER_CYCLE"), Absent(17.0),
        ReadIf(NoSlotPoints), ReadIf(ParabolaSlots),
    ]))]
    pub max_slots: u32,
    /// The power law is (interest / power_divisor) ^ power_exponent.
    #[schemars(range(min = 0.001, max = MAX_INTEREST))]
    #[schemars(extend("facts" = [ReadIf(NoSlotPoints), ReadIf(PowerSlots)]))]
    pub power_divisor: f64,
    /// The exponent of the power law.
    #[schemars(range(min = 0, max = 10), extend("facts" = [ReadIf(NoSlotPoints), ReadIf(PowerSlots)]))]
    pub power_exponent: f64,
    /// A curve of [interest, slots] points, joined by straight lines. If given, it replaces `slot_curve`.
    #[schemars(length(max = 1000))]
    pub slot_points: Vec<SlotPoint>,
    /// The chance that a slot is empty, up to the final interest.
    #[schemars(range(min = 0, max = 1))]
    #[schemars(extend("facts" = [
        Campaign("uforeductionrate"), With(LevelKeys), Constant("NON_OCCURRENCE_PROBABILITY"), Absent(0.75),
        ReadIf(NoEmptyPoints),
    ]))]
    pub empty_chance: f64,
    /// This far past the final interest, the empty chance has fallen to a quarter. 0 is no late surge.
    #[schemars(range(max = MAX_INTEREST), extend("facts" = [Unit("interest"), ReadIf(NoEmptyPoints)]))]
    pub surge_scale: u32,
    /// A curve of [interest, chance] points. If given, it replaces `empty_chance` and the surge.
    #[schemars(length(max = 1000))]
    pub empty_points: Vec<ChancePoint>,
    /// A new mission begins after a delay of up to this many days.
    #[schemars(range(min = 0, max = 100), extend("facts" = [Unit("days")]))]
    pub start_delay_days: f64,
    /// The most UFOs at once, landed and crashed ones too. A mission that needs another is cancelled.
    #[schemars(range(max = 1000), extend("facts" = [Constant("MAX_UFOONGEOSCAPE")]))]
    pub max_ufos: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SlotCurve {
    Parabola,
    Power,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct SlotPoint(
    #[schemars(range(max = MAX_INTEREST))] pub u32,
    #[schemars(range(min = 0, max = MAX_SLOTS))] pub f64,
);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct ChancePoint(
    #[schemars(range(max = MAX_INTEREST))] pub u32,
    #[schemars(range(min = 0, max = 1))] pub f64,
);

/// How a mission's UFO is chosen.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SelectorConfig {
    /// From the category's event table, or as in the released game, evenly among the unlocked types.
    pub choice: Choice,
    /// The lowest pick, as a share of the category's interest CI.
    #[schemars(range(min = 0, max = 1), extend("facts" = [ReadIf(EventTables), ReadIf(NoFormula)]))]
    pub floor: f64,
    /// A pick is floor * CI + (1 - floor) * CI * R ^ exponent. Lower exponents favour the newest events.
    #[schemars(range(max = 100), extend("exclusiveMinimum" = 0))]
    #[schemars(extend("facts" = [ReadIf(EventTables), ReadIf(NoFormula)]))]
    pub exponent: f64,
    /// Another formula over CI, R, floor and exponent, or a historical selector's name.
    #[schemars(extend("facts" = [ReadIf(EventTables)]))]
    pub formula: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Table,
    Unlocked,
}

/// A change of a category's interest: above 0 a share of overall interest, below 0 a share of its own.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Factor(#[schemars(range(min = -1, max = 1_000_000))] pub f64);

/// The least and most days that something lasts.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct DayRange(
    #[schemars(range(min = 0, max = 100))] pub f64,
    #[schemars(range(min = 0, max = 100))] pub f64,
);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CategoryConfig {
    /// The stages and site of its missions.
    pub kind: MissionKind,
    /// Its interest on day 0, as a share of overall interest.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1000), extend("facts" = [ReadIf(FromDayZero)]))]
    pub initial_share: f64,
    /// Whether a mission may start from the ground, with no UFO.
    #[serde(default)]
    pub ground_start: bool,
    /// The least and most days of work at the site, or of an interceptor's hunt.
    #[schemars(extend("facts" = [Unit("days")]))]
    pub work_days: DayRange,
    /// Its row of `aliens.teams`.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll, With(TeamCounts)]))]
    pub team: String,
    /// The chance that the UFOs that rarely fly this category are in the running.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1), extend("facts" = [ReadIf(UnlockedTypes)]))]
    pub rare_ufo_chance: f64,
    /// Interest changes when a mission is created.
    #[serde(default)]
    pub on_creation: Named<Factor>,
    /// Interest changes when a mission succeeds.
    #[serde(default)]
    pub on_success: Named<Factor>,
    /// Further changes on success, once XVI has started.
    #[serde(default)]
    pub on_success_with_xvi: Named<Factor>,
    /// Further changes on success, while an alien base exists.
    #[serde(default)]
    pub on_success_with_bases: Named<Factor>,
    /// The only changes when a building mission succeeds as a subversion.
    #[serde(default)]
    pub on_subversion: Named<Factor>,
    /// Interest changes when the player stops a mission.
    #[serde(default)]
    pub on_failure: Named<Factor>,
    /// The event table as a list, by rising threshold. If given, it replaces the ladder.
    #[serde(default)]
    #[schemars(length(max = 1000), extend("facts" = [ReadIf(EventTables)]))]
    pub events: Vec<EventConfig>,
    #[schemars(extend("facts" = [ReadIf(EventTables), ReadIf(NoEventList)]))]
    pub ladder: Option<LadderConfig>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MissionKind {
    #[default]
    Recon,
    Harvest,
    Terror,
    BaseAttack,
    Building,
    Supply,
    Xvi,
    Intercept,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct EventConfig {
    /// A pick takes the event with the highest threshold below it.
    #[schemars(range(min = 0, max = MAX_INTEREST))]
    pub threshold: f64,
    /// The UFO type. An event without one is null: nothing happens.
    pub ufo: Option<String>,
    /// The aliens that it adds to the mission.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub aliens: u8,
}

/// An event table whose thresholds grow by a fixed ratio.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct LadderConfig {
    /// The lowest threshold.
    #[schemars(range(min = 0.001, max = MAX_INTEREST))]
    pub first: f64,
    /// Each threshold over the one before.
    #[schemars(range(min = 1.001, max = 1000))]
    pub ratio: f64,
    /// One event in this many is null. 0 is none.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub null_every: u32,
    /// What the events are, from the bottom up. The ladder ends with the last band.
    #[schemars(length(max = 1000))]
    pub bands: Vec<BandConfig>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BandConfig {
    /// The highest threshold in the band.
    #[schemars(range(min = 0, max = MAX_INTEREST))]
    pub up_to: f64,
    /// The UFO types, which take turns.
    #[schemars(length(max = 1000))]
    pub ufos: Vec<String>,
    /// The aliens that its events add.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub aliens: u8,
}

impl CategoryConfig {
    /// Whether any of its events has this UFO type.
    pub fn names_ufo(&self, id: &str) -> bool {
        let banded = self.ladder.iter().flat_map(|ladder| &ladder.bands).flat_map(|band| &band.ufos);
        self.events.iter().filter_map(|event| event.ufo.as_ref()).chain(banded).any(|ufo| ufo == id)
    }
}
