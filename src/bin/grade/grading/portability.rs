//! Asks for a review when a program may fail only because this computer is not its author's.

use std::collections::BTreeSet;

use crate::intake::Unit;
use crate::language::Toolchain;
use crate::language::portability::{NamedText, is_only_a_probe, refusal_in, unavailable};
use crate::model::{CallError, Crash, Forbidden, NativeCallError, Unavailable};
use crate::results::{Attempt, Doubt, Findings, Problem};

/// `refused` is what the sandbox is known to have refused the program, and may have harmed it.
pub fn add_doubt(
    findings: &mut Findings,
    unit: &Unit,
    toolchain: &Toolchain,
    refused: BTreeSet<Forbidden>,
) {
    let mut sources = Vec::new();
    for source in unit.sources.iter().chain(&unit.spare) {
        sources.push(NamedText {
            name: &source.name,
            text: &source.text,
        });
    }
    let refused = (refused.into_iter()).find(|&what| !is_only_a_probe(toolchain, what, &sources));
    let shown = restate_refusals(findings, refused);
    if let Some(what) = shown.or(refused)
        && !findings.is_clean()
    {
        // A change that makes it pass may only dodge the refusal, and would blame a right line.
        for mistake in &mut findings.mistakes {
            mistake.fix.clear();
        }
        let needed = Unavailable::Permission(what);
        findings.doubts.push(Doubt::Needs(needed));
    }
    for message in messages(findings) {
        if let Some(needed) = unavailable(toolchain, &message, &sources) {
            findings.doubts.push(Doubt::Needs(needed));
            return;
        }
    }
}

/// Where a program stopped with the sandbox's own error, that is no crash of its own. The error
/// also shows a refusal of which the supervisor did not hear, such as that of reading a file.
fn restate_refusals(findings: &mut Findings, known: Option<Forbidden>) -> Option<Forbidden> {
    let mut first = None;
    for mistake in &mut findings.mistakes {
        let message = mistake.evidence.trace.first();
        let what = match message.and_then(|message| refusal_in(message)) {
            Some(Forbidden::SystemCall) => known.unwrap_or(Forbidden::SystemCall),
            Some(what) => what,
            None => continue,
        };
        if let Problem::Crash(crash) = &mut mistake.problem {
            *crash = Crash::Refused(what);
        }
        first.get_or_insert(what);
    }
    first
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
