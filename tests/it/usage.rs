//! The command line as a whole.

use std::collections::{BTreeMap, BTreeSet};

use crate::sandbox::Sandbox;

/// The lines under a heading of `--help`.
fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |line| *line != heading).skip(1).take_while(|line| !line.is_empty())
}

/// The help of `command` and of every command below it.
fn helps(sandbox: &Sandbox, command: &str) -> Vec<(String, String)> {
    let help = sandbox.run(&format!("{command} --help"));
    let names = section(&help, "Commands:").filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names = names.filter(|name| !["", "help"].contains(name));
    let mut all = Vec::from_iter(names.flat_map(|name| helps(sandbox, format!("{command} {name}").trim())));
    all.push((command.into(), help));
    all
}

#[test]
fn a_misspelt_command_gets_the_nearest_one() {
    Sandbox::new().refuses("selecter", &["selector"]);
}

#[test]
fn every_command_has_examples_whose_flags_exist() {
    let sandbox = Sandbox::new();
    let helps = helps(&sandbox, "");
    assert!(helps.iter().any(|(command, _)| command == "odds warlight"));
    for (command, help) in helps {
        let joined = help.replace("\\\n", "");
        assert!(section(&joined, "Examples:").all(|line| line.starts_with("  ")), "one is cut:\n{help}");
        let examples = section(&joined, "Examples:").filter_map(|line| line.strip_prefix("  ufosim "));
        let examples = Vec::from_iter(examples);
        assert!(examples.iter().any(|it| it.starts_with(&command)), "`{command}` has no example");
        assert!(help.lines().all(|line| line.chars().count() <= 100), "{help}");
        for example in examples {
            // The arguments before --help are parsed, and nothing is run.
            let arguments = [" #", " > "].iter().fold(example, |it, end| it.split(end).next().unwrap());
            sandbox.run(&format!("{arguments} --help"));
        }
    }
}

#[test]
fn a_flag_takes_the_same_kind_of_value_wherever_it_applies() {
    // A tuning takes a range where a sweep takes steps, and a sensitivity has a single metric.
    // A fight has one interest, and its step is one of flight.
    const NARROWED: [&str; 4] = ["--vary", "--metric", "--interest", "--step"];
    let mut values = BTreeMap::<String, BTreeSet<String>>::new();
    for (_, help) in helps(&Sandbox::new(), "") {
        let flags = help.lines().take_while(|line| *line != "Examples:");
        for line in flags.filter_map(|line| line.strip_prefix("      --")) {
            let mut words = line.split(' ');
            let (flag, value) = (words.next().unwrap(), words.next().unwrap_or_default());
            values.entry(format!("--{flag}")).or_default().insert(value.into());
        }
    }
    assert_eq!(values["--out"], BTreeSet::from(["<DIR>".into()]));
    values.retain(|flag, values| values.len() > 1 && !NARROWED.contains(&flag.as_str()));
    assert!(values.is_empty(), "{values:?}");
}

#[test]
fn each_shell_gets_completions_of_commands_and_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = sandbox.run(&format!("completions {shell}"));
        assert!(["ufosim", "warlight", "no-runs"].iter().all(|word| script.contains(word)), "{shell}");
    }
    sandbox.refuses("completions cmd", &["bash"]);
}
