//! What a program needs that its author's computer may have had, and this one lacks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unavailable {
    /// The version of its language that it needs at least, such as `Java 25`.
    NewerLanguage(String),
    /// A header of another system, such as `conio.h`.
    Header(String),
    /// Code that only another system's compiler accepts, such as `scanf_s`.
    Dialect(String),
    /// A module that is not installed, such as `numpy`.
    Module(String),
    /// Leave to do something that the sandbox refused.
    Permission(Forbidden),
}

/// What the sandbox has to refuse, though an honest program may try it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Forbidden {
    Socket,
    /// To use a file outside its working folder.
    OtherFile,
    /// To signal a process that it did not start.
    OtherProcess,
    /// Any other request to the system.
    SystemCall,
}
