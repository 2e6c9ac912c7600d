//! Why a case cannot be compiled against a program that compiles by itself.

use serde::{Deserialize, Serialize};

use super::{JavaMisfit, NativeCallError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallError {
    /// The exercise's calls or tests are in another language than the program.
    WrongLanguage,
    Native(NativeCallError),
    Java(JavaMisfit),
    /// With the compiler's first message.
    Compiler(String),
}
