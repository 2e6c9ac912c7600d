//! Comments and adjustments for one submission, or for one of its students.
//!
//! An adjustment is added after everything else, so it outlasts any later ruling. Only a total that
//! is set takes its place, as it does that of all that is worked out.

use super::addressee::Addressee;
use crate::model::Points;
use crate::results::{Adjustment, Annotation, Decisions, StaleDecision, Student, Submission};

/// Gives a submission and its students the annotations that were made on this code.
pub fn apply(submission: &mut Submission, decisions: &Decisions) {
    submission.annotations.clear();
    for student in &mut submission.students {
        student.annotations.clear();
    }
    // With no partner to keep them from, a student's annotations go into the one report.
    let works_alone = submission.students.len() == 1;
    let mut lapsed: Vec<&Annotation> = Vec::new();
    let mut seen: Vec<&Annotation> = Vec::new();
    for entry in &decisions.annotations {
        let whose = Addressee::of_annotation(entry);
        // A student in two submissions gets an entry in each, and those may have become one.
        let is_twin = |other: &&Annotation| {
            entry.at.is_some()
                && (other.at, &other.student, &other.digest)
                    == (entry.at, &entry.student, &entry.digest)
        };
        if entry.submission != submission.id || seen.iter().any(is_twin) {
            continue;
        }
        seen.push(entry);
        if entry.digest != submission.digest || entry.fits_several {
            lapsed.push(entry);
            continue;
        }
        // Whoever adjusts the new code, or comments on it, has seen what became of the old one.
        lapsed.retain(|old| {
            old.student != entry.student || old.adjust.is_some() != entry.adjust.is_some()
        });
        if entry.student.is_none() {
            submission.annotations.push(entry.clone());
            continue;
        }
        match submission.students.iter_mut().find(|one| whose.is(one)) {
            Some(_) if works_alone => submission.annotations.push(entry.clone()),
            Some(student) => student.annotations.push(entry.clone()),
            None => {}
        }
    }
    let raised = lapsed.into_iter().map(as_stale);
    submission.stale_decisions.extend(raised);
}

fn as_stale(entry: &Annotation) -> StaleDecision {
    let (student, text) = (entry.student.clone(), entry.text.clone());
    match entry.adjust {
        _ if entry.fits_several => StaleDecision::Namesakes {
            name: student.unwrap_or_default(),
            text,
        },
        Some(adjust) => StaleDecision::Adjustment {
            student,
            adjust,
            reason: text,
        },
        None => StaleDecision::Comment { student, text },
    }
}

/// The submission's points with its own adjustments and these, which are all added up at once.
pub fn adjusted(submission: &Submission, more: &[Annotation]) -> Option<Points> {
    let (points, own) = match submission.unadjusted_points {
        Some(points) => (points, &submission.annotations[..]),
        None => (submission.points?, &[][..]),
    };
    let all = own.iter().chain(more).filter_map(|entry| entry.adjust);
    Some(Adjustment::apply_all(all, points, submission.max_points()))
}

/// The submission's points, with the adjustments that are for this student alone.
pub fn points_of(student: &Student, submission: &Submission) -> Option<Points> {
    adjusted(submission, &student.annotations)
}

/// A gradebook may show that a student who seemed to work alone has partners. What was meant for
/// that student then has to leave the team's score and report. Matching has left a copy of it with
/// whoever that student turned out to be.
pub fn keep_from_new_partners(submission: &mut Submission) {
    if submission
        .annotations
        .iter()
        .all(|entry| entry.student.is_none())
    {
        return;
    }
    let students = &mut submission.students;
    let is_for_all = students.iter().all(|one| !one.annotations.is_empty());
    for student in students {
        if is_for_all {
            student.annotations.clear();
        } else if submission.set_score.is_some() {
            student.annotations.retain(|entry| entry.adjust.is_none());
        }
    }
    if !is_for_all {
        submission
            .annotations
            .retain(|entry| entry.student.is_none());
        submission.points = adjusted(submission, &[]);
    }
}

/// The submission as if it were this student's alone, if they are told more than their partners.
pub fn as_seen_by(student: &Student, submission: &Submission) -> Option<Submission> {
    if student.annotations.is_empty() {
        return None;
    }
    Some(Submission {
        points: points_of(student, submission),
        students: vec![student.clone()],
        ..submission.clone()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intake::{Roster, Sheet, match_to_gradebook};
    use crate::results::samples::{class, findings};
    use crate::results::{Decision, Results, Ruling, SetScore};
    use crate::score::{self, Grade, student_grades};

    /// A pair whose three errors leave 7 points.
    fn pair() -> Results {
        let mut results = class(vec![findings(3, 9)]);
        for id in ["4021", "4022"] {
            results.submissions[0].students.push(Student {
                id: Some(id.into()),
                ..Student::default()
            });
        }
        results
    }

    fn adjust(decisions: &mut Decisions, digest: &str, student: Option<&str>, by: &str) {
        decisions.annotations.push(Annotation {
            submission: "s0".into(),
            digest: digest.into(),
            student: student.map(str::to_owned),
            adjust: by.parse().ok(),
            ..Annotation::default()
        });
    }

    fn grades(results: &mut Results, decisions: &Decisions) -> Vec<String> {
        score::apply(results, decisions);
        let shown = |grade| match grade {
            Grade::Final(points) => points.to_string(),
            Grade::Provisional(points) => format!("{points} review"),
            other => format!("{other:?}"),
        };
        student_grades(results)
            .iter()
            .map(|row| shown(row.grade()))
            .collect()
    }

    #[test]
    fn an_adjustment_outlasts_a_later_ruling_and_gives_way_to_a_set_total() {
        let (mut results, mut decisions) = (pair(), Decisions::default());
        adjust(&mut decisions, "digest-0", None, "+1");
        adjust(&mut decisions, "digest-0", Some("4022"), "-2");
        assert_eq!(grades(&mut results, &decisions), ["8", "6"]);

        decisions.decisions.push(Decision {
            item: "print-of-check-0".into(),
            ruling: Some(Ruling::Waive),
            submissions: [("s0".into(), "digest-0".into())].into(),
            ..Decision::default()
        });
        assert_eq!(grades(&mut results, &decisions), ["9", "7"]);

        // A partner's own adjustment is one from the team's score, however that came about.
        decisions.scores.push(SetScore {
            submission: Some("s0".into()),
            digest: Some("digest-0".into()),
            points: Some(Points::whole(5)),
            ..SetScore::default()
        });
        assert_eq!(grades(&mut results, &decisions), ["5", "3"]);
    }

    #[test]
    fn a_teams_and_a_partners_adjustments_are_limited_together() {
        let (mut results, mut decisions) = (pair(), Decisions::default());
        adjust(&mut decisions, "digest-0", None, "+5");
        adjust(&mut decisions, "digest-0", Some("4022"), "-3");
        assert_eq!(grades(&mut results, &decisions), ["10", "9"]);
    }

    #[test]
    fn one_decision_counts_once_though_it_was_stored_twice() {
        let (mut results, mut decisions) = (pair(), Decisions::default());
        adjust(&mut decisions, "digest-0", Some("4022"), "+1");
        decisions.annotations[0].at = Some(jiff::Timestamp::UNIX_EPOCH);
        decisions.annotations.push(decisions.annotations[0].clone());
        assert_eq!(grades(&mut results, &decisions), ["7", "8"]);
    }

    #[test]
    fn a_partner_who_is_found_later_does_not_get_anothers_adjustment() {
        let (mut results, mut decisions) = (pair(), Decisions::default());
        results.submissions[0].students.pop();
        results.submissions[0].students[0].name = "Ada Example".into();
        results.submissions[0].id = "Elm".into();
        adjust(&mut decisions, "digest-0", Some("4021"), "-2");
        assert_eq!(grades(&mut results, &decisions), ["5"]);

        // The gradebook does not have the id by which the decision knows her.
        let groups = b"Name,Group\nAda Example,Elm\nBob Sample,Elm";
        let gradebook = Roster::new(&Sheet::parse(groups).unwrap()).unwrap();
        let submission = &mut match_to_gradebook(&results, &gradebook).submissions[0];
        keep_from_new_partners(submission);
        let each = submission
            .students
            .iter()
            .map(|student| points_of(student, submission));
        assert_eq!(
            Vec::from_iter(each),
            [5, 7].map(|it| Some(Points::whole(it)))
        );
        assert!(submission.annotations.is_empty());
    }

    #[test]
    fn an_adjustment_follows_a_rename_and_is_raised_when_its_code_or_student_is_gone() {
        let (mut results, mut decisions) = (pair(), Decisions::default());
        adjust(&mut decisions, "digest-0", Some("4022"), "-2");
        results.submissions[0].id = "renamed".into();
        assert_eq!(grades(&mut results, &decisions), ["7", "5"]);

        results.submissions[0].digest = "new".into();
        assert_eq!(grades(&mut results, &decisions), ["7 review", "7 review"]);
        adjust(&mut decisions, "new", Some("4022"), "-1");
        assert_eq!(grades(&mut results, &decisions), ["7", "6"]);
        assert_eq!(score::orphans(&decisions, &results), []);

        results.submissions[0].students.pop();
        assert_eq!(grades(&mut results, &decisions), ["7"]);
        assert_eq!(score::orphans(&decisions, &results).len(), 2);
    }

    #[test]
    fn a_comment_on_code_that_has_changed_is_raised_until_there_is_a_new_one() {
        let (mut results, mut decisions) = (pair(), Decisions::default());
        adjust(&mut decisions, "old", None, "");
        assert_eq!(grades(&mut results, &decisions), ["7 review", "7 review"]);
        adjust(&mut decisions, "digest-0", None, "");
        assert_eq!(grades(&mut results, &decisions), ["7", "7"]);
    }
}
