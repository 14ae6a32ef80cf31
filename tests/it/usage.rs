//! The command line as a whole.

use crate::sandbox::Sandbox;

#[test]
fn a_misspelt_command_gets_the_nearest_one() {
    Sandbox::new().refuses("selecter", &["selector"]);
}
