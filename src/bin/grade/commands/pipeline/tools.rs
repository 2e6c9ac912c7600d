//! Finds the compilers and interpreters that a command needs, and starts a machine with them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::assignment::Assignment;
use crate::commands::terminal::while_saying;
use crate::execute::{Confinement, Machine, Options, Tool};
use crate::language::python_packages;

/// The options for running one submission. `secrets` are paths that its programs must not read.
pub fn options_for_one(confinement: Confinement, secrets: Vec<PathBuf>) -> Options {
    Options {
        confinement,
        fresh: false,
        jobs: 1,
        secrets,
    }
}

/// The installed tool for each of these languages.
pub fn find_tools<'a>(
    assignment: &Assignment,
    languages: impl IntoIterator<Item = &'a str>,
) -> Result<BTreeMap<String, Tool>> {
    let mut tools = BTreeMap::new();
    for language in languages {
        if !tools.contains_key(language) {
            let mut tool = Tool::find(language, &assignment.toolchains[language])?;
            python_packages::require(&tool.toolchain, &assignment.packages())?;
            for suite in assignment.suites() {
                if suite.framework.language() == language {
                    suite.find_framework(&mut tool.toolchain)?;
                }
            }
            tools.insert(language.to_owned(), tool);
        }
    }
    Ok(tools)
}

pub fn start_machine<'a>(
    assignment: &Assignment,
    languages: impl IntoIterator<Item = &'a str>,
    options: &Options,
) -> Result<Machine> {
    let tools = find_tools(assignment, languages)?;
    while_saying("Starting the compilers", || {
        Machine::start(&assignment.machine_needs(), tools, options)
    })
}
