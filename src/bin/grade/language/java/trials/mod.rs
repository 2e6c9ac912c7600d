//! Trials in Java. A run starts in our class, which throws the switch and calls the program.

use super::runtime::JavaRuntime;
use crate::language::harness::Harness;
use crate::language::harness::dialect::{Dialect, Prices, Selection, Spelling};
use crate::syntax::Grammar;

pub const CLASS: &str = "AnswerKeyTrial";

pub const JAVA_RUNTIME: JavaRuntime = JavaRuntime {
    classes: &[(CLASS, include_str!("AnswerKeyTrial.java"))],
    stub: include_str!("stub/AnswerKeyTrial.java"),
};

pub const DIALECT: Dialect = Dialect {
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
    spelling: Some(Spelling {
        declarations: "",
        variant: "AnswerKeyTrial.variant",
        prefix: "AnswerKeyTrial.",
    }),
    add_runtime,
    adapt_flags: |flags, _needed| flags.retain(|flag| flag != "-Werror"),
    entrance: Some(("AnswerKeyTrial.java", CLASS)),
    entrance_of_suite: Some(("AnswerKeyTrial.java", "answerkey.AnswerKeyTrial")),
};

fn add_runtime(harness: &mut Harness) {
    // A suite's framework has its own copy.
    if harness.framework.is_none() {
        harness.files.extend(JAVA_RUNTIME.sources());
    }
}
