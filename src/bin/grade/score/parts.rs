//! What an exercise's errors cost, a part at a time.
//!
//! An error costs the rubric's deduction. A part that is not written, or has no fix, costs its share of
//! the points instead. Any part may also be counted as if it had been left out, which is one error, and
//! the student gets the best way that keeps within the rubric's limit on errors. That gives two laws:
//! adding a mistake never raises a score, and deleting work never does.

use std::collections::BTreeMap;

use crate::model::{Points, Rubric};
use crate::results::{Cause, FaultyPart, Findings, Mistake};

/// A part with no fix counts as this many errors, unless the rubric deducts for fewer.
const ERRORS_WITH_NO_FIX: usize = 3;

/// Why a part does not simply cost a deduction for each of its errors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    NotWritten,
    /// It costs its failing cases, and at least this many errors.
    NoFix(usize),
    /// It is written, but it would have cost less to leave it out.
    AsIfLeftOut,
}

#[derive(Clone, Debug)]
pub struct PartCost<'f> {
    pub part: &'f FaultyPart,
    pub basis: Basis,
    pub cost: Points,
}

/// One way to count some mistakes.
#[derive(Clone, Default)]
pub struct Reckoning<'f> {
    /// What each error costs.
    costs: Vec<Points>,
    pub parts: Vec<PartCost<'f>>,
}

impl Reckoning<'_> {
    pub fn lost(&self) -> Points {
        self.costs.iter().copied().sum()
    }

    pub fn errors(&self) -> usize {
        self.costs.len()
    }

    /// What the dearest few errors cost.
    pub fn dearest(&self, count: usize) -> Points {
        let mut costs = self.costs.clone();
        costs.sort_unstable();
        costs.into_iter().rev().take(count).sum()
    }

    fn and(&self, other: &Self) -> Self {
        Self {
            costs: [&self.costs[..], &other.costs].concat(),
            parts: [&self.parts[..], &other.parts].concat(),
        }
    }
}

pub struct Reckoner<'f> {
    pub findings: &'f Findings,
    pub max_points: Points,
    pub rubric: &'f Rubric,
}

impl<'f> Reckoner<'f> {
    /// Each error as it was found, whatever the limit, and whatever cost a review has put on it.
    pub fn as_found(&self) -> Reckoning<'f> {
        let mut all = Reckoning::default();
        for mistakes in self.by_part() {
            all = all.and(&self.of_errors(&mistakes));
        }
        all
    }

    /// The cheapest way to count that keeps within the limit on errors, if there is one.
    pub fn within_limit(&self) -> Option<Reckoning<'f>> {
        // For each number of errors, the cheapest way to count the parts so far.
        let mut cheapest = BTreeMap::from([(0, Reckoning::default())]);
        for mistakes in self.by_part() {
            let ways = self.ways(&mistakes);
            for so_far in std::mem::take(&mut cheapest).into_values() {
                for next in ways.iter().map(|way| so_far.and(way)) {
                    let known = cheapest.get(&next.errors());
                    if next.errors() <= self.rubric.errors
                        && known.is_none_or(|it| next.lost() < it.lost())
                    {
                        cheapest.insert(next.errors(), next);
                    }
                }
            }
        }
        // Of two that cost the same, the one with more errors is the nearer to what was found.
        cheapest.into_values().rev().min_by_key(Reckoning::lost)
    }

    /// The charged mistakes of each part. One with no part, or with a cost of its own, stands alone.
    fn by_part(&self) -> Vec<Vec<&'f Mistake>> {
        let mut groups: Vec<Vec<&Mistake>> = Vec::new();
        for mistake in self.findings.charged() {
            let part = open_part(mistake);
            match groups
                .iter_mut()
                .find(|group| part.is_some() && open_part(group[0]) == part)
            {
                Some(group) => group.push(mistake),
                None => groups.push(vec![mistake]),
            }
        }
        groups
    }

    fn ways(&self, mistakes: &[&'f Mistake]) -> Vec<Reckoning<'f>> {
        match (open_part(mistakes[0]), mistakes[0].cost) {
            (Some(part), _) => vec![
                self.of_errors(mistakes),
                self.left_out(part, Basis::AsIfLeftOut),
            ],
            (None, cost) => vec![Reckoning {
                costs: vec![cost.unwrap_or(self.rubric.deduction)],
                parts: Vec::new(),
            }],
        }
    }

    fn of_errors(&self, mistakes: &[&'f Mistake]) -> Reckoning<'f> {
        let mut causes = mistakes.iter().map(|mistake| &mistake.cause);
        match open_part(mistakes[0]) {
            Some(part) if causes.clone().any(Cause::is_left_out) => {
                self.left_out(part, Basis::NotWritten)
            }
            Some(part) if causes.any(|cause| *cause == Cause::Unknown) => self.with_no_fix(part),
            _ => Reckoning {
                costs: vec![self.rubric.deduction; mistakes.len()],
                parts: Vec::new(),
            },
        }
    }

    fn share(&self, cases: usize) -> Points {
        let total = self.findings.cases_total.unwrap_or_default();
        self.max_points.shares(cases, total)
    }

    fn left_out(&self, part: &'f FaultyPart, basis: Basis) -> Reckoning<'f> {
        let cost = self.share(part.cases).max(self.rubric.deduction);
        Reckoning {
            costs: vec![cost],
            parts: vec![PartCost { part, basis, cost }],
        }
    }

    fn with_no_fix(&self, part: &'f FaultyPart) -> Reckoning<'f> {
        let deduction = self.rubric.deduction;
        let errors = self.rubric.errors.clamp(1, ERRORS_WITH_NO_FIX);
        let cost = self.share(part.failing).max(deduction.times(errors));
        let left_out = self.left_out(part, Basis::AsIfLeftOut);
        if left_out.lost() < cost {
            return left_out;
        }
        let mut costs = vec![deduction; errors - 1];
        costs.push(cost.minus(deduction.times(errors - 1)));
        let basis = Basis::NoFix(errors);
        Reckoning {
            costs,
            parts: vec![PartCost { part, basis, cost }],
        }
    }
}

/// Its part, unless a review has said what it costs.
fn open_part(mistake: &Mistake) -> Option<&FaultyPart> {
    mistake.part.as_ref().filter(|_| mistake.cost.is_none())
}

#[cfg(test)]
mod tests {
    use super::super::ItemId;
    use super::super::rubric::{score, scored};
    use super::*;
    use crate::results::samples::findings;

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum State {
        Slips(usize),
        NoFix,
        LeftOut,
    }

    /// A function: its state, its cases, and how many of those fail.
    type Function = (State, usize, usize);

    fn points(functions: &[Function], max_points: u64, rubric: &Rubric) -> f64 {
        let total = functions.iter().map(|function| function.1).sum();
        let mut found = findings(functions.iter().map(|function| function.2).sum(), total);
        found.mistakes.clear();
        for (number, &(state, cases, failing)) in functions.iter().enumerate() {
            let (count, cause) = match state {
                State::Slips(count) => (count, Cause::Slip),
                State::NoFix => (1, Cause::Unknown),
                State::LeftOut => (1, Cause::Unwritten(number.to_string())),
            };
            let mut mistake = findings(1, 1).mistakes.remove(0);
            mistake.cause = cause;
            mistake.part = Some(FaultyPart {
                function: Some(number.to_string()),
                cases,
                failing,
            });
            found.mistakes.extend(vec![mistake; count]);
        }
        let points = score(&found, Points::whole(max_points), rubric).points;
        points.unwrap().as_f64()
    }

    #[test]
    fn a_part_costs_its_errors_its_failing_cases_or_its_share() {
        let with = |state, cases, failing| {
            let functions = [(state, cases, failing), (State::Slips(0), 10 - cases, 0)];
            points(&functions, 10, &Rubric::default())
        };
        assert_eq!(with(State::Slips(2), 5, 5), 8.0);
        assert_eq!(with(State::LeftOut, 5, 4), 5.0);
        assert_eq!(
            [with(State::NoFix, 5, 1), with(State::NoFix, 5, 4)],
            [7.0, 6.0]
        );
        // None of them costs more than leaving it out.
        assert_eq!(
            [with(State::Slips(3), 2, 2), with(State::NoFix, 2, 1)],
            [8.0, 8.0]
        );
        assert_eq!(with(State::Slips(5), 5, 5), 5.0);
    }

    #[test]
    fn each_part_counts_toward_the_limit_on_errors() {
        let mut functions = [(State::Slips(0), 1, 0); 20];
        functions[..3].fill((State::LeftOut, 1, 1));
        assert_eq!(points(&functions, 10, &Rubric::default()), 7.0);
        functions[3] = (State::Slips(1), 1, 1);
        assert_eq!(points(&functions, 10, &Rubric::default()), 2.0);
    }

    fn in_one_function(errors: usize, cause: Cause, failing: usize) -> Findings {
        let mut found = findings(errors, 10);
        for mistake in &mut found.mistakes {
            mistake.cause = cause.clone();
            mistake.part = Some(FaultyPart {
                function: Some("f".into()),
                cases: 10,
                failing,
            });
        }
        found
    }

    #[test]
    fn one_error_over_the_limit_is_reviewed_within_one_function_too() {
        let found = in_one_function(4, Cause::Slip, 4);
        assert!(score(&found, Points::whole(10), &Rubric::default()).needs_review);
    }

    #[test]
    fn a_fourth_unwritten_function_is_reviewed_only_where_most_cases_pass() {
        let is_reviewed = |total: usize| {
            let mut found = findings(4, total);
            for (number, mistake) in found.mistakes.iter_mut().enumerate() {
                mistake.cause = Cause::Unwritten(number.to_string());
                mistake.part = Some(FaultyPart {
                    function: Some(number.to_string()),
                    cases: 1,
                    failing: 1,
                });
            }
            score(&found, Points::whole(20), &Rubric::default()).needs_review
        };
        assert_eq!([is_reviewed(5), is_reviewed(20)], [false, true]);
    }

    #[test]
    fn another_estimate_is_another_question() {
        let rubric = Rubric::default();
        let [four, five] = [4, 5].map(|failing| {
            let found = in_one_function(1, Cause::Unknown, failing);
            ItemId::of_doubts(&scored("lab", Points::whole(10), found, &rubric), &rubric).current
        });
        assert_ne!(four, five);
    }

    #[test]
    fn neither_a_new_mistake_nor_deleting_work_raises_a_score() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..2_000 {
            let rubric = Rubric {
                errors: random.usize(0..=3),
                deduction: Points::whole(random.u64(1..=4)).half(),
                mercy: Points::whole(random.u64(0..=4)),
                ..Rubric::default()
            };
            let most = random.u64(2..=20);
            let sizes = 0..random.usize(1..=6);
            let mut functions =
                Vec::from_iter(sizes.map(|_| (State::Slips(0), random.usize(1..=5), 0)));
            let mut before = most as f64;
            for _ in 0..8 {
                let chosen = random.usize(..functions.len());
                let (state, cases, failing) = functions[chosen];
                let more = random.usize(failing.max(1)..=cases);
                functions[chosen] = match (state, random.u8(..4)) {
                    (State::LeftOut, _) | (_, 0) => (State::LeftOut, cases, cases),
                    (State::NoFix, _) => (State::NoFix, cases, more),
                    // With no fix the score is only an estimate, which cannot know of more errors.
                    (State::Slips(count), 1) if count <= rubric.errors => {
                        (State::NoFix, cases, more)
                    }
                    (State::Slips(count), _) => (State::Slips(count + 1), cases, more),
                };
                let after = points(&functions, most, &rubric);
                assert!(
                    after <= before,
                    "{before} to {after} of {most}: {functions:?} {rubric:?}"
                );
                before = after;
            }
        }
    }
}
