//! `ufosim odds warlight`.

use serde_json::{Value, json};

use super::{assert_near, rows};
use crate::sandbox::Sandbox;

fn ask(question: &str) -> Value {
    Sandbox::new().json(&format!("odds warlight {question}"))
}

fn screen(question: &str) -> String {
    Sandbox::new().run(&format!("odds warlight {question}"))
}

#[test]
fn small_attacks_fail_with_their_known_chances() {
    for (armies, fail) in [("2 1", 0.112), ("4 2", 0.12544), ("13 2", 3.3554432e-7)] {
        let result = ask(armies);
        assert_near(&result["fail"], fail, 1e-13);
        assert_near(&result["win"], 1.0 - fail, 1e-13);
    }
}

#[test]
fn verdicts_come_from_the_rules() {
    let cases = [
        ("13 2", "uncertain"),
        ("14 2", "guaranteed"),
        ("333 2 --luck 99", "uncertain"),
        ("334 2 --luck 99", "guaranteed"),
        ("1000000000 1 --luck 100", "uncertain"),
        ("3 2 --luck 100 --offence 100", "guaranteed"),
        ("2 2 --offence 100 --defence 100", "impossible"),
        ("2 2 --offence 100 --defence 0", "guaranteed"),
        ("99 1 --luck 100 --offence 0", "impossible"),
        ("2 3 --offence 100", "impossible"),
        ("3 2 --luck 0 --rounding straight", "guaranteed"),
        ("1 0", "guaranteed"),
    ];
    for (question, verdict) in cases {
        assert_eq!(ask(question)["verdict"], verdict, "{question}");
    }
}

/// The table was summed term by term in 45-digit decimals, from a first term by mpmath.
#[test]
fn huge_armies_and_tiny_chances_are_right_to_nine_digits() {
    for row in rows(include_str!("../../data/odds/warlight.csv")) {
        let [attackers, defenders, offence, defence, luck, rounding, win, fail] = row[..] else { panic!() };
        let rules = format!("--offence {offence} --defence {defence} --luck {luck} --rounding {rounding}");
        let result = ask(&format!("{attackers} {defenders} {rules}"));
        for (field, log10) in [("win", win), ("fail", fail)] {
            let log10: f64 = log10.parse().unwrap();
            assert_near(&result[format!("log10_{field}")], log10, 1e-9);
            if log10 > -300.0 {
                assert_near(&result[field], 10f64.powf(log10), 1e-9);
            }
        }
    }
}

#[test]
fn the_screen_keeps_certainty_apart_from_rounding_and_shows_the_rules() {
    let nearly = screen("13 2");
    assert!(nearly.contains(">99.99%") && nearly.contains("1 in 2,980,232") && !nearly.contains("Succeeds"));
    assert!(nearly.contains("Offence 60%, defence 70%, luck 75%, weighted rounding"));
    assert!(screen("7 2").contains("99.50%") && screen("8 2").contains("99.91%"));
    assert!(screen("14 2").contains("Succeeds") && screen("1 2").contains("Fails"));
    assert!(!screen("1e9 7e8").contains("Fails"));
}

#[test]
fn need_and_hold_find_the_smallest_army() {
    assert_eq!([&ask("--need 95 2")["attackers"], &ask("2 --need 100%")["attackers"]], [5, 14]);
    assert_eq!([&ask("--hold 90 7")["defenders"], &ask("--hold 100 7")["defenders"]], [6, 8]);
    assert_eq!(ask("--need 100 2 --luck 100")["attackers"], Value::Null);
    assert!(screen("--need 50 1e9").contains("No army of up to 1,000,000,000"));
}

#[test]
fn expected_losses_stop_at_the_army_and_spare_the_last_defender() {
    assert_near(&ask("1 1")["expected_attacker_losses"], 0.7, 1e-12);
    assert_near(&ask("1 1")["expected_defender_losses"], 0.6 * 0.3, 1e-12);
    assert_near(&ask("1e9 1000")["expected_defender_losses"], 1000.0, 1e-12);
    assert_near(&ask("1e9 1e9")["expected_defender_losses"], 6e8, 1e-12);
}

#[test]
fn a_commander_fires_as_seven_armies_and_dies_only_whole() {
    let ask = |attackers| ask(&format!("{attackers} 3 --defence-commander --luck 0 --rounding straight"));
    let fields = ["expected_defender_losses", "expected_attacker_losses", "defence_commander_dies", "win"];
    assert_eq!(fields.map(|field| ask(10)[field].take()), [3.0, 7.0, 0.0, 0.0]);
    assert_eq!((ask(10)["guaranteed_attackers"].take(), ask(16)["win"].take()), (json!(16), json!(1.0)));
}

#[test]
fn several_attacks_all_fail_with_the_product_of_their_chances() {
    assert_near(&ask("2 1 --times 3 --also 4v2")["all_fail"], 0.112f64.powi(3) * 0.12544, 1e-12);
    assert_near(&ask("2 1 --times 1e9")["log10_all_fail"], 1e9 * 0.112f64.log10(), 1e-12);
}

#[test]
fn files_are_written_only_on_request_and_hold_the_graphs_and_terms() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("odds warlight 7 2 --graph both").contains("guaranteed to hold is 8"));
    assert!(!sandbox.path("output").exists());

    sandbox.run("odds warlight 7 2 --terms --out odds");
    let attackers = sandbox.read("odds/attackers.csv");
    assert!(attackers.starts_with("attackers,defenders,win,fail,log10_win,log10_fail,verdict\n"));
    assert!(attackers.ends_with("14,2,1.0,0.0,0.0,,guaranteed\n"), "{attackers}");
    assert!(sandbox.read("odds/defenders.csv").contains("7,8,0.0,1.0,,0.0,impossible"));
    assert!(sandbox.read("odds/attackers.svg").contains("guaranteed: 14 attackers"));
    assert!(sandbox.read("odds/defenders.svg").contains("guaranteed: 8 defenders"));
    assert_eq!(rows(&sandbox.read("odds/terms.csv")).count(), 8);
}

#[test]
fn a_graph_covers_every_size_of_its_range_or_steps_through_a_huge_one() {
    let points =
        |range| ask(&format!("8000 5000 --graph attackers --range {range}"))["graphs"]["attackers"].take();
    let every = points("5001..10000");
    assert_eq!(every.as_array().unwrap().len(), 5000);
    assert_near(&every[8426 - 5001]["win"], ask("8426 5000")["win"].as_f64().unwrap(), 1e-11);
    assert_eq!(points("0..1e9")[400]["attackers"], 1_000_000_000);
}

#[test]
fn a_huge_army_lists_the_terms_around_the_hits_that_first_kill_enough() {
    let terms = ask("1e9 5e8 --terms")["terms"].take();
    assert_eq!(terms.as_array().unwrap().len(), 10_001);
    assert_eq!([&terms[5000]["enough"], &terms[5001]["enough"]], [0.0, 0.5]);
    assert_eq!(terms[5001]["hits"], 466_666_666);
}

#[test]
fn graphs_survive_the_edges_of_the_rules() {
    for question in ["0 0", "1e9 1e9", "5 3 --offence 0", "5 3 --offence 100 --luck 0", "9 1 --offence 1e-7"]
    {
        let graphs = &ask(&format!("{question} --graph both"))["graphs"];
        assert!(graphs["attackers"][1].is_object() && graphs["defenders"][1].is_object(), "{question}");
    }
}

#[test]
fn a_percentage_may_have_a_sign_or_a_comma_and_a_share_gets_a_warning() {
    assert_eq!(ask("9 5 --offence 60%"), ask("9 5 --offence 60"));
    assert_eq!(ask("9 5 --offence 60,5")["offence"], json!(60.5));
    assert!(Sandbox::new().warnings("odds warlight 9 5 --offence 0.6").contains("write 60, not 0.6"));
}

#[test]
fn the_prompt_answers_each_line_and_outlives_a_slip() {
    let sandbox = Sandbox::new();
    sandbox.write("typed", "7 2\r\n9\n13 v 2\n\n14 2\n");
    let typed = std::fs::File::open(sandbox.path("typed")).unwrap();
    let output = sandbox.command("odds warlight --prompt").stdin(typed).output().unwrap();
    let [said, complained] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && complained.contains("4v2"));
    assert!(said.contains("99.50%") && said.contains("1 in 2,980,232") && !said.contains("Succeeds"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let cases = [
        ("-3 2", "negative"),
        ("1000000001 2", "limit"),
        ("2.5 2", "whole number"),
        ("3 2 --offence 100.5", "over 100"),
        ("3 2 --luck -5%", "negative"),
        ("3 2 --rounding up", "straight"),
        ("3", "two armies"),
        ("3 2 --need 90", "only the other"),
        ("2 --need 0", "ask for more"),
        ("3 2 --also 4", "4v2"),
        ("3 2 --graph both --range 9..3 --out odds", "smaller army"),
    ];
    for (question, cause) in cases {
        Sandbox::new().refuses(&format!("odds warlight {question}"), &[cause]);
    }
}
