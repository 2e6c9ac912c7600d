//! Why an assignment cannot grade, and what the instructor can do about it.

use crate::assignment::Assignment;
use crate::grading::Flaw;
use crate::text::list;

/// For a solution that fails, its report follows this.
pub fn flaw(flaw: &Flaw, assignment: &Assignment) -> String {
    let name = |exercise: &usize| &assignment.exercises[*exercise].name;
    match flaw {
        Flaw::NoAnswer(error) => error.clone(),
        Flaw::ReferenceVaries { exercise, case } => format!(
            "the reference is not deterministic: its answer to {}/{case} changes. If the \
             program is meant to use chance, give the exercise an `interactor` or a `judge`.",
            name(exercise)
        ),
        Flaw::EmptyProgramPasses { exercise } => format!(
            "an empty program passes every case of {}, so every submission would get full \
             marks. If students write functions or a class, call them from `.call` cases.",
            name(exercise)
        ),
        Flaw::SolutionFails { findings, .. } if findings.is_clean() => {
            "the model solution breaks one of its own rules".into()
        }
        Flaw::SolutionFails { .. } => "the model solution does not get full marks".into(),
        Flaw::OtherSolutionFails { name, .. } => {
            format!("solutions/{name} does not get full marks")
        }
        Flaw::OtherSolutionHasNoProgram { name } => {
            format!("solutions/{name} has no program for any exercise")
        }
        Flaw::ValidatorMissesCalls { exercise } => format!(
            "a `judge` or an `interactor` sees only what a program prints, and not the values of \
             the calls in {}. Have each case test the value, as in `sum(find_pair(5)) == 5`.",
            name(exercise)
        ),
        Flaw::ValidatorMissesFile { exercise, path } => format!(
            "a `judge` or an `interactor` sees only what a program prints, so nothing would check \
             the file {path} that {} writes. Test that file in an exercise of its own.",
            name(exercise)
        ),
        Flaw::StandInsFail { exercise } => {
            format!(
                "the model solution of {} fails with the stand-ins in it",
                name(exercise)
            )
        }
    }
}

pub fn unused_files(paths: &[String]) -> String {
    format!(
        "Nothing uses these files: {}. A program finds a data file only when it is in \
         provided/, or in the NAME.files/ folder of a case.",
        list(paths, 12)
    )
}

pub fn prompts_with_values(exercise: &str, [first, second]: &[String; 2]) -> String {
    format!(
        "Warning: the solution of {exercise} prompts with \"{first}\" in one case, and with \
         \"{second}\" in another. With `ignore_prompts`, a wrong number there passes. If it is an \
         answer, have the solution print it on a line of its own before the prompt."
    )
}
