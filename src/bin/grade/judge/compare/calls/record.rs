//! What a harness prints: one JSON object a line, and a few of them for each statement.
//!
//! | Key | Says |
//! |---|---|
//! | `call` | This statement is about to run. `may_print` says that its code can print. |
//! | `printed` | It printed this text |
//! | `returned` | It is a bare expression, with this value |
//! | `raised` | It failed with an exception of this type, with these `bases` and this `trace` |
//! | `exited` | It ended the program with this status |
//! | `missing` | The program does not define this name, though it may have one that is `near` |
//! | `invalid` | The case is not valid code, for this reason |
//!
//! Any other line is passed over, such as one that a limit cut off.

use serde::Deserialize;

use super::value::Value;

/// One statement, and what came of it.
#[derive(Debug, Default)]
pub struct Step {
    pub code: String,
    pub may_print: bool,
    pub printed: String,
    pub outcome: Outcome,
}

#[derive(Debug, Default)]
pub enum Outcome {
    /// The statement has no value, or it never finished.
    #[default]
    Nothing,
    Returned(Value),
    Raised(Exception),
    Exited(i64),
    Missing {
        name: String,
        near: Option<String>,
    },
    Invalid(String),
}

#[derive(Debug)]
pub struct Exception {
    pub name: String,
    /// The types that it inherits from.
    pub bases: Vec<String>,
    pub trace: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Record {
    call: Option<String>,
    may_print: bool,
    printed: Option<String>,
    returned: Option<Value>,
    raised: Option<String>,
    bases: Vec<String>,
    trace: String,
    exited: Option<i64>,
    missing: Option<String>,
    near: Option<String>,
    invalid: Option<String>,
}

/// The statements that a run began, in order.
pub fn steps(output: &str) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for line in output.lines() {
        let Ok(mut record) = serde_json::from_str::<Record>(line) else {
            continue;
        };
        if let Some(code) = record.call.take() {
            steps.push(Step {
                code,
                may_print: record.may_print,
                ..Step::default()
            });
        }
        if let Some(step) = steps.last_mut() {
            step.add(record);
        }
    }
    steps
}

impl Step {
    fn add(&mut self, record: Record) {
        if let Some(printed) = record.printed {
            self.printed += &printed;
        }
        if let Some(value) = record.returned {
            self.outcome = Outcome::Returned(value);
        } else if let Some(name) = record.raised {
            self.outcome = Outcome::Raised(Exception {
                name,
                bases: record.bases,
                trace: record.trace,
            });
        } else if let Some(status) = record.exited {
            self.outcome = Outcome::Exited(status);
        } else if let Some(name) = record.missing {
            let near = record.near;
            self.outcome = Outcome::Missing { name, near };
        } else if let Some(reason) = record.invalid {
            self.outcome = Outcome::Invalid(reason);
        }
    }

    /// What it returned, unless that is nothing, `None` or `null`.
    pub fn value(&self) -> Option<&Value> {
        match &self.outcome {
            Outcome::Returned(value) if !value.is_nothing() => Some(value),
            _ => None,
        }
    }
}
