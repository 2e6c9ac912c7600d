//! An exercise's `suite`: the instructor's own tests, each of which is a case.
//!
//! Only its framework knows which tests a suite has. So an assignment is read twice: first with one
//! case that stands for them all, and again once the framework has been run on the solution.

use super::case::Case;
use super::cases::own_name;
use super::files::Files;
use crate::language::suites::SuiteSources;
pub use crate::language::suites::{Suite, Test};
use crate::model::{DataFile, Entry, Input, Name, SettingsError, SourceFile};

/// A suite's folder goes where students' code can read it, and these hold answers. Students'
/// programs are also built with all of `provided/`.
const TAKEN_FOLDERS: [&str; 5] = ["cases", "provided", "reference", "solution", "solutions"];

/// Where Maven and Gradle keep tests, with their resources.
const JAVA_TESTS: &str = "src/test/";

/// A suite of which it is not yet known which tests are hidden.
pub struct Loaded<'a> {
    suite: Suite,
    /// All the sources in its folder.
    neighbours: Vec<SourceFile>,
    setting: &'a Name,
}

impl<'a> Loaded<'a> {
    pub fn new(
        setting: &'a Name,
        files: &Files,
        tests: Option<&[Test]>,
    ) -> Result<Self, SettingsError> {
        let path = setting
            .get_ref()
            .trim_start_matches("./")
            .trim_end_matches('/');
        let (mut suite, neighbours) =
            read(path, files).map_err(|it| SettingsError::at(setting, it))?;
        suite.set_tests(tests.unwrap_or_default().to_vec());
        Ok(Self {
            suite,
            neighbours,
            setting,
        })
    }

    pub fn cases(&self) -> Vec<Case> {
        let case = |name: &str, id: &str| Case {
            name: name.to_owned(),
            input: Input {
                entry: Entry::Test(id.to_owned()),
                ..Input::default()
            },
            ..Case::default()
        };
        if self.suite.tests.is_empty() {
            return vec![Case {
                hidden: true,
                ..case("*", "*")
            }];
        }
        let tests = self.suite.tests_as_written();
        let mut cases = Vec::new();
        for test in &tests {
            // It goes by its own name, and by its class too only where another has that name.
            let name = own_name(&test.id);
            let namesakes = tests.iter().filter(|other| own_name(&other.id) == name);
            let name = if namesakes.count() == 1 {
                name
            } else {
                &test.id
            };
            cases.push(Case {
                hidden: test.is_hidden,
                weight: test.weight,
                ..case(name, &test.id)
            });
        }
        cases
    }

    /// Sets the hidden tests apart, and gives each test its data files.
    pub fn finish(mut self, cases: &mut [Case]) -> Result<Suite, SettingsError> {
        let mut tests = Vec::from_iter(cases);
        tests.retain(|case| matches!(case.input.entry, Entry::Test(_)));
        let hidden = tests.iter().filter(|case| case.hidden);
        let hidden = hidden.filter_map(|case| self.suite.index_of(case.input.entry.text()));
        (self.suite.hide(&Vec::from_iter(hidden), &self.neighbours))
            .map_err(|message| SettingsError::at(self.setting, message))?;
        for case in tests {
            let data = working_files(&self.suite, case.hidden);
            // Its own file goes before a provided one of the same name.
            let files = &mut case.input.files;
            files.retain(|provided| data.iter().all(|file| file.path != provided.path));
            files.splice(..0, data);
        }
        Ok(self.suite)
    }
}

/// The folder whose files come along with a suite, with its slash. It is empty for a file at the top.
pub fn folder_of(path: &str, is_a_file: bool) -> String {
    let path = format!("{}/", path.trim_start_matches("./").trim_end_matches('/'));
    if let Some(start) = path.find(JAVA_TESTS) {
        return path[..start + JAVA_TESTS.len()].to_owned();
    }
    if !is_a_file {
        return path;
    }
    let end = path.trim_end_matches('/').rfind('/');
    path[..end.map_or(0, |slash| slash + 1)].to_owned()
}

fn read(path: &str, files: &Files) -> Result<(Suite, Vec<SourceFile>), String> {
    if !files.has(path) && files.paths_below(path).is_empty() {
        return Err(format!(
            "there is no file or folder {path} in the assignment's folder"
        ));
    }
    let folder = folder_of(path, files.has(path));
    if let Some((top, _)) = folder.split_once('/')
        && TAKEN_FOLDERS.contains(&top)
    {
        return Err(format!(
            "move the suite out of {top}/, to a folder of its own such as tests/"
        ));
    }
    let solution = files.data_below("solution");
    if solution.is_empty() {
        return Err("a suite needs a solution/, which shows that its tests can be passed".into());
    }
    let mut own = Vec::new();
    for (other, bytes) in &files.by_path {
        // At the top of the assignment, only files of the same kind come along.
        let is_alike = !other.contains('/') && other.rsplit('.').next() == path.rsplit('.').next();
        if other.starts_with(&folder) && (is_alike || !folder.is_empty()) {
            own.push(DataFile {
                path: other.clone(),
                bytes: bytes.as_slice().into(),
            });
        }
    }
    let sources = SuiteSources {
        path,
        folder: &folder,
        files: &own,
        solution: &solution,
        provided: &files.data_below("provided"),
    };
    sources.read()
}

/// Its author may have run the suite from the assignment's folder or from its own, so each data
/// file is in the working folder by both paths.
fn working_files(suite: &Suite, is_for_hidden_test: bool) -> Vec<DataFile> {
    let selection = if is_for_hidden_test {
        &suite.whole
    } else {
        &suite.visible
    };
    let mut files = Vec::new();
    for file in &selection.data {
        files.push(file.clone());
        files.push(DataFile {
            path: file.path[suite.folder.len()..].to_owned(),
            bytes: file.bytes.clone(),
        });
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::Assignment;
    use crate::model::{Points, ScoreBy};

    const SUITE: &str = "\
class TestA:
    def test_same(self): pass
    def test_only(self): pass
class TestB:
    def test_same(self): pass
";

    /// Its tests as a framework would list them, in an order of its own.
    fn tests() -> Vec<Test> {
        let test = |name| Test {
            key: format!("tests/test_lab.py::{name}"),
            declared: format!("tests/test_lab.py::{name}"),
            runs: 1,
            ..Test::default()
        };
        ["TestB.test_same", "TestA.test_only", "TestA.test_same"]
            .map(test)
            .into()
    }

    fn parse(
        settings: &str,
        more_files: &[(&str, &str)],
        tests: Vec<Test>,
    ) -> anyhow::Result<Assignment> {
        let settings = format!("[[exercise]]\nname = 'lab'\npoints = 10\n{settings}");
        let usual = [
            ("assignment.toml", settings.as_str()),
            ("solution/lab.py", "def f(): pass"),
            ("tests/test_lab.py", SUITE),
        ];
        let mut files = Files::default();
        for (path, text) in usual.iter().chain(more_files) {
            files
                .by_path
                .insert(path.to_string(), text.as_bytes().to_vec());
        }
        Assignment::parse(files, "lab", None)?.with_tests(&[tests])
    }

    fn hidden_by(pattern: &str) -> Vec<String> {
        let settings = format!("suite = 'tests'\nhidden = ['{pattern}']");
        let cases = parse(&settings, &[], tests())
            .unwrap()
            .exercises
            .remove(0)
            .cases;
        let hidden = cases.into_iter().filter(|case| case.hidden);
        hidden.map(|case| case.name).collect()
    }

    #[test]
    fn a_test_is_named_with_its_class_or_without() {
        assert_eq!(hidden_by("test_only"), ["test_only"]);
        assert_eq!(hidden_by("TestA.*"), ["TestA.test_same", "test_only"]);
        assert_eq!(hidden_by("TestB::test_same"), ["TestB.test_same"]);
        assert_eq!(hidden_by("test_s*"), ["TestA.test_same", "TestB.test_same"]);
    }

    #[test]
    fn weights_are_scaled_to_the_points_and_add_up_to_them() {
        let points = |weights: [Option<f64>; 3], settings: &str| {
            let mut weighted = tests();
            for (test, weight) in weighted.iter_mut().zip(weights) {
                test.weight = weight;
            }
            let assignment = parse(&format!("suite = 'tests'\n{settings}"), &[], weighted).unwrap();
            let checks = assignment.exercises[0].checks.iter();
            let points = checks.filter_map(|check| check.points).map(Points::as_f64);
            (assignment.rubric.by, Vec::from_iter(points))
        };
        let equal = [Some(2.0); 3];
        assert_eq!(points(equal, ""), (ScoreBy::Tests, vec![3.33, 3.34, 3.33]));
        assert_eq!(points([Some(1.0), None, Some(4.0)], "").1, [8.0, 0.0, 2.0]);
        assert_eq!(
            points(equal, "[rubric]\nby = 'errors'"),
            (ScoreBy::Errors, vec![])
        );
        assert_eq!(points([None; 3], ""), (ScoreBy::Errors, vec![]));
    }

    #[test]
    fn data_is_in_the_working_folder_and_a_copy_of_the_solution_is_not() {
        let beside = [("tests/data/a.txt", "1"), ("tests/lab.py", "def f(): pass")];
        let assignment = parse("suite = './tests/test_lab.py'", &beside, tests()).unwrap();
        let files = &assignment.exercises[0].cases[0].input.files;
        let paths: Vec<&str> = files.iter().map(|file| file.path.as_str()).collect();
        assert_eq!(paths, ["tests/data/a.txt", "data/a.txt"]);
    }

    #[test]
    fn a_suite_that_cannot_be_used_is_refused_with_the_cause() {
        let files = [
            ("solution/test_lab.py", SUITE),
            ("tests/notes.txt", SUITE),
            ("more/checks.py", SUITE),
        ];
        for (path, cause) in [
            (
                "tests/absent.py",
                "line 4: there is no file or folder tests/absent.py",
            ),
            ("solution/test_lab.py", "move the suite out of solution/"),
            ("tests/notes.txt", "a suite is a .py or a .java file"),
            ("more", "more has no file called test*.py"),
        ] {
            let error = parse(&format!("suite = '{path}'"), &files, tests())
                .err()
                .expect(path);
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
