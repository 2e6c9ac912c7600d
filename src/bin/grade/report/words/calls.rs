//! What is wrong with a call, in one sentence.

use super::location::at;
use crate::model::Location;
use crate::results::{CallFault, FailedCall};
use crate::text::clip;

/// The evidence below the sentence has the whole of a long statement or value.
const MOST_QUOTED_BYTES: usize = 80;

/// `location` is the student's line at which an exception arose.
pub fn summary(call: &FailedCall, location: Option<&Location>) -> String {
    let code = format!("`{}`", brief(&call.code));
    // A variable or a field returns nothing: it has a value.
    let is_call = call.code.contains('(');
    let (returns, should_return) = if is_call {
        ("returns", "should return")
    } else {
        ("is", "should be")
    };
    match &call.fault {
        CallFault::WrongValue { expected, actual }
        | CallFault::DoubtfulValue { expected, actual }
            if brief(expected) == brief(actual) =>
        {
            format!("{code} {returns} the wrong value.")
        }
        CallFault::WrongValue { expected, actual }
        | CallFault::DoubtfulValue { expected, actual } => format!(
            "{code} {returns} {}, but it {should_return} {}.",
            brief(actual),
            brief(expected)
        ),
        CallFault::WrongType {
            expected,
            actual,
            expected_type,
            actual_type,
        } => format!(
            "{code} {returns} the {actual_type} {}, but it {should_return} the {expected_type} {}.",
            brief(actual),
            brief(expected)
        ),
        CallFault::ReturnsNothing { expected } => {
            let nothing = if is_call {
                "returns nothing"
            } else {
                "has no value"
            };
            let expected = brief(expected);
            format!("{code} {nothing}, but it {should_return} {expected}.")
        }
        CallFault::PrintsInstead { printed, expected } => {
            let expected = expected.as_deref().map_or("it".into(), brief);
            let printed = brief(printed);
            format!("{code} prints {printed}, but it should return {expected}.")
        }
        CallFault::ReturnsInstead { returned } => {
            let returned = brief(returned);
            format!("{code} returns {returned}, but it should print its answer.")
        }
        CallFault::PrintsNothing => format!("{code} prints nothing, but it should print."),
        CallFault::ShouldNotPrint => format!("{code} prints, but here it should print nothing."),
        CallFault::WrongPrinting => format!("{code} prints the wrong text."),
        CallFault::Raises { actual, expected } => {
            let place = at(location);
            match expected {
                Some(expected) => {
                    format!("{code} fails with {actual}{place}, but should fail with {expected}.")
                }
                None => format!("{code} crashes with {actual}{place}."),
            }
        }
        CallFault::DoesNotRaise { expected } => {
            format!("{code} should fail with {expected}, but it does not.")
        }
        CallFault::Exits { status, expected } => match expected {
            Some(expected) => {
                format!("{code} ends the program with status {status}, not {expected}.")
            }
            None => format!("{code} ends the whole program, but it should not."),
        },
        CallFault::DoesNotExit => format!("{code} should end the program, but it does not."),
        CallFault::Missing { name, near } => {
            let missing = format!("{code} needs `{name}`, which the program does not define.");
            match near {
                Some(near) => format!("{missing} It has `{near}`: check the spelling."),
                None => missing,
            }
        }
    }
}

/// The start of a text, on one line.
fn brief(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    clip(&lines.join(" "), MOST_QUOTED_BYTES)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(code: &str, fault: CallFault) -> String {
        let code = code.to_owned();
        summary(&FailedCall { code, fault }, None)
    }

    fn wrong_value(expected: &str, actual: &str) -> CallFault {
        CallFault::WrongValue {
            expected: expected.into(),
            actual: actual.into(),
        }
    }

    #[test]
    fn a_call_returns_and_a_field_is() {
        let fault = wrong_value("6", "4");
        assert_eq!(
            said("f(2)", fault.clone()),
            "`f(2)` returns 4, but it should return 6."
        );
        assert_eq!(said("a.size", fault), "`a.size` is 4, but it should be 6.");
    }

    #[test]
    fn values_that_differ_only_far_in_are_not_quoted() {
        let start = "0, ".repeat(50);
        let fault = wrong_value(&format!("[{start}1]"), &format!("[{start}2]"));
        assert_eq!(said("f()", fault), "`f()` returns the wrong value.");
    }
}
