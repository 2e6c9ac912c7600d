//! The cases that fail, and why a part costs what it does, in sentences that a student can check.

use super::Audience;
use crate::model::Rubric;
use crate::results::{CaseResult, FaultyPart, Findings};
use crate::score::{Basis, PartCost};
use crate::text::count;

/// Up to this many failing cases get a line each, with their input. More are only named.
const MOST_WITH_INPUT: usize = 12;

pub const FAILING: &str = "These cases fail";

/// Lines that name each failing case that the reader may see, by its function or its check.
pub fn failing_cases(findings: &Findings, audience: Audience) -> Vec<String> {
    let mut groups: Vec<Vec<&CaseResult>> = Vec::new();
    for case in shown(findings, audience).filter(|case| !case.is_untried) {
        match groups.iter_mut().find(|group| group[0].about == case.about) {
            Some(group) => group.push(case),
            None => groups.push(vec![case]),
        }
    }
    let has_room = groups.concat().len() <= MOST_WITH_INPUT;
    let mut lines = Vec::new();
    for group in groups {
        let about = group[0]
            .about
            .as_ref()
            .map_or(String::new(), |it| format!("{it}: "));
        if !has_room || group.iter().all(|case| case.given.is_empty()) {
            lines.push(about + &names(group.into_iter()));
            continue;
        }
        for case in group {
            let name = names([case].into_iter());
            lines.push(match case.given.as_str() {
                "" => format!("{about}{name}"),
                given => format!("{about}{name}, with {given}"),
            });
        }
    }
    lines
}

/// Sentences about the cases that `failing_cases` does not name.
pub fn other_cases(findings: &Findings, audience: Audience) -> Vec<String> {
    let mut sentences = Vec::new();
    let untried = names(shown(findings, audience).filter(|case| case.is_untried));
    if !untried.is_empty() {
        sentences.push(format!(
            "These cases were not run, because of an earlier failure: {untried}."
        ));
    }
    let hidden = findings
        .cases
        .iter()
        .filter(|case| case.hidden && !case.passed);
    match hidden.count() {
        0 => {}
        _ if audience == Audience::Instructor => {}
        1 => sentences.push("1 hidden case does not pass.".into()),
        several => sentences.push(format!("{several} hidden cases do not pass.")),
    }
    sentences
}

fn shown(findings: &Findings, audience: Audience) -> impl Iterator<Item = &CaseResult> {
    let cases = findings.cases.iter().filter(|case| !case.passed);
    cases.filter(move |case| !case.hidden || audience == Audience::Instructor)
}

fn names<'c>(cases: impl Iterator<Item = &'c CaseResult>) -> String {
    let name = |case: &CaseResult| match case.hidden {
        true => format!("\"{}\" (hidden)", case.name),
        false => format!("\"{}\"", case.name),
    };
    Vec::from_iter(cases.map(name)).join(", ")
}

pub fn cost(found: &PartCost, findings: &Findings, rubric: &Rubric) -> String {
    let total = findings.cases_total.unwrap_or_default();
    let PartCost { part, basis, cost } = found;
    let name = part
        .function
        .as_ref()
        .map_or("The program".into(), |it| format!("`{it}`"));
    let points = count(*cost, "point");
    let of_all = |cases: usize| format!("{cases} of the exercise's {}", count(total, "case"));
    let share = match *cost == rubric.deduction {
        true => "that share of the points, and at least what one error costs",
        false => "that share of the points",
    };
    match *basis {
        Basis::NotWritten => {
            format!(
                "{name} is not written. It is tested by {}, so it loses {share}: {points}.",
                of_all(part.cases)
            )
        }
        Basis::NoFix(errors) => format!(
            "{name} has a wrong answer in {}. It loses that share of the points, and at least the cost of {}: {points}.{}",
            of_all(part.failing),
            count(errors, "error"),
            other_failures(part, findings)
        ),
        Basis::AsIfLeftOut => format!(
            "{name} is scored as if it had been left out, since counting its errors would cost you more. \
             It is tested by {}, so it loses {share}: {points}.",
            of_all(part.cases)
        ),
    }
}

/// Why more cases fail than have a wrong answer, where they do.
fn other_failures(part: &FaultyPart, findings: &Findings) -> &'static str {
    let failed = findings.cases.iter().filter(|case| !case.passed);
    if part.function.is_none()
        && part.cases == findings.cases.len()
        && failed.count() > part.failing
    {
        " In the other cases that fail, the values are right, but the wording or the way in which the program ends is not."
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::findings;

    fn with_failures(count: usize) -> Findings {
        let mut found = findings(1, 1);
        let case = |number: usize| CaseResult {
            name: format!("c{number}"),
            hidden: number == 1,
            about: Some(["f", "g"][number % 2].into()),
            given: format!("{number}"),
            ..CaseResult::default()
        };
        found.set_cases((0..count).map(case).collect());
        found
    }

    #[test]
    fn students_get_each_visible_failure_by_its_function_and_a_count_of_the_hidden() {
        let found = with_failures(4);
        assert_eq!(
            failing_cases(&found, Audience::Students),
            [
                "f: \"c0\", with 0",
                "f: \"c2\", with 2",
                "g: \"c3\", with 3"
            ]
        );
        assert_eq!(
            other_cases(&found, Audience::Students),
            ["1 hidden case does not pass."]
        );
        assert_eq!(failing_cases(&found, Audience::Instructor).len(), 4);
    }

    #[test]
    fn cases_that_fail_with_the_right_values_are_accounted_for() {
        let part = |failing| FaultyPart {
            function: None,
            cases: 4,
            failing,
        };
        assert!(other_failures(&part(1), &with_failures(4)).contains("the values are right"));
        assert_eq!(other_failures(&part(4), &with_failures(4)), "");
    }

    #[test]
    fn many_failures_are_all_named_on_few_lines() {
        let lines = failing_cases(&with_failures(40), Audience::Students);
        assert_eq!(
            (lines.len(), lines.concat().matches("\"c").count()),
            (2, 39)
        );
    }
}
