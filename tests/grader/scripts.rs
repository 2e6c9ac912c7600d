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
fn jdk_25_is_known_by_its_compilers_version() {
    let place = Place::new();
    write_script(&place, "older/bin/javac", "echo javac 17.0.25");
    write_script(&place, "right/bin/javac", "echo javac 25.0.1");
    let find = |folders: &[&str]| {
        Command::new(project("scripts/find-jdk-25.sh"))
            .args(folders)
            .current_dir(place.path(""))
            .assert()
    };
    find(&["absent", "older", "right"])
        .success()
        .stdout("right\n");
    find(&["absent", "older"]).code(1).stdout("");
}
