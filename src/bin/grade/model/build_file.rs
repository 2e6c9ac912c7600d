//! A file as a compiler is given it.

use std::sync::Arc;

use super::DataFile;

/// One file in the folder in which a program is built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildFile {
    /// Relative to that folder, and safe in a command line.
    pub path: String,
    /// They are written as they are. Sources for the JVM are always UTF-8.
    pub bytes: Vec<u8>,
    /// Whether `{sources}` names it. A file that is only included is not named.
    pub is_compiled: bool,
}

impl BuildFile {
    /// A file of text that is named to the compiler.
    pub fn source(path: &str, text: &str) -> Self {
        Self {
            path: path.to_owned(),
            bytes: text.as_bytes().to_vec(),
            is_compiled: true,
        }
    }

    /// One that is not.
    pub fn data(path: &str, bytes: &[u8]) -> Self {
        Self {
            path: path.to_owned(),
            bytes: bytes.to_vec(),
            is_compiled: false,
        }
    }
}

/// What an exercise adds to its toolchain's way of compiling.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// More arguments for the compiler.
    pub flags: Vec<String>,
    /// Invalid accesses and leaks are to stop the program.
    pub memory_check: bool,
    /// Looking for warnings takes a second pass, which is wasted where nobody will read them.
    pub skip_warnings: bool,
    /// It is only for trying changes, so speed matters more than being like the student's build.
    pub is_trial: bool,
    /// The Python modules with which its harness starts. They can be imported ahead of a run.
    pub imports: Vec<String>,
    pub framework: Option<Arc<JavaFramework>>,
}

/// JUnit, with the classes of ours that start it. It is the same for every submission.
#[derive(Debug, PartialEq, Eq)]
pub struct JavaFramework {
    pub sources: Vec<BuildFile>,
    /// The jars that the assignment brings. They go before the installed ones.
    pub own_jars: Vec<DataFile>,
    pub installed_jars: Vec<String>,
    /// A class in the sources and its arguments, which use the framework as a suite does.
    pub rehearsal: Vec<String>,
}
