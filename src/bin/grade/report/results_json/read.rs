//! Reads the results. A file of release 0.1 has only sentences where this release has values, so
//! each sentence is first wrapped as a value. It is shown as it is until the next regrade.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::results::{
    Attempt, Concern, Doubt, ExerciseNote, Note, Problem, Refusal, Results, SetAsideReason, Status,
    TeamNote, Versioned,
};

pub fn parse(text: &str) -> Result<Results> {
    let mut stored: Value = serde_json::from_str(text)?;
    Versioned::deserialize(&stored)?.check()?;
    for submission in objects(&mut stored, "submissions") {
        if submission.get("note_values").is_none() {
            upgrade_submission(submission)?;
        }
    }
    for entry in objects(&mut stored, "set_aside") {
        if entry.get("reason_value").is_none() {
            entry["reason_value"] = json!(set_aside_reason(&string(&entry["reason"])));
        }
    }
    Ok(serde_json::from_value(stored)?)
}

fn upgrade_submission(submission: &mut Value) -> Result<()> {
    let for_students = strings(&submission["student_notes"]);
    let for_review = strings(&submission["doubts"]);
    // Scoring works these out again.
    let raised_again = strings(&submission["raised_again"]);
    let mut notes = Vec::new();
    for text in strings(&submission["notes"]) {
        if let Some(note) = summarized_note(&text) {
            notes.push(Note::Team(note));
        } else if !raised_again.contains(&text) {
            notes.push(Note::Sentence {
                for_students: for_students.contains(&text),
                needs_review: for_review.contains(&text),
                text,
            });
        }
    }
    submission["note_values"] = json!(notes);
    for exercise in objects(submission, "exercises") {
        upgrade_exercise(exercise)?;
    }
    Ok(())
}

/// The notes that the class's summary counts have to be known for what they are.
fn summarized_note(sentence: &str) -> Option<TeamNote> {
    if let Some(others) = sentence.strip_prefix("Identical code, comments and spacing aside: ") {
        let others = vec![others.to_owned()];
        return Some(TeamNote::IdenticalCode { others });
    }
    if let Some(name) = sentence.strip_prefix("README: no student id for ") {
        let name = name.to_owned();
        return Some(TeamNote::NoStudentId { name });
    }
    match sentence.strip_prefix("README: ")? {
        "no honor pledge" => Some(TeamNote::NoPledge),
        "no names or student ids were found" => Some(TeamNote::NoNames),
        "missing" | "missing, so no honor pledge" => Some(TeamNote::ReadmeMissing {
            needs_pledge: sentence.ends_with("pledge"),
        }),
        _ => None,
    }
}

fn set_aside_reason(sentence: &str) -> SetAsideReason {
    match sentence {
        "hidden, or left by an operating system" => SetAsideReason::Junk,
        "an earlier attempt; the latest one counts" => SetAsideReason::EarlierAttempt,
        "would lie outside its folder" => SetAsideReason::Refused(Refusal::OutsideFolder),
        "is a link or a special file, which is never followed" => {
            SetAsideReason::Refused(Refusal::Link)
        }
        _ => SetAsideReason::LooseFile,
    }
}

fn upgrade_exercise(exercise: &mut Value) -> Result<()> {
    let detail = string(&exercise["detail"]);
    let attempt = match Status::deserialize(&exercise["status"])? {
        Status::Perfect | Status::Errors | Status::Mercy => Attempt::Ran,
        Status::DoesNotCompile => Attempt::DoesNotCompile(detail),
        Status::Ungraded => Attempt::GraderFailed(detail),
        Status::Missing => {
            let file = detail
                .trim_start_matches("No ")
                .trim_end_matches(" was found.");
            let file = Some(file.to_owned());
            Attempt::Missing { file }
        }
    };
    exercise["attempt"] = json!(attempt);
    let notes = strings(&exercise["notes"])
        .into_iter()
        .map(ExerciseNote::Sentence);
    exercise["note_values"] = json!(notes.collect::<Vec<_>>());
    let doubts = strings(&exercise["doubts"])
        .into_iter()
        .map(Doubt::Sentence);
    exercise["doubt_values"] = json!(doubts.collect::<Vec<_>>());
    for requirement in objects(exercise, "requirements") {
        requirement["text_value"] = json!(Concern::Unchecked(string(&requirement["text"])));
    }
    for error in objects(exercise, "errors") {
        error["problem"] = json!(Problem::Sentence(string(&error["summary"])));
    }
    Ok(())
}

/// The objects in an array field. Anything else there is left for the typed reading to refuse.
fn objects<'a>(parent: &'a mut Value, field: &str) -> impl Iterator<Item = &'a mut Value> {
    let array = parent.get_mut(field).and_then(Value::as_array_mut);
    array
        .into_iter()
        .flatten()
        .filter(|member| member.is_object())
}

fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn strings(value: &Value) -> Vec<String> {
    value.as_array().into_iter().flatten().map(string).collect()
}
