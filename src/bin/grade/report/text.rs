//! Feedback as plain text, for a file or a terminal.

use console::measure_text_width;

use super::diff::{Diff, Excerpt};
use super::explanation::{Audience, ExerciseFeedback, Explanation, Feedback};
use crate::model::{ExerciseResult, Results, Rubric, SourceFile, Submission};
use crate::text::{printable, visible};

pub fn feedback(submission: &Submission, results: &Results, audience: Audience) -> String {
    let exercises = submission
        .exercises
        .iter()
        .map(|it| exercise(it, &results.rubric, audience));
    [heading(submission, results, audience)]
        .into_iter()
        .chain(exercises)
        .collect::<Vec<String>>()
        .join("\n")
}

/// What concerns the submission as a whole.
pub fn heading(submission: &Submission, results: &Results, audience: Audience) -> String {
    let feedback = Feedback::new(submission, results, audience);
    let names = if feedback.names.is_empty() {
        String::new()
    } else {
        format!(" ({})", feedback.names)
    };
    let mut lines = vec![
        format!("{}: {}{names}", visible(&results.title), feedback.id),
        format!("Score: {}", feedback.score),
    ];
    lines.extend(feedback.remarks);
    lines.push(results.rubric.policy());
    lines.extend(feedback.notes.iter().map(|note| format!("Note: {note}")));
    lines.join("\n") + "\n"
}

pub fn exercise(exercise: &ExerciseResult, rubric: &Rubric, audience: Audience) -> String {
    let feedback = ExerciseFeedback::new(exercise, rubric, audience);
    let mut text = format!(
        "== {}: {}, {} ==\n",
        feedback.name, feedback.score, feedback.verdict
    );
    text.extend(feedback.detail.map(|detail| indent(&detail)));
    for (index, error) in feedback.errors.iter().enumerate() {
        text += &format!("\nError {}: {}", index + 1, explanation(error));
    }
    text.extend((!feedback.errors.is_empty() && !feedback.remarks.is_empty()).then_some("\n"));
    text.extend(feedback.remarks.iter().map(|remark| format!("{remark}\n")));
    text
}

pub fn explanation(error: &Explanation) -> String {
    let block = |title: &str, body: &str| format!("{title}\n{}", indent(body));
    let mut body = String::new();
    body.extend(error.rule.iter().map(|rule| format!("Expected: {rule}\n")));
    body.extend(error.input.iter().map(|input| block("Input:", input)));
    body.extend(error.diff.iter().map(diff));
    if !error.transcript.is_empty() {
        let lines = error
            .transcript
            .iter()
            .map(|(typed, line)| format!("{} {line}\n", if *typed { '>' } else { ' ' }));
        body += &block(
            "The run, with > before each typed line:",
            &lines.collect::<String>(),
        );
    }
    body.extend(error.trace.iter().map(|trace| block("The crash:", trace)));
    body.extend(
        error
            .advice
            .iter()
            .map(|(label, text)| format!("{label}: {text}\n")),
    );
    body.extend(error.repeat.iter().map(|how| {
        block(
            &format!("To repeat it: {how}"),
            error.program.as_deref().unwrap_or_default(),
        )
    }));
    let ruling = error
        .ruling
        .iter()
        .map(|ruling| format!(" [{ruling}]"))
        .collect::<String>();
    format!("{}{ruling}\n{}", error.summary, indent(&body))
}

pub fn diff(diff: &Diff) -> String {
    let rows: String = diff
        .rows
        .iter()
        .map(|row| format!("{} {}\n", row.sign, row.text))
        .collect();
    let width =
        measure_text_width(&diff.expected.before).max(measure_text_width(&diff.actual.before));
    let aligned = |it: &Excerpt| {
        format!(
            "{}{}{}{}",
            " ".repeat(width - measure_text_width(&it.before)),
            it.before,
            it.differing,
            it.after
        )
    };
    let excerpts = format!(
        "expected: {}\nactual:   {}\n{}^",
        aligned(&diff.expected),
        aligned(&diff.actual),
        " ".repeat(10 + width)
    );
    format!(
        "Expected (-) against actual (+):\n{}First difference, at line {}, column {}:\n{}",
        indent(&rows),
        diff.line,
        diff.column,
        indent(&excerpts)
    )
}

/// A source file with its line numbers.
pub fn listing(file: &SourceFile) -> String {
    let lines: String = printable(&file.text)
        .lines()
        .zip(1..)
        .map(|(line, number)| format!("{number:4}  {line}\n"))
        .collect();
    format!("--- {} ---\n{lines}", visible(&file.path))
}

fn indent(text: &str) -> String {
    text.lines()
        .map(|line| {
            if line.is_empty() {
                "\n".into()
            } else {
                format!("  {line}\n")
            }
        })
        .collect()
}
