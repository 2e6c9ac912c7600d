//! The kit of `grade export student`, used as a student uses it.

mod agreement;
mod contents;
mod using;
mod verdicts;

use std::process::Command;

use crate::support::{Files, Place, read_tree, unzip};

/// A check is over too soon to gain from the JVM's optimising compiler, which doubles its cost.
const QUICK_JVM: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

/// What a student sees.
pub struct Outcome {
    pub passes: bool,
    pub text: String,
}

/// The files of an assignment's kit.
pub fn export(place: &Place, assignment: &str) -> Files {
    place.says(&format!("export student --assignment {assignment}"));
    unzip(&place.path("self-check.zip"))
}

/// Unpacks a kit beside a student's files, and runs a command there. That may change no file, and
/// leave none behind.
pub fn run(kit: &Files, work: &Files, command: &str) -> Outcome {
    assert!(work.keys().all(|path| !kit.contains_key(path)));
    let place = Place::new();
    let folder = "my work";
    place.write_all(folder, work);
    place.write_all(folder, kit);
    place.write_all("temporary", &Files::new());
    let before = read_tree(&place.path(""));
    let mut words = shlex::split(command).unwrap();
    if words[0] == "java" {
        words.splice(1..1, QUICK_JVM.map(str::to_owned));
    }
    let output = Command::new(&words[0])
        .args(&words[1..])
        .current_dir(place.path(folder))
        .env("TMPDIR", place.path("temporary"))
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{text}");
    assert!(matches!(output.status.code(), Some(0 | 1)), "{text}");
    assert!(read_tree(&place.path("")) == before, "files were changed");
    Outcome {
        passes: output.status.success(),
        text,
    }
}

/// The command for a student who wrote these files.
pub fn command_for(work: &Files) -> &'static str {
    if work.keys().any(|path| path.ends_with(".java")) {
        "java Check.java"
    } else {
        "python3 check.py"
    }
}

/// A place with a starter in `lab`, and that starter's solution.
fn starter(name: &str) -> (Place, Files) {
    let place = Place::new();
    place.says(&format!("new lab --assignment {name}"));
    let solution = read_tree(&place.path("lab/solution"));
    (place, solution)
}
