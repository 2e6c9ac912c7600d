//! One decision for a large class.

use crate::support::planted::plant;
use crate::support::review::item;
use crate::support::{Files, Place, assert_has, edit, first_error, model, only, points};

/// The first thirty print a prompt. Some of those, and some others, have another mistake.
fn submission(number: usize) -> Files {
    let mut mistakes = Vec::new();
    if number < 30 {
        mistakes.push("main-prompts");
    }
    if (25..35).contains(&number) {
        mistakes.push("in-is-out");
    }
    if number == 3 {
        mistakes.push("text-brackets");
    }
    let shuffler = plant(only(model(), "Perfect"), &mistakes);
    edit(shuffler, "Perfect", "/**", &format!("// {number}\n/**"))
}

fn assert_prompts_are_forgiven(place: &Place) {
    let results = place.results();
    let mut perfect = 0;
    for submission in results.submissions() {
        if points(submission) == 6.0 {
            perfect += 1;
        }
    }
    assert_eq!(perfect, 89);
    assert_eq!(results.of("s00")["automatic_points"], 5);
    assert_has(
        place.read("grades/feedback/s00.txt"),
        "Score: 6/20 (automatic score: 5)",
    );
    assert_has(place.read("grades/feedback/s00.html"), "Prompts are fine.");
}

#[test]
fn one_decision_forgives_thirty_of_a_hundred_and_survives_a_regrade() {
    let place = Place::new();
    for number in 0..100 {
        place.write_all(&format!("class/s{number:02}"), &submission(number));
    }
    assert_eq!(first_error(place.run("class").of("s30"))["input"], "i\n");
    let list = place.says("review");
    assert_has(list.lines().nth(1).unwrap(), "mistake  30    open");

    let prompts = item(&place, "not in the handout");
    let said = place.says(&format!(
        "review --waive {prompts} --comment 'Prompts are fine.'"
    ));
    assert_eq!(said.matches(" -> ").count(), 30);
    assert_prompts_are_forgiven(&place);
    place.run("class");
    assert_prompts_are_forgiven(&place);
}
