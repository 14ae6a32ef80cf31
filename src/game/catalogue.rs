//! All of a game's scripts together: which version they are, and which blocks count.

use std::collections::HashMap;
use std::rc::Rc;

use super::script::{Block, Parsed, Script, parse, schema};
use super::warnings::{Warnings, short};
use super::{Feature, Version};
use crate::error::{Error, Result, Warning};

pub const VERSION_SCRIPT: &str = "ufos/version.ufo";

#[derive(Debug)]
pub struct Catalogue {
    pub version: Version,
    /// What the `version` statement says. Without one, the version is a guess.
    pub stated_version: Option<String>,
    /// In the order that the game reads them, less those that it drops.
    blocks: Vec<Block>,
    /// How many blocks were of kinds that do not bear on the campaign.
    pub skipped: usize,
}

impl Catalogue {
    /// `scripts` are in the game's order.
    pub fn read(scripts: &[Rc<Script>], warnings: &mut Warnings) -> Result<Self> {
        let stated_version = stated_version(scripts);
        let known = stated_version.as_deref().and_then(Version::parse);
        let mut all = Parsed::default();
        for script in scripts {
            let parsed = parse(script, known.unwrap_or(Version::V25), warnings)?;
            all.blocks.extend(parsed.blocks);
            all.skipped += parsed.skipped;
        }
        if let Some(staged) = all.blocks.iter().find(|block| block.body.text("firststage").is_some()) {
            return Err(Error::input("this campaign runs in stages, so it predates the aliens' interest")
                .at(staged.place())
                .help("only the interest model is simulated: use the scripts of version 2.4 or later"));
        }
        let version = known.unwrap_or_else(|| guess_version(&all.blocks));
        let blocks = those_that_count(all.blocks, version, warnings);
        Ok(Self { version, stated_version, blocks, skipped: all.skipped })
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.version.has(feature)
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }

    pub fn get(&self, kind: &str, id: &str) -> Option<&Block> {
        self.blocks.iter().find(|block| block.kind == kind && block.id == id)
    }
}

/// The version decides how scripts are cut into tokens, so it is looked for first.
pub fn stated_version(scripts: &[Rc<Script>]) -> Option<String> {
    let (likely, others): (Vec<_>, Vec<_>) = scripts.iter().partition(|script| script.name == VERSION_SCRIPT);
    let mut in_order = likely.into_iter().chain(others);
    in_order.find_map(|script| parse(script, Version::V24, &mut Warnings::muted()).ok()?.version)
}

/// By the keys that each version brought.
fn guess_version(blocks: &[Block]) -> Version {
    let has_any =
        |keys: &[&str]| blocks.iter().any(|block| keys.iter().any(|key| block.body.field(key).is_some()));
    if has_any(&["missiontypes", "minmissions", "maxmissions"]) {
        Version::Dev
    } else if has_any(&["teaminterest", "uforeductionrate", "employeerate", "initialinterest"]) {
        Version::V25
    } else {
        Version::V24
    }
}

fn those_that_count(blocks: Vec<Block>, version: Version, warnings: &mut Warnings) -> Vec<Block> {
    let mut kept: Vec<Block> = Vec::new();
    let mut firsts: HashMap<(String, String), usize> = HashMap::new();
    for block in blocks {
        let warning = |fate: String, advice: String| {
            Warning::new(format!("{}: {} `{}` {fate}", block.place(), block.kind, short(&block.id)), advice)
        };
        let name = (block.kind.clone(), block.id.clone());
        if let Some(key) = missing_key(&block, version) {
            warnings.add(|| {
                warning(format!("is dropped by the game, as it has no `{key}`"), "add that key".into())
            });
        } else if let Some(&first) = firsts.get(&name).filter(|_| block.kind != "mapdef") {
            warnings.add(|| {
                let advice =
                    "the first one read wins: replace that file, or give yours a name that sorts before it";
                warning(format!("has no effect, as {} defines it first", kept[first].place()), advice.into())
            });
        } else {
            firsts.insert(name, kept.len());
            kept.push(block);
        }
    }
    kept
}

/// A key without which the game drops the block.
fn missing_key(block: &Block, version: Version) -> Option<String> {
    let body = &block.body;
    match block.kind.as_str() {
        "campaign" if version.has(Feature::FullSalary) => (schema::SALARY.keys())
            .filter(|(key, _)| version.has(Feature::Overhead) || !key.starts_with("admin_"))
            .map(|(key, _)| format!("salary.{key}"))
            .find(|key| body.field(key).is_none()),
        "mapdef" if body.number("maxaliens").is_none_or(|most| most <= 0.0) => Some("maxaliens".into()),
        "mapdef" => {
            ["map", "description"].into_iter().find(|key| body.field(key).is_none()).map(String::from)
        }
        _ => None,
    }
}
