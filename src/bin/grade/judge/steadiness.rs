//! Finds the cases on which a program does not do the same thing each time.
//!
//! Such a case counts as failed, so that copies of one program get one score, and a person is
//! asked to look.

use anyhow::Result;

use super::changes::AS_WRITTEN;
use super::examiner::Examiner;
use crate::intake::Unit;
use crate::language::{CLOCK_WORDS, RANDOM_WORDS};

/// A slip that can show in any case, in one run of five, is then missed once in three thousand
/// times. One that can show in only a few of the cases is missed more often.
const RERUNS_SHARED_BY_ALL_CASES: usize = 36;

/// Whether a program's source asks for random numbers or for the time.
pub fn may_vary(unit: &Unit) -> bool {
    mentions(unit, &RANDOM_WORDS) || mentions(unit, &CLOCK_WORDS)
}

fn mentions(unit: &Unit, words: &[&str]) -> bool {
    unit.sources.iter().any(|source| source.mentions_any(words))
}

/// Runs cases again, and leaves the examiner with a failing run of each that varies.
pub fn rerun_cases(examiner: &mut Examiner) -> Result<()> {
    let exercise = examiner.exercise;
    let uses_chance = mentions(examiner.unit, &RANDOM_WORDS);
    let uses_clock = mentions(examiner.unit, &CLOCK_WORDS);
    for (index, check) in exercise.checks.iter().enumerate() {
        for &case in &check.cases {
            if !examiner.counts(AS_WRITTEN, case)? {
                continue;
            }
            let trial = examiner.case(AS_WRITTEN, index, case)?;
            // A run that meets a limit is slow, and so would the rest of its check be.
            if trial.runs.iter().any(|run| run.met_a_limit()) {
                break;
            }
            // Memory that was never set can vary too, and nothing in the source shows that.
            let mut reruns = usize::from(uses_clock || !trial.passed());
            if uses_chance {
                reruns = RERUNS_SHARED_BY_ALL_CASES.div_ceil(exercise.cases.len());
            }
            for _ in 0..reruns {
                if examiner.varies_when_run_again(index, case)? {
                    break;
                }
            }
            // The check has failed, and nothing suggests that its other cases would vary.
            if !trial.passed() && !uses_chance && !uses_clock {
                break;
            }
        }
    }
    Ok(())
}
