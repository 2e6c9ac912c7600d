//! What is wrong with a run that a judge or an interactor decides.
//!
//! A crash comes first, and no validator is asked about it.

use anyhow::Result;

use super::runs::ask_judge;
use crate::assignment::Validator;
use crate::judge::compare::mismatch::Mismatch;
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::language::without_addresses;
use crate::model::{Crash, Input, Turn};
use crate::results::{Objection, Problem};
use crate::text::regex;

/// Of a long dialogue, this many turns are shown from its start, and as many from its end.
const TURNS_AT_EACH_END: usize = 18;

/// `None` when the run is accepted. `Err` is the validator's own failure.
pub fn mismatch(
    context: &Context,
    validator: &Validator,
    input: &Input,
    expected: &Answer,
    run: &Run,
) -> Result<Option<Mismatch>> {
    let symptom = context.symptom(&run.ending);
    let status = match symptom.crash {
        None => 0,
        // Where the reference ends with 0, any other status is a way to crash.
        Some(Crash::ExitStatus(status)) if expected.status != 0 => status,
        Some(crash) => {
            let signature = crash.code();
            let mut mismatch = shown(Problem::Crash(crash), signature, run);
            mismatch.trace = symptom.trace;
            mismatch.location = symptom.location;
            return Ok(Some(mismatch));
        }
    };
    if run.objection.get().is_none()
        && let Validator::Judge(command) = validator
    {
        let objection = ask_judge(context, command, input, expected, &run.output)?;
        run.objection.get_or_init(|| objection);
    }
    if let Some(Some(objection)) = run.objection.get() {
        let problem = Problem::Objection(objection.clone());
        return Ok(Some(shown(problem, signature(objection), run)));
    }
    if status != expected.status {
        let problem = Problem::WrongStatus {
            expected: expected.status,
            actual: status,
        };
        return Ok(Some(shown(problem, format!("status {status}"), run)));
    }
    Ok(None)
}

/// A mismatch with the run itself to show, since there is no one right output to show beside it.
fn shown(problem: Problem, signature: String, run: &Run) -> Mismatch {
    let mut turns = match &run.dialogue {
        Some(dialogue) => dialogue.clone(),
        None => run.transcript(),
    };
    if turns.is_empty() {
        turns.push(Turn::Printed(run.output.clone()));
    }
    let mut mismatch = Mismatch::new(problem, signature);
    mismatch.actual = without_addresses(&run.output).into_owned();
    mismatch.transcript = without_the_middle(turns, run.met_a_limit());
    mismatch
}

/// Where a limit cut a long dialogue off is chance, so then its end is left out too.
fn without_the_middle(mut turns: Vec<Turn>, is_cut_off: bool) -> Vec<Turn> {
    if turns.len() <= 2 * TURNS_AT_EACH_END + 1 {
        return turns;
    }
    let mut middle = TURNS_AT_EACH_END..turns.len();
    if !is_cut_off {
        middle.end -= TURNS_AT_EACH_END;
    }
    turns.splice(middle, [Turn::Printed("…\n".into())]);
    turns
}

/// The message without its numbers, which belong to the case and not to the mistake.
fn signature(objection: &Objection) -> String {
    let messages = match objection {
        Objection::BothWait => return "both wait".into(),
        Objection::WrongAnswer(messages) | Objection::WrongDialogue(messages) => messages,
    };
    let mut message = &messages.for_student;
    if message.is_empty() {
        message = &messages.for_instructor;
    }
    let numbers = regex!(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?").replace_all(message, "#");
    let lists = regex!(r"#(?:[ ,]+#)+").replace_all(&numbers, "#");
    format!("rejected: {lists}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Messages;

    fn signature_of(for_student: &str, for_instructor: &str) -> String {
        signature(&Objection::WrongAnswer(Messages {
            for_student: for_student.into(),
            for_instructor: for_instructor.into(),
        }))
    }

    #[test]
    fn messages_that_differ_only_in_numbers_have_one_signature() {
        let first = signature_of("[3, 1] is not sorted.", "line 1");
        assert_eq!(
            first,
            signature_of("[-2.5, 9, 1e-3] is not sorted.", "other")
        );
        assert_ne!(first, signature_of("[3, 1] is too short.", "line 1"));
        assert_ne!(signature_of("", "too low"), signature_of("", "too high"));
    }

    #[test]
    fn a_long_dialogue_keeps_its_ends() {
        let turns: Vec<Turn> = (0..100).map(|turn| Turn::Typed(turn.to_string())).collect();
        let kept = without_the_middle(turns.clone(), false);
        assert_eq!(kept[..18], turns[..18]);
        assert_eq!(kept[19..], turns[82..]);
        assert_eq!(without_the_middle(turns, true).len(), 19);
    }
}
