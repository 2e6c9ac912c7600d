//! Runs the examples on a page of the manual, as they are written.
//!
//! In a `console` block each `$` line is run, and each line under it has to be in what it prints;
//! `...` stands for the rest. A block whose info string names a file, as in
//! `toml lab/assignment.toml`, is written there first. A page's blocks share one folder, which has
//! the sample classes in `fixtures/`.

use std::path::Path;

use super::files::project;
use super::place::{GRADE, Place};

/// Follows a page from top to bottom, and gives how many commands ran.
pub fn follow(page: &str) -> usize {
    let place = Place::new();
    std::os::unix::fs::symlink(project("fixtures"), place.path("fixtures")).unwrap();
    let mut count = 0;
    // Every second piece between fences is a block of code.
    for block in page.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some((_language, file)) = info.split_once(' ') {
            place.write(file, format!("{body}\n"));
        }
        if info != "console" {
            continue;
        }
        for example in format!("\n{body}").split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let printed = run(&place, command);
            assert_shows(command, &printed, shown);
            count += 1;
        }
    }
    count
}

/// What a shell command prints, with the project's programs on its path.
fn run(place: &Place, command: &str) -> String {
    let programs = Path::new(GRADE).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let output = assert_cmd::Command::new("bash")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .env("PATH", path)
        .current_dir(place.path(""))
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    // Status 1 is an answer, such as "not perfect". Any other status, or a signal, is a failure.
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "$ {command}\n{printed}\n{}",
        output.status
    );
    printed
}

/// Checks that the parts that the manual shows were printed, in that order.
fn assert_shows(command: &str, printed: &str, shown: &str) {
    let mut rest = printed;
    for part in shown.lines().flat_map(|line| line.split("...")) {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("$ {command}\nlacks `{part}`:\n{printed}");
        };
        rest = after;
    }
}
