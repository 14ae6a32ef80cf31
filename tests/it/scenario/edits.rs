use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// One key's final value, with those arguments to `scenario show`.
#[track_caller]
fn shown(sandbox: &Sandbox, arguments: &str, key: &str) -> Value {
    let file: toml::Value = toml::from_str(&sandbox.run(&format!("scenario show {arguments}"))).unwrap();
    key.split('.').fold(json!(file), |table, part| table[part].clone())
}

#[test]
fn an_edit_moves_each_levels_own_value_and_a_stored_file_keeps_them_all() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "extends = 'ufoai-2.5'\nedits = ['loss.min_happiness += 0.02']");
    sandbox.run("run mine.toml --runs 1 --months 1 --difficulty hard --out stored");
    for file in ["mine.toml", "stored/scenario.toml"] {
        let on = |level| shown(&sandbox, &format!("{file} --difficulty {level}"), "loss.min_happiness");
        assert_eq!(["veryeasy", "standard", "hard"].map(on), [0.12, 0.32, 0.37], "{file}");
    }
}

#[test]
fn each_form_of_edit_works_as_a_flag() {
    let cases = [
        ("'ufos.*.speed*=1.2'", "ufos.scout.speed", json!(8.4)),
        ("'ufos.*.crew *= 1.2'", "ufos.scout.crew", json!(5)),
        ("'ufos.*.unlock=7'", "ufos.bomber.unlock", json!(7)),
        ("'staff.*.pay/=2'", "staff.workers.pay", json!(250)),
        ("'missions.crash_days*=2'", "missions.crash_days", json!([14, 28])),
        ("'missions.crash_days.1-=4'", "missions.crash_days", json!([7, 10])),
        ("spawn.empty_chance=0.5 --set spawn.empty_chance+=10%", "spawn.empty_chance", json!(0.6)),
        ("difficulties.standard.research.rate+=0.1", "research.rate", json!(1)),
        ("difficulties.hard.research.rate+=0.1", "research.rate", json!(0.9)),
    ];
    for (flag, key, expected) in cases {
        assert_eq!(shown(&Sandbox::new(), &format!("ufoai-2.5 --set {flag}"), key), expected, "{flag}");
    }
}

#[test]
fn edits_follow_their_files_keys_and_a_level_or_a_player_may_have_its_own() {
    let sandbox = Sandbox::new();
    let text = "edits = ['spawn.max_ufos *= 2']\nspawn.max_ufos = 3\ndifficulties.hard.edits = ['spawn.max_ufos += 1']";
    sandbox.write("mine.toml", text);
    assert_eq!(shown(&sandbox, "mine.toml", "spawn.max_ufos"), 6);
    assert_eq!(shown(&sandbox, "mine.toml --difficulty hard", "spawn.max_ufos"), 7);
    sandbox.write("me.toml", "extends = 'perfect'\nedits = ['ground.respond /= 4']");
    assert_eq!(shown(&sandbox, "--player me.toml", "player.ground.respond"), 0.25);
}

#[test]
fn experiments_take_edits() {
    let (sandbox, flags) = (Sandbox::new(), "ufoai-2.5 --runs 2 --months 1 --player idle");
    let compared = sandbox.json(&format!("compare {flags} --with 'interest.initial*=2,ufos.*.speed*=1.2'"));
    assert_eq!(compared["variants"][0]["totals"]["interest"]["difference"], 20.0);
    sandbox.run(&format!("sweep {flags} --vary 'interest.initial*=0.5..1.5:0.5' --out out"));
    let interests = sandbox.csv("out/sweep.csv").into_iter().map(|row| row["interest"].clone());
    assert_eq!(Vec::from_iter(interests), ["39", "49", "59"]);
}

#[test]
fn a_bad_edit_is_refused_at_its_line() {
    let cases = [
        ("ufos.*.sped *= 2", "did you mean `ufos.*.speed`?"),
        ("ufos.scot.speed *= 2", "did you mean `scout`?"),
        ("player.air.kill.scout *= 2", "unknown id"),
        ("loss.min_happiness += 0.6", "on veryhard this makes `loss.min_happiness` 1.02"),
        ("spawn.min_slots += 100", "above `spawn.max_slots`"),
        ("difficulties.hrad.research.rate *= 2", "did you mean `hard`?"),
        ("budget.credits += 10%", "budget.credits *= 1.1"),
        ("loss.enabled *= 2", "not a number"),
        ("research.rate", "needs one of"),
    ];
    let sandbox = Sandbox::new();
    for (edit, phrase) in cases {
        sandbox.write("mine.toml", format!("player = 'idle'\nedits = [\n  '{edit}',\n]"));
        sandbox.refuses("run mine.toml", &["mine.toml:3", phrase]);
    }
}
