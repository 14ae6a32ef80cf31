//! The release job, and the gate for a pull request.

use serde_json::{Value, json};

use super::{assert_says, with_game};
use crate::sandbox::Sandbox;

const CAMPAIGN: &str = "base/ufos/campaign.ufo";
const CHECK: &str = "check --player idle --months 2 --runs 200 --goal 'total(missions) <= 70' --out out";

/// The made-up game in `game/`, and a copy of it with those replacements in `changed/`.
fn with_a_request(replacements: &[(&str, &str)]) -> Sandbox {
    let sandbox = with_game("v25");
    for (name, bytes) in sandbox.files("game").into_iter().filter(|file| !file.1.is_empty()) {
        sandbox.write(&format!("changed/{}", name.display()), bytes);
    }
    let text = sandbox.read(&format!("game/{CAMPAIGN}"));
    sandbox.write(
        &format!("changed/{CAMPAIGN}"),
        replacements.iter().fold(text, |text, (old, new)| text.replace(old, new)),
    );
    sandbox
}

fn change<'a>(summary: &'a Value, key: &str) -> &'a Value {
    let mut changes = summary["changes"].as_array().unwrap().iter();
    changes
        .find(|change| change["key"].as_str().unwrap().ends_with(key))
        .unwrap_or_else(|| panic!("{key}: {summary}"))
}

#[test]
fn a_miss_is_laid_at_the_line_that_caused_it() {
    let sandbox = with_a_request(&[("uforeductionrate .7", "uforeductionrate .2"), ("900000", "950000")]);
    sandbox.exits_with(1, &format!("{CHECK} --game changed --baseline game"));
    let summary: Value = serde_json::from_str(&sandbox.read("out/summary.json")).unwrap();
    let (cause, bystander) = (change(&summary, "uforeductionrate"), change(&summary, "credits"));
    assert_eq!(
        ["line", "from", "to", "modelled"].map(|it| cause[it].clone()),
        [json!(18), json!(0.7), json!(0.2), json!(true)]
    );
    assert_eq!([&cause["misses"][0]["share"], &bystander["misses"][0]["share"]], [1.0, 0.0]);
    assert_eq!(summary["baseline"]["met"], true);
    assert_says(
        &sandbox.read("out/check.md"),
        &["The main cause is", "campaign.ufo:18), 0.7 → 0.2, with 100%", "**MISSED**"],
    );
}

#[test]
fn a_pass_names_the_changes_that_it_says_nothing_of() {
    let sandbox = with_a_request(&[("maxdebts 0 ", "maxdebts 5 ")]);
    sandbox.write("changed/base/ufos/music.ufo", "music main { track theme }");
    let said = sandbox.run(&format!("{CHECK} --game changed --baseline game"));
    assert_says(
        &said,
        &["is met", "not modelled, so the verdict says nothing", "music.ufo:1", "for no case of these goals"],
    );
    assert_says(&sandbox.run(&format!("{CHECK} --game game --baseline game")), &["Nothing differs"]);
    sandbox.refuses(&format!("{CHECK} --baseline game"), &["--game"]);
}

#[test]
fn a_tuned_mod_alone_meets_the_brief_on_every_level() {
    let sandbox = with_game("v25");
    let goals = "goals = ['on all: total(missions) <= 10', 'on standard: total(interest) >= 110']";
    sandbox.write("brief.toml", format!("player = 'idle'\nmonths = 2\nruns = 100\n{goals}"));
    sandbox.exits_with(1, "check brief.toml --game game");
    sandbox.run("tune brief.toml --game game --only mod --out tuned");
    assert_eq!(sandbox.json("export tuned/tuned.toml --game game --out mod")["inexpressible"], json!([]));
    let summary = sandbox.json("check brief.toml --game game --mod mod --baseline game --seed 99");
    assert!(summary["changes"].as_array().unwrap().iter().all(|change| change["played"] == true));
}

const WORKED_BRIEF: &str = include_str!("../../../examples/brief.toml");

#[test]
fn the_guide_shows_the_worked_brief_as_it_is_shipped() {
    assert!(include_str!("../../../docs/guide.md").contains(WORKED_BRIEF));
    let sandbox = Sandbox::new();
    sandbox.write("brief.toml", WORKED_BRIEF);
    sandbox.run("scenario show brief.toml");
}

#[test]
#[ignore = "needs UFOAI_GAME, the folder of version 2.5"]
fn the_worked_brief_becomes_a_mod_that_meets_it_on_all_five_levels() {
    let game = std::path::absolute(std::env::var("UFOAI_GAME").expect("set UFOAI_GAME")).unwrap();
    let (sandbox, game) = (Sandbox::new(), shlex::try_quote(game.to_str().unwrap()).unwrap());
    sandbox.write("brief.toml", WORKED_BRIEF);
    sandbox.run("tune brief.toml --only mod --out tuned");
    let export = sandbox.json(&format!("export tuned/tuned.toml --game {game} --out my-mod"));
    assert_eq!([&export["constants"], &export["inexpressible"]], [&json!([]); 2]);
    let summary = sandbox.json(&format!("check brief.toml --game {game} --mod my-mod --seed 2026"));
    let levels = summary["cases"].as_array().unwrap().iter().map(|case| case["difficulty"].to_string());
    assert_eq!(std::collections::BTreeSet::from_iter(levels).len(), 5);
}
