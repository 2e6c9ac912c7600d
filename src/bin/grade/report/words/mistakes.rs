//! A mistake in one sentence.

use super::{call_errors, calls, games, native, suites, validators};
use crate::model::{Crash, GameRule, Mistake, Problem, WrongFile, WrongOutput};

/// It shows nothing of a hidden case, so both students and the instructor can read it.
pub fn summary(mistake: &Mistake) -> String {
    let check = &mistake.check;
    let says = mistake.says.as_deref();
    match (&mistake.problem, says) {
        (Problem::Sentence(sentence), _) => sentence.clone(),
        (Problem::InDependency { file }, _) => {
            format!("The program fails because of a mistake in the {file} that came with it.")
        }
        (_, Some(says)) if mistake.evidence.hidden => says.to_owned(),
        (_, None) if mistake.evidence.hidden => "The program fails a hidden case.".into(),
        (Problem::WrongOutput(_) | Problem::Objection(_), Some(says)) => says.to_owned(),
        (Problem::WrongOutput(wrong), None) => {
            format!("In \"{check}\", {}.", wrong_text(*wrong, "the output"))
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
    match crash {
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
        Crash::Exception(name) => match &mistake.evidence.location {
            Some(place) => format!("crashes with {name} at {}:{}", place.file, place.line),
            None => format!("crashes with {name}"),
        },
        Crash::NoMain(declaration) => format!("has no `{declaration}`"),
        Crash::MissingMember(message) => format!("cannot be tested: {message}"),
        Crash::CannotBeCalled(error) => format!("cannot be tested: {}", call_errors::reason(error)),
    }
}
