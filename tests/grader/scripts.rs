//! The scripts that set a machine up, run against small scripts in place of the real programs.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use assert_cmd::Command;
use predicates::str::contains;

use crate::support::{Place, project};

fn write_script(place: &Place, path: &str, body: &str) {
    place.write(path, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(place.path(path), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn setup_installs_a_missing_jdk_or_prints_the_command() {
    let place = Place::new();
    let setup = || {
        Command::new(project("scripts/setup.sh"))
            .arg("javac")
            .env("PATH", place.path("bin"))
            .assert()
    };
    write_script(&place, "bin/cargo", "");
    write_script(&place, "bin/sudo", r#"[ "$1" = -n ] || "$@""#);
    symlink(which::which("bash").unwrap(), place.path("bin/bash")).unwrap();
    setup().code(2).stderr(contains("comes with a JDK"));

    write_script(&place, "bin/apt-get", "exit 100");
    setup()
        .code(2)
        .stderr(contains("apt-get install -y default-jdk-headless"));

    let installs_javac = r#"[ "$1" = update ] || /bin/cp "${0%/*}/cargo" "${0%/*}/javac""#;
    write_script(&place, "bin/apt-get", installs_javac);
    setup().success();
    assert!(place.path("bin/javac").exists());
}

#[test]
fn a_newer_tool_is_known_by_its_version() {
    let place = Place::new();
    for (tool, program, older, right) in [
        ("jdk-25", "javac", "javac 17.0.25", "javac 25.0.1"),
        (
            "gcc-15",
            "c++",
            "c++ (Any 12.15.1) 12.15.1",
            "c++ (GCC) 15.2.0",
        ),
        ("python-3.14", "python3", "Python 3.11.14", "Python 3.14.0"),
    ] {
        for (folder, version) in [("older", older), ("right", right)] {
            let path = format!("{folder}/bin/{program}");
            write_script(&place, &path, &format!("echo '{version}'"));
        }
        let find = |folders: &[&str]| {
            Command::new(project("scripts/find-tool.sh"))
                .arg(tool)
                .args(folders)
                .current_dir(place.path(""))
                .assert()
        };
        find(&["absent", "older", "right"])
            .success()
            .stdout("right\n");
        find(&["absent", "older"]).code(1).stdout("");
    }
}
