//! The ways in which the languages differ, as far as rules are concerned.

use crate::syntax::Grammar;

impl Grammar {
    /// Whether the arguments choose among functions of one name.
    pub fn has_overloads(self) -> bool {
        matches!(self, Self::Java | Self::Cpp)
    }

    /// Whether a method can name the other members of its class without `this` or `self`.
    pub fn has_implicit_this(self) -> bool {
        matches!(self, Self::Java | Self::Cpp)
    }

    /// Whether a token joins a name to what it is a member of.
    pub fn is_separator(self, token: &str) -> bool {
        matches!(token, "." | "::") || (token == "->" && self.is_c_family())
    }

    /// The part of the library whose names a program may use without importing them.
    pub fn prelude(self) -> &'static [&'static str] {
        match self {
            Self::Java => &["java", "lang"],
            Self::Python => &["builtins"],
            Self::C | Self::Cpp | Self::Rust => &["std"],
        }
    }

    /// Whether the library's strings or collections have a method of this name. A call of it on
    /// a value of unknown type may be theirs, even when the student has such a method too.
    pub fn is_library_method(self, name: &str) -> bool {
        let methods = match self {
            Self::Java => {
                "add addAll append charAt clear compareTo contains containsKey count equals \
                 filter forEach get hashCode indexOf insert isEmpty length map max min next peek \
                 poll pop print println push put remove replace reverse set size sort sorted \
                 split substring sum toString"
            }
            Self::Python => {
                "add append clear copy count discard extend find format get index insert items \
                 join keys lower pop read remove replace reverse sort split strip update upper \
                 values write"
            }
            Self::C | Self::Cpp => {
                "append at back begin clear contains count empty end erase find front get insert \
                 length merge pop pop_back push push_back remove replace reverse size sort swap top"
            }
            Self::Rust => {
                "clear clone cmp contains count eq find fmt get insert is_empty iter last len map \
                 max min next pop pow push remove replace rev reverse sort sqrt sum swap to_string"
            }
        };
        methods.split(' ').any(|method| method == name)
    }

    /// Whether a function of the library finds or runs code by a name that is only known then.
    pub fn is_reflection(self, name: &str) -> bool {
        let functions = match self {
            Self::Java => "forName getMethod getMethods getDeclaredMethod getDeclaredMethods",
            Self::Python => {
                "eval exec getattr globals vars __import__ __builtins__ import_module methodcaller"
            }
            Self::C | Self::Cpp | Self::Rust => "dlsym",
        };
        functions.split(' ').any(|function| function == name)
    }
}
