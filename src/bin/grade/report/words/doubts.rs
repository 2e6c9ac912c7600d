//! Why a score is provisional. The instructor reads what the grader suspects, and students read
//! only what it saw.

use super::{fixes, games, scores, unavailable};
use crate::model::{Liberty, Rubric};
use crate::referee::GameDoubt;
use crate::results::{Doubt, ExerciseResult, Findings, Refused};
use crate::score::{points_with_one_waived, scored};
use crate::text::list;

const MOST_STUBS: usize = 8;

pub fn for_instructor(doubt: &Doubt, exercise: &ExerciseResult, rubric: &Rubric) -> String {
    match doubt {
        Doubt::MayBeInOtherFiles { unused, refused } => {
            format!(
                "It was not found, but may be in one of these files: {}.",
                paths(unused, refused)
            )
        }
        Doubt::OtherCopyDiffers {
            graded,
            other,
            other_is_better,
        } => {
            let comparison = if *other_is_better { "better" } else { "worse" };
            format!("{graded} was graded. Another copy, {other}, would score {comparison}.")
        }
        Doubt::ManyCopies { count } => format!(
            "There are {count} or more different copies. Is this more than one student's work?"
        ),
        Doubt::UncertainEncoding(encoding) => format!(
            "Its source is not UTF-8, and was read as {encoding}. If that is wrong, \
             its errors may be ours."
        ),
        Doubt::NotAsHandedIn { files } => format!(
            "It may fail only because the grader could not use these files as they were handed \
             in: {}.",
            paths(files, &[])
        ),
        Doubt::RulesNotChecked { files } => format!(
            "It also uses these files, in which your rules were not checked: {}.",
            paths(files, &[])
        ),
        Doubt::Needs(what) => unavailable::for_instructor(what),
        Doubt::CompilesWithFix => compiles_with_fix(exercise, rubric),
        Doubt::NoAnswers if passes_a_case(&exercise.findings) => {
            "The program passes some easy cases, and gives no answer in those that test the real \
             work. It may refuse their input, or have one small mistake that stops them."
                .into()
        }
        Doubt::SameAnswerEveryTime if passes_a_case(&exercise.findings) => {
            "The program gives the same answer in all the cases that test the real work. It may be a \
             stub, or have one small mistake."
                .into()
        }
        Doubt::NoAnswers => "On every input, the program crashes, does not end or gives no answer. \
                             It may have one small mistake that stops everything, or it may be \
                             unfinished."
            .into(),
        Doubt::SameAnswerEveryTime => "The program gives the same answer to every input. It may \
                                       have one small mistake, or be a stub or a fixed answer."
            .into(),
        Doubt::OnlyExamplesRight => "The program is right only where the handout gives the \
                                     answer. Those answers may be written into it."
            .into(),
        Doubt::NoCasePasses => "The program passes none of the main cases. It may have one \
                                small mistake that they all show, or not be a solution."
            .into(),
        Doubt::AnswersWrittenIn => {
            let start = "The cases' answers seem to be written into the program, and it";
            match &exercise.findings.counterexample {
                Some(input) => format!("{start} differs from the solution on this input: {input}"),
                None => format!("{start} is wrong on other inputs like them."),
            }
        }
        Doubt::OnlyGivenCode(stubs) => format!(
            "The program may be the starter, untouched. These functions are not written, and the \
             others are the same as the solution's: {}.",
            list(stubs, MOST_STUBS)
        ),
        Doubt::NoFixFound => "No small changes make every case pass, so the score is an \
                              estimate."
            .into(),
        Doubt::FixMayBeLuck => "The changes shown make every case pass, but the program then \
                                still differs from the solution on other inputs."
            .into(),
        Doubt::MemberReplaced(member) => format!(
            "No small change was found, but it works with a correct {member}. That was counted \
             as one error, and may be more."
        ),
        Doubt::SharedMemberUnwritten(member) => format!(
            "{member} is not written, and the cases of other functions call it. It lost the share \
             of those cases, which may be too much for one function."
        ),
        Doubt::OutputVaries => "The program's output varies between runs of the same input. \
                                A case that it fails in any run was counted as failed."
            .into(),
        Doubt::ValueMayBeRight { check } => format!(
            "\"{check}\" was counted as failed, but the value may be right. It differs from the \
             solution's only in how an object keeps its data, or in a number very near zero."
        ),
        Doubt::DependsOn(Liberty::LineEnd) => {
            "A case's .in file has no line end after its last line. With one, the solution or this \
             program answers differently, and a case that was counted as failed would pass. If \
             the handout has that line end, add it to the file and grade again."
                .into()
        }
        Doubt::DependsOn(Liberty::TopLevel) => {
            "A case that was counted as failed passes or fails by whether the top-level statements \
             of the solution or of this program are run. If they set something up in the \
             solution, move that out of `main` and grade again."
                .into()
        }
        Doubt::OneErrorOverLimit { errors } => one_over_limit(*errors, exercise, rubric),
        Doubt::DoesNotFitSolution { file } => format!(
            "It does not compile with the solution's {file}, so its errors may come from the \
             student's own {file}."
        ),
        Doubt::BetterWithSolution { file } => format!(
            "It works better with the solution's {file} than with the student's own. \
             That was charged here, as one error."
        ),
        Doubt::Game(doubt) => games::doubt(*doubt),
        Doubt::Sentence(sentence) => sentence.clone(),
    }
}

/// Only the core cases show whether a program is an attempt, and it may answer others.
fn passes_a_case(findings: &Findings) -> bool {
    findings.cases_passed > Some(0)
}

/// Absent when the doubt is about how the grader counted, which a student can do nothing about.
pub fn for_students(doubt: &Doubt, findings: &Findings) -> Option<String> {
    let sentence = match doubt {
        Doubt::MayBeInOtherFiles { unused, refused } => {
            return Some(format!(
                "These files were not graded: {}.",
                paths(unused, refused)
            ));
        }
        Doubt::NotAsHandedIn { files } => {
            return Some(format!(
                "The grader could not use these files as you handed them in, which may be why \
                 your program fails: {}.",
                paths(files, &[])
            ));
        }
        Doubt::Needs(what) => return Some(unavailable::for_students(what)),
        Doubt::NoAnswers if passes_a_case(findings) => {
            "Your program passed some cases, but crashed, did not end or gave no answer in the main ones."
        }
        Doubt::SameAnswerEveryTime if passes_a_case(findings) => {
            "Your program printed the same answer in all of the main cases."
        }
        Doubt::NoAnswers => "On every input, your program crashed, did not end or gave no answer.",
        Doubt::SameAnswerEveryTime => "Your program printed the same answer for every input.",
        Doubt::OnlyExamplesRight => {
            "Your program is right for the handout's examples, but not for other inputs."
        }
        Doubt::OnlyGivenCode(stubs) => {
            return Some(format!(
                "These functions are not written yet: {}.",
                list(stubs, MOST_STUBS)
            ));
        }
        Doubt::NoFixFound => {
            "The grader found no small changes that make every case pass, so it could not count \
             the errors. The automatic score is an estimate."
        }
        Doubt::OutputVaries => {
            "Your program's output varies between runs of the same input. Look for random \
             numbers, the time, or a variable that is used before it has a value."
        }
        Doubt::Game(GameDoubt::DialogueNotUnderstood) => {
            "The grader could not follow the dialogue. Your program may be right, and only use \
             other words than the assignment does."
        }
        Doubt::Game(GameDoubt::NotFollowed) => games::NOT_FOLLOWED,
        Doubt::Game(GameDoubt::PlaysAnotherGame { played, asked }) => {
            return Some(games::other_rules(*played, *asked));
        }
        _ => return None,
    };
    Some(sentence.to_owned())
}

fn paths(unused: &[String], refused: &[Refused]) -> String {
    list(
        unused.iter().chain(refused.iter().map(|file| &file.path)),
        4,
    )
}

fn compiles_with_fix(exercise: &ExerciseResult, rubric: &Rubric) -> String {
    let findings = &exercise.findings;
    let mut sentences = "It does not compile, but would with one small change".to_owned();
    if let Some(found) = &findings.compile_fix
        && let Some(changes) = fixes::changes(&found.fix)
    {
        sentences += &format!(" at line {}: {changes}", found.fix[0].line);
    }
    if let Some(repaired) = &findings.with_compile_fix {
        let most = exercise.max_points;
        let then = scored(&exercise.name, most, (**repaired).clone(), rubric);
        let points = scores::points(then.score.points);
        let provisional = if then.score.needs_review {
            "a provisional "
        } else {
            ""
        };
        let verdict = scores::verdict(&then, rubric);
        sentences += &format!(". It would then get {provisional}{points}/{most} ({verdict})");
    }
    sentences + "."
}

fn one_over_limit(errors: usize, exercise: &ExerciseResult, rubric: &Rubric) -> String {
    let limit = rubric.errors;
    let most = exercise.max_points;
    let now = exercise.score.automatic_points.unwrap_or_default();
    let waived = points_with_one_waived(exercise, rubric);
    format!(
        "It has {errors} errors, one over the limit of {limit}. \
         Waiving one would raise {now}/{most} to {waived}/{most}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::findings;

    #[test]
    fn a_program_that_passes_a_case_is_not_said_to_answer_nothing() {
        let said = |failing| {
            let mut found = findings(failing, 4);
            found.cases_passed = Some(4 - failing);
            for_students(&Doubt::NoAnswers, &found).unwrap()
        };
        assert!(said(3).starts_with("Your program passed some cases"));
        assert!(said(4).starts_with("On every input"));
    }
}
