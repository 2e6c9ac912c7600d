//! The first step: which cases pass. No later step changes that.

use anyhow::Result;

use super::divide::division;
use crate::assignment::{Exercise, Validator};
use crate::judge::examine::changes::AS_WRITTEN;
use crate::judge::examine::examiner::Examiner;
use crate::model::Input;
use crate::results::CaseResult;
use crate::text::clip;

/// How much of a failing case's input is quoted beside its name.
const MOST_QUOTED_BYTES: usize = 60;

/// The cases of a program that could not be run.
pub fn untried(exercise: &Exercise) -> Vec<CaseResult> {
    let mut results = Vec::new();
    for case in &exercise.cases {
        results.push(CaseResult {
            name: case.name.clone(),
            hidden: case.hidden,
            is_untried: true,
            ..CaseResult::default()
        });
    }
    results
}

/// A case passes if it does so under every check that takes it. It is not run while something that
/// it needs is broken, or after another case of its check has hung.
pub fn observe(examiner: &mut Examiner) -> Result<Vec<CaseResult>> {
    let exercise = examiner.exercise;
    let mut is_untried = vec![false; exercise.cases.len()];
    let mut failed_check = vec![None; exercise.cases.len()];
    for (index, check) in exercise.checks.iter().enumerate() {
        let mut has_hung = false;
        for &case in &check.cases {
            if is_untried[case] || failed_check[case].is_some() {
                continue;
            }
            if has_hung || !examiner.counts(AS_WRITTEN, case)? {
                is_untried[case] = true;
                continue;
            }
            let tried = examiner.case(AS_WRITTEN, index, case)?;
            failed_check[case] = (!tried.passed()).then_some(check);
            has_hung = tried.hung();
        }
    }

    // An interactor's input holds what the program has to find out.
    let is_secret = matches!(exercise.validator, Some(Validator::Interactor(_)));
    let mut results = untried(exercise);
    for (case, result) in results.iter_mut().enumerate() {
        result.is_untried = is_untried[case];
        result.passed = !is_untried[case] && failed_check[case].is_none();
        let Some(check) = failed_check[case] else {
            continue;
        };
        result.about = Some(check.name.clone());
        if check.implicit {
            let functions = &division(examiner.answer_key, examiner.index).functions;
            result.about.clone_from(&functions[case]);
        }
        if !is_secret && !result.hidden {
            let given = gist(&exercise.cases[case].input, result.about.as_deref());
            result.given = clip(&given, MOST_QUOTED_BYTES);
        }
    }
    Ok(results)
}

/// The input on one line. Where that is too long to quote, calls start at the function that is tested.
fn gist(input: &Input, function: Option<&str>) -> String {
    let whole = input.in_one_line();
    match function.and_then(|name| whole.find(&format!("{name}("))) {
        Some(start @ 1..) if whole.len() > MOST_QUOTED_BYTES => format!("…{}", &whole[start..]),
        _ => whole,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Entry;

    #[test]
    fn a_long_set_up_gives_way_to_the_call_that_is_tested() {
        let gist_of = |set_up: &str| {
            let input = Input {
                entry: Entry::Calls(format!("x = '{set_up}'\nscore(x, 7)")),
                ..Input::default()
            };
            gist(&input, Some("score"))
        };
        assert_eq!(gist_of("a"), "x = 'a'; score(x, 7)");
        assert_eq!(gist_of(&"a".repeat(60)), "…score(x, 7)");
    }
}
