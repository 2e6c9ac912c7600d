//! Homework 2's rule, and the decisions that release 0.1 stored about its three loops.

use crate::support::{Place, assert_has, assert_lacks, points, project, read_tree};

#[test]
fn decisions_about_the_three_unchecked_loops_survive_a_regrade() {
    let sample = |id: &str| read_tree(&project(&format!("fixtures/sample-class/{id}")));
    let place = Place::with_class(["ada", "bob"].map(|id| (id, sample(id))));
    let results = place.run("class");
    assert_eq!(points(results.of("bob")), 19.0);

    let stored = std::fs::read(project("fixtures/format-1/cs112-hw2-decisions.toml"));
    place.write("grades/decisions.toml", stored.unwrap());
    let results = place.run("class");
    assert_eq!(points(results.of("ada")), 20.0);
    assert_eq!(points(results.of("bob")), 17.5);
    assert_eq!(results.of("bob")["needs_review"], false);
    let bob = place.read("grades/feedback/bob.txt");
    assert_has(&bob, "(1.5 points off): A loop sets the starting values.");
    assert_has(&bob, "One loop does two jobs here.");
    let ada = place.read("grades/feedback/ada.txt");
    assert_has(&ada, "A clear inner loop.");
    assert_lacks(&ada, "starting values");

    place.says("review --waive ae71b692654d");
    assert_eq!(points(place.results().of("bob")), 19.0);
}
