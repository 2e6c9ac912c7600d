//! A mistake in one sentence.

use super::location::at;
use super::{call_errors, calls, games, native, suites, unavailable, validators};
use crate::language::exit_calls;
use crate::model::Crash;
use crate::referee::GameRule;
use crate::results::{Cause, Mistake, Problem, TestOutcome, WrongFile, WrongOutput};

/// It shows nothing of a hidden case, so both students and the instructor can read it.
pub fn summary(mistake: &Mistake) -> String {
    if let Cause::Unwritten(function) = &mistake.cause {
        return format!("`{function}` is not written yet.");
    }
    if let Some(finding) = known_cause(mistake) {
        return if mistake.evidence.hidden {
            format!("In a hidden case, {finding}.")
        } else {
            format!("In \"{}\", {finding}.", mistake.check)
        };
    }
    let says = mistake.says.as_deref();
    what_happened(mistake, says.filter(|_| check_fits(mistake)))
}

/// The instructor wrote a check's sentence and its hint for a wrong answer. They would mislead
/// about a mistake that is known to be something else.
pub fn check_fits(mistake: &Mistake) -> bool {
    let is_only_layout = matches!(
        mistake.problem,
        Problem::WrongOutput(WrongOutput::OnlySpacing | WrongOutput::OnlyLetterCase)
    );
    match mistake.cause {
        Cause::ExitStatus
        | Cause::VoidMain
        | Cause::Misspelt { .. }
        | Cause::MissingMember(_)
        | Cause::Unwritten(_) => false,
        _ if early_exit(mistake).is_some() => false,
        Cause::Wording => mistake.check_covers_wording,
        _ if is_only_layout => mistake.check_covers_wording,
        Cause::Unknown | Cause::Slip | Cause::WrongMember(_) => true,
    }
}

/// What went wrong, where the cause says that better than the output does.
fn known_cause(mistake: &Mistake) -> Option<String> {
    if let Some(call) = early_exit(mistake) {
        return Some(format!(
            "the program stops too soon, because `{call}` ends all of it"
        ));
    }
    let has_own_sentence = mistake.says.is_some() && mistake.check_covers_wording;
    Some(match (&mistake.cause, &mistake.problem) {
        (Cause::VoidMain, _) if mistake.evidence.has_other_errors => {
            "`void main` leaves the exit status to chance. Write `int main`, and return 0".into()
        }
        (Cause::ExitStatus, _) if mistake.evidence.has_other_errors => {
            "the program does not end with the exit status that it should".into()
        }
        (Cause::VoidMain, _) => "every value is right, but `void main` leaves the exit status to \
                                 chance. Write `int main`, and return 0"
            .into(),
        // These say which status it is.
        (Cause::ExitStatus, Problem::WrongStatus { .. }) if !mistake.evidence.hidden => {
            return None;
        }
        (Cause::ExitStatus, Problem::Crash(Crash::ExitStatus(status)))
            if !mistake.evidence.hidden =>
        {
            format!("every value is right, but the program ends with exit status {status}, not 0")
        }
        (Cause::ExitStatus, Problem::Crash(_)) if !mistake.evidence.hidden => return None,
        (Cause::ExitStatus, _) => "every value is right, but the exit status is not".into(),
        (Cause::Wording, _) if has_own_sentence => return None,
        (Cause::Wording, _) if mistake.evidence.has_other_errors => {
            "the wording or the layout of the output is wrong".into()
        }
        (Cause::Wording, Problem::WrongOutput(WrongOutput::OnlySpacing)) => {
            "every value is right, but the output differs in its spaces or blank lines".into()
        }
        (Cause::Wording, Problem::WrongOutput(WrongOutput::OnlyLetterCase)) => {
            "every value is right, but the output differs in letter case".into()
        }
        (Cause::Wording, _) => {
            "every value is right, but the wording or the layout of the output is not".into()
        }
        _ => return None,
    })
}

/// The call that ends the program, when the output is cut short and the fix takes that call out.
fn early_exit(mistake: &Mistake) -> Option<&str> {
    let is_cut_short = matches!(
        mistake.problem,
        Problem::WrongOutput(WrongOutput::Empty | WrongOutput::StopsEarly)
            | Problem::Crash(Crash::ExitStatus(_))
    );
    if !is_cut_short || matches!(mistake.cause, Cause::ExitStatus | Cause::VoidMain) {
        return None;
    }
    let mut fixes = mistake.fix.iter();
    if fixes.clone().any(|fix| !exit_calls(&fix.after).is_empty()) {
        return None;
    }
    fixes.find_map(|fix| exit_calls(&fix.before).first().copied())
}

fn what_happened(mistake: &Mistake, says: Option<&str>) -> String {
    let check = &mistake.check;
    match (&mistake.problem, says) {
        (Problem::Sentence(sentence), _) => sentence.clone(),
        (Problem::InDependency { file }, _) => {
            format!("The program fails because of a mistake in the {file} that came with it.")
        }
        (_, Some(says)) if mistake.evidence.hidden => says.to_owned(),
        (_, None) if mistake.evidence.hidden => "The program fails a hidden case.".into(),
        (Problem::WrongOutput(_) | Problem::Objection(_) | Problem::Withheld, Some(says)) => {
            says.to_owned()
        }
        (Problem::Withheld, None) => format!("The program fails \"{check}\"."),
        (Problem::WrongOutput(wrong), None) => {
            let name = match mistake.evidence.has_own_prompts {
                true => "the answer",
                false => "the output",
            };
            format!("In \"{check}\", {}.", wrong_text(*wrong, name))
        }
        (Problem::Objection(objection), None) => {
            format!("In \"{check}\", {}.", validators::objection(objection))
        }
        (Problem::WrongStatus { expected, actual }, _) => format!(
            "In \"{check}\", the program ends with exit status {actual}, but it should end with \
             {expected}."
        ),
        (Problem::WrongFile { path, how }, _) => {
            format!("In \"{check}\", {}.", wrong_file(path, *how))
        }
        (Problem::Call(call), says) => {
            let what_happened = calls::summary(call, mistake.evidence.location.as_ref());
            match says {
                Some(says) => format!("{says} {what_happened}"),
                None => what_happened,
            }
        }
        // A doctest is not found without its function.
        (Problem::Test(fault), None)
            if fault.outcome == TestOutcome::Skipped
                && matches!(mistake.cause, Cause::MissingMember(_)) =>
        {
            format!("The test \"{}\" cannot be run.", fault.test)
        }
        (Problem::Test(fault), None) => suites::summary(fault, mistake.evidence.location.as_ref()),
        (Problem::Test(_), Some(says)) => says.to_owned(),
        (Problem::Crash(how), Some(says)) => {
            format!(
                "{}: it {}.",
                says.trim_end_matches('.'),
                crash(how, mistake)
            )
        }
        (Problem::Crash(how), None) => {
            format!("In \"{check}\", the program {}.", crash(how, mistake))
        }
        (
            Problem::Game {
                rule,
                violation,
                crash: how,
            },
            _,
        ) => match how {
            None => format!("The program {}.", games::violation(*violation)),
            Some(how) if *rule == GameRule::RefusesIllegalMoves => {
                format!(
                    "After an illegal move, the program {}.",
                    crash(how, mistake)
                )
            }
            Some(how) if *rule == GameRule::StopsAtEndOfInput => {
                format!("When the input ends, the program {}.", crash(how, mistake))
            }
            Some(how) => format!("The program {}.", crash(how, mistake)),
        },
    }
}

/// `name` says which text it is.
fn wrong_text(wrong: WrongOutput, name: &str) -> String {
    match wrong {
        WrongOutput::OnlySpacing => format!("{name} differs in its spaces or blank lines"),
        WrongOutput::OnlyLetterCase => format!("{name} differs in letter case"),
        WrongOutput::Empty => "nothing is printed".into(),
        WrongOutput::StopsEarly => format!("{name} stops too soon"),
        WrongOutput::GoesOn => format!("{name} is longer than expected"),
        WrongOutput::AtLine(line) => format!("line {line} of {name} is wrong"),
        WrongOutput::Elsewhere => format!("{name} is wrong"),
    }
}

fn wrong_file(path: &str, how: WrongFile) -> String {
    match how {
        WrongFile::NotWritten => format!("the program does not write the file {path}"),
        WrongFile::OtherText(WrongOutput::Empty) => {
            format!("the file {path} is empty: check that the program closes it")
        }
        WrongFile::OtherText(wrong) => wrong_text(wrong, &format!("the file {path}")),
        WrongFile::OtherBytes => format!("the file {path} does not have the expected bytes"),
    }
}

/// It follows "the program".
fn crash(crash: &Crash, mistake: &Mistake) -> String {
    let is_from_the_end_of_input = matches!(
        crash,
        Crash::Exception(_) | Crash::OutOfTime { .. } | Crash::TooMuchOutput
    );
    match crash {
        // What becomes of it after that only follows from the end of the input.
        _ if mistake.evidence.asks_for_more && is_from_the_end_of_input => format!(
            "asks for more input after the last line{}",
            at(mistake.evidence.location.as_ref())
        ),
        Crash::OutOfTime { seconds } => format!("runs out of time (the limit is {seconds} s)"),
        Crash::OutOfMemory { megabytes } => {
            format!("runs out of memory (the limit is {megabytes} MB)")
        }
        Crash::TooMuchOutput => "keeps printing, and is stopped at the output limit".into(),
        Crash::DiskFull { megabytes } => format!("fills its disk (the limit is {megabytes} MB)"),
        Crash::TooManyProcesses { most } => {
            format!("starts too many processes or threads (the limit is {most})")
        }
        Crash::Memory(fault) => native::memory_fault(*fault, mistake.evidence.location.as_ref()),
        Crash::Signal(libc::SIGSEGV | libc::SIGBUS) => {
            "crashes with a segmentation fault: it uses memory that is not its own".into()
        }
        Crash::Signal(libc::SIGFPE) => {
            "crashes with an arithmetic fault, such as a division by zero".into()
        }
        Crash::Signal(libc::SIGABRT) => "aborts".into(),
        Crash::Signal(signal) => format!("is stopped by signal {signal}"),
        Crash::ExitStatus(status) => format!("ends with exit status {status}"),
        Crash::Exception(name) => format!(
            "crashes with {name}{}",
            at(mistake.evidence.location.as_ref())
        ),
        Crash::Refused(what) => format!(
            "stops{}, because the grader does not let it {}",
            at(mistake.evidence.location.as_ref()),
            unavailable::forbidden(*what)
        ),
        Crash::NoMain(declaration) => format!("has no `{declaration}`"),
        Crash::MissingMember(message) => format!("cannot be tested: {message}"),
        Crash::CannotBeCalled(error) => format!("cannot be tested: {}", call_errors::reason(error)),
    }
}
