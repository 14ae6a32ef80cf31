//! Switches for the places where the game's code and its documents differ.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::scenario::facts::prelude::*;

/// Where the game's code and its documents differ. True is as coded, false as documented.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Quirks {
    /// The slot parabola divides whole numbers, so it leaps to `max_slots` at once instead of rising.
    #[schemars(extend("facts" = [ReadIf(NoSlotPoints), ReadIf(ParabolaSlots)]))]
    pub integer_slot_curve: bool,
    /// The slot parabola turns down past the final interest, until the invasion stops, instead of staying level.
    #[schemars(extend("facts" = [ReadIf(NoSlotPoints), ReadIf(ParabolaSlots)]))]
    pub slots_fall_past_final: bool,
    /// Past the final interest every slot fills at once, instead of the empty chance falling quickly.
    #[schemars(extend("facts" = [ReadIf(NoEmptyPoints)]))]
    pub instant_surge: bool,
    /// The early rush cuts a cycle to a third, instead of a half.
    #[schemars(extend("facts" = [ReadIf(EarlyRush)]))]
    pub rush_is_a_third: bool,
    /// A duration is max(least, most * R), so usually the least, instead of uniform between the two.
    pub clamped_durations: bool,
    /// The chance of a ground start follows XVI in steps of ten levels, instead of smoothly.
    pub integer_ground_start: bool,
    /// The last UFO type in a list of several is never chosen.
    #[schemars(extend("facts" = [ReadIf(UnlockedTypes)]))]
    pub last_type_never_flies: bool,
    /// Alien bases raise interest once a cycle, instead of once a day.
    pub supply_interest_per_cycle: bool,
    /// A base that the weekly search uncovers is hidden for good, instead of being shown to the player.
    pub search_hides_bases: bool,
    /// The weekly search multiplies its success from one base to the next, instead of starting afresh.
    pub search_compounds: bool,
    /// Rounding puts a nation that is exactly at the happiness limit just under it, or just over.
    pub rounded_happiness: bool,
    /// The game is lost when exactly `loss.nation_share` of the nations give up (4 of 8), instead of more (5).
    #[schemars(extend("facts" = [ReadIf(LossesCount)]))]
    pub loss_at_exact_share: bool,
    /// Interest on debt is paid to the player, instead of by the player.
    pub debt_earns_interest: bool,
    /// A craft or UFO fires only its first ready weapon in a step, so a nose gun stops the missiles, instead of all.
    pub one_shot_a_step: bool,
    /// Close to its target a pursuer often heads for a false meeting point, instead of the true one.
    pub false_meeting_points: bool,
    /// A UFO in pursuit that would reach its goal in a step stays where it is, instead of getting there.
    pub ufos_stall_in_pursuit: bool,
    /// A UFO gets an extra turn for each shot at it, instead of only its own.
    pub ufos_answer_every_shot: bool,
    /// A craft's figures are cut to whole numbers after each fitting, instead of being kept exact.
    pub fittings_truncate: bool,
    /// A pilot who is shot down over the sea lives, instead of drowning.
    pub pilots_survive_at_sea: bool,
    /// A craft's search for an alien base counts steps, so a slow clock finds more, instead of half hours.
    pub search_counts_steps: bool,
    /// In an auto-resolved battle the wounded hit more often than the unhurt, instead of less often.
    pub wounds_improve_aim: bool,
}
