//! Chooses the manner in which a program is run.
//!
//! The grader takes two liberties: it ends a case's last line, and it skips the statements with
//! which a Python file only tries itself out. A program that then fails is tried as it was, and is
//! graded in whichever manner suits it better. One manner holds for all its cases and all its fixes.

use anyhow::Result;

use super::changes::AS_WRITTEN;
use super::compare::Verdict;
use super::examiner::{Examiner, Tried};
use super::verdict;
use crate::assignment::CheckedCase;
use crate::model::{Doubt, Liberty};

/// Leaves the examiner in the best manner. Gives the doubts that no manner settles.
pub fn choose(examiner: &mut Examiner) -> Result<Vec<Doubt>> {
    let mut doubts = Vec::new();
    for liberty in Liberty::ALL {
        let mut cases = examiner.exercise.cases.iter();
        if !cases.any(|case| liberty.affects(&case.input)) {
            continue;
        }
        let mut is_in_doubt = false;
        if examiner.context.is_subject_to(liberty) {
            is_in_doubt = settle(examiner, liberty)?;
        }
        if is_in_doubt || gives_the_references_other_answer(examiner, liberty)? {
            doubts.push(Doubt::DependsOn(liberty));
        }
    }
    Ok(doubts)
}

/// The cases that a liberty affects, in the examiner's present manner.
#[derive(Default)]
struct Outcomes {
    passed: Vec<CheckedCase>,
    failed: Vec<(CheckedCase, Tried)>,
}

impl Outcomes {
    /// It runs only the cases that counting would run anyway.
    fn of(examiner: &mut Examiner, liberty: Liberty) -> Result<Self> {
        let exercise = examiner.exercise;
        let mut outcomes = Self::default();
        for (check, settings) in exercise.checks.iter().enumerate() {
            for &case in &settings.cases {
                if !liberty.affects(&exercise.cases[case].input)
                    || !examiner.counts(AS_WRITTEN, case)?
                {
                    continue;
                }
                let tried = examiner.case(AS_WRITTEN, check, case)?;
                let has_hung = tried.hung();
                if tried.passed() {
                    outcomes.passed.push(CheckedCase { check, case });
                } else {
                    outcomes.failed.push((CheckedCase { check, case }, tried));
                }
                if has_hung {
                    break;
                }
            }
        }
        Ok(outcomes)
    }
}

/// Gives a liberty up if the program does better without it. Gives true if each manner passes a
/// case that the other fails.
fn settle(examiner: &mut Examiner, liberty: Liberty) -> Result<bool> {
    let usual = examiner.context.manner;
    let before = Outcomes::of(examiner, liberty)?;
    examiner.set_manner(usual.flipped(liberty));

    let mut gained = 0;
    let mut is_nearer = false;
    for (checked, failure) in &before.failed {
        let tried = examiner.case(AS_WRITTEN, checked.check, checked.case)?;
        // Its other cases would most likely hang too, and each would take seconds.
        if tried.hung() && !failure.hung() {
            examiner.set_manner(usual);
            return Ok(gained > 0);
        }
        gained += usize::from(tried.passed());
        // A mistake may fail a case in both manners. It is then shown and fixed in the one that
        // adds no crash of ours, and that the answer was made in.
        is_nearer |= crashed(failure) && !crashed(&tried);
        if liberty == Liberty::LineEnd && tried.runs[0].output != failure.runs[0].output {
            is_nearer |= (examiner.answer_key).minds_line_end(examiner.index, *checked)?;
        }
    }
    if gained == 0 && !is_nearer {
        examiner.set_manner(usual);
        return Ok(false);
    }

    let mut lost = 0;
    for checked in &before.passed {
        let tried = examiner.case(AS_WRITTEN, checked.check, checked.case)?;
        lost += usize::from(!tried.passed());
    }
    if lost > 0 && lost >= gained {
        examiner.set_manner(usual);
    }
    Ok(gained > 0 && lost > 0)
}

/// A harness catches an exception, and then only its place in the program shows it.
fn crashed(tried: &Tried) -> bool {
    let mismatch = tried.mismatch.as_ref();
    !tried.runs[0].is_clean() || mismatch.is_some_and(|mismatch| mismatch.location.is_some())
}

/// Whether it fails a case with the very answer that the reference gives in the other manner. Only
/// the instructor knows which of the two the handout asks for.
fn gives_the_references_other_answer(examiner: &mut Examiner, liberty: Liberty) -> Result<bool> {
    let exercise = examiner.exercise;
    for (checked, failure) in Outcomes::of(examiner, liberty)?.failed {
        if exercise.cases[checked.case].expected.is_some() || exercise.validator.is_some() {
            continue;
        }
        let answer_key = examiner.answer_key;
        let Some(other) = answer_key.other_answer(examiner.index, checked, liberty)? else {
            continue;
        };
        let check = &exercise.checks[checked.check];
        let (view, run) = (&check.views[0], &failure.runs[0]);
        let judged = verdict::judge(&examiner.context, check, view, &failure.input, &other, run)?;
        if judged.verdict == Verdict::Pass {
            return Ok(true);
        }
    }
    Ok(false)
}
