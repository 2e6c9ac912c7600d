//! Trials in C and C++. The runtime is linked in, and forks the program for each run.

use crate::language::harness::dialect::{Dialect, Prices, Selection, Spelling};
use crate::model::BuildFile;
use crate::syntax::{Grammar, Node, Role};

pub const C: Dialect = Dialect {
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
    spelling: Some(Spelling {
        declarations: "extern int answer_key_variant; void answer_key_step(void); \
                       void answer_key_mark(int);\n#line 1\n",
        variant: "answer_key_variant",
        prefix: "answer_key_",
        pauses: "sleep usleep",
        has_block_values: false,
        can_switch_fields: false,
        before_condition: "!!",
        before_value,
        relax: |_node| Vec::new(),
    }),
    add_runtime: |harness| harness.files.push(runtime_file()),
    adapt_flags,
    entrance: None,
    entrance_of_suite: None,
};

pub const CPP: Dialect = Dialect {
    grammar: Grammar::Cpp,
    prices: Prices {
        build: 600_000,
        build_per_byte: 8,
        quick_run: 800,
        new_process: 8_000,
        thousand_steps: 30,
        budget: 14_000_000,
    },
    ..C
};

pub fn runtime_file() -> BuildFile {
    BuildFile::source("answer-key-trial.c", include_str!("answer-key-trial.c"))
}

/// A trial keeps the flags that decide what the code means, and has no warnings.
fn adapt_flags(flags: &mut Vec<String>, needed: &[String]) {
    let starts = ["-std=", "-O", "-D", "-fpermissive", "-Wno-", "--include="];
    for flag in needed {
        if starts.iter().any(|start| flag.starts_with(start)) {
            flags.push(flag.clone());
        }
    }
    flags.retain(|flag| !flag.starts_with("-pedantic"));
    flags.push("-w".into());
}

/// The value of an array or of a constant has to be known to the compiler, and the `(3)` of
/// `Stack stack(3);` is no value.
fn before_value(value: Node) -> Option<String> {
    let declaration = &value.code.text[value.parent().parent().start()..value.start()];
    let is_fixed = ["[", "static", "const"]
        .iter()
        .any(|sign| declaration.contains(sign));
    (!is_fixed && !value.is(Role::Arguments)).then(String::new)
}
