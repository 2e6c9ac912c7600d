//! Arguments, data files, a written file and an exit status.

use crate::support::{
    Files, Place, assert_has, assert_lacks, briefs, edit, files, first_error, starter_solution,
    text,
};

/// A right program in another language than the solution's.
const IN_C: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "r");
    if (!in) { printf("Cannot open %s\n", argv[1]); return 2; }
    double score, sum = 0;
    int count = 0;
    while (fscanf(in, "%lf", &score) == 1) { sum += score; count++; }
    FILE *out = fopen(argv[2], "w");
    fprintf(out, "Scores: %d\r\n", count);
    if (count) fprintf(out, "Average: %.2f\r\n", sum / count);
    printf("Wrote %s\n", argv[2]);
}"#;

fn solution() -> Files {
    starter_solution("data-files")
}

fn changed(from: &str, to: &str) -> Files {
    edit(solution(), "average.py", from, to)
}

#[test]
fn output_status_and_written_files_all_count() {
    let place = Place::with_class([
        ("right", solution()),
        ("in-c", files([("average.c", IN_C)])),
        ("wrong-status", changed("return 2", "return 1")),
        ("wrong-report", changed("sum(scores)", "max(scores)")),
        (
            "wrong-name",
            changed("open(report_path,", "open('mine.txt',"),
        ),
        (
            "spoils-input",
            changed("    return 0", "    open(scores_path, 'w')\n    return 0"),
        ),
        ("stub", files([("average.py", "print('Wrote report.txt')")])),
    ]);
    place.says("new lab --assignment data-files");

    let results = place.run("class --assignment lab");

    assert_eq!(briefs(results.of("right")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("in-c")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("wrong-status")), ["errors 9 [missing]"]);
    assert_eq!(briefs(results.of("wrong-report")), ["errors 9 [average]"]);
    // No change puts a variable in the place of a file's name, so this is left to a person.
    assert_eq!(results.of("wrong-name")["needs_review"], true);
    assert_eq!(briefs(results.of("spoils-input")), ["errors 9 [average]"]);
    assert_eq!(
        briefs(results.of("stub")),
        ["mercy 0 [average, empty] review"]
    );

    // (70 + 80 + 96) / 3 is 82, and 96 / 3 is 32.
    let error = first_error(results.of("wrong-report"));
    assert_has(text(&error["expected"]), "Average: 82.00");
    assert_has(text(&error["actual"]), "Average: 32.00");
    let feedback = place.read("grades/feedback/wrong-report.txt");
    assert_has(&feedback, "scores.txt report.txt");
    assert_lacks(&feedback, "lab 2.txt");
}

#[test]
fn a_students_own_copy_of_a_data_file_does_not_replace_the_cases() {
    let mut submission = solution();
    submission.extend(files([("scores.txt", "1\n"), ("absent.txt", "1\n")]));
    let place = Place::with_class([("ada", submission)]);
    place.says("new lab --assignment data-files");
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}

#[test]
fn an_answer_file_does_not_excuse_a_file_that_the_solution_writes() {
    let place = Place::with_class([("ada", files([("save.py", "print('Saved')")]))]);
    place.write(
        "lab/assignment.toml",
        "[[exercise]]\nname = 'save'\npoints = 10\n",
    );
    place.write(
        "lab/solution/save.py",
        "open('name.txt', 'w').write(input())\nprint('Saved')",
    );
    place.write("lab/cases/one.in", "Ada\n");
    place.write("lab/cases/one.out", "Saved\n");
    place.run("class --assignment lab");
    assert_has(
        place.read("grades/feedback/ada.txt"),
        "does not write the file name.txt",
    );
}
