//! How a language is compiled and run. `toolchains.toml` has the built-in ones.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::syntax::{Code, Grammar};
use crate::text::Pattern;

/// The key of the one toolchain that has drivers, stand-ins and a warm JVM.
pub(super) const JAVA: &str = "java";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toolchain {
    /// Of source files. A program starts in a file with one of these.
    pub extensions: Vec<String>,
    /// Of files that are only included.
    #[serde(default)]
    pub headers: Vec<String>,
    /// Prints the real path of the tool, for one that is reached through a shim.
    #[serde(default)]
    pub locate: Vec<String>,
    #[serde(default)]
    pub compile: Vec<String>,
    /// They go at the end of `compile` when an exercise has no flags of its own.
    #[serde(default)]
    pub default_flags: Vec<String>,
    /// Other ways to compile a program that is rejected, in the order in which they are tried.
    #[serde(default)]
    pub fallbacks: Vec<Fallback>,
    /// Prints warnings as GCC does, for a program that has compiled.
    #[serde(default)]
    pub warn: Vec<String>,
    pub run: Vec<String>,
    pub libraries: Option<Libraries>,
    #[serde(default)]
    pub environment: BTreeMap<String, String>,
    /// Paths that the tool reads outside its own and the system's folders. The last part may hold
    /// a `*`.
    #[serde(default)]
    pub read: Vec<String>,
    /// Whether programs get a terminal in place of pipes.
    #[serde(default)]
    pub terminal: bool,
    /// Memory that the runtime needs on top of the program's limit.
    #[serde(default)]
    pub runtime_mb: u32,
    /// Marks a file in which a program starts. Where there is a grammar, it is not needed.
    pub entry: Option<Pattern>,
    /// Captures the name of an uncaught exception on standard error, and then its message.
    pub exception: Option<Pattern>,
    pub out_of_memory: Option<Pattern>,
    pub out_of_threads: Option<Pattern>,
    /// What a student types to build and run a program.
    #[serde(default)]
    pub repeat: Vec<String>,
    /// What to tell someone who lacks the tool.
    pub install: Option<String>,
    /// Ubuntu's packages for it, which a Gradescope autograder installs.
    #[serde(default)]
    pub packages: Vec<String>,
    #[serde(skip)]
    pub built_in: bool,
    /// Its key in the settings, such as `cpp`.
    #[serde(skip)]
    pub name: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fallback {
    /// It is tried only when the compiler's output matches this.
    when: Pattern,
    /// It is not tried when that output matches this too.
    unless: Option<Pattern>,
    /// It is not tried when one of the exercise's own flags matches this.
    yields_to: Option<Pattern>,
    pub flags: Vec<String>,
}

impl Fallback {
    /// Whether it is worth trying, after the compiler was given these flags and printed this.
    pub fn may_help(&self, flags: &[String], output: &str) -> bool {
        let matches = |pattern: &Option<Pattern>, text: &str| {
            pattern
                .as_ref()
                .is_some_and(|pattern| pattern.is_match(text))
        };
        let is_overruled = flags.iter().any(|flag| matches(&self.yields_to, flag));
        self.when.is_match(output) && !matches(&self.unless, output) && !is_overruled
    }

    /// Its flags, after those of earlier fallbacks. A language has one standard at a time.
    pub fn added_to(&self, earlier: &[String]) -> Vec<String> {
        let is_standard = |flag: &String| flag.starts_with("-std=");
        let mut flags = earlier.to_vec();
        if self.flags.iter().any(is_standard) {
            flags.retain(|flag| !is_standard(flag));
        }
        flags.extend_from_slice(&self.flags);
        flags
    }
}

/// How to find the libraries that the instructor has installed, so that programs can use them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Libraries {
    /// Prints their folders, one on each line. It runs in the instructor's own environment.
    pub list: Vec<String>,
    /// The variable in which a program is given those folders.
    pub variable: String,
}

impl Toolchain {
    pub fn built_in() -> BTreeMap<String, Self> {
        let mut toolchains: BTreeMap<String, Self> =
            toml::from_str(include_str!("toolchains.toml"))
                .expect("the built-in toolchains are valid");
        for (name, toolchain) in &mut toolchains {
            toolchain.built_in = true;
            toolchain.name = name.clone();
        }
        toolchains
    }

    /// The grammar by which its files are read. That goes by its name, or else by its first
    /// extension.
    pub fn grammar(&self) -> Option<Grammar> {
        match (self.name.as_str(), self.extensions[0].as_str()) {
            (JAVA, _) | (_, "java") => Some(Grammar::Java),
            ("python", _) | (_, "py") => Some(Grammar::Python),
            ("cpp", _) | (_, "cpp" | "cc") => Some(Grammar::Cpp),
            ("c", _) | (_, "c") => Some(Grammar::C),
            ("rust", _) | (_, "rs") => Some(Grammar::Rust),
            _ => None,
        }
    }

    /// `None` when it has no grammar, or the text is too much work to parse.
    pub fn parse<'a>(&self, text: &'a str) -> Option<Code<'a>> {
        Code::parse(self.grammar()?, text)
    }

    /// The same, with its variables and their types.
    pub fn read<'a>(&self, text: &'a str) -> Option<Code<'a>> {
        Code::read(self.grammar()?, text)
    }

    pub fn is_c_family(&self) -> bool {
        self.grammar().is_some_and(Grammar::is_c_family)
    }

    /// What a student types to build and run a program, given what the placeholders stand for.
    pub fn commands_to_repeat(&self, sources: &[&str], file: &str, main: &str) -> Vec<String> {
        // A shell would take the end of `Outer$Inner` for a variable.
        let main = if main.contains('$') {
            format!("'{main}'")
        } else {
            main.to_owned()
        };
        let mut commands = Vec::new();
        for template in &self.repeat {
            let command = template
                .replace("{sources}", &sources.join(" "))
                .replace("{file}", file)
                .replace("{main}", &main);
            commands.push(command);
        }
        commands
    }

    /// Whether an assignment's drivers and stand-ins can be used with it.
    pub fn has_drivers(&self) -> bool {
        self.runs_on_jvm()
    }

    /// Whether it compiles to class files, which a warm JVM can run.
    pub fn runs_on_jvm(&self) -> bool {
        self.name == JAVA
    }

    /// The command whose presence stands for the whole toolchain's.
    pub fn tool(&self) -> &str {
        self.compile.first().unwrap_or(&self.run[0])
    }
}
