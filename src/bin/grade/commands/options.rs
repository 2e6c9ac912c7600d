//! Options that several commands have.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::pipeline::with_tests;
use crate::assignment::Assignment;
use crate::execute::Confinement;

#[derive(clap::Args)]
pub struct AssignmentChoice {
    /// cs112-hw2, design-practice, or a folder with an assignment.toml
    #[arg(long, value_name = "NAME|FOLDER", default_value = "cs112-hw2")]
    assignment: PathBuf,
}

impl AssignmentChoice {
    /// If it has a suite, that is run on its solution, under this confinement.
    pub fn load(&self, confinement: Confinement) -> Result<Assignment> {
        with_tests(Assignment::load(&self.assignment)?, confinement)
    }
}

#[derive(clap::Args)]
pub struct SandboxChoice {
    /// Run programs unconfined, with all your rights; only the limits still hold
    #[arg(long)]
    no_sandbox: bool,
}

impl SandboxChoice {
    pub fn confinement(&self) -> Result<Confinement> {
        if self.no_sandbox {
            return Ok(Confinement::None);
        }
        if let Some(obstacle) = Confinement::obstacle() {
            bail!(
                "programs cannot be confined here: {obstacle}. Use a recent Linux (a virtual \
                 machine or WSL 2 will do), or add --no-sandbox to run them with all your rights"
            );
        }
        Ok(Confinement::Full)
    }
}

/// For a command in which only the instructor's own code runs, and which so works with no sandbox.
pub fn best_confinement() -> Confinement {
    match Confinement::obstacle() {
        None => Confinement::Full,
        Some(_) => Confinement::None,
    }
}
