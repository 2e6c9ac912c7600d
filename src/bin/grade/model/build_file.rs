//! A file as a compiler is given it.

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
}
