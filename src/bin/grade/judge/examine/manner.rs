//! Chooses the manner in which a program is run.
//!
//! The grader takes two liberties: it ends a case's last line, and it skips the statements with
//! which a Python file only tries itself out. A program that then fails is tried as it was, and is
//! graded in whichever manner suits it better. One manner holds for all its cases and all its fixes.

use anyhow::Result;

use super::changes::AS_WRITTEN;
use super::examiner::{Examiner, Tried};
use crate::assignment::CheckedCase;
use crate::judge::compare::output::Verdict;
use crate::judge::compare::verdict;
use crate::model::Liberty;
use crate::results::Doubt;

/// Leaves the examiner in the best manner. Gives the doubts that no manner settles.
pub fn choose(examiner: &mut Examiner) -> Result<Vec<Doubt>> {
    let mut doubts = Vec::new();
    for liberty in Liberty::ALL {
        let mut cases = examiner.exercise.cases.iter();
        if !cases.any(|case| liberty.affects(&case.input)) {
            continue;
        }
        let mut suits_neither = false;
        if examiner.context.is_subject_to(liberty) {
            let usual = examiner.context.manner;
            let effect = Effect::of_giving_up(examiner, liberty)?;
            if !effect.is_good() {
                examiner.set_manner(usual);
            }
            suits_neither = effect.gained > 0 && effect.lost > 0;
        }
        if suits_neither || gives_the_references_other_answer(examiner, liberty)? {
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

/// How a program does without a liberty, against how it does with it.
#[derive(Default)]
struct Effect {
    /// The cases that it passes only without the liberty.
    gained: usize,
    /// Those that it passes only with it, or on which it hangs only without it.
    lost: usize,
    /// A case fails either way, but is better shown and fixed without the liberty: that ends a
    /// crash, or gives the program the very bytes that the answer was made from.
    is_nearer: bool,
}

impl Effect {
    /// Leaves the examiner without the liberty.
    fn of_giving_up(examiner: &mut Examiner, liberty: Liberty) -> Result<Self> {
        let before = Outcomes::of(examiner, liberty)?;
        examiner.set_manner(examiner.context.manner.flipped(liberty));
        let mut effect = Self::default();
        for (checked, failure) in &before.failed {
            let tried = examiner.case(AS_WRITTEN, checked.check, checked.case)?;
            // The other cases would most likely hang too, and each would take seconds.
            if tried.hung() && !failure.hung() {
                effect.lost = usize::MAX;
                return Ok(effect);
            }
            effect.gained += usize::from(tried.passed());
            effect.is_nearer |= crashed(failure) && !crashed(&tried);
            if liberty == Liberty::LineEnd && tried.runs[0].output != failure.runs[0].output {
                let answer_key = examiner.answer_key;
                effect.is_nearer |= answer_key.minds_line_end(examiner.index, *checked)?;
            }
        }
        // The cases that passed are worth running again only if there is something to gain.
        if effect.is_good() {
            for checked in &before.passed {
                let tried = examiner.case(AS_WRITTEN, checked.check, checked.case)?;
                effect.lost += usize::from(!tried.passed());
            }
        }
        Ok(effect)
    }

    fn is_good(&self) -> bool {
        self.gained > self.lost || (self.is_nearer && self.lost == 0)
    }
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
