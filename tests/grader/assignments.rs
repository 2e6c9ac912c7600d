//! Instructors' own assignments: `grade new`, `grade verify`, toolchains and comparisons.

use predicates::str::contains;

use crate::support::{ECHO, Place, assert_has, briefs, files, points};

#[test]
fn the_starter_verifies_and_is_never_written_over() {
    let place = Place::new();
    place.says("new lab");
    assert_has(
        place.says("verify lab"),
        "The model solution gets full marks.",
    );
    place.assert_refuses("new lab", "not an empty folder");
}

#[test]
fn verify_points_at_the_line_of_a_mistake() {
    let place = Place::new().echo();
    let mistakes = [
        ("pionts = 3", "line 4: unknown field `pionts`"),
        (
            "[exercise.needs]\none = ['two']\ntwo = ['one']",
            "line 6: `two` and `one` need each other",
        ),
    ];
    for (addition, message) in mistakes {
        place.write(
            "echo/assignment.toml",
            format!("[[exercise]]\nname = 'echo'\npoints = 10\n{addition}"),
        );
        place
            .grade("verify echo")
            .assert()
            .code(1)
            .stdout(contains(message));
    }
}

#[test]
fn verify_finds_a_random_reference_and_an_imperfect_solution() {
    let place = Place::new().echo();
    let solution = "echo/solution/echo.py";
    place.write(solution, ECHO.replace("line,", "line.upper(),"));
    place
        .grade("verify echo")
        .assert()
        .code(1)
        .stdout(contains("does not get full marks"))
        .stdout(contains("+ A B"));

    place.write(solution, "import time\nprint(int(time.time()))");
    place.write("echo/cases/clock.in", "");
    place.grade("verify echo").assert().code(1).stdout(contains(
        "not deterministic: its answer to echo/clock changes",
    ));
}

#[test]
fn every_language_works_with_helper_files_and_an_instructor_can_add_one() {
    let c_helper = "#include <stdio.h>
        void copy(void) { for (int c; (c = getchar()) != EOF; ) putchar(c); }";
    let c = files([
        ("echo.c", "#include \"util.h\"\nint main(void) { copy(); }"),
        ("util.h", "void copy(void);"),
        ("other.c", "int main(void) {"),
        ("util.c", c_helper),
    ]);
    let cpp = "#include <iostream>\nint main() { std::cout << std::cin.rdbuf(); }";
    let java = "public class Main {
        public static void main(String[] a) throws Exception { System.in.transferTo(System.out); }
    }";
    let python = files([("my echo (2).py", "import helper"), ("helper.py", ECHO)]);
    let rust_helper = r#"pub fn copy() {
        for line in std::io::stdin().lines() { println!("{}", line.unwrap()) }
    }"#;
    let rust = files([
        ("src/main.rs", "mod util;\nfn main() { util::copy() }"),
        ("src/util.rs", rust_helper),
    ]);
    let place = Place::with_class([
        ("c", c),
        ("cpp", files([("main.cc", cpp)])),
        ("java", files([("Main.java", java)])),
        ("python", python),
        ("rust", rust),
        ("shell", files([("echo.sh", "cat")])),
    ])
    .echo();
    place.write("class/loose.py", ECHO);
    place.append(
        "echo/assignment.toml",
        "[toolchain.shell]\nextensions = ['sh']\nrun = ['sh', '{build}/{file}']",
    );
    let results = place.run("class --assignment echo");
    assert_eq!(results.submissions().len(), 7);
    for submission in results.submissions() {
        assert_eq!(briefs(submission), ["perfect 10 []"], "{submission:#}");
    }
}

#[test]
fn the_comparison_settings_decide_what_passes() {
    let printing = |text: &str| files([("area.py", format!("print({text:?})"))]);
    let place = Place::with_class([
        ("close", printing("Area: 3.14159 m")),
        ("far", printing("Area: 3.15 m")),
    ]);
    place.write("area/cases/one.in", "");
    place.write("area/cases/one.ans", "Area: 3.1416 m");
    place.write(
        "area/assignment.toml",
        "[[exercise]]\nname = 'area'\npoints = 5\ncompare = { tolerance = 1e-4 }",
    );
    let results = place.run("class --assignment area");
    assert_eq!(briefs(results.of("close")), ["perfect 5 []"]);
    assert_eq!(points(results.of("far")), 0.0);
}

#[test]
fn loose_cases_still_count_mistakes_and_not_failures() {
    let greets = format!("print('Hello!')\n{ECHO}");
    let class = [
        ("greets", greets.as_str(), "errors 9 [one]"),
        (
            "crashes-at-end",
            "while True: print(input())",
            "errors 9 [one]",
        ),
        ("hard-coded", "print(333)", "mercy 1 [one] review"),
        (
            "all-wrong",
            "import sys\nprint(len(sys.stdin.read()))",
            "errors 0 [one] review",
        ),
    ];
    let place = Place::new().echo();
    for (id, code, _) in class {
        place.write(&format!("class/{id}/echo.py"), code);
    }
    let results = place.run("class --assignment echo");
    for (id, _, verdict) in class {
        assert_eq!(briefs(results.of(id)), [verdict], "{id}");
    }
}

#[test]
fn a_driver_may_call_the_students_class_directly() {
    let counter = |step: u32| {
        format!(
            "class Counter {{ static int count; static int next() {{ return count += {step}; }} }}"
        )
    };
    let place = Place::with_class([
        ("right", files([("Counter.java", counter(1))])),
        ("wrong", files([("Counter.java", counter(2))])),
    ]);
    let driver = "class Driver {
        public static void main(String[] a) throws Exception {
            for (int n = System.in.read() - 48; n > 0; n--) System.out.println(Counter.next());
        }
    }";
    let settings = "
        languages = ['java']
        [[exercise]]
        name = 'counter'
        file = 'Counter'
        points = 5
        view.calls = { driver = ['Driver'] }
        [[exercise.check]]
        name = 'next'
        views = ['calls']";
    place.write("lab/assignment.toml", settings);
    place.write("lab/drivers/Driver.java", driver);
    place.write("lab/solution/Counter.java", counter(1));
    place.write("lab/cases/next-1.in", "1");
    place.write("lab/cases/next-2.in", "3");
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("right")), ["perfect 5 []"]);
    assert_eq!(briefs(results.of("wrong")), ["errors 4 [next]"]);
}
