//! Comments and adjustments for one submission, or for one of its students.
//!
//! An adjustment is added after everything else, so it outlasts any later ruling. Only a total that
//! is set takes its place, as it does that of all that is worked out.

use super::set_scores::is_called;
use crate::model::{Adjustment, Annotation, Decisions, Points, StaleDecision, Student, Submission};

/// Gives a submission and its students the annotations that were made on this code.
pub fn apply(submission: &mut Submission, decisions: &Decisions) {
    submission.annotations.clear();
    for student in &mut submission.students {
        student.annotations.clear();
    }
    let works_alone = submission.students.len() == 1;
    let mut lapsed: Vec<&Annotation> = Vec::new();
    for entry in &decisions.annotations {
        if entry.submission != submission.id {
            continue;
        }
        if entry.digest != submission.digest {
            lapsed.push(entry);
            continue;
        }
        if entry.adjust.is_some() {
            // Whoever adjusts the new code has seen what became of the old adjustment.
            lapsed.retain(|old| old.student != entry.student);
        }
        let Some(key) = &entry.student else {
            submission.annotations.push(entry.clone());
            continue;
        };
        match submission
            .students
            .iter_mut()
            .find(|one| is_called(one, key))
        {
            Some(_) if works_alone => submission.annotations.push(entry.clone()),
            Some(student) => student.annotations.push(entry.clone()),
            None => {}
        }
    }
    for entry in lapsed {
        if let Some(adjust) = entry.adjust {
            submission.stale_decisions.push(StaleDecision::Adjustment {
                student: entry.student.clone(),
                adjust,
                reason: entry.text.clone(),
            });
        }
    }
}

pub fn adjusted(points: Points, annotations: &[Annotation], most: Points) -> Points {
    let adjustments = annotations.iter().filter_map(|entry| entry.adjust);
    Adjustment::apply_all(adjustments, points, most)
}

/// The submission's points, with the adjustments that are for this student alone.
pub fn points_of(student: &Student, submission: &Submission) -> Option<Points> {
    let most = submission.max_points();
    Some(adjusted(submission.points?, &student.annotations, most))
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
    use crate::model::samples::{class, findings};
    use crate::model::{Decision, Results, Ruling, SetScore};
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
}
