//! How `grade diff` read and judged captured output.

use crate::judge::{Captured, Fault};
use crate::text::{count, list};

/// The verdict on captured output, unless a diff gives it.
pub fn verdict(captured: &Captured) -> Option<&'static str> {
    match captured.fault {
        None if captured.has_one_answer => Some("The output agrees with the reference."),
        None => Some("The exercise's judge accepts the output."),
        Some(Fault::Objection(_)) => Some("The exercise's judge rejects the output."),
        Some(Fault::Differs { .. }) => None,
    }
}

/// How captured text was read, where that is worth saying.
pub fn reading(captured: &Captured, typed: &str) -> Option<String> {
    let Some(transcript) = &captured.transcript else {
        let is_printed = |line: &str| captured.expected.output.lines().any(|other| other == line);
        if captured.fault.is_none() && !typed.is_empty() && typed.lines().all(is_printed) {
            // A transcript of a program that leaves those lines out looks just the same.
            return Some(
                "The text was read as output alone. The reference prints the lines of the input \
                 too, so a transcript would show each of them twice."
                    .into(),
            );
        }
        return None;
    };
    let mut left_out = Vec::new();
    if transcript.typed_lines > 0 {
        left_out.push(count(transcript.typed_lines, "typed line"));
    }
    if transcript.has_shell_lines {
        left_out.push("the shell's own lines".to_owned());
    }
    if left_out.is_empty() {
        left_out.push("the key that ended the input".to_owned());
    }
    let mut sentences = format!(
        "The text was read as a transcript from a terminal, leaving out {}.",
        left_out.join(" and ")
    );
    if !transcript.has_command_line {
        sentences += "\nIf the program printed all of it, that is a mistake: add --raw to see it.";
    }
    Some(sentences)
}

/// What a run is graded on, but captured output cannot show.
pub fn not_compared(captured: &Captured) -> Vec<String> {
    let mut sentences = Vec::new();
    let expected = &captured.expected;
    if expected.status != 0 {
        let status = expected.status;
        sentences.push(format!(
            "The exit status was not compared. It should be {status}."
        ));
    }
    if !expected.written.is_empty() {
        let paths = list(expected.written.iter().map(|file| &file.path), 10);
        sentences.push(format!(
            "Written files were not compared. The program should write {paths}."
        ));
    }
    sentences
}
