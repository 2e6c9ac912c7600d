//! Grades a class: prepares each upload, runs those that the cache does not know, and puts the
//! results together.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::cache::Cache;
use super::cache_key::{cache_key, can_be_cached, shared_inputs_digest};
use super::prepared::Prepared;
use super::tools::find_tools;
use super::{ready, workers};
use crate::assignment::Assignment;
use crate::commands::terminal::while_saying;
use crate::execute::{Confinement, Machine, Options, Store, Tool};
use crate::intake::{self, Class, Plan, Roster, Upload};
use crate::judge::{AnswerKey, Solution};
use crate::model::Sources;
use crate::results::{Decisions, FORMAT, Findings, Note, Results};
use crate::text::digest;
use crate::{grading, score};

pub struct Grader<'a> {
    pub assignment: &'a Assignment,
    pub options: Options,
    pub cache: Option<Cache>,
    pub roster: Option<Roster>,
    /// The assignment is known to be ready, as one is that was exported.
    pub is_verified: bool,
}

/// It is told how many submissions are done, and how many there are to run.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// A submission's findings for each exercise, or the grader's own failure on it.
type Found = Result<Vec<Findings>>;

impl<'a> Grader<'a> {
    /// With no cache and no roster.
    pub fn new(assignment: &'a Assignment, options: Options) -> Self {
        Self {
            assignment,
            options,
            cache: None,
            roster: None,
            is_verified: false,
        }
    }

    /// The results of a class of one, to which no review has anything to add.
    pub fn grade_one(&mut self, upload: Upload) -> Result<Results> {
        let class = Class {
            uploads: vec![upload],
            set_aside: Vec::new(),
            origin: intake::Origin::Folders,
        };
        let (results, _sources) = self.grade(class, &Decisions::default(), &mut |_, _| {})?;
        Ok(results)
    }

    pub fn grade(
        &mut self,
        class: Class,
        decisions: &Decisions,
        progress: Progress,
    ) -> Result<(Results, Sources)> {
        let assignment = self.assignment;
        let mut prepared = Vec::new();
        for upload in class.uploads {
            prepared.push(Prepared::new(upload, assignment, self.roster.as_ref()));
        }
        let plans: Vec<&Plan> = prepared.iter().map(|submission| &submission.plan).collect();
        let findings = self.findings_for(&plans, progress)?;

        let mut submissions = Vec::new();
        let mut facts = Vec::new();
        let mut sources = Sources::new();
        for (submission, found) in prepared.into_iter().zip(findings) {
            let completed = submission.complete(found, assignment);
            sources.insert(completed.submission.id.clone(), completed.sources);
            facts.push(completed.facts);
            submissions.push(completed.submission);
        }
        let comparison = intake::compare_teams(&mut submissions, &facts, self.roster.as_ref());
        for (submission, notes) in submissions.iter_mut().zip(comparison.notes) {
            submission.notes.extend(notes.into_iter().map(Note::Team));
        }
        let mut results = Results {
            format: FORMAT,
            assignment: assignment.name.clone(),
            title: assignment.title.clone(),
            max_points: assignment.max_points(),
            rubric: assignment.rubric.clone(),
            fix_shown: assignment.fix_shown.unwrap_or_default(),
            late_work: None,
            sandboxed: self.options.confinement == Confinement::Full,
            submissions,
            absent: comparison.absent,
            set_aside: class.set_aside,
            similar: Vec::new(),
            unknown_in_decisions: Vec::new(),
        };
        score::apply(&mut results, decisions);
        Ok((results, sources))
    }

    /// The findings for each plan, from the cache or from running it. `Err` means that nothing
    /// could be run at all.
    fn findings_for(&mut self, plans: &[&Plan], progress: Progress) -> Result<Vec<Found>> {
        let assignment = self.assignment;
        self.cache.take_if(|_| !can_be_cached(assignment));
        let solution = Solution::new(assignment);
        let languages: Vec<BTreeSet<&str>> = plans
            .iter()
            .map(|plan| languages_for(plan, &solution, assignment))
            .collect();
        let mut tools = find_tools(assignment, languages.iter().flatten().copied())?;
        let shared_inputs = shared_inputs_digest(assignment, &solution, &self.options)?;

        let mut findings: BTreeMap<usize, Found> = BTreeMap::new();
        let mut keys = Vec::new();
        let mut pending = Vec::new();
        for (index, plan) in plans.iter().enumerate() {
            let key = cache_key(&shared_inputs, plan, &languages[index], &tools);
            if let Some(found) = self.cache.as_ref().and_then(|cache| cache.get(&key)) {
                findings.insert(index, Ok(found));
            } else {
                pending.push(index);
            }
            keys.push(key);
        }
        progress(0, pending.len());
        if pending.is_empty() {
            return Ok(findings.into_values().collect());
        }

        tools.retain(|name, _| {
            pending
                .iter()
                .any(|&index| languages[index].contains(&**name))
        });
        let mut verification = self.verification(&shared_inputs, &solution);
        if let Some(verification) = &mut verification {
            tools.append(&mut verification.tools);
        }
        self.options.jobs = self.options.jobs.min(pending.len());
        let start = || Machine::start(&assignment.machine_needs(), tools, &self.options);
        let machine = while_saying("Starting the compilers", start)?;
        let answer_key = AnswerKey::new(assignment, &machine, &solution);
        if let Some(Verification { key, .. }) = verification {
            ready::require(&answer_key)?;
            if let Some(store) = Store::lasting() {
                store.folder(&key, |_| Ok(()))?;
            }
        }
        // A faulty reference should stop the run, and not fail each student in turn.
        answer_key.digest_of_answers()?;

        let mut done = 0;
        let grade = |&index: &usize| grading::grade(&answer_key, plans[index]).map(abridged);
        let mut finished = |&index: &usize, found: Found| {
            if let (Some(cache), Ok(found)) = (&self.cache, &found) {
                cache.put(&keys[index], found);
            }
            findings.insert(index, found);
            done += 1;
            progress(done, pending.len());
        };
        if let [only] = &pending[..] {
            // A count of submissions would show no progress.
            let work = || workers::for_each(&[*only], 1, grade, &mut finished);
            while_saying("Running the cases, and looking for fixes", work);
        } else {
            workers::for_each(&pending, self.options.jobs, grade, finished);
        }
        Ok(findings.into_values().collect())
    }

    /// `None` when the assignment is known to be ready.
    fn verification(&self, shared_inputs: &str, solution: &Solution) -> Option<Verification> {
        // An assignment with no folder is a bundled one, which the project's own tests verify.
        if self.is_verified || self.assignment.folder.is_none() {
            return None;
        }
        let languages = solution.all_languages();
        // Where `.out` files give every answer, a class can be graded without the solution's tools.
        let tools = find_tools(self.assignment, languages.iter().copied()).ok()?;
        let key = digest([
            "ready",
            &cache_key(shared_inputs, &solution.plan, &languages, &tools),
        ]);
        let is_trusted = can_be_cached(self.assignment)
            && self.cache.as_ref().is_none_or(|cache| !cache.is_distrusted);
        let is_known = is_trusted && Store::lasting().is_some_and(|store| store.has(&key));
        (!is_known).then_some(Verification { key, tools })
    }
}

/// The check that an assignment is ready, where that still has to be made.
struct Verification {
    /// The user's cache folder remembers by this name that it was passed.
    key: String,
    tools: BTreeMap<String, Tool>,
}

fn abridged(mut all_findings: Vec<Findings>) -> Vec<Findings> {
    for findings in &mut all_findings {
        for mistake in &mut findings.mistakes {
            mistake.evidence.abridge();
        }
    }
    all_findings
}

/// The languages that grading a submission needs: its own, and those that give the answers.
fn languages_for<'a>(
    plan: &'a Plan,
    solution: &'a Solution,
    assignment: &Assignment,
) -> BTreeSet<&'a str> {
    let mut languages = solution.languages(assignment);
    languages.extend(
        plan.copies
            .iter()
            .flatten()
            .chain(&plan.strays)
            .map(|unit| unit.language()),
    );
    languages
}
