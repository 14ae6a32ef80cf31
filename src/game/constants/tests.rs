use proptest::prelude::*;

use super::*;
use crate::game::testing::{damaged, seeded};

const SAMPLE: &str = r#"
/* #define A 1 */ // #define A 2
#define A	 	(-0.02f) /* a loss,
	of sorts */
extern const int B;
const int B = DateTime::SECONDS_PER_HOUR / 2;
#  define C \
	7 / 2 + B
char *text = "/* const int D = 1;"; char quote = '"';
static const float
	D = 7 / 2.0;
#define E(x) 5
#define F F + F
#define G rand()
const int H = 2.9;
#define I (1 / 0)
"#;

fn scanned(source: &str) -> Constants {
    let mut constants = Constants::default();
    constants.scan("a.h", source);
    constants
}

#[test]
fn both_forms_are_found_outside_comments_and_worked_out_as_c_would() {
    let constants = scanned(SAMPLE);
    assert_eq!(
        ["A", "B", "C", "D", "H"].map(|name| constants.value(name).unwrap()),
        [-0.02, 1800.0, 1803.0, 3.5, 2.0]
    );
    assert_eq!(["A", "B", "C", "D"].map(|name| constants.definition(name).unwrap().line), [3, 6, 7, 10]);
}

#[test]
fn macros_with_arguments_loops_calls_and_division_by_zero_have_no_value() {
    let constants = scanned(&format!("{SAMPLE}#define J {}1", "(".repeat(100_000)));
    assert_eq!(["E", "F", "G", "I", "J", "K"].map(|name| constants.value(name)), [None; 6]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whole_numbers_follow_the_arithmetic_of_c(a in -999..999i32, b in -999..999i32, c in 1..99i32, gap in "[ \t]{1,3}") {
        let constants = scanned(&format!("#define{gap}A{gap}({a})\nconst int B ={gap}A - {b} * (A + 1) / {c};"));
        prop_assert_eq!(constants.value("B"), Some(f64::from(a - b * (a + 1) / c)));
    }

    #[test]
    fn a_damaged_source_gives_only_finite_values(bytes in damaged(SAMPLE.as_bytes())) {
        let constants = scanned(&decode(&bytes));
        prop_assert!(constants.names().filter_map(|name| constants.value(name)).all(f64::is_finite));
    }
}
