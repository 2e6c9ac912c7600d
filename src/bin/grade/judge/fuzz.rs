//! The fuzzer's way to what reads a program's output.

use super::captured::pasted::Transcript;
use super::compare::output::difference;
use super::compare::prompts::with_own_prompts;
use super::compare::{calls, suite};
use super::run::answer::Answer;
use super::run::symptom::Symptom;
use crate::assignment::{Assignment, Compare, Expect};
use crate::execute::{Ending, Exit};
use crate::fuzz::two_texts;
use crate::intake::Source;
use crate::referee;

pub fn output(data: &[u8], assignment: &Assignment) {
    let text = crate::text::decode_output(data);
    let (expected, actual) = two_texts(&text);
    let exact = Compare::default();
    for compare in assignment
        .exercises
        .iter()
        .flat_map(|exercise| &exercise.checks)
        .map(|check| &check.compare)
        .chain([&exact])
    {
        for expect in [
            Expect::Output,
            Expect::EachLine,
            Expect::NothingElse,
            Expect::Numbers,
            Expect::NumbersSoFar,
        ] {
            assert!(difference(expect, compare, actual, actual).is_none());
            let found = difference(expect, compare, expected, actual);
            assert!(
                found.is_none_or(|at| expected.is_char_boundary(at.expected)
                    && actual.is_char_boundary(at.actual))
            );
        }
    }
    let sources = [Source::driver("A.java".into(), actual.into())];
    let ending = Ending {
        exit: Exit::Code(1),
        errors: expected.into(),
    };
    for toolchain in assignment.toolchains.values() {
        assert!(
            Symptom::of(&ending, &sources, toolchain, &assignment.limits)
                .crash
                .is_some()
        );
    }
    for settings in assignment
        .exercises
        .iter()
        .flat_map(|exercise| &exercise.referee)
    {
        referee::fuzz(settings, &text);
    }
}

/// Fuzzes the readers of call records, test reports and pasted transcripts.
pub fn reports(data: &[u8]) {
    let text = crate::text::decode_output(data);
    let (expected, actual) = two_texts(&text);
    calls::fuzz(expected, actual);
    suite::fuzz(actual);
    if let Some(transcript) = Transcript::read(actual, "12\nyes\n", expected) {
        assert_ne!(transcript.output, actual);
        transcript.is_likelier_than(actual, expected);
    }
}

/// A `|` in either text marks a wait.
pub fn prompts(data: &[u8]) {
    let text = crate::text::decode_output(data);
    let (solution, program) = two_texts(&text);
    let waits_in = |dialogue: &str| {
        let marks = dialogue.match_indices('|').enumerate();
        Vec::from_iter(marks.map(|(count, (place, _))| place - count))
    };
    let expected = Answer {
        output: solution.replace('|', ""),
        waits: waits_in(solution),
        ..Answer::default()
    };
    let exact = Compare::default();
    for waits in [Some(waits_in(program)), None] {
        with_own_prompts(&exact, &expected, &program.replace('|', ""), waits);
    }
    let waits = Some(expected.waits.clone());
    assert_eq!(
        with_own_prompts(&exact, &expected, &expected.output, waits),
        expected.output
    );
}
