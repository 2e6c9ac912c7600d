//! The test frameworks, and where each is found on this machine.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

use crate::language::Toolchain;
use crate::text::decode_output;

const JAR_FOLDER: &str = "/usr/share/java";
const DEBIAN_PYTHON_FOLDER: &str = "/usr/lib/python3/dist-packages";

/// Tells `suite_pytest.py` the folder that holds pytest.
const PYTEST_VARIABLE: &str = "ANSWER_KEY_PYTEST";

/// Prints the folder that holds pytest. The working folder, which may be a student's, is left out
/// of the search. Debian's pytest is plain Python, so another Python can use it too, unless
/// that is too new for it.
const FIND_PYTEST: &str = "\
import sys
sys.path = [folder for folder in sys.path if folder] + sys.argv[1:]
import os, _pytest
assert sys.version_info < (3, 14) or not _pytest.__version__.startswith(('6.', '7.'))
print(os.path.dirname(os.path.dirname(_pytest.__file__)))";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framework {
    Unittest,
    Pytest,
    JUnit4,
    JUnit5,
}

/// A package of Debian and Ubuntu.
pub struct Package {
    pub name: &'static str,
    /// A path that exists once it is installed.
    pub proof: String,
}

impl Framework {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unittest => "unittest",
            Self::Pytest => "pytest",
            Self::JUnit4 => "JUnit 4",
            Self::JUnit5 => "JUnit 5",
        }
    }

    /// The name of its toolchain.
    pub fn language(self) -> &'static str {
        match self {
            Self::Unittest | Self::Pytest => "python",
            Self::JUnit4 | Self::JUnit5 => "java",
        }
    }

    /// There is none for a framework that comes with its language.
    pub(in crate::language) fn package(self) -> Option<Package> {
        let (name, proof) = match self {
            Self::Unittest => return None,
            Self::Pytest => ("python3-pytest", format!("{DEBIAN_PYTHON_FOLDER}/pytest")),
            Self::JUnit4 => ("junit4", jar_path("junit4")),
            Self::JUnit5 => ("junit5", jar_path("junit-jupiter-engine")),
        };
        Some(Package { name, proof })
    }

    /// Those of the system's jars for it that are installed.
    pub(in crate::language) fn installed_jars(self, has_older_tests: bool) -> Vec<String> {
        // A suite for JUnit 5 may still use the assertions of JUnit 4.
        let mut names = vec!["junit4", "hamcrest"];
        if self == Self::JUnit5 {
            names.extend([
                "junit-jupiter-api",
                "junit-jupiter-engine",
                "junit-jupiter-params",
                "junit-platform-commons",
                "junit-platform-engine",
                "junit-platform-launcher",
                "opentest4j",
                "apiguardian-api",
                "univocity-parsers",
            ]);
            names.extend(has_older_tests.then_some("junit-vintage-engine"));
        }
        let paths = names.into_iter().map(jar_path);
        paths.filter(|path| Path::new(path).exists()).collect()
    }
}

fn jar_path(name: &str) -> String {
    format!("{JAR_FOLDER}/{name}.jar")
}

/// Fails unless a package is installed.
pub(in crate::language) fn require_jars(framework: Framework, package: &Package) -> Result<()> {
    if !Path::new(&package.proof).exists() {
        bail!(
            "the suite needs {}, which was not found, so nobody was graded: \
             run `sudo apt-get install {}`, or put its jars beside the suite",
            framework.name(),
            package.name
        );
    }
    Ok(())
}

/// Lets a toolchain's confined programs import the pytest that the instructor's Python has, which
/// may lie in a virtual environment or a home folder, or else Debian's.
pub(in crate::language) fn offer_pytest(toolchain: &mut Toolchain) -> Result<()> {
    let answer = Command::new(&toolchain.run[0])
        .args(["-c", FIND_PYTEST, DEBIAN_PYTHON_FOLDER])
        .stdin(Stdio::null())
        .output();
    let folder = match answer {
        Ok(answer) if answer.status.success() => decode_output(&answer.stdout),
        _ => bail!(
            "the suite needs pytest, which was not found or is too old for this Python, so nobody \
             was graded: run `python3 -m pip install --upgrade pytest`, or for the system's own \
             Python `sudo apt-get install python3-pytest`"
        ),
    };
    let folder = folder.trim_end().to_owned();
    toolchain.read.push(folder.clone());
    toolchain.environment.insert(PYTEST_VARIABLE.into(), folder);
    Ok(())
}
