//! What a memory check found, and why a C or C++ function cannot be called.

use super::location::at;
use crate::model::{Location, MemoryFault, NativeCallError};
use crate::text::regex;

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
    format!("{what}{}", at(place))
}

/// It follows "the program cannot be tested:".
pub fn call_error(error: &NativeCallError) -> String {
    match error {
        // The compiler says the same when there is one for other types, or for no `const` object.
        NativeCallError::Missing(name) if regex!(r"^operator\W+$").is_match(name) => {
            format!("it has no `{name}` that takes the values that the test gives it")
        }
        NativeCallError::Missing(name) => {
            format!("it does not define `{name}`, which the test uses")
        }
        NativeCallError::NotPublic(name) => format!("`{name}` is not public, and the test uses it"),
        NativeCallError::WrongType(name) => {
            format!("`{name}` does not have the parameters or the return type that the test needs")
        }
        NativeCallError::NotConst(name) => {
            // Of a template's name, only the end of its parameters is left before the method.
            let name = name.rsplit(">::").next().unwrap_or(name);
            format!("the test calls `{name}` on a `const` object, but that method is not `const`")
        }
        NativeCallError::WrongResult => {
            "one of its functions does not return the type that the test needs".into()
        }
    }
}
