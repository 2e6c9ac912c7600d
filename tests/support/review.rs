//! Reading `grade review --list`.

use super::place::Place;

/// The id of the first listed item that has this text.
#[track_caller]
pub fn item(place: &Place, text: &str) -> String {
    let list = place.says("review --list");
    let Some(line) = list.lines().find(|line| line.contains(text)) else {
        panic!("no `{text}` in:\n{list}");
    };
    line.split_whitespace().next().unwrap().to_owned()
}
