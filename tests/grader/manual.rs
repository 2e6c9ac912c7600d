//! The manual's examples, run as they are written.
//!
//! In a `console` block each `$` line is run, and each line under it has to be in what it prints; `...`
//! stands for the rest. A block whose info string names a file, as in `toml lab/assignment.toml`, is
//! written there first. A page's blocks share one folder, which has the sample classes in `fixtures/`.

use std::path::Path;

use crate::support::{GRADE, Place, project, read_tree};

/// Gives how many commands ran.
fn follow(page: &str) -> usize {
    let (place, mut count) = (Place::new(), 0);
    std::os::unix::fs::symlink(project("fixtures"), place.path("fixtures")).unwrap();
    let path = format!(
        "{}:{}",
        Path::new(GRADE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    for block in page.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some((_, file)) = info.split_once(' ') {
            place.write(file, format!("{body}\n"));
        }
        for example in format!("\n{body}")
            .split("\n$ ")
            .skip(1)
            .filter(|_| info == "console")
        {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let run = assert_cmd::Command::new("bash")
                .args(["-c", &format!("exec 2>&1; {command}")])
                .env("PATH", &path)
                .current_dir(place.path(""))
                .output()
                .unwrap();
            let printed = String::from_utf8(run.stdout).unwrap();
            assert!(run.status.code() < Some(2), "$ {command}\n{printed}");
            let mut rest = printed.as_str();
            for part in shown.lines().flat_map(|line| line.split("...")) {
                rest = rest
                    .split_once(part)
                    .unwrap_or_else(|| panic!("$ {command}\nlacks `{part}`:\n{printed}"))
                    .1;
            }
            count += 1;
        }
    }
    count
}

#[test]
fn every_example_runs_and_prints_what_it_shows() {
    let pages = read_tree(&project("docs"))
        .into_iter()
        .filter(|(path, _)| path.ends_with(".md"))
        .map(|(_, bytes)| bytes);
    let readme = std::fs::read(project("README.md")).unwrap();
    let commands: usize = pages
        .chain([readme])
        .map(|page| follow(str::from_utf8(&page).unwrap()))
        .sum();
    assert!(commands >= 15, "only {commands} examples were found");
}
