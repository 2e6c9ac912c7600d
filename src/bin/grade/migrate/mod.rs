//! Lets the decisions that an earlier release stored apply to what a regrade finds in the same code.
//!
//! A decision names a mistake by a digest of its fix, and another release may find another fix. So the
//! first regrade reads the stored results, and gives each mistake the names of those that it explains.
//! Later regrades only hand those names on. The decisions stay as they were written, and one that is
//! not placed here is raised for review.

use crate::model::Rubric;
use crate::results::{
    Decision, Decisions, ExerciseResult, Findings, Fix, Mistake, Problem, Results,
};
use crate::score::ItemId;

/// `results` have been scored already, so that their automatic points are known.
pub fn carry_ids(earlier: Option<&Results>, decisions: &Decisions, results: &mut Results) {
    for submission in &mut results.submissions {
        let ids = Vec::from_iter(submission.former_ids.iter().chain([&submission.id]));
        let mut stored = earlier.iter().flat_map(|earlier| &earlier.submissions);
        let stored = stored.find(|old| ids.contains(&&old.id) && old.digest == submission.digest);
        let mut own = Vec::from_iter(&decisions.decisions);
        own.retain(|it| {
            ids.iter()
                .any(|&id| it.submissions.get(id) == Some(&submission.digest))
        });
        if own.is_empty() {
            continue;
        }
        for exercise in &mut submission.exercises {
            let mut old = stored.iter().flat_map(|old| &old.exercises);
            match old.find(|old| old.name == exercise.name).zip(earlier) {
                Some((old, earlier)) if old.findings.cases.is_empty() => {
                    hand_on(old, exercise);
                    from_stored_results(old, &earlier.rubric, &own, exercise);
                }
                Some((old, _)) => hand_on(old, exercise),
                None => from_titles(&own, exercise),
            }
        }
    }
}

fn hand_on(old: &ExerciseResult, new: &mut ExerciseResult) {
    for mistake in &mut new.findings.mistakes {
        let mut stored = old.findings.mistakes.iter();
        if let Some(same) = stored.find(|it| it.fingerprint == mistake.fingerprint) {
            mistake
                .former_fingerprints
                .clone_from(&same.former_fingerprints);
        }
    }
    if old.score.automatic_points == new.score.automatic_points {
        new.findings
            .former_doubts_id
            .clone_from(&old.findings.former_doubts_id);
    }
}

fn from_stored_results(
    old: &ExerciseResult,
    rubric: &Rubric,
    decisions: &[&Decision],
    new: &mut ExerciseResult,
) {
    if old.score.automatic_points == new.score.automatic_points {
        let id = ItemId::of_doubts(old, rubric);
        let accepted = decisions.iter().rfind(|decision| id.is(&decision.item));
        new.findings.former_doubts_id = accepted.map(|decision| decision.item.clone());
    }
    let stored = &old.findings.mistakes;
    let heirs = Vec::from_iter(stored.iter().map(|it| heirs_of(it, stored, &new.findings)));
    let ruling_on = |mistake: &Mistake| {
        let id = ItemId::of_mistake(&old.name, mistake);
        let about_it = decisions.iter().filter(|decision| id.is(&decision.item));
        about_it.rev().find_map(|decision| decision.ruling)
    };
    for (mistake, own_heirs) in stored.iter().zip(&heirs) {
        // Release 0.1 had an error for each failing case, which all came from one mistake. Later
        // errors had a cause each, so to forgive one of them must not forgive another.
        let is_one_failure = matches!(mistake.problem, Problem::Sentence(_));
        for heir in own_heirs {
            let mut sharers = stored
                .iter()
                .zip(&heirs)
                .filter(|(_, it)| it.contains(heir));
            if is_one_failure || sharers.all(|(other, _)| ruling_on(other) == ruling_on(mistake)) {
                let names = mistake
                    .former_fingerprints
                    .iter()
                    .chain([&mistake.fingerprint]);
                add_names(&mut new.findings.mistakes[*heir], names);
            }
        }
    }
}

/// The indexes of the mistakes that now explain one of some `stored` ones.
fn heirs_of(old: &Mistake, stored: &[Mistake], new: &Findings) -> Vec<usize> {
    let all = &new.mistakes;
    if let Some(same) = all.iter().position(|it| it.fingerprint == old.fingerprint) {
        return vec![same];
    }
    let is_known = |index: &usize| {
        stored
            .iter()
            .any(|it| it.fingerprint == all[*index].fingerprint)
    };
    let is_at = |fix: &Fix| {
        old.fix
            .iter()
            .any(|it| (&it.file, it.line) == (&fix.file, fix.line))
    };
    let mut heirs = Vec::from_iter((0..all.len()).filter(|&it| all[it].fix.iter().any(is_at)));
    if heirs.is_empty() {
        heirs = explaining(new, &old.check);
    }
    heirs.retain(|index| !is_known(index));
    heirs
}

/// The indexes of the mistakes under a check. For a case that is in no check, they are its part's.
fn explaining(findings: &Findings, check: &str) -> Vec<usize> {
    let all = &findings.mistakes;
    let mut found = Vec::from_iter((0..all.len()).filter(|&it| all[it].check == check));
    let case = findings
        .cases
        .iter()
        .find(|case| case.name == check && !case.passed);
    if let Some(case) = case.filter(|_| found.is_empty()) {
        let is_its = |it: &usize| {
            all[*it]
                .part
                .as_ref()
                .is_some_and(|part| part.function == case.about)
        };
        found.extend((0..all.len()).filter(is_its));
    }
    found
}

/// With the results gone, a decision of release 0.1 still quotes its check, or that check's sentence.
fn from_titles(decisions: &[&Decision], new: &mut ExerciseResult) {
    let findings = &mut new.findings;
    for decision in decisions.iter().filter(|decision| decision.at.is_none()) {
        let Some(title) = decision.about.strip_prefix(&format!("{}: ", new.name)) else {
            continue;
        };
        let names = |check: &str| title.starts_with(&format!("{check}: "));
        let mut heirs = Vec::new();
        for check in findings.checks.iter().filter(|check| names(&check.name)) {
            heirs.extend(explaining(findings, &check.name));
        }
        for (index, mistake) in findings.mistakes.iter().enumerate() {
            let says = mistake.says.as_deref().map(|it| it.trim_end_matches('.'));
            heirs.extend(
                says.is_some_and(|says| title.starts_with(says))
                    .then_some(index),
            );
        }
        for heir in heirs {
            add_names(&mut findings.mistakes[heir], [&decision.item]);
        }
    }
}

fn add_names<'n>(mistake: &mut Mistake, names: impl IntoIterator<Item = &'n String>) {
    for name in names {
        if *name != mistake.fingerprint && !mistake.former_fingerprints.contains(name) {
            mistake.former_fingerprints.push(name.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::{class, findings};
    use crate::results::{CaseResult, Cause, FaultyPart, Ruling};
    use crate::score::apply;

    /// A program whose three cases fail, with one error that explains them all.
    fn regraded() -> Results {
        let mut found = findings(1, 3);
        let case = |number| CaseResult {
            name: format!("check-{number}"),
            ..CaseResult::default()
        };
        found.set_cases((0..3).map(case).collect());
        let mistake = &mut found.mistakes[0];
        (mistake.fingerprint, mistake.cause) = ("new".into(), Cause::Slip);
        mistake.part = Some(FaultyPart {
            function: None,
            cases: 3,
            failing: 3,
        });
        class(vec![found])
    }

    /// The scores after each of two regrades. The stored results had so many errors, of which some
    /// were waived. The others have only a comment.
    fn scores(errors: usize, waived: &[usize]) -> Vec<String> {
        let mut decisions = Decisions::default();
        for number in 0..errors {
            decisions.decisions.push(Decision {
                item: format!("print-of-check-{number}"),
                ruling: waived.contains(&number).then_some(Ruling::Waive),
                comment: Some("Read this.".into()),
                submissions: [("s0".into(), "digest-0".into())].into(),
                ..Decision::default()
            });
        }
        let mut earlier = class(vec![findings(errors, 3)]);
        let mut scores = Vec::new();
        for _ in 0..2 {
            let mut results = regraded();
            carry_ids(Some(&earlier), &decisions, &mut results);
            apply(&mut results, &decisions);
            let submission = &results.submissions[0];
            let review = if submission.needs_review {
                " review"
            } else {
                ""
            };
            scores.push(format!("{}{review}", submission.points.unwrap()));
            earlier = results;
        }
        scores
    }

    #[test]
    fn a_waiver_follows_its_mistake_to_another_fix_and_stays_there() {
        assert_eq!(scores(1, &[0]), ["10", "10"]);
        assert_eq!(scores(2, &[0, 1]), ["10", "10"]);
    }

    #[test]
    fn a_waiver_of_one_of_two_errors_that_are_now_one_is_raised() {
        assert_eq!(scores(2, &[1]), ["9 review", "9 review"]);
    }
}
