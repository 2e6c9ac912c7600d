//! Judges output that somebody captured, when no program of ours printed it.
//!
//! The text is taken as the output alone if that is right. Otherwise it may be a transcript, with
//! the typed lines in it, and the result says which of the two it was taken for.

pub mod pasted;

use std::sync::Arc;

use anyhow::Result;

use crate::assignment::{Case, Expect, Validator, View};
use crate::judge::compare::prompts;
use crate::judge::compare::{output as compare, validator};
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::model::Input;
use crate::results::{Difference, Objection};
use pasted::Transcript;

pub struct Captured {
    /// Present when the text was read as a transcript.
    pub transcript: Option<Transcript>,
    /// `None` when the output is right.
    pub fault: Option<Fault>,
    /// The reference's output is the only right one, since the exercise has no judge.
    pub has_one_answer: bool,
    pub expected: Arc<Answer>,
}

pub enum Fault {
    Differs { actual: String, at: Difference },
    Objection(Objection),
}

/// Whether captured text may have more in it than the program printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Capture {
    OutputAlone,
    MayBeTranscript,
}

impl Captured {
    pub fn judge(
        answer_key: &AnswerKey,
        exercise: usize,
        view: &View,
        case: &Case,
        text: &str,
        capture: Capture,
    ) -> Result<Self> {
        let context = Context::without_program(answer_key.assignment, answer_key.machine, exercise);
        let expected = answer_key.expected(exercise, view, case)?;
        let fault_in = |output: &str| fault(&context, &case.input, &expected, output);
        let result = |transcript, fault| Self {
            transcript,
            fault,
            has_one_answer: context.exercise.validator.is_none(),
            expected: expected.clone(),
        };
        let transcript = match capture {
            Capture::OutputAlone => None,
            Capture::MayBeTranscript => Transcript::read(text, &case.input.typed, &expected.output),
        };
        let Some(transcript) = transcript else {
            return Ok(result(None, fault_in(text)?));
        };

        // A judge may fail on the reading that is not the true one, so its failure has to wait.
        let of_whole_text = fault_in(text);
        if matches!(of_whole_text, Ok(None)) && !transcript.has_command_line {
            return Ok(result(None, None));
        }
        let of_transcript = fault_in(&transcript.output);
        if matches!(of_transcript, Ok(None)) || transcript.is_likelier_than(text, &expected.output)
        {
            return Ok(result(Some(transcript), of_transcript?));
        }
        Ok(result(None, of_whole_text?))
    }
}

fn fault(
    context: &Context,
    input: &Input,
    expected: &Answer,
    output: &str,
) -> Result<Option<Fault>> {
    if let Some(Validator::Judge(command)) = &context.exercise.validator {
        let objection = validator::ask_judge(context, command, input, expected, output)?;
        return Ok(objection.map(Fault::Objection));
    }
    let compare = &context.exercise.compare;
    if compare.ignore_prompts {
        let own = prompts::with_own_prompts(compare, expected, output, None);
        if compare::difference(Expect::Output, compare, &own, output).is_none() {
            return Ok(None);
        }
    }
    let Some(at) = compare::difference(Expect::Output, compare, &expected.output, output) else {
        return Ok(None);
    };
    let actual = output.to_owned();
    Ok(Some(Fault::Differs { actual, at }))
}
