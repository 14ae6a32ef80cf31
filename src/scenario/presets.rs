//! The scenarios, players and site table that are built into the program.

use std::path::Path;

/// A built-in file's name and text.
pub type Preset = (&'static str, &'static str);

pub const DEFAULT: &str = "standard";

pub const SCENARIOS: &[Preset] = &[
    ("standard", include_str!("../../scenarios/standard.toml")),
    ("ufoai-2.5", include_str!("../../scenarios/ufoai-2.5.toml")),
    ("ufoai-2.6-dev", include_str!("../../scenarios/ufoai-2.6-dev.toml")),
    ("ufoai-2.4", include_str!("../../scenarios/ufoai-2.4.toml")),
    ("ufoai-2.4-dev", include_str!("../../scenarios/ufoai-2.4-dev.toml")),
    ("proposal-2007", include_str!("../../scenarios/proposal-2007.toml")),
    ("plateau", include_str!("../../scenarios/plateau.toml")),
];

pub const PLAYERS: &[Preset] = &[
    ("novice", include_str!("../../scenarios/players/novice.toml")),
    ("average", include_str!("../../scenarios/players/average.toml")),
    ("expert", include_str!("../../scenarios/players/expert.toml")),
    ("playtest-2012", include_str!("../../scenarios/players/playtest-2012.toml")),
    ("idle", include_str!("../../scenarios/players/idle.toml")),
    ("watcher", include_str!("../../scenarios/players/watcher.toml")),
    ("gunner", include_str!("../../scenarios/players/gunner.toml")),
    ("trooper", include_str!("../../scenarios/players/trooper.toml")),
    ("perfect", include_str!("../../scenarios/players/perfect.toml")),
    ("pilot", include_str!("../../scenarios/players/pilot.toml")),
    ("commander", include_str!("../../scenarios/players/commander.toml")),
];

/// Part of `standard`, in a file of its own for its length.
pub const ZONES: Preset = ("zones", include_str!("../../scenarios/zones.toml"));

/// The research tree, buildings and loot of `standard`.
pub const ECONOMY: Preset = ("economy", include_str!("../../scenarios/economy.toml"));

/// The craft, weapons and species of `standard`.
pub const SKY: Preset = ("sky", include_str!("../../scenarios/sky.toml"));

/// The value of `sites.density` that stands for [`SITE_DENSITY`].
pub const STOCK_SITES: &str = "stock";
pub const SITE_DENSITY: &str = include_str!("../../scenarios/site-density.csv");

pub fn names(presets: &'static [Preset]) -> impl Iterator<Item = &'static str> {
    presets.iter().map(|preset| preset.0)
}

pub fn find(presets: &'static [Preset], name: &Path) -> Option<&'static Preset> {
    presets.iter().find(|preset| name.as_os_str().eq_ignore_ascii_case(preset.0))
}

/// Whether the stock game has a topic, building, craft, fit or UFO type of this id.
pub fn is_stock_id(id: &str) -> bool {
    [ECONOMY, SKY].iter().any(|(_, text)| text.contains(&format!("\n{id} = {{")))
}
