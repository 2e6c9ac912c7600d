//! `pig-turn-math` at its limit, which takes seconds in a debug build.

use assert_cmd::Command;
use predicates::str::contains;

#[test]
fn the_largest_hold_value_is_answered() {
    Command::new(env!("CARGO_BIN_EXE_pig-turn-math"))
        .write_stdin("100000")
        .assert()
        .success()
        .stdout(contains("above 100000 is approximately 0.000000 and"));
}
