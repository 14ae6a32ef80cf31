//! Damaged files, all the way to a played campaign.

use std::path::Path;

use proptest::prelude::*;

use super::save::Save;
use super::save::tests::{XML, wrapped};
use super::testing::{renumbered, seeded};
use super::{Game, GamePaths};
use crate::campaign::{self, AtEnding, Log};
use crate::error::{ErrorKind, Result};
use crate::scenario::{Scenario, Stack};

const SCRIPTS: &str = concat!(
    include_str!("../../tests/data/game/v25/base/ufos/campaign.ufo"),
    include_str!("../../tests/data/game/v25/base/ufos/aliens.ufo"),
    include_str!("../../tests/data/game/v25/base/ufos/world.ufo"),
);

fn play(stack: Stack) -> Result<Scenario> {
    let scenario = stack.build()?;
    campaign::play(scenario.rules(), 0, AtEnding::PlayOn, &mut Log::default());
    Ok(scenario)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, ..seeded() })]

    #[test]
    fn scripts_with_any_numbers_are_refused_or_export_to_themselves_unchanged(text in renumbered(SCRIPTS)) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("ufos")).unwrap();
        std::fs::write(folder.path().join("ufos/a.ufo"), text).unwrap();
        let export = Game::load(&GamePaths { game: folder.path().into(), ..GamePaths::default() }).and_then(|game| {
            let mut stack = Stack::default();
            game.lay_under(&mut stack, None)?;
            game.export(&play(stack)?, None)
        });
        match export {
            Ok(export) => prop_assert!(export.files.is_empty() && export.inexpressible.is_empty(), "{export:?}"),
            Err(error) => prop_assert!(error.to_string().contains("a.ufo"), "{error}"),
        }
    }

    #[test]
    fn a_save_with_any_numbers_is_refused_or_played_on(xml in renumbered(str::from_utf8(XML).unwrap())) {
        let played = Save::parse(&wrapped(xml.as_bytes(), false)).and_then(|save| {
            let mut stack = Stack::load(Path::new(save.preset()))?;
            let summary = save.summary("a.savx", &stack.clone().build()?)?;
            save.resume(&mut stack, None)?;
            Ok((summary, play(stack)?))
        });
        match played {
            Ok((summary, scenario)) => prop_assert_eq!(scenario.rules().start.credits.0, summary.credits),
            Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Input),
        }
    }
}
