//! Bad input and input past a limit get their place, their cause, exit status 2 and no files.

use crate::sandbox::Sandbox;

/// The lines that `line` gives for 0, 1 and so on.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(line)).join("\n")
}

#[test]
fn a_bad_flag_is_named_with_what_to_try() {
    let sandbox = Sandbox::new();
    let cases: &[(&str, &[&str])] = &[
        ("standrad", &["unknown scenario", "did you mean `standard`?"]),
        ("nowhere.toml", &["no such file"]),
        ("--player idel", &["--player", "did you mean `idle`?"]),
        ("--difficulty hrad", &["--difficulty", "did you mean `hard`?"]),
        ("--set spawn.max_slot=9", &["--set", "did you mean `spawn.max_slots`?"]),
        ("--set spawn.cycle_days 12", &["--set KEY=VALUE"]),
        ("spawn.cycle_days=12", &["--set KEY=VALUE"]),
        ("--set =12", &["--set KEY=VALUE"]),
        ("--set spawn.empty_chance=75", &["from 0 to 1", "write 0.75"]),
        ("--set spawn.empty_chance=nan", &["from 0 to 1"]),
        ("--set spawn.min_slots=30", &["above `spawn.max_slots`"]),
        ("--set selector.exponent=0", &["above 0, up to 100"]),
        ("--set loss.enabled=maybe", &["true or false"]),
        ("--set spawn.slot_curve=parabol", &["did you mean `parabola`?"]),
        ("--set spawn=3", &["must be a table"]),
        ("--runs 0", &["--runs 0", "from 1 to"]),
        ("--runs 1,000", &["could mean 1000"]),
        ("--runs 10.000", &["10000 if the point marks thousands"]),
        ("--months 1.5", &["whole number"]),
        ("--seed -1", &["--seed -1", "from 0 to"]),
        ("--bin year", &["day, week, cycle"]),
    ];
    cases.iter().for_each(|(flags, phrases)| sandbox.refuses(&format!("run {flags}"), phrases));
}

#[test]
fn a_bad_file_is_shown_at_its_line() {
    let sandbox = Sandbox::new();
    let cases = [
        ("spawn.emty_chance = 0.5", "did you mean `spawn.empty_chance`?"),
        ("cycle_days = 5", "did you mean `spawn.cycle_days`?"),
        ("spawn.empty_chance = 0,5", "with a point"),
        ("spawn.empty_chance = inf", "from 0 to 1"),
        ("spawn.min_slots = 30", "above `spawn.max_slots`"),
        ("nations.asia.funding = 125.000", "125000 if the point marks thousands"),
        ("name = “mine”", "straight quotes"),
        ("months = 4", "each key once"),
        ("format = 2", "upgrade ufosim"),
        ("extends = 'ufoai-25'", "did you mean `ufoai-2.5`?"),
        ("extends = 'bad.toml'", "bad.toml -> bad.toml"),
        ("remove = ['nations.aisa']", "did you mean `nations.asia`?"),
        ("remove = ['spawn']", "missing key `spawn`"),
        ("ufos.scout.flies = ['recno']", "did you mean `recon`?"),
        ("ufos.ripper = { unlock = 5 }", "speed"),
        ("nations.'=cmd' = { funding = 1 }", "cannot be an id"),
        ("difficulties.hard.extends = 'plateau'", "a level cannot set"),
        ("selector.formula = 'CI *'", "formula"),
    ];
    for (line, phrase) in cases {
        sandbox.write("bad.toml", format!("months = 3\n{line}\n"));
        sandbox.refuses("run bad.toml", &["bad.toml:2: ", phrase]);
    }
}

#[test]
fn the_wrong_kind_of_file_is_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("me.toml", "air.reach = 5\nground.respond = 0.5");
    sandbox.write("rules.toml", "months = 5\nspawn.cycle_days = 4");
    sandbox.write("slot0.savx", [4, 0, 0, 0, 1]);
    sandbox.write("out/runs.csv", "run,outcome\n0,won");
    sandbox.refuses("run me.toml", &["a player, not a scenario", "--player"]);
    sandbox.refuses("run --player rules.toml", &["a scenario, not a player"]);
    sandbox.refuses("run slot0.savx", &["--from-save"]);
    sandbox.refuses("run out/runs.csv", &["another kind of file"]);
    sandbox.refuses("run out", &["is a folder"]);
    sandbox.refuses("run --set sites.density=out/runs.csv", &["runs.csv:1", "no column `lat_south`"]);
}

#[test]
fn flags_past_a_limit_are_refused() {
    let sandbox = Sandbox::new();
    let cases = [
        ("--months 1201", "to 1200"),
        ("--set spawn.max_slots=10001", "to 10000"),
        ("--months 1200 --set spawn.cycle_days=1 --set 'spawn.slot_points=[[0,300]]'", "limit is 10000000"),
        ("--set spawn.max_ufos=1001", "to 1000"),
        ("--months 200 --bin day", "limit of 400000"),
        ("--threads 257", "256"),
        ("--runs 10000001", "--no-runs"),
        ("--runs 1000000001 --no-runs", "to 1000000000"),
        ("--set selector.exponent=101", "up to 100"),
    ];
    cases.iter().for_each(|(flags, limit)| sandbox.refuses(&format!("run {flags}"), &[limit]));
}

#[test]
fn files_past_a_limit_are_refused() {
    let sandbox = Sandbox::new();
    let nations = |count| lines(count, |at| format!("nations.n{at}.funding = 1"));
    let ufo = "{ unlock = 0, speed = 1, crew = 1, price = 1 }";
    let category = "{ kind = 'recon', work_days = [1, 2], team = 'scouts' }";
    let cases = [
        (nations(57), "`nations` has 65 entries"),
        (lines(58, |at| format!("ufos.u{at} = {ufo}")), "`ufos` has 65 entries"),
        (lines(57, |at| format!("categories.c{at} = {category}")), "`categories` has 65 entries"),
        (lines(60, |at| format!("[difficulties.d{at}]")), "65 levels, and the limit is 64"),
        (lines(5001, |at| format!("milestones.m{at}.interest = 1")), "limit of 5000"),
        (
            format!("months = 1200\n{}\n{}", nations(56), lines(50, |at| format!("ufos.u{at} = {ufo}"))),
            "limit of 400000",
        ),
        (format!("{}months = 1", "difficulties.a.".repeat(9)), "nested deeper"),
        (" ".repeat((16 << 20) + 1), "16 MiB"),
    ];
    for (text, phrase) in cases {
        sandbox.write("big.toml", text);
        sandbox.refuses("run big.toml", &["big.toml", phrase]);
    }
    (0..33).for_each(|at| sandbox.write(&format!("{at}.toml"), format!("extends = '{}.toml'", at + 1)));
    sandbox.refuses("run 0.toml", &["limit of 32 files"]);
    sandbox.write("big.toml", nations(56));
    sandbox.run("run big.toml --runs 2 --months 2 --threads 256");
}
