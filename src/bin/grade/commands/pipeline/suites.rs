//! Completes an assignment with the tests that its suites' frameworks find.
//!
//! That takes a run of each suite on the solution, so the answer is kept in the user's cache folder.

use std::fs;

use anyhow::{Context, Result, bail};

use super::tools::{find_tools, options_for_one};
use crate::assignment::{Assignment, SETTINGS, Test};
use crate::commands::terminal::while_saying;
use crate::execute::{Confinement, Machine, Store, Tool};
use crate::judge::{self, Solution};
use crate::report::words;
use crate::text::digest;

const FILE: &str = "tests.json";

/// A fault in the assignment, as opposed to one in the computer's tools.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotReady(pub String);

/// An assignment without a suite is complete as it is.
pub fn with_tests(assignment: Assignment, confinement: Confinement) -> Result<Assignment> {
    if assignment.suites().next().is_none() {
        return Ok(assignment);
    }
    let solution = Solution::new(&assignment);
    let tools = find_tools(&assignment, solution.all_languages())?;
    let mut inputs = vec![
        env!("GRADER_FINGERPRINT").to_owned(),
        assignment.files.digest(),
    ];
    inputs.extend(tools.values().map(Tool::installation));
    let collect = || {
        let machine = Machine::start(
            &assignment.machine_needs(),
            tools,
            &options_for_one(confinement, Vec::new()),
        )?;
        while_saying("Running the suite on the solution", || {
            collect(&assignment, &machine, &solution)
        })
    };
    let tests = match Store::lasting() {
        Some(store) => {
            let fill = |folder: &std::path::Path| {
                Ok(fs::write(
                    folder.join(FILE),
                    serde_json::to_vec(&collect()?)?,
                )?)
            };
            let file = store.folder(&digest(inputs), fill)?.join(FILE);
            serde_json::from_slice(&fs::read(&file)?).with_context(|| file.display().to_string())?
        }
        None => collect()?,
    };
    let with_tests = assignment.with_tests(&tests);
    Ok(with_tests.map_err(|error| NotReady(format!("{SETTINGS}: {error:#}")))?)
}

fn collect(
    assignment: &Assignment,
    machine: &Machine,
    solution: &Solution,
) -> Result<Vec<Vec<Test>>> {
    let mut all = Vec::new();
    for (index, exercise) in assignment.exercises.iter().enumerate() {
        let Some(suite) = &exercise.suite else {
            all.push(Vec::new());
            continue;
        };
        match judge::tests_of(assignment, machine, solution, index)? {
            Ok(tests) => all.push(tests),
            Err(flaw) => bail!(NotReady(words::suites::flaw(&flaw, suite))),
        }
    }
    Ok(all)
}
