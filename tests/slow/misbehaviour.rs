//! A runaway program gets a plain verdict, and nothing else changes. Each is bounded in itself.

use std::thread;

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::support::planted::plant;
use crate::support::{
    ECHO, Files, Place, assert_has, assert_lacks, briefs, edit, files, first_error, list, model,
    only, points, processes_with,
};

/// Homework 2's model solution, with one misbehaviour in it.
pub struct Misbehaving {
    pub id: &'static str,
    pub files: Files,
    pub points: u32,
    /// The class that misbehaves.
    class: &'static str,
    /// A part of what the results say about its exercise.
    verdict: &'static str,
}

/// Adds statements to Pig's `main`. That costs one point.
fn in_main(id: &'static str, code: &str, verdict: &'static str) -> Misbehaving {
    let added = format!("int holdAt = 100; try {{ {code} }} catch (Exception e) {{ }}");
    Misbehaving {
        id,
        files: edit(model(), "Pig", "int holdAt = 100;", &added),
        points: 19,
        class: "Pig",
        verdict,
    }
}

/// Has a fault in the fraction. That costs one point.
fn in_fraction(id: &'static str, files: Files, verdict: &'static str) -> Misbehaving {
    Misbehaving {
        id,
        files,
        points: 19,
        class: "Big",
        verdict,
    }
}

pub fn misbehaving() -> Vec<Misbehaving> {
    let spins = "for (long end = System.nanoTime() + (long) 2e11; System.nanoTime() < end; ) { }";
    let floods = r#"for (int n = 0; n < 2e5; n++) System.out.println("x".repeat(999));"#;
    let floods_errors = r#"for (int n = 0; n < 2e4; n++) System.err.println("x".repeat(9999));"#;
    let prints_bytes = "System.out.write(new byte[] {-1, 0, 27}); System.out.flush();";
    let hoards = "long[][] all = new long[60][]; \
        for (int n = 0; n < 60; n++) all[n] = new long[1 << 20];";
    let starts_threads = "for (int n = 0; n < 300; n++) \
        new Thread(() -> { try { Thread.sleep(20_000); } catch (Exception e) { } }).start();";
    let starts_child = r#"new ProcessBuilder("sleep", "29.0112").inheritIO().start();"#;
    let starts_children =
        format!("for (int n = 0; n < 200; n++) {starts_child} Thread.sleep(20_000);");
    let fills_disk = "for (int n = 0; n < 99; n++) \
        java.nio.file.Files.write(java.nio.file.Path.of(\"f\" + n), new byte[1 << 20]);";
    let exits = edit(
        model(),
        "Big",
        "return add(other.negate());",
        "System.exit(3); return null;",
    );
    vec![
        in_main("loop", spins, "runs out of time"),
        in_main("sleep", "Thread.sleep(100_000);", "runs out of time"),
        in_main("flood", floods, "output limit"),
        in_main("errflood", floods_errors, "output limit"),
        in_main("bytes", prints_bytes, "does not print"),
        Misbehaving {
            id: "badsource",
            files: edit(model(), "Pig", "int holdAt = 100;", "\0\u{1b}[2J"),
            points: 14,
            class: "Pig",
            verdict: "illegal character",
        },
        in_main("memory", hoards, "out of memory"),
        in_main(
            "recursion",
            "main(args);",
            "StackOverflowError at PigTurnMath.java:22",
        ),
        in_main("threads", starts_threads, "too many processes"),
        in_main("processes", &starts_children, "too many processes"),
        in_main("disk", fills_disk, "fills its disk"),
        Misbehaving {
            points: 20,
            ..in_main("child", starts_child, r#""status":"perfect""#)
        },
        in_fraction("exit", exits, "ends with exit status 3"),
        in_fraction(
            "stray",
            plant(model(), &["debug-print"]),
            "prints something",
        ),
        in_fraction(
            "unreduced",
            plant(model(), &["never-reduces"]),
            "lowest terms",
        ),
    ]
}

#[test]
fn each_gets_its_own_verdict_warm_or_fresh() {
    // The other classes would only repeat the model solution's runs.
    let place = Place::new();
    for case in misbehaving() {
        place.write_all(&format!("class/{}", case.id), &only(case.files, case.class));
    }
    let results = place.run("class");
    for Misbehaving { id, verdict, .. } in misbehaving() {
        assert_has(&results.of(id)["exercises"], verdict);
        let feedback = place.read(&format!("grades/feedback/{id}.txt"));
        assert_lacks(&feedback, "\0");
        assert_lacks(&feedback, "\u{1b}");
    }
    assert_eq!(briefs(results.of("child"))[2], "perfect 6 []");
    let trace = list(&first_error(results.of("recursion"))["trace"]);
    assert!((1..10).contains(&trace.len()), "{trace:?}");
    place.assert_same_when_fresh("class");
}

fn c_program(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n\
         int main(void) {{ {body} }}"
    )
}

#[test]
fn native_programs_meet_the_same_limits_and_leave_nothing_behind() {
    // Another run of the tests on this machine must not be taken for this one.
    let marker = format!("28.{:08}", std::process::id());
    let lingers = format!(r#"execlp("sleep", "sleep", "{marker}", NULL);"#);
    let hoards = "
        for (int n = 0; n < 450; n++) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }
        sleep(20);";
    let forks = format!("for (int n = 0; n < 8; n++) fork(); {lingers}");
    let hides_files = r#"
        for (int n = 0; n < 9; n++) {
            FILE *f = fopen("f", "w");
            unlink("f");
            for (int k = 0; k < 9e3; k++) fprintf(f, "%999d", k);
        }
        sleep(20);"#;
    let detaches = format!("if (!fork()) {{ setsid(); if (!fork()) {lingers} }} usleep(50000);");
    let crashes = "return *(volatile int *) 0;";
    let class = [
        ("memory", hoards, "out of memory"),
        ("forks", &forks, "too many processes"),
        ("hidden", hides_files, "fills its disk"),
        ("daemon", &detaches, "nothing is printed"),
        ("segfault", crashes, "segmentation fault"),
    ];
    let place = Place::new().echo();
    for (id, body, _) in class {
        place.write(&format!("class/{id}/echo.c"), c_program(body));
    }
    for options in ["", "--no-sandbox"] {
        let results = place.run(&format!("class --assignment echo {options}"));
        for (id, _, verdict) in class {
            assert_has(&results.of(id)["exercises"], verdict);
        }
        let left = processes_with(&marker);
        assert!(left.is_empty(), "{left:?}");
    }
}

#[test]
fn a_megabyte_of_input_may_be_read_or_left_unread() {
    let cat = c_program("for (int c; (c = getchar()) != EOF; ) putchar(c);");
    let place = Place::with_class([
        ("reads", files([("echo.py", ECHO)])),
        ("leaves", files([("echo.py", "print('bye')")])),
        ("cat", files([("echo.c", cat)])),
    ])
    .echo();
    place.write_echo_case("lines", &"123456789\n".repeat(100_000));
    place.write_echo_case("long", &("x".repeat(1 << 20) + "\n"));
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("reads")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("cat")), ["perfect 10 []"]);
    assert_eq!(results.of("leaves")["exercises"][0]["status"], "mercy");
}

#[test]
fn a_slow_machine_gets_more_time() {
    let place = Place::with_class([("ada", files([("echo.py", ECHO)]))]);
    // This toolchain takes longer to start than the whole limit.
    let settings = r#"
        [limits]
        seconds = 0.3
        [toolchain.python]
        extensions = ['py']
        compile = ['python3', '-V']
        locate = ['python3', '-c', 'import sys; print(sys.executable)']
        run = ["sh", "-c", 'sleep 0.8; exec python3 "$0"', "{build}/{file}"]
        [[exercise]]
        name = 'echo'
        points = 10"#;
    place.write("echo/assignment.toml", settings);
    place.write_echo_case("one", "1");
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}

#[test]
fn a_busy_machine_does_not_use_up_a_programs_time() {
    // Each computes for well under the limit. Together they wait for a processor for well over it.
    let code = r#"#include <stdio.h>
        #include <time.h>
        int main(void) { while (clock() < CLOCKS_PER_SEC / 4); puts("1"); }"#;
    let place = Place::with_class((0..12).map(|id| (id, files([("echo.c", code)]))));
    place.write(
        "echo/assignment.toml",
        "[limits]\nseconds = 1\n[[exercise]]\nname = 'echo'\npoints = 10",
    );
    place.write("echo/cases/one.in", "");
    place.write("echo/cases/one.out", "1");
    // What a thread starts is kept to the same processors as the thread.
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut one_processor = CpuSet::new();
            one_processor.set(sched_getcpu());
            sched_setaffinity(None, &one_processor).unwrap();
            place.run("class --assignment echo --jobs 12");
        });
    });
    let scores: Vec<f64> = place.results().submissions().iter().map(points).collect();
    assert_eq!(scores, [10.0; 12]);
}
