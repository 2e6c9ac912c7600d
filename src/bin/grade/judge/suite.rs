//! Whether a test of the instructor's suite passed.
//!
//! The harness prints a random key before any of the student's code runs, and puts that key before
//! each line of its report. No other line counts, and a run with no verdict has not passed.

use std::collections::BTreeSet;

use super::context::Context;
use super::mismatch::Mismatch;
use super::run::Run;
use super::symptom;
use crate::language::suites::steady_message;
use crate::model::{Crash, Problem, TestFault, TestOutcome};
use crate::text::clip;

const MOST_MESSAGE_LINES: usize = 20;
const MOST_STATEMENT_LINES: usize = 8;
const MOST_LINE_BYTES: usize = 400;

/// What a harness said, as fields with a text. A field may come several times.
struct Report<'a> {
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    name: &'a str,
    text: &'a str,
}

impl<'a> Report<'a> {
    fn read(output: &'a str) -> Self {
        let mut lines = output.lines();
        let key = lines.next().unwrap_or_default();
        let mut fields = Vec::new();
        for line in lines {
            if let Some((start, rest)) = line.split_once(' ')
                && start == key
                && let Some((name, text)) = rest.split_once(' ')
            {
                fields.push(Field { name, text });
            }
        }
        Self { fields }
    }

    fn all(&self, name: &str) -> Vec<&'a str> {
        let named = self.fields.iter().filter(|field| field.name == name);
        named.map(|field| field.text).collect()
    }

    /// It is empty when there is no such field.
    fn first(&self, name: &str) -> &'a str {
        self.all(name).first().copied().unwrap_or_default()
    }

    /// `None` for a test that passed.
    fn outcome(&self) -> Option<TestOutcome> {
        Some(match self.first("verdict") {
            "passed" => return None,
            "failed" => TestOutcome::Failed,
            "raised" => TestOutcome::Raised(self.first("exception").to_owned()),
            "skipped" => TestOutcome::Skipped,
            _ => TestOutcome::Exited,
        })
    }

    /// The suite's statement that failed, without the indentation that all its lines share.
    fn statement(&self) -> Vec<String> {
        let lines = self.all("statement");
        let indentation = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let shared = lines.iter().map(indentation).min().unwrap_or_default();
        let shown = lines.iter().take(MOST_STATEMENT_LINES);
        shown
            .map(|line| clip(&line[shared..], MOST_LINE_BYTES))
            .collect()
    }

    /// The exception and its message, as the framework would print them.
    fn message(&self) -> Vec<String> {
        let message = steady_message(&self.all("message").join("\n"));
        let parts = [self.first("exception"), message.trim()];
        let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        let whole = parts.join(": ");
        let shown = whole.lines().take(MOST_MESSAGE_LINES);
        shown.map(|line| clip(line, MOST_LINE_BYTES)).collect()
    }
}

/// `None` when the framework says that the test passed.
pub fn mismatch(context: &Context, id: &str, run: &Run) -> Option<Mismatch> {
    let report = Report::read(&run.output);
    let outcome = report.outcome()?;
    // A program that ends with a status of its own choosing has simply exited.
    if report.first("verdict").is_empty()
        && let Some(crash) = context.symptom(&run.ending).crash
        && !matches!(crash, Crash::ExitStatus(_))
    {
        let signature = crash.code();
        return Some(Mismatch::new(Problem::Crash(crash), signature));
    }

    let calls = symptom::own_calls(&report.all("frame").join("\n"), context.sources);
    let mut trace = report.message();
    let signature = match &outcome {
        // Nothing shows that two tests fail for one reason.
        TestOutcome::Failed => format!("test {id}"),
        TestOutcome::Raised(name) if !calls.is_empty() => name.clone(),
        // An exception in the suite's own code, as for a missing function, has only its message.
        TestOutcome::Raised(_) => trace.join("\n"),
        TestOutcome::Skipped => "test skipped".into(),
        TestOutcome::Exited => "test exited".into(),
    };
    trace.extend(calls.iter().map(symptom::call_line));
    let variant = steady_message(report.first("variant"));
    let fault = TestFault {
        test: id.to_owned(),
        variant: clip(&variant, MOST_LINE_BYTES),
        statement: report.statement(),
        outcome,
    };
    Some(Mismatch {
        trace,
        location: calls.into_iter().next(),
        ..Mismatch::new(Problem::Test(fault), signature)
    })
}

/// The ids of the tests that a framework lists in this run, or else why it could not.
pub fn listed_tests(run: &Run) -> Result<BTreeSet<&str>, String> {
    let report = Report::read(&run.output);
    if report.outcome().is_none() {
        return Ok(report.all("found").into_iter().collect());
    }
    let mut lines = report.statement();
    lines.extend(report.message());
    lines.extend(run.ending.errors.lines().map(str::to_owned));
    Err(lines.join("\n"))
}

#[cfg(any(test, feature = "fuzz"))]
pub fn fuzz(output: &str) {
    let report = Report::read(output);
    report.outcome();
    assert!(report.statement().len() <= MOST_STATEMENT_LINES);
    assert!(report.message().len() <= MOST_MESSAGE_LINES);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_verdict_with_the_first_lines_key_is_a_pass() {
        assert_eq!(
            Report::read("k1\nnoise\nk1 verdict passed\n").outcome(),
            None
        );
        for output in [
            "",
            "k1\n",
            "k1\nverdict passed\n",
            "k1\nk2\nk2 verdict passed\n",
            "k1\n verdict passed\n",
            "k1\nk1 message k1 verdict passed\n",
        ] {
            let outcome = Report::read(output).outcome();
            assert_eq!(outcome, Some(TestOutcome::Exited), "{output}");
        }
    }

    #[test]
    fn a_failure_keeps_the_shape_of_its_statement_and_its_message() {
        let report = Report::read(
            "k\nk statement     check(1,\nk statement       2)\nk exception AssertionError\n\
             k message 1 != 2\nk message  - 1\nk verdict failed\n",
        );
        assert_eq!(report.outcome(), Some(TestOutcome::Failed));
        assert_eq!(report.statement(), ["check(1,", "  2)"]);
        assert_eq!(report.message(), ["AssertionError: 1 != 2", " - 1"]);
    }
}
