//! What, if anything, is wrong with one statement's result.
//!
//! How it ended is judged first, then its value, and then what it printed.

use super::likeness::{self, Likeness};
use super::record::{Outcome, Step};
use super::value::Value;
use crate::assignment::{Compare, Expect};
use crate::judge::compare::output::{difference, shows_the_answer};
use crate::results::CallFault;
use crate::text::clip;

const MOST_KEPT_BYTES: usize = 400;

pub fn find(compare: &Compare, expected: &Step, actual: &Step) -> Option<CallFault> {
    if let Some(fault) = in_ending(&expected.outcome, &actual.outcome) {
        return Some(fault);
    }
    if let Some(fault) = in_value(compare, expected, actual) {
        return Some(fault);
    }
    in_printing(compare, expected, actual)
}

fn in_ending(expected: &Outcome, actual: &Outcome) -> Option<CallFault> {
    use Outcome::{Exited, Missing, Raised};
    let fault = match (expected, actual) {
        (_, Missing { name, near }) => CallFault::Missing {
            name: name.clone(),
            near: near.clone(),
        },
        (Raised(wanted), Raised(given)) => {
            if wanted.name == given.name || given.bases.contains(&wanted.name) {
                return None;
            }
            CallFault::Raises {
                actual: given.name.clone(),
                expected: Some(wanted.name.clone()),
            }
        }
        (_, Raised(given)) => CallFault::Raises {
            actual: given.name.clone(),
            expected: None,
        },
        (Raised(wanted), _) => CallFault::DoesNotRaise {
            expected: wanted.name.clone(),
        },
        (Exited(wanted), Exited(given)) if wanted == given => return None,
        (Exited(wanted), Exited(given)) => CallFault::Exits {
            status: *given,
            expected: Some(*wanted),
        },
        (_, Exited(given)) => CallFault::Exits {
            status: *given,
            expected: None,
        },
        (Exited(_), _) => CallFault::DoesNotExit,
        _ => return None,
    };
    Some(fault)
}

fn in_value(compare: &Compare, expected: &Step, actual: &Step) -> Option<CallFault> {
    match (expected.value(), actual.value()) {
        (None, None) => None,
        (Some(wanted), Some(given)) => match likeness::of_values(compare, wanted, given) {
            Likeness::Same => None,
            Likeness::Unsure => Some(CallFault::DoubtfulValue {
                expected: kept(&wanted.shown),
                actual: kept(&given.shown),
            }),
            Likeness::Different => Some(wrong_value(wanted, given)),
        },
        (Some(wanted), None) if expected.printed.is_empty() && prints(compare, actual, wanted) => {
            let printed = kept(actual.printed.trim());
            let expected = (printed != wanted.shown).then(|| kept(&wanted.shown));
            Some(CallFault::PrintsInstead { printed, expected })
        }
        (Some(wanted), None) => Some(CallFault::ReturnsNothing {
            expected: kept(&wanted.shown),
        }),
        (None, Some(given)) if actual.printed.is_empty() && !expected.printed.is_empty() => {
            let returned = kept(&given.shown);
            Some(CallFault::ReturnsInstead { returned })
        }
        (None, Some(given)) => match &expected.outcome {
            // The solution's function only changes state, so its `None` is no answer.
            Outcome::Returned(nothing) if nothing.is_void && !expected.may_print => None,
            Outcome::Returned(nothing) => Some(CallFault::WrongValue {
                expected: kept(&nothing.shown),
                actual: kept(&given.shown),
            }),
            // The solution's method is `void`, so a caller has no use for what another returns.
            _ => None,
        },
    }
}

/// Whether a statement printed this value, however it was worded.
fn prints(compare: &Compare, step: &Step, value: &Value) -> bool {
    let text = value.as_printed();
    !step.printed.trim().is_empty()
        && (step.printed.contains(text) || shows_the_answer(compare, text, &step.printed))
}

fn wrong_value(wanted: &Value, given: &Value) -> CallFault {
    let expected = kept(&wanted.shown);
    let actual = kept(&given.shown);
    if let (Some(expected_type), Some(actual_type)) = (wanted.type_name(), given.type_name())
        && expected_type != actual_type
    {
        return CallFault::WrongType {
            expected,
            actual,
            expected_type: expected_type.to_owned(),
            actual_type: actual_type.to_owned(),
        };
    }
    CallFault::WrongValue { expected, actual }
}

fn in_printing(compare: &Compare, expected: &Step, actual: &Step) -> Option<CallFault> {
    let agrees = difference(Expect::Output, compare, &expected.printed, &actual.printed).is_none();
    if agrees {
        return None;
    }
    if actual.printed.is_empty() {
        return Some(CallFault::PrintsNothing);
    }
    if !expected.printed.is_empty() {
        return Some(CallFault::WrongPrinting);
    }
    // Extra printing is harmless, unless printing is the function's only way to answer.
    let silence_is_the_answer = expected.may_print
        && expected.value().is_none()
        && matches!(expected.outcome, Outcome::Nothing | Outcome::Returned(_));
    if silence_is_the_answer {
        return Some(CallFault::ShouldNotPrint);
    }
    None
}

fn kept(text: &str) -> String {
    clip(text, MOST_KEPT_BYTES)
}
