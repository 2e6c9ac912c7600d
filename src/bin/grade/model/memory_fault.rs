//! What a memory check finds in a C or C++ program.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MemoryFault {
    Leak,
    OutsideAllocation,
    OutsideArray,
    UseAfterFree,
    /// A local variable is used after its function or its block has ended.
    UseAfterScope,
    DoubleFree,
    /// What is freed was never allocated.
    InvalidFree,
    /// Such as `delete` for what `new[]` made.
    MismatchedFree,
    /// A copy's source and destination overlap.
    OverlappingCopy,
    NullPointer,
    StackOverflow,
    /// Any other use of memory that is not the program's own.
    InvalidAccess,
}
