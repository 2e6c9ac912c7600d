//! Finds the slip in a case that would grade nothing, from what the solution did with it.

use super::record::{self, Exception, Outcome, Step};
use crate::judge::run::Run;
use crate::text::regex;

/// Why the solution's own run cannot be an answer, if it cannot.
pub fn flaw(run: &Run) -> Option<String> {
    let steps = record::steps(&run.output);
    if let Some(flaw) = steps.iter().find_map(flaw_in_step) {
        return Some(flaw);
    }
    // A run that was cut short is refused for its own reason.
    if run.is_clean() && run.written.is_empty() && !steps.iter().any(checks_something) {
        return Some(
            "the case checks nothing: with the solution it shows no value, prints nothing and \
             raises nothing. Add a line that shows a result, such as a variable's name"
                .into(),
        );
    }
    None
}

fn flaw_in_step(step: &Step) -> Option<String> {
    let code = &step.code;
    match &step.outcome {
        Outcome::Missing { name, .. } => Some(format!(
            "`{code}` needs `{name}`, which the solution does not define"
        )),
        Outcome::Invalid(reason) => Some(format!("the .call file has a syntax error: {reason}")),
        // No handout asks for these, so the solution or the case has a slip in it.
        Outcome::Raised(exception) if is_a_slip(&exception.name) => {
            let trace = exception.trace.trim_end();
            Some(format!("`{code}` fails with the solution:\n{trace}"))
        }
        Outcome::Raised(exception) if is_for_wrong_arguments(exception) => {
            let message = exception.trace.lines().last().unwrap_or_default();
            Some(format!(
                "`{code}` does not pass the arguments that the solution takes: {message}"
            ))
        }
        _ => None,
    }
}

fn is_a_slip(exception: &str) -> bool {
    matches!(
        exception,
        "NameError" | "UnboundLocalError" | "ModuleNotFoundError" | "SyntaxError"
    )
}

/// Whether Python refused the call itself, before any of the solution's code ran.
fn is_for_wrong_arguments(exception: &Exception) -> bool {
    let is_in_solution = exception.trace.contains("\n  File \"");
    let refusal = regex!(r"\b(?:missing|takes|got|expected) .*\bargument");
    exception.name == "TypeError" && !is_in_solution && refusal.is_match(&exception.trace)
}

fn checks_something(step: &Step) -> bool {
    let has_answer = match &step.outcome {
        Outcome::Nothing => false,
        Outcome::Returned(value) => !value.is_void,
        _ => true,
    };
    // Silence is an answer from code that can print, and from code that tests for itself.
    let tests_for_itself = regex!(r"assert|\b(?:raise|throw)\b").is_match(&step.code);
    has_answer || !step.printed.is_empty() || step.may_print || tests_for_itself
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;

    fn step(mut record: Json) -> Step {
        if record["call"].is_null() {
            record["call"] = json!("f()");
        }
        record::steps(&record.to_string()).remove(0)
    }

    #[test]
    fn a_solution_may_raise_but_may_not_lack_a_name() {
        assert_eq!(flaw_in_step(&step(json!({ "raised": "KeyError" }))), None);
        assert_eq!(
            flaw_in_step(&step(json!({ "missing": "f" }))).unwrap(),
            "`f()` needs `f`, which the solution does not define"
        );
    }

    #[test]
    fn a_type_error_is_an_answer_unless_the_arguments_do_not_fit() {
        let traces = [
            (
                "TypeError: f() missing 1 required positional argument: 'n'",
                true,
            ),
            (
                "TypeError: f() takes 0 positional arguments but 1 was given",
                true,
            ),
            (
                "TypeError: f() got an unexpected keyword argument 'm'",
                true,
            ),
            ("TypeError: Dog() takes no arguments", true),
            (
                "TypeError: 'Point' object does not support item assignment",
                false,
            ),
            (
                "  File \"a.py\", line 2, in f\nTypeError: f takes a text argument",
                false,
            ),
        ];
        for (end, is_flaw) in traces {
            let trace = format!("Traceback (most recent call last):\n{end}\n");
            let step = step(json!({ "raised": "TypeError", "trace": trace }));
            assert_eq!(flaw_in_step(&step).is_some(), is_flaw, "{end}");
        }
    }

    #[test]
    fn silence_checks_something_only_where_it_is_an_answer() {
        let records = [
            (json!({}), false),
            (
                json!({ "returned": { "word": "None", "is_void": true } }),
                false,
            ),
            (json!({ "returned": { "word": "None" } }), true),
            (json!({ "may_print": true }), true),
            (json!({ "call": "assert f() == 1" }), true),
            (json!({ "exited": 0 }), true),
        ];
        for (record, checks) in records {
            assert_eq!(checks_something(&step(record.clone())), checks, "{record}");
        }
    }
}
