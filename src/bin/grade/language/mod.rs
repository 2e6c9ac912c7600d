//! All that is particular to a programming language. No other folder knows one by name, except
//! `execute/jvm/`, which keeps a JVM warm for Java's programs.
//!
//! A `Toolchain` says how a language is built and run, and a `Language` says how its source is
//! read. Reading goes from text to a `ParsedFile`, on the language's tree-sitter grammar, and from
//! that to an `Outline`: the few facts that are kept once the tree is dropped. Each language is
//! one file or folder here, and `plain` stands in where there is no grammar.
//!
//! | Files | What they are for |
//! |---|---|
//! | `toolchain`, `file_names`, `python_packages` | How a language is built and run, and which files are in it |
//! | `interface`, `outline`, `definitions`, `draft` | Reading and repairing any source |
//! | `java/`, `python`, `c_family`, `c_declarations`, `rust`, `plain` | The languages |
//! | `messages`, `warnings`, `traces` | Reading what compilers and runtimes print |
//! | `harness`, `calls/`, `suites/`, `python_library` | Our code around a student's, for calls and for tests |
//! | `trials/` | Builds in which many changes can be tried quickly |
//! | `logic` | How much a program works out, which tells a stub from an attempt |
//! | `code_tokens` | What is left of code when names, comments and layout are set aside |
//! | `clock` | Taking the sleeps out of a game, and varying its seed |
//! | `memory_check/` | The memory check for C and C++ |
//! | `portability/`, `chance` | Signs that a program needs another system, or uses chance |

mod c_declarations;
mod c_family;
pub mod calls;
mod chance;
mod clock;
mod code_tokens;
mod definitions;
mod draft;
mod file_names;
mod harness;
mod interface;
pub mod java;
mod logic;
pub mod memory_check;
mod messages;
mod outline;
mod plain;
pub mod portability;
mod python;
pub mod python_library;
pub mod python_packages;
mod rust;
pub mod suites;
mod toolchain;
pub mod traces;
pub mod trials;
mod warnings;

pub use c_family::{included_names, is_standard_header};
pub use chance::{CLOCK_WORDS, SIGNS_OF_CHANCE, may_vary_between_jvms};
pub use clock::{with_varied_seeds, without_the_clock};
pub use code_tokens::{CodeToken, TokenRole, code_tokens};
pub use draft::{Correction, Draft, Neighbour};
pub use file_names::{is_build_product, toolchain_for_file};
pub use harness::{Harness, Subject};
pub use interface::Language;
pub use java::JavaRuntime;
pub use java::drivers::{self, declared_classes};
pub use java::members::member_signatures;
pub use java::stand_ins::replace_member;
pub use logic::{logic_words, size_of_code, void_main, words_that_reach_outside};
pub use messages::{
    count_errors, exit_calls, first_compiler_message, missing_main, without_addresses,
};
pub use outline::{Outline, Start};
pub use python::declaring_utf8;
pub use toolchain::Toolchain;
pub use warnings::compiler_warnings;
