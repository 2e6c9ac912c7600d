//! Instructors' own assignments: `grade new`, `grade verify`, toolchains and comparisons.

use predicates::str::contains;

use crate::support::{ECHO, Place, assert_has, briefs, files};

#[test]
fn the_bundled_assignments_and_the_starter_verify() {
    let place = Place::new();
    place.says("new lab");
    for assignment in ["lab", "cs112-hw2", "design-practice"] {
        assert_has(
            place.says(&format!("verify {assignment}")),
            "The model solution gets full marks.",
        );
    }
    place
        .grade("new lab")
        .assert()
        .code(2)
        .stderr(contains("not an empty folder"));
}

#[test]
fn verify_points_at_the_line_of_a_mistake() {
    let place = Place::new().echo();
    let mistakes = [
        ("pionts = 3", "line 4: unknown field `pionts`"),
        ("hidden = ['four']", "line 4: no case is named `four`"),
        (
            "reference = { filter = 'cat' }",
            "line 4: `cat` is no filter",
        ),
        ("compare = { only = ['('] }", "line 4: regex parse error"),
        (
            "compare = { tolerance = -1 }",
            "line 4: a tolerance is 0 or more",
        ),
        (
            "generate.more = { lines = ['{9..1}'] }",
            "line 4: {9..1} is neither a range",
        ),
        (
            "generate.more = { lines = ['{1..9}'] }",
            "line 2: nothing gives the answer to `more`",
        ),
        (
            "[exercise.needs]\none = ['two']\ntwo = ['one']",
            "line 6: `two` and `one` need each other",
        ),
        (
            "[[exercise.check]]\nname = 'one'\nuses = ['none']",
            "line 6: `none` is no check",
        ),
        (
            "[[exercise]]\nname = 'other'\npoints = -1",
            "line 6: -1 is not a number of points",
        ),
        ("[limits]\nseconds = 0", "line 4: `seconds` is 0.1 to 3600"),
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
    place.write(
        "echo/solution/echo.py",
        ECHO.replace("line,", "line.upper(),"),
    );
    place
        .grade("verify echo")
        .assert()
        .code(1)
        .stdout(contains("does not get full marks"))
        .stdout(contains("+ A B"));
    place.write_all(
        "echo",
        &files([
            ("solution/echo.py", "import time\nprint(int(time.time()))"),
            ("cases/clock.in", ""),
        ]),
    );
    place.grade("verify echo").assert().code(1).stdout(contains(
        "not deterministic: its answer to echo/clock changes",
    ));
}

#[test]
fn every_language_works_with_helper_files_and_an_instructor_can_add_one() {
    let class = [
        (
            "c",
            files([
                ("echo.c", "#include \"util.h\"\nint main(void) { copy(); }"),
                ("util.h", "void copy(void);"),
                ("other.c", "int main(void) {"),
                (
                    "util.c",
                    "#include <stdio.h>\nvoid copy(void) { for (int c; (c = getchar()) != EOF; ) putchar(c); }",
                ),
            ]),
        ),
        (
            "cpp",
            files([(
                "main.cc",
                "#include <iostream>\nint main() { std::cout << std::cin.rdbuf(); }",
            )]),
        ),
        (
            "java",
            files([(
                "Main.java",
                "public class Main { public static void main(String[] a) throws Exception { System.in.transferTo(System.out); } }",
            )]),
        ),
        (
            "python",
            files([("my echo (2).py", "import helper"), ("helper.py", ECHO)]),
        ),
        (
            "rust",
            files([
                ("src/main.rs", "mod util;\nfn main() { util::copy() }"),
                (
                    "src/util.rs",
                    "pub fn copy() { for it in std::io::stdin().lines() { println!(\"{}\", it.unwrap()) } }",
                ),
            ]),
        ),
        ("shell", files([("echo.sh", "cat")])),
    ];
    let place = Place::with_class(class).echo();
    place.write("class/loose.py", ECHO);
    place.write(
        "echo/assignment.toml",
        place.read("echo/assignment.toml")
            + "[toolchain.shell]\nextensions = ['sh']\nrun = ['sh', '{build}/{file}']",
    );
    let results = place.run("class --assignment echo");
    assert_eq!(results.submissions().len(), 7);
    results
        .submissions()
        .iter()
        .for_each(|it| assert_eq!(briefs(it), ["perfect 10 []"], "{it:#}"));
}

#[test]
fn comparison_ignores_only_what_the_settings_say() {
    let outputs = [
        "Area: 3.1416 m",
        "area:  3.1416 M",
        "Area: 3.14159 m",
        "Area: 3.15 m",
        "Area: 3.14 16 m",
        "Area: nan m",
    ];
    let place = Place::with_class(
        outputs
            .iter()
            .enumerate()
            .map(|(id, text)| (id, files([("area.py", format!("print({text:?})"))]))),
    );
    place.write_all(
        "area/cases",
        &files([("one.in", ""), ("one.ans", outputs[0])]),
    );
    let settings = [
        ("", "YNNNNN"),
        ("ignore_spacing = true, ignore_case = true", "YYNNNN"),
        ("tolerance = 1e-4", "YNYNNN"),
        ("only = ['(\\d\\.\\d)']", "YYYYYN"),
    ];
    for (compare, passes) in settings {
        place.write(
            "area/assignment.toml",
            format!("[[exercise]]\nname = 'area'\npoints = 5\ncompare = {{ {compare} }}"),
        );
        let results = place.run("class --assignment area");
        assert_eq!(
            results
                .submissions()
                .iter()
                .map(|it| if it["points"] == 5 { 'Y' } else { 'N' })
                .collect::<String>(),
            passes,
            "{compare}"
        );
    }
}

#[test]
fn loose_cases_still_count_mistakes_and_not_failures() {
    let class = [
        (
            "greets",
            format!("print('Hello!')\n{ECHO}"),
            "errors 9 [one]",
        ),
        (
            "crashes-at-end",
            "while True: print(input())".into(),
            "errors 9 [one]",
        ),
        (
            "hard-coded",
            "print(333)".into(),
            "mercy 1 [one, two] review",
        ),
        (
            "all-wrong",
            "import sys\nprint(len(sys.stdin.read()))".into(),
            "errors 9 [one] review",
        ),
    ];
    let place = Place::with_class(
        class
            .iter()
            .map(|(id, code, _)| (id, files([("echo.py", code)]))),
    )
    .echo();
    let results = place.run("class --assignment echo");
    assert_eq!(
        class
            .each_ref()
            .map(|(id, ..)| briefs(results.of(id))[0].clone()),
        class.map(|(.., verdict)| verdict)
    );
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
    let driver = "class Driver { public static void main(String[] a) throws Exception { for (int n = System.in.read() - 48; n > 0; n--) System.out.println(Counter.next()); } }";
    let settings = "languages = ['java']\n[[exercise]]\nname = 'counter'\nfile = 'Counter'\npoints = 5\nview.calls = { driver = ['Driver'] }\n[[exercise.check]]\nname = 'next'\nviews = ['calls']";
    place.write_all(
        "lab",
        &files([
            ("assignment.toml", settings),
            ("drivers/Driver.java", driver),
            ("solution/Counter.java", &counter(1)),
            ("cases/next-1.in", "1"),
            ("cases/next-2.in", "3"),
        ]),
    );
    let results = place.run("class --assignment lab");
    assert_eq!(
        [briefs(results.of("right")), briefs(results.of("wrong"))],
        [["perfect 5 []"], ["errors 4 [next] review"]]
    );
}
