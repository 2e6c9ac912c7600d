//! One reason for which several tests fail, said once.

use super::{Audience, call_errors};
use crate::model::{CallError, Crash, JavaMisfit};
use crate::results::{CallFault, FailedCall, Group, Lack, Problem};
use crate::text::count;

pub const TESTS: &str = "The tests that it costs";

pub fn summary(group: &Group, lack: Lack) -> String {
    let reason = match lack {
        Lack::Missing(name) => format!("the program does not define `{name}`"),
        Lack::Unwritten(name) => format!("`{name}` is not written yet"),
        Lack::Misfit(error) => call_errors::reason(error),
        Lack::Exception(..) => "they all stop at the same line, with the same message".to_owned(),
    };
    let tests = count(group.mistakes.len(), "test");
    let mut summary = match lack {
        Lack::Misfit(_) => format!("In {tests}, the program cannot be tested: {reason}."),
        _ => format!("{tests} fail, because {reason}."),
    };
    if let Some(near) = near_name(&group.mistakes[0].problem) {
        summary += &format!(" It has `{near}`: check the spelling.");
    }
    summary
}

fn near_name(problem: &Problem) -> Option<&str> {
    match problem {
        Problem::Call(FailedCall {
            fault: CallFault::Missing { near, .. },
            ..
        }) => near.as_deref(),
        Problem::Crash(Crash::CannotBeCalled(CallError::Java(JavaMisfit::NoClass {
            similar,
            ..
        }))) => similar.as_deref(),
        _ => None,
    }
}

/// A line for each test that the reader may see, and one for the others.
pub fn tests(group: &Group, audience: Audience) -> Vec<String> {
    let mut lines = Vec::new();
    for mistake in &group.mistakes {
        if audience == Audience::Instructor || !mistake.evidence.hidden {
            lines.push(format!("\"{}\"", mistake.check));
        }
    }
    let hidden = group.mistakes.len() - lines.len();
    if hidden > 0 {
        lines.push(count(hidden, "hidden test"));
    }
    lines
}
