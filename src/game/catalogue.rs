//! All of a game's scripts together: which version they are, and which blocks count.

use std::collections::HashMap;
use std::rc::Rc;

use super::constants::Constants;
use super::edition::Edition;
use super::files::Owner;
use super::script::{Block, Parsed, Script, parse, schema};
use super::warnings::{Gravity, Warnings, short};
use super::{Feature, Version};
use crate::error::{Error, Result, Warning};

pub const VERSION_SCRIPT: &str = "ufos/version.ufo";

#[derive(Debug)]
pub struct Catalogue {
    pub edition: Edition,
    /// What the `version` statement says. Without one, the version is a guess.
    pub stated_version: Option<String>,
    /// In the order that the game reads them, less those that it drops.
    blocks: Vec<Block>,
    /// How many blocks were of kinds that do not bear on the campaign.
    pub skipped: usize,
}

impl Catalogue {
    /// `scripts` are in the game's order. Only a checkout has `sources`.
    pub fn read(
        scripts: &[Rc<Script>],
        sources: Option<&Constants>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let stated_version = stated_version(scripts);
        let version = stated_version.as_deref().and_then(Version::parse);
        let version = version.map_or_else(|| guess_version(scripts), Ok)?;
        let edition = Edition::new(version, sources);
        let Parsed { blocks, skipped, .. } = parse_all(scripts, &edition, warnings)?;
        if let Some(staged) = blocks.iter().find(|block| block.body.text("firststage").is_some()) {
            return Err(Error::input("this campaign runs in stages, so it predates the aliens' interest")
                .at(staged.place())
                .help("only the interest model is simulated: use the scripts of version 2.4 or later"));
        }
        let blocks = those_that_count(blocks, &edition, warnings);
        Ok(Self { edition, stated_version, blocks, skipped })
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.edition.has(feature)
    }

    pub fn version(&self) -> Version {
        self.edition.version
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }

    pub fn get(&self, kind: &str, id: &str) -> Option<&Block> {
        self.blocks.iter().find(|block| block.kind == kind && block.id == id)
    }
}

fn parse_all(scripts: &[Rc<Script>], edition: &Edition, warnings: &mut Warnings) -> Result<Parsed> {
    let mut all = Parsed::default();
    for script in scripts {
        let parsed = parse(script, edition, warnings)?;
        all.blocks.extend(parsed.blocks);
        all.skipped += parsed.skipped;
    }
    Ok(all)
}

/// The version decides how scripts are cut into tokens, so it is looked for first.
pub fn stated_version(scripts: &[Rc<Script>]) -> Option<String> {
    let (likely, others): (Vec<_>, Vec<_>) = scripts.iter().partition(|script| script.name == VERSION_SCRIPT);
    let mut in_order = likely.into_iter().chain(others);
    in_order.find_map(|script| parse(script, &Edition::any(), &mut Warnings::muted()).ok()?.version)
}

/// By the keys that each version brought. A mod's keys say nothing of the program.
fn guess_version(scripts: &[Rc<Script>]) -> Result<Version> {
    let own = Vec::from_iter(scripts.iter().filter(|script| script.owner == Owner::Game).cloned());
    let blocks =
        parse_all(if own.is_empty() { scripts } else { &own }, &Edition::any(), &mut Warnings::muted())?
            .blocks;
    let has_any =
        |keys: &[&str]| blocks.iter().any(|block| keys.iter().any(|key| block.body.field(key).is_some()));
    Ok(if has_any(&["missiontypes", "minmissions", "maxmissions"]) {
        Version::Dev
    } else if has_any(&["teaminterest", "uforeductionrate", "employeerate", "initialinterest"]) {
        Version::V25
    } else {
        Version::V24
    })
}

fn those_that_count(blocks: Vec<Block>, edition: &Edition, warnings: &mut Warnings) -> Vec<Block> {
    let mut kept: Vec<Block> = Vec::new();
    let mut firsts: HashMap<(String, String), usize> = HashMap::new();
    let mut room =
        HashMap::from([("campaign", edition.limits.campaigns), ("alienteam", edition.limits.teams)]);
    for block in blocks {
        let mut warn = |topic: &str, fate: String, advice: &str| {
            warnings.add(Gravity::Block, &format!("{} {topic}", block.kind), || {
                Warning::new(
                    format!("{}: {} `{}` {fate}", block.place(), block.kind, short(&block.id)),
                    advice,
                )
            })
        };
        let name = (block.kind.clone(), block.id.clone());
        let first = firsts.get(&name).filter(|_| block.kind != "mapdef").map(|&first| &kept[first]);
        if let Some(key) = missing_key(&block, edition) {
            warn(&key, format!("is dropped by the game, as it has no `{key}`"), "add that key");
        } else if let Some(first) = first {
            // That is how a mod replaces one of the game's blocks.
            if first.script.owner <= block.script.owner {
                let advice =
                    "the first one read wins: replace that file, or give yours a name that sorts before it";
                warn(
                    &block.script.shown,
                    format!("has no effect, as {} defines it first", first.place()),
                    advice,
                );
            }
        } else if room.get(block.kind.as_str()) == Some(&0) {
            warn("room", "is dropped by the game, which has no room for more".into(), "keep fewer of them");
        } else {
            room.get_mut(block.kind.as_str()).into_iter().for_each(|left| *left -= 1);
            firsts.insert(name, kept.len());
            kept.push(block);
        }
    }
    kept
}

/// A key without which the game drops the block.
fn missing_key(block: &Block, edition: &Edition) -> Option<String> {
    let body = &block.body;
    match block.kind.as_str() {
        "campaign" if edition.has(Feature::FullSalary) => (schema::SALARY.keys())
            .filter(|(key, _)| schema::SALARY.feature_of(key).is_none_or(|feature| edition.has(feature)))
            .map(|(key, _)| format!("salary.{key}"))
            .find(|key| body.field(key).is_none()),
        "mapdef" if body.number("maxaliens").is_none_or(|most| most <= 0.0) => Some("maxaliens".into()),
        "mapdef" => {
            ["map", "description"].into_iter().find(|key| body.field(key).is_none()).map(String::from)
        }
        _ => None,
    }
}
