//! The ways in which a call of a student's function or method differs from the solution's.

use serde::{Deserialize, Serialize};

/// The first statement of a `.call` case that goes wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedCall {
    /// The statement, as the case has it.
    pub code: String,
    pub fault: CallFault,
}

/// Values are as the language's own prompt shows them, and exceptions are named by their types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallFault {
    WrongValue {
        expected: String,
        actual: String,
    },
    /// It differs only in a way in which a right value might, such as in a private field.
    DoubtfulValue {
        expected: String,
        actual: String,
    },
    /// One is a list and the other a tuple, for example.
    WrongType {
        expected: String,
        actual: String,
        expected_type: String,
        actual_type: String,
    },
    ReturnsNothing {
        expected: String,
    },
    /// It printed the value that it should have returned.
    PrintsInstead {
        printed: String,
        /// The value, where the text has more in it than that.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        expected: Option<String>,
    },
    /// It returned a value, and should have printed.
    ReturnsInstead {
        returned: String,
    },
    PrintsNothing,
    /// The function prints in some calls, and should not in this one.
    ShouldNotPrint,
    WrongPrinting,
    Raises {
        actual: String,
        /// The exception that was expected in its place, if any was.
        expected: Option<String>,
    },
    DoesNotRaise {
        expected: String,
    },
    Exits {
        status: i64,
        /// The status that was expected in its place, if the solution exits too.
        expected: Option<i64>,
    },
    DoesNotExit,
    /// The program has no function, class or member of this name.
    Missing {
        name: String,
        /// A name that the program has, and that is nearly the same.
        near: Option<String>,
    },
}

impl CallFault {
    /// The same for the same kind of fault, whatever the values are.
    ///
    /// Fingerprints are made of this, and stored decisions name those, so it must not change.
    pub fn code(&self) -> String {
        match self {
            Self::WrongValue { .. } | Self::DoubtfulValue { .. } | Self::WrongType { .. } => {
                "wrong value".into()
            }
            Self::ReturnsNothing { .. } | Self::PrintsInstead { .. } => "returns nothing".into(),
            Self::ReturnsInstead { .. } | Self::PrintsNothing => "prints nothing".into(),
            Self::ShouldNotPrint | Self::WrongPrinting => "wrong printing".into(),
            Self::Raises { actual, .. } => format!("raises {actual}"),
            Self::DoesNotRaise { .. } => "does not raise".into(),
            Self::Exits { .. } => "exits".into(),
            Self::DoesNotExit => "does not exit".into(),
            Self::Missing { name, .. } => format!("{name} is missing"),
        }
    }
}
