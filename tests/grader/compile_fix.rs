//! A program that one small change makes compile.

use crate::support::review::item;
use crate::support::{
    ECHO, Place, assert_has, assert_lacks, briefs, files, first_error, read_tree,
};

const RUN: &str = "class --assignment echo";

/// It lacks an include, and then writes to no address on its line 5 when it reads an `a`.
const WITHOUT_INCLUDE: &str = "\
#include <stdio.h>
int main(void) {
    int *nowhere = NULL;
    for (int c; (c = getchar()) != EOF; putchar(c))
        if (c == 'a') *nowhere = INT_MAX;
}
";

fn class() -> Place {
    let slip = files([("echo.py", ECHO.replace("stdin:", "stdin"))]);
    let notes = files([("echo.py", "I did not have time for this one, sorry.\n")]);
    Place::with_class([("ada", slip), ("bob", notes)]).echo()
}

#[test]
fn it_gets_nothing_but_is_reviewed_with_the_change_and_its_worth() {
    let place = class();
    let results = place.run(RUN);
    assert_eq!(briefs(results.of("ada")), ["does-not-compile 0 [] review"]);
    assert_eq!(briefs(results.of("bob")), ["does-not-compile 0 []"]);
    let feedback = place.read("grades/feedback/ada.txt");
    assert_has(&feedback, "Look at line 2 of echo.py");
    assert_lacks(&feedback, "stdin:");
    assert_lacks(&feedback, "10/10");

    let doubt = item(&place, "It would then get 10/10");
    let shown = place.says(&format!("review --show {doubt}"));
    assert_has(shown, "+ for line in sys.stdin:");
    place.says(&format!("review --set {doubt} --points 7"));
    assert_eq!(briefs(place.run(RUN).of("ada")), ["does-not-compile 7 []"]);
}

#[test]
fn the_rubric_can_grant_the_change_at_a_cost_that_can_be_waived() {
    let place = class();
    place.append("echo/assignment.toml", "[rubric]\ncompile_fix = 2.5\n");
    let results = place.run(RUN);
    assert_eq!(briefs(results.of("ada")), ["errors 7.5 []"]);
    assert_eq!(briefs(results.of("bob")), ["does-not-compile 0 []"]);
    let feedback = place.read("grades/feedback/ada.txt");
    assert_has(&feedback, "+ for line in sys.stdin:");
    assert_has(&feedback, "one small change. That costs 2.5 points.");

    place.says(&format!(
        "review --waive {}",
        item(&place, "makes it compile")
    ));
    assert_eq!(briefs(place.results().of("ada")), ["perfect 10 []"]);
}

#[test]
fn on_gradescope_only_the_instructor_sees_a_fix_unless_the_assignment_says() {
    let place = class();
    place.write_all("root/source/assignment", &read_tree(&place.path("echo")));
    place.write_all("root/submission", &read_tree(&place.path("class/ada")));
    let tests = || {
        place.says("autograde root");
        let results = place.read("root/results/results.json");
        serde_json::from_str::<serde_json::Value>(&results).unwrap()["tests"].take()
    };
    let by_default = tests();
    assert_lacks(&by_default[0]["output"], "line 2 of echo.py");
    // A hidden test would keep this student from seeing the total.
    assert_eq!(by_default.as_array().unwrap().len(), 1);
    assert_has(place.says("autograde root"), "+ for line in sys.stdin:");

    place.append(
        "root/source/assignment/assignment.toml",
        "[feedback]\nfix = 'line'\n",
    );
    assert_has(&tests()[0]["output"], "Look at line 2 of echo.py");
}

#[test]
fn what_may_compile_on_another_computer_is_left_for_review() {
    let c23 =
        "#include <stdio.h>\nint main() { bool b; for (int c; (c = getchar()) > 0;) putchar(c); }";
    let place = Place::with_class([("cy", files([("echo.c", c23)]))]).echo();
    // Without a standard of the instructor's, it would be built as it is.
    place.append("echo/assignment.toml", "flags = ['-std=c17']\n");
    let solution = format!("#include <stdbool.h>\n{c23}");
    place.write("echo/solution/echo.c", solution);
    place.append("echo/assignment.toml", "[rubric]\ncompile_fix = 2\n");
    let results = place.run(RUN);
    assert_eq!(briefs(results.of("cy")), ["does-not-compile 0 [] review"]);
    assert_has(place.says("review --list"), "It would then get 10/10");
}

#[test]
fn an_added_include_leaves_the_students_lines_their_numbers() {
    let place = Place::with_class([("cy", files([("echo.c", WITHOUT_INCLUDE)]))]).echo();
    let settings = "memory_check = true\n[rubric]\ncompile_fix = 2\n";
    place.append("echo/assignment.toml", settings);
    let results = place.run(RUN);
    let error = first_error(results.of("cy"));
    assert_eq!(error["location"]["line"], 5);
    assert_has(&error["trace"], "echo.c:5 ");
}
