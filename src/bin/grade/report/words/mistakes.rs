//! A mistake in one sentence.

use super::games;
use crate::model::{Crash, GameRule, Mistake, Problem, WrongOutput};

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
        (Problem::WrongOutput(_), Some(says)) => says.to_owned(),
        (Problem::WrongOutput(wrong), None) => {
            format!("In \"{check}\", {}.", wrong_output(*wrong))
        }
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

fn wrong_output(wrong: WrongOutput) -> String {
    match wrong {
        WrongOutput::OnlySpacing => "the output differs in its spaces or blank lines".into(),
        WrongOutput::OnlyLetterCase => "the output differs in upper and lower case".into(),
        WrongOutput::Empty => "nothing is printed".into(),
        WrongOutput::StopsEarly => "the output stops too soon".into(),
        WrongOutput::GoesOn => "there is more output than expected".into(),
        WrongOutput::AtLine(line) => format!("line {line} of the output is wrong"),
        WrongOutput::Elsewhere => "the output is wrong".into(),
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
    }
}
