//! The smallest input that still shows a mistake: first fewer lines, and then smaller numbers.
//!
//! Only an input that fits a check's templates is shrunk, since only for those is it known which
//! other inputs the assignment allows.

use std::rc::Rc;

use anyhow::Result;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::assignment::{Piece, Range, Template};
use crate::judge::compare::output::Verdict;
use crate::judge::examine::changes::AS_WRITTEN;
use crate::judge::examine::examiner::{Examiner, FailedCase, Tried};
use crate::judge::run::Run;
use crate::model::Input;

/// Candidates tried for one mistake. A count, unlike a time, is the same on any machine.
const BUDGET: usize = 60;
/// How many of the simplest numbers are tried one by one, before the rest are halved.
const SIMPLEST_FEW: usize = 3;

/// One command of an input.
type Line<'a> = Vec<Piece<'a>>;

/// Which of a trial's runs will be shown to the student.
pub type ChooseRun<'a> = &'a dyn Fn(&Tried) -> Rc<Run>;

struct Shrinker<'e, 'a, 'm> {
    examiner: &'e mut Examiner<'a, 'm>,
    failed: &'e FailedCase,
    choose_run: ChooseRun<'e>,
    /// The smallest input so far, and its trial.
    lines: Vec<Line<'a>>,
    best: Tried,
    budget: usize,
}

/// A run that shows the same mistake as a failed case, on as small an input as the check's templates
/// allow. Without templates, it is the case's own run.
pub fn smallest(
    examiner: &mut Examiner,
    failed: &FailedCase,
    choose_run: ChooseRun,
) -> Result<Tried> {
    let exercise = examiner.exercise;
    let case = &exercise.cases[failed.case];
    let best = examiner.case(AS_WRITTEN, failed.check, failed.case)?;
    // Two mistakes can cancel out, so that one of them shows only once the other is fixed.
    if best.passed() {
        return examiner.case(&failed.patch, failed.check, failed.case);
    }
    // An answer from a file says nothing about any other input, and a validator may refuse one.
    // A run that meets a limit is slow, and where the limit strikes depends on the machine.
    if case.expected.is_some() || exercise.validator.is_some() || best.met_a_limit() {
        return Ok(best);
    }
    let mut generated = exercise.checks[failed.check].cases.clone();
    generated.retain(|&case| !exercise.cases[case].templates.is_empty());
    let templates: Vec<&Template> = generated
        .iter()
        .flat_map(|&case| &exercise.cases[case].templates)
        .collect();
    let Some(lines) = split_into_commands(&case.input.typed, &templates) else {
        return Ok(best);
    };
    // If the generated cases need something that is broken too, then other numbers might run into
    // that mistake, and the student would be shown it in place of this one.
    let mut numbers_may_change = true;
    for case in generated {
        numbers_may_change &= examiner.counts(AS_WRITTEN, case)?;
    }
    let mut shrinker = Shrinker {
        examiner,
        failed,
        choose_run,
        lines,
        best,
        budget: BUDGET,
    };
    shrinker.drop_last_lines()?;
    shrinker.drop_other_lines()?;
    if numbers_may_change {
        shrinker.lower_numbers()?;
    }
    Ok(shrinker.best)
}

/// `None` when it is not known where one command ends and the next begins.
fn split_into_commands<'a>(
    mut input: &'a str,
    templates: &[&'a Template],
) -> Option<Vec<Line<'a>>> {
    let commands_are_lines =
        !templates.is_empty() && templates.iter().all(|template| template.is_one_line());
    let mut lines = Vec::new();
    while !input.is_empty() {
        if let Some((line, rest)) = templates.iter().find_map(|template| template.read(input)) {
            lines.push(line);
            input = rest;
        } else if commands_are_lines {
            // A line that no template fits can still be kept or dropped whole.
            let (line, rest) = input.split_once('\n')?;
            lines.push(vec![Piece::Text(line)]);
            input = rest;
        } else {
            return None;
        }
    }
    Some(lines)
}

fn join(lines: &[Line]) -> String {
    let mut input = String::new();
    for line in lines {
        for piece in line {
            match piece {
                Piece::Text(text) => input += text,
                Piece::Number(number, _) => input += &number.to_string(),
            }
        }
        input.push('\n');
    }
    input
}

impl<'a> Shrinker<'_, 'a, '_> {
    /// Adopts a candidate that fails as the present input does, with the other fixes and without.
    fn adopt(&mut self, candidate: Vec<Line<'a>>) -> Result<bool> {
        if self.budget == 0 {
            return Ok(false);
        }
        self.budget -= 1;
        let input = Input {
            typed: join(&candidate),
            ..self.best.input.clone()
        };
        let check = self.failed.check;
        let view = &self.examiner.exercise.checks[check].views[0];
        let Ok(expected) = self
            .examiner
            .answer_key
            .answer(self.examiner.index, view, &input)?
        else {
            return Ok(false);
        };
        // Another exit status is the reference's way to say that this is another kind of input.
        if expected.status != self.best.expected.status {
            return Ok(false);
        }
        let trial = self
            .examiner
            .trial(AS_WRITTEN, check, &input, expected.clone())?;
        if trial.met_a_limit() {
            self.budget = 0;
        }
        if trial.verdict != self.best.verdict || self.crash(&trial) != self.crash(&self.best) {
            return Ok(false);
        }
        let mended = self
            .examiner
            .trial(&self.failed.patch, check, &input, expected)?;
        if mended.verdict != Verdict::Fail {
            return Ok(false);
        }
        self.lines = candidate;
        self.best = trial;
        Ok(true)
    }

    fn crash(&self, trial: &Tried) -> String {
        self.examiner
            .context
            .symptom(&(self.choose_run)(trial).ending)
            .code()
    }

    /// Nothing after the first wrong answer is needed, so this looks for the shortest beginning.
    fn drop_last_lines(&mut self) -> Result<()> {
        let mut too_few = 0;
        while too_few + 1 < self.lines.len() {
            let length = if too_few == 0 {
                1
            } else {
                too_few.midpoint(self.lines.len())
            };
            if !self.adopt(self.lines[..length].to_vec())? {
                too_few = length;
            }
        }
        Ok(())
    }

    /// Drops stretches of earlier lines, the longest first.
    fn drop_other_lines(&mut self) -> Result<()> {
        // A long input that is all needed should leave some of the budget for its numbers.
        let reserve = self.budget.saturating_sub(BUDGET / 4);
        let mut length = self.lines.len().saturating_sub(1);
        while length > 0 {
            let mut start = 0;
            while start + length < self.lines.len() && self.budget > reserve {
                let mut candidate = self.lines.clone();
                candidate.drain(start..start + length);
                if !self.adopt(candidate)? {
                    start += length;
                }
            }
            length /= 2;
        }
        Ok(())
    }

    fn lower_numbers(&mut self) -> Result<()> {
        for line in 0..self.lines.len() {
            for place in 0..self.lines[line].len() {
                self.lower_number(line, place)?;
            }
        }
        Ok(())
    }

    /// One of the simplest few often fails too. Otherwise, failing is taken to go with size.
    fn lower_number(&mut self, line: usize, place: usize) -> Result<()> {
        let Piece::Number(number, range) = self.lines[line][place].clone() else {
            return Ok(());
        };
        let simpler = simpler_numbers(&number, range);
        let mut low = 0;
        let mut high = simpler.len();
        while low < high && self.budget > 0 {
            let middle = if low < SIMPLEST_FEW {
                low
            } else {
                low.midpoint(high)
            };
            let mut candidate = self.lines.clone();
            candidate[line][place] = Piece::Number(simpler[middle].clone(), range);
            if self.adopt(candidate)? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Ok(())
    }
}

/// The numbers of a range that are nearer to zero: all the small ones, and then powers of ten.
/// Zero itself is left out, since an example with it looks like a special case.
fn simpler_numbers(number: &BigInt, range: &Range) -> Vec<BigInt> {
    let small = (1..100).map(BigInt::from);
    let powers = (2..).map(|zeros| BigInt::from(10).pow(zeros));
    let mut simpler = vec![range.smallest()];
    for size in small.chain(powers).take_while(|size| size < &number.abs()) {
        simpler.push(size * number.signum());
    }
    simpler.retain(|other| range.contains(other) && other != number && !other.is_zero());
    simpler.dedup();
    simpler
}
