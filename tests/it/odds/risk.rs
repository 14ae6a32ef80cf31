//! `ufosim odds risk`, `invasion`, `ships`, `death-star` and `tables`.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::{assert_near, rows};
use crate::sandbox::Sandbox;

/// The figures that the "Star Wars Risk Dice" page (2013) publishes, as fractions.
const BATTLES: &str = include_str!("../../data/odds/risk-battles.csv");
const DEATH_STAR: &str = include_str!("../../data/odds/death-star.csv");

fn ask(question: &str) -> Value {
    Sandbox::new().json(&format!("odds {question}"))
}

fn fractions(question: &str) -> Vec<Value> {
    ask(question)["outcomes"].as_array().unwrap().iter().map(|outcome| outcome["fraction"].clone()).collect()
}

fn decimal(fraction: &str) -> f64 {
    let (above, below) = fraction.split_once('/').unwrap_or((fraction, "1"));
    above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
}

#[test]
fn every_published_battle_is_reproduced() {
    assert_eq!(rows(BATTLES).count(), 43);
    for row in rows(BATTLES) {
        let (dice, attack, defence) = (row[..2].join(" "), row[2..5].join(","), row[5..8].join(","));
        let [lost, killed] = [row[8], row[9]].map(|losses| losses.parse::<usize>().unwrap());
        let result = ask(&format!("risk {dice} --attack-ships {attack} --defence-ships {defence}"));
        let expected = json!({ "attacker_losses": lost, "defender_losses": killed, "chance": decimal(row[10]), "fraction": row[10] });
        assert_eq!(result["outcomes"][lost], expected, "{row:?}");
    }
}

#[test]
fn every_published_death_star_chance_is_reproduced() {
    assert_eq!(rows(DEATH_STAR).count(), 52);
    for row in rows(DEATH_STAR) {
        let result = ask(&format!("death-star {} --ships {}", row[0], row[1..4].join(",")));
        assert_eq!(
            [&result["fraction"], &result["win"]],
            [&json!(row[4]), &json!(decimal(row[4]))],
            "{row:?}"
        );
    }
}

#[test]
fn the_exported_tables_hold_every_mix_and_the_published_rows() {
    let sandbox = Sandbox::new();
    sandbox.run("odds tables");
    let read = |name| sandbox.read(&format!("output/odds-tables/{name}.csv")).replace('\'', "");
    for (name, published, length) in [("battles", BATTLES, 23 * 64 * 64), ("death-star", DEATH_STAR, 25 * 64)]
    {
        let table = read(name);
        let without_decimal =
            |row: Vec<&'_ str>| [&row[..row.len() - 2], &row[row.len() - 1..]].concat().join(",");
        let exported: HashSet<String> = rows(&table).map(without_decimal).collect();
        assert_eq!(exported.len(), length);
        published.lines().skip(1).for_each(|line| assert!(exported.contains(line), "{line}"));
    }
    let mass: f64 = rows(&read("rolls")).map(|row| decimal(row[6])).sum();
    assert_near(&json!(mass), 3.0 * 64.0, 1e-12);
    assert!(
        sandbox.read("output/odds-tables/battles.csv").contains(",'5/12"),
        "a spreadsheet makes it a date"
    );
    assert!(read("ship-orders").contains("\n3,2,defender,2,fighter,"));
}

#[test]
fn the_best_orders_begin_as_published() {
    let cases = [
        ("3 1", "attacker", "bomber, capital, capital, fighter"),
        ("3 2", "attacker", "bomber, bomber, fighter, capital, capital, capital"),
        ("3 2", "defender", "bomber, fighter, bomber, capital"),
        ("3 2 --attack-ships 0,2,0", "attacker", "fighter, capital"),
        ("3 2 --attack-card 9", "attacker", "no ship would help"),
    ];
    for (question, side, order) in cases {
        let screen = Sandbox::new().run(&format!("odds ships {question}"));
        assert!(screen.contains(&format!("For the {side}: {order}")), "{screen}");
    }
}

#[test]
fn death_star_cards_lower_the_total_or_win_outright() {
    let fraction = |question: &str| ask(&format!("death-star {question}"))["fraction"].take();
    assert_eq!([fraction("14 --card 1"), fraction("17 --card 2")], ["1/2", "1/2"]);
    assert_eq!([fraction("18 --one-in-a-million"), fraction("19 --one-in-a-million")], ["1", "0"]);
    assert_eq!(fraction("23 --one-in-a-million --card 1 --ships 0,0,1"), "1");
}

#[test]
fn cards_ties_and_a_third_defence_die_change_a_battle() {
    assert_eq!(fractions("risk 1 1 --ties attacker"), ["7/12", "5/12"]);
    assert_eq!(fractions("risk 1 1 --defence-card 1"), ["5/18", "13/18"]);
    assert_eq!(fractions("risk 3 2 --attack-card 1"), fractions("risk 3 2 --ties attacker"));
    assert_eq!(fractions("risk 3 3"), ["535/3888", "371/1728", "343/1296", "5957/15552"]);
}

#[test]
fn rolls_are_listed_after_ships_and_cards() {
    let result = ask("risk 1 2 --rolls --attack-ships 1,1,1 --defence-card 1");
    assert_eq!(result["attacker_rolls"][0], json!({ "roll": "3", "chance": 1.0 / 7.0, "fraction": "1/7" }));
    assert_eq!(result["defender_rolls"][20]["roll"], "7 7");
}

#[test]
fn even_invasions_are_won_with_their_known_chances() {
    for (units, win) in [(5, "0.506203"), (10, "0.567593"), (30, "0.676114")] {
        let result = ask(&format!("invasion {units} {units}"));
        assert_eq!(format!("{:.6}", result["win"].as_f64().unwrap()), win);
        assert_near(&result["attacker_losses"][units], result["fail"].as_f64().unwrap(), 1e-12);
    }
}

#[test]
fn the_largest_invasion_gives_a_whole_distribution() {
    let result = ask("invasion 10,000 10000 --defence-dice 3 --ties attacker --defence-ships 0,1,1");
    let losses = result["attacker_losses"].as_array().unwrap();
    assert_eq!(losses.len(), 10_001);
    assert_near(&json!(losses.iter().filter_map(Value::as_f64).sum::<f64>()), 1.0, 1e-11);
}

#[test]
fn an_attacker_rolls_every_die_until_it_stops() {
    let result = ask("invasion 3 2 --stop-at 2");
    for (lost, fraction) in ["1445/3888", "2611/7776", "2275/7776", "0"].into_iter().enumerate() {
        assert_near(&result["attacker_losses"][lost], decimal(fraction), 1e-15);
    }
}

#[test]
fn need_finds_the_fewest_troops_or_says_that_there_are_none() {
    assert_eq!(ask("invasion --need 50.6 5")["attackers"], 5);
    assert_eq!(ask("invasion --need 50.7 5")["attackers"], 6);
    assert_eq!(ask("invasion --need 100 5")["attackers"], Value::Null);
    assert_eq!(ask("invasion --need 100 5 --attack-card 6")["attackers"], 1);
}

#[test]
fn a_chain_leaves_an_army_on_each_territory() {
    let result = ask("invasion 10 --through 3,2,1");
    assert_eq!(format!("{:.6}", result["win"].as_f64().unwrap()), "0.817051");
    assert_near(&result["territories"][0]["take"], ask("invasion 10 3")["win"].as_f64().unwrap(), 1e-12);
    // A lone attacker who wins must stay behind.
    let short = ask("invasion 2 --through 1,1,1");
    assert_near(&short["territories"][1]["reach"], 125.0 / 216.0, 1e-12);
    assert_eq!((&short["territories"][2]["reach"], &short["verdict"]), (&json!(0.0), &json!("impossible")));
    assert_eq!(
        ["81.7", "81.8"]
            .map(|need| ask(&format!("invasion --need {need} --through 3,2,1"))["attackers"].take()),
        [10, 11]
    );
}

#[test]
fn hold_finds_the_fewest_defenders_or_says_that_there_are_none() {
    assert_eq!(ask("invasion --hold 80 20")["defenders"], 30);
    assert_eq!(ask("invasion --hold 100 20")["defenders"], Value::Null);
}

#[test]
fn the_top_die_may_be_changed_and_an_extra_one_thrown() {
    assert_eq!(fractions("risk 3 2 --defence-top -1"), ["515/972", "229/864", "1595/7776"]);
    let screen = Sandbox::new().run("odds risk 3 2 --defence-extra-die --full");
    assert!(["23.07", "29.30", "47.62"].iter().all(|chance| screen.contains(chance)), "{screen}");
    let screen = Sandbox::new().run("odds risk 3 2");
    assert!(["2890/7776", "2611/7776", "2275/7776"].iter().all(|it| screen.contains(it)), "{screen}");
}

#[test]
fn a_choosing_defender_rolls_one_die_against_a_high_second_die() {
    for choice in ask("risk 3 2 --defence-chooses")["choices"].as_array().unwrap() {
        assert_eq!(
            choice["defence_dice"],
            if choice["attack"][1].as_u64() >= Some(4) { 1 } else { 2 },
            "{choice}"
        );
    }
    let win = |flags: &str| ask(&format!("invasion 10 10 {flags}"))["win"].as_f64().unwrap();
    assert!(win("--defence-chooses") < win("").min(win("--defence-dice 1")) - 0.01);
}

#[test]
fn an_invasion_writes_its_losses_as_a_table_and_a_chart() {
    let sandbox = Sandbox::new();
    sandbox.run("odds invasion 40 30 --out war");
    assert_eq!(rows(&sandbox.read("war/losses.csv")).count(), 41);
    assert!(sandbox.read("war/losses.svg").contains("units lost"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let cases = [
        ("risk 4 2", "odds invasion"),
        ("risk 3 0", "at least 1"),
        ("risk 3 3 --defence-dice 2", "may roll only 2"),
        ("risk 3 2 --attack-ships 1,2", "three numbers"),
        ("risk 3 2 --defence-ships 0,4,0", "bombers is past the limit"),
        ("ships --attack-ships -1,0,0", "negative"),
        ("invasion -5 5", "negative"),
        ("invasion 10001 5", "limit"),
        ("invasion 5 5 --stop-at 5 --out war", "--stop-at"),
        ("invasion 5 5 --ties nobody", "defender"),
        ("invasion 5 5 5", "two armies"),
        ("invasion 5 5 --through 3,2", "takes the defenders' place"),
        ("invasion 5 --through 3,0", "at least 1"),
        ("invasion 5 --through 9000,9000", "limit of 10000"),
        ("invasion 301 5 --defence-chooses", "limit of 300"),
        ("risk 3 2 --attack-top 8", "-7 to 7"),
        ("death-star -1", "negative"),
        ("tables --attack-card 10", "limit"),
    ];
    for (question, cause) in cases {
        Sandbox::new().refuses(&format!("odds {question}"), &[cause]);
    }
}
