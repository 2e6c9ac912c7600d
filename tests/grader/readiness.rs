//! An assignment that cannot grade does not start.

use predicates::str::contains;

use crate::support::{ECHO, Place, assert_has, assert_lacks, briefs, files};

const SETTINGS: &str = "[[exercise]]\nname = 'echo'\npoints = 10\n";

fn lab_with_solution(code: &str) -> Place {
    let place = Place::with_class([("ada", files([("echo.py", ECHO)]))]);
    place.write("lab/assignment.toml", SETTINGS);
    place.write("lab/solution/echo.py", code);
    place.write("lab/cases/one.in", "1\n");
    place
}

#[track_caller]
fn assert_not_ready(place: &Place, cause: &str) {
    place
        .grade("verify lab")
        .assert()
        .code(1)
        .stdout(contains(cause));
    place.assert_refuses("run class --assignment lab", cause);
    place.assert_refuses("check class/ada --assignment lab", cause);
    place.assert_refuses("export gradescope --assignment lab", cause);
    assert!(!place.path("grades/results.json").exists());
}

#[test]
fn an_exercise_that_an_empty_program_passes_is_refused() {
    let place = lab_with_solution("def echo(line):\n    return line\n");
    assert_not_ready(&place, "empty program");
}

#[test]
fn a_reference_that_varies_is_refused_and_the_way_out_is_named() {
    let place = lab_with_solution("import random\nprint(random.random())\n");
    assert_not_ready(&place, "`interactor`");
}

#[test]
fn a_solution_that_fails_is_refused_though_the_assignment_was_ready_before() {
    let place = lab_with_solution(ECHO);
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    let before = place.read("grades/results.json");

    place.write("lab/cases/one.out", "2\n");

    place.assert_refuses("run class --assignment lab", "does not get full marks");
    assert_eq!(place.read("grades/results.json"), before);
}

#[test]
fn another_solution_that_fails_the_cases_is_named() {
    let place = lab_with_solution(ECHO);
    place.write("lab/solutions/short/echo.py", "print(input())\n");
    assert_has(place.says("verify lab"), "The assignment is ready.");

    place.write("lab/solutions/twice/echo.py", "print(input() * 2)\n");
    place.write("lab/solutions/notes/plan.pdf", "");
    place
        .grade("verify lab")
        .assert()
        .code(1)
        .stdout(contains("solutions/twice does not get full marks"))
        .stdout(contains("solutions/notes has no program"));
}

#[test]
fn files_that_nothing_uses_are_named() {
    let place = lab_with_solution(ECHO);
    let unused = ["cases/scores.txt", "solution/scores.txt"];
    for path in unused {
        place.write(&format!("lab/{path}"), "1\n");
    }
    place.write("lab/cases/one.files/data.txt", "1\n");
    let run = place.grade("run class --assignment lab").assert().success();
    let printed = [&run.get_output().stdout[..], &run.get_output().stderr].concat();
    for said in [
        place.says("verify lab"),
        String::from_utf8(printed).unwrap(),
    ] {
        for path in unused {
            assert_has(&said, path);
        }
        assert_lacks(&said, "data.txt");
    }
}

#[test]
fn what_a_judge_could_not_see_is_refused() {
    let place = lab_with_solution("def one(): return 1\nprint(1)\nopen('log', 'w').write('1')\n");
    place.append("lab/assignment.toml", "judge = ['sh', '-c', 'exit 43']\n");
    place.assert_refuses(
        "run class --assignment lab",
        "nothing would check the file log",
    );
    place.write("lab/cases/a.call", "one()\n");
    place.assert_refuses("run class --assignment lab", "not the values of the calls");
}
