//! Decisions that release 0.1 stored about the sample classes still apply after a regrade.

use crate::support::{Place, briefs, project, read_tree, text};

#[test]
fn homework_2_as_it_was_released_gives_the_same_grades_as_the_bundled_one() {
    let place = Place::new();
    place.write_all("class", &read_tree(&project("fixtures/sample-class")));
    place.write_all("lab", &read_tree(&project("fixtures/format-1/cs112-hw2")));
    let grades = |arguments: &str| {
        let results = place.run(arguments);
        Vec::from_iter(results.submissions().iter().map(briefs))
    };
    let released = grades("class --assignment lab");
    std::fs::remove_dir_all(place.path("grades")).unwrap();
    assert_eq!(released, grades("class"));
}

#[test]
fn no_doubt_or_mistake_that_was_decided_is_raised_again() {
    let classes = [
        // Two doubts about Pig are gone, since fixes have settled them.
        ("cs112-hw2", "sample-class", 15),
        // Two decisions about Ned are raised, and he now shares a mistake that was kept for Max.
        ("design-practice", "sample-class-design-practice", 8),
    ];
    for (assignment, class, decided) in classes {
        let place = Place::new();
        place.write_all("class", &read_tree(&project(&format!("fixtures/{class}"))));
        let stored = project(&format!(
            "fixtures/format-1/every-item-kept/{assignment}.toml"
        ));
        place.write("grades/decisions.toml", std::fs::read(stored).unwrap());

        let released = project(&format!("fixtures/format-1/{assignment}"));
        place.write_all(assignment, &read_tree(&released));

        let results = place.run(&format!("class --assignment ./{assignment}"));

        for submission in results.submissions() {
            // That release looked for no fixes. So it did not find the semicolon that Fay's
            // program lacks, and could not say that nothing small mends Max's square root.
            // Nor could it follow Ned's game, so what was decided about that is raised.
            let is_new = ["fay", "max-madeup", "ned-pretend"].contains(&text(&submission["id"]));
            assert_eq!(submission["needs_review"], is_new, "{submission:#}");
        }
        let items = place.says("review --list");
        assert_eq!(items.matches("  kept  ").count(), decided, "{items}");
    }
}
