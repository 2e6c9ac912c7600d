//! The third step: changes that seem to put a program right, found a part at a time.
//!
//! This file says what is searched for, and in which order: names, unset arrays, logic, and then wording.
//!
//! | Files | Job |
//! |---|---|
//! | `oracle` | What a search may ask. `cases` and `games` answer it. |
//! | `search`, `round`, `suspects` | The fewest small changes that meet a goal |
//! | `donors` | Correct members, in place of those that no small change mends |

mod cases;
mod donors;
mod games;
mod oracle;
mod round;
mod search;
mod suspects;

use std::rc::Rc;

use anyhow::Result;

pub use games::GameFixer;

use super::divide::{Unwritten, division};
use super::survey::Proposal;
use super::survey::{Level, Mark, Survey};
use super::trials::tester::Tester;
use crate::assignment::Validator;
use crate::changes::{ChangeKind, members};
use crate::judge::examine::changes::{with, without};
use crate::judge::examine::examiner::Examiner;
use crate::judge::key::yardstick::Division;
use crate::language::void_main;
use crate::model::ScoreBy;
use cases::CaseOracle;
use suspects::Focus;

/// Several parts that fail get half a budget each, and this many between them.
const MOST_BUDGETS: u64 = 3;
/// Wording is one error whatever it takes to fix, so it gets this part of the budget.
const PARTS_FOR_WORDING: u64 = 5;
/// Where each test has its own points, a fix changes no score, and gets this part of the budget.
const PARTS_FOR_LINES_ALONE: u64 = 2;
const MOST_WORDING_CHANGES: usize = 4;
/// Where a check has settled the score, only the line is still to be found.
const MOST_CHANGES_IN_A_MEMBER: usize = 3;

/// `wanted` leaves out each test that cannot guide a search. The `given_up` parts are not written.
pub fn propose<'a>(
    examiner: &mut Examiner<'a, '_>,
    tester: &mut Tester<'a>,
    (start, wanted): (&Survey, &[Level]),
    unwritten: &[Unwritten],
    given_up: Vec<usize>,
) -> Result<Proposal> {
    let changes = Rc::clone(&examiner.changes);
    let mut pool = changes.slips();
    let division = division(examiner.answer_key, examiner.index);
    let has_owners = examiner.exercise.has_owners();
    let stubs = Vec::from_iter(unwritten.iter().flat_map(|function| &function.stubs));
    if !has_owners && !stubs.is_empty() {
        pool.retain(|&it| {
            let candidate = &changes.list[it];
            // To fill in a stub is to supply the solution, however short that is.
            let is_in_a_stub = stubs.iter().any(|(source, bytes)| {
                candidate.source == *source && bytes.contains(&candidate.place())
            });
            // So is borrowing beside one, in a program that is only tested as a whole.
            let is_borrowed = candidate.change.kind == ChangeKind::Borrowed;
            !(is_in_a_stub || (is_borrowed && division.called.is_empty()))
        });
    }
    let mut budget = tester.bench.builds.prices().budget;
    // Each run then starts two programs, and the cases themselves take that much longer.
    if let Some(Validator::Interactor(_)) = examiner.exercise.validator {
        budget *= 3;
    }
    if examiner.context.assignment.rubric.by == ScoreBy::Tests {
        budget /= PARTS_FOR_LINES_ALONE;
    }
    let mut proposer = Proposer {
        division,
        examiner,
        tester,
        wanted,
        pool,
        budget,
        proposal: Proposal {
            survey: start.clone(),
            given_up,
            lucky: Vec::new(),
        },
    };
    if has_owners {
        proposer.mend_members()?;
    } else {
        proposer.mend_names()?;
        let names = unwritten.iter().map(|function| function.name.as_str());
        proposer.lend(&Vec::from_iter(names))?;
    }
    proposer.mend_unset_arrays()?;
    proposer.mend_logic()?;
    proposer.mend_wording()?;
    Ok(proposer.proposal)
}

struct Proposer<'p, 'a, 'm> {
    examiner: &'p mut Examiner<'a, 'm>,
    tester: &'p mut Tester<'a>,
    division: &'a Division,
    wanted: &'p [Level],
    pool: Vec<usize>,
    budget: u64,
    proposal: Proposal,
}

/// What one search is for.
struct Request<'r> {
    parts: &'r [usize],
    goal: &'r [Level],
    pool: &'r [usize],
    focus: Option<Focus>,
    most_changes: usize,
    budget: u64,
}

impl Proposer<'_, '_, '_> {
    fn counts(&self, test: usize) -> bool {
        let part = self.tester.yardstick.tests[test].part;
        self.wanted[test] > Level::ANY && !self.proposal.given_up.contains(&part)
    }

    /// The tests of some parts have to reach a level, and no other test may get worse.
    fn goal(&self, parts: &[usize], level: Level) -> Vec<Level> {
        let mut goal = self.proposal.survey.levels();
        for (index, test) in self.tester.yardstick.tests.iter().enumerate() {
            if !self.counts(index) {
                goal[index] = Level::ANY;
            } else if parts.contains(&test.part) {
                goal[index] = goal[index].max(level);
            }
        }
        goal
    }

    /// The parts with a test below this level.
    fn parts_below(&self, level: Level) -> Vec<usize> {
        let marks = &self.proposal.survey.marks;
        let is_below = |&test: &usize| self.counts(test) && marks[test].level < level;
        let mut parts = Vec::from_iter(0..self.division.parts.len());
        parts.retain(|&part| self.division.parts[part].tests.iter().any(is_below));
        parts
    }

    /// Searches on from a survey. What it finds takes the place of the proposal's patch.
    fn search(&mut self, start: &Survey, request: Request) -> Result<bool> {
        let until = self.tester.bench.spent() + request.budget;
        let mut oracle = CaseOracle {
            examiner: self.examiner,
            tester: self.tester,
            pool: request.pool,
            focus: request.focus,
            start,
            parts: request.parts,
        };
        let found = search::search(
            &mut oracle,
            start,
            request.goal,
            request.most_changes,
            until,
        )?;
        let Some(found) = found else {
            return Ok(false);
        };
        // Under a check, the count does not depend on which fix it is.
        let is_settled = |&part: &usize| self.division.parts[part].is_a_check();
        if found.may_be_luck && !request.parts.iter().all(is_settled) {
            self.proposal
                .lucky
                .extend(without(&found.patch, &start.patch));
        }
        self.adopt(found.patch, request.goal)
    }

    /// `goal` is what an ordinary build has confirmed. Where that leaves nothing to search for, no
    /// trial build is spent on a survey.
    fn adopt(&mut self, patch: Vec<usize>, goal: &[Level]) -> Result<bool> {
        let counted = Vec::from_iter((0..goal.len()).filter(|&test| self.counts(test)));
        let has_donors = !self.examiner.changes.donors(&patch).is_empty();
        let mut is_finished = !has_donors && counted.iter().all(|&test| goal[test] > Level::ANY);
        for &test in &counted {
            is_finished = is_finished
                && self.tester.ordinary_mark(self.examiner, &patch, test)? == Mark::RIGHT;
        }
        if is_finished {
            let survey = &mut self.proposal.survey;
            for test in counted {
                survey.marks[test] = Mark::RIGHT;
            }
            (survey.patch, survey.lines) = (patch, None);
            return Ok(true);
        }
        self.take(&patch)
    }

    /// Makes a patch the proposal's. False if it does not compile.
    fn take(&mut self, patch: &[usize]) -> Result<bool> {
        let Some(survey) = self.tester.survey(patch)? else {
            return Ok(false);
        };
        self.proposal.survey = survey;
        Ok(true)
    }

    /// Where checks name their members, a few builds show which members are at fault. Each donor is
    /// then narrowed to small changes, if any do as well.
    fn mend_members(&mut self) -> Result<()> {
        let parts = self.parts_below(Level::Values);
        let goal = self.goal(&parts, Level::Values);
        let until = self.tester.bench.spent() + self.budget;
        let survey = &self.proposal.survey;
        let offered = donors::all_in_order(self.tester, survey, &goal);
        let for_donors = until - self.budget / 2;
        self.proposal.survey = donors::supply(self.tester, survey, &goal, offered, for_donors)?;

        let changes = Rc::clone(&self.examiner.changes);
        let mut wholes = self.proposal.survey.patch.clone();
        wholes
            .retain(|&whole| matches!(changes.list[whole].change.kind, ChangeKind::WholeMember(_)));
        // One that a later donor has made needless must go first, or a fix could come to rely on it.
        let goal = self.goal(&[], Level::ANY);
        for donor in wholes.clone() {
            let fewer = without(&self.proposal.survey.patch, &[donor]);
            if let Some(survey) = self.tester.survey(&fewer)?.filter(|it| it.meets(&goal)) {
                self.proposal.survey = survey;
                wholes.retain(|&whole| whole != donor);
            }
        }
        for (done, &donor) in wholes.iter().enumerate() {
            let goal = self.goal(&[], Level::ANY);
            let own = self
                .tester
                .survey(&without(&self.proposal.survey.patch, &[donor]))?;
            let Some(own) = own.filter(|own| !own.meets(&goal)) else {
                continue;
            };
            let left = until.saturating_sub(self.tester.bench.spent());
            let member = changes.member_around(self.examiner.context.toolchain, donor);
            let request = Request {
                parts: &parts,
                goal: &goal,
                pool: &self.pool.clone(),
                focus: member.map(|member| Focus {
                    source: changes.list[donor].source,
                    bytes: member.range,
                }),
                most_changes: MOST_CHANGES_IN_A_MEMBER,
                budget: (left / (wholes.len() - done) as u64).min(self.budget / 3),
            };
            self.search(&own, request)?;
        }
        Ok(())
    }

    /// Gives a misspelt function its name, even if it has another mistake and so still fails.
    fn mend_names(&mut self) -> Result<()> {
        let changes = Rc::clone(&self.examiner.changes);
        let (mut patch, mut given) = (Vec::new(), Vec::new());
        for (number, candidate) in changes.list.iter().enumerate() {
            if let ChangeKind::Rename { wanted, .. } = &candidate.change.kind
                && self.division.called.contains(wanted)
                && !given.contains(&wanted)
                && changes.fits(&patch, number)
            {
                patch = with(&patch, &[number]);
                given.push(wanted);
            }
        }
        if !patch.is_empty() {
            self.take(&patch)?;
        }
        Ok(())
    }

    /// What such an array holds differs between a trial and an ordinary run, which would mislead the
    /// search. The proof drops any of these changes that the cases do not need.
    fn mend_unset_arrays(&mut self) -> Result<()> {
        let changes = Rc::clone(&self.examiner.changes);
        let mut patch = self.proposal.survey.patch.clone();
        for &change in &self.pool {
            let is_unset = changes.list[change].change.kind == ChangeKind::UnsetArray;
            if is_unset && changes.fits(&patch, change) {
                patch = with(&patch, &[change]);
            }
        }
        let crashes = |survey: &Survey| survey.answers.iter().filter(|it| it.is_none()).count();
        if patch != self.proposal.survey.patch
            && let Some(survey) = self.tester.survey(&patch)?
            // A roomy array may be too large for the stack.
            && crashes(&survey) <= crashes(&self.proposal.survey)
        {
            self.proposal.survey = survey;
        }
        Ok(())
    }

    /// Lends the solution's versions of these functions, where other parts pass only with them.
    fn lend(&mut self, names: &[&str]) -> Result<()> {
        let parts = self.parts_below(Level::Values);
        let mut offered = Vec::new();
        for (number, candidate) in self.examiner.changes.list.iter().enumerate() {
            let is_called = |name: &str| self.division.called.iter().any(|it| it == name);
            let name = candidate.supplied_member();
            if name.is_some_and(|name| names.contains(&name) && is_called(name)) {
                offered.push(number);
            }
        }
        if !parts.is_empty() && !offered.is_empty() {
            let goal = self.goal(&parts, Level::Values);
            let until = self.tester.bench.spent() + self.budget / 2;
            let survey = &self.proposal.survey;
            self.proposal.survey = donors::supply(self.tester, survey, &goal, offered, until)?;
        }
        Ok(())
    }

    /// Looks for the changes with which each part has the right values.
    fn mend_logic(&mut self) -> Result<()> {
        let mut parts = self.parts_below(Level::Values);
        let until = self.tester.bench.spent() + MOST_BUDGETS * self.budget;
        let mut budget = self.budget;
        if parts.len() > 1 {
            // One slip in what they share, such as a constructor, must not be mended once for each.
            if self.mend(&parts, 1, budget / 4)? {
                return Ok(());
            }
            budget /= 2;
        }
        // A function that others call runs less code than they do, and has to be mended first.
        parts.sort_by_cached_key(|&part| self.lines_run_by(part));
        // Two more than the rubric counts show that a program is well past that limit.
        let most = self.examiner.context.assignment.rubric.errors.clamp(2, 4) + 2;
        let mut unmended = Vec::new();
        for part in parts {
            let left = until.saturating_sub(self.tester.bench.spent());
            let patch = self.proposal.survey.patch.clone();
            if !self.mend(&[part], most, budget.min(left))? {
                self.lend_for(part)?;
                unmended.push((part, patch));
            }
        }
        // A part may have failed only for a mistake that a later part has shown.
        for (part, patch) in unmended {
            let left = until.saturating_sub(self.tester.bench.spent());
            if patch != self.proposal.survey.patch {
                self.mend(&[part], most, budget.min(left))?;
            }
        }
        // What is left may come from a function that is no part, but that their cases all call.
        if self.parts_below(Level::Values).len() > 1 && !self.examiner.exercise.has_owners() {
            let division = self.division;
            let mut shared = Vec::from_iter(division.called.iter().map(String::as_str));
            shared.retain(|name| {
                division
                    .parts
                    .iter()
                    .all(|part| part.function() != Some(name))
            });
            self.lend(&shared)?;
        }
        Ok(())
    }

    /// True if the parts have the right values afterwards.
    fn mend(&mut self, parts: &[usize], most_changes: usize, budget: u64) -> Result<bool> {
        let goal = self.goal(parts, Level::Values);
        let start = self.proposal.survey.clone();
        if start.meets(&goal) {
            return Ok(true);
        }
        let request = Request {
            parts,
            goal: &goal,
            pool: &self.pool.clone(),
            focus: self.focus_of(parts),
            most_changes,
            budget,
        };
        self.search(&start, request)
    }

    /// Gives up on a function that no small change mends, if other parts pass with a correct one.
    fn lend_for(&mut self, part: usize) -> Result<()> {
        let Some(function) = self.division.parts[part].function() else {
            return Ok(());
        };
        let before = self.proposal.survey.patch.len();
        self.proposal.given_up.push(part);
        self.lend(&[function])?;
        if self.proposal.survey.patch.len() == before {
            self.proposal.given_up.pop();
        }
        Ok(())
    }

    /// How many blocks a function's tests run. The checks keep the order of the settings.
    fn lines_run_by(&self, part: usize) -> usize {
        let part = &self.division.parts[part];
        match &self.proposal.survey.lines {
            Some(lines) if !part.is_a_check() => {
                let sizes = part.tests.iter().map(|&test| lines[test].len());
                sizes.max().unwrap_or_default()
            }
            _ => usize::MAX,
        }
    }

    fn focus_of(&self, parts: &[usize]) -> Option<Focus> {
        let [part] = parts else {
            return None;
        };
        let name = self.division.parts[*part].function()?;
        let changes = &self.examiner.changes;
        changes.own.iter().find_map(|&source| {
            let text = &changes.unit.sources[source].text;
            let mut all = members(self.examiner.context.toolchain, text).into_iter();
            let bytes = all.rfind(|member| member.name == name)?.range;
            Some(Focus { source, bytes })
        })
    }

    /// Looks for more changes, with which the parts that have the right values pass outright.
    fn mend_wording(&mut self) -> Result<()> {
        self.mend_void_main()?;
        let parts = without(
            &self.parts_below(Level::Right),
            &self.parts_below(Level::Values),
        );
        let goal = self.goal(&parts, Level::Right);
        let changes = Rc::clone(&self.examiner.changes);
        let mut texts = self.pool.clone();
        texts.retain(|&text| changes.list[text].change.kind == ChangeKind::Text);
        let start = self.proposal.survey.clone();
        // One change of any kind, such as a format, goes before several to the texts.
        let pool = self.pool.clone();
        for (pool, most_changes) in [
            (&texts, 1),
            (&pool, 1),
            (&texts, MOST_WORDING_CHANGES),
            (&pool, 2),
        ] {
            let request = Request {
                parts: &parts,
                goal: &goal,
                pool,
                focus: None,
                most_changes,
                budget: self.budget / PARTS_FOR_WORDING,
            };
            if start.meets(&goal) || self.search(&start, request)? {
                break;
            }
        }
        Ok(())
    }

    /// No trial shows the status that `void main` leaves, so that change is made without one.
    fn mend_void_main(&mut self) -> Result<()> {
        let changes = Rc::clone(&self.examiner.changes);
        let toolchain = self.examiner.context.toolchain;
        for &source in &changes.own {
            let Some(void) = void_main(toolchain, &changes.unit.sources[source].text) else {
                continue;
            };
            for (number, candidate) in changes.list.iter().enumerate() {
                let edit = &candidate.change.edits[0];
                let patch = &self.proposal.survey.patch;
                if (candidate.source, edit.range.start) == (source, void)
                    && edit.replacement.starts_with("int")
                    && changes.fits(patch, number)
                    && self.take(&with(patch, &[number]))?
                {
                    break;
                }
            }
        }
        Ok(())
    }
}
