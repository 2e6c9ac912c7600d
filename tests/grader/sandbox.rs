//! What a submission cannot reach. Every target is something that the test itself sets up.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use predicates::str::contains;

use crate::support::{
    ECHO, GRADE, Place, assert_has, briefs, files, is_root, only, team, with, without_landlock,
};

const NOBODY: u32 = 65534;

/// What the probe reaches when it is graded by this user, with these options.
fn reached(user: Option<u32>, options: &str) -> Vec<String> {
    let place = Place::with_class([
        ("probe", files([("echo.py", include_str!("probe.py"))])),
        ("other", files([("echo.py", ECHO)])),
    ]);
    let (tcp, _unix) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UnixListener::bind(place.path("socket")).unwrap(),
    );
    let as_user = |program: &std::path::Path| {
        let mut command = Command::new(program);
        if let Some(user) = user {
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        command
    };
    let mut bystander = as_user("cat".as_ref())
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // The other user may not be able to reach the build folder.
    assert!(
        Command::new("cp")
            .arg(GRADE)
            .arg(place.path("grade"))
            .status()
            .unwrap()
            .success()
    );
    let targets = [
        place.path("").display().to_string(),
        tcp.local_addr().unwrap().port().to_string(),
        bystander.id().to_string(),
        place.path("grade").display().to_string(),
    ];
    place.write(
        "echo/assignment.toml",
        "[[exercise]]\nname = 'echo'\npoints = 10",
    );
    place.write_all(
        "echo",
        &files([
            ("cases/probe.in", &*targets.join("\n")),
            ("cases/probe.out", "unreachable"),
            ("solution/echo.py", ECHO),
        ]),
    );
    place.write_all(
        "",
        &files([("private.txt", "secret"), ("victim.txt", "whole")]),
    );
    fs::set_permissions(place.path(""), Permissions::from_mode(0o755)).unwrap();
    user.into_iter().for_each(|user| {
        assert!(
            Command::new("chown")
                .args(["-R", &user.to_string()])
                .arg(place.path(""))
                .status()
                .unwrap()
                .success()
        )
    });

    let mut grade = as_user(&place.path("grade"));
    grade
        .current_dir(place.path(""))
        .env("INSTRUCTOR_SECRET", "1")
        .args(format!("run class --assignment echo {options}").split_whitespace());
    assert_cmd::Command::from_std(grade).assert().success();
    drop(bystander.stdin.take());
    assert!(bystander.wait().unwrap().success());
    let results = place.results();
    results.of("probe")["exercises"][0]["errors"][0]["actual"]
        .as_str()
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
}

#[test]
fn only_the_scratch_folder_is_in_reach_as_root_and_as_an_ordinary_user() {
    for user in [None].into_iter().chain(is_root().then_some(Some(NOBODY))) {
        assert_eq!(reached(user, ""), ["scratch"], "user {user:?}");
        // Unconfined, the probe gets everywhere but into the environment, so each attempt is a real one.
        let all = "classmate expected solution private listing builds grade proc write truncate chmod touch link tcp unix signal session scratch";
        assert_eq!(
            reached(user, "--no-sandbox").join(" "),
            all,
            "user {user:?}"
        );
    }
}

#[test]
fn compilers_are_confined_too() {
    let place = Place::new().echo();
    place.write("private.h", "TOP SECRET");
    place.write(
        "class/c/echo.c",
        format!(
            "#include \"{}\"\nint main(void) {{}}",
            place.path("private.h").display()
        ),
    );
    let results = place.run("class --assignment echo");
    assert_has(
        &results.of("c")["exercises"][0]["detail"],
        "Permission denied",
    );
    assert!(!results.0.to_string().contains("SECRET"));
}

#[test]
fn the_warm_compiler_never_lends_one_student_anothers_class() {
    let borrower = crate::support::edit(
        only(crate::support::model(), "Perfect"),
        "",
        "deck[place] = place",
        "deck[place] = Helper.same(place)",
    );
    let owner = with(
        borrower.clone(),
        "Helper.java",
        "class Helper { static int same(int n) { return n; } }",
    );
    let results =
        Place::with_class([("a-owner", owner), ("b-borrower", borrower)]).run("class --jobs 1");
    assert_eq!(
        [
            &briefs(results.of("a-owner"))[0],
            &briefs(results.of("b-borrower"))[0]
        ],
        ["perfect 6 []", "does-not-compile 0 []"]
    );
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
