//! An error is a small change that has been seen to work. `tests/slow/fixes.rs` has the whole table.

use crate::support::fixes::{fixed_lines, lab};
use crate::support::review::item;
use crate::support::*;

const TRIPLE: &str = "print(abs(int(input())) * 3)\n";
const NUMBERS: [&str; 5] = ["4", "7", "-11", "18", "-35"];

#[test]
fn a_slip_costs_one_point_and_a_table_of_answers_earns_only_mercy() {
    let table = "n = int(input())\nif n == 4:\n    print(12)\nelif n == 7:\n    print(21)\n";
    let class = [
        ("slip", "n = int(input())\nprint(n * 3)\n"),
        ("table", table),
        ("nonsense", "print(int(input()) + 1000)\n"),
    ];
    let place = lab("py", TRIPLE, &NUMBERS, &class);

    let results = place.run("class --assignment lab");

    assert_eq!(briefs(results.of("slip")), ["errors 9 [c2]"]);
    assert_eq!(fixed_lines(results.of("slip")), [[2]]);
    assert_has(place.read("grades/feedback/slip.txt"), "line 2 of lab.py");
    assert_eq!(briefs(results.of("table")), ["mercy 1 [c3] review"]);
    assert_eq!(briefs(results.of("nonsense")), ["errors 0 [c0] review"]);
}

#[test]
fn a_waiver_outlasts_a_new_case_and_output_that_varies() {
    let program = |value: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{\n  long n;\n  scanf(\"%ld\", &n);\n  \
             printf(\"%ld\\n\", {value});\n}}\n"
        )
    };
    // Its address is another in every run.
    let place = lab("c", &program("n"), &["5", "12"], &[("ada", &program("&n"))]);
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["errors 9 [c0]"]);
    place.says(&format!("review --waive {}", item(&place, "mistake")));

    place.write("lab/cases/a.in", "3\n");
    std::fs::remove_dir_all(place.path("grades/.cache")).unwrap();
    let results = place.run("class --assignment lab");

    assert_eq!(briefs(results.of("ada")), ["perfect 10 [a]"]);
}

#[test]
fn verify_names_a_slip_that_no_case_catches_with_an_input_that_would() {
    let solution = "age = int(input())\nprint('adult' if age >= 18 else 'child')\n";
    let place = lab("py", solution, &["5", "40"], &[]);

    let said = place.says("verify lab");

    assert_has(&said, "Line 2 of lab.py can be changed to");
    assert_has(&said, "This case would catch that:\n      1");
    for (name, age) in [("almost", "17"), ("just", "18"), ("past", "19")] {
        place.write(&format!("lab/cases/{name}.in"), age);
    }
    assert_lacks(place.says("verify lab"), "would catch");
}
