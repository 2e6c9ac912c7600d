//! What each language's trials are written in, and what they cost.

use crate::language::Toolchain;
use crate::language::harness::Harness;
use crate::language::java::JavaRuntime;
use crate::model::BuildFile;
use crate::syntax::{Grammar, ParsedFile};

pub const JAVA_RUNTIME: JavaRuntime = JavaRuntime {
    classes: &[(
        Dialect::JAVA_CLASS,
        include_str!("runtime/AnswerKeyTrial.java"),
    )],
    stub: include_str!("runtime/stub/AnswerKeyTrial.java"),
};

/// A run that finds this file in its working folder takes its settings from there.
pub const SETTINGS_FILE: &str = ".answer-key-trial";

const C_DECLARATIONS: &str = "extern int answer_key_variant; void answer_key_step(void); \
                              void answer_key_mark(int);\n#line 1\n";

/// How a run is told which change to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    /// One process takes request after request, and forks for each. It also reads the file.
    Server,
    /// By its first arguments, which suits a warm JVM.
    Arguments,
    /// Only by [`SETTINGS_FILE`].
    File,
}

/// About how many microseconds each thing takes on an ordinary machine. They are never measured,
/// so a search goes equally far on a fast machine and on a busy one.
#[derive(Clone, Copy)]
pub struct Prices {
    pub build: u64,
    pub build_per_byte: u64,
    /// A run in a server or in a warm JVM.
    pub quick_run: u64,
    pub new_process: u64,
    pub thousand_steps: u64,
    /// All that one search may spend.
    pub budget: u64,
}

pub struct Dialect {
    pub(super) grammar: Grammar,
    pub selection: Selection,
    pub prices: Prices,
}

const C: Dialect = Dialect {
    grammar: Grammar::C,
    selection: Selection::Server,
    prices: Prices {
        build: 70_000,
        build_per_byte: 4,
        quick_run: 500,
        new_process: 6_000,
        thousand_steps: 8,
        budget: 3_500_000,
    },
};

const CPP: Dialect = Dialect {
    grammar: Grammar::Cpp,
    selection: Selection::Server,
    prices: Prices {
        build: 600_000,
        build_per_byte: 8,
        quick_run: 800,
        new_process: 8_000,
        thousand_steps: 30,
        budget: 14_000_000,
    },
};

const JAVA: Dialect = Dialect {
    grammar: Grammar::Java,
    selection: Selection::Arguments,
    prices: Prices {
        build: 80_000,
        build_per_byte: 6,
        quick_run: 2_500,
        new_process: 120_000,
        thousand_steps: 100,
        budget: 9_000_000,
    },
};

const PYTHON: Dialect = Dialect {
    grammar: Grammar::Python,
    selection: Selection::Server,
    prices: Prices {
        build: 60_000,
        build_per_byte: 0,
        quick_run: 5_000,
        // It is a fork of one that has started.
        new_process: 6_000,
        thousand_steps: 400,
        budget: 5_000_000,
    },
};

const RUST: Dialect = Dialect {
    grammar: Grammar::Rust,
    selection: Selection::File,
    prices: Prices {
        build: 300_000,
        build_per_byte: 25,
        quick_run: 6_000,
        new_process: 6_000,
        thousand_steps: 30,
        budget: 12_000_000,
    },
};

impl Prices {
    /// For a language whose changes are each built and run in the ordinary way.
    pub const UNKNOWN: Self = RUST.prices;

    /// Every run gets the steps that cost half of what starting it does.
    pub fn least_fuel(&self) -> u64 {
        500 * self.quick_run / self.thousand_steps
    }

    /// No run gets more steps than cost a tenth of the budget.
    pub fn most_fuel(&self) -> u64 {
        100 * self.budget / self.thousand_steps
    }
}

impl Dialect {
    /// `None` for a language with no grammar.
    pub fn of(toolchain: &Toolchain) -> Option<&'static Self> {
        Some(match toolchain.syntax()? {
            Grammar::C => &C,
            Grammar::Cpp => &CPP,
            Grammar::Java => &JAVA,
            Grammar::Python => &PYTHON,
            Grammar::Rust => &RUST,
        })
    }

    /// An interpreter needs no switch and no meter in the text: each run is sent the changed files.
    pub fn is_interpreted(&self) -> bool {
        self.grammar == Grammar::Python
    }

    /// The flags for a trial, from the exercise's own and those that the program needed.
    pub fn flags(&self, of_exercise: &[String], needed: &[String]) -> Vec<String> {
        let mut flags = of_exercise.to_vec();
        match self.grammar {
            Grammar::C | Grammar::Cpp => {
                let starts = ["-std=", "-O", "-D", "-fpermissive", "-Wno-", "--include="];
                let matters = |flag: &&String| starts.iter().any(|start| flag.starts_with(start));
                flags.extend(needed.iter().filter(matters).cloned());
                flags.retain(|flag| !flag.starts_with("-pedantic"));
                flags.push("-w".into());
            }
            Grammar::Java => flags.retain(|flag| flag != "-Werror"),
            Grammar::Rust => flags.push("--cap-lints=allow".into()),
            Grammar::Python => {}
        }
        flags
    }

    /// Adds our runtime to a build.
    pub fn add_runtime(&self, harness: &mut Harness) {
        let source = BuildFile::source;
        match self.grammar {
            Grammar::C | Grammar::Cpp => harness.files.push(source(
                "answer-key-trial.c",
                include_str!("runtime/answer-key-trial.c"),
            )),
            // The framework has its own copy.
            Grammar::Java if harness.framework.is_some() => {}
            Grammar::Java => harness.files.extend(JAVA_RUNTIME.sources()),
            Grammar::Python => harness.files.push(source(
                "_trial/answer_key_trial.py",
                include_str!("runtime/answer_key_trial.py"),
            )),
            Grammar::Rust => {
                let module = include_str!("runtime/answer_key_trial.rs");
                let text = format!("\n#[allow(warnings)] mod answer_key_trial {{\n{module}}}\n");
                harness.files[0].bytes.extend(text.as_bytes());
            }
        }
    }

    /// The file and the class in which a run starts, where that is in our runtime. The program's
    /// own file or class is then an argument.
    pub fn start(&self, is_of_a_suite: bool) -> Option<(&'static str, &'static str)> {
        match self.grammar {
            Grammar::Java if is_of_a_suite => {
                Some(("AnswerKeyTrial.java", "answerkey.AnswerKeyTrial"))
            }
            Grammar::Java => Some(("AnswerKeyTrial.java", Self::JAVA_CLASS)),
            Grammar::Python => Some(("_trial/answer_key_trial.py", "answer_key_trial")),
            Grammar::C | Grammar::Cpp | Grammar::Rust => None,
        }
    }

    pub const JAVA_CLASS: &str = "AnswerKeyTrial";

    /// Whether what a variable holds before it is given a value is a matter of chance.
    pub fn has_unset_memory(&self) -> bool {
        matches!(self.grammar, Grammar::C | Grammar::Cpp)
    }

    pub(super) fn parse<'a>(&self, text: &'a str) -> Option<ParsedFile<'a>> {
        self.grammar.parse(text)
    }

    /// What a file needs in front, to use the runtime. Its lines keep their numbers.
    pub(super) fn declarations(&self) -> &'static str {
        match self.grammar {
            Grammar::C | Grammar::Cpp => C_DECLARATIONS,
            _ => "",
        }
    }

    /// The expression for the number of the change that is being tried.
    pub(super) fn variant(&self) -> &'static str {
        match self.grammar {
            Grammar::Java => "AnswerKeyTrial.variant",
            Grammar::Rust => "crate::answer_key_trial::variant()",
            _ => "answer_key_variant",
        }
    }

    /// What the names of the runtime's `step` and `mark` start with.
    pub(super) fn prefix(&self) -> &'static str {
        match self.grammar {
            Grammar::Java => "AnswerKeyTrial.",
            Grammar::Rust => "crate::answer_key_trial::",
            _ => "answer_key_",
        }
    }
}
