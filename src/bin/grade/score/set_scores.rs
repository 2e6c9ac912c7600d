//! Scores that the instructor set for a student or for a whole submission.

use super::addressee::Addressee;
use crate::results::{Decisions, Override, SetScore, StaleDecision, Student, Submission};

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
    let latest = entries.rfind(|entry| entry.submission.is_none() && is_for(entry, student));
    as_override(latest.filter(|entry| !entry.fits_several)?)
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
    if entry.fits_several {
        stale.push(StaleDecision::Namesakes {
            name: student.unwrap_or_default().to_owned(),
            text: set.reason,
        });
        return None;
    }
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
    Addressee::of_score(entry).is(student)
}

/// An entry with no points takes an earlier one back.
fn as_override(entry: &SetScore) -> Option<Override> {
    Some(Override {
        points: entry.points?,
        reason: entry.reason.clone(),
    })
}
