//! The one gate between what was found and what a student reads.
//!
//! A program can print, raise or return anything that it can read, and a compiler quotes whatever
//! it was given. So no text passes from a run or a build that had a secret in it, which is a hidden
//! case or the solution's code. Such a run's evidence is made anew from the few parts that the
//! program had no hand in, so a field that is added later stays out until it is named here.

use crate::model::{Crash, Unavailable};
use crate::results::{
    Attempt, CaseResult, Doubt, Evidence, ExerciseResult, Findings, Mistake, Problem,
};

const IN_PLACE_OF_A_COMPILERS_MESSAGE: &str = "The compiler's message is not shown, because this \
    build had the instructor's version of another exercise in it. Compile your own files to see it.";

/// A program chooses the name of its exception too.
const IN_PLACE_OF_AN_EXCEPTIONS_NAME: &str = "an exception";

/// The result, with only what its students may see.
pub fn for_students(exercise: &ExerciseResult) -> ExerciseResult {
    let mut shown = exercise.clone();
    let findings = &mut shown.findings;
    for mistake in &mut findings.mistakes {
        if mistake.evidence.hidden || mistake.evidence.with_solution {
            withhold_run(mistake);
        }
    }
    for case in findings.cases.iter_mut().filter(|case| case.hidden) {
        *case = CaseResult {
            passed: case.passed,
            hidden: true,
            ..CaseResult::default()
        };
    }
    // It may have been made from a hidden case.
    findings.counterexample = None;
    if findings.with_solution {
        withhold_build(findings);
    }
    // What a failing judge or reference says may quote a hidden case, or the answer.
    if let Attempt::GraderFailed(message) = &mut findings.attempt {
        message.clear();
    }
    shown
}

fn withhold_run(mistake: &mut Mistake) {
    let run = std::mem::take(&mut mistake.evidence);
    mistake.problem = without_text(&mistake.problem, run.hidden);
    if run.hidden {
        mistake.evidence.hidden = true;
        return;
    }
    mistake.evidence = Evidence {
        with_solution: true,
        arguments: run.arguments,
        data_files: run.data_files,
        // This is read from the student's own file, and only its number comes from the run.
        location: run.location,
        ..Evidence::default()
    };
    // What a referee or an interactor types depends on what the program has said.
    if run.by_referee {
        return;
    }
    mistake.evidence.input = run.input;
    // A part of an answer would pass for the whole.
    if run.calls.is_none() && run.omitted.is_none() {
        mistake.evidence.has_own_prompts = run.has_own_prompts;
        mistake.evidence.expected = match run.has_own_prompts {
            true => run.compared.map_or(String::new(), |parts| parts.expected),
            false => run.expected,
        };
    }
    mistake.evidence.calls = run.calls;
}

/// As much of a problem as can be said with no text that a program or a hidden case gave.
fn without_text(problem: &Problem, is_hidden: bool) -> Problem {
    match problem {
        Problem::WrongOutput(_)
        | Problem::WrongStatus { .. }
        | Problem::InDependency { .. }
        | Problem::Sentence(_) => problem.clone(),
        Problem::WrongFile { .. } if !is_hidden => problem.clone(),
        Problem::Crash(crash) => {
            crash_without_text(crash).map_or(Problem::Withheld, Problem::Crash)
        }
        Problem::Game {
            rule,
            violation,
            crash,
        } => Problem::Game {
            rule: *rule,
            violation: *violation,
            crash: crash.as_ref().and_then(crash_without_text),
        },
        _ => Problem::Withheld,
    }
}

fn crash_without_text(crash: &Crash) -> Option<Crash> {
    match crash {
        Crash::OutOfTime { .. }
        | Crash::OutOfMemory { .. }
        | Crash::TooMuchOutput
        | Crash::DiskFull { .. }
        | Crash::TooManyProcesses { .. }
        | Crash::Memory(_)
        | Crash::Refused(_)
        | Crash::Signal(_)
        | Crash::ExitStatus(_) => Some(crash.clone()),
        Crash::Exception(_) => Some(Crash::Exception(IN_PLACE_OF_AN_EXCEPTIONS_NAME.into())),
        _ => None,
    }
}

fn withhold_build(findings: &mut Findings) {
    if let Attempt::DoesNotCompile(message) = &mut findings.attempt {
        *message = IN_PLACE_OF_A_COMPILERS_MESSAGE.into();
    }
    if let Some(found) = &mut findings.compile_fix {
        found.message = IN_PLACE_OF_A_COMPILERS_MESSAGE.into();
    }
    findings.unfollowed = None;
    // These name a header or a module that a message spoke of.
    findings.doubts.retain(|doubt| {
        !matches!(
            doubt,
            Doubt::Needs(Unavailable::Header(_) | Unavailable::Dialect(_) | Unavailable::Module(_))
        )
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Turn;
    use crate::results::Repeat;
    use crate::results::samples::{class, findings};

    const CANARY: &str = "canary";

    fn exercise_that_says_it(hidden: bool, with_solution: bool) -> ExerciseResult {
        let mut found = findings(1, 3);
        let mistake = &mut found.mistakes[0];
        mistake.problem = Problem::Crash(Crash::Exception(CANARY.into()));
        let evidence = &mut mistake.evidence;
        (evidence.hidden, evidence.with_solution) = (hidden, with_solution);
        evidence.actual = CANARY.into();
        (evidence.expected, evidence.has_own_prompts) = (CANARY.into(), true);
        evidence.trace = vec![CANARY.into()];
        evidence.transcript = vec![Turn::Printed(CANARY.into())];
        evidence.repeat = Some(Repeat {
            commands: Vec::new(),
            program: Some(CANARY.into()),
        });
        class(vec![found]).submissions.remove(0).exercises.remove(0)
    }

    #[test]
    fn only_a_run_with_no_secret_in_it_keeps_what_the_program_said() {
        for (hidden, with_solution, canaries, has_input) in [
            (false, false, 6, true),
            (false, true, 0, true),
            (true, false, 0, false),
            (true, true, 0, false),
        ] {
            let shown = for_students(&exercise_that_says_it(hidden, with_solution));
            let text = serde_json::to_string(&shown.findings).unwrap();
            assert_eq!(text.matches(CANARY).count(), canaries, "{text}");
            assert_eq!(text.contains("2 3"), has_input, "{text}");
        }
    }
}
