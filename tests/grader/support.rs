//! A scratch folder to build classes in, and to run `grade` from.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

pub const GRADE: &str = env!("CARGO_BIN_EXE_grade");

/// Contents by path.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn files<Text: AsRef<[u8]>>(entries: impl IntoIterator<Item = (impl ToString, Text)>) -> Files {
    entries
        .into_iter()
        .map(|(path, text)| (path.to_string(), text.as_ref().to_vec()))
        .collect()
}

pub fn read_tree(root: &Path) -> Files {
    let mut tree = Files::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.file_type().unwrap().is_dir() {
            true => tree.extend(under(&format!("{name}/"), read_tree(&entry.path()))),
            false => drop(tree.insert(name, fs::read(entry.path()).unwrap_or_default())),
        }
    }
    tree
}

pub fn under(prefix: &str, files: Files) -> Files {
    files
        .into_iter()
        .map(|(path, bytes)| (format!("{prefix}{path}"), bytes))
        .collect()
}

/// Homework 2's model solution.
pub fn model() -> Files {
    read_tree(&project("fixtures/assignments/cs112-hw2/solution"))
}

/// The files with a text replaced in the one whose path has `file` in it. The text has to be there.
pub fn edit(mut files: Files, file: &str, from: &str, to: &str) -> Files {
    let (_, bytes) = files
        .iter_mut()
        .find(|(path, _)| path.contains(file))
        .unwrap();
    let text = String::from_utf8(bytes.clone()).unwrap();
    assert!(text.contains(from), "{file} has no `{from}`");
    *bytes = text.replacen(from, to, 1).into();
    files
}

pub fn only(mut files: Files, file: &str) -> Files {
    files.retain(|path, _| path.contains(file));
    files
}

pub fn with(mut files: Files, path: &str, bytes: impl AsRef<[u8]>) -> Files {
    files.insert(path.into(), bytes.as_ref().into());
    files
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub struct Place(tempfile::TempDir);

impl Place {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a folder `class` of these submissions.
    pub fn with_class(class: impl IntoIterator<Item = (impl ToString, Files)>) -> Self {
        let place = Self::new();
        class
            .into_iter()
            .for_each(|(id, files)| place.write_all(&format!("class/{}", id.to_string()), &files));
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
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn write_all(&self, folder: &str, files: &Files) {
        fs::create_dir_all(self.path(folder)).unwrap();
        files
            .iter()
            .for_each(|(path, bytes)| self.write(&format!("./{folder}/{path}"), bytes));
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// `grade`, with arguments that are split as a shell would.
    pub fn grade(&self, arguments: &str) -> Command {
        let mut command = Command::new(GRADE);
        command
            .current_dir(self.0.path())
            .args(shlex::split(arguments).unwrap());
        command
    }

    /// What a command prints, when it succeeds.
    pub fn says(&self, arguments: &str) -> String {
        String::from_utf8(
            self.grade(arguments)
                .assert()
                .success()
                .get_output()
                .stdout
                .clone(),
        )
        .unwrap()
    }

    /// Grades a class in which everyone can be graded.
    pub fn run(&self, arguments: &str) -> Results {
        self.says(&format!("run {arguments}"));
        self.results()
    }

    pub fn results(&self) -> Results {
        Results(serde_json::from_str(&self.read("grades/results.json")).unwrap())
    }

    /// A run with `--fresh` has to give the very results that the last one gave.
    pub fn assert_same_when_fresh(&self, arguments: &str) {
        let warm = self.results();
        for (fresh, warm) in self
            .run(&format!("{arguments} --fresh"))
            .submissions()
            .iter()
            .zip(warm.submissions())
        {
            assert!(fresh == warm, "fresh: {fresh:#}\nwarm: {warm:#}");
        }
    }
}

pub struct Results(pub Value);

impl Results {
    pub fn submissions(&self) -> &[Value] {
        self.0["submissions"].as_array().unwrap()
    }

    /// The submission whose id is this, or else starts so.
    pub fn of(&self, id: &str) -> &Value {
        let having = |test: &dyn Fn(&str) -> bool| {
            self.submissions()
                .iter()
                .find(|it| test(it["id"].as_str().unwrap()))
        };
        having(&|it| it == id)
            .or_else(|| having(&|it| it.starts_with(id)))
            .unwrap_or_else(|| panic!("no {id} in {:#}", self.0))
    }
}

/// A field of each member of an array.
pub fn each<'a>(array: &'a Value, field: &str) -> Vec<&'a str> {
    array
        .as_array()
        .unwrap()
        .iter()
        .map(|member| member[field].as_str().unwrap_or("-"))
        .collect()
}

/// An exercise in a line, such as `errors 5 [inShuffle] review`.
pub fn brief(exercise: &Value) -> String {
    let mut checks = each(&exercise["errors"], "check");
    checks.sort();
    let review = if exercise["needs_review"] == true {
        " review"
    } else {
        ""
    };
    format!(
        "{} {} [{}]{review}",
        exercise["status"].as_str().unwrap(),
        exercise["points"],
        checks.join(", ")
    )
}

pub fn briefs(submission: &Value) -> Vec<String> {
    submission["exercises"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect()
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

/// Echoes its input, in the language that costs least to run. It is perfect in [`Place::echo`].
pub const ECHO: &str = "import sys\nfor line in sys.stdin:\n    print(line, end='')\n";

impl Place {
    /// Writes `echo`: an assignment of 10 points, done in pairs, for tests that are not about the code.
    pub fn echo(self) -> Self {
        let settings = "[readme]\npledge = true\nteam = 2\n[limits]\nseconds = 2\n[[exercise]]\nname = 'echo'\npoints = 10\n";
        self.write("echo/assignment.toml", settings);
        for (name, text) in [("one", "1\n"), ("two", "a b\n22\n"), ("three", "333\n")] {
            self.write_all(
                "echo/cases",
                &files([(format!("{name}.in"), text), (format!("{name}.out"), text)]),
            );
        }
        self
    }
}

/// A submission to `echo` with these names in its README. With `slip`, it loses one point.
pub fn team(names: &str, slip: bool) -> Files {
    let code = if slip {
        ECHO.replace("line,", "line.upper(),")
    } else {
        ECHO.into()
    };
    // Different teams write different code.
    files([
        ("echo.py", format!("{code}team = {names:?}\n")),
        ("README.txt", format!("We pledge our honor.\n{names}\n")),
    ])
}

/// A submission's students, as `Ada Example 4021; Bob Sample -`.
pub fn students(submission: &Value) -> String {
    let pairs = each(&submission["students"], "name")
        .into_iter()
        .zip(each(&submission["students"], "id"));
    pairs
        .map(|(name, id)| format!("{name} {id}"))
        .collect::<Vec<_>>()
        .join("; ")
}

/// The command lines of the processes that have this text in theirs.
pub fn processes_with(text: &str) -> Vec<String> {
    let lines = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| fs::read(entry.unwrap().path().join("cmdline")).ok());
    lines
        .map(|line| String::from_utf8_lossy(&line).into_owned())
        .filter(|line| line.contains(text))
        .collect()
}

/// Waits for something that is bound to happen. The deadline only keeps a failure from hanging.
#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(120);
    while !holds() {
        assert!(std::time::Instant::now() < deadline, "never: {what}");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

/// Runs `body` where Landlock is missing, as on an old kernel. What it starts inherits that.
pub fn without_landlock(body: impl FnOnce() + Send) {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let hidden = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let absent = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
    let filter = SeccompFilter::new(
        hidden,
        SeccompAction::Allow,
        absent,
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| seccompiler::apply_filter(&filter).map(|()| body()).unwrap());
    });
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}
