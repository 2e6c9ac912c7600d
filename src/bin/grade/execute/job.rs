//! All that a supervisor is told about the process that it is to start.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::model::Limits;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<String>,
    /// The whole environment. Nothing is inherited.
    pub environment: BTreeMap<String, String>,
    /// Where the program runs, and the only place where it may write.
    pub folder: PathBuf,
    /// The other files and folders that it may read.
    pub readable: Vec<PathBuf>,
    pub confinement: Confinement,
    pub limits: Limits,
    /// A warm JVM runs no code that can start a process or write a file, so it is watched less.
    pub is_warm_jvm: bool,
    /// A sanitizer reserves terabytes of addresses, of which it uses few.
    pub has_sanitizer: bool,
    /// A quicker way to the same program, which is taken where it works.
    pub fork: Option<Fork>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    /// An interpreter that serves many jobs, by forking for each.
    pub parent: Box<Job>,
    /// What the interpreter would be given after its own options.
    pub arguments: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confinement {
    /// Landlock for files, and seccomp for the rest.
    Full,
    /// For root in a container without Landlock: the user `nobody`, and seccomp if there is any.
    OtherUser,
    /// Only the limits.
    None,
}
