//! The languages whose syntax is known.

use super::tables::{Table, c, java, python, rust};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Java,
    Python,
    C,
    Cpp,
    Rust,
}

impl Grammar {
    pub fn table(self) -> &'static Table {
        match self {
            Self::Java => &java::JAVA,
            Self::Python => &python::PYTHON,
            Self::C => &c::C,
            Self::Cpp => &c::CPP,
            Self::Rust => &rust::RUST,
        }
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether the grammar has this word as a plain token, as it has most keywords.
    pub fn has_token(self, word: &str) -> bool {
        (self.table().language)().id_for_node_kind(word, false) != 0
    }
}
