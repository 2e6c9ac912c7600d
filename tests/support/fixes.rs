//! Small labs with a solution and typed cases, and no other settings.

use serde_json::Value;

use super::place::Place;
use super::results::list;

/// The cases are called `c0`, `c1` and so on. Each student has an id and a program.
pub fn lab(extension: &str, solution: &str, cases: &[&str], class: &[(&str, &str)]) -> Place {
    let place = Place::new();
    let settings = "[[exercise]]\nname = 'lab'\npoints = 10\n";
    place.write("lab/assignment.toml", settings);
    place.write(&format!("lab/solution/lab.{extension}"), solution);
    for (number, typed) in cases.iter().enumerate() {
        place.write(&format!("lab/cases/c{number}.in"), format!("{typed}\n"));
    }
    for (id, program) in class {
        place.write(&format!("class/{id}/lab.{extension}"), program);
    }
    place
}

/// For each error of a submission's first exercise, the lines that its fix starts at.
pub fn fixed_lines(submission: &Value) -> Vec<Vec<u64>> {
    let mut errors = Vec::new();
    for error in list(&submission["exercises"][0]["errors"]) {
        let lines = list(&error["fix"]).iter().map(|fix| &fix["line"]);
        errors.push(lines.map(|line| line.as_u64().unwrap()).collect());
    }
    errors
}
