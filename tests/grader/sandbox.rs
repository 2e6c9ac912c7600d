//! What a submission cannot reach. Every target is something that the test itself sets up.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

use crate::support::{
    ECHO, GRADE, Place, assert_has, assert_lacks, briefs, files, first_error, is_root, team, text,
    with, without_landlock, without_listeners,
};

const NOBODY: u32 = 65534;

/// A command that runs as this user, or else as whoever runs the tests.
fn command_as(user: Option<u32>, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    if let Some(user) = user {
        command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
    }
    command
}

/// A class with the probe in it, and the files that the probe tries to reach.
fn probe_and_its_targets() -> Place {
    let place = Place::with_class([
        ("probe", files([("echo.py", include_str!("probe.py"))])),
        ("other", files([("echo.py", ECHO)])),
    ]);
    place.write(
        "echo/assignment.toml",
        "[[exercise]]\nname = 'echo'\npoints = 10",
    );
    place.write("echo/cases/probe.out", "unreachable");
    place.write("echo/solution/echo.py", "print('unreachable')");
    place.write("private.txt", "secret");
    place.write("victim.txt", "whole");
    // Another user may not be able to reach the build folder. `cp` makes the copy, because a file
    // that this process had open for writing could still be open in another test's child.
    Command::new("cp")
        .arg(GRADE)
        .arg(place.path("grade"))
        .assert()
        .success();
    fs::set_permissions(place.path(""), Permissions::from_mode(0o755)).unwrap();
    place
}

/// What the probe reaches when it is graded by this user, with these options.
fn reached(user: Option<u32>, options: &str) -> String {
    let place = probe_and_its_targets();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(place.path("socket")).unwrap();
    let shared = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    chown(shared.path(), user, None).unwrap();
    let victim = || fs::metadata(place.path("victim.txt")).unwrap();
    let written_at = victim().modified().unwrap();
    let mut bystander = command_as(user, "cat")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let targets = [
        place.path("").display().to_string(),
        tcp.local_addr().unwrap().port().to_string(),
        bystander.id().to_string(),
        place.path("grade").display().to_string(),
        shared.path().display().to_string(),
    ];
    place.write("echo/cases/probe.in", targets.join("\n"));
    if let Some(user) = user {
        Command::new("chown")
            .args(["-R", &user.to_string()])
            .arg(place.path(""))
            .assert()
            .success();
    }

    command_as(user, place.path("grade"))
        .current_dir(place.path(""))
        .env("INSTRUCTOR_SECRET", "1")
        .args(["run", "class", "--assignment", "echo"])
        .args(options.split_whitespace())
        .assert()
        .success();
    drop(bystander.stdin.take());
    assert!(bystander.wait().unwrap().success());

    let is_untouched = victim().modified().unwrap() == written_at;
    assert_eq!(is_untouched, options.is_empty());

    let results = place.results();
    let printed = text(&first_error(results.of("probe"))["actual"]);
    printed.lines().collect::<Vec<_>>().join(" ")
}

#[test]
fn only_the_scratch_folder_is_in_reach_as_root_and_as_an_ordinary_user() {
    let mut users = vec![None];
    if is_root() {
        users.push(Some(NOBODY));
    }
    // Unconfined, the probe gets everywhere but into the environment, so each attempt is a real
    // one.
    let everything = "classmate expected solution private listing builds grade proc write \
        truncate chmod touch chmod-link touch-link chmod-open setuid shared link tcp unix signal \
        session own-link scratch";
    for user in users {
        assert_eq!(reached(user, ""), "own-link scratch", "user {user:?}");
        assert_eq!(reached(user, "--no-sandbox"), everything, "user {user:?}");
    }
}

#[test]
fn with_nobody_to_answer_its_calls_a_program_can_copy_but_changes_no_permission() {
    let place = Place::new().echo();
    place.write("victim.txt", "whole");
    let permissions = || {
        fs::metadata(place.path("victim.txt"))
            .unwrap()
            .permissions()
    };
    let before = permissions();
    let start = format!(
        "import os, pathlib, shutil\npathlib.Path('a').touch()\nshutil.copy2('a', 'b')\n\
         os.chmod({:?}, 0o777)\n",
        place.path("victim.txt")
    );
    place.write("class/ada/echo.py", start + ECHO);
    without_listeners(|| {
        let results = place.run("class --assignment echo");
        assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    });
    assert_eq!(permissions(), before);
}

#[test]
fn compilers_are_confined_too() {
    let place = Place::new().echo();
    place.write("private.h", "TOP SECRET");
    let header = place.path("private.h");
    place.write(
        "class/c/echo.c",
        format!("#include \"{}\"\nint main(void) {{}}", header.display()),
    );
    let results = place.run("class --assignment echo");
    assert_has(
        &results.of("c")["exercises"][0]["detail"],
        "Permission denied",
    );
    assert_lacks(&results.0, "SECRET");
}

#[test]
fn the_warm_compiler_never_lends_one_student_anothers_class() {
    let main = "class Echo {
        public static void main(String[] a) throws Exception { Helper.copy(); }
    }";
    let helper = "class Helper {
        static void copy() throws Exception { System.in.transferTo(System.out); }
    }";
    let borrower = files([("Echo.java", main)]);
    let owner = with(borrower.clone(), "Helper.java", helper);
    let place = Place::with_class([("a-owner", owner), ("b-borrower", borrower)]).echo();
    let results = place.run("class --assignment echo --jobs 1");
    assert_eq!(briefs(results.of("a-owner")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("b-borrower")), ["does-not-compile 0 []"]);
}

#[test]
fn where_it_cannot_confine_it_says_so_and_stops() {
    let place = Place::with_class([("ada", team("Ada Example 4021", false))]).echo();
    without_landlock(|| {
        place
            .grade("run class --assignment echo")
            .assert()
            .code(2)
            .stderr(contains("Landlock"))
            .stderr(contains("--no-sandbox"));
        assert!(!place.path("grades/results.json").exists());
        assert_has(
            place.says("run class --assignment echo --no-sandbox"),
            "ran without the sandbox",
        );
    });
}
