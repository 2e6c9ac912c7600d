//! `by = "tests"`: each case that passes earns its share.

use crate::support::{Files, Place, assert_has, files, points};

fn leap_if(condition: &str) -> Files {
    let code = format!(
        "y = int(input())\nprint(y, 'is a leap year.' if {condition} else 'is not a leap year.')\n"
    );
    files([("leap.py", code)])
}

/// The cases are 1900, 2000, 2022, 2023 and 2024.
fn class() -> Place {
    let place = Place::with_class([
        ("right", leap_if("y % 4 == 0 and y % 100 or y % 400 == 0")),
        ("no-centuries", leap_if("y % 4 == 0")),
        ("even", leap_if("y % 2 == 0")),
        ("backwards", leap_if("y % 4")),
        ("crashes", leap_if("1 / 0")),
    ]);
    place.says("new lab --assignment points-per-test");
    place
}

#[test]
fn cases_share_the_points_with_no_merging_and_no_mercy() {
    let place = class();
    let results = place.run("class --assignment lab");
    let passes = [
        ("right", 5),
        ("no-centuries", 4),
        ("even", 3),
        ("backwards", 1),
        ("crashes", 0),
    ];
    for (id, passed) in passes {
        let exercise = &results.of(id)["exercises"][0];
        assert_eq!(points(exercise), f64::from(2 * passed), "{id}");
        assert_eq!(exercise["cases_passed"], passed, "{id}");
        assert_eq!(exercise["cases_total"], 5, "{id}");
    }
    assert_has(place.read("grades/feedback/even.txt"), "3 of 5 cases");
    assert_has(place.read("grades/feedback/even.html"), "3 of 5 cases");
}

#[test]
fn a_check_can_have_points_of_its_own() {
    let place = class();
    let check = "[[exercise.check]]\nname = 'centuries'\ncases = ['*century']\npoints = 7\n";
    place.append("lab/assignment.toml", check);
    let results = place.run("class --assignment lab");
    // The three other cases share the three points that are left.
    assert_eq!(points(results.of("right")), 10.0);
    assert_eq!(points(results.of("no-centuries")), 3.0);
    assert_eq!(points(results.of("even")), 2.0);
}
