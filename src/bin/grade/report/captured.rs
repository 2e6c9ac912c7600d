//! What `grade diff` prints: the input, how the captured text was read, and the verdict.

use super::diff::Diff;
use super::explanation;
use super::text::{block, diff};
use super::words::{self, Audience, validators};
use crate::judge::{Captured, Fault};
use crate::model::Input;
use crate::text::{printable, visible};

pub fn report(input: &Input, captured: &Captured) -> String {
    let mut text = String::new();
    if !input.arguments.is_empty() {
        let words = input.arguments.iter().map(String::as_str);
        let arguments = shlex::try_join(words).unwrap_or_default();
        text += &block("Arguments:", &visible(&arguments));
    }
    if !input.typed.is_empty() || input.arguments.is_empty() {
        text += &block("Input:", &explanation::input(&input.typed));
    }
    if let Some(reading) = words::captured::reading(captured, &input.typed) {
        text += &format!("{reading}\n");
    }
    if let Some(verdict) = words::captured::verdict(captured) {
        text += &format!("{verdict}\n");
    }
    match &captured.fault {
        None => {}
        Some(Fault::Differs { actual, at }) => {
            let difference = Diff::new(&captured.expected.output, actual, *at);
            text += &diff(&difference, "The output");
        }
        // Whoever can run the judge has the assignment, and so may read all that it says.
        Some(Fault::Objection(objection)) => {
            for message in validators::messages(objection, Audience::Instructor) {
                text += &block(&format!("{}:", message.label), &printable(message.text));
            }
        }
    }
    for sentence in words::captured::not_compared(captured) {
        text += &format!("{}\n", visible(&sentence));
    }
    text
}
