//! `ufosim odds`.

mod risk;
mod warlight;

use serde_json::Value;

/// The rows of a CSV text without its header. No cell here is quoted.
fn rows(csv: &str) -> impl Iterator<Item = Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

#[track_caller]
fn assert_near(actual: &Value, expected: f64, relative: f64) {
    let actual = actual.as_f64().unwrap();
    assert!((actual - expected).abs() <= relative * expected.abs(), "{actual:e} should be {expected:e}");
}
