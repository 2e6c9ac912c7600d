//! A lab in which an interactor talks to the program.

use std::fs;

use crate::support::guessing::{C, PYTHON, lab};
use crate::support::*;

#[test]
fn right_programs_need_not_flush_and_wrong_ones_see_their_dialogue() {
    let place = lab(&[
        ("ada/guess.py", PYTHON),
        ("bob/guess.c", C),
        (
            "cy/guess.c",
            &C.replace("low = guess + 1", "low = guess")
                .replace(" + 1) /", ") /"),
        ),
        (
            "di/guess.c",
            &C.replace("\"%d? \", guess", "\"%d? \", guess % 500"),
        ),
        (
            "eve/guess.py",
            &PYTHON.replace("    print(\"My guess is\", guess)\n", ""),
        ),
    ]);
    let results = place.run("class --assignment lab");

    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("bob")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("cy")), ["errors 9 [highest]"]);
    assert_eq!(briefs(results.of("di")), ["errors 9 [secret]"]);
    assert_eq!(briefs(results.of("eve")), ["errors 9 [lowest]"]);
    let feedback = |id: &str| place.read(&format!("grades/feedback/{id}.txt"));
    assert_has(feedback("cy"), "did not find the number in 7 guesses.");
    let dialogue = "      Up to? \n    > 100\n      50? \n    > higher\n      75? \n";
    assert_has(feedback("cy"), dialogue);
    assert_lacks(feedback("cy"), "100 100");
    assert_has(feedback("di"), "fails a hidden case");
    assert_lacks(feedback("di"), "guesses");
    assert_lacks(feedback("di"), "1000");
    assert_has(
        feedback("eve"),
        "waits for input when it is its turn to print",
    );
    place.assert_refuses("diff guess/middle x --assignment lab", "has an interactor");
}

#[test]
fn a_crash_is_the_programs_and_a_failing_interactor_is_not() {
    let place = lab(&[
        ("ada/guess.py", "print(int(input()) + 1)\ninput()"),
        ("bob/guess.py", "number = input()\nprint(number + 1)"),
        ("cy/guess.py", "input()\nprint('no idea')\ninput()"),
    ]);
    // It dies at the end of its input, or of anything but a number. Nor does it flush.
    let interactor = "import sys\nprint(4)\nright = int(open(sys.argv[2]).read())\n\
                      is_right = int(sys.stdin.readline()) == right\nprint('bye')\n\
                      sys.exit(42 if is_right else 43)";
    place.write("lab/play.py", interactor);
    place.replace("lab/assignment.toml", "hidden = [\"secret\"]", "");
    for folder in ["lab/solution", "lab/cases"] {
        fs::remove_dir_all(place.path(folder)).unwrap();
    }
    // The two cases differ only in what the interactor is told.
    for (name, answer) in [("five", "5"), ("six", "6")] {
        place.write(&format!("lab/cases/{name}.in"), "");
        place.write(&format!("lab/cases/{name}.ans"), answer);
    }

    place.grade("run class --assignment lab").assert().failure();

    let results = place.results();
    assert_eq!(briefs(results.of("ada")), ["errors 5 [six] review"]);
    assert_eq!(points(results.of("bob")), 0.0);
    let feedback = place.read("grades/feedback/bob.txt");
    assert_has(feedback, "crashes with TypeError at guess.py:2");
    assert_eq!(briefs(results.of("cy")), ["ungraded null [] review"]);
    assert_has(place.read("grades/index.html"), "invalid literal for int()");
}
