//! Keys that a scenario's other keys leave unread.

use super::config::{AlienModel, BattleModel, Choice, Config, SlotCurve};
use super::facts::Condition::{self, *};
use super::schema::Key;

/// Why a key is not read under these rules, and what to try.
pub fn why_inert(config: &Config, key: &str) -> Option<(&'static str, &'static str)> {
    let facts = Key::find(key).ok()?.facts();
    facts.conditions().find(|&condition| !holds(condition, config, key)).map(explained)
}

fn holds(condition: Condition, config: &Config, key: &str) -> bool {
    let Config { spawn, selector, aliens, player, .. } = config;
    let follows_parabola = spawn.slot_points.is_empty() && spawn.slot_curve == SlotCurve::Parabola;
    match condition {
        EventTables => selector.choice == Choice::Table,
        UnlockedTypes => selector.choice == Choice::Unlocked,
        NoFormula => {
            selector.formula.is_empty()
                || key.rsplit('.').next().is_some_and(|name| selector.formula.to_lowercase().contains(name))
        }
        NoEventList => key
            .split('.')
            .nth(1)
            .and_then(|id| config.categories.get(id))
            .is_none_or(|it| it.events.is_empty()),
        NoSlotPoints => spawn.slot_points.is_empty(),
        ParabolaSlots => spawn.slot_curve == SlotCurve::Parabola,
        PowerSlots => spawn.slot_curve == SlotCurve::Power,
        NoEmptyPoints => spawn.empty_points.is_empty(),
        CurvesEnd => follows_parabola || spawn.empty_points.is_empty() && spawn.surge_scale > 0,
        EarlyRush => spawn.rush_below > config.interest.initial,
        AliensByFormula => aliens.model == AlienModel::Formula,
        AliensByTeams => aliens.model == AlienModel::Teams,
        WeightedTargets => config.base_attack.weighted,
        LossesCount => config.loss.enabled,
        UfosAreSold => player.spoils.recover_ufos,
        LogisticBattles => player.battle.model == BattleModel::Logistic,
        KillRateBattles => player.battle.model == BattleModel::KillRate,
        DiceBattles => player.battle.model == BattleModel::Dice,
        // The table as a whole names no type.
        KnownUfo => key.split('.').nth(3).is_none_or(|id| id == "others" || config.ufos.contains_key(id)),
        StatedKills => !player.air.kill.is_empty() || !player.air.upgraded_kill.is_empty(),
        FromDayZero => config.start.is_none(),
    }
}

/// What is so where a condition fails, and what to try.
fn explained(condition: Condition) -> (&'static str, &'static str) {
    const CHANGE_POINTS: &str = "Change the points, or set them to [].";
    match condition {
        EventTables => (
            "these rules choose among the unlocked UFO types, with no event tables",
            "Set `selector.choice=table`, or use the scenario `standard`.",
        ),
        UnlockedTypes => (
            "the event tables choose the UFOs",
            "Change a category's `ladder` or `events`, or set `selector.choice=unlocked`.",
        ),
        NoFormula => ("`selector.formula` replaces it", "Change the formula, or set it to \"\"."),
        NoEventList => {
            ("the category's `events` replace its ladder", "Change the events, or set them to [].")
        }
        NoSlotPoints => ("`spawn.slot_points` gives the slots", CHANGE_POINTS),
        ParabolaSlots | PowerSlots => ("the slots follow the other curve", "See `spawn.slot_curve`."),
        NoEmptyPoints => ("`spawn.empty_points` gives the empty chance", CHANGE_POINTS),
        CurvesEnd => ("neither the slots nor the empty chance depend on it", "Change the curves in `spawn`."),
        EarlyRush => ("there is no early rush", "Set `spawn.rush_below` above the initial interest."),
        AliensByFormula => (
            "the number of aliens comes from `aliens.teams`",
            "Set `aliens.extra`, or `aliens.model=formula`.",
        ),
        AliensByTeams => ("the number of aliens comes from the formula", "Set `aliens.model=teams`."),
        WeightedTargets => ("targets are not weighted", "Set `base_attack.weighted=true`."),
        LossesCount => ("no campaign can be lost", "Set `loss.enabled=true`."),
        UfosAreSold => ("this player sells no UFOs", "Try `--player average`."),
        LogisticBattles | KillRateBattles | DiceBattles => {
            ("it belongs to another battle model", "See `player.battle.model`.")
        }
        KnownUfo => ("there is no such UFO type", "Use an id from `ufos`, or `others`."),
        StatedKills => (
            "this player flies real craft",
            "Change `craft` or `fits`, or state a chance in `player.air.kill`.",
        ),
        FromDayZero => ("the campaign begins from a saved state", "Change the matching key under `start`."),
    }
}
