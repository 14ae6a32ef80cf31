use proptest::prelude::*;

use super::*;
use crate::selector::{historical::HISTORICAL, seeded};

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} should be within {within} of {expected}");
}

/// Asks `question` of `formula` at interest 100, and checks how it was answered.
#[track_caller]
fn ask(formula: &str, method: Method, question: impl Fn(&Distribution)) {
    let selector = Selector::parse(formula).unwrap();
    let analysis = Analysis::new(&selector);
    question(&analysis.at(100.0));
    assert_eq!(analysis.method(), Some(method), "{formula}");
}

#[test]
fn the_first_three_selectors_cover_the_ranges_that_were_said_of_them() {
    for (name, low, high) in
        [("first-draft", 95.0, 105.0), ("uniform", 0.0, 100.0), ("upper-half", 50.0, 100.0)]
    {
        ask(name, Method::Exact, |picks| {
            assert_eq!((picks.range().low, picks.range().high), (low, high));
            assert_near(picks.above(0.75 * low + 0.25 * high), 0.75, 1e-12);
        });
    }
}

#[test]
fn the_square_root_puts_far_fewer_picks_at_the_top_than_was_guessed() {
    ask("square-root", Method::Exact, |picks| {
        assert_near(picks.range().low, 54.8, 0.05);
        assert_near(picks.above(97.0), 0.0844, 0.00005);
        assert_near(picks.above(90.0), 0.2714, 0.00005);
    });
}

#[test]
fn the_fifth_and_sixth_selectors_give_the_designers_worked_examples() {
    let pick = |name, r| Selector::parse(name).unwrap().pick(100.0, r);
    ask("power-0.7", Method::Exact, |picks| assert_near(picks.range().low, 43.0, 0.5));
    assert_near(pick("power-0.7", 0.5), 74.0, 0.5);
    assert_near(pick("power-0.7", 0.8), 90.0, 0.5);
    assert_near(pick("skewed-0.8", 0.8), 88.6, 0.05);
    assert_near(pick("skewed-0.8", 0.5), 70.0, 0.5);
    assert_near(pick("skewed-0.8", 0.25), 53.0, 0.5);
    assert_eq!(pick("skewed-0.8", 0.0), 30.0);
}

#[test]
fn the_agreed_selector_has_its_known_shares_as_a_formula_and_as_an_exponent() {
    for selector in [Selector::parse("agreed").unwrap(), Selector::skewed(0.3, 0.85)] {
        let analysis = Analysis::new(&selector);
        assert_near(analysis.at(100.0).above(90.0), 0.1659, 0.00005);
        assert_near(analysis.at(100.0).above(70.0), 0.4823, 0.00005);
        assert_near(analysis.at(100.0).mean(), 30.0 + 70.0 / 1.85, 1e-12);
    }
}

#[test]
fn a_threshold_equal_to_the_interest_is_never_reached() {
    let selector = Selector::parse("agreed").unwrap();
    let analysis = Analysis::new(&selector);
    assert!((1..=1000).map(f64::from).all(|interest| analysis.at(interest).above(interest) == 0.0));
}

#[test]
fn integration_agrees_with_every_closed_form() {
    let others = ["CI*(1-R)^2", "CI - CI*R*R/2", "sqrt(CI*CI*R)", "0.8*CI", "CI*R^0.05", "CI*R^40"];
    for formula in HISTORICAL.iter().map(|known| known.formula).chain(others) {
        ask(formula, Method::Exact, |exact| {
            // `max` hides the closed form and changes no value.
            ask(&format!("max({formula}, R - 1)"), Method::Integrated, |integrated| {
                assert_near(integrated.range().low, exact.range().low, 1e-3);
                assert_near(integrated.range().high, exact.range().high, 1e-3);
                assert_near(integrated.median(), exact.median(), 1e-3);
                assert_near(integrated.mean(), exact.mean(), 1e-3);
                for value in [10.0, 50.0, 75.0, 90.0, 99.0] {
                    assert_near(integrated.above(value), exact.above(value), 1e-5);
                }
            });
        });
    }
}

#[test]
fn a_formula_that_rises_and_falls_is_integrated() {
    ask("4*CI*R*(1-R)", Method::Integrated, |picks| {
        assert_near(picks.above(90.0), 0.1f64.sqrt(), 1e-5);
        assert_near(picks.above(100.0), 0.0, 1e-5);
        assert_near(picks.median(), 75.0, 1e-3);
        assert_near(picks.mean(), 200.0 / 3.0, 1e-3);
        assert_near(picks.range().high, 100.0, 1e-3);
    });
}

#[test]
fn steps_teeth_waves_and_narrow_spikes_are_all_seen() {
    ask("CI*floor(10*R)/10", Method::Integrated, |picks| {
        assert_near(picks.above(70.0), 0.2, 1e-5);
        assert_near(picks.mean(), 45.0, 1e-3);
    });
    ask("CI*(500*R - floor(500*R))", Method::Integrated, |picks| {
        assert_near(picks.above(90.0), 0.1, 1e-5);
        assert_near(picks.mean(), 50.0, 1e-3);
    });
    ask("CI*sin(20*pi*R)", Method::Integrated, |picks| assert_near(picks.above(50.0), 1.0 / 3.0, 1e-5));
    ask("CI*max(0, 1 - 10000*abs(R - 0.31371))", Method::Integrated, |picks| {
        assert_near(picks.above(50.0), 1e-4, 1e-7);
        assert_near(picks.mean(), 0.01, 1e-4);
        assert_near(picks.range().high, 100.0, 1e-3);
    });
}

#[test]
fn a_formula_too_wild_to_integrate_says_so_instead_of_hanging() {
    let selector = Selector::parse("CI*(1e12*R - floor(1e12*R))").unwrap();
    let analysis = Analysis::new(&selector);
    analysis.steps_left.set(1_000_000);
    let picks = analysis.at(100.0);
    let _ = (picks.median(), picks.mean(), picks.above(50.0));
    assert_eq!(analysis.method(), None);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_share_above_a_value_is_that_of_an_even_grid_of_picks(
        weights in proptest::array::uniform3(-2.0..2.0f64),
        value in -50.0..150.0f64,
    ) {
        const GRID: u32 = 100_000;
        let [a, b, c] = weights;
        let selector = Selector::parse(&format!("CI*({a}*R + {b}*abs(R - 0.4) + {c}*R*R*R)")).unwrap();
        let draws = (0..GRID).map(|step| (f64::from(step) + 0.5) / f64::from(GRID));
        let counted = draws.filter(|&r| selector.pick(100.0, r) > value).count() as f64 / f64::from(GRID);
        assert_near(Analysis::new(&selector).at(100.0).above(value), counted, 3.0 / f64::from(GRID));
    }
}
