use proptest::prelude::*;

use super::*;
use crate::selector::seeded;

fn value(text: &str) -> f64 {
    Formula::parse(text).unwrap().run(100.0, 0.25)
}

/// Checks that `text` is refused with `phrase`, and that the carets start under `marked`.
#[track_caller]
fn assert_refused(text: &str, phrase: &str, marked: &str) {
    let said = Formula::parse(text).unwrap_err().to_string();
    let lines: Vec<&str> = said.lines().collect();
    let under: String = lines[1].chars().skip(lines[2].find('^').unwrap()).collect();
    assert!(said.contains(phrase) && under.starts_with(marked), "{said}");
    assert_eq!(under.is_empty(), marked.is_empty(), "{said}");
}

#[test]
fn formulas_paste_from_the_wiki_as_they_stand() {
    assert_eq!(value("CategoryInterest + (RAND() - .5) * SQRT(CategoryInterest)"), 97.5);
    assert_eq!(value("=CurrentInterest*rand( )"), 25.0);
    assert_eq!(value("ci\u{a0}× (1 − r) ** 1\n"), 75.0);
    assert_eq!(value("MAX(category_interest; 2E2) * pow(R, 5e-1)"), 100.0);
}

#[test]
fn precedence_is_that_of_mathematics() {
    let cases =
        [("-2^2", -4.0), ("2^3^2", 512.0), ("2^-1^2", 0.5), ("8/4/2", 1.0), ("1-2-3", -4.0), ("2*-+3", -6.0)];
    for (text, expected) in cases {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn a_bad_formula_gets_a_caret_under_the_place() {
    assert_refused("CI * sqr(R)", "did you mean `sqrt`", "sqr(");
    assert_refused("CI * (R + 1", "never closed", "(R");
    assert_refused("CI * R) + 1", "never opened", ") +");
    assert_refused("CI * * R", "value is missing", "* R");
    assert_refused("CI *", "value is missing", "");
    assert_refused("0.7CI", "`*` to multiply", "CI");
    assert_refused("0,7*CI", "not 0,7", ",7");
    assert_refused("min(R) * CI", "min(x, y)", "min");
    assert_refused("CI × R § 2", "no meaning", "§");
    assert_refused("1.2.3 * R", "not a number", "1.2.3");
    assert_refused("1e999 * R", "too large", "1e999");
    assert_refused("agred", "did you mean `agreed`", "agred");
    assert_refused("", "empty", "");
}

#[test]
fn nan_or_infinity_at_any_one_draw_is_refused_at_its_cause() {
    assert_refused("CI * sqrt(R - 0.5)", "NaN at R = 0,", "sqrt");
    assert_refused("CI + ln(R)", "infinity at R = 0,", "ln");
    assert_refused("2 * CI / (R - 0.123456789)", "infinity at R = 0.123456789,", "/");
    assert_refused("CI / (R*R - 0.5)", "infinity at R = 0.707106781,", "/");
    assert_refused("R + 1/(CI - 37)", "CI = 37", "/");
    assert_refused("max(0, sqrt(abs(R - 0.61803) - 1e-9))", "NaN at R = 0.61803", "sqrt");
    assert_refused("CI * 10^(400*R)", "infinity", "^");
}

#[test]
fn a_formula_that_only_comes_close_to_failing_is_accepted() {
    for text in ["CI*sqrt(R - R*R)", "CI*sqrt(R - R)", "-CI*ln(1 - R)", "CI*exp(-1/R)", "CI*R^R", "(R - 1)^2"]
    {
        assert!(value(text).is_finite(), "{text}");
    }
}

#[test]
fn the_limits_on_length_and_nesting_are_exact() {
    let nested = |levels| format!("{}R{}", "-abs(".repeat(levels), ")".repeat(levels));
    assert_eq!(value(&nested(64)), -0.25);
    assert_refused(&nested(65), "64 levels", "(R");
    assert_eq!(value(&format!("{}CI", "R+".repeat(2047))), 611.75);
    assert_refused(&format!("{}R+R", "R+".repeat(2047)), "4,096 characters", "R");
    assert_eq!(value(&format!("{}CI", "1^".repeat(2047))), 1.0);
    assert_eq!(value(&format!("{}R", "-".repeat(4095))), -0.25);
}

/// A formula's text, how tightly its outermost sign binds, and its value at CI = 7 and R = 0.3,
/// worked out as the text is put together and so without any parsing.
#[derive(Clone, Debug)]
struct Reference(String, u8, f64);

impl Reference {
    /// Brackets go only where precedence needs them.
    fn binding(&self, tightness: u8) -> String {
        if self.1 < tightness { format!("({})", self.0) } else { self.0.clone() }
    }

    fn joined(&self, sign: char, right: &Self) -> Self {
        let (x, y) = (self.2, right.2);
        let (tightness, sides, value) = match sign {
            '+' => (0, [0, 1], x + y),
            '-' => (0, [0, 1], x - y),
            '*' => (1, [1, 2], x * y),
            '/' => (1, [1, 2], x / y),
            _ => (3, [4, 2], if x.is_nan() || y.is_nan() { f64::NAN } else { libm::pow(x, y) }),
        };
        Self(format!("{} {sign}{}", self.binding(sides[0]), right.binding(sides[1])), tightness, value)
    }
}

fn references() -> impl Strategy<Value = Reference> {
    let leaves =
        [("ci", 7.0), ("CurrentInterest", 7.0), ("R", 0.3), ("Rand()", 0.3), (".5", 0.5), ("2", 2.0)];
    let leaf =
        proptest::sample::select(leaves.to_vec()).prop_map(|(text, value)| Reference(text.into(), 4, value));
    leaf.prop_recursive(6, 40, 2, |inner| {
        let sign = proptest::sample::select(vec!['+', '-', '*', '/', '^']);
        prop_oneof![
            6 => (inner.clone(), sign, inner.clone()).prop_map(|(x, sign, y)| x.joined(sign, &y)),
            2 => inner.clone().prop_map(|x| Reference(format!("-{}", x.binding(2)), 2, -x.2)),
            1 => inner.clone().prop_map(|x| Reference(format!("SQRT({})", x.0), 4, x.2.sqrt())),
            1 => inner.clone().prop_map(|x| Reference(format!("abs( {} )", x.0), 4, x.2.abs())),
            1 => inner.prop_map(|x| Reference(format!("cos({})", x.0), 4, libm::cos(x.2))),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_parser_agrees_with_a_reference_evaluator(Reference(text, _, expected) in references()) {
        let found = parser::parse(&text).unwrap().run(7.0, 0.3);
        prop_assert!(found == expected || (found.is_nan() && expected.is_nan()), "{text}: {found}, {expected}");
    }

    #[test]
    fn finite_bounds_hold_every_value(Reference(text, _, value) in references(), below in 0.0..0.3, above in 0.0..0.7) {
        let bounds = parser::parse(&text).unwrap().run(Bounds::number(7.0), Bounds::new(0.3 - below, 0.3 + above));
        let slack = 1e-12 * value.abs();
        prop_assert!(!bounds.is_finite() || (bounds.low - slack..=bounds.high + slack).contains(&value), "{text}");
    }

    #[test]
    fn any_text_is_read_or_refused_with_a_caret(text in "(CI|R|min|sqrt|[-+*/^(), .e0-9é×]){0,12}") {
        match Formula::parse(&text) {
            Ok(formula) => prop_assert!(formula.run(100.0, 0.5).is_finite()),
            Err(error) => prop_assert!(error.to_string().contains('^')),
        }
    }
}
