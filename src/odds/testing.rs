//! What the tests of the fast methods share.

use num_rational::BigRational;
use num_traits::ToPrimitive;

/// Checks that `fast` is `exact`, to a relative error of 1e-12.
#[track_caller]
pub fn assert_matches(fast: f64, exact: &BigRational) {
    let exact = exact.to_f64().unwrap();
    assert!((fast - exact).abs() <= 1e-12 * exact + 1e-300, "{fast:e} should be {exact:e}");
}
