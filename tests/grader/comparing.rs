//! A score does not depend on chance or on the order of cases, and feedback shows what was
//! compared.

use crate::support::{ECHO, Place, assert_has, assert_lacks, briefs, files, first_error, text};

fn class_of_one(code: &str) -> Place {
    Place::with_class([("ada", files([("echo.py", code)]))]).echo()
}

#[test]
fn copies_of_a_program_that_is_wrong_by_chance_get_one_score_and_a_review() {
    let code = "import random, sys\n\
                print(sys.stdin.read() + '!' * (random.random() < 0.5), end='')\n";
    let ids = ["ada", "bob"];
    let class = ids.map(|id| (id, files([("echo.py", format!("{code}name = '{id}'\n"))])));
    let place = Place::with_class(class).echo();
    let results = place.run("class --assignment echo");
    for id in ids {
        assert_eq!(results.of(id)["points"], 9, "{id}");
        assert_eq!(results.of(id)["needs_review"], true, "{id}");
    }
    assert_has(place.read("grades/feedback/ada.txt"), "the same input");
}

#[test]
fn one_hang_leaves_the_other_cases_their_whole_time() {
    let code = "import sys, time\n\
                text = sys.stdin.read()\n\
                while text == 'hang\\n': pass\n\
                time.sleep(0.7)\n\
                print(text, end='')\n";
    let place = class_of_one(code);
    // It comes before the others.
    place.write_echo_case("a-hang", "hang\n");
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("ada")), ["errors 9 [a-hang]"]);
}

#[test]
fn a_crash_on_every_case_is_shown_on_a_visible_one() {
    let place = class_of_one("raise ValueError(input())\n");
    place.append("echo/assignment.toml", "hidden = ['one']\n");
    place.run("class --assignment echo");
    let feedback = place.read("grades/feedback/ada.txt");
    assert_has(&feedback, "ValueError: 333");
    assert_lacks(&feedback, "ValueError: 1");
}

#[test]
fn a_minus_sign_is_part_of_a_number() {
    let place = class_of_one(&ECHO.replace("print(line", "print(line.replace('333', '-333')"));
    let check = "[[exercise.check]]\nname = 'three'\nexpect = 'each-line'\n";
    place.append("echo/assignment.toml", check);
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("ada")), ["errors 9 [three]"]);
}

#[test]
fn ignore_case_applies_to_what_only_captures_and_the_diff_shows_that_part() {
    let program =
        |answer: &str| files([("parity.py", format!("print('Number? It is', {answer})"))]);
    let place = Place::with_class([
        ("loud", program("['EVEN', 'ODD'][int(input()) % 2]")),
        ("wrong", program("['even', 'odd'][int(input()) % 3 > 0]")),
    ]);
    let settings = "[[exercise]]\nname = 'parity'\npoints = 10\n\
                    compare = { ignore_case = true, only = ['(even|odd)'] }\n";
    place.write("lab/assignment.toml", settings);
    for (number, parity) in [(1, "odd"), (2, "even"), (6, "even")] {
        place.write(&format!("lab/cases/{number}.in"), format!("{number}\n"));
        place.write(
            &format!("lab/cases/{number}.out"),
            format!("Enter one: {parity}\n"),
        );
    }
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("loud")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("wrong")), ["errors 9 [2]"]);
    assert_has(text(&first_error(results.of("wrong"))["actual"]), "odd");
    assert_has(place.read("grades/feedback/wrong.txt"), "expected: even");
}
