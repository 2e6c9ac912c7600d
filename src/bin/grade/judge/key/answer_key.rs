//! The answer to an input. It comes from the exercise's reference, and is remembered. A case's own
//! `.out` file replaces what the reference prints.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context as _, Result, anyhow};

use super::reference::{References, Reply};
use super::solution::Solution;
use super::yardstick::{Division, Yardstick};
use crate::assignment::{Assignment, Case, CheckedCase, View};
use crate::execute::Machine;
use crate::intake::Unit;
use crate::judge::compare::{calls, verdict};
use crate::judge::program::build::Built;
use crate::judge::program::builder::Builder;
use crate::judge::program::executable::Executable;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::model::{Entry, Input, Liberty, Manner};
use crate::text::digest;

/// Shrinking asks about many inputs, and a class of any size must not fill the memory with them.
const MOST_REMEMBERED_BYTES: usize = 32 << 20;

/// It is shared by all the threads that grade a class.
pub struct AnswerKey<'a> {
    pub assignment: &'a Assignment,
    pub machine: &'a Machine,
    pub solution: &'a Solution,
    references: References<'a>,
    /// Of each exercise's reference, found when it is first asked.
    manners: Vec<OnceLock<Result<Manner, String>>>,
    /// Of each exercise, made when a case first fails.
    pub divisions: Vec<OnceLock<Division>>,
    /// Of each exercise, made when a fix is first looked for.
    pub yardsticks: Vec<OnceLock<Result<Yardstick, String>>>,
    remembered: Mutex<Remembered>,
}

#[derive(Default)]
struct Remembered {
    replies: HashMap<Question, Reply>,
    bytes: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct Question {
    exercise: usize,
    driver: Vec<String>,
    input: Input,
    manner: Manner,
}

impl<'a> AnswerKey<'a> {
    pub fn new(assignment: &'a Assignment, machine: &'a Machine, solution: &'a Solution) -> Self {
        let exercises = || assignment.exercises.iter();
        Self {
            assignment,
            machine,
            solution,
            references: References::new(assignment, machine, solution),
            manners: exercises().map(|_| OnceLock::new()).collect(),
            divisions: exercises().map(|_| OnceLock::new()).collect(),
            yardsticks: exercises().map(|_| OnceLock::new()).collect(),
            remembered: Mutex::default(),
        }
    }

    /// For judging a unit's runs in an exercise.
    pub fn context<'u>(&self, exercise: usize, unit: &'u Unit) -> Context<'u>
    where
        'a: 'u,
    {
        Context::new(self.assignment, self.machine, exercise, unit)
    }

    /// Builds a unit for all the cases of an exercise.
    pub fn build(&self, exercise: usize, unit: &Unit) -> Result<Built<Executable>> {
        Builder::new(
            &self.context(exercise, unit),
            unit,
            self.solution.unit(exercise),
        )
        .build()
    }

    /// A case that nothing can answer is a fault in the assignment, and so an error.
    pub fn expected(&self, exercise: usize, view: &View, case: &Case) -> Result<Arc<Answer>> {
        let name = &self.assignment.exercises[exercise].name;
        let unanswered = || format!("the reference gives no answer to {name}/{}", case.name);
        let mut answer = Arc::default();
        if self
            .solution
            .asks_reference(self.assignment, exercise, case)
        {
            let reply = self
                .answer(exercise, view, &case.input)
                .with_context(unanswered)?;
            answer = reply
                .map_err(|reason| anyhow!(reason))
                .with_context(unanswered)?;
        }
        if let Some(output) = &case.expected {
            Arc::make_mut(&mut answer).output.clone_from(output);
        } else if matches!(case.input.entry, Entry::Calls(_)) && calls::may_be_noisy(&answer.output)
        {
            let all = self.answers_to_calls(exercise)?;
            let all = Vec::from_iter(all.iter().map(|answer| answer.output.as_str()));
            Arc::make_mut(&mut answer).output = calls::without_noise(&answer.output, &all);
        }
        Ok(answer)
    }

    fn answers_to_calls(&self, exercise: usize) -> Result<Vec<Arc<Answer>>> {
        let mut answers = Vec::new();
        for (view, case) in self.asked_cases(exercise) {
            if matches!(case.input.entry, Entry::Calls(_)) {
                answers.extend(self.answer(exercise, view, &case.input)?);
            }
        }
        Ok(answers)
    }

    /// The cases whose answers come from running the reference, each with its first view.
    fn asked_cases(&self, exercise: usize) -> Vec<(&'a View, &'a Case)> {
        let settings = &self.assignment.exercises[exercise];
        let mut asked = Vec::new();
        for (number, case) in settings.cases.iter().enumerate() {
            if (self.solution).asks_reference(self.assignment, exercise, case) {
                asked.push((&settings.check_of(number).views[0], case));
            }
        }
        asked
    }

    /// A digest of the answer to every case.
    pub fn digest_of_answers(&self) -> Result<String> {
        let mut digests = Vec::new();
        for (index, exercise) in self.assignment.exercises.iter().enumerate() {
            for check in &exercise.checks {
                for &case in &check.cases {
                    let answer = self.expected(index, &check.views[0], &exercise.cases[case])?;
                    digests.push(answer.digest());
                }
            }
        }
        Ok(digest(digests))
    }

    /// The manner in which the reference is run.
    pub fn manner(&self, exercise: usize) -> Result<Manner> {
        let found = self.manners[exercise]
            .get_or_init(|| (self.find_manner(exercise)).map_err(|error| format!("{error:#}")));
        found.clone().map_err(|reason| anyhow!(reason))
    }

    /// The reference gets each case's own bytes, and a solution's own tests are skipped. Either
    /// gives way only where the reference otherwise has no answer to some case.
    fn find_manner(&self, exercise: usize) -> Result<Manner> {
        let preferred = Manner {
            without_line_end: true,
            whole_file: false,
        };
        let mut candidates = vec![preferred];
        for liberty in Liberty::ALL {
            if self.is_subject_to(exercise, liberty) {
                let flipped = candidates.iter().map(|manner| manner.flipped(liberty));
                candidates.extend(Vec::from_iter(flipped));
            }
        }
        if candidates.len() == 1 {
            return Ok(preferred);
        }
        for manner in candidates {
            if self.answers_every_case(exercise, manner)? {
                return Ok(manner);
            }
        }
        // Its faults are then told as they show in the usual manner.
        Ok(Manner::default())
    }

    fn is_subject_to(&self, exercise: usize, liberty: Liberty) -> bool {
        let cases = self.asked_cases(exercise);
        let mut context = Context::without_program(self.assignment, self.machine, exercise);
        if let Some(unit) = self.solution.unit(exercise)
            && context.exercise.reference.is_none()
        {
            context = self.context(exercise, unit);
        }
        cases.iter().any(|(_, case)| liberty.affects(&case.input)) && context.is_subject_to(liberty)
    }

    fn answers_every_case(&self, exercise: usize, manner: Manner) -> Result<bool> {
        for (view, case) in self.asked_cases(exercise) {
            if self
                .answer_in(manner, exercise, view, &case.input)?
                .is_err()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The reference's answer with the opposite choice about a liberty, if it is another answer.
    pub fn other_answer(
        &self,
        exercise: usize,
        checked: CheckedCase,
        liberty: Liberty,
    ) -> Result<Option<Arc<Answer>>> {
        let settings = &self.assignment.exercises[exercise];
        let (check, case) = (
            &settings.checks[checked.check],
            &settings.cases[checked.case],
        );
        let is_asked = (self.solution).asks_reference(self.assignment, exercise, case);
        if !is_asked || !liberty.affects(&case.input) || !self.is_subject_to(exercise, liberty) {
            return Ok(None);
        }
        let (view, manner) = (&check.views[0], self.manner(exercise)?);
        let own = self.answer_in(manner, exercise, view, &case.input)?;
        let other = self.answer_in(manner.flipped(liberty), exercise, view, &case.input)?;
        Ok(match (own, other) {
            (Ok(own), Ok(other)) if !verdict::are_alike(check, &own, &other) => Some(other),
            _ => None,
        })
    }

    /// Whether a case's answer is right only for the file's own bytes, with no line end added.
    pub fn minds_line_end(&self, exercise: usize, checked: CheckedCase) -> Result<bool> {
        let other = self.other_answer(exercise, checked, Liberty::LineEnd)?;
        Ok(other.is_some() && self.manner(exercise)?.without_line_end)
    }

    /// The reference's reply to any input, remembered for the next time.
    pub fn answer(&self, exercise: usize, view: &View, input: &Input) -> Result<Reply> {
        self.answer_in(self.manner(exercise)?, exercise, view, input)
    }

    fn answer_in(
        &self,
        manner: Manner,
        exercise: usize,
        view: &View,
        input: &Input,
    ) -> Result<Reply> {
        let mut question = Question {
            exercise,
            driver: Vec::new(),
            input: input.clone(),
            manner: manner.for_input(input),
        };
        // Only the solution is run through a driver.
        if self.assignment.exercises[exercise].reference.is_none() {
            question.driver.clone_from(&view.driver);
        }
        if let Some(known) = self.remembered().replies.get(&question) {
            return Ok(known.clone());
        }
        let reply = self.references.run(exercise, view, input, manner)?;
        let mut remembered = self.remembered();
        if remembered.bytes < MOST_REMEMBERED_BYTES {
            let answer_bytes = reply.as_ref().map_or(0, |answer| answer.size());
            remembered.bytes += size_of::<Question>() + input.typed.len() + answer_bytes;
            remembered.replies.insert(question, reply.clone());
        }
        Ok(reply)
    }

    fn remembered(&self) -> MutexGuard<'_, Remembered> {
        self.remembered
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Always a new run.
    pub fn run_reference(&self, exercise: usize, view: &View, input: &Input) -> Result<Reply> {
        self.references
            .run(exercise, view, input, self.manner(exercise)?)
    }
}
