//! What a memory check found, why a C or C++ function cannot be called, and what a program needs
//! that this computer lacks.

use crate::model::{Location, MemoryFault, NativeCallError, Unavailable};

/// It follows "the program". For a leak, the place is where the memory was allocated.
pub fn memory_fault(fault: MemoryFault, place: Option<&Location>) -> String {
    let what = match fault {
        MemoryFault::Leak => "leaks memory: it never frees the memory that is allocated",
        MemoryFault::OutsideAllocation => "reads or writes outside the memory that it allocated",
        MemoryFault::OutsideArray => "reads or writes outside an array",
        MemoryFault::UseAfterFree => "uses memory that it has already freed",
        MemoryFault::UseAfterScope => "uses a local variable that no longer exists",
        MemoryFault::DoubleFree => "frees the same memory twice",
        MemoryFault::InvalidFree => "frees something that did not come from `malloc` or `new`",
        MemoryFault::MismatchedFree => {
            "frees memory in the wrong way (`malloc` needs `free`, `new` needs `delete`, \
             and `new[]` needs `delete[]`)"
        }
        MemoryFault::OverlappingCopy => "copies between two places that overlap",
        MemoryFault::NullPointer => "uses a null pointer",
        MemoryFault::StackOverflow => {
            "fills its stack (a recursion may have no end, or a local array may be too large)"
        }
        MemoryFault::InvalidAccess => "uses memory that is not its own",
    };
    match place {
        Some(place) => format!("{what} at {}:{}", place.file, place.line),
        None => what.to_owned(),
    }
}

/// It follows "the program cannot be tested:".
pub fn call_error(error: &NativeCallError) -> String {
    match error {
        NativeCallError::Missing(name) => {
            format!("it does not define `{name}`, which the test uses")
        }
        NativeCallError::NotPublic(name) => format!("`{name}` is not public, and the test uses it"),
        NativeCallError::WrongType(name) => {
            format!("`{name}` does not have the parameters or the return type that the test needs")
        }
        NativeCallError::WrongResult => {
            "one of its functions does not return the type that the test needs".into()
        }
    }
}

pub fn unavailable_for_instructor(unavailable: &Unavailable) -> String {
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
            "It imports `{module}`, which is not installed here and was not handed in. \
             If students may use it, install it and grade again."
        ),
    }
}

pub fn unavailable_for_students(unavailable: &Unavailable) -> String {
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
            "Your program imports `{module}`. That module is not among your files, \
             and the computer that graded your program does not have it."
        ),
    }
}
