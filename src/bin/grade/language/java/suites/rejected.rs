//! Sets aside the parts of a suite that do not compile with one student's program.
//!
//! A method with an error gets a body that only throws, with the number of that error. JUnit then
//! runs as usual, and just the tests that come to such a method fail. So a method that the student
//! has not written fails only the tests that use it.

use std::ops::Range;

use crate::language::harness::parts::{Kind, Outline, Part, replaced};
use crate::language::harness::suite::{Selection, Suite, in_build};
use crate::language::messages::first_compiler_message;
use crate::model::BuildFile;
use crate::text::{decode, regex};

/// `SuiteReport.java` has the same words.
const MARK: &str = "answer-key-rejected-";

/// The number of the error that stopped a test, if its message is that of a body of ours.
pub fn rejection_in(message: &str) -> Option<usize> {
    let (_, rest) = message.split_once(MARK)?;
    regex!(r"^\d+").find(rest)?.as_str().parse().ok()
}

/// Changes the selection's sources, and adds to the `messages` by which its errors are numbered.
/// False if that cannot help, as when an error is in the program. `built` is what the compiler saw.
pub fn set_aside_rejected(
    suite: &Suite,
    selection: &mut Selection,
    built: &[BuildFile],
    compiler_output: &str,
    messages: &mut Vec<String>,
) -> bool {
    let errors = errors_in(compiler_output);
    let is_in_suite = |error: &Error| {
        (selection.sources.iter()).any(|source| in_build(&source.path) == error.path)
    };
    if errors.is_empty() || !errors.iter().all(is_in_suite) {
        return false;
    }
    // A later error only follows from what has been taken out, so the first says more.
    let is_first_round = messages.is_empty();
    let mut has_changed = false;
    for source in &mut selection.sources {
        let path = in_build(&source.path);
        let Some(file) = built.iter().find(|file| file.path == path) else {
            continue;
        };
        // An error's column counts the imports that the harness has added.
        source.text = decode(&file.bytes).0;
        let outline = super::parts::outline(source);
        let mut replacements: Vec<(Range<usize>, String)> = Vec::new();
        for error in errors.iter().filter(|error| error.path == path) {
            let number = if is_first_round { messages.len() } else { 0 };
            if let Some(replacement) = mend(suite, &outline, error.offset(&source.text), number)
                && replacements
                    .iter()
                    .all(|(range, _)| *range != replacement.0)
            {
                replacements.push(replacement);
                messages.push(error.message.clone());
            }
        }
        has_changed |= !replacements.is_empty();
        source.text = replaced(&source.text, replacements);
    }
    has_changed
}

/// What to replace for an error at some place, and with what.
fn mend(
    suite: &Suite,
    outline: &Outline,
    place: usize,
    number: usize,
) -> Option<(Range<usize>, String)> {
    let mut around = outline.parts.iter().rev();
    let part = around.find(|part| part.range.contains(&place))?;
    if let Some(body) = part.body.clone().filter(|body| body.contains(&place))
        && !outline.source.text[body.clone()].contains(MARK)
    {
        return Some((
            body,
            format!("{{ throw new java.lang.Error(\"{MARK}{number}\"); }}"),
        ));
    }
    let is_it = |other: &Part| other.range == part.range;
    let mut tests = suite.tests.iter();
    let is_test = tests.any(|test| outline.parts_at(&test.declared).any(is_it));
    // Without its set-up, a test could pass that should not. So its whole class goes.
    if part.kind == Kind::Other && !is_test {
        let class =
            around.find(|outer| outer.kind == Kind::Class && outer.range.contains(&place))?;
        return Some((class.range.clone(), String::new()));
    }
    Some((part.range.clone(), String::new()))
}

struct Error {
    path: String,
    line: usize,
    /// In characters, from 0.
    column: usize,
    message: String,
}

impl Error {
    fn offset(&self, text: &str) -> usize {
        let lines = text.split_inclusive('\n').take(self.line.saturating_sub(1));
        let start: usize = lines.map(str::len).sum();
        let before = text[start..].chars().take(self.column);
        start + before.map(char::len_utf8).sum::<usize>()
    }
}

/// javac prints the line of the source under each error, and a caret under that.
fn errors_in(compiler_output: &str) -> Vec<Error> {
    let mut errors = Vec::new();
    for found in regex!(r"(?m)^(.+\.java):(\d+): error: ").captures_iter(compiler_output) {
        let rest = &compiler_output[found.get_match().start()..];
        let caret = regex!(r"(?m)^ *\^$").find(rest);
        errors.push(Error {
            path: found[1].to_owned(),
            line: found[2].parse().unwrap_or_default(),
            column: caret.map_or(0, |caret| caret.len() - 1),
            message: first_compiler_message(rest),
        });
    }
    errors
}
