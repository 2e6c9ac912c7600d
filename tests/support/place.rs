//! A scratch folder to build classes in, and to run `grade` from.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;

use super::files::Files;
use super::results::{Results, assert_has};

pub const GRADE: &str = env!("CARGO_BIN_EXE_grade");

/// The folder is removed when this is dropped.
pub struct Place(tempfile::TempDir);

impl Default for Place {
    fn default() -> Self {
        Self::new()
    }
}

impl Place {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A place with a folder `class` of these submissions.
    pub fn with_class(class: impl IntoIterator<Item = (impl ToString, Files)>) -> Self {
        let place = Self::new();
        for (id, files) in class {
            place.write_all(&format!("class/{}", id.to_string()), &files);
        }
        place
    }

    pub fn path(&self, path: &str) -> PathBuf {
        assert!(
            !path.starts_with('/'),
            "{path} is outside the scratch folder"
        );
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn write_all(&self, folder: &str, files: &Files) {
        fs::create_dir_all(self.path(folder)).unwrap();
        for (path, bytes) in files {
            self.write(&format!("./{folder}/{path}"), bytes);
        }
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    /// Replaces a text wherever it stands in a file. The text has to be there.
    #[track_caller]
    pub fn replace(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert_has(&text, from);
        self.write(path, text.replace(from, to));
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        match fs::read_to_string(self.path(path)) {
            Ok(text) => text,
            Err(error) => panic!("{path}: {error}"),
        }
    }

    /// `grade`, with arguments that are split as a shell would.
    pub fn grade(&self, arguments: &str) -> Command {
        let mut command = Command::new(GRADE);
        command
            .current_dir(self.0.path())
            .args(shlex::split(arguments).unwrap());
        command
    }

    /// What a command prints. It has to succeed.
    #[track_caller]
    pub fn says(&self, arguments: &str) -> String {
        let run = self.grade(arguments).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    /// Checks that a command stops with status 2, and with this text in its error message.
    #[track_caller]
    pub fn assert_refuses(&self, arguments: &str, message: &str) {
        let run = self.grade(arguments).assert().code(2);
        assert_has(str::from_utf8(&run.get_output().stderr).unwrap(), message);
    }

    /// Grades a class in which everyone can be graded.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> Results {
        self.says(&format!("run {arguments}"));
        self.results()
    }

    #[track_caller]
    pub fn results(&self) -> Results {
        Results(serde_json::from_str(&self.read("grades/results.json")).unwrap())
    }

    /// Checks that a run with `--fresh` gives the very results that the last run gave.
    #[track_caller]
    pub fn assert_same_when_fresh(&self, arguments: &str) {
        let warm = self.results();
        let fresh = self.run(&format!("{arguments} --fresh"));
        assert_eq!(fresh.ids(), warm.ids());
        for (fresh, warm) in fresh.submissions().iter().zip(warm.submissions()) {
            assert!(fresh == warm, "fresh: {fresh:#}\nwarm: {warm:#}");
        }
    }
}
