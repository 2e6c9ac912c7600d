//! How each language is built, entered and harnessed. What its code means is in `syntax/`.
//!
//! A `Toolchain` is the commands for a language, from `toolchains.toml` or from an assignment. The
//! rest of a language is its folder: `java/`, `python/`, `c/` (with C++) or `rust/`. Each gives a
//! `Language`, and `languages` is the one place that lists them. `plain` stands in for any other.
//!
//! The folders are made from `interface`, `outline`, `draft` and `harness/`. Other code reaches
//! them through `calls`, `suites/` and `trials/`. The remaining files read code or messages in the
//! same way for every language.

mod c;
pub mod calls;
mod chance;
mod clock;
mod code_tokens;
mod draft;
mod file_names;
mod harness;
mod interface;
pub mod java;
mod languages;
mod logic;
mod messages;
mod outline;
mod plain;
pub mod portability;
mod python;
mod rust;
pub mod suites;
mod toolchain;
pub mod traces;
pub mod trials;

pub use c::{
    compiler_warnings, included_names, is_standard_header, memory_check, runtimes as c_runtimes,
};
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
pub use python::{declaring_utf8, library as python_library, packages as python_packages};
pub use toolchain::Toolchain;
