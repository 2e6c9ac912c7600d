//! Why a case cannot be compiled against a C or C++ program.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NativeCallError {
    /// The program does not define this function, type or member.
    Missing(String),
    NotPublic(String),
    /// This function's parameters, or its result, are not those that the case needs.
    WrongType(String),
    /// The case calls this method on a `const` object, and the method is not `const`.
    NotConst(String),
    /// The case cannot use what a function returns. The compiler does not say which function.
    WrongResult,
}
