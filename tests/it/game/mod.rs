//! `import`, `export`, `save` and `--game`, on three small made-up games and, where they are, the real one.

mod dev;
mod export;
mod gate;
mod import;
mod real;
mod save;
mod sky;

use std::path::Path;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// A sandbox with one of the made-up games in `game/`.
fn with_game(version: &str) -> Sandbox {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir_all(to).unwrap();
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            match entry.path() {
                path if path.is_dir() => copy(&path, &to.join(entry.file_name())),
                path => drop(std::fs::copy(path, to.join(entry.file_name())).unwrap()),
            }
        }
    }
    let sandbox = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/game").join(version), &sandbox.path("game"));
    sandbox
}

/// The full scenario that `run` plays with these arguments.
#[track_caller]
fn played(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("run {arguments} --runs 2 --out played"));
    toml::from_str(&sandbox.read("played/scenario.toml")).unwrap()
}

/// Checks a scenario against lines of TOML.
#[track_caller]
fn assert_holds(scenario: &Value, lines: &str) {
    fn compare(found: &Value, expected: &Value, key: &str) {
        match expected {
            Value::Object(table) => {
                table.iter().for_each(|(name, it)| compare(&found[name], it, &format!("{key}.{name}")))
            }
            _ => assert_eq!(found, expected, "{key}"),
        }
    }
    compare(scenario, &toml::from_str(lines).unwrap(), "");
}

/// Both outputs of a command that succeeds, since warnings go to standard error.
#[track_caller]
fn said_by(sandbox: &Sandbox, arguments: &str) -> String {
    let output = sandbox.exits_with(0, arguments);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in:\n{text}"));
}
