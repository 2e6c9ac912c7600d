//! Reading `grade review --list`, and reviewing at a terminal.

use std::time::Duration;

use super::files::project;
use super::place::{GRADE, Place};

/// The id of the first listed item that has this text.
#[track_caller]
pub fn item(place: &Place, text: &str) -> String {
    let list = place.says("review --list");
    let Some(line) = list.lines().find(|line| line.contains(text)) else {
        panic!("no `{text}` in:\n{list}");
    };
    line.split_whitespace().next().unwrap().to_owned()
}

/// What the terminal showed of a review with these answers. `typist.py` says how they are written.
#[track_caller]
pub fn type_into_review(place: &Place, answers: &[&str]) -> String {
    let run = assert_cmd::Command::new("python3")
        .arg(project("tests/grader/typist.py"))
        .arg(GRADE)
        .args(answers)
        .current_dir(place.path(""))
        .timeout(Duration::from_secs(120))
        .assert()
        .success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}
