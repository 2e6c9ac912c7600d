//! "Use recursion, and do not call `sorted`."

use crate::support::review::item;
use crate::support::{Place, assert_has, assert_lacks, each, files, list, moodle, points};

const RUN: &str = "class --assignment lab";

const OWN_SORT: &str = "\
# I did not use sorted() or .sort().
def sort(xs):
    if not xs:
        return []
    sorted = sort([x for x in xs[1:] if x < xs[0]]) + [xs[0]]
    return sorted + sort([x for x in xs[1:] if x >= xs[0]])
print(*sort([int(word) for word in input().split()]))
";

const BUILT_IN: &str = "\
numbers = [int(word) for word in input().split()]
numbers.sort()
print(*numbers)
";

const UNUSED_RECURSION: &str = "\
def attempt(xs):
    return attempt(xs[1:])
xs = [int(word) for word in input().split()]
print(*[xs.pop(xs.index(min(xs))) for _ in range(len(xs))])
";

fn scores(place: &Place) -> Vec<f64> {
    let results = place.results();
    for submission in results.submissions() {
        assert_eq!(submission["needs_review"], false, "{submission:#}");
    }
    results.submissions().iter().map(points).collect()
}

#[test]
fn a_broken_rule_is_charged_or_listed_and_a_kept_one_leaves_no_trace() {
    let place = Place::new().starter("rules");
    for (id, program) in [
        ("ada", OWN_SORT),
        ("bob", BUILT_IN),
        ("cy", UNUSED_RECURSION),
    ] {
        place.write_all(&format!("class/{id}"), &files([("lab.py", program)]));
    }
    let results = place.run(RUN);
    assert_eq!(scores(&place), [10.0, 5.0, 10.0]);
    let requirements = |id| &results.of(id)["exercises"][0]["requirements"];
    assert!(list(requirements("ada")).is_empty());
    assert_eq!(place.read("grades/feedback/ada.txt").lines().count(), 3);
    let forbidden = "Do not use `sorted`, `sort` or `heapq`.";
    assert_eq!(
        each(requirements("bob"), "text"),
        [forbidden, "Use recursion."]
    );
    assert_eq!(requirements("bob")[0]["cost"], 5);
    assert_has(
        place.read("grades/feedback/bob.txt"),
        &format!("Not met (5 points off): {forbidden}\n  lab.py, line 2: numbers.sort()\n"),
    );

    let names = ["Ada", "Bob", "Cy"].map(|name| format!("Participant 1,{name},,,,10,,"));
    let worksheet = format!("{}\n{}\n", moodle::HEADINGS, names.join("\n"));
    place.write("worksheet.csv", worksheet);
    let exported = place.says("export moodle worksheet.csv");
    assert_has(&exported, "merge-sort: Rule not met: Use recursion. [Bob");
    assert_has(&exported, "Rule to check by hand: Use recursion. [Cy");
    assert_lacks(&exported, forbidden);

    let charged = item(&place, "Do not use");
    place.says(&format!("review --keep {charged}"));
    let listed = item(&place, "Rule not met: Use recursion. [bob]");
    place.says(&format!("review --set {listed} --points 2"));
    assert_eq!(scores(&place), [10.0, 3.0, 10.0]);
    place.says(&format!("review --waive {charged}"));
    let unsure = item(&place, "by hand");
    let shown = place.says(&format!("review --show {unsure}"));
    assert_has(shown, "lab.py, line 1: def attempt(xs):");
    place.says(&format!("review --keep {unsure}"));
    place.run(RUN);
    assert_eq!(scores(&place), [10.0, 8.0, 10.0]);
    assert_lacks(place.says("export moodle worksheet.csv"), "still open");
}

#[test]
fn a_solution_that_breaks_a_rule_with_no_cost_is_not_ready() {
    let place = Place::new().starter("rules");
    let loop_only = UNUSED_RECURSION.replace("attempt(xs[1:])", "xs");
    place.write("lab/solution/merge_sort.py", loop_only);
    let run = place.grade("verify lab").assert().code(1);
    let said = str::from_utf8(&run.get_output().stdout).unwrap();
    assert_has(said, "the model solution breaks one of its own rules");
    assert_has(said, "Use recursion.");
}

#[test]
fn a_compiler_warning_is_shown_at_full_marks_and_costs_only_what_a_review_sets() {
    let place = Place::new();
    place.write(
        "lab/assignment.toml",
        "[[exercise]]\nname = 'sign'\npoints = 10",
    );
    place.write("lab/cases/seven.in", "7");
    place.write("lab/cases/seven.out", "1");
    let program = "\
#include <stdio.h>
int sign(int n) {
    if (n > 0) return 1;
}
int main(void) {
    int n, total;
    while (scanf(\"%d\", &n) == 1) total += n;
    fprintf(stderr, \"%d\", total);
    printf(\"%d\\n\", sign(n));
}
";
    place.write("class/ada/sign.c", program);
    place.run(RUN);
    assert_eq!(scores(&place), [10.0]);
    let feedback = place.read("grades/feedback/ada.txt");
    assert_has(&feedback, "always returns its value");
    assert_has(&feedback, "sign.c, line 4: }");
    assert_has(&feedback, "Give each variable a value");

    let warning = item(&place, "Compiler warning: Make sure");
    place.says(&format!("review --set {warning} --points 1"));
    assert_eq!(scores(&place), [9.0]);
}
