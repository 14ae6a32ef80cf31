//! A savegame as the `[start]` table of a scenario, which the engine plays on from.

use serde_json::{Value, json};

use super::{Mission, Place, Post, Save};
use crate::error::{Error, Result, Warning};
use crate::game::reading::ufos::ufo_id;
use crate::game::reading::{level_name, plain_id};
use crate::game::script::number::widened;
use crate::game::warnings::short;
use crate::game::{Game, Version};
use crate::scenario::config::{CalendarConfig, Config, MAX_DAYS, MAX_MONTHS};
use crate::scenario::rules::MONTH_DAYS;
use crate::scenario::write::assignment;
use crate::scenario::{Files, Stack, tree};

/// The points that the research of a new game of 2.5 still needs.
const STOCK_RESEARCH: f64 = 445_743.0;
const OTHER_RULES: &str =
    "a save holds no rules: give the game and mod that it was played with, by --game and --mod";

/// A forecast looks at least this far ahead, unless it is given a horizon.
const MONTHS_AHEAD: u32 = 6;

impl Save {
    /// The preset for the version that it was saved by.
    pub fn preset(&self) -> &'static str {
        Version::parse(&self.version).unwrap_or(Version::V25).preset(&self.version)
    }

    pub fn level(&self) -> String {
        level_name(&self.campaign)
    }

    /// Sets the level of the campaign that it was played in.
    pub fn choose_level(&self, stack: &mut Stack) -> Result<()> {
        if !stack.levels().contains_key(&self.level()) {
            let message = format!(
                "is of the campaign `{}`, for which these rules have no level",
                short(&self.campaign)
            );
            return Err(self
                .mismatch(message)
                .help(format!("{OTHER_RULES}; or choose a level with --difficulty")));
        }
        stack.set("difficulty", &format!("\"{}\"", self.level()), &self.origin, Files::Forbidden)
    }

    fn mismatch(&self, message: String) -> Error {
        Error::input(message).at(&self.origin).help(OTHER_RULES)
    }

    /// The day of the campaign that a date is on, with the time of day as the fraction.
    pub(super) fn day_of(date: f64, calendar: &CalendarConfig) -> f64 {
        date - f64::from(365 * calendar.year + calendar.day)
    }

    pub fn day(&self, calendar: &CalendarConfig) -> Result<f64> {
        let day = Self::day_of(self.date, calendar);
        if !(0.0..f64::from(MAX_DAYS)).contains(&day) {
            let message = format!(
                "is dated {}, which is not within a campaign that starts in {}",
                (self.date / 365.0).floor(),
                calendar.year
            );
            return Err(self.mismatch(message));
        }
        Ok(day)
    }

    /// Makes `stack` play on from this save. `game` is where its rules came from, if from a game.
    pub fn resume(&self, stack: &mut Stack, game: Option<&Game>) -> Result<()> {
        let scenario = stack.clone().build()?;
        let (config, mut notes) = (scenario.config(), Vec::new());
        let day = self.day(&config.calendar)?;
        let mut start = json!({
            "day": day as u32,
            "hour": rounded(day.fract() * 24.0),
            "interest": self.interest,
            "interest_hours": self.interest_hours,
            "cycle_days": self.cycle_days,
            "xvi_started": self.xvi_started,
            "credits": self.credits,
            "research": self.research_done(game),
            "hired": self.staff[0],
            "idle": self.staff[1],
            "bases": self.bases.iter().map(player_base).collect::<Vec<_>>(),
            "squads": self.dropships.clamp(1, 16),
            "laboratories": self.laboratories.clamp(1, 1000),
            "towers": self.installations.iter().filter_map(|post| tower(post, game)).collect::<Vec<_>>(),
            "alien_bases": self.alien_bases_json(),
            "missions": self.missions_json(config, &mut notes)?,
        });
        self.estate.describe(&mut start, self.date as u32, &scenario, &mut notes);
        for (name, interest) in &self.interests {
            if let Some(id) = category(name, config) {
                start["interests"][id] =
                    (start["interests"][id].as_u64().unwrap_or(0) + u64::from(*interest)).into();
            }
        }
        for nation in &self.nations {
            let id = plain_id(&nation.id);
            if !config.nations.contains_key(&id) {
                return Err(self.mismatch(format!("has the nation `{id}`, which `{}` lacks", config.name)));
            }
            let happiness = exact_happiness(nation.happiness, config.nations[&id].happiness, config);
            start["nations"][id] = json!({ "happiness": happiness, "xvi": nation.xvi });
        }
        notes.dedup();
        stack.source_warnings.extend(notes);
        let months = config.months.max((day as u32).div_ceil(MONTH_DAYS) + MONTHS_AHEAD).min(MAX_MONTHS);
        let mut layer = json!({ "start": start });
        if months > config.months {
            layer["months"] = months.into();
        }
        let toml: String =
            tree::leaves(&layer).into_iter().map(|(key, value)| assignment(&key, value) + "\n").collect();
        stack.add_file(&format!("the state in {}", self.origin), &toml, Files::Forbidden)
    }

    fn research_done(&self, game: Option<&Game>) -> u32 {
        let in_scripts =
            |game: &Game| game.catalogue.all("tech").filter_map(|tech| tech.body.number("time")).sum();
        self.research_left.map_or(0.0, |left| game.map_or(STOCK_RESEARCH, in_scripts) - left) as u32
    }

    fn alien_bases_json(&self) -> Vec<Value> {
        let discovered = self.missions.iter().filter(|mission| mission.stage == "baseDiscovered");
        let found: std::collections::HashSet<u32> =
            discovered.filter_map(|mission| mission.alien_base).collect();
        // Only the sign of a stealth below 0 matters, and the game lets it fall without end.
        let stealth = |stealth: f64| if stealth < 0.0 { -1.0 } else { stealth };
        let bases = self.alien_bases.iter().map(|base| {
            json!({ "at": place(base.at), "supply": base.supply, "stealth": stealth(base.stealth), "found": found.contains(&base.index) })
        });
        bases.collect()
    }

    fn missions_json(&self, config: &Config, notes: &mut Vec<Warning>) -> Result<Vec<Value>> {
        let mut missions = Vec::new();
        for mission in self
            .missions
            .iter()
            .filter(|mission| !["baseDiscovered", "missionOver"].contains(&&*mission.stage))
        {
            match category(&mission.category, config) {
                Some(category) => missions.push(self.mission_json(mission, category, config)?),
                None => notes.push(Warning::new(
                    format!("The save's {} mission is not simulated.", short(&mission.category)),
                    "Save again once it is over.",
                )),
            }
        }
        Ok(missions)
    }

    fn mission_json(&self, mission: &Mission, category: &str, config: &Config) -> Result<Value> {
        let stage = match mission.stage.as_str() {
            "notActive" => "waiting",
            "comeFromOrbit" => "arriving",
            "reconAir" | "intercept" => "patrolling",
            "missionGoTo" => "to_site",
            "returnToOrbit" => "leaving",
            _ => "working",
        };
        let days_left = mission.deadline.map_or(0.0, |deadline| (deadline - self.date).clamp(0.0, 100.0));
        let mut json = json!({
            "category": category, "stage": stage, "birth_interest": mission.birth_interest, "days_left": rounded(days_left),
        });
        let ufo = mission.ufo.as_ref();
        let (flying_at, goal) = (ufo.map(|ufo| ufo.at), ufo.and_then(|ufo| ufo.goal));
        let places = match stage {
            _ if mission.crashed => [mission.site.or(flying_at), None],
            "working" => [mission.site.or(flying_at), None],
            "to_site" => [flying_at.or(mission.site), mission.site.or(goal)],
            _ => [flying_at, goal],
        };
        for (key, at) in ["at", "to"].into_iter().zip(places) {
            at.into_iter().for_each(|at| json[key] = place(at));
        }
        if let Some(ufo) = ufo {
            let id = ufo_id(&ufo.id);
            if !config.ufos.contains_key(&id) {
                return Err(
                    self.mismatch(format!("has a UFO of the type `{id}`, which `{}` lacks", config.name))
                );
            }
            let state = json!({ "ufo": id, "detected": ufo.was_detected, "tracked": ufo.is_tracked, "crashed": mission.crashed });
            tree::merge(&mut json, &state);
        }
        Ok(json)
    }
}

/// The scenario's category for one of a save's, if it has one.
fn category<'a>(name: &'a str, config: &Config) -> Option<&'a str> {
    let id = match name {
        "baseAttack" => "base_attack",
        "XVI" => "xvi",
        "subvertgov" => "building",
        "interceptbombing" => "intercept",
        name => name,
    };
    config.categories.contains_key(id).then_some(id)
}

/// A save's six decimals hide on which side of the limit a nation is that seems to be at it. If drains alone
/// lead there from its first happiness, their rounding in the game's 32 bits tells.
fn exact_happiness(saved: f64, first: f64, config: &Config) -> f64 {
    let is_saved = |happiness: f64| rounded(happiness) == saved;
    let drained = std::iter::successors(Some(first as f32), |happiness| {
        Some(happiness + config.happiness.drain as f32)
    });
    let at_limit = drained
        .take(1000)
        .map(widened)
        .find(|&happiness| is_saved(happiness) && is_saved(config.loss.min_happiness));
    at_limit.unwrap_or(saved)
}

/// To the six decimals that a save holds.
fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

fn place(at: Place) -> Value {
    json!(at.map(rounded))
}

fn player_base(base: &Post) -> Value {
    let mut json = json!({ "at": place(base.at), "knowledge": base.alien_interest.clamp(0.0, 1e9) });
    if !base.is_unfinished() {
        json["radar"] = json!({ "detect": base.radar[0], "track": base.radar[1] });
    }
    json
}

/// None for an installation with no radar.
fn tower(post: &Post, game: Option<&Game>) -> Option<Value> {
    let Some(template) = game.and_then(|game| game.catalogue.get("installation", &post.template)) else {
        return post.template.contains("radar").then(|| json!({ "at": place(post.at) }));
    };
    let [detect, track] =
        ["radar_range", "radar_tracking_range"].map(|key| template.body.number(key).unwrap_or(0.0));
    (detect > 0.0).then(|| json!({ "at": place(post.at), "radar": { "detect": detect, "track": track } }))
}
