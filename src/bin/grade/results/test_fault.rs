//! How a test of the instructor's suite goes wrong, and how a suite itself can.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestFault {
    /// Its id, such as `test_add` or `AccountTest.deposit`.
    pub test: String,
    /// The framework's name for the parameters with which it failed. It may be empty.
    pub variant: String,
    /// The lines of the suite's statement that failed, if that is known.
    pub statement: Vec<String>,
    pub outcome: TestOutcome,
}

/// Any outcome but passing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TestOutcome {
    /// One of its assertions did not hold.
    Failed,
    /// An exception with this name ended it.
    Raised(String),
    /// The framework was told to skip it, or to stop.
    Skipped,
    /// It gave itself a score below its weight.
    Partial,
    /// The program ended the whole process, or tried to.
    Exited,
}

/// Why a suite cannot be trusted to grade, as its run on the solution shows.
#[derive(Debug, PartialEq)]
pub enum SuiteFlaw {
    /// The solution is in another language.
    OtherLanguage,
    /// With what the compiler or the framework said.
    DoesNotLoad(String),
    /// With the key of the last test that started, and what was printed as an error.
    DoesNotEnd {
        last: String,
        errors: String,
    },
    NoTests,
}
