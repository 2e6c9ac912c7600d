//! Trials in Python. The runtime is sent the changed files, and forks for each run.

use crate::language::harness::Harness;
use crate::language::harness::dialect::{Dialect, Prices, Selection};
use crate::model::BuildFile;
use crate::syntax::Grammar;

const FILE: &str = "_trial/answer_key_trial.py";

pub const DIALECT: Dialect = Dialect {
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
    spelling: None,
    add_runtime,
    adapt_flags: |_flags, _needed| {},
    entrance: Some((FILE, "answer_key_trial")),
    entrance_of_suite: Some((FILE, "answer_key_trial")),
};

fn add_runtime(harness: &mut Harness) {
    let runtime = BuildFile::source(FILE, include_str!("answer_key_trial.py"));
    harness.files.push(runtime);
}
