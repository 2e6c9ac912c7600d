//! The titles of review items. No two in a list read the same: each says whom it is about, and a
//! mistake says what sets it apart: its fix, or else its output.

use super::{doubts, fixes, late, mistakes, notes, requirements};
use crate::results::{Evidence, Results};
use crate::score::{self, Item, Subject};
use crate::text::{clip, list};

/// How much of a line is quoted to tell two mistakes apart.
const QUOTED_BYTES: usize = 30;

/// What an item is about, starting with its exercise or its submission unless it is late work.
pub fn title(item: &Item, results: &Results) -> String {
    let member = &item.members[0];
    let submission = &results.submissions[member.submission];
    let (place, text) = match member.subject {
        Subject::Notes => (&submission.id, notes::for_review(submission).join(" ")),
        Subject::Late => return submission.lateness.iter().map(late::title).collect(),
        Subject::Doubt { exercise } => {
            let exercise = &submission.exercises[exercise];
            let mut sentences = Vec::new();
            for doubt in score::doubts(&exercise.findings, &results.rubric) {
                sentences.push(doubts::for_instructor(&doubt, exercise, &results.rubric));
            }
            (&exercise.name, sentences.join(" "))
        }
        Subject::Mistake { exercise, mistake } => {
            let exercise = &submission.exercises[exercise];
            let mistake = &exercise.findings.mistakes[mistake];
            let mut text = mistakes::summary(mistake);
            // A hidden case's summary is written for students, and does not name it.
            if mistake.evidence.hidden {
                text += &format!(" ({})", mistake.check);
            }
            (&exercise.name, text)
        }
        Subject::Requirement {
            exercise,
            requirement,
        } => {
            let exercise = &submission.exercises[exercise];
            (
                &exercise.name,
                requirements::title(&exercise.findings.requirements[requirement].concern),
            )
        }
    };
    if text.is_empty() {
        return format!("{place}: Its score was set in a review.");
    }
    format!("{place}: {text}")
}

/// A title for each item, with a mistake's fix. Without one, the evidence is added where two
/// would otherwise be the same.
pub fn distinct_titles(items: &[Item], results: &Results) -> Vec<String> {
    let plain: Vec<String> = items.iter().map(|item| title(item, results)).collect();
    let mut titles = Vec::new();
    for (item, title) in items.iter().zip(&plain) {
        let is_shared = plain.iter().filter(|other| *other == title).count() > 1;
        let mistake = item.members[0].mistake(results);
        let mut addition = mistake.and_then(fixes::in_brief);
        if addition.is_none() && is_shared {
            addition = mistake.and_then(|mistake| first_difference(&mistake.evidence));
        }
        match addition {
            Some(addition) => titles.push(format!("{title} {addition}")),
            None => titles.push(title.clone()),
        }
    }
    titles
}

/// The first few submissions that an item is about.
pub fn who(item: &Item, results: &Results) -> String {
    let members = item.members.iter();
    list(
        members.map(|member| &results.submissions[member.submission].id),
        3,
    )
}

fn first_difference(evidence: &Evidence) -> Option<String> {
    let at = evidence.difference?;
    let actual = quote(evidence.actual.get(at.actual..)?);
    let expected = quote(evidence.expected.get(at.expected..)?);
    Some(format!("It prints {actual} in place of {expected}."))
}

/// The start of a text's first line.
fn quote(text: &str) -> String {
    match text.lines().next() {
        None => "nothing".into(),
        Some("") => "a line end".into(),
        Some(line) => format!("\"{}\"", clip(line, QUOTED_BYTES)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Decisions;
    use crate::results::samples::{class, findings, fix};

    #[test]
    fn a_mistake_with_a_fix_shows_it() {
        let mut fixed = findings(1, 3);
        fixed.mistakes[0].fix = vec![fix(2, "int sum = 1;", "int sum = 0;")];
        let mut results = class(vec![fixed]);
        score::apply(&mut results, &Decisions::default());
        let items = score::items(&results, &Decisions::default());
        let title = &distinct_titles(&items, &results)[0];
        assert!(
            title.ends_with("is wrong. Fix: change `int sum = 1;` to `int sum = 0;`."),
            "{title}"
        );
    }

    #[test]
    fn two_mistakes_with_one_summary_are_told_apart_by_their_output() {
        let mut other = findings(1, 3);
        other.mistakes[0].fingerprint = "another".into();
        other.mistakes[0].evidence.actual = "Sum: -1\n".into();
        let mut results = class(vec![findings(1, 3), other, findings(2, 3)]);
        score::apply(&mut results, &Decisions::default());
        let items = score::items(&results, &Decisions::default());

        let summary = "sum: In \"check-0\", line 1 of the output is wrong.";
        let expected = [
            format!("{summary} It prints \"6\" in place of \"5\"."),
            format!("{summary} It prints \"-1\" in place of \"5\"."),
            summary.replace("check-0", "check-1"),
        ];
        assert_eq!(distinct_titles(&items, &results), expected);
        assert_eq!(who(&items[0], &results), "s0, s2");
    }
}
