//! Everything that goes into one run of a program. A case is a named one of these.

use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// Its standard input, in whole lines.
    pub typed: String,
    pub arguments: Vec<String>,
    /// What it finds in its working folder.
    pub files: Vec<DataFile>,
    pub entry: Entry,
}

impl Input {
    /// The program itself, with nothing but lines typed into it.
    pub fn typed(lines: impl Into<String>) -> Self {
        Self {
            typed: lines.into(),
            ..Self::default()
        }
    }
}

/// Where a run enters the student's code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Entry {
    /// Where the program itself starts.
    #[default]
    Main,
    /// Through the statements of a `.call` file.
    Calls(String),
    /// Through the test with this id in the exercise's suite.
    Test(String),
}

impl Entry {
    /// The calls, or the test's id.
    pub fn text(&self) -> &str {
        match self {
            Self::Main => "",
            Self::Calls(text) | Self::Test(text) => text,
        }
    }
}

/// A file in a run's working folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DataFile {
    /// Relative to that folder, with `/` between the parts.
    pub path: String,
    pub bytes: Arc<[u8]>,
}
