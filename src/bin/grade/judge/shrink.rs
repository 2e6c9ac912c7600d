//! The smallest input that still shows a mistake: fewer lines, then smaller numbers. Only inputs that
//! fit a check's templates are shrunk, since only those are known to stay inside the specification.

use anyhow::Result;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::compare::Verdict;
use super::evidence::Failure;
use super::examiner::{Examiner, Trial};
use crate::assignment::{Piece, Range, Template};
use crate::execute::Exit;

/// Candidates tried for one mistake. Counting them, not seconds, keeps results the same on any machine.
const BUDGET: usize = 60;

type Line<'a> = Vec<Piece<'a>>;

struct Shrinker<'e, 'a, 'm> {
    examiner: &'e mut Examiner<'a, 'm>,
    failure: &'e Failure,
    kind_of: &'e dyn Fn(&Trial) -> String,
    lines: Vec<Line<'a>>,
    best: Trial,
    budget: usize,
}

/// `kind_of` says how a trial ended; a smaller input has to end in the same way.
pub fn smallest(
    examiner: &mut Examiner,
    failure: &Failure,
    kind_of: &dyn Fn(&Trial) -> String,
) -> Result<Trial> {
    let exercise = examiner.exercise;
    let best = examiner.case(&[], failure.check, failure.case)?;
    let cases = &exercise.checks[failure.check].cases;
    let generated: Vec<usize> = cases
        .iter()
        .copied()
        .filter(|&case| !exercise.cases[case].templates.is_empty())
        .collect();
    let templates: Vec<&Template> = generated
        .iter()
        .flat_map(|&case| &exercise.cases[case].templates)
        .collect();
    let lines =
        read(&exercise.cases[failure.case].input, &templates).filter(|_| !met_a_limit(&best));
    let Some(lines) = lines.filter(|_| exercise.cases[failure.case].expected.is_none()) else {
        return Ok(best);
    };
    // With another mistake about, other numbers might show that one instead.
    let mut numbers_may_change = true;
    for case in generated {
        numbers_may_change &= examiner.counts(case)?;
    }
    let mut shrinker = Shrinker {
        examiner,
        failure,
        kind_of,
        lines,
        best,
        budget: BUDGET,
    };
    shrinker.drop_lines()?;
    if numbers_may_change {
        shrinker.lower_numbers()?;
    }
    Ok(shrinker.best)
}

/// Such runs are slow, and where a limit strikes depends on the machine.
fn met_a_limit(trial: &Trial) -> bool {
    trial
        .runs
        .iter()
        .any(|run| matches!(run.ending.exit, Exit::Limit(_)))
}

fn read<'a>(mut input: &'a str, templates: &[&'a Template]) -> Option<Vec<Line<'a>>> {
    let mut lines = Vec::new();
    while !input.is_empty() {
        // Where every command is one line, a line that no template fits can still be kept or dropped whole.
        let whole = || {
            input
                .split_once('\n')
                .map(|(line, rest)| (vec![Piece::Text(line)], rest))
        };
        let is_by_lines =
            !templates.is_empty() && templates.iter().all(|template| template.is_one_line());
        let (line, rest) = templates
            .iter()
            .find_map(|it| it.read(input))
            .or_else(|| whole().filter(|_| is_by_lines))?;
        lines.push(line);
        input = rest;
    }
    Some(lines)
}

impl<'a> Shrinker<'_, 'a, '_> {
    /// Adopts the candidate if it fails as the present input does, as written and with the stand-ins.
    fn adopt(&mut self, candidate: Vec<Line<'a>>) -> Result<bool> {
        let Some(left) = self.budget.checked_sub(1) else {
            return Ok(false);
        };
        self.budget = left;
        let show = |piece: &Piece| match piece {
            Piece::Text(text) => (*text).to_owned(),
            Piece::Number(number, _) => number.to_string(),
        };
        let input: String = candidate
            .iter()
            .map(|line| line.iter().map(show).collect::<String>() + "\n")
            .collect();
        let (examiner, check) = (&mut *self.examiner, self.failure.check);
        let view = &examiner.exercise.checks[check].views[0];
        let Ok(expected) = examiner.judge.answer(examiner.index, view, &input)? else {
            return Ok(false);
        };
        let trial = examiner.trial(&[], check, &input, expected.clone())?;
        if met_a_limit(&trial) {
            self.budget = 0;
        }
        let same = trial.verdict == self.best.verdict
            && (self.kind_of)(&trial) == (self.kind_of)(&self.best);
        if !same
            || examiner
                .trial(&self.failure.mends, check, &input, expected)?
                .verdict
                != Verdict::Fail
        {
            return Ok(false);
        }
        (self.lines, self.best) = (candidate, trial);
        Ok(true)
    }

    fn drop_lines(&mut self) -> Result<()> {
        // Nothing after the first wrong answer is needed, so look for the shortest beginning first.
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
        // A quarter of the budget at most, so that a long input which is all needed leaves some for its numbers.
        let (mut chunk, floor) = (
            self.lines.len().saturating_sub(1),
            self.budget.saturating_sub(BUDGET / 4),
        );
        while chunk > 0 {
            let mut start = 0;
            while start + chunk < self.lines.len() && self.budget > floor {
                if !self.adopt([&self.lines[..start], &self.lines[start + chunk..]].concat())? {
                    start += chunk;
                }
            }
            chunk /= 2;
        }
        Ok(())
    }

    fn lower_numbers(&mut self) -> Result<()> {
        for line in 0..self.lines.len() {
            for place in 0..self.lines[line].len() {
                let Piece::Number(number, range) = self.lines[line][place].clone() else {
                    continue;
                };
                let smaller = simpler_numbers(&number, range);
                // One of the simplest few often does; otherwise failures are taken to grow with the number.
                let (mut low, mut high) = (0, smaller.len());
                while low < high && self.budget > 0 {
                    let middle = if low < 3 { low } else { low.midpoint(high) };
                    let mut candidate = self.lines.clone();
                    candidate[line][place] = Piece::Number(smaller[middle].clone(), range);
                    if self.adopt(candidate)? {
                        high = middle
                    } else {
                        low = middle + 1
                    }
                }
            }
        }
        Ok(())
    }
}

/// Those of the range that are nearer to zero, simplest first: all the small ones, then powers of ten.
/// Zero itself is left out, since an example with it looks like a special case.
fn simpler_numbers(number: &BigInt, range: &Range) -> Vec<BigInt> {
    let sizes = (1..100)
        .map(BigInt::from)
        .chain((2..).map(|zeros| BigInt::from(10).pow(zeros)));
    let signed = sizes
        .take_while(|size| size < &number.abs())
        .map(|size| size * number.signum());
    let mut simpler: Vec<BigInt> = std::iter::once(range.smallest()).chain(signed).collect();
    simpler.retain(|it| range.contains(it) && it != number && !it.is_zero());
    simpler.dedup();
    simpler
}
