//! The two things that the grader changes about a run, and the way to leave each as it was.

use serde::{Deserialize, Serialize};

use super::{Entry, Input};

/// Either change helps most programs, and breaks a few that are right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Liberty {
    /// A case whose file has no line end after its last line is typed with one.
    LineEnd,
    /// Calls and tests skip the top-level statements of a Python file that only try it out.
    TopLevel,
}

impl Liberty {
    pub const ALL: [Self; 2] = [Self::LineEnd, Self::TopLevel];

    pub fn affects(self, input: &Input) -> bool {
        match self {
            Self::LineEnd => input.lacks_line_end,
            Self::TopLevel => input.entry != Entry::Main,
        }
    }
}

/// How one program is run, on all its cases. The default takes both liberties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Manner {
    /// It gets the case's own bytes.
    pub without_line_end: bool,
    /// Its file is run from top to bottom, as its author would run it.
    pub whole_file: bool,
}

impl Manner {
    /// The same, but for the opposite choice about one liberty.
    pub fn flipped(mut self, liberty: Liberty) -> Self {
        match liberty {
            Liberty::LineEnd => self.without_line_end = !self.without_line_end,
            Liberty::TopLevel => self.whole_file = !self.whole_file,
        }
        self
    }

    /// Only as much of it as makes a difference to an input, so that equal runs have equal keys.
    pub fn for_input(self, input: &Input) -> Self {
        Self {
            without_line_end: self.without_line_end && Liberty::LineEnd.affects(input),
            whole_file: self.whole_file && Liberty::TopLevel.affects(input),
        }
    }

    /// The standard input that a program gets.
    pub fn typed(self, input: &Input) -> &str {
        match input.typed.strip_suffix('\n') {
            Some(own_bytes) if self.for_input(input).without_line_end => own_bytes,
            _ => &input.typed,
        }
    }
}
