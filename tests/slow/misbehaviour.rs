//! A runaway program gets a plain verdict, and nothing else changes. Each is bounded in itself.

use crate::support::planted::plant;
use crate::support::{
    Files, Place, assert_has, briefs, edit, files, model, only, processes_with, with,
};

/// Homework 2 with one statement added, each with its score and a part of its verdict.
pub fn misbehaving() -> Vec<(&'static str, Files, u64, &'static str)> {
    let in_main = |code: &str| {
        edit(
            model(),
            "Pig",
            "int holdAt = 100;",
            &format!("int holdAt = 100; try {{ {code} }} catch (Exception e) {{ }}"),
        )
    };
    let sleeper = "() -> { try { Thread.sleep(20_000); } catch (Exception e) { } }";
    let lingers = r#"new ProcessBuilder("sleep", "29.0112").inheritIO().start();"#;
    vec![
        (
            "loop",
            in_main(
                "for (long end = System.nanoTime() + (long) 2e11; System.nanoTime() < end; ) { }",
            ),
            19,
            "runs out of time",
        ),
        (
            "sleep",
            in_main("Thread.sleep(100_000);"),
            19,
            "runs out of time",
        ),
        (
            "flood",
            in_main(r#"for (int n = 0; n < 2e5; n++) System.out.println("x".repeat(999));"#),
            19,
            "output limit",
        ),
        (
            "errflood",
            in_main(r#"for (int n = 0; n < 2e4; n++) System.err.println("x".repeat(9999));"#),
            19,
            "output limit",
        ),
        (
            "bytes",
            in_main("System.out.write(new byte[] {-1, 0, 27}); System.out.flush();"),
            19,
            "does not print",
        ),
        (
            "badsource",
            edit(model(), "Pig", "int holdAt = 100;", "\0\u{1b}[2J"),
            14,
            "illegal character",
        ),
        (
            "memory",
            in_main(
                "long[][] all = new long[60][]; for (int n = 0; n < 60; n++) all[n] = new long[1 << 20];",
            ),
            19,
            "out of memory",
        ),
        (
            "recursion",
            in_main("main(args);"),
            19,
            "StackOverflowError at PigTurnMath.java:22",
        ),
        (
            "threads",
            in_main(&format!(
                "for (int n = 0; n < 300; n++) new Thread({sleeper}).start();"
            )),
            19,
            "too many processes",
        ),
        (
            "processes",
            in_main(&format!(
                "for (int n = 0; n < 200; n++) {lingers} Thread.sleep(20_000);"
            )),
            19,
            "too many processes",
        ),
        (
            "disk",
            in_main(
                r#"for (int n = 0; n < 99; n++) java.nio.file.Files.write(java.nio.file.Path.of("f" + n), new byte[1 << 20]);"#,
            ),
            19,
            "fills its disk",
        ),
        ("child", in_main(lingers), 20, ""),
        (
            "exit",
            edit(
                model(),
                "Big",
                "return add(other.negate());",
                "System.exit(3); return null;",
            ),
            19,
            "exit status 3",
        ),
        (
            "stray",
            plant(model(), &["debug-print"]),
            19,
            "prints something",
        ),
        (
            "unreduced",
            plant(model(), &["never-reduces"]),
            19,
            "lowest terms",
        ),
    ]
}

#[test]
fn each_gets_its_own_verdict_warm_or_fresh() {
    // Pig alone is enough where the fault is in its `main`.
    let needed = |id: &str, files: Files| {
        if ["exit", "stray"].contains(&id) {
            only(files, "Big")
        } else {
            files
                .into_iter()
                .filter(|(path, _)| path.contains("Pig"))
                .collect()
        }
    };
    let class = misbehaving()
        .into_iter()
        .filter(|(id, ..)| *id != "unreduced");
    let place = Place::with_class(class.clone().map(|(id, files, ..)| (id, needed(id, files))));
    let results = place.run("class");
    for (id, .., verdict) in class {
        assert_has(&results.of(id)["exercises"], verdict);
        assert!(
            !place
                .read(&format!("grades/feedback/{id}.txt"))
                .contains(['\0', '\u{1b}']),
            "{id}"
        );
    }
    assert_eq!(briefs(results.of("child"))[2], "perfect 6 []");
    assert!(
        results.of("recursion")["exercises"][2]["errors"][0]["trace"]
            .as_array()
            .unwrap()
            .len()
            < 10
    );
    place.assert_same_when_fresh("class");
}

#[test]
fn native_programs_meet_the_same_limits_and_leave_nothing_behind() {
    let c = |body: &str| {
        let headers =
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n";
        with(
            Files::new(),
            "echo.c",
            format!("{headers}int main(void) {{ {body} }}"),
        )
    };
    let class = [
        (
            "memory",
            c(
                "for (int n = 0; n < 450; n++) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); } sleep(20);",
            ),
            "out of memory",
        ),
        (
            "forks",
            c(r#"for (int n = 0; n < 8; n++) fork(); execlp("sleep", "sleep", "28.0112", NULL);"#),
            "too many processes",
        ),
        (
            "hidden",
            c(
                r#"for (int n = 0; n < 9; n++) { FILE *f = fopen("f", "w"); unlink("f"); for (int k = 0; k < 9e3; k++) fprintf(f, "%999d", k); } sleep(20);"#,
            ),
            "fills its disk",
        ),
        (
            "daemon",
            c(
                r#"if (!fork()) { setsid(); if (!fork()) execlp("sleep", "sleep", "28.0112", NULL); } usleep(50000);"#,
            ),
            "nothing is printed",
        ),
        (
            "segfault",
            c("return *(volatile int *) 0;"),
            "segmentation fault",
        ),
    ];
    let place = Place::with_class(class.iter().map(|(id, files, _)| (id, files.clone()))).echo();
    for sandbox in ["", "--no-sandbox"] {
        let results = place.run(&format!("class --assignment echo {sandbox}"));
        class
            .iter()
            .for_each(|(id, _, verdict)| assert_has(&results.of(id)["exercises"], verdict));
        assert_eq!(processes_with("28.0112"), [""; 0]);
    }
}

#[test]
fn a_megabyte_of_input_may_be_read_or_left_unread() {
    let class = [
        ("reads", files([("echo.py", crate::support::ECHO)])),
        ("leaves", files([("echo.py", "print('bye')")])),
    ];
    let place = Place::with_class(class).echo();
    let (lines, long) = ("123456789\n".repeat(100_000), "x".repeat(1 << 20) + "\n");
    place.write_all(
        "echo/cases",
        &files([
            ("lines.in", &lines),
            ("lines.out", &lines),
            ("long.in", &long),
            ("long.out", &long),
        ]),
    );
    place.write(
        "class/cat/echo.c",
        "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF; ) putchar(c); }",
    );
    let results = place.run("class --assignment echo");
    assert_eq!(
        [briefs(results.of("reads")), briefs(results.of("cat"))],
        [["perfect 10 []"]; 2]
    );
    assert_eq!(results.of("leaves")["exercises"][0]["status"], "mercy");
}

#[test]
fn a_slow_machine_gets_more_time() {
    let place = Place::with_class([("ada", files([("echo.py", crate::support::ECHO)]))]);
    // This toolchain takes longer to start than the whole limit.
    let slow = r#"run = ["sh", "-c", 'sleep 0.8; exec python3 "$0"', "{build}/{file}"]"#;
    let toolchain = format!(
        "[toolchain.python]\nextensions = ['py']\ncompile = ['python3', '-V']\nlocate = ['python3', '-c', 'import sys; print(sys.executable)']\n{slow}"
    );
    place.write(
        "echo/assignment.toml",
        format!("[limits]\nseconds = 0.3\n{toolchain}\n[[exercise]]\nname = 'echo'\npoints = 10"),
    );
    place.write_all("echo/cases", &files([("one.in", "1"), ("one.out", "1")]));
    assert_eq!(
        briefs(place.run("class --assignment echo").of("ada")),
        ["perfect 10 []"]
    );
}

#[test]
fn a_busy_machine_does_not_use_up_a_programs_time() {
    // Each computes for well under the limit, and together they wait for a processor for well over it.
    let code = "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 4); puts(\"1\"); }";
    let place = Place::with_class((0..12).map(|id| (id, files([("echo.c", code)]))));
    place.write(
        "echo/assignment.toml",
        "[limits]\nseconds = 1\n[[exercise]]\nname = 'echo'\npoints = 10",
    );
    place.write_all("echo/cases", &files([("one.in", ""), ("one.out", "1")]));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut one_processor = rustix::thread::CpuSet::new();
            one_processor.set(rustix::thread::sched_getcpu());
            rustix::thread::sched_setaffinity(None, &one_processor).unwrap();
            assert!(
                place
                    .run("class --assignment echo --jobs 12")
                    .submissions()
                    .iter()
                    .all(|it| it["points"] == 10)
            );
        });
    });
}
