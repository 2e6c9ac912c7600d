//! Trials in Python. The runtime is sent the changed files, and forks for each run.

use super::library::COMMON_MODULES;
use crate::language::harness::Harness;
use crate::language::harness::dialect::{Dialect, Entrance, Prices, Selection};
use crate::model::BuildFile;
use crate::syntax::Grammar;

pub const MODULE: (&str, &str) = ("answer_key_trial", include_str!("answer_key_trial.py"));
const START: Entrance = ("_trial/trial_start.py", "trial_start");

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
    entrance: Some(START),
    entrance_of_suite: Some(START),
};

fn add_runtime(harness: &mut Harness) {
    let (module, text) = MODULE;
    harness.files.extend([
        BuildFile::source(&format!("_trial/{module}.py"), text),
        BuildFile::source(START.0, include_str!("trial_start.py")),
    ]);
    if harness.imports.is_empty() {
        harness.imports.extend(COMMON_MODULES.map(String::from));
    }
    harness.imports.push(module.to_owned());
}
