//! `run`, `check` and `diff` as a newcomer meets them.

use predicates::str::contains;

use crate::support::planted::plant;
use crate::support::{Files, Place, assert_has, briefs, edit, model, points, project, utf16};

#[test]
fn the_sample_class_gets_the_grades_that_its_mistakes_deserve() {
    let place = Place::new();
    place
        .grade("run")
        .arg(project("fixtures/sample-class"))
        .assert()
        .success()
        .stdout(contains("Each error costs 1 point"));
    let mut found = Vec::new();
    for submission in place.results().submissions() {
        let exercises = briefs(submission).join("; ");
        found.push(format!("{} {exercises}", submission["points"]));
    }
    let expected = [
        "20 perfect 6 []; perfect 8 []; perfect 6 []",
        "19 errors 5 [main prints nothing else]; perfect 8 []; perfect 6 []",
        "18 errors 5 [inShuffle]; errors 7 [sign]; perfect 6 []",
        "20 perfect 6 []; perfect 8 []; perfect 6 []",
        "19 perfect 6 []; errors 7 [reduction]; perfect 6 []",
        "14 perfect 6 []; perfect 8 []; does-not-compile 0 [] review",
        "18 errors 5 [main ends cleanly]; perfect 8 []; errors 5 [expectedTurnScore]",
        "14 perfect 6 []; mercy 2 [asBigDecimal, constructors, immutability, subtract] review; \
         perfect 6 []",
        "18 perfect 6 []; errors 7 [toString]; errors 5 [expectedTurnScore]",
        "0 mercy 0 [new deck] review; missing 0 []; missing 0 []",
    ];
    assert_eq!(found, expected);
    assert_has(
        place.says("review --list"),
        "Rule not met: Use at least 3 loops. [bob, cy]",
    );
    assert_has(
        place.read("grades/feedback/fay.txt"),
        "PigTurnMath.java:8: error: ';' expected",
    );
    assert_eq!(place.read("grades/grades.csv").lines().count(), 1 + 19);
}

#[test]
fn what_keeps_a_run_from_starting_is_said_with_what_to_do() {
    let place = Place::with_class([("ada", model())]);
    place.write_all("empty", &Files::new());
    place.write("notes.txt", "");
    let problems = [
        ("run nowhere", "nowhere does not exist: give the folder"),
        ("run empty", "holds no submissions"),
        ("run notes.txt", "give a folder of submissions"),
        ("run class/ada", "use `grade check`"),
        ("run class --assignment hw9", "cs112-hw2, design-practice"),
        ("run class --out class/ada/grades", "never changed"),
        ("run class --jobs 0", "--jobs"),
        ("review", "`grade run` comes first"),
    ];
    for (arguments, advice) in problems {
        place.assert_refuses(arguments, advice);
    }
    place
        .grade("run class")
        .env("PATH", "/nowhere")
        .assert()
        .code(2)
        .stderr(contains("apt-get install default-jdk-headless"));
}

#[test]
fn the_rubrics_numbers_and_the_cost_of_a_compile_failure_are_settings() {
    let slips = plant(model(), &["in-is-out", "text-spaces", "one-is-zero"]);
    let broken = edit(model(), "Pig", "return e[0];", "");
    let place = Place::with_class([("slips", slips), ("broken", broken)]);
    place.says("new strict --assignment cs112-hw2");
    let settings = "strict/assignment.toml";
    place.replace(settings, "errors = 3", "errors = 1");
    place.replace(settings, "deduction = 1", "deduction = 1.5");
    place.replace(settings, "mercy = 2", "mercy = 3");
    place.replace(settings, "all = false", "all = true");
    let results = place.run("class --assignment strict");
    assert_eq!(
        briefs(results.of("slips")),
        [
            "errors 4.5 [inShuffle]",
            "mercy 3 [constants, toString] review",
            "perfect 6 []"
        ]
    );
    assert_eq!(points(results.of("broken")), 0.0);
    assert_has(
        place.read("grades/feedback/broken.txt"),
        "If one does not compile, the whole submission gets 0",
    );
}

#[test]
fn check_shows_the_diffs_and_fails_unless_perfect() {
    let place = Place::with_class([
        ("good", model()),
        ("bad", plant(model(), &["main-trailing-space"])),
    ]);
    place
        .grade("check")
        .current_dir(place.path("class/good"))
        .assert()
        .success()
        .stdout(contains("Score: 20/20"));
    place
        .grade("check class/bad")
        .assert()
        .code(1)
        .stdout(contains("51, 25·\n"))
        .stdout(contains("<end of line>"));
}

#[test]
fn diff_forgives_only_line_ends_and_shows_what_is_invisible() {
    let place = Place::new();
    let diff = |captured: &[u8]| {
        place
            .grade("diff big-fraction/toString-negative -")
            .write_stdin(captured)
            .assert()
    };
    diff(b"-3/4\n-5/1\n").success();
    diff(b"-3/4\r\n-5/1").success();
    diff(&utf16("-3/4\r\n-5/1\r\n")).success();
    let differing = [
        ("-3/4 \n-5/1\n", "+ -3/4·"),
        ("-3/4\t\n-5/1\n", "<TAB>"),
        ("-3/4\u{a0}\n-5/1\n", "<U+00A0>"),
        ("\u{2212}3/4\n-5/1\n", "<U+2212>"),
        ("-3/4\n-5/1\n\n", "+ <empty line>"),
        ("-3/4\n\u{1b}[2J", "<U+001B>"),
        ("-3/4\n", "<end of output>"),
    ];
    for (captured, shown) in differing {
        diff(captured.as_bytes()).code(1).stdout(contains(shown));
    }
    place.assert_refuses("diff perfect-shuffler/nope x", "handout");
}

#[test]
fn every_help_has_an_example_and_every_shell_its_completions() {
    let place = Place::new();
    let commands = [
        "",
        "run",
        "check",
        "diff",
        "review",
        "export",
        "export moodle",
        "export canvas",
        "export gradescope",
        "play",
        "new",
        "verify",
        "completions",
    ];
    for command in commands {
        assert_has(place.says(&format!("{command} --help")), "Example:\n");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert_has(place.says(&format!("completions {shell}")), "roster");
    }
}
