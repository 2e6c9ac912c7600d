//! What the standard libraries ask of the system: all that is harmless works in the sandbox, and
//! what is refused is said to be the grader's refusal.

use crate::gradescope::{autograde, install, results};
use crate::support::*;
use crate::versions::path_with;

const SETTINGS: &str = "[limits]\nseconds = 15\n[[exercise]]\nname = 'echo'\npoints = 10\n";

/// A class with a submission for each of these files, and a lab that echoes each of the inputs.
fn echoing_class(programs: &[(&str, &str, &str)], inputs: &[&str]) -> Place {
    let class = programs.iter();
    let place = Place::with_class(class.map(|&(id, name, text)| (id, files([(name, text)]))));
    place.write("echo/assignment.toml", SETTINGS);
    for (index, input) in inputs.iter().enumerate() {
        place.write_echo_case(&index.to_string(), input);
    }
    place
}

#[track_caller]
fn assert_all_perfect(place: &Place, path: &str) {
    let mut grade = place.grade("run class --assignment echo");
    grade.env("PATH", path).assert().success();
    for submission in place.results().submissions() {
        assert_eq!(briefs(submission), ["perfect 10 []"], "{submission:#}");
    }
}

const PYTHON: (&str, &str, &str) = ("py", "a.py", include_str!("library_calls/calls.py"));
const C: (&str, &str, &str) = ("c", "a.c", include_str!("library_calls/calls.c"));
const CPP: (&str, &str, &str) = ("cpp", "a.cpp", include_str!("library_calls/calls.cpp"));
const RUST: (&str, &str, &str) = ("rust", "a.rs", include_str!("library_calls/calls.rs"));
const JAVA: (&str, &str, &str) = (
    "java",
    "Calls.java",
    include_str!("library_calls/Calls.java"),
);

#[test]
fn ordinary_calls_work_in_each_language_old_and_new() {
    let place = echoing_class(&[PYTHON, C, CPP, RUST, JAVA], &["pear\n"]);
    assert_all_perfect(&place, &path_with(&[]));
    let place = echoing_class(&[PYTHON, C, JAVA], &["pear\n"]);
    let newest = path_with(&["PYTHON_3_14_HOME", "GCC_15_HOME", "JDK_25_HOME"]);
    assert_all_perfect(&place, &newest);
}

#[test]
fn ordinary_calls_work_as_another_user_too() {
    let place = echoing_class(&[], &["pear\n"]);
    place.write(
        "echo/assignment.toml",
        format!("languages = ['c']\n{SETTINGS}"),
    );
    install(&place, "echo", &files([(C.1, C.2)]));
    // Gradescope starts from a fresh machine, but here the last test run has left its semaphore.
    let _ = std::fs::remove_file("/dev/shm/sem.turns");
    without_landlock(|| {
        // Only root can become another user.
        if is_root() {
            autograde(&place).success();
            assert_eq!(results(&place)["score"], 10, "{:#}", results(&place));
        } else {
            autograde(&place).failure();
        }
    });
}

#[test]
fn input_that_a_terminal_would_change_arrives_whole() {
    let long = "pear ".repeat(2000) + "plum\n";
    let java = "class A { public static void main(String[] a) throws Exception {
        System.in.transferTo(System.out); } }";
    let programs = [C, JAVA, ("warm", "A.java", java)];
    let place = echoing_class(&programs, &[&long, "a\u{4}b\u{15}c\u{7f}d\n\u{4}e\n"]);
    assert_all_perfect(&place, &path_with(&[]));
}

#[test]
fn a_refusal_is_called_ours_and_is_reviewed() {
    let java = |statement: &str| {
        let start = "import java.nio.file.*;\nclass A { public static void main(String[] a)";
        format!(
            "{start} throws Exception {{\n{statement};\nSystem.in.transferTo(System.out); }} }}"
        )
    };
    let quiet = "#include <stdio.h>\n#include <sys/socket.h>\n\
                 int main() { puts(socket(AF_INET, SOCK_STREAM, 0) < 0 ? \"no\" : \"pear\"); }";
    let own_crash = java("Files.writeString(Path.of(\"a\"), \"\"); System.out.print(a[0])");
    let programs = [
        (
            "socket",
            "a.py",
            "import socket\nsocket.socket()\nprint(input())",
        ),
        (
            "java",
            "A.java",
            &java("java.nio.channels.SocketChannel.open()"),
        ),
        ("quiet", "a.c", quiet),
        (
            "beside",
            "a.py",
            "open(__file__ + '.log', 'w')\nprint(input())",
        ),
        (
            "copes",
            "a.py",
            "import socket\ntry: socket.socket()\nexcept OSError: pass\nprint(input())",
        ),
        (
            "copes-with-a-slip",
            "a.py",
            "import socket\ntry: socket.socket()\nexcept OSError: pass\nprint(input().upper())",
        ),
        ("own-crash", "A.java", &own_crash),
    ];
    let place = echoing_class(&programs, &["pear\n"]);

    let results = place.run("class --assignment echo");

    let feedback = |id| place.read(&format!("grades/feedback/{id}.txt"));
    for (id, tried) in [
        ("socket", "tried to open a network"),
        ("java", "tried to open a network"),
        ("quiet", "tried to open a network"),
        ("beside", "tried to use a file outside"),
    ] {
        assert_eq!(results.of(id)["exercises"][0]["needs_review"], true, "{id}");
        assert_has(feedback(id), tried);
        assert_lacks(feedback(id), "crashes");
        assert_lacks(feedback(id), "Look at line");
    }
    assert_eq!(briefs(results.of("copes")), ["perfect 10 []"]);
    // Its fix cannot be told from that of "quiet", which only turns the test of the refusal round.
    assert_eq!(results.of("copes-with-a-slip")["needs_review"], true);
    assert_lacks(feedback("own-crash"), "tried to");
}
