//! How near a run comes to passing a test. A verdict alone would not show progress.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Result;

use crate::assignment::Expect;
use crate::fixes::survey::{Level, Mark};
use crate::judge::compare::output as compare;
use crate::judge::compare::output::Verdict;
use crate::judge::compare::prompts;
use crate::judge::compare::reading::tokens;
use crate::judge::compare::reading::wording::{Sample, Wording, likeness};
use crate::judge::compare::verdict::{self, answer_text};
use crate::judge::key::yardstick::Test;
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::language::without_addresses;
use crate::model::Entry;
use crate::text::{clip, regex};

pub struct Marker<'a> {
    context: Context<'a>,
    wording: Option<Wording>,
}

impl<'a> Marker<'a> {
    /// It takes all wording literally.
    pub fn strict(context: Context<'a>) -> Self {
        Self {
            context,
            wording: None,
        }
    }

    /// `own_runs` are the program's runs as it was written.
    pub fn new(context: Context<'a>, tests: &[Test], own_runs: &[&Run]) -> Self {
        let mut marker = Self::strict(context);
        let worded = tests.iter().filter(|test| marker.has_wording(test));
        let samples = Vec::from_iter(worded.map(sample));
        let masked = Vec::from_iter(own_runs.iter().map(|run| without_addresses(&run.output)));
        let own_outputs = Vec::from_iter(masked.iter().map(Cow::as_ref));
        let tolerance = context.exercise.compare.tolerance;
        marker.wording = Wording::learn(&samples, &own_outputs, tolerance);
        marker
    }

    /// Whether the test is about what the program itself prints, all of it, and only that.
    fn has_wording(&self, test: &Test) -> bool {
        let exercise = self.context.exercise;
        let check = &exercise.checks[test.check];
        test.input.entry == Entry::Main
            && exercise.validator.is_none()
            && check.expect == Expect::Output
            && check.views[0].driver.is_empty()
            && check.compare.only.is_empty()
            && test.expected.written.is_empty()
    }

    pub fn mark(&self, test: &Test, run: &Run) -> Result<Mark> {
        if self.passes(test, run)? {
            return Ok(Mark::RIGHT);
        }
        let check = &self.context.exercise.checks[test.check];
        match prompts::expected_of(check.expect, &check.compare, &test.expected, run) {
            Cow::Borrowed(_) => Ok(self.mark_failure(test, run)),
            Cow::Owned(expected) => {
                let (input, expected) = (test.input.clone(), Arc::new(expected));
                Ok(self.mark_failure(
                    &Test {
                        input,
                        expected,
                        ..*test
                    },
                    run,
                ))
            }
        }
    }

    fn mark_failure(&self, test: &Test, run: &Run) -> Mark {
        let status = verdict::chosen_status(&self.context, run);
        // An address is new in each run, and its digits could pass for values.
        let mut actual = without_addresses(&run.output).into_owned();
        // All that a flood shows is that it is one.
        if actual.len() > 8 * test.expected.output.len() + 1_000 {
            actual = clip(&actual, 8 * test.expected.output.len() + 1_000);
        } else if let Some(mark) = self.mark_if_values_agree(test, run, &actual, status) {
            return mark;
        }
        let closeness = match &self.wording {
            Some(wording) if self.has_wording(test) => wording.closeness(&sample(test), &actual),
            _ => {
                let answer = Answer {
                    output: actual,
                    written: run.written.clone(),
                    ..Answer::default()
                };
                let wanted = answer_text(&self.context, &test.input, &test.expected);
                let given = answer_text(&self.context, &test.input, &answer);
                likeness(&tokens(&wanted), &tokens(&given), |a, b| a == b)
            }
        };
        // To stop crashing is progress too.
        let for_ending = if status.is_some() { 200 } else { 0 };
        Mark::at(Level::Wrong, (800.0 * closeness) as i64 + for_ending)
    }

    fn passes(&self, test: &Test, run: &Run) -> Result<bool> {
        let check = &self.context.exercise.checks[test.check];
        let (view, input) = (&check.views[0], &test.input);
        let judgement = verdict::judge(&self.context, check, view, input, &test.expected, run);
        let judgement = self.context.unless_validator_fails(judgement)?;
        Ok(judgement.is_some_and(|it| it.verdict == Verdict::Pass))
    }

    fn mark_if_values_agree(
        &self,
        test: &Test,
        run: &Run,
        actual: &str,
        status: Option<i32>,
    ) -> Option<Mark> {
        if !self.has_wording(test) || run.not_started.is_some() {
            return None;
        }
        let compare = &self.context.exercise.checks[test.check].compare;
        let expected = &test.expected.output;
        // A crash after all the output, as at the end of the input, is only a wrong way to end.
        if status.is_none() && (run.met_a_limit() || expected.trim().is_empty()) {
            return None;
        }
        let is_worded_right =
            compare::difference(Expect::Output, compare, expected, actual).is_none();
        let wording = self.wording.as_ref();
        if !is_worded_right && !wording?.agrees(&sample(test), actual) {
            return None;
        }
        let has_wrong_status = status != Some(test.expected.status);
        // Then it failed for something else, such as a file that it should have left alone.
        if is_worded_right && !has_wrong_status {
            return None;
        }
        let pieces = |text| {
            let found = regex!(r"\w+|(?s:.)").find_iter(text);
            Vec::from_iter(found.map(|piece| piece.as_str()))
        };
        let closeness = likeness(&pieces(expected), &pieces(actual), |a, b| a == b);
        let for_status = if has_wrong_status { 0 } else { 200 };
        Some(Mark {
            has_wrong_wording: !is_worded_right,
            has_wrong_status,
            ..Mark::at(Level::Values, (800.0 * closeness) as i64 + for_status)
        })
    }
}

fn sample(test: &Test) -> Sample<'_> {
    Sample {
        typed: &test.input.typed,
        expected: &test.expected.output,
    }
}
