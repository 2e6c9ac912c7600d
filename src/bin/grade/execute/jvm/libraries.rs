//! The course's own jars, which are on the class path of every build and every run.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::execute::workspace::Workspace;
use crate::model::DataFile;
use crate::text::digest;

#[derive(Clone, Default)]
pub struct Libraries {
    /// What a compiler or a JVM has to be allowed to read.
    pub folder: Option<PathBuf>,
    pub jars: Vec<PathBuf>,
}

impl Libraries {
    pub fn prepare(workspace: &Workspace, jars: &[DataFile]) -> Result<Self> {
        if jars.is_empty() {
            return Ok(Self::default());
        }
        let names = Vec::from_iter((0..jars.len()).map(|number| format!("{number}.jar")));
        let name = digest(jars.iter().map(|jar| &jar.bytes[..]));
        let folder = workspace.store.folder(&name, |folder| {
            for (jar, name) in jars.iter().zip(&names) {
                fs::write(folder.join(name), &jar.bytes)?;
            }
            Ok(())
        })?;
        Ok(Self {
            jars: names.iter().map(|name| folder.join(name)).collect(),
            folder: Some(folder),
        })
    }
}
