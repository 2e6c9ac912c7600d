//! The ways in which a Java class can differ from what a case's calls need, so that they do not
//! compile.

use serde::{Deserialize, Serialize};

/// A method or a constructor is written with the types of its parameters: `deposit(double)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum JavaMisfit {
    NoClass {
        class: String,
        /// A class that the student may have meant.
        similar: Option<String>,
        /// The suite's class in which the compiler took the name for a variable's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sought_in: Option<String>,
    },
    /// No method, constructor or field has this name and takes these arguments.
    NoMember {
        class: String,
        member: String,
        /// The members that the student may have meant.
        similar: Vec<String>,
    },
    Private {
        class: String,
        member: String,
    },
    NotStatic {
        member: String,
    },
    /// A method is given an argument of a type that it does not take.
    WrongParameter {
        name: String,
        given: String,
        /// The type of the parameter in that place.
        taken: String,
        declared: Vec<String>,
    },
    /// A method's value is of a type that the case cannot use. It may be `void`.
    WrongResult {
        name: String,
        found: String,
        needed: Option<String>,
    },
    NotASubtype {
        class: String,
        supertype: String,
    },
    /// Anything else, in the compiler's own words.
    Other {
        message: String,
    },
}
