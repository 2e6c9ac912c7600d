//! Notes about a submission or an exercise, a sentence each.

use super::{games, packaging, teams, unread};
use crate::results::{ExerciseNote, Note, Ruling, StaleDecision, Submission};

pub fn note(note: &Note) -> String {
    match note {
        Note::Team(note) => teams::sentence(note),
        Note::Packaging(note) => packaging::sentence(note),
        Note::Refused(refused) => unread::refused(refused),
        Note::CannotOpen(failure) => unread::failure(failure),
        Note::Late => "The course system marked this submission as late.".into(),
        Note::PastedCode => "The program was pasted into a text box, which may have changed its \
            spaces or its lines."
            .into(),
        Note::GraderFailed(error) => format!("The grader failed on this submission: {error}"),
        Note::Sentence { text, .. } => text.clone(),
    }
}

pub fn stale_decision(stale: &StaleDecision) -> String {
    match stale {
        StaleDecision::Ruling { exercise } => format!(
            "The code has changed since a decision about {exercise}, so that no longer applies."
        ),
        StaleDecision::Score {
            student,
            points,
            reason,
        } => {
            let who = student.as_deref().unwrap_or("the team");
            format!(
                "The score of {points} that was set for {who} ({reason}) was for other code, \
                 so it no longer applies."
            )
        }
        StaleDecision::Adjustment { student, adjust, reason } => {
            let who = student.as_deref().unwrap_or("the team");
            format!(
                "The adjustment of {adjust} for {who} ({reason}) was for other code, \
                 so it no longer applies."
            )
        }
        StaleDecision::Comment { student, text } => {
            let who = student.as_deref().unwrap_or("the team");
            format!("The comment for {who} ({text}) was about other code, so it is no longer shown.")
        }
        StaleDecision::Namesakes { name, text } => format!(
            "A decision for {name} ({text}) fits several students of that name, so it applies to \
             none. Make it again for the right one, by their number or address."
        ),
        StaleDecision::Lateness => {
            "The code has changed since a decision about its late penalty, so that no longer applies.".into()
        }
        StaleDecision::Unplaced { about, ruling } => {
            let decision = match ruling {
                None => "comment on".to_owned(),
                Some(Ruling::Keep) => "decision to keep".to_owned(),
                Some(Ruling::Waive) => "decision to waive".to_owned(),
                Some(Ruling::Points(points)) => format!("setting of {points} for"),
            };
            format!(
                "Your {decision} \"{about}\" no longer applies, since this code is now graded differently."
            )
        }
    }
}

/// Every note about a submission.
pub fn for_instructor(submission: &Submission) -> Vec<String> {
    let stale = submission.stale_decisions.iter().map(stale_decision);
    submission.notes.iter().map(note).chain(stale).collect()
}

pub fn for_students(submission: &Submission) -> Vec<String> {
    let notes = submission
        .notes
        .iter()
        .filter(|note| note.is_for_students());
    notes.map(note).collect()
}

/// The notes that ask the instructor to look at a submission.
pub fn for_review(submission: &Submission) -> Vec<String> {
    let stale = submission.stale_decisions.iter().map(stale_decision);
    submission
        .notes_for_review()
        .map(note)
        .chain(stale)
        .collect()
}

pub fn exercise_note(note: &ExerciseNote) -> String {
    match note {
        ExerciseNote::OtherCopy { graded, other } => {
            format!("There are different copies: {graded} was graded, not {other}.")
        }
        ExerciseNote::BuiltWithCopy { path } => {
            format!("It was built with the nearest copy, {path}.")
        }
        ExerciseNote::BuiltWithSolution { file } => {
            format!("It was tested with a correct {file}, so that no mistake costs points twice.")
        }
        ExerciseNote::BuiltWithCorrections { file } => format!(
            "It was tested with the errors in {file} corrected, so that none costs points twice."
        ),
        ExerciseNote::UnderAnotherName { path } => format!(
            "No file had this exercise's name. {path} passes all of its cases, so that was graded."
        ),
        ExerciseNote::EmptyFile { path } => {
            format!("The file {path} is empty. Check that you saved it before you handed it in.")
        }
        ExerciseNote::Strength(strength) => games::strength(strength),
        ExerciseNote::Sentence(sentence) => sentence.clone(),
    }
}
