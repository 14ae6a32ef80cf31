//! The `nation` blocks.

use super::{Origin, Reader, distinct_ids, plain_id};
use crate::error::{Error, Result};
use crate::game::script::Block;

impl Reader<'_, '_> {
    pub(super) fn nations(&mut self) -> Result<()> {
        let nations: Vec<&Block> = self.catalogue.all("nation").collect();
        if nations.is_empty() {
            return Err(Error::input("the game's scripts define no nation")
                .help("a mod alone is not a game: give the game with --game, and the mod with --mod"));
        }
        let ids = distinct_ids(&nations, plain_id)?;
        self.keep_only("nations", &ids);
        for (nation, id) in nations.into_iter().zip(ids) {
            // The presets leave out the article, to fit tables.
            let name: String = nation.title().trim_start_matches("The ").chars().take(200).collect();
            self.set(format!("nations.{id}.name"), name, Origin::Script(nation, "name".into()));
            for key in ["happiness", "funding", "soldiers", "scientists", "workers", "pilots"] {
                let is_from_program = ["workers", "pilots"].contains(&key)
                    && self.catalogue.version == crate::game::Version::V24
                    && nation.body.field(key).is_none();
                if is_from_program {
                    self.assume("Nations send the workers and pilots of 2.5, as these scripts list none.");
                } else {
                    self.copy(&format!("nations.{id}.{key}"), nation, key, 0.0);
                }
            }
        }
        Ok(())
    }
}
