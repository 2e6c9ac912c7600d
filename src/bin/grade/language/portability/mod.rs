//! Tells when a program may fail here only because it was written somewhere else: for a newer
//! version of its language, for another system, or with a module that is not installed.
//!
//! `signs.toml` lists what to look for. A sign never gives points. It only asks a person to look.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Toolchain;
use crate::model::{Forbidden, Unavailable};
use crate::syntax::{Code, Grammar};
use crate::text::{Pattern, regex};

static SIGNS: LazyLock<BTreeMap<String, Vec<Sign>>> =
    LazyLock::new(|| toml::from_str(include_str!("signs.toml")).expect("the signs are valid"));

/// The standard modules that first courses use. A name close to one of these is a slip.
const STANDARD_MODULES: &str = "abc argparse array bisect calendar cmath collections copy csv \
    dataclasses datetime decimal doctest enum fractions functools heapq itertools json math \
    numbers operator os pathlib pickle pprint queue random re statistics string sys textwrap \
    time tkinter turtle typing unittest";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sign {
    message: Pattern,
    source: Option<Pattern>,
    #[serde(default)]
    parses: bool,
    means: Unavailable,
}

/// A file that was handed in.
pub struct NamedText<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// What the program needs and cannot have here, going by what its compiler or its runtime printed.
pub fn unavailable(
    toolchain: &Toolchain,
    printed: &str,
    sources: &[NamedText],
) -> Option<Unavailable> {
    if let Some(module) = missing_module(printed, sources) {
        return Some(Unavailable::Module(module.to_owned()));
    }
    let grammar = toolchain.grammar()?;
    let family = match grammar {
        Grammar::C | Grammar::Cpp => "c_family",
        Grammar::Java => "java",
        Grammar::Python => "python",
        Grammar::Rust => "rust",
    };
    for sign in &SIGNS[family] {
        let Some(found) = sign.message.captures(printed) else {
            continue;
        };
        if !sources.iter().any(|file| sign.fits(grammar, file.text)) {
            continue;
        }
        let group = found.get(1).map_or("", |group| group.as_str());
        // A message that the program made up while it ran could repeat the input of a hidden case.
        let is_quoted = matches!(sign.means, Unavailable::Header(_) | Unavailable::Dialect(_));
        if is_quoted && !sources.iter().any(|file| file.text.contains(group)) {
            continue;
        }
        return Some(match &sign.means {
            Unavailable::Header(name) => Unavailable::Header(name.replace("$1", group)),
            Unavailable::Dialect(code) => Unavailable::Dialect(code.replace("$1", group)),
            other => other.clone(),
        });
    }
    None
}

/// What was refused, if an exception's message is one of the sandbox's two errors.
pub fn refusal_in(message: &str) -> Option<Forbidden> {
    // A student may raise an exception with the same words, but not in the runtime's own form.
    let is_the_runtimes = regex!(
        r"\[Errno \d+\]|os error \d+|Os \{ code|system_error|^\w*(IO|Socket|File\w+|AccessDenied)Exception\b"
    );
    if !is_the_runtimes.is_match(message) {
        return None;
    }
    if message.contains("Function not implemented") {
        return Some(Forbidden::SystemCall);
    }
    // Java has a class for this error, and leaves its words out.
    let is_denied = regex!(r"Permission denied|^AccessDeniedException\b").is_match(message);
    is_denied.then_some(Forbidden::OtherFile)
}

/// Whether a refusal was of the runtime's own doing, and no harm to the program. A JVM tries a
/// socket as soon as a program uses `java.nio`, only to learn whether there is a network.
pub fn is_only_a_probe(toolchain: &Toolchain, refused: Forbidden, sources: &[NamedText]) -> bool {
    let uses_network = |file: &NamedText| regex!(r"\bjava\.net\b|Socket").is_match(file.text);
    refused == Forbidden::Socket && toolchain.runs_on_jvm() && !sources.iter().any(uses_network)
}

impl Sign {
    fn fits(&self, grammar: Grammar, text: &str) -> bool {
        if let Some(source) = &self.source
            && !source.is_match(text)
        {
            return false;
        }
        !self.parses || Code::parse(grammar, text).is_some_and(|file| !file.has_error())
    }
}

/// A module that could not be imported, unless that is the student's own slip.
fn missing_module<'a>(printed: &'a str, sources: &[NamedText]) -> Option<&'a str> {
    // Where the name has a dot, the package was found, and only the part after it is wrong.
    let found = regex!(r"ModuleNotFoundError: No module named '(\w+)'").captures(printed)?;
    let module = found.get(1)?.as_str();
    // A name that the program made up while it ran could repeat the input of a hidden case.
    if !sources.iter().any(|file| file.text.contains(module)) {
        return None;
    }
    let mut known_names = Vec::new();
    for file in sources {
        known_names.extend(file.name.trim_end_matches(".py").split('/'));
    }
    // Some systems install Python without a part of its library, such as `tkinter`.
    if STANDARD_MODULES.split(' ').all(|name| name != module) {
        known_names.extend(STANDARD_MODULES.split(' '));
    }
    let lowercase = module.to_lowercase();
    for name in known_names {
        if strsim::osa_distance(&lowercase, &name.to_lowercase()) <= 1 {
            return None;
        }
    }
    Some(module)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(language: &str, printed: &str, text: &str) -> Option<Unavailable> {
        let sources = [NamedText {
            name: "shapes.py",
            text,
        }];
        unavailable(&Toolchain::built_in()[language], printed, &sources)
    }

    fn newer(version: &str) -> Option<Unavailable> {
        Some(Unavailable::NewerLanguage(version.into()))
    }

    #[test]
    fn a_students_own_exception_is_no_refusal() {
        for (message, refusal) in [
            ("NotImplementedError: Function not implemented", None),
            ("ValueError: Permission denied", None),
            (
                "OSError: [Errno 38] Function not implemented",
                Some(Forbidden::SystemCall),
            ),
            (
                "FileNotFoundException: /a (Permission denied)",
                Some(Forbidden::OtherFile),
            ),
        ] {
            assert_eq!(refusal_in(message), refusal, "{message}");
        }
    }

    #[test]
    fn another_systems_header_or_function_is_named() {
        let printed = "a.c:2:10: fatal error: Windows.h: No such file or directory";
        let header = Unavailable::Header("Windows.h".into());
        assert_eq!(found("c", printed, "#include <Windows.h>"), Some(header));
        assert_eq!(found("c", printed, "int main() {}"), None);
        for printed in [
            "a.c:(.text+0x1f): undefined reference to `scanf_s'",
            "a.cpp:4:3: error: ‘scanf_s’ was not declared in this scope; did you mean ‘scanf’?",
            "a.c:4:3: error: implicit declaration of function ‘scanf_s’",
        ] {
            let dialect = Unavailable::Dialect("scanf_s".into());
            assert_eq!(
                found("cpp", printed, "scanf_s(f);"),
                Some(dialect),
                "{printed}"
            );
        }
        let slip = "a.c:1:10: fatal error: studio.h: No such file or directory";
        assert_eq!(found("c", slip, ""), None);
    }

    #[test]
    fn newer_syntax_is_told_from_a_slip_with_the_same_message() {
        let printed = "SyntaxError: f-string: unmatched '['";
        let nested_quotes = r#"print(f"{d["m"]}")"#;
        assert_eq!(
            found("python", printed, nested_quotes),
            newer("Python 3.12")
        );
        assert_eq!(found("python", printed, r#"print(f"{d[0}")"#), None);

        let printed = "A.java:1: error: class, interface, enum, or record expected";
        assert_eq!(found("java", printed, "void main() { }"), newer("Java 25"));
        let extra_brace = "class A { } public static void main(String[] a) { } }";
        assert_eq!(found("java", printed, extra_brace), None);
    }

    #[test]
    fn a_module_is_missing_unless_its_name_is_a_slip() {
        let import = |name: &str| {
            let printed = format!("ModuleNotFoundError: No module named '{name}'");
            found("python", &printed, &format!("import {name}"))
        };
        for name in ["numpy", "pandas", "tkinter", "msvcrt"] {
            assert_eq!(import(name), Some(Unavailable::Module(name.into())));
        }
        for name in ["maths", "Math", "radnom", "Shapes", "shape", "os.paths"] {
            assert_eq!(import(name), None, "{name}");
        }
    }
}
