//! `ufosim timeline`.

use crate::sandbox::{Row, Sandbox, number};

fn threshold(sandbox: &Sandbox, key: &str) -> Row {
    sandbox.csv("out/timeline.csv").into_iter().find(|row| row["key"] == key).expect(key)
}

#[test]
fn each_level_reaches_a_threshold_by_its_own_clock() {
    let sandbox = Sandbox::new();
    sandbox.run("timeline ufoai-2.5 --runs 5 --out out");
    let harvester = threshold(&sandbox, "ufos.harvester.unlock");
    // From 20 at 28 and at 24 hours a point, and from 50 at 20 hours. Play starts at 06:00.
    let days = ["interest", "day_veryeasy", "day_standard", "day_veryhard"].map(|it| number(&harvester, it));
    assert_eq!(days, [80.0, 71.0, 61.0, 26.0]);
}

#[test]
fn a_ufo_is_seen_by_the_campaigns_in_which_one_flies() {
    let sandbox = Sandbox::new();
    sandbox.run("timeline --runs 40 --out out");
    sandbox.run("run --runs 40 --out run");
    let with_bombers = sandbox.csv("run/runs.csv").iter().filter(|run| run["ufos_bomber"] != "0").count();
    assert_eq!(number(&threshold(&sandbox, "ufos.bomber.unlock"), "seen"), with_bombers as f64 / 40.0);
}

#[test]
fn content_that_nobody_reaches_is_flagged() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.toml",
        "[milestones]\nearly = { interest = 21, label = 'darts' }\nlate = { interest = 900, label = 'psi amps' }",
    );
    let said = sandbox.warnings("timeline mine.toml --runs 10 --out out");
    assert!(said.contains("Nearly nobody sees \"psi amps\"") && said.contains("milestones.late"), "{said}");
    for (id, expected) in [("early", ["1", "false"]), ("late", ["0", "true"])] {
        let row = threshold(&sandbox, &format!("milestones.{id}.interest"));
        assert_eq!([&row["seen"], &row["flagged"]], expected);
    }
}

#[test]
fn several_players_are_shown_side_by_side() {
    let sandbox = Sandbox::new();
    let page = sandbox.run("timeline ufoai-2.5 --players idle,perfect --runs 10 --out out");
    assert!(page.contains("under 10% of campaigns see \"UFO: supply\""), "{page}");
    let xvi = page.lines().find(|line| line.contains("XVI starts")).unwrap();
    assert!(xvi.split_whitespace().eq("200 XVI starts 181 ! 0% 100%".split(' ')), "{page}");
    let rows = sandbox.csv("out/timeline.csv").into_iter().filter(|row| row["key"] == "xvi.start_interest");
    let seen =
        Vec::from_iter(rows.map(|row| format!("{} {} {}", row["player"], row["seen"], row["flagged"])));
    assert_eq!(seen, ["idle 0 true", "perfect 1 false"]);
}
