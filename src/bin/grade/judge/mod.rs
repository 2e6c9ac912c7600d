//! From a submission's programs to its mistakes.

mod blame;
mod compare;
mod dependency;
mod evidence;
mod examiner;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod games;
mod kinship;
mod mend;
pub mod referee;
mod reference;
mod run;
mod shrink;
mod substance;
mod symptom;

use anyhow::Result;

pub use compare::difference;
pub use reference::References;

use crate::assignment::{Assignment, Exercise, View};
use crate::execute::{Allowance, Compilation, CompileFailure, Launch, Machine, Program, Session};
use crate::intake::{Plan, Unit};
use crate::language::first_compiler_message;
use crate::model::{CheckResult, ExerciseResult, Mistake, Requirement, Status};
use examiner::Examiner;
use run::Run;

/// Of the copies of one exercise in a submission, how many are graded.
const MOST_COPIES: usize = 4;

pub struct Judge<'a> {
    pub assignment: &'a Assignment,
    pub machine: &'a Machine,
    pub references: &'a References,
}

/// What was found in one program.
#[derive(Default)]
struct Findings {
    errors: Vec<Mistake>,
    checks: Vec<CheckResult>,
    no_solution: bool,
    /// With one, nothing was run.
    compiler_message: Option<String>,
    notes: Vec<String>,
    doubts: Vec<String>,
}

impl Findings {
    fn is_perfect(&self) -> bool {
        self.compiler_message.is_none() && self.errors.is_empty()
    }

    /// Lower is better, and equal is the same score.
    fn badness(&self) -> (bool, bool, usize) {
        (
            self.compiler_message.is_some(),
            self.no_solution,
            self.errors.len(),
        )
    }
}

/// An exercise with nothing found in it yet.
pub fn blank(exercise: &Exercise, status: Status, detail: Option<String>) -> ExerciseResult {
    ExerciseResult {
        name: exercise.name.clone(),
        max_points: exercise.points,
        status,
        detail,
        ..ExerciseResult::default()
    }
}

impl<'a> Judge<'a> {
    /// The findings for each exercise. They have no points yet.
    pub fn grade(&self, plan: &Plan) -> Result<Vec<ExerciseResult>> {
        let mut session = Session::new(self.machine);
        let together = self.build_together(plan)?;
        let mut results: Vec<ExerciseResult> = Vec::new();
        for (index, (exercise, copies)) in self
            .assignment
            .exercises
            .iter()
            .zip(&plan.copies)
            .enumerate()
        {
            let Some((unit, rivals)) = copies.split_first() else {
                let file = exercise
                    .file
                    .as_deref()
                    .map_or("No program".into(), |file| format!("No {file}"));
                results.push(blank(
                    exercise,
                    Status::Missing,
                    Some(format!("{file} was found.")),
                ));
                continue;
            };
            let dependency = exercise
                .depends_on
                .map(|on| (on, &results[on], plan.copies[on].first()));
            let mut found =
                self.with_dependency(&mut session, index, unit, together.as_ref(), dependency)?;
            for rival in rivals.iter().take(MOST_COPIES - 1) {
                let other = self.with_dependency(&mut session, index, rival, None, dependency)?;
                let (chosen, rival) = (&unit.sources[0].path, &rival.sources[0].path);
                found.notes.push(format!(
                    "There are different copies: {chosen} was graded, not {rival}."
                ));
                if other.badness() != found.badness() {
                    let comparison = if other.badness() < found.badness() {
                        "better"
                    } else {
                        "worse"
                    };
                    found.doubts.push(format!(
                        "Another copy, {rival}, would score {comparison} than {chosen}."
                    ));
                }
            }
            if copies.len() > MOST_COPIES {
                found.doubts.push(format!(
                    "There are {} or more different copies: is this one submission?",
                    copies.len()
                ));
            }
            if let Some(on) = exercise.depends_on.filter(|&on| plan.copies[on].len() > 1) {
                let copies = &plan.copies[on];
                let used = unit.sources[1..]
                    .iter()
                    .filter(|source| source.defines(&copies[0].main));
                found.notes.extend(
                    used.map(|source| {
                        format!("It was built with the nearest copy, {}.", source.path)
                    }),
                );
            }
            let status = if found.compiler_message.is_some() {
                Status::DoesNotCompile
            } else {
                Status::Perfect
            };
            let unchecked = exercise.unchecked.iter().filter(|_| status.was_run());
            results.push(ExerciseResult {
                errors: found.errors,
                checks: found.checks,
                no_solution: found.no_solution,
                notes: found.notes,
                doubts: found.doubts,
                requirements: unchecked
                    .map(|text| Requirement {
                        text: text.clone(),
                        cost: None,
                    })
                    .collect(),
                files: unit
                    .sources
                    .iter()
                    .map(|source| source.path.clone())
                    .collect(),
                ..blank(exercise, status, found.compiler_message)
            });
        }
        Ok(results)
    }

    /// Whether the model solution is still perfect with every stand-in in place of its own member.
    pub fn stand_ins_work(&self, index: usize) -> Result<bool> {
        let exercise = &self.assignment.exercises[index];
        let members = exercise.checks.iter().flat_map(|check| &check.members);
        let model = self
            .references
            .model(index)
            .filter(|_| members.clone().next().is_some());
        let Some(model) = model else { return Ok(true) };
        let Some(unit) = mend::mended(model, self.assignment, exercise, members) else {
            return Ok(false);
        };
        Ok(self
            .examine(&mut Session::new(self.machine), index, &unit, None)?
            .is_perfect())
    }

    /// One compilation for all the Java exercises, when they agree about every class and all compile.
    fn build_together(&self, plan: &Plan) -> Result<Option<Program>> {
        let Some(joint) = plan.joint_build() else {
            return Ok(None);
        };
        let build = built_or_message(self.machine.compile(joint.language, &joint.files)?).ok();
        Ok(build.map(|build| Program {
            build,
            file: String::new(),
            main: String::new(),
        }))
    }

    /// Builds a unit, unless `together` holds it already, and judges it.
    fn examine(
        &self,
        session: &mut Session<'a>,
        index: usize,
        unit: &Unit,
        together: Option<&Program>,
    ) -> Result<Findings> {
        let program = match together {
            Some(Program { build, .. }) => Ok(program(build.clone(), unit)),
            None => build(self.machine, unit)?,
        };
        match (program, &self.assignment.exercises[index].referee) {
            (Err(message), _) => Ok(Findings {
                compiler_message: Some(first_compiler_message(&message)),
                ..Findings::default()
            }),
            (Ok(program), Some(dialogue)) => {
                games::examine(self, session, index, dialogue, unit, &program)
            }
            (Ok(program), None) => {
                blame::examine(&mut Examiner::new(self, session, index, unit, program))
            }
        }
    }
}

/// The inner `Err` is the compiler's message.
pub fn build(machine: &Machine, unit: &Unit) -> Result<Result<Program, String>> {
    let mut built = built_or_message(machine.compile(unit.language(), &unit.files())?);
    if built.is_err() && !unit.spare.is_empty() {
        let all = Unit {
            sources: [&unit.sources[..], &unit.spare].concat(),
            ..unit.clone()
        };
        built = built_or_message(machine.compile(unit.language(), &all.files())?).or(built);
    }
    Ok(built.map(|build| program(build, unit)))
}

fn built_or_message(
    compilation: Compilation,
) -> Result<std::sync::Arc<crate::execute::Build>, String> {
    match compilation {
        Compilation::Built(build) => Ok(build),
        Compilation::Failed(CompileFailure::Rejected(message)) => Err(message),
        Compilation::Failed(CompileFailure::PastLimit(limit)) => {
            Err(format!("The compiler went past its limit on {limit:?}.").to_lowercase())
        }
    }
}

fn program(build: std::sync::Arc<crate::execute::Build>, unit: &Unit) -> Program {
    Program {
        build,
        file: unit.sources[0].name.clone(),
        main: unit.main.clone(),
    }
}

fn run_on(
    session: &mut Session,
    program: &Program,
    view: &View,
    input: &str,
    allowance: Allowance,
) -> Result<Run> {
    let allowance = Allowance {
        terminal: run::suits_a_terminal(input),
        ..allowance
    };
    let mut conversation = session.start(&Launch {
        program,
        driver: &view.driver,
        allowance,
    })?;
    if view.driver.is_empty() {
        Run::converse(&mut *conversation, input)
    } else {
        Run::piped(&mut *conversation, input)
    }
}
