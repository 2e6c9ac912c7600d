//! Judges and interactors: with Java, and with programs on either side that do not end.

use std::fs;

use crate::support::guessing::{C, JAVA, PYTHON, lab};
use crate::support::*;

/// The guessing game with one case, no solution, and a short limit.
fn one_case(class: &[(&str, &str)], interactor: Option<&str>) -> Place {
    let place = lab(class);
    for folder in ["lab/solution", "lab/cases"] {
        fs::remove_dir_all(place.path(folder)).unwrap();
    }
    place.write("lab/cases/one.in", "100 37\n");
    place.replace(
        "lab/assignment.toml",
        "hidden = [\"secret\"]",
        "[limits]\nseconds = 1",
    );
    if let Some(code) = interactor {
        place.write("lab/play.py", code);
    }
    place
}

fn feedback(place: &Place, id: &str) -> String {
    place.read(&format!("grades/feedback/{id}.txt"))
}

#[test]
fn java_plays_the_same_warm_and_fresh() {
    let never_guesses = "class Guess { public static void main(String[] args) {\n\
                         for (var in = new java.util.Scanner(System.in); ; in.next()); } }";
    let place = lab(&[
        ("ada/Guess.java", JAVA),
        (
            "bob/Guess.java",
            &JAVA.replace("low = guess + 1", "low = guess"),
        ),
        ("cy/Guess.java", never_guesses),
        ("di/Guess.java", &JAVA.replace(" return;", " continue;")),
    ]);
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("bob")), ["errors 9 [highest]"]);
    assert_has(feedback(&place, "cy"), "waits for input");
    assert_has(
        feedback(&place, "di"),
        "NoSuchElementException at Guess.java:9",
    );
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn a_program_that_does_not_end_has_failed() {
    let place = one_case(
        &[
            ("spins/guess.py", "while True: pass"),
            ("sleeps/guess.py", "import time\ninput()\ntime.sleep(60)"),
            ("floods/guess.py", "while True: print('thinking' * 99)"),
            ("lingers/guess.py", &format!("{PYTHON}while True: pass")),
            ("quits/guess.py", "print('Not today.')"),
        ],
        None,
    );
    let results = place.run("class --assignment lab");
    for submission in results.submissions() {
        assert_eq!(points(submission), 0.0);
    }
    for id in ["spins", "sleeps", "lingers"] {
        assert_has(feedback(&place, id), "runs out of time");
    }
    assert_has(feedback(&place, "floods"), "keeps printing");
    assert_has(
        feedback(&place, "quits"),
        "ended before it found the number",
    );
}

#[test]
fn a_dialogue_without_end_is_stopped() {
    let patient = "import sys\nprint(100)\nfor line in sys.stdin: print('higher')\nsys.exit(43)";
    let program = "while True: print(input())";
    let place = one_case(&[("ada/guess.py", program)], Some(patient));
    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("ada")), 0.0);
}

#[test]
fn a_slow_interactor_costs_the_program_no_time() {
    let slow = "import sys, time\nfor _ in range(60):\n    time.sleep(0.1)\n    print('go')\n    \
                if not sys.stdin.readline(): sys.exit(43)\nsys.exit(42)";
    let program = "for _ in range(60): print(input())";
    let place = one_case(&[("ada/guess.py", program)], Some(slow));
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}

#[test]
fn an_interactor_that_hangs_leaves_the_submission_ungraded() {
    let hangs = "import sys, time\nprint(100)\nif sys.stdin.readline(): time.sleep(600)\n\
                 sys.exit(43)";
    let place = one_case(&[("ada/guess.c", C)], Some(hangs));
    place.grade("run class --assignment lab").assert().failure();
    assert_eq!(
        briefs(place.results().of("ada")),
        ["ungraded null [] review"]
    );
    assert_has(place.read("grades/index.html"), "did not finish in time");
}

#[test]
fn a_line_too_long_for_a_terminal_arrives_whole() {
    let long = "import sys\nprint('x' * 9000)\nsys.exit(42 if '9000' in sys.stdin.read() else 43)";
    let program = "#include <stdio.h>\nint main(void) {\n    int n = 0;\n    \
                   while (getchar() == 'x') n++;\n    printf(\"%d\\n\", n);\n}\n";
    let place = one_case(&[("ada/guess.c", program)], Some(long));
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}

#[test]
fn the_program_cannot_read_what_the_interactor_is_given() {
    let tells = "import sys\nprint(sys.argv[1])\nreply = sys.stdin.readline()\n\
                 sys.exit(42 if reply == 'closed\\n' else 43)";
    let program = "try:\n    print(open(input()).read())\nexcept PermissionError:\n    \
                   print('closed')";
    let place = one_case(&[("ada/guess.py", program)], Some(tells));
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}

#[test]
fn a_validators_own_arguments_come_after_the_three_paths() {
    let place = Place::with_class([
        ("near", files([("third.py", "print(0.333)")])),
        ("far", files([("third.py", "print(0.3)")])),
    ]);
    let settings = "[[exercise]]\nname = 'third'\npoints = 10\njudge = ['python3', 'judge.py']\n\
                    validator_args = ['float_tolerance', '1e-3']";
    let judge = "import sys\n_, typed, answer, folder, flag, most = sys.argv\n\
                 assert flag == 'float_tolerance'\nprinted = float(sys.stdin.read() or 'nan')\n\
                 sys.exit(42 if abs(printed - float(open(answer).read())) <= float(most) else 43)";
    let lab = files([
        ("assignment.toml", settings),
        ("judge.py", judge),
        ("cases/one.in", ""),
        ("solution/third.py", "print(1 / 3)"),
    ]);
    place.write_all("lab", &lab);
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("near")), ["perfect 10 []"]);
    assert_eq!(results.of("far")["exercises"][0]["cases_passed"], 0);
}
