//! The README's examples, run as they are written. The slow tests run those in `docs/`.

use crate::support::manual::follow;
use crate::support::project;

#[test]
fn the_readmes_examples_run_and_print_what_they_show() {
    let readme = std::fs::read_to_string(project("README.md")).unwrap();
    let commands = follow(&readme);
    assert!(commands >= 2, "only {commands} examples were found");
}
