//! A suite as it is kept once it has been read: its tests, and its files, ready to be built.

use std::collections::BTreeSet;

use anyhow::Result;

use super::framework::{Framework, Package, offer_pytest, require_jars};
use crate::language::syntax::words;
use crate::language::toolchain::Toolchain;
use crate::model::{BuildFile, DataFile, SourceFile};
use crate::text::file_name;

/// In place of a test's id, this asks a harness for the tests that the framework itself finds.
pub const LIST_TESTS: &str = "*";

/// The folder of a build that stands for the assignment's own.
pub(super) const SUITE_ROOT: &str = "suite";

pub struct Suite {
    /// From the assignment's folder, as are the paths of all its files.
    pub path: String,
    pub framework: Framework,
    /// The ids of its tests, such as `test_add` or `AccountTest.deposit`.
    pub tests: Vec<String>,
    /// The ids of those that it turns off. They are not among the others.
    pub skipped: Vec<String>,
    /// The files beside it that are not source code.
    pub data: Vec<DataFile>,
    pub(super) text: String,
    /// The other source files beside it.
    pub(super) helpers: Vec<SourceFile>,
    /// The names by which a Python suite imports the solution's files.
    pub(super) modules: Vec<String>,
    /// The assignment brings a JUnit of its own.
    pub(super) has_own_jars: bool,
}

impl Suite {
    /// What has to be installed for it.
    pub fn package(&self) -> Option<Package> {
        if self.has_own_jars {
            return None;
        }
        self.framework.package()
    }

    /// Lets the toolchain reach the framework, or fails with the command that installs that.
    pub fn find_framework(&self, toolchain: &mut Toolchain) -> Result<()> {
        if self.framework == Framework::Pytest {
            return offer_pytest(toolchain);
        }
        match self.package() {
            Some(package) => require_jars(self.framework, &package),
            None => Ok(()),
        }
    }

    /// Its own text, and that of the helpers that it uses.
    pub fn source_texts(&self) -> Vec<String> {
        let mut texts = vec![self.text.clone()];
        for helper in self.helpers_used_by(&self.text) {
            texts.push(helper.text.clone());
        }
        texts
    }

    /// Its files in a build, with this text in place of its own.
    pub(super) fn build_files(&self, text: &str) -> Vec<BuildFile> {
        let mut files = vec![BuildFile::source(&in_build(&self.path), text)];
        for helper in self.helpers_used_by(text) {
            files.push(BuildFile::source(&in_build(&helper.path), &helper.text));
        }
        for file in &self.data {
            files.push(BuildFile {
                path: in_build(&file.path),
                bytes: file.bytes.to_vec(),
                is_compiled: false,
            });
        }
        files
    }

    /// A helper is used only if something names it. The rest may be other exercises' suites, which
    /// would show their hidden tests or fail to compile.
    fn helpers_used_by<'a>(&'a self, text: &'a str) -> Vec<&'a SourceFile> {
        // Python reads these two without being asked.
        let mut named = BTreeSet::from(["conftest", "__init__"]);
        named.extend(words(text));
        let mut unused: Vec<&SourceFile> = self.helpers.iter().collect();
        let mut used = Vec::new();
        while let Some(index) = unused
            .iter()
            .position(|helper| named.contains(stem(&helper.path)))
        {
            let helper = unused.remove(index);
            named.extend(words(&helper.text));
            used.push(helper);
        }
        used
    }
}

pub(super) fn in_build(path: &str) -> String {
    format!("{SUITE_ROOT}/{path}")
}

pub(super) fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
