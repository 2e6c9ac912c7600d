//! The flags with which a runner builds a student's program in one language.

use serde_json::{Value, json};

use crate::language::Toolchain;
use crate::language::memory_check::is_sanitizer_flag;
use crate::syntax::Grammar;
use crate::text::regex;

/// The first is for GCC and the rest for Clang, whose newer versions refuse what once was a warning.
const LENIENT_C: [&str; 6] = [
    "-fpermissive",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
];
const LENIENT_CPP: [&str; 2] = ["-Wno-narrowing", "-Wno-register"];

const C_STANDARDS: [&[&str]; 2] = [&["-std=gnu17"], &["-std=gnu2x", "--include=stdbool.h"]];
/// The first is the compiler's own.
const CPP_STANDARDS: [&[&str]; 3] = [&[], &["-std=gnu++2a"], &["-std=gnu++2b"]];

/// `own` are the exercise's flags, if they were written for this language.
pub fn for_language(toolchain: &Toolchain, own: &[String]) -> Value {
    let mut flags = own.to_vec();
    // Many students' compilers have no sanitizer.
    flags.retain(|flag| !is_sanitizer_flag(flag));
    if flags.is_empty() {
        flags.clone_from(&toolchain.default_flags);
    }
    json!({ "flags": flags, "retries": retries(toolchain, &flags) })
}

/// The flags to add, in turn, for code that is refused. The exercise's own keep their force.
fn retries(toolchain: &Toolchain, flags: &[String]) -> Vec<Vec<&'static str>> {
    let (always, lenient, standards): (_, &[&str], &[&[&str]]) = match toolchain.grammar() {
        Some(Grammar::C) => ("-DANSWER_KEY_ANY_FORMAT", &LENIENT_C, &C_STANDARDS),
        Some(Grammar::Cpp) => ("--include=cstdint", &LENIENT_CPP, &CPP_STANDARDS),
        _ => return Vec::new(),
    };
    let has = |pattern: &regex::Regex| flags.iter().any(|flag| pattern.is_match(flag));
    let mut added = vec![always];
    if !has(regex!(r"^(-Werror|-pedantic-errors)$")) {
        added.extend(lenient);
    }
    if has(regex!(r"^(--?std\b|-ansi)")) {
        return vec![added];
    }
    let with_standard = |standard: &&[&'static str]| [&added[..], standard].concat();
    standards.iter().map(with_standard).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_c(own: &[&str]) -> Value {
        let own = Vec::from_iter(own.iter().map(|&flag| flag.to_owned()));
        for_language(&Toolchain::built_in()["c"], &own)
    }

    #[test]
    fn an_exercises_own_standard_and_strictness_are_kept() {
        let expected = json!({
            "flags": ["-std=c99", "-Werror"],
            "retries": [["-DANSWER_KEY_ANY_FORMAT"]],
        });
        assert_eq!(in_c(&["-std=c99", "-Werror"]), expected);
    }

    #[test]
    fn a_sanitizer_is_left_out_and_each_standard_is_tried() {
        let build = in_c(&["-fsanitize=address"]);
        assert_eq!(build["flags"], json!(["-w"]));
        assert_eq!(build["retries"].as_array().unwrap().len(), 2);
    }
}
