//! The languages whose syntax is known.

use super::ParsedFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Java,
    Python,
    C,
    Cpp,
    Rust,
}

impl Grammar {
    pub fn tree_sitter(self) -> tree_sitter::Language {
        let language = match self {
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Cpp => tree_sitter_cpp::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
        };
        language.into()
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    pub fn parse(self, text: &str) -> Option<ParsedFile<'_>> {
        ParsedFile::parse(text, &self.tree_sitter())
    }
}
