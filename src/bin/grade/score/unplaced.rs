//! The decisions that fit nothing any more. They are raised, since each may have changed a grade.

use std::collections::{BTreeMap, BTreeSet};

use super::item_id::ItemId;
use super::ruling::{Rulings, is_about_notes, is_about_score};
use crate::model::Rubric;
use crate::results::{Decision, Decisions, Results, StaleDecision, Submission};

/// Those that were made about a submission's code as it is now.
pub fn of_submission(
    submission: &Submission,
    rubric: &Rubric,
    rulings: &Rulings,
) -> Vec<StaleDecision> {
    let mut unplaced: Vec<&Decision> = Vec::new();
    let latest = latest_of_each_item(rulings);
    let mut ids = Vec::from_iter(ItemId::of_lateness(submission));
    for exercise in &submission.exercises {
        ids.push(ItemId::of_doubts(exercise, rubric));
        unplaced.extend(rulings.lapsed_acceptance(exercise, rubric));
        for requirement in &exercise.findings.requirements {
            ids.push(ItemId::of_requirement(&exercise.name, requirement));
        }
        for mistake in &exercise.findings.mistakes {
            let id = ItemId::of_mistake(&exercise.name, mistake);
            unplaced.extend(contradicted(&id, &latest, rulings));
            ids.push(id);
        }
    }
    for &decision in latest.values() {
        let mut exercises = submission.exercises.iter();
        let is_placed = ids.iter().any(|id| id.is(&decision.item))
            || exercises.any(|exercise| is_about_score(decision, &exercise.name))
            || is_about_notes(decision, submission);
        if !is_placed {
            unplaced.push(decision);
        }
    }
    unplaced.sort_by_key(|decision| &decision.item);
    unplaced.dedup_by_key(|decision| &decision.item);
    let raise = |decision: &Decision| StaleDecision::Unplaced {
        about: decision.about.clone(),
        ruling: decision.ruling,
    };
    unplaced.into_iter().map(raise).collect()
}

/// For each id, the latest ruling, or else a comment.
fn latest_of_each_item<'a>(rulings: &'a Rulings) -> BTreeMap<&'a str, &'a Decision> {
    let mut latest = BTreeMap::new();
    for decision in rulings.for_this_code() {
        if decision.ruling.is_some() || !latest.contains_key(decision.item.as_str()) {
            latest.insert(decision.item.as_str(), decision);
        }
    }
    latest
}

/// Failures that were ruled on in different ways may turn out to be one mistake. The latest ruling
/// applies, and these are the others, until the mistake itself is ruled on.
fn contradicted<'a>(
    id: &ItemId,
    latest: &BTreeMap<&str, &'a Decision>,
    rulings: &Rulings,
) -> Vec<&'a Decision> {
    let decided = rulings.on(id);
    if decided.stored_as == id.current {
        return Vec::new();
    }
    let former = id.former.iter().filter_map(|id| latest.get(id.as_str()));
    former
        .filter(|decision| decision.ruling.is_some() && decision.ruling != decided.ruling)
        .copied()
        .collect()
}

/// The submissions that decisions name, and that the class does not have.
pub fn unknown_submissions(results: &Results, decisions: &Decisions) -> Vec<String> {
    let mut ids = BTreeSet::new();
    for decision in &decisions.decisions {
        ids.extend(decision.submissions.keys());
    }
    ids.extend(decisions.scores.iter().flat_map(|set| &set.submission));
    ids.extend(decisions.annotations.iter().map(|entry| &entry.submission));
    for submission in &results.submissions {
        ids.remove(&submission.id);
    }
    ids.into_iter().cloned().collect()
}

#[cfg(test)]
mod tests {
    use crate::model::Points;
    use crate::results::samples::{class, findings};
    use crate::results::{Decision, Decisions, Doubt, Findings, Results, Ruling};
    use crate::score::{Kind, apply, items};

    const STUB: &str = "It gives one answer to everything: a slip, a stub or a hard-coded answer.";
    const ONE_CAUSE: &str = "Output cannot tell whether these errors have one cause or several.";
    const THREE: Ruling = Ruling::Points(Points::whole(3));

    /// Decisions about `s0`: for each its id, what it says of the exercise, and its ruling.
    fn stored(entries: &[(&str, &str, Ruling)]) -> Decisions {
        let mut decisions = Decisions::default();
        for &(item, about, ruling) in entries {
            decisions.decisions.push(Decision {
                item: item.into(),
                about: format!("sum: {about}"),
                score_of: None,
                ruling: Some(ruling),
                comment: None,
                submissions: [("s0".into(), "digest-0".into())].into(),
                ..Decision::default()
            });
        }
        decisions
    }

    /// A mistake for each list of former fingerprints.
    fn regraded(former: &[&[&str]], doubts: &[Doubt]) -> Findings {
        let mut findings = findings(former.len(), 9);
        for (mistake, former) in findings.mistakes.iter_mut().zip(former) {
            mistake.former_fingerprints = former.iter().map(|id| id.to_string()).collect();
        }
        findings.doubts = doubts.to_vec();
        findings
    }

    fn scored(findings: &Findings, decisions: &Decisions) -> Results {
        let mut results = class(vec![findings.clone()]);
        apply(&mut results, decisions);
        results
    }

    /// The points, whether they need review, and how many decisions are raised.
    fn state(findings: &Findings, decisions: &Decisions) -> String {
        let submission = &scored(findings, decisions).submissions[0];
        let review = if submission.needs_review {
            " review"
        } else {
            ""
        };
        let raised = submission.stale_decisions.len();
        format!("{}{review}, {raised} raised", submission.points.unwrap())
    }

    #[test]
    fn a_ruling_follows_its_failure_to_the_mistakes_that_explain_it() {
        let waived = stored(&[("b", "Wrong.", Ruling::Waive)]);
        assert_eq!(
            state(&regraded(&[&["a", "b"]], &[]), &waived),
            "10, 0 raised"
        );
        let split = regraded(&[&["b"], &["b"], &["c"]], &[]);
        assert_eq!(state(&split, &waived), "9, 0 raised");
        // The cost was for the whole failure, and is not taken twice.
        assert_eq!(
            state(&split, &stored(&[("b", "Wrong.", THREE)])),
            "6, 0 raised"
        );
    }

    #[test]
    fn different_rulings_on_what_is_now_one_mistake_are_raised_until_it_is_ruled_on() {
        let merged = regraded(&[&["a", "b"]], &[]);
        let mut entries = vec![("a", "Wrong.", THREE), ("b", "Wrong.", Ruling::Waive)];
        assert_eq!(state(&merged, &stored(&entries)), "10 review, 1 raised");
        entries.push(("print-of-check-0", "Wrong.", Ruling::Keep));
        assert_eq!(state(&merged, &stored(&entries)), "9, 0 raised");
    }

    #[test]
    fn a_ruling_that_fits_nothing_is_raised_until_it_is_seen() {
        let findings = regraded(&[&["a"]], &[]);
        let mut decisions = stored(&[("gone", "Wrong.", Ruling::Waive)]);
        assert_eq!(state(&findings, &decisions), "9 review, 1 raised");

        let items = items(&scored(&findings, &decisions), &decisions);
        assert_eq!(items[0].kind(), Kind::Notes);
        let mut seen = stored(&[(&items[0].id.current, "", Ruling::Keep)]).decisions;
        seen[0].about = "s0: A decision no longer applies.".into();
        decisions.decisions.extend(seen);
        assert_eq!(state(&findings, &decisions), "9, 1 raised");
    }

    #[test]
    fn a_set_score_stays_when_its_doubt_is_another_or_gone_and_can_be_taken_back() {
        let mut decisions = stored(&[("old", STUB, THREE)]);
        let estimated = regraded(&[&["a"]], &[Doubt::NoFixFound]);
        assert_eq!(state(&estimated, &decisions), "3, 0 raised");
        let certain = regraded(&[&["a"]], &[]);
        assert_eq!(state(&certain, &decisions), "3, 0 raised");

        let items = items(&scored(&certain, &decisions), &decisions);
        assert_eq!(items[0].kind(), Kind::Doubt);
        let taken_back = stored(&[(&items[0].id.current, "", Ruling::Keep)]);
        decisions.decisions.extend(taken_back.decisions);
        assert_eq!(state(&certain, &decisions), "9, 0 raised");
    }

    #[test]
    fn an_accepted_score_stays_accepted_only_while_it_is_that_score() {
        let mercy = stored(&[("old", STUB, Ruling::Keep)]);
        let mut table = regraded(&[&["a"]], &[Doubt::AnswersWrittenIn]);
        table.no_solution = true;
        assert_eq!(state(&table, &mercy), "2, 0 raised");
        let lucky = regraded(&[&["a"]], &[Doubt::FixMayBeLuck]);
        assert_eq!(state(&lucky, &mercy), "9 review, 1 raised");

        let two_errors = stored(&[("old", ONE_CAUSE, Ruling::Keep)]);
        let two = regraded(&[&["a"], &["b"]], &[Doubt::FixMayBeLuck]);
        assert_eq!(state(&two, &two_errors), "8, 0 raised");
        let one = regraded(&[&["a", "b"]], &[Doubt::FixMayBeLuck]);
        assert_eq!(state(&one, &two_errors), "9 review, 1 raised");
        assert_eq!(
            state(&regraded(&[&["a", "b"]], &[]), &two_errors),
            "9, 0 raised"
        );
    }

    #[test]
    fn a_doubts_id_does_not_depend_on_any_order() {
        let none = Decisions::default();
        let id = |findings: &Findings| items(&scored(findings, &none), &none).remove(0).id.current;
        let mut findings = regraded(&[&[], &[]], &[Doubt::FixMayBeLuck, Doubt::OutputVaries]);
        let before = id(&findings);
        findings.mistakes.reverse();
        findings.doubts.reverse();
        assert_eq!(id(&findings), before);
        findings.mistakes.pop();
        assert_ne!(id(&findings), before);
    }

    #[test]
    fn decisions_for_a_submission_that_is_gone_are_named() {
        let mut decisions = stored(&[("a", "Wrong.", Ruling::Waive)]);
        let named = &mut decisions.decisions[0].submissions;
        named.insert("gone".into(), "digest".into());
        let results = scored(&regraded(&[&["a"]], &[]), &decisions);
        assert_eq!(results.unknown_in_decisions, ["gone"]);
    }
}
