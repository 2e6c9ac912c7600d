//! Scores that the instructor set for a student or for a whole submission.

use crate::model::{Decisions, Override, SetScore, StaleDecision, Student, Submission};

/// How a decision names a student.
pub fn student_key(student: &Student) -> String {
    student.id.clone().unwrap_or_else(|| student.name.clone())
}

/// Fills in the set scores of a submission and of its students.
pub fn apply(submission: &mut Submission, decisions: &Decisions) {
    let id = Some(&submission.id);
    let stale = &mut submission.stale_decisions;

    let mut entries = decisions.scores.iter();
    let latest = entries.rfind(|entry| entry.student.is_none() && entry.submission.as_ref() == id);
    submission.set_score = unless_stale(latest, &submission.digest, None, stale);

    for student in &mut submission.students {
        // An entry with no submission was made while the student had handed in nothing.
        let latest = decisions.scores.iter().rfind(|entry| {
            is_for(entry, student)
                && (entry.submission.is_none() || entry.submission.as_ref() == id)
        });
        student.set_score = unless_stale(latest, &submission.digest, Some(&student.name), stale);
    }
}

/// The set score of a student who handed in nothing.
pub fn of_absent(student: &Student, decisions: &Decisions) -> Option<Override> {
    let mut entries = decisions.scores.iter();
    as_override(entries.rfind(|entry| entry.submission.is_none() && is_for(entry, student))?)
}

/// The entry's score if it was set for this code. One that was not is added to `stale`.
fn unless_stale(
    entry: Option<&SetScore>,
    digest: &str,
    student: Option<&str>,
    stale: &mut Vec<StaleDecision>,
) -> Option<Override> {
    let entry = entry?;
    let set = as_override(entry)?;
    if entry.digest.as_deref() == Some(digest) {
        return Some(set);
    }
    stale.push(StaleDecision::Score {
        student: student.map(str::to_owned),
        points: set.points,
        reason: set.reason,
    });
    None
}

fn is_for(entry: &SetScore, student: &Student) -> bool {
    entry
        .student
        .as_ref()
        .is_some_and(|key| is_called(student, key))
}

/// Whether a decision that names a student so is about this one.
pub fn is_called(student: &Student, key: &str) -> bool {
    key == student.name || Some(key) == student.id.as_deref()
}

/// An entry with no points takes an earlier one back.
fn as_override(entry: &SetScore) -> Option<Override> {
    Some(Override {
        points: entry.points?,
        reason: entry.reason.clone(),
    })
}
