//! Decisions that earlier releases stored still apply, as they are and after a regrade.

use crate::support::{Place, assert_has, assert_lacks, briefs, project, read_tree, text};

/// The folder has a decision of every kind. Its `grades.csv` is what the release made of them.
#[test]
fn a_class_that_release_c832e30_stored_keeps_every_decision() {
    let place = Place::new();
    place.write_all("", &read_tree(&project("fixtures/format-1-c832e30")));
    let released_grades = place.read("grades/grades.csv");
    let decisions = place.read("grades/decisions.toml");
    std::fs::remove_file(place.path("grades/grades.csv")).unwrap();

    let regrade = "run class --assignment lab --roster worksheet.csv --extensions extensions.csv";
    for command in ["review --list", regrade] {
        place.says(command);
        assert_eq!(place.read("grades/grades.csv"), released_grades);
        assert!(place.read("grades/decisions.toml").starts_with(&decisions));
        let items = place.says("review --list");
        assert_eq!(items.matches(" by instructor ").count(), 17, "{items}");
        assert_lacks(&items, "  open  ");
        for (report, comment) in [
            ("Ada Example_11", "A tidy piece of work."),
            ("Dee Pretend_15", "Capitals count in Java."),
            ("Eli Madeup_16", "Use the words of the handout."),
            ("Fay Fictional_17", "Found a mistake in the handout"),
        ] {
            assert_has(
                place.read(&format!("grades/feedback/{report}.txt")),
                comment,
            );
        }
        let undone = "Meant for someone else";
        assert_lacks(place.read("grades/feedback/Bob Sample_13.txt"), undone);
    }
}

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
