//! The `nation` blocks.

use super::{Origin, Reader, distinct_ids, plain_id};
use crate::error::{Error, Result};
use crate::game::Feature;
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
            self.fields(&format!("nations.{id}"), nation);
            for key in ["workers", "pilots"] {
                if !self.catalogue.has(Feature::LevelKeys) && nation.body.field(key).is_none() {
                    self.unset(&format!("nations.{id}.{key}"));
                    self.assume("Nations send the workers and pilots of 2.5, as these scripts list none.");
                }
            }
        }
        Ok(())
    }
}
