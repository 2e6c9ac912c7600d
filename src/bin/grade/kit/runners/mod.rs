//! The programs in a kit, with which students try the visible cases on their own computers.
//!
//! There are two runners, since a course can count on only its own language being installed. Both
//! read the same `kit.json`, and have files of the same names. Start at `kit_main.py` or
//! `KitMain.java`.

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};

use crate::language::Subject;
use crate::language::{Toolchain, calls};
use crate::model::BuildFile;
use crate::syntax::Grammar;

/// Stands for the student's class in a harness, until the runner has found that class.
const STUDENT_CLASS: &str = "AnswerKeyStudentClass";

static PYTHON: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/bin/grade/kit/runners/python");
static JAVA: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/bin/grade/kit/runners/java");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Runner {
    /// It also builds C, C++ and Rust.
    Python,
    Java,
}

/// The small file that a student starts.
pub struct Launcher {
    pub file: BuildFile,
    pub command: String,
}

impl Runner {
    /// There is none for an instructor's own toolchain, whose commands are for the grading machine.
    pub fn of(toolchain: &Toolchain) -> Option<Self> {
        if !toolchain.built_in {
            return None;
        }
        match toolchain.grammar()? {
            Grammar::Java => Some(Self::Java),
            Grammar::Python | Grammar::C | Grammar::Cpp | Grammar::Rust => Some(Self::Python),
        }
    }

    /// Its key in `kit.json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::Java => "java",
        }
    }

    /// `is_check_taken` says that students have a file or a class called `check` themselves.
    pub fn launcher(self, is_check_taken: bool) -> Launcher {
        let python = include_str!("python/check.py");
        let java = include_str!("java/Check.java");
        let (tool, name, text) = match (self, is_check_taken) {
            (Self::Python, false) => ("python3", "check.py", python.to_owned()),
            (Self::Python, true) => (
                "python3",
                "self_check.py",
                python.replace("check.py", "self_check.py"),
            ),
            (Self::Java, false) => ("java", "Check.java", java.to_owned()),
            (Self::Java, true) => ("java", "SelfCheck.java", java.replace("Check", "SelfCheck")),
        };
        Launcher {
            file: BuildFile::source(name, &text),
            command: format!("{tool} {name}"),
        }
    }

    /// Its files, with their paths in [`FOLDER`].
    pub fn files(self) -> Vec<BuildFile> {
        // An IDE would compile every `.java` file in a student's project, and complain of ours.
        let (folder, prefix, suffix) = match self {
            Self::Python => (&PYTHON, "kit_", ""),
            Self::Java => (&JAVA, "Kit", ".txt"),
        };
        let mut files = Vec::new();
        for file in folder.files() {
            let name = file.path().display().to_string();
            if name.starts_with(prefix)
                && let Some(text) = file.contents_utf8()
            {
                let path = format!("{}/{name}{suffix}", self.name());
                files.push(BuildFile::source(&path, text));
            }
        }
        files
    }
}

/// The parts of a harness for these calls that are the same for every student. It is made around
/// no program at all, so nothing of the solution can get into it but `module`, its file's name.
pub fn harness_files(toolchain: &Toolchain, module: &str, calls: &[&str]) -> Vec<BuildFile> {
    // The grader's harness for C needs the GNU linker, so the runner writes one of its own.
    if toolchain.is_c_family() {
        let warnings = include_str!("../../language/c/calls/c_warnings.h");
        return vec![BuildFile::source("answer-key-warnings.h", warnings)];
    }
    let subject = Subject {
        all_calls: &[],
        files: &[],
        main: STUDENT_CLASS,
        solution_main: module,
        needs: &BTreeSet::new(),
    };
    calls::harness(toolchain, &subject, calls).map_or_else(Vec::new, |harness| harness.files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intake::kit_files::{FOLDER, is_launcher};

    #[test]
    fn a_launcher_gives_way_to_a_students_file_of_its_name() {
        let launcher = Runner::Java.launcher(true);
        let text = str::from_utf8(&launcher.file.bytes).unwrap();
        assert_eq!(launcher.command, "java SelfCheck.java");
        assert!(text.contains("class SelfCheck ") && !text.contains("class Check "));
        assert_eq!(Runner::Python.launcher(true).file.path, "self_check.py");
    }

    #[test]
    fn the_launchers_name_the_folder_of_the_kit() {
        for runner in [Runner::Python, Runner::Java] {
            let bytes = runner.launcher(false).file.bytes;
            assert!(str::from_utf8(&bytes).unwrap().contains(FOLDER));
            assert!(is_launcher(str::from_utf8(&bytes).unwrap()));
        }
    }
}
