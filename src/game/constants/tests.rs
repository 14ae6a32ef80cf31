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
    constants.scan("a.h", source.into());
    constants
}

#[test]
fn both_forms_are_found_outside_comments_and_worked_out_as_c_would() {
    let constants = scanned(SAMPLE);
    assert_eq!(
        ["A", "B", "C", "D", "H"].map(|name| constants.value(name).unwrap()),
        [-0.02, 1800.0, 1803.0, 3.5, 2.0]
    );
    assert_eq!(["A", "B", "C", "D"].map(|name| constants.definition(name).unwrap().line), [3, 6, 7, 11]);
}

#[test]
fn macros_with_arguments_loops_calls_and_division_by_zero_have_no_value() {
    let constants = scanned(&format!("{SAMPLE}#define J {}1", "(".repeat(100_000)));
    assert_eq!(["E", "F", "G", "I", "J", "K"].map(|name| constants.value(name)), [None; 6]);
}

#[test]
fn the_branch_that_the_compiler_takes_counts() {
    for source in [
        "#if 0\n#define A 1\n#else\n#define A 2\n#endif",
        "#define B 3\n#if B > 3 || !defined(B)\n#define A 1\n#elif B == 3\nconst int A = 2;\n#else\n#define A 3\n#endif",
        "#ifndef GUARD\n#define GUARD\n#ifdef GUARD\n#define A 2\n#else\n#define A 1\n#endif\n#endif",
        "#if defined DEBUG && 0\n#if 1\n#define A 1\n#endif\n#endif\n#define A 2",
        "#define A 1\r\n#undef A\r\n#define A 2\r\n",
        "#define A 2\n#ifndef A\n#define A 1\n#endif",
        "#ifdef DEBUG\n#define A 2\n#else\n#define A (1 + 1)\n#endif",
    ] {
        assert_eq!(scanned(source).value("A"), Some(2.0), "{source}");
    }
}

#[test]
fn a_value_that_depends_on_the_compilers_flags_is_refused() {
    let constants = scanned("#ifdef DEBUG\n#define A 1\n#else\n#define A 2\n#endif\n#define B A * 2");
    for name in ["A", "B"] {
        assert!(
            constants
                .check_is_settled(name)
                .unwrap_err()
                .to_string()
                .starts_with("a.h:2: A is 1 here and 2 in a.h:4")
        );
    }
}

#[test]
fn the_members_of_a_struct_are_found_by_either_of_its_names() {
    let constants = scanned(
        "typedef struct { int admin[5]; } salary_t;\nstruct campaign_s { int id; /* initialCraft */ };",
    );
    assert_eq!(constants.members_of("salary").unwrap(), ["int", "admin", "5"]);
    assert_eq!((constants.members_of("campaign").unwrap().len(), constants.members_of("nation")), (2, None));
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
        let constants = scanned(&String::from_utf8_lossy(&bytes));
        prop_assert!(constants.names().filter_map(|name| constants.value(name)).all(f64::is_finite));
    }
}
