//! Any scenario within a mod's reach comes back from its mod.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::teams::rows_at;
use crate::game::import::{Levels, is_same};
use crate::game::reading::Origin;
use crate::game::reading::teams::{Row, categories};
use crate::game::testing::seeded;
use crate::game::warnings::Gravity;
use crate::game::{Game, GamePaths};
use crate::scenario::facts::Reach;
use crate::scenario::write::assignment;
use crate::scenario::{Files, Stack, tree};

/// Which key to change, on which level if it can differ between them, and by what factor.
type Nudge = (Index, Index, f64);

fn nudges() -> impl Strategy<Value = Vec<Nudge>> {
    prop::collection::vec((any::<Index>(), any::<Index>(), 0.3..2.0), 1..25)
}

/// Up to three categories, each with up to a dozen steps of one to four rows.
fn teams() -> impl Strategy<Value = Vec<(Index, Vec<Row>)>> {
    let step = prop::collection::vec((1..9u32, 0..9u32), 1..=4);
    let rows = prop::collection::btree_map(0..600u32, step, 1..12).prop_map(|steps| {
        let rows = |(from, step): (u32, Vec<(u32, u32)>)| {
            step.into_iter().map(move |(least, more)| [from, least, least + more])
        };
        steps.into_iter().flat_map(rows).collect()
    });
    prop::collection::vec((any::<Index>(), rows), 0..4)
}

fn imported(game: &Game) -> Stack {
    let mut stack = Stack::default();
    game.lay_under(&mut stack, None).unwrap();
    stack
}

fn check_round_trip(path: &Path, nudges: &[Nudge], teams: &[(Index, Vec<Row>)]) -> Result<(), TestCaseError> {
    let paths = GamePaths { game: path.into(), is_as_shipped: true, ..GamePaths::default() };
    let game = Game::load(&paths).unwrap();
    let (mut stack, preset) = (imported(&game), Stack::load(Path::new(game.preset())).unwrap());
    let (stock, levels) =
        (stack.clone().build().unwrap(), Levels::read(&game.catalogue, &game.compiled(), &preset).unwrap());
    let held = levels.all[0]
        .reading
        .settings
        .iter()
        .filter(|it| !matches!(it.origin, Origin::Derived(_) | Origin::Constant(_)));
    let held = Vec::from_iter(
        held.filter(|it| stock.reach(&it.key) == Reach::Mod && !it.key.starts_with("aliens.teams")),
    );
    let numbers = Vec::from_iter(held.iter().filter(|it| it.value.is_number()));

    let mut changes = json!({});
    for (key, level, factor) in nudges {
        let setting = key.get(&numbers);
        let allowed = stock.mod_values(&setting.key).unwrap();
        let value = (setting.value.as_f64().unwrap() + 0.5) * factor;
        let value = if allowed.are_whole { value.round().max(1.0) } else { (value * 100.0).round() / 100.0 };
        let level = format!("difficulties.{}.", levels.all.keys()[level.index(levels.all.len())]);
        let level = if allowed.are_per_level { level } else { String::new() };
        let place = |origin: &Origin| match origin {
            Origin::Script(block, path) => Some((std::ptr::from_ref(*block), path.clone())),
            _ => None,
        };
        let is_twin = |origin: &Origin| place(origin).is_some() && place(origin) == place(&setting.origin);
        for twin in numbers.iter().filter(|it| it.key == setting.key || is_twin(&it.origin)) {
            let value = json!(value.clamp(allowed.range[0], allowed.range[1]));
            tree::merge(&mut changes, &tree::nest(&format!("{level}{}", twin.key), value));
        }
    }
    let team_keys = Vec::from_iter(categories().map(|(_, key)| key));
    for (at, (category, rows)) in
        teams.iter().enumerate().filter(|_| game.catalogue.all("alienteam").count() > 0)
    {
        tree::merge(&mut changes, &tree::nest(&format!("aliens.teams.new{at}"), json!(rows)));
        tree::merge(
            &mut changes,
            &tree::nest(&team_keys[category.index(team_keys.len())], json!(format!("new{at}"))),
        );
    }
    let text = String::from_iter(
        tree::leaves(&changes).into_iter().map(|(key, value)| assignment(&key, value) + "\n"),
    );
    stack.add_file("changes.toml", &text, Files::Forbidden).unwrap();
    let at_level = |stack: &Stack, name: &str| crate::game::import::at_level(stack.clone(), name);
    prop_assume!(levels.all.keys().all(|name| at_level(&stack, name).is_ok()));

    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("ufos")).unwrap();
    let files = game.export(&stack.clone().build().unwrap(), None).unwrap().files;
    prop_assume!(!files.is_empty());
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let modded = Game::load(&GamePaths { mods: vec![folder.path().into()], ..paths }).unwrap();
    prop_assert_eq!(modded.warnings.of(Gravity::Block).next(), None);
    let back = imported(&modded);
    for name in levels.all.keys() {
        let [wanted, found] = [&stack, &back].map(|stack| at_level(stack, name).unwrap());
        for key in held.iter().map(|setting| &setting.key) {
            let values: [Option<&Value>; 2] = [wanted.value(key), found.value(key)];
            prop_assert!(is_same(values[0], values[1]), "{name} {key}: {values:?}\n{text}");
        }
        for key in &team_keys {
            prop_assert_eq!(rows_at(wanted.values(), key), rows_at(found.values(), key), "{}", key);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, max_shrink_iters: 0, ..seeded() })]

    #[test]
    fn a_scenario_comes_back_from_its_mod(version in "v24|v25|dev", nudges in nudges(), teams in teams()) {
        let teams = if version == "v24" { &[][..] } else { &teams };
        check_round_trip(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/game").join(version), &nudges, teams)?;
    }

    #[test]
    #[ignore = "needs UFOAI_GAME, the folder of version 2.5"]
    fn a_scenario_comes_back_from_its_mod_for_the_released_game(nudges in nudges(), teams in teams()) {
        check_round_trip(&Path::new(&std::env::var("UFOAI_GAME").unwrap()).join("base/0ufos.pk3"), &nudges, &teams)?;
    }
}
