//! All that is particular to a programming language. No other folder knows one by name.
//!
//! A `Toolchain` says how a language is built and run, and a `Language` says how its source is
//! read. Reading goes from text to a `ParsedFile`, on the language's tree-sitter grammar, and from
//! that to an `Outline`: the few facts that are kept once the tree is dropped. Each language is
//! one file or folder here, and `plain` stands in where there is no grammar.

mod c_declarations;
mod c_family;
pub mod calls;
mod chance;
mod definitions;
mod draft;
mod harness;
mod interface;
mod java;
pub mod memory_check;
mod messages;
mod outline;
mod plain;
pub mod portability;
mod python;
pub mod rules;
mod rust;
pub mod suites;
mod syntax;
mod toolchain;
mod warnings;

pub use chance::{CLOCK_WORDS, RANDOM_WORDS};
pub use draft::{Draft, Neighbour};
pub use harness::{Harness, Subject};
pub use interface::Language;
pub use java::drivers::{self, declared_classes};
pub use java::members::{Method, member_signatures, methods};
pub use java::stand_ins::replace_member;
pub use messages::{count_errors, first_compiler_message, missing_main, without_addresses};
pub use outline::{Outline, Start};
pub use syntax::words;
pub use toolchain::Toolchain;
pub use warnings::compiler_warnings;
