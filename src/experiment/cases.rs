//! The players and levels that a command is repeated for.

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::scenario::{Files, Scenario, Stack, presets};

pub(super) const MAX_CASES: usize = 256;

/// Each of these players, on each of these levels. An empty list leaves the scenario its own.
#[derive(clap::Args, Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[command(next_help_heading = "Scenario")]
#[serde(default)]
pub struct Cases {
    /// Do the same for each of these players, for the three `humans`, or for `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "player")]
    pub players: Vec<String>,
    /// Do the same for each of these levels, or for `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "difficulty")]
    pub difficulties: Vec<String>,
}

/// One player on one level, as they were named. `None` is the scenario's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    pub player: Option<String>,
    pub level: Option<String>,
}

impl Cases {
    /// The players who stand for people.
    pub const HUMANS: [&str; 3] = ["novice", "average", "expert"];

    pub fn are_named(&self) -> bool {
        !self.players.is_empty() || !self.difficulties.is_empty()
    }

    /// Player by player, and never none. `stack` has the levels that `all` stands for.
    pub fn list(&self, stack: &Stack) -> Result<Vec<Case>> {
        let players = spelt_out(&self.players, |word| match word {
            "all" => presets::names(presets::PLAYERS).map(String::from).collect(),
            "humans" => Self::HUMANS.map(String::from).into(),
            _ => Vec::new(),
        });
        let levels = spelt_out(&self.difficulties, |word| match word {
            "all" if stack.levels().is_empty() => vec!["standard".into()],
            "all" => stack.levels().keys().cloned().collect(),
            _ => Vec::new(),
        });
        if players.len() * levels.len() > MAX_CASES {
            let cause = format!("these players and levels make more than the limit of {MAX_CASES} cases");
            return Err(Error::input(cause).at("--players").help("list fewer"));
        }
        let pairs = players.iter().flat_map(|player| levels.iter().map(move |level| (player, level)));
        Ok(pairs.map(|(player, level)| Case { player: player.clone(), level: level.clone() }).collect())
    }

    /// The scenario of each case.
    pub fn build(&self, stack: &Stack, files: Files<'_>) -> Result<Vec<Scenario>> {
        self.list(stack)?.iter().map(|case| case.apply(stack, files)?.build()).collect()
    }
}

/// Each name once. `group` gives the names that a word stands for, or none if it is a name itself.
fn spelt_out(words: &[String], group: impl Fn(&str) -> Vec<String>) -> IndexSet<Option<String>> {
    let words = words.iter().map(|word| word.trim()).filter(|word| !word.is_empty());
    let names = words.flat_map(|word| match group(&word.to_lowercase()) {
        names if names.is_empty() => vec![word.into()],
        names => names,
    });
    let names: IndexSet<_> = names.map(Some).collect();
    if names.is_empty() { [None].into() } else { names }
}

impl Case {
    /// `stack` with this player and level. Single settings still change the player.
    pub fn apply(&self, stack: &Stack, files: Files<'_>) -> Result<Stack> {
        let mut stack = stack.clone();
        if let Some(player) = &self.player {
            stack.choose_player(player, &format!("--players {player}"), files)?;
        }
        if let Some(level) = &self.level {
            stack.set("difficulty", level, &format!("--difficulties {level}"), files)?;
        }
        Ok(stack)
    }
}
