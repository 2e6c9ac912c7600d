//! Finds the first statement of a case whose result is not the solution's.

use super::record::{self, Outcome, Step};
use super::{fault, session, subject};
use crate::assignment::{Compare, Expect};
use crate::judge::compare::mismatch::Mismatch;
use crate::judge::compare::output::difference;
use crate::judge::run::Run;
use crate::judge::run::context::Context;
use crate::judge::run::symptom::Symptom;
use crate::model::Crash;
use crate::results::{CallFault, Difference, FailedCall, Problem};

/// A sentence says all that there is to say about two values that are shorter than this.
const LONG_VALUE_BYTES: usize = 40;

/// `None` when every call agrees, and the run ended cleanly.
pub fn mismatch(
    context: &Context,
    compare: &Compare,
    expected: &str,
    run: &Run,
) -> Option<Mismatch> {
    let expected = record::steps(expected);
    let actual = record::steps(&run.output);
    let last_outcome = actual.last().map(|step| &step.outcome);
    let chose_to_exit = matches!(last_outcome, Some(Outcome::Exited(_)));
    let was_cut_short = !chose_to_exit && (!run.is_clean() || actual.len() < expected.len());
    let mut finished = actual.len();
    if was_cut_short && matches!(last_outcome, Some(Outcome::Nothing)) {
        finished -= 1;
    }
    for (index, (wanted, given)) in expected.iter().zip(&actual[..finished]).enumerate() {
        if let Some(fault) = fault::find(compare, wanted, given) {
            return Some(of_fault(context, compare, fault, wanted, &actual[..=index]));
        }
    }
    if was_cut_short {
        return Some(of_ending(context.symptom(&run.ending), &actual));
    }
    None
}

/// The last of `steps` has the fault.
fn of_fault(
    context: &Context,
    compare: &Compare,
    fault: CallFault,
    wanted: &Step,
    steps: &[Step],
) -> Mismatch {
    let given = steps.last().expect("a fault is in a statement");
    // A name is missing once, whichever calls need it.
    let signature = match fault {
        CallFault::Missing { .. } => fault.code(),
        _ => format!("{}: {}", subject::tested_name(steps), fault.code()),
    };
    let expected = session::result(wanted);
    let actual = session::result(given);
    let difference = difference_to_show(compare, &fault, &expected, &actual);
    let code = given.code.clone();
    let mut mismatch = Mismatch {
        expected,
        actual,
        difference,
        transcript: session::transcript(steps),
        ..Mismatch::new(Problem::Call(FailedCall { code, fault }), signature)
    };
    if let Outcome::Raised(exception) = &given.outcome {
        let symptom = Symptom::of_caught(&exception.name, &exception.trace, context.sources);
        mismatch.trace = symptom.trace;
        mismatch.location = symptom.location;
    }
    mismatch
}

/// Where two results first differ, if the fault's own sentence leaves that unsaid.
fn difference_to_show(
    compare: &Compare,
    fault: &CallFault,
    expected: &str,
    actual: &str,
) -> Option<Difference> {
    let needs_a_diff = match fault {
        CallFault::WrongPrinting | CallFault::PrintsNothing | CallFault::ReturnsInstead { .. } => {
            true
        }
        CallFault::WrongValue { .. } | CallFault::DoubtfulValue { .. } => {
            expected.len().max(actual.len()) > LONG_VALUE_BYTES
        }
        _ => false,
    };
    if !needs_a_diff {
        return None;
    }
    difference(Expect::Output, compare, expected, actual)
}

/// A run that was stopped, or that ended where its harness could not say so.
fn of_ending(symptom: Symptom, steps: &[Step]) -> Mismatch {
    let crash = symptom.crash.unwrap_or(Crash::ExitStatus(0));
    let signature = format!("{}: {}", subject::tested_name(steps), crash.code());
    Mismatch {
        transcript: session::transcript(steps),
        trace: symptom.trace,
        location: symptom.location,
        ..Mismatch::new(Problem::Crash(crash), signature)
    }
}

/// What the calls printed, returned and raised, without the calls themselves.
pub fn answers(records: &str) -> String {
    let mut text = String::new();
    for step in record::steps(records) {
        // Each missing name reads differently, and yet none of them is an answer.
        if !matches!(step.outcome, Outcome::Missing { .. }) {
            text += &session::result(&step);
        }
    }
    text
}

#[cfg(any(test, feature = "fuzz"))]
pub fn fuzz(expected: &str, actual: &str) {
    let compare = Compare::default();
    let (expected, actual) = (record::steps(expected), record::steps(actual));
    for (wanted, given) in expected.iter().zip(&actual) {
        fault::find(&compare, wanted, given);
    }
    subject::tested_name(&actual);
    session::transcript(&actual);
}

#[cfg(test)]
mod tests {
    use super::*;

    const RETURNS_SIX: &str = r#"{"returned": {"number": "6", "shown": "6"}}"#;
    const RETURNS_NONE: &str = r#"{"returned": {"word": "None", "shown": "None"}}"#;
    const RETURNS_VOID: &str = r#"{"returned": {"word": "None", "is_void": true}}"#;
    const PRINTS_SIX: &str = r#"{"printed": "It is 6\n"}"#;
    const RAISES_KEY: &str = r#"{"raised": "KeyError", "bases": ["LookupError"], "trace": ""}"#;
    const RAISES_LOOKUP: &str = r#"{"raised": "LookupError", "trace": ""}"#;

    fn records(lines: &[&str]) -> String {
        format!("{{\"call\": \"f()\"}}\n{}\n", lines.join("\n"))
    }

    /// The kind of fault, or an empty text.
    fn fault_in(expected: &str, actual: &str) -> String {
        let (expected, actual) = (record::steps(expected), record::steps(actual));
        let fault = fault::find(&Compare::default(), &expected[0], &actual[0]);
        let described = fault.map(|fault| format!("{fault:?}")).unwrap_or_default();
        described.split(' ').next().unwrap().to_owned()
    }

    #[test]
    fn returning_printing_and_raising_are_told_apart() {
        let table: [(&[&str], &[&str], &str); 15] = [
            (&[RETURNS_VOID], &[RETURNS_SIX], ""),
            (
                &[PRINTS_SIX, RETURNS_VOID],
                &[RETURNS_SIX],
                "ReturnsInstead",
            ),
            (&[RETURNS_SIX], &[RETURNS_SIX], ""),
            (&[RETURNS_SIX], &[PRINTS_SIX, RETURNS_SIX], ""),
            (&[RETURNS_SIX], &[PRINTS_SIX, RETURNS_NONE], "PrintsInstead"),
            (&[RETURNS_SIX], &[RETURNS_NONE], "ReturnsNothing"),
            (&[RETURNS_NONE], &[RETURNS_SIX], "WrongValue"),
            (&[], &[RETURNS_SIX], ""),
            (&[PRINTS_SIX], &[RETURNS_SIX], "ReturnsInstead"),
            (&[PRINTS_SIX], &[], "PrintsNothing"),
            (&[PRINTS_SIX], &[r#"{"printed": "7"}"#], "WrongPrinting"),
            (&[RAISES_LOOKUP], &[RAISES_KEY], ""),
            (&[RAISES_KEY], &[RAISES_LOOKUP], "Raises"),
            (&[RAISES_KEY], &[RETURNS_SIX], "DoesNotRaise"),
            (&[RETURNS_SIX], &[r#"{"exited": 0}"#], "Exits"),
        ];
        for (expected, actual, fault) in table {
            let found = fault_in(&records(expected), &records(actual));
            assert_eq!(found, fault, "{expected:?} and {actual:?}");
        }
    }

    #[test]
    fn extra_printing_counts_only_where_the_solution_answers_by_printing() {
        let printing = records(&[PRINTS_SIX]);
        assert_eq!(fault_in(&records(&[]), &printing), "");
        let silent = r#"{"call": "f()", "may_print": true}"#;
        assert_eq!(fault_in(silent, &printing), "ShouldNotPrint");
    }

    #[test]
    fn answers_leave_out_the_calls_and_any_line_that_was_cut_off() {
        let output = records(&[PRINTS_SIX, RETURNS_SIX, r#"{"call": "g"#]);
        assert_eq!(answers(&output), "It is 6\n6\n");
    }
}
