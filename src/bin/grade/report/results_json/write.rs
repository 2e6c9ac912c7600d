//! Writes the results, with the sentences added.

use anyhow::Result;
use serde_json::{Value, json};

use crate::model::Rubric;
use crate::report::words::{doubts, games, mistakes, notes, requirements, scores, unread};
use crate::results::{ExerciseResult, Problem, Results, Submission};
use crate::score;

pub fn render(results: &Results) -> Result<Vec<u8>> {
    let mut stored = serde_json::to_value(results)?;
    for (index, submission) in results.submissions.iter().enumerate() {
        add_to_submission(
            &mut stored["submissions"][index],
            submission,
            &results.rubric,
        );
    }
    for (index, entry) in results.set_aside.iter().enumerate() {
        stored["set_aside"][index]["reason"] = json!(unread::set_aside(entry.reason));
    }
    let mut bytes = serde_json::to_vec_pretty(&stored)?;
    bytes.push(b'\n');
    Ok(bytes)
}

fn add_to_submission(stored: &mut Value, submission: &Submission, rubric: &Rubric) {
    stored["notes"] = json!(notes::for_instructor(submission));
    stored["student_notes"] = json!(notes::for_students(submission));
    stored["doubts"] = submission.notes_for_review().map(notes::note).collect();
    stored["raised_again"] = submission
        .stale_decisions
        .iter()
        .map(notes::stale_decision)
        .collect();
    for (index, exercise) in submission.exercises.iter().enumerate() {
        add_to_exercise(&mut stored["exercises"][index], exercise, rubric);
    }
}

fn add_to_exercise(stored: &mut Value, exercise: &ExerciseResult, rubric: &Rubric) {
    let findings = &exercise.findings;
    let sentence = |doubt| doubts::for_instructor(doubt, exercise, rubric);
    let mut open_doubts = Vec::new();
    if exercise.score.needs_review {
        open_doubts = score::open_doubts(findings, exercise.max_points, rubric);
    }
    stored["detail"] = json!(scores::attempt(&findings.attempt));
    stored["notes"] = findings.notes.iter().map(notes::exercise_note).collect();
    stored["doubts"] = findings.doubts.iter().map(sentence).collect();
    stored["review_reasons"] = open_doubts.iter().map(sentence).collect();
    for (index, requirement) in findings.requirements.iter().enumerate() {
        stored["requirements"][index]["text"] = json!(requirements::text(&requirement.concern));
    }
    for (index, mistake) in findings.mistakes.iter().enumerate() {
        let error = &mut stored["errors"][index];
        error["summary"] = json!(mistakes::summary(mistake));
        if let Problem::Game { rule, .. } = mistake.problem {
            error["expected"] = json!(games::rule(rule));
        }
    }
}
