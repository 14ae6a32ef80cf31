//! What a game's files say, as keys of a scenario. Each value keeps its origin, so that `import` can name
//! it and `export` can change it there.

pub mod buildings;
mod campaign;
mod compiled;
mod fields;
mod loot;
mod maps;
mod nations;
mod radars;
mod research;
pub mod salvage;
pub mod sky;
pub mod species;
mod story;
pub mod teams;
pub mod ufos;

use indexmap::IndexSet;
use serde_json::Value;

pub use campaign::level_name;
pub use compiled::Compiled;

use super::catalogue::Catalogue;
use super::script::{Block, Body};
use super::warnings::{Gravity, Warnings, short};
use crate::error::{Error, Result};
use crate::scenario::config::MAX_NAMED;
use crate::scenario::schema::Key;
use crate::scenario::tree;

#[derive(Debug)]
pub struct Setting<'a> {
    pub key: String,
    pub value: Value,
    pub origin: Origin<'a>,
}

#[derive(Clone, Debug)]
pub enum Origin<'a> {
    /// The key at a path in a block, which may be absent.
    Script(&'a Block, String),
    /// A campaign's `difficulty`, taken from the hours that the program gives.
    Difficulty(&'a Block, f64),
    /// A campaign's `date`.
    Date(&'a Block),
    /// The groups of an `alienteam`.
    Team(&'a Block),
    /// A UFO's `missiontypes`.
    Flights(&'a Block),
    /// A key in a block, or in a body within it, whose token is made from the scenario's value like this.
    Written(&'a Block, &'a Body, &'static str, fn(&Value) -> Option<String>),
    /// A campaign's `aircraft_factor` over its `aircraft_divisor`.
    CraftUpkeep(&'a Block),
    /// A campaign's `aircraft`.
    FirstCraft(&'a Block),
    /// A tech's `require_for_production`.
    Parts(&'a Block),
    /// A craft's or UFO's slots of this type.
    Slots(&'a Block, &'static str),
    /// The species in the groups of an `alienteam`.
    Lineup(&'a Block),
    Constant(&'static str),
    /// The mean of this key over the battle maps.
    EveryMap(&'static str),
    /// Worked out from several values, as this says.
    Derived(&'static str),
}

/// What the reader should know beside the values.
#[derive(Debug, Default)]
pub struct Remarks {
    pub ignored: IndexSet<String>,
    pub assumed: IndexSet<String>,
    /// The constants that a checkout should define, and does not.
    pub missing_constants: IndexSet<&'static str>,
    /// Those that it defines, with no value that can be worked out.
    unknown_constants: IndexSet<&'static str>,
    pub warnings: Warnings,
}

impl Remarks {
    pub fn warn(&mut self, message: String, advice: &str) {
        self.warnings.push(Gravity::Value, message, advice);
    }
}

/// One campaign's rules.
pub struct Reading<'a> {
    pub settings: Vec<Setting<'a>>,
    /// The keys of the base scenario that this game lacks.
    pub removed: Vec<String>,
}

impl<'a> Reading<'a> {
    /// `base` holds the values of the scenario that supplies whatever the files do not.
    pub fn new(
        catalogue: &'a Catalogue,
        compiled: &Compiled,
        campaign: &'a Block,
        base: &Value,
        remarks: &mut Remarks,
    ) -> Result<Self> {
        let reading = Self { settings: Vec::new(), removed: Vec::new() };
        let mut reader = Reader { catalogue, compiled, campaign, base, remarks, reading };
        reader.level_fields();
        reader.campaign()?;
        reader.nations()?;
        reader.ufos()?;
        let teams = reader.teams();
        reader.species(&teams);
        reader.maps();
        reader.sky()?;
        reader.story();
        reader.research()?;
        reader.buildings()?;
        reader.salvage();
        reader.loot();
        reader.other_constants()?;
        Ok(reader.reading)
    }
}

struct Reader<'a, 'b> {
    catalogue: &'a Catalogue,
    compiled: &'b Compiled<'b>,
    campaign: &'a Block,
    base: &'b Value,
    remarks: &'b mut Remarks,
    reading: Reading<'a>,
}

impl<'a> Reader<'a, '_> {
    fn set(&mut self, key: impl Into<String>, value: impl Into<Value>, origin: Origin<'a>) {
        self.reading.settings.push(Setting { key: key.into(), value: value.into(), origin });
    }

    /// What a key has been read as, or else its value in the base scenario.
    fn number(&self, key: &str) -> f64 {
        let read =
            self.reading.settings.iter().find(|setting| setting.key == key).map(|setting| &setting.value);
        read.or(tree::get(self.base, key)).and_then(Value::as_f64).unwrap_or_default()
    }

    fn unset(&mut self, key: &str) {
        self.reading.settings.retain(|setting| setting.key != key);
    }

    /// Sets a number, brought within the range that the key allows.
    fn set_number(&mut self, key: &str, number: f64, origin: Origin<'a>) {
        let [least, most] = Key::find(key).map_or([f64::MIN, f64::MAX], Key::range);
        let allowed = number.max(least).min(most);
        if allowed != number {
            let message = format!(
                "{} gives `{key}` = {number}, and {allowed} is used",
                origin.described(self.compiled)
            );
            self.remarks.warn(message, "that is the nearest value that can be simulated: check the original");
        }
        self.set(key, json_number(allowed), origin);
    }

    /// Sets a text, unless it is empty both here and in the base scenario.
    fn set_text(&mut self, key: &str, text: &str, origin: Origin<'a>) {
        if !text.is_empty() || tree::get(self.base, key).is_some() {
            self.set(key, text, origin);
        }
    }

    /// The ids in a table of the base scenario.
    fn base_ids(&self, table: &str) -> Vec<String> {
        tree::get(self.base, table)
            .and_then(Value::as_object)
            .into_iter()
            .flat_map(|t| t.keys().cloned())
            .collect()
    }

    /// Removes the entries of a table of the base scenario that are not among `ids`.
    fn keep_only(&mut self, table: &str, ids: &[String]) {
        let gone = self.base_ids(table).into_iter().filter(|id| !ids.contains(id));
        self.reading.removed.extend(gone.map(|id| format!("{table}.{id}")));
    }

    fn assume(&mut self, assumption: impl Into<String>) {
        self.remarks.assumed.insert(assumption.into());
    }
}

impl Origin<'_> {
    /// Where a value comes from, briefly.
    pub fn described(&self, compiled: &Compiled) -> String {
        let at = |block: &Block, path: &str| match block.body.field(path) {
            Some(field) => format!("{}:{}", block.script.name, block.script.line(field.span.start)),
            None => format!("{}:{} (no `{path}`)", block.script.name, block.script.line(block.start)),
        };
        match self {
            Self::Script(block, path) => at(block, path),
            Self::Difficulty(block, hours) => {
                format!("{hours} less `difficulty` in {}", at(block, "difficulty"))
            }
            Self::Date(block) => at(block, "date"),
            Self::Slots(block, _) => at(block, "slot"),
            Self::Team(block) | Self::Lineup(block) => at(block, "category"),
            Self::Flights(block) => at(block, "missiontypes"),
            Self::CraftUpkeep(block) => at(block, "salary.aircraft_factor"),
            Self::FirstCraft(block) => at(block, "aircraft"),
            Self::Parts(block) => at(block, "require_for_production"),
            Self::Written(block, body, path, _) => {
                let start = body.field(path).map_or(body.span.start, |field| field.span.start);
                format!("{}:{}", block.script.name, block.script.line(start))
            }
            Self::Constant(name) => compiled.described(name),
            Self::EveryMap(path) => format!("the mean `{path}` of the battle maps"),
            Self::Derived(how) => (*how).into(),
        }
    }
}

/// Whole numbers are kept as such, as they are in a scenario's values.
pub fn json_number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() }
}

/// An id of the game's as one of a scenario's, which are plainer.
pub fn plain_id(id: &str) -> String {
    let plain = id.chars().map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' });
    let plain: String = plain.skip_while(|c| !c.is_alphanumeric()).take(48).collect();
    if plain.is_empty() { "unnamed".into() } else { plain }
}

/// The id that `name` gives each block. They must be few enough, and all different.
pub fn distinct_ids(blocks: &[&Block], name: impl Fn(&str) -> String) -> Result<Vec<String>> {
    let mut ids = Vec::new();
    for block in blocks {
        let id = name(&block.id);
        let error = if ids.len() == MAX_NAMED {
            Error::input(format!("this {} passes the limit of {MAX_NAMED}", block.kind)).help("keep fewer")
        } else if ids.contains(&id) {
            Error::input(format!("`{}` would be the second {} called `{id}`", short(&block.id), block.kind))
                .help("give it another id, of letters, digits and `_`")
        } else {
            ids.push(id);
            continue;
        };
        return Err(error.at(block.place()));
    }
    Ok(ids)
}
