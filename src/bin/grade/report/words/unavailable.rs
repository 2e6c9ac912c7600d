//! What a program needs that this computer lacks.

use crate::model::{Forbidden, Unavailable};

pub fn for_instructor(unavailable: &Unavailable) -> String {
    match unavailable {
        Unavailable::NewerLanguage(version) => format!(
            "It seems to need {version} or later, which is newer than what was used here. \
             It may work on the student's computer. Install that version and grade again, \
             or set the score."
        ),
        Unavailable::Header(header) => format!(
            "It includes {header}, which belongs to another system. \
             It may work on the student's computer."
        ),
        Unavailable::Dialect(code) => format!(
            "It uses `{code}`, which only another system's compiler accepts. \
             It may work on the student's computer."
        ),
        Unavailable::Module(module) => format!(
            "It imports `{module}`, which Python cannot find here. \
             If it is a library that students may use, install it and grade again."
        ),
        Unavailable::Permission(what) => format!(
            "It tried to {}, and the sandbox refused. It may work on the student's computer.",
            forbidden(*what)
        ),
    }
}

pub fn for_students(unavailable: &Unavailable) -> String {
    match unavailable {
        Unavailable::NewerLanguage(version) => format!(
            "Your program seems to need {version} or later. It was graded with an older version."
        ),
        Unavailable::Header(header) => format!(
            "Your program includes {header}. That header is not standard, \
             and the computer that graded your program does not have it."
        ),
        Unavailable::Dialect(code) => format!(
            "Your program uses `{code}`. Some compilers accept that, \
             but the one that graded your program does not."
        ),
        Unavailable::Module(module) => format!(
            "Your program imports `{module}`. Python could not find that module beside your \
             program, or on the computer that graded it."
        ),
        Unavailable::Permission(what) => format!(
            "Your program tried to {}. The grader lets no program do that, \
             and this may be why yours fails here.",
            forbidden(*what)
        ),
    }
}

/// It follows "tried to".
pub fn forbidden(what: Forbidden) -> &'static str {
    match what {
        Forbidden::Socket => "open a network connection or another socket",
        Forbidden::OtherFile => "use a file outside its working folder",
        Forbidden::OtherProcess => "send a signal to a process that it did not start",
        Forbidden::SystemCall => "use an advanced service of the operating system",
    }
}
