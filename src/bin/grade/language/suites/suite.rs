//! A suite as it is kept once it has been read: its tests, and its files, ready to be built.

use std::collections::BTreeSet;

use anyhow::Result;

use super::framework::{Framework, Package, offer_pytest, require_jars};
use super::{java, python, subset};
use crate::language::grammar::Grammar;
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
    /// The ids of the tests that students may not see.
    pub(super) hidden: Vec<String>,
    /// The paths of the data files that a visible test has no use for.
    pub hidden_data: Vec<String>,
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

    /// Takes note of the hidden tests, and of the data that only code which students may not see
    /// names. That code may also be another exercise's suite.
    pub fn hide(&mut self, hidden: Vec<String>) {
        let mut visible = Vec::from_iter(self.tests.iter().map(String::as_str));
        visible.retain(|id| hidden.iter().all(|other| other != id));
        let mut shown = self.text_with_only(&visible);
        for helper in self.helpers_used_by(&shown.clone()) {
            shown += &helper.text;
        }
        let mut all = self.text.clone();
        all.extend(self.helpers.iter().map(|helper| helper.text.as_str()));

        let own_folder = self.path.rfind('/').map_or(0, |slash| slash + 1);
        for file in &self.data {
            let path = &file.path[own_folder..];
            let is_only_theirs = |name: &str| names_file(&all, name) && !names_file(&shown, name);
            let is_hidden = path.split('/').any(is_only_theirs) && !has_path(&shown, path);
            // An editor's backup of the suite has every test in it.
            if is_hidden || file.path.starts_with(&self.path) {
                self.hidden_data.push(file.path.clone());
            }
        }
        self.hidden = hidden;
    }

    /// Its own text, cut down to these tests.
    pub(super) fn text_with_only(&self, tests: &[&str]) -> String {
        let is_java = self.path.ends_with(".java");
        let grammar = if is_java {
            Grammar::Java
        } else {
            Grammar::Python
        };
        match grammar.parse(&self.text) {
            Some(file) if is_java && !tests.contains(&LIST_TESTS) => {
                subset::with_only(&file, &java::read::classes(&file), tests, "")
            }
            Some(file) if !tests.contains(&LIST_TESTS) => {
                let classes = python::read::classes(&file, self.framework);
                subset::with_only(&file, &classes, tests, "pass")
            }
            _ => self.text.clone(),
        }
    }

    /// Its files in a build for some tests, with this text in place of its own.
    pub(super) fn build_files(&self, text: &str, tests: &[&str]) -> Vec<BuildFile> {
        let is_hidden = |id: &&str| *id == LIST_TESTS || self.hidden.iter().any(|it| it == id);
        let has_all_data = tests.iter().any(is_hidden);
        let mut files = vec![BuildFile::source(&in_build(&self.path), text)];
        for helper in self.helpers_used_by(text) {
            files.push(BuildFile::source(&in_build(&helper.path), &helper.text));
        }
        for file in &self.data {
            if !has_all_data && self.hidden_data.contains(&file.path) {
                continue;
            }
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

/// Whether some code has a file's or a folder's name in a path, or its stem as a whole string. A
/// number at the end of the stem may be filled in, as in `f"rows{n}.txt"`.
fn names_file(code: &str, name: &str) -> bool {
    let stem = stem(name);
    let start = stem.trim_end_matches(|character: char| character.is_ascii_digit());
    let [name, stem, start] = [name, stem, start].map(regex::escape);
    let mut pattern = format!(r#"["'/]{name}["'/]|["']{stem}["']"#);
    if start != stem && !start.is_empty() {
        pattern += &format!(r#"|["'/]{start}(?:[{{%]|["']\s*\+)"#);
    }
    regex::Regex::new(&pattern).is_ok_and(|pattern| pattern.is_match(code))
}

/// Whether some code has this path anywhere, and not only as the end of a longer name.
fn has_path(code: &str, path: &str) -> bool {
    let is_of_a_name = |character: char| character.is_alphanumeric() || "_-.".contains(character);
    let mut places = code.match_indices(path);
    places.any(|(start, _)| !code[..start].ends_with(is_of_a_name))
}

pub(super) fn in_build(path: &str) -> String {
    format!("{SUITE_ROOT}/{path}")
}

pub(super) fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_not_named_by_a_longer_name_or_by_its_folder() {
        assert!(has_path("run('sort words.txt')", "words.txt"));
        assert!(!has_path("open('short_words.txt')", "words.txt"));
        assert!(!names_file("join('data', 'data1.txt')", "data2.txt"));
        assert!(names_file("open(f'data{n}.txt')", "data2.txt"));
        assert!(names_file("open('data' + n + '.txt')", "data2.txt"));
    }

    #[test]
    fn set_up_stays_though_only_a_hidden_test_names_its_module() {
        let text = "import sys\nsys.setrecursionlimit(9000)\nROWS = []\nROWS.append(77)\n\
                    def test_shown():\n    pass\ndef test_hidden():\n    print(sys.maxsize, ROWS)\n";
        let file = Grammar::Python.parse(text).unwrap();
        let classes = python::read::classes(&file, Framework::Pytest);
        let shown = subset::with_only(&file, &classes, &["test_shown"], "pass");
        assert!(
            shown.starts_with("import sys\nsys.setrecursionlimit(9000)\n"),
            "{shown}"
        );
        assert!(!shown.contains("77"), "{shown}");
    }
}
