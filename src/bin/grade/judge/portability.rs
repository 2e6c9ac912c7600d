//! Asks for a review when a program may fail only because this computer is not its author's.

use crate::intake::Unit;
use crate::language::Toolchain;
use crate::language::portability::{NamedText, unavailable};
use crate::model::{Attempt, CallError, Crash, Doubt, Findings, NativeCallError, Problem};

pub fn add_doubt(findings: &mut Findings, unit: &Unit, toolchain: &Toolchain) {
    let mut sources = Vec::new();
    for source in unit.sources.iter().chain(&unit.spare) {
        sources.push(NamedText {
            name: &source.name,
            text: &source.text,
        });
    }
    for message in messages(findings) {
        if let Some(needed) = unavailable(toolchain, &message, &sources) {
            findings.doubts.push(Doubt::Needs(needed));
            return;
        }
    }
}

/// What the compiler or the runtime said about each failure.
fn messages(findings: &Findings) -> Vec<String> {
    if let Attempt::DoesNotCompile(message) = &findings.attempt {
        return vec![message.clone()];
    }
    let mut messages = Vec::new();
    for mistake in &findings.mistakes {
        messages.push(match &mistake.problem {
            Problem::Crash(Crash::NoMain(declaration)) => declaration.clone(),
            // A harness links only what a case uses, so a function that is not there shows late.
            Problem::Crash(Crash::CannotBeCalled(CallError::Native(NativeCallError::Missing(
                name,
            )))) => format!("undefined reference to `{name}'"),
            _ => mistake.evidence.trace.join("\n"),
        });
    }
    messages
}
