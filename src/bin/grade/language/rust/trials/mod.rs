//! Trials in Rust. The runtime is a module at the end of the program's own file.

use crate::language::harness::Harness;
use crate::language::harness::dialect::{Dialect, Prices, Selection, Spelling};
use crate::syntax::Grammar;

pub const DIALECT: Dialect = Dialect {
    grammar: Grammar::Rust,
    selection: Selection::File,
    // Each run is a new process, as in a language that has no trials.
    prices: Prices::UNKNOWN,
    spelling: Some(Spelling {
        declarations: "",
        variant: "crate::answer_key_trial::variant()",
        prefix: "crate::answer_key_trial::",
        // `sleep` takes a `Duration`.
        pauses: "",
        has_block_values: true,
        can_switch_fields: false,
        before_condition: "",
        before_value: |_value| Some(String::new()),
        relax: |_node| Vec::new(),
    }),
    add_runtime,
    adapt_flags: |flags, _needed| flags.push("--cap-lints=allow".into()),
    entrance: None,
    entrance_of_suite: None,
};

fn add_runtime(harness: &mut Harness) {
    let module = include_str!("answer_key_trial.rs");
    let text = format!("\n#[allow(warnings)] mod answer_key_trial {{\n{module}}}\n");
    harness.files[0].bytes.extend(text.as_bytes());
}
