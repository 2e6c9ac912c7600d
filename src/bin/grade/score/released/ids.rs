//! The ids that release 0.1 gave to review items, worked out from today's values.

use super::{games, teams};
use crate::results::{Doubt, ExerciseResult, Mistake, Note, Problem, StaleDecision, Submission};
use crate::text::{list, short_digest};

/// Only a game's mistakes had a sentence in their fingerprints.
pub fn fingerprint(exercise: &str, mistake: &Mistake) -> String {
    let Problem::Game {
        violation, crash, ..
    } = &mistake.problem
    else {
        return mistake.fingerprint.clone();
    };
    let Some(sentence) = games::violation(*violation) else {
        return mistake.fingerprint.clone();
    };
    let crash = crash.as_ref().map(|crash| crash.code()).unwrap_or_default();
    short_digest([exercise, &mistake.check, sentence, &crash])
}

/// Absent when that release had no such doubt.
pub fn doubts_id(exercise: &ExerciseResult, doubts: &[Doubt]) -> Option<String> {
    let mut parts = vec![exercise.name.clone()];
    for doubt in doubts {
        parts.push(doubt_sentence(doubt)?);
    }
    for mistake in &exercise.findings.mistakes {
        parts.push(fingerprint(&exercise.name, mistake));
    }
    Some(short_digest(parts))
}

/// Absent when that release had no such note.
pub fn notes_id(submission: &Submission) -> Option<String> {
    let mut parts = vec![submission.id.clone()];
    for note in submission.notes_for_review() {
        parts.push(note_sentence(note)?);
    }
    for stale in &submission.stale_decisions {
        parts.push(stale_sentence(stale)?);
    }
    Some(short_digest(parts))
}

/// Whether an exercise was read from that release's `results.json`, and not graded since.
pub fn has_only_sentences(exercise: &ExerciseResult) -> bool {
    let findings = &exercise.findings;
    let mut problems = findings.mistakes.iter().map(|mistake| &mistake.problem);
    problems.any(|problem| matches!(problem, Problem::Sentence(_)))
        || findings
            .doubts
            .iter()
            .any(|doubt| matches!(doubt, Doubt::Sentence(_)))
}

/// The same, of a submission's notes.
pub fn has_only_note_sentences(submission: &Submission) -> bool {
    submission
        .notes_for_review()
        .any(|note| matches!(note, Note::Sentence { .. }))
}

fn doubt_sentence(doubt: &Doubt) -> Option<String> {
    Some(match doubt {
        Doubt::MayBeInOtherFiles { unused, refused } => {
            let files = unused
                .iter()
                .cloned()
                .chain(refused.iter().map(teams::refused));
            format!(
                "It may be in a file that was not graded: {}.",
                list(files, 4)
            )
        }
        Doubt::OtherCopyDiffers {
            graded,
            other,
            other_is_better,
        } => {
            let comparison = if *other_is_better { "better" } else { "worse" };
            format!("Another copy, {other}, would score {comparison} than {graded}.")
        }
        Doubt::ManyCopies { count } => {
            format!("There are {count} or more different copies: is this one submission?")
        }
        Doubt::NoAnswers => {
            "It gives no answer to any input: a slip that stops everything, or no solution.".into()
        }
        Doubt::SameAnswerEveryTime => {
            "It gives one answer to everything: a slip, a stub or a hard-coded answer.".into()
        }
        Doubt::OnlyExamplesRight => {
            "It is right only where the handout gives the answer, which looks hard-coded.".into()
        }
        Doubt::OneErrorOverLimit { errors } => {
            format!("It has exactly {errors} errors: with one fewer, it would score by deduction.")
        }
        Doubt::DoesNotFitSolution { file } => format!(
            "It does not fit the model solution's {file}, so its errors may come from its own."
        ),
        Doubt::BetterWithSolution { file } => format!(
            "It works better with the model solution's {file} than with its own, \
             whose fault was not charged elsewhere."
        ),
        Doubt::Game(doubt) => games::doubt(*doubt)?.into(),
        Doubt::Sentence(sentence) => sentence.clone(),
        _ => return None,
    })
}

fn note_sentence(note: &Note) -> Option<String> {
    match note {
        Note::Team(note) => Some(teams::team_note(note)),
        Note::CannotOpen(failure) => Some(teams::failure(failure)),
        Note::GraderFailed(error) => Some(format!("The grader failed on this submission: {error}")),
        Note::Sentence { text, .. } => Some(text.clone()),
        Note::Packaging(_) | Note::Refused(_) | Note::Late | Note::PastedCode => None,
    }
}

fn stale_sentence(stale: &StaleDecision) -> Option<String> {
    Some(match stale {
        StaleDecision::Unplaced { .. }
        | StaleDecision::Adjustment { .. }
        | StaleDecision::Comment { .. }
        | StaleDecision::Namesakes { .. }
        | StaleDecision::Lateness => return None,
        StaleDecision::Ruling { exercise } => format!(
            "The code has changed since a decision about {exercise}, which no longer applies"
        ),
        StaleDecision::Score {
            student,
            points,
            reason,
        } => {
            let who = student.as_deref().unwrap_or("the team");
            format!(
                "The score of {points} that was set for {who} ({reason}) was for other code, \
                 and no longer applies"
            )
        }
    })
}
