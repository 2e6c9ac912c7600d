//! Lets a decision follow its student and code when a submission's id changes.
//!
//! Decisions name a submission by its id, which comes from a folder's name. A run compares the
//! class with the last run's, and each submission remembers the ids that it had. The decisions
//! themselves stay as they were written.

use std::collections::BTreeMap;

use super::addressee::{Addressee, mark_namesakes};
use crate::intake::first_mentions;
use crate::model::Points;
use crate::results::{Adjustment, Decisions, Results, Ruling, Status, Submission};

/// Gives each submission the ids that it had in earlier runs.
pub fn remember_former_ids(earlier: &Results, results: &mut Results) {
    let ids: Vec<String> = results
        .submissions
        .iter()
        .map(|now| now.id.clone())
        .collect();
    let mut gone = Vec::from_iter(&earlier.submissions);
    gone.retain(|old| !ids.contains(&old.id));
    let mut new = Vec::new();
    for (index, submission) in results.submissions.iter_mut().enumerate() {
        match earlier
            .submissions
            .iter()
            .find(|old| old.id == submission.id)
        {
            Some(old) => submission.former_ids.clone_from(&old.former_ids),
            None => new.push(index),
        }
    }
    for old in &gone {
        let mut heirs = new.clone();
        heirs.retain(|&index| is_renamed(old, &results.submissions[index]));
        let [only] = heirs[..] else {
            continue;
        };
        let heir = &mut results.submissions[only];
        if gone.iter().filter(|other| is_renamed(other, heir)).count() == 1 {
            heir.former_ids.clone_from(&old.former_ids);
            heir.former_ids.push(old.id.clone());
        }
    }
}

/// The students decide where both are known, and otherwise the code.
fn is_renamed(old: &Submission, new: &Submission) -> bool {
    if old.students.is_empty() || new.students.is_empty() {
        let mut exercises = new.exercises.iter();
        let has_code =
            exercises.any(|one| !matches!(one.score.status, Status::Missing | Status::Ungraded));
        return has_code && old.digest == new.digest;
    }
    let mut students = Vec::from_iter(old.students.iter().chain(&new.students).cloned());
    // The two runs may have had different rosters.
    for student in &mut students {
        student.roster_index = None;
    }
    let firsts = first_mentions(&students);
    firsts[old.students.len()..]
        .iter()
        .any(|&first| first < old.students.len())
}

/// The decisions, naming each submission as it is called now.
pub fn followed(decisions: &Decisions, results: &Results) -> Decisions {
    let mut followed = decisions.clone();
    for decision in &mut followed.decisions {
        let mut submissions = BTreeMap::new();
        for (id, digest) in &decision.submissions {
            submissions.insert(present_id(id, digest, results).to_owned(), digest.clone());
        }
        decision.submissions = submissions;
    }
    for entry in &mut followed.scores {
        if let (Some(id), Some(digest)) = (&entry.submission, &entry.digest) {
            entry.submission = Some(present_id(id, digest, results).to_owned());
        }
    }
    for entry in &mut followed.annotations {
        entry.submission = present_id(&entry.submission, &entry.digest, results).to_owned();
        if let Some(submission) = new_home(Addressee::of_annotation(entry), results) {
            entry.submission.clone_from(&submission.id);
        }
    }
    // Scores that had to move come first, so that any set for their new place overrule them.
    let (mut moved, mut in_place) = (Vec::new(), Vec::new());
    for mut entry in followed.scores {
        match new_home(Addressee::of_score(&entry), results) {
            Some(submission) => {
                entry.submission = Some(submission.id.clone());
                moved.push(entry);
            }
            None => in_place.push(entry),
        }
    }
    followed.scores = [moved, in_place].concat();
    mark_namesakes(&mut followed, results);
    followed
}

/// An old id may since have gone to another submission. The code then tells which was meant.
fn present_id<'a>(id: &'a str, digest: &str, results: &'a Results) -> &'a str {
    let holder = results.submissions.iter().find(|now| now.id == id);
    let had_it = |now: &&Submission| now.former_ids.iter().any(|former| former == id);
    match (results.submissions.iter().find(had_it), holder) {
        (Some(heir), None) => &heir.id,
        (Some(heir), Some(holder)) if heir.digest == digest && holder.digest != digest => &heir.id,
        _ => id,
    }
}

/// The submission that now counts in place of the one that is named. If its code is other, the
/// decision is raised there.
fn new_home<'a>(whose: Addressee, results: &'a Results) -> Option<&'a Submission> {
    let id = whose.submission?;
    if is_placed(whose, results) {
        return None;
    }
    let own = results.submissions.iter().find(|now| now.id == *id);
    let replacement = own.and_then(|own| own.superseded_by.as_ref());
    for now in results.counting() {
        let replaces_it = replacement == Some(&now.id);
        if replaces_it && whose.student.is_none() {
            return Some(now);
        }
        for student in now.students.iter().filter(|student| whose.is(student)) {
            // Someone who has an id or a number that the decision lacks may be a namesake.
            let has_only_a_name = student.has_only_a_name();
            if replaces_it || has_only_a_name || whose.is_by_more_than_name(student).is_some() {
                return Some(now);
            }
        }
    }
    None
}

/// Whether there is someone to apply it to, or to raise it with.
fn is_placed(whose: Addressee, results: &Results) -> bool {
    if whose.student.is_some() {
        return !whose.students(results).is_empty();
    }
    let is_named = |now: &Submission| whose.submission.is_none_or(|id| *id == now.id);
    results.counting().any(is_named)
}

/// A decision that changed a grade, and is about nobody in the class as it is now.
#[derive(Debug, PartialEq)]
pub enum Orphan {
    Score {
        who: String,
        points: Points,
        reason: String,
    },
    Adjustment {
        who: String,
        adjust: Adjustment,
        reason: String,
    },
    Ruling {
        submission: String,
        about: String,
    },
}

pub fn orphans(decisions: &Decisions, results: &Results) -> Vec<Orphan> {
    let decisions = followed(decisions, results);
    let mut latest_scores = BTreeMap::new();
    for entry in &decisions.scores {
        latest_scores.insert(Addressee::of_score(entry), entry);
    }
    let mut orphans = Vec::new();
    for (whose, entry) in latest_scores {
        // With no submission, there is no review item to raise it in.
        let is_unclear = entry.fits_several && entry.submission.is_none();
        if let Some(points) = entry.points
            && (is_unclear || !is_placed(whose, results))
        {
            orphans.push(Orphan::Score {
                who: whose.label(),
                points,
                reason: entry.reason.clone(),
            });
        }
    }
    for entry in &decisions.annotations {
        let whose = Addressee::of_annotation(entry);
        if let Some(adjust) = entry.adjust
            && !is_placed(whose, results)
        {
            orphans.push(Orphan::Adjustment {
                who: whose.label(),
                adjust,
                reason: entry.text.clone(),
            });
        }
    }
    let mut latest_rulings = BTreeMap::new();
    for decision in decisions
        .decisions
        .iter()
        .filter(|one| one.ruling.is_some())
    {
        for id in decision.submissions.keys() {
            latest_rulings.insert((id, &decision.item), decision);
        }
    }
    for ((id, _), decision) in latest_rulings {
        if decision.ruling != Some(Ruling::Keep) && results.counting().all(|now| now.id != *id) {
            let (submission, about) = (id.clone(), decision.about.clone());
            orphans.push(Orphan::Ruling { submission, about });
        }
    }
    orphans
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::{class, findings};
    use crate::results::{SetScore, Student};
    use crate::score::apply;

    /// Each submission is its id, its code, and its one student's id unless that is empty.
    fn run(submissions: &[(&str, &str, &str)]) -> Results {
        let mut results = class(submissions.iter().map(|_| findings(1, 9)).collect());
        for (submission, (id, code, student)) in results.submissions.iter_mut().zip(submissions) {
            submission.id = id.to_string();
            submission.digest = code.to_string();
            submission
                .students
                .extend((!student.is_empty()).then(|| Student {
                    id: Some(student.to_string()),
                    ..Student::default()
                }));
        }
        apply(&mut results, &Decisions::default());
        results
    }

    /// What becomes of a score of 3 for the submission `a`, whose code is `x`.
    fn after(runs: &[&[(&str, &str, &str)]]) -> String {
        let mut decisions = Decisions::default();
        decisions.scores.push(SetScore {
            submission: Some("a".into()),
            digest: Some("x".into()),
            student: None,
            points: Some(Points::whole(3)),
            ..SetScore::default()
        });
        let mut results = run(runs[0]);
        for submissions in &runs[1..] {
            let earlier = std::mem::replace(&mut results, run(submissions));
            remember_former_ids(&earlier, &mut results);
        }
        apply(&mut results, &decisions);
        let mut words = Vec::new();
        for submission in &results.submissions {
            words.push(submission.points.unwrap().to_string());
            words.extend(submission.needs_review.then(|| "review".to_owned()));
        }
        words.extend(
            orphans(&decisions, &results)
                .iter()
                .map(|_| "orphan".to_owned()),
        );
        words.join(" ")
    }

    #[test]
    fn a_score_follows_its_student_and_code_or_is_raised() {
        let (named, unnamed) = (&[("a", "x", "1")], &[("a", "x", "")]);
        assert_eq!(after(&[unnamed, &[("b", "x", "")], &[("c", "x", "")]]), "3");
        assert_eq!(after(&[named, &[("b", "x", "1"), ("c", "x", "2")]]), "3 9");
        assert_eq!(after(&[named, &[("b", "y", "1")]]), "9 review");
        assert_eq!(after(&[named, &[("b", "x", "2")]]), "9 orphan");
        assert_eq!(
            after(&[unnamed, &[("b", "x", ""), ("c", "x", "")]]),
            "9 9 orphan"
        );
    }
}
