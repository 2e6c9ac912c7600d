//! Reads a suite: its framework, its tests, and which of the files beside it come along.

use super::declared::{self, Test};
use super::framework::Framework;
use super::suite::{Suite, stem};
use super::{java, python};
use crate::language::draft::Draft;
use crate::language::grammar::Grammar;
use crate::language::interface::Language;
use crate::language::java::Java;
use crate::language::python::Python;
use crate::language::syntax::ParsedFile;
use crate::model::{DataFile, SourceFile};
use crate::text::{decode, file_name};

/// These belong to the suite even where the solution has a file of the same name.
const NEVER_A_SOLUTION: [&str; 2] = ["conftest.py", "__init__.py"];

/// What a suite is read from.
pub struct SuiteSources<'a> {
    pub file: &'a DataFile,
    /// The other files in its folder and below.
    pub neighbours: &'a [DataFile],
    /// With paths from the solution's own folder.
    pub solution: &'a [DataFile],
    pub provided: &'a [DataFile],
}

impl SuiteSources<'_> {
    /// The error is a sentence for the instructor.
    pub fn read(&self) -> Result<Suite, String> {
        let path = &self.file.path;
        let (extension, language): (&str, &dyn Language) = match path.rsplit_once('.') {
            Some((_, "py")) => (".py", &Python),
            Some((_, "java")) => (".java", &Java),
            _ => {
                return Err(format!(
                    "a suite is a .py or a .java file, and {path} is neither"
                ));
            }
        };
        let mut sources = vec![self.file];
        let mut data = Vec::new();
        for file in self.neighbours {
            if self.is_copy_of_solution(&file.path) {
                continue;
            }
            if file.path.ends_with(extension) {
                sources.push(file);
            } else {
                data.push(file.clone());
            }
        }
        let mut helpers = self.repaired(&sources, language, extension);
        let text = helpers.remove(0).text;
        let has_conftest = helpers.iter().any(|file| stem(&file.path) == "conftest");
        let (framework, tests) = find_tests(path, &text, has_conftest)?;

        let mut suite = Suite {
            path: path.clone(),
            framework,
            tests: Vec::new(),
            skipped: Vec::new(),
            hidden: Vec::new(),
            hidden_data: Vec::new(),
            has_own_jars: data.iter().chain(self.provided).any(is_junit_jar),
            modules: self.imported_modules(&text, &helpers),
            data,
            text,
            helpers,
        };
        for test in tests {
            if test.is_skipped {
                suite.skipped.push(test.id);
            } else {
                suite.tests.push(test.id);
            }
        }
        Ok(suite)
    }

    /// Such a file could be tested in place of the student's, or be read by it.
    fn is_copy_of_solution(&self, path: &str) -> bool {
        let name = file_name(path);
        if name.ends_with(".class") || name.ends_with(".pyc") {
            return true;
        }
        let is_source = name.ends_with(".py") || name.ends_with(".java");
        let mut solution_names = self.solution.iter().map(|file| file_name(&file.path));
        is_source && !NEVER_A_SOLUTION.contains(&name) && solution_names.any(|other| other == name)
    }

    /// The sources as UTF-8, and out of their packages, as students' files are.
    fn repaired(
        &self,
        sources: &[&DataFile],
        language: &dyn Language,
        extension: &str,
    ) -> Vec<SourceFile> {
        // The solution shows which imports name the classes under test.
        let program = self.solution.iter().chain(self.provided);
        let mut drafts = Vec::new();
        for file in sources.iter().copied().chain(program) {
            if file.path.ends_with(extension) {
                // To name this encoding has any coding line changed to agree with the text.
                let text = decode(&file.bytes).0;
                drafts.push(Draft::new(&file.path, &file.bytes, &text, Some("UTF-8")));
            }
        }
        language.repair(&mut Vec::from_iter(&mut drafts), &[]);
        let mut repaired = Vec::new();
        for draft in &drafts[..sources.len()] {
            repaired.push(SourceFile {
                path: draft.path.to_owned(),
                text: match &draft.build_bytes {
                    Some(bytes) => decode(bytes).0,
                    None => draft.text().to_owned(),
                },
            });
        }
        repaired
    }

    /// The solution's Python files that the suite imports, or names in a string.
    fn imported_modules(&self, text: &str, helpers: &[SourceFile]) -> Vec<String> {
        let mut texts = vec![text];
        texts.extend(helpers.iter().map(|helper| helper.text.as_str()));
        let mut modules = Vec::new();
        for file in self.solution {
            let Some(module) = file_name(&file.path).strip_suffix(".py") else {
                continue;
            };
            let is_named = texts.iter().any(|text| names_module(text, module));
            if is_named && !NEVER_A_SOLUTION.contains(&file_name(&file.path)) {
                modules.push(module.to_owned());
            }
        }
        modules
    }
}

fn names_module(text: &str, module: &str) -> bool {
    let file = format!("{module}.py");
    let spellings = [file.clone(), format!("'{module}'"), format!("\"{module}\"")];
    let imports = Python.outline(text).imports;
    imports.iter().any(|import| import.path == file)
        || spellings.iter().any(|spelling| text.contains(spelling))
}

fn is_junit_jar(file: &DataFile) -> bool {
    let name = file_name(&file.path);
    name.starts_with("junit") && name.ends_with(".jar")
}

fn find_tests(
    path: &str,
    text: &str,
    has_conftest: bool,
) -> Result<(Framework, Vec<Test>), String> {
    if path.ends_with(".java") {
        let file = parsed(path, Grammar::Java.parse(text))?;
        let tests = declared::tests(&java::read::classes(&file));
        return Ok((java::read::framework(&file), tests));
    }
    let file = parsed(path, Grammar::Python.parse(text))?;
    let framework = if has_conftest {
        Framework::Pytest
    } else {
        python::read::framework(&file)
    };
    let tests = declared::tests(&python::read::classes(&file, framework));
    Ok((framework, tests))
}

fn parsed<'a>(path: &str, file: Option<ParsedFile<'a>>) -> Result<ParsedFile<'a>, String> {
    file.ok_or_else(|| format!("{path} is too long to read: move its data to another file"))
}
