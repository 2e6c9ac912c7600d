//! The bundled assignments, and every setting of a comparison.

use crate::support::{Place, assert_has, points};

#[test]
fn the_bundled_assignments_verify() {
    let place = Place::new();
    for assignment in ["cs112-hw2", "design-practice"] {
        assert_has(
            place.says(&format!("verify {assignment}")),
            "The model solution gets full marks.",
        );
    }
}

#[test]
fn comparison_ignores_only_what_the_settings_say() {
    let outputs = [
        "Area: 3.1416 m",
        "area:  3.1416 M",
        "Area: 3.14159 m",
        "Area: 3.15 m",
        "Area: 3.14 16 m",
        "Area: nan m",
    ];
    let place = Place::new();
    for (id, output) in outputs.iter().enumerate() {
        place.write(&format!("class/{id}/area.py"), format!("print({output:?})"));
    }
    place.write("area/cases/one.in", "");
    place.write("area/cases/one.ans", outputs[0]);
    // Each letter says whether that output passes.
    let settings = [
        ("", "YNNNNN"),
        ("ignore_spacing = true, ignore_case = true", "YYNNNN"),
        ("tolerance = 1e-4", "YNYNNN"),
        (r"only = ['(\d\.\d)']", "YYYYYN"),
    ];
    for (compare, expected) in settings {
        place.write(
            "area/assignment.toml",
            format!("[[exercise]]\nname = 'area'\npoints = 5\ncompare = {{ {compare} }}"),
        );
        let mut passes = String::new();
        for submission in place.run("class --assignment area").submissions() {
            passes.push(if points(submission) == 5.0 { 'Y' } else { 'N' });
        }
        assert_eq!(passes, expected, "{compare}");
    }
}
