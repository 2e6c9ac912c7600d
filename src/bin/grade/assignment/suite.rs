//! An exercise's `suite`: the instructor's own tests, each of which is a case.

use super::cases::{Case, own_name};
use super::error::{Name, SettingsError};
use super::files::Files;
pub use crate::language::suites::Suite;
use crate::language::suites::SuiteSources;
use crate::model::{DataFile, Entry, Input};

/// A suite's folder goes where students' code can read it, and these hold answers. Students'
/// programs are also built with all of `provided/`.
const TAKEN_FOLDERS: [&str; 5] = ["cases", "provided", "reference", "solution", "solutions"];

/// The suite, and a case for each of its tests.
pub fn load(path: &Name, files: &Files) -> Result<(Suite, Vec<Case>), SettingsError> {
    let suite = read(path.get_ref().trim_start_matches("./"), files)
        .map_err(|message| SettingsError::at(path, message))?;
    let mut cases = Vec::new();
    for id in &suite.tests {
        cases.push(Case {
            name: case_name(id, &suite.tests).to_owned(),
            input: Input {
                entry: Entry::Test(id.clone()),
                ..Input::default()
            },
            ..Case::default()
        });
    }
    Ok((suite, cases))
}

/// Gives each test its data files, once it is known which tests are hidden.
pub fn give_data(suite: &mut Suite, cases: &mut [Case]) {
    let mut tests = Vec::from_iter(cases);
    tests.retain(|case| matches!(case.input.entry, Entry::Test(_)));
    let hidden = tests.iter().filter(|case| case.hidden);
    suite.hide(Vec::from_iter(
        hidden.map(|case| case.input.entry.text().to_owned()),
    ));
    for case in tests {
        let data = working_files(suite, case.hidden);
        // Its own file goes before a provided one of the same name.
        let files = &mut case.input.files;
        files.retain(|provided| data.iter().all(|file| file.path != provided.path));
        files.splice(..0, data);
    }
}

fn read(path: &str, files: &Files) -> Result<Suite, String> {
    let Some(bytes) = files.by_path.get(path) else {
        return Err(format!(
            "there is no file {path} in the assignment's folder"
        ));
    };
    if let Some((top, _)) = path.split_once('/')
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
    let file = DataFile {
        path: path.to_owned(),
        bytes: bytes.as_slice().into(),
    };
    let sources = SuiteSources {
        file: &file,
        neighbours: &neighbours(path, files),
        solution: &solution,
        provided: &files.data_below("provided"),
    };
    let suite = sources.read()?;
    if suite.tests.is_empty() {
        let framework = suite.framework.name();
        return Err(format!(
            "{path} declares no test that {framework} would run"
        ));
    }
    Ok(suite)
}

/// The other files in the suite's folder. At the top of the assignment, those of the same kind.
fn neighbours(suite_path: &str, files: &Files) -> Vec<DataFile> {
    let extension = suite_path.rsplit('.').next();
    let mut neighbours = Vec::new();
    for (path, bytes) in &files.by_path {
        let comes_along = match suite_path.rsplit_once('/') {
            Some((folder, _)) => path.starts_with(&format!("{folder}/")),
            None => !path.contains('/') && path.rsplit('.').next() == extension,
        };
        if comes_along && path != suite_path {
            neighbours.push(DataFile {
                path: path.clone(),
                bytes: bytes.as_slice().into(),
            });
        }
    }
    neighbours
}

/// Its author may have run the suite from the assignment's folder or from its own, so each data
/// file is in the working folder by both paths.
fn working_files(suite: &Suite, is_for_hidden_test: bool) -> Vec<DataFile> {
    let folder_length = suite.path.rfind('/').map_or(0, |slash| slash + 1);
    let mut files = Vec::new();
    for file in &suite.data {
        let is_withheld = !is_for_hidden_test && suite.hidden_data.contains(&file.path);
        if is_withheld || file.path.ends_with(".jar") {
            continue;
        }
        files.push(file.clone());
        files.push(DataFile {
            path: file.path[folder_length..].to_owned(),
            bytes: file.bytes.clone(),
        });
    }
    files
}

/// A test goes by its own name, and by its class too only where another has that name.
fn case_name<'a>(id: &'a str, all_ids: &[String]) -> &'a str {
    let namesakes = all_ids
        .iter()
        .filter(|other| own_name(other) == own_name(id));
    if namesakes.count() == 1 {
        own_name(id)
    } else {
        id
    }
}

#[cfg(test)]
mod tests {
    use crate::assignment::{Assignment, Files};

    const SUITE: &str = "\
class TestA:
    def test_same(self): pass
    def test_only(self): pass
class TestB:
    def test_same(self): pass
";

    fn parse(settings: &str, more_files: &[(&str, &str)]) -> anyhow::Result<Assignment> {
        let settings = format!("[[exercise]]\nname = 'lab'\npoints = 3\n{settings}");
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
        Assignment::parse(files, "lab", None)
    }

    fn hidden_by(pattern: &str) -> Vec<String> {
        let settings = format!("suite = 'tests/test_lab.py'\nhidden = ['{pattern}']");
        let cases = parse(&settings, &[]).unwrap().exercises.remove(0).cases;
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
    fn data_is_in_the_working_folder_and_a_copy_of_the_solution_is_not() {
        let beside = [("tests/data/a.txt", "1"), ("tests/lab.py", "def f(): pass")];
        let assignment = parse("suite = './tests/test_lab.py'", &beside).unwrap();
        let files = &assignment.exercises[0].cases[0].input.files;
        let paths: Vec<&str> = files.iter().map(|file| file.path.as_str()).collect();
        assert_eq!(paths, ["tests/data/a.txt", "data/a.txt"]);
    }

    #[test]
    fn a_suite_that_cannot_be_used_is_refused_with_the_cause() {
        let files = [
            ("solution/test_lab.py", SUITE),
            ("tests/notes.txt", SUITE),
            ("tests/empty.py", "def check(): pass"),
        ];
        for (path, cause) in [
            (
                "tests/absent.py",
                "line 4: there is no file tests/absent.py",
            ),
            ("solution/test_lab.py", "move the suite out of solution/"),
            ("tests/notes.txt", "a suite is a .py or a .java file"),
            ("tests/empty.py", "declares no test"),
        ] {
            let error = parse(&format!("suite = '{path}'"), &files)
                .err()
                .expect(path);
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
