//! Reads a suite's files, and works out which framework they are for.

use std::collections::BTreeMap;

use crate::language::harness::parts::{parsed, stem};
use crate::language::harness::suite::{Selection, Suite, with_those_named};
use crate::language::interface::Language;
use crate::language::java::suites as java;
use crate::language::python::{Python, declaring_utf8, suites as python};
use crate::model::{DataFile, SourceFile};
use crate::text::{decode, file_name, regex};

/// These belong to the suite even where the solution has a file of the same name.
const NEVER_A_SOLUTION: [&str; 2] = ["conftest.py", "__init__.py"];

/// What a suite is read from.
pub struct SuiteSources<'a> {
    /// Of its file or its folder.
    pub path: &'a str,
    /// The folder that holds all its files, with its slash. It is empty for the assignment's own.
    pub folder: &'a str,
    pub files: &'a [DataFile],
    /// With paths from the solution's own folder.
    pub solution: &'a [DataFile],
    pub provided: &'a [DataFile],
}

impl SuiteSources<'_> {
    /// Also gives all the sources in its folder. The error is a sentence for the instructor.
    pub fn read(&self) -> Result<(Suite, Vec<SourceFile>), String> {
        let extension = self.extension()?;
        let (mut all, mut data) = (Vec::new(), Vec::new());
        for file in self.files {
            if file.path != self.path && self.is_copy_of_solution(&file.path) {
                continue;
            }
            if file.path.ends_with(extension) {
                all.push(source(file));
            } else {
                data.push(file.clone());
            }
        }
        let roots = self.roots(&all);
        if roots.is_empty() {
            let path = self.path;
            return Err(format!("{path} has no file called test*.py or *_test.py"));
        }
        let sources = with_those_named(&roots, &all);
        if let Some(long) = sources.iter().find(|source| parsed(source).is_none()) {
            let path = &long.path;
            return Err(format!(
                "{path} is too long to read: move its data to another file"
            ));
        }
        let is_java = extension == ".java";
        let framework = if is_java {
            java::framework_of(&sources)
        } else {
            python::framework_of(&sources)
        };
        let is_jar = |file: &DataFile| file.path.ends_with(".jar");
        let mut jars = Vec::from_iter(data.extract_if(.., |file| is_jar(file)));
        jars.extend(self.provided.iter().filter(|file| is_jar(file)).cloned());
        let suite = Suite {
            path: self.path.to_owned(),
            folder: self.folder.to_owned(),
            framework,
            tests: Vec::new(),
            outline: if is_java {
                java::parts::outline
            } else {
                python::parts::outline
            },
            roots,
            modules: self.imported_modules(&sources),
            packages: self.packages(),
            java_framework: is_java.then(|| java::starter(framework, &sources, jars).into()),
            visible: Selection::default(),
            whole: Selection {
                tests: Vec::new(),
                sources,
                data,
            },
        };
        Ok((suite, all))
    }

    fn is_one_file(&self) -> bool {
        self.files.iter().any(|file| file.path == self.path)
    }

    fn extension(&self) -> Result<&'static str, String> {
        let mut paths = Vec::from_iter(self.files.iter().map(|file| file.path.as_str()));
        if self.is_one_file() {
            paths = vec![self.path];
        }
        let has = |extension: &&str| paths.iter().any(|path| path.ends_with(extension));
        [".java", ".py"].into_iter().find(has).ok_or_else(|| {
            let path = self.path;
            format!("a suite is a .py or a .java file, or a folder of them, and {path} is neither")
        })
    }

    /// pytest and unittest choose files by their names, and JUnit looks into every class.
    fn roots(&self, sources: &[SourceFile]) -> Vec<String> {
        if self.is_one_file() {
            return vec![self.path.to_owned()];
        }
        let mut roots = Vec::from_iter(sources.iter().map(|source| source.path.clone()));
        roots.retain(|path| {
            let is_named_for_tests = stem(path).starts_with("test") || path.ends_with("_test.py");
            let is_in_suite = path.starts_with(&format!("{}/", self.path));
            is_in_suite && (path.ends_with(".java") || is_named_for_tests)
        });
        roots
    }

    /// Such a file could be tested in place of the student's, or be read by it.
    fn is_copy_of_solution(&self, path: &str) -> bool {
        let name = file_name(path);
        if name.ends_with(".class") || name.ends_with(".pyc") {
            return true;
        }
        let is_source = name.ends_with(".py") || name.ends_with(".java");
        let mut solution_names = self.solution.iter().map(|file| file_name(&file.path));
        // It is then the solution that has a copy.
        let is_named_for_tests = regex!(r"^[Tt]est|(_test|Tests?)\.\w+$").is_match(name);
        is_source
            && !is_named_for_tests
            && !NEVER_A_SOLUTION.contains(&name)
            && solution_names.any(|other| other == name)
    }

    /// The solution's Python files that the suite imports, or names in a string. One that lies in a
    /// folder may be imported by its own name, or as a part of that package.
    fn imported_modules(&self, sources: &[SourceFile]) -> Vec<String> {
        let mut modules = Vec::new();
        for file in self.solution {
            let Some(path) = file.path.strip_suffix(".py") else {
                continue;
            };
            let is_named = sources
                .iter()
                .any(|source| names_module(&source.text, file_name(path)));
            if is_named && !NEVER_A_SOLUTION.contains(&file_name(&file.path)) {
                let parts = Vec::from_iter(path.split('/'));
                modules.extend((0..parts.len()).map(|first| parts[first..].join(".")));
            }
        }
        modules
    }

    fn packages(&self) -> BTreeMap<String, String> {
        let mut packages = BTreeMap::new();
        let files = self.solution.iter().chain(self.provided);
        for file in files.filter(|file| file.path.ends_with(".java")) {
            let source = source(file);
            let outline = java::parts::outline(&source);
            for class in outline.top_level_classes() {
                packages.insert(class.to_owned(), outline.scope.clone());
            }
        }
        packages
    }
}

/// The file as UTF-8, with any coding line changed to agree.
fn source(file: &DataFile) -> SourceFile {
    let mut text = decode(&file.bytes).0.replace("\r\n", "\n");
    if file.path.ends_with(".py") {
        text = declaring_utf8(&text);
    }
    let path = file.path.clone();
    SourceFile { path, text }
}

fn names_module(text: &str, module: &str) -> bool {
    let file = format!("{module}.py");
    let spellings = [file.clone(), format!("'{module}'"), format!("\"{module}\"")];
    let imports = Python.outline(text).imports;
    imports.iter().any(|import| import.path == file)
        || spellings.iter().any(|spelling| text.contains(spelling))
}
