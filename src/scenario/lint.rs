//! Warnings about a scenario that is valid, but probably not what its author meant.

use super::config::{Choice, Config};
use super::inert::why_inert;
use super::{Scenario, presets, tree};
use crate::error::Warning;
use crate::globe::SiteRow;
use crate::input::nearest;

pub fn warnings(scenario: &Scenario) -> Vec<Warning> {
    let mut warnings = scenario.stack().source_warnings.clone();
    if scenario.config().sites.density != presets::STOCK_SITES {
        warnings.extend(SiteRow::left_out(&scenario.config().sites.density));
    }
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
    warnings.extend(unarmed_by_omission(scenario));
    warnings.extend(overfull_dropship(scenario));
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

fn overfull_dropship(scenario: &Scenario) -> Option<Warning> {
    let (config, rules) = (scenario.config(), scenario.rules());
    let (design, size) = (&rules.sky[rules.player.flying.dropship?], config.player.ground.squad_size);
    let (craft, seats) = (design.craft_id(config), design.keys(config).soldiers);
    (size > seats).then(|| {
        Warning::new(
            format!("Squads of {size} fly in the {craft}, which in the game carries {seats}."),
            "Lower `player.ground.squad_size`, or choose a larger dropship with `player.ground.fit`.",
        )
    })
}

/// UFO types that real craft will meet, though nothing says how they fight.
fn unarmed_by_omission(scenario: &Scenario) -> impl Iterator<Item = Warning> {
    let is_unstated = |id: &&String| {
        scenario.rules().player.flying.flies() && scenario.value(&format!("ufos.{id}.hull")).is_none()
    };
    scenario.config().ufos.keys().filter(is_unstated).map(|id| {
        Warning::new(
            format!("The UFO type `{id}` has no `hull`, so it is as easy to shoot down as a scout."),
            format!("Set `ufos.{id}.hull` and `weapons`, or state a chance in `player.air.kill.{id}`."),
        )
    })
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
    let landless = (0..)
        .zip(config.nations.keys())
        .filter(|(nation, _)| !rules.site_hosts.contains(&Some(crate::units::NationId(*nation))));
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
