//! `fight`, against single fights in release 2.5. `docs/fidelity.md` gives the method.

use crate::sandbox::{Sandbox, number, parse_csv};

const RUNS: f64 = 500.0;

/// The game's figures in `file` that `fight KIND` misses by more than 4 standard errors.
fn misses(kind: &str, file: &str, more_flags: &str) -> Vec<String> {
    let (sandbox, text) =
        (Sandbox::new(), std::fs::read_to_string(format!("tests/data/game-2.5/{file}.csv")).unwrap());
    let columns: Vec<&str> = text.split(',').take_while(|&column| column != "metric").collect();
    let flags = |row: &crate::sandbox::Row| {
        columns.iter().map(|&it| format!("--{it} {} ", row[it])).collect::<String>()
    };
    let mut misses = Vec::new();
    for case in parse_csv(&text).chunk_by(|a, b| flags(a) == flags(b)) {
        let answer =
            sandbox.json(&format!("fight {kind} ufoai-2.5 {} {more_flags} --runs {RUNS}", flags(&case[0])));
        for row in case {
            let [mean, sd] = ["mean", "sd"].map(|it| answer["totals"][&row["metric"]][it].as_f64().unwrap());
            let error = sd.max(number(row, "sd")) * (1.0 / RUNS + 1.0 / number(row, "runs")).sqrt();
            // The game's rounding lengthens a flight that meets its UFO head on.
            let rounding = if row["metric"] == "hours" { 0.005 * mean } else { 1e-6 };
            if (mean - number(row, "mean")).abs() > 4.0 * error + rounding {
                misses.push(format!("{}{}: {mean}, not {}", flags(row), row["metric"], row["mean"]));
            }
        }
    }
    misses
}

#[test]
fn duels_match_the_game() {
    assert_eq!(misses("duel", "duels", ""), [""; 0]);
}

#[test]
fn overflights_match_the_game_and_a_wrong_delay_is_noticed() {
    assert_eq!(misses("overflight", "batteries", ""), [""; 0]);
    assert!(!misses("overflight", "batteries", "--set ammo.AA51.delay=600").is_empty());
}

#[test]
fn auto_resolved_battles_match_the_game() {
    assert_eq!(misses("battle", "auto-resolve", ""), [""; 0]);
}

#[test]
fn the_table_has_each_armed_fit_against_each_ufo_in_its_files_too() {
    let sandbox = Sandbox::new();
    let page = sandbox.run("fight duel --runs 5 --out o");
    for words in
        ["Chance of a kill", "Chance of losing a craft", "Chance of never catching it", "stingray, beams"]
    {
        assert!(page.contains(words), "{page}");
    }
    let rows = sandbox.csv("o/fights.csv");
    assert_eq!(rows.iter().filter(|row| row["metric"] == "never_caught").count(), 12 * 7);
    assert!(sandbox.read("o/report.html").contains("Who wins"));
}

#[test]
fn the_fight_that_is_told_is_the_one_that_is_counted() {
    let answer = Sandbox::new()
        .json("fight duel --fit missiles --ufo fighter --course over --start 10 --runs 1 --tell");
    let lines: Vec<&str> =
        answer["story"].as_array().unwrap().iter().map(|line| line["what"].as_str().unwrap()).collect();
    assert!(lines[0].starts_with("the stiletto fires sparrowhawk at the fighter"), "{lines:?}");
    assert_eq!(
        lines.contains(&"the stiletto shoots the fighter down"),
        answer["totals"]["ufo_down"]["mean"] == 1.0
    );
}

#[test]
fn bad_input_gets_its_place_and_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("misfit.toml", "[fits.mine]\ncraft = 'saracen'\nweapons = ['sparrowhawk']\n");
    sandbox.write("unloaded.toml", "weapons.rail.size = 10\nfits.stock.weapons = ['rail']\n");
    let cases = [
        ("run misfit.toml", "misfit.toml:3", "no heavy weapon slot is left for `sparrowhawk`"),
        ("run unloaded.toml", "unloaded.toml:2", "the weapon `rail` has no ammunition"),
        ("fight duel --craft saracen --fit stock", "--fit", "does not suit the saracen"),
        ("fight duel --step 0", "--step 0", "from 1 to 1800"),
        ("fight duel --step 1 --set craft.firebird.range=9000", "--step 1", "might never end"),
        ("fight duel --ufo figter", "--ufo", "did you mean `fighter`?"),
        ("fight duel --tell", "--tell", "only one can be told"),
        ("fight battle --difficulty 10", "--difficulty 10", "from -4 to 4"),
        ("fight battle --wounded 9", "--wounded 9", "8"),
    ];
    for (arguments, place, cause) in cases {
        sandbox.refuses(arguments, &[place, cause]);
    }
}
