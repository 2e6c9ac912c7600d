//! The examples in `docs/`, run as they are written. The quick tests run those of the README.

use crate::support::manual::follow;
use crate::support::{project, read_tree};

#[test]
fn every_example_runs_and_prints_what_it_shows() {
    let mut commands = 0;
    for (path, bytes) in read_tree(&project("docs")) {
        if path.ends_with(".md") {
            commands += follow(str::from_utf8(&bytes).unwrap());
        }
    }
    assert!(commands >= 13, "only {commands} examples were found");
}

#[test]
fn the_longer_walkthroughs_print_what_they_show() {
    let commands = follow(include_str!("walkthroughs.md"));
    assert!(commands >= 50, "only {commands} examples were found");
}
