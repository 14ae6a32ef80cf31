//! Warnings about a scenario that is valid, but probably not what its author meant.

use super::config::{AlienModel, BattleModel, Choice, Config, SlotCurve};
use super::{Scenario, presets, tree};
use crate::error::Warning;
use crate::globe::SiteRow;
use crate::input::nearest;

pub fn warnings(scenario: &Scenario) -> Vec<Warning> {
    let mut warnings = scenario.stack().source_warnings.clone();
    let config = scenario.config();
    for key in scenario.stack().changed_keys() {
        if let Some((reason, advice)) = why_inert(config, &key) {
            warnings.push(Warning::new(format!("`{key}` has no effect here, because {reason}."), advice));
        }
    }
    warnings.extend(masked_level_keys(scenario));
    warnings.extend(unused_additions(scenario));
    warnings.extend(unknown_host(config));
    warnings.extend(scenario.stack().user_layers().filter(|layer| layer.is_blank()).map(|layer| {
        Warning::new(format!("{} is empty, so it changes nothing.", layer.origin), "Check that it was saved.")
    }));
    let rules = scenario.rules();
    let unhappy = rules.start.happiness.iter().filter(|&&happiness| happiness < rules.min_happiness).count();
    if config.loss.enabled && unhappy >= rules.nations_to_lose {
        warnings.push(Warning::new(
            format!("The campaign is lost as it starts: {unhappy} nations are below `loss.min_happiness`."),
            "To play on regardless, set `loss.enabled=false`.",
        ));
    }
    if config.start.is_some() && rules.start.interests.iter().all(|&interest| interest == 0) {
        warnings.push(Warning::new(
            "No category has any interest at the start, so no slot makes a mission.",
            "List them in `start.interests`.",
        ));
    }
    warnings.extend(scenario.stack().unknown_removed_levels().map(|key| {
        Warning::new(
            format!("`remove` names `{key}`, which no level has."),
            "Check its spelling: `ufosim scenario show` lists the levels.",
        )
    }));
    if config.interest.final_value <= config.interest.initial {
        warnings.push(Warning::new(
            "Interest starts at or above its final value, so the slots never rise.",
            "Set `interest.final` above `interest.initial`.",
        ));
    }
    warnings
}

/// Why a key is not read under these rules, and what to try.
pub fn why_inert(config: &Config, key: &str) -> Option<(&'static str, &'static str)> {
    let Config { spawn, selector, aliens, player, .. } = config;
    // A pattern matches a key and all below it, and `*` is any id.
    let is = |patterns: &str| {
        patterns.split(' ').any(|pattern| {
            let mut parts = key.split('.');
            pattern.split('.').all(|wanted| parts.next().is_some_and(|part| wanted == "*" || wanted == part))
        })
    };
    let battle_is = |model, keys: &str| {
        player.battle.model != model && keys.split(' ').any(|name| is(&format!("player.battle.{name}")))
    };
    let parabola = "spawn.min_slots spawn.max_slots quirks.integer_slot_curve quirks.slots_fall_past_final";
    let power = "spawn.power_divisor spawn.power_exponent";
    let has_slot_points = !spawn.slot_points.is_empty();
    let cases = [
        (
            selector.choice == Choice::Unlocked
                && is(
                    "selector.floor selector.exponent selector.formula categories.*.events categories.*.ladder",
                ),
            "these rules choose among the unlocked UFO types, with no event tables",
            "Set `selector.choice=table`, or use the scenario `standard`.",
        ),
        (
            selector.choice == Choice::Table
                && is(
                    "ufos.*.flies ufos.*.flies_rarely categories.*.rare_ufo_chance quirks.last_type_never_flies",
                ),
            "the event tables choose the UFOs",
            "Change a category's `ladder` or `events`, or set `selector.choice=unlocked`.",
        ),
        (
            !selector.formula.is_empty() && is("selector.floor selector.exponent"),
            "`selector.formula` replaces it",
            "Change the formula, or set it to \"\".",
        ),
        (
            is("categories.*.ladder")
                && key
                    .split('.')
                    .nth(1)
                    .and_then(|id| config.categories.get(id))
                    .is_some_and(|it| !it.events.is_empty()),
            "the category's `events` replace its ladder",
            "Change the events, or set them to [].",
        ),
        (
            has_slot_points && (is(parabola) || is(power) || is("spawn.slot_curve")),
            "`spawn.slot_points` gives the slots",
            "Change the points, or set them to [].",
        ),
        (
            is(if spawn.slot_curve == SlotCurve::Power { parabola } else { power }),
            "the slots follow the other curve",
            "See `spawn.slot_curve`.",
        ),
        (
            !spawn.empty_points.is_empty() && is("spawn.empty_chance spawn.surge_scale quirks.instant_surge"),
            "`spawn.empty_points` gives the empty chance",
            "Change the points, or set them to [].",
        ),
        (
            is("interest.final")
                && (has_slot_points || spawn.slot_curve == SlotCurve::Power)
                && (!spawn.empty_points.is_empty() || spawn.surge_scale == 0),
            "neither the slots nor the empty chance depend on it",
            "Change the curves in `spawn`.",
        ),
        (
            is("quirks.rush_is_a_third") && spawn.rush_below <= config.interest.initial,
            "there is no early rush",
            "Set `spawn.rush_below` above the initial interest.",
        ),
        (
            aliens.model == AlienModel::Teams
                && is("aliens.base aliens.minimum aliens.interest_divisor aliens.spread"),
            "the number of aliens comes from `aliens.teams`",
            "Set `aliens.extra`, or `aliens.model=formula`.",
        ),
        (
            aliens.model == AlienModel::Formula && is("aliens.teams"),
            "the number of aliens comes from the formula",
            "Set `aliens.model=teams`.",
        ),
        (
            !config.base_attack.weighted && is("base_attack") && !is("base_attack.weighted"),
            "targets are not weighted",
            "Set `base_attack.weighted=true`.",
        ),
        (
            !config.loss.enabled && is("loss quirks.loss_at_exact_share") && !is("loss.enabled"),
            "no campaign can be lost",
            "Set `loss.enabled=true`.",
        ),
        (
            !player.spoils.recover_ufos
                && is("happiness.sale_buyer happiness.sale_others player.spoils.buyer"),
            "this player sells no UFOs",
            "Try `--player average`.",
        ),
        (
            battle_is(BattleModel::Logistic, "strength research_strength steepness deaths alien_survival")
                || battle_is(BattleModel::KillRate, "soldier_kill_rate alien_kill_rate luck")
                || battle_is(BattleModel::Dice, "ships researched_ships alien_ships"),
            "it belongs to another battle model",
            "See `player.battle.model`.",
        ),
        (
            is("player.air.kill.* player.air.upgraded_kill.*")
                && key.rsplit('.').next().is_some_and(|id| id != "others" && !config.ufos.contains_key(id)),
            "there is no such UFO type",
            "Use an id from `ufos`, or `others`.",
        ),
        (
            config.start.is_some() && is("budget.credits nations.*.happiness categories.*.initial_share"),
            "the campaign begins from a saved state",
            "Change the matching key under `start`.",
        ),
    ];
    cases.into_iter().find(|case| case.0).map(|(_, reason, advice)| (reason, advice))
}

fn masked_level_keys(scenario: &Scenario) -> Vec<Warning> {
    let Ok((name, level)) = scenario.stack().level() else { return Vec::new() };
    let masked = tree::leaves(&level).into_iter().filter_map(|(key, value)| {
        let sets_it = |body| tree::get(body, &key).is_some_and(|own| own != value);
        let file = scenario.stack().file_layers().filter(|layer| sets_it(&layer.body)).last()?;
        Some(Warning::new(
            format!("{} masks `{key}`, which the level `{name}` sets to {value}.", file.origin),
            format!("To keep the levels apart, set it under `[difficulties.{name}]` instead."),
        ))
    });
    masked.collect()
}

/// The first name in the user's site table that is no nation's id.
fn unknown_host(config: &Config) -> Option<Warning> {
    let table = Some(&config.sites.density).filter(|table| *table != presets::STOCK_SITES)?;
    let ids = || config.nations.keys().map(String::as_str).chain(["none"]);
    let mut names = SiteRow::parse_all("", table).ok()?.into_iter().map(|row| row.nation);
    let name = names.find(|name| !ids().any(|id| id.eq_ignore_ascii_case(name)))?;
    let shown: String = name.chars().take(60).collect();
    Some(Warning::new(
        format!("The site table names `{shown}`, which is not a nation, so that land is nobody's."),
        format!("Write `{}`, or add the nation.", nearest(&name, ids()).unwrap_or("none")),
    ))
}

/// Nations and UFO types that take no part.
fn unused_additions(scenario: &Scenario) -> Vec<Warning> {
    let (config, rules) = (scenario.config(), scenario.rules());
    let landless =
        (0..).zip(config.nations.keys()).filter(|(nation, _)| !rules.site_hosts.contains(&Some(*nation)));
    let landless = landless.map(|(_, id)| {
        Warning::new(
            format!("The nation `{id}` has no land, so no mission falls in it."),
            format!("Give it some with `nations.{id}.regions`, or name it in the table `sites.density`."),
        )
    });
    let grounded =
        (0..).zip(config.ufos.keys()).filter(|&(ufo, _)| !rules.categories.iter().any(|it| it.may_fly(ufo)));
    let grounded = grounded.map(|(_, id)| {
        let advice = match config.selector.choice {
            Choice::Table => "Name it in a category's `ladder` or `events`.".into(),
            Choice::Unlocked => format!("List its categories in `ufos.{id}.flies`."),
        };
        Warning::new(format!("No mission uses the UFO type `{id}`."), advice)
    });
    landless.chain(grounded).collect()
}
