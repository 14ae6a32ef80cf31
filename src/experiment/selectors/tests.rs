use proptest::prelude::*;

use super::tables::{selector_keys, variant};
use super::*;
use crate::campaign::{self, AtEnding, Event as Happening, Log};
use crate::experiment::Runner;
use crate::scenario::{Files, Scenario};
use crate::selector::{Analysis, Candidate, EventTable, Lab, Question, seeded};

fn question(scenario: &Scenario) -> Question {
    Question { tables: event_tables(scenario, None), ..Question::default() }
}

fn failing_tables(scenario: &Scenario) -> usize {
    let lab = Lab::new(vec![own_selector(scenario).unwrap()], question(scenario)).unwrap();
    assert_eq!(lab.studies[0].tables.len(), 8);
    lab.studies[0].tables.iter().filter(|table| !table.verdict.passes).count()
}

fn suggestion_for(scenario: &Scenario, candidate: Candidate) -> Suggestion {
    let lab = Lab::new(vec![candidate], question(scenario)).unwrap();
    suggest(scenario, &lab.studies[0], &lab.question).unwrap()
}

fn with_file(scenario: &Scenario, toml: &str) -> Scenario {
    let mut stack = scenario.stack().clone();
    stack.add_file("pasted.toml", toml, Files::Forbidden).unwrap();
    stack.build().unwrap()
}

#[test]
fn the_tables_of_standard_pass_and_end_on_a_real_event() {
    let standard = Scenario::preset("standard", &[]);
    assert_eq!(failing_tables(&standard), 0);
    assert!(event_tables(&standard, None).iter().all(|table| table.events.last().unwrap().ufo.is_some()));
}

#[test]
fn a_suggestion_passes_once_it_is_pasted() {
    let standard = Scenario::preset("standard", &[]);
    for candidate in
        [Candidate::skewed(0.3, 0.5), Candidate::parse("CI * max(R, 0.2 + R/2)", "bent").unwrap()]
    {
        assert_eq!(
            failing_tables(&variant(&standard, &selector_keys(&candidate), "").unwrap()),
            8,
            "{}",
            candidate.name
        );
        let suggestion = suggestion_for(&standard, candidate);
        assert_eq!(failing_tables(&with_file(&standard, &suggestion.toml)), 0, "{}", suggestion.toml);
    }
}

#[test]
fn a_list_becomes_a_ladder_a_tenth_apart_that_keeps_every_ufo_in_order() {
    let list = "[categories.recon]\nevents = [{threshold=0, ufo='scout'}, {threshold=50, ufo='fighter'},\
                {threshold=51, ufo='supply', aliens=2}, {threshold=52}, {threshold=53, ufo='bomber'}]";
    let scenario = with_file(&Scenario::preset("standard", &[]), list);
    assert_eq!(failing_tables(&scenario), 1);
    let suggestion = suggestion_for(&scenario, own_selector(&scenario).unwrap());
    assert!((suggestion.tables[0].spacing.ratio - 1.1).abs() < 0.005);

    let mended = with_file(&scenario, &suggestion.toml);
    let events = event_tables(&mended, None).remove(0).events;
    let mut kinds: Vec<_> =
        events.iter().filter_map(|event| Some((event.ufo.as_deref()?, event.aliens))).collect();
    kinds.dedup();
    assert_eq!(kinds, [("scout", 0), ("fighter", 0), ("supply", 2), ("bomber", 0)]);
    assert_eq!(failing_tables(&mended), 0);
}

#[test]
fn a_suggestion_keeps_every_ufo_and_brings_each_within_reach() {
    let crowded: Vec<_> =
        (0..300).map(|at| format!("{{threshold={at}, ufo='{}'}}", ["scout", "supply"][at % 2])).collect();
    let tables = [
        "events = [{threshold=0, ufo='scout'}, {threshold=9000, ufo='supply'}, {threshold=50000, ufo='bomber'}]".into(),
        "ladder.bands = [{up_to=5000, ufos=['scout']}, {up_to=9000, ufos=['supply', 'supply', 'bomber']}]".into(),
        "ladder.bands = [{up_to=0.5, ufos=['scout']}, {up_to=1.05, ufos=['supply', 'bomber']}, {up_to=2000, ufos=['scout']}]".into(),
        format!("events = [{}, {{threshold=1999.5, ufo='bomber'}}]", crowded.join(", ")),
    ];
    for table in tables {
        let scenario = with_file(&Scenario::preset("standard", &[]), &format!("[categories.recon]\n{table}"));
        let suggestion = suggestion_for(&scenario, own_selector(&scenario).unwrap());
        assert!(suggestion.tables.len() == 1 && suggestion.tables[0].verdict.passes, "{}", suggestion.toml);
        let events = event_tables(&with_file(&scenario, &suggestion.toml), None).remove(0).events;
        let ufos: indexmap::IndexSet<_> = events.iter().filter_map(|event| event.ufo.as_deref()).collect();
        assert_eq!(Vec::from_iter(ufos), ["scout", "supply", "bomber"], "{}", suggestion.toml);
    }
}

#[test]
fn a_selector_that_no_ladder_suits_is_not_told_otherwise() {
    let standard = Scenario::preset("standard", &[]);
    let suggestion = suggestion_for(&standard, Candidate::skewed(1.0, 1.0));
    assert!(suggestion.tables.len() == 8 && suggestion.tables.iter().all(|table| !table.verdict.passes));
}

#[test]
fn the_exponent_moves_the_mix_of_ufos_and_hardly_their_number() {
    let candidates = [0.5, 0.8, 0.85, 2.0].map(|exponent| Candidate::skewed(0.3, exponent));
    let played = play(
        &Runner::new().unwrap(),
        &Scenario::preset("standard", &["runs=400", "player=novice"]),
        &candidates,
    )
    .unwrap();
    let values = |metric: &str| [0, 1, 2, 3].map(|selector| played.selectors[selector].totals[metric].value);
    for metric in ["ufos_gunboat", "ufos_bomber"] {
        let [low, near, agreed, high] = values(metric);
        assert!(low > 1.3 * high && (near / agreed - 1.0).abs() < 0.05, "{metric}: {:?}", values(metric));
    }
    let [low, _, _, high] = values("ufos");
    assert!((low / high - 1.0).abs() < 0.05, "{low} against {high}");
    assert_eq!(
        (played.base.as_str(), played.selectors[2].totals["ufos"].difference_se),
        ("exponent 0.85", 0.0)
    );
}

/// For each entry of the first table and lastly for none, how often the engine picked it, how often it
/// should have, and the variance of that. Each pick counts at the interests that it was really made at.
fn picks_and_expectations(scenario: &Scenario) -> Vec<[f64; 3]> {
    let thresholds = &scenario.rules().categories[0].thresholds;
    let mut counts = vec![[0.0; 3]; thresholds.len() + 1];
    let (analysis, mut table) = (Analysis::new(&scenario.rules().selector), EventTable::default());
    for run in 0..12 {
        let mut log = Log::default();
        campaign::play(scenario.rules(), run, AtEnding::PlayOn, &mut log);
        for &(_, about, happening) in &log.entries {
            let pick = match happening {
                Happening::Cycle { interest, .. } => {
                    table = event_tables(scenario, Some(interest)).remove(0);
                    continue;
                }
                Happening::Null { category: crate::units::CategoryId(0), pick, .. } => pick,
                Happening::Created { pick: Some(pick), .. } if about.unwrap().category.0 == 0 => pick,
                _ => continue,
            };
            counts[pick.event.map_or(thresholds.len(), usize::from)][0] += 1.0;
            let reading = table.read(&analysis.at(pick.interest.into()), 1);
            let entries = reading
                .events
                .iter()
                .map(|it| (thresholds.partition_point(|&t| t < it.event.threshold), it.chance));
            for (entry, chance) in entries.chain([(thresholds.len(), reading.below_every_threshold)]) {
                counts[entry][1] += chance;
                counts[entry][2] += chance * (1.0 - chance);
            }
        }
    }
    assert!(analysis.method().is_some());
    counts
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_exact_chances_are_those_of_the_engines_own_picks(
        floor in 0.0..0.6,
        exponent in 0.3..3.0,
        formula in proptest::sample::select(vec!["", "", "first-draft", "square-root", "CI*abs(2*R - 0.9)"]),
        ratio in 1.2..1.7,
        null_every in 3..8,
    ) {
        let bands = "[{up_to=20, ufos=['scout']}, {up_to=900, ufos=['harvester', 'scout', 'supply']}]";
        let scenario = Scenario::preset("standard", &[
            &format!("selector={{floor={floor}, exponent={exponent}, formula='{formula}'}}"),
            &format!("categories.recon.ladder={{first=8, ratio={ratio}, null_every={null_every}, bands={bands}}}"),
            "spawn.empty_chance=0",
            "player=idle",
        ]);
        let counts = picks_and_expectations(&scenario);
        prop_assert!(counts.iter().map(|count| count[0]).sum::<f64>() > 1000.0);
        for [picked, expected, variance] in counts {
            // The one covers entries so rare that their count is far from normal.
            let allowed = if expected == 0.0 { 0.0 } else { 4.0 * variance.sqrt() + 1.0 };
            prop_assert!((picked - expected).abs() <= allowed, "picked {picked} times, expected {expected}");
        }
    }
}
