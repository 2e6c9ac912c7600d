//! `scripts/score-class.py`, which measures a class against its labels.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{Place, project};

/// It has an error for each of these lines, where 0 stands for one with no fix.
fn submission(id: &str, status: &str, needs_review: bool, lines: &[usize]) -> Value {
    let mut errors = Vec::new();
    for &line in lines {
        let fix = json!({ "file": "a.c", "line": line, "before": "a\nb", "after": "c" });
        errors.push(json!({ "fix": if line == 0 { vec![] } else { vec![fix] } }));
    }
    let exercise = json!({
        "name": "sum", "status": status, "needs_review": needs_review, "errors": errors,
    });
    json!({ "id": id, "exercises": [exercise] })
}

fn score(labels: &str) -> Assert {
    score_in(&Place::new(), labels, &[])
}

fn score_in(place: &Place, labels: &str, options: &[&str]) -> Assert {
    let submissions = [
        submission("ada", "perfect", false, &[]),
        submission("bob", "errors", false, &[4]),
        submission("cy", "errors", false, &[4, 9]),
        submission("dee", "errors", true, &[0]),
        submission("eli", "mercy", false, &[0]),
    ];
    let results = json!({ "rubric": { "errors": 3 }, "submissions": submissions });
    place.write("results.json", results.to_string());
    place.write("labels.csv", labels);
    Command::new(project("scripts/score-class.py"))
        .args(["results.json", "labels.csv"])
        .args(options)
        .current_dir(place.path(""))
        .assert()
}

#[test]
fn the_shares_are_counted_from_a_spreadsheets_file() {
    let labels = "\u{feff}Submission,Errors,Lines\r\nada,0,\r\nbob,1,\"2, 5-6\"\r\ncy,1,7\r\n\
                  dee,1,3\r\neli,9\r\n,,\r\n";
    score(labels).success().stdout(
        "right and final      60.0%  3 of 5\n\
         sent to review       20.0%  1 of 5\n\
         wrong and final      20.0%  1 of 5\n\
         fixed                50.0%  2 of 4\n\
         line named rightly   33.3%  1 of 3\n",
    );
}

#[test]
fn a_bad_label_is_named() {
    for (labels, cause) in [
        ("submission,count\nada,0", "no column `errors`"),
        ("submission,errors\nada,one", "line 2: `errors` has to be"),
        ("submission,errors\nzed,1", "no submission `zed`"),
        ("submission,exercise,errors\nada,mean,1", "one of: sum"),
    ] {
        score(labels).code(2).stderr(contains(cause));
    }
}

#[test]
fn the_reported_fixes_are_made_in_a_copy_and_run() {
    let place = Place::new();
    place.write("class/bob/a.c", "1\r\n2\r\n3\r\na\r\nb\r\n6\r\n");
    let not_mended = "1\n2\n3\na\nb\n6\n7\n8\na\nb\n";
    place.write("class/cy/a.c", not_mended);
    let test = "test \"$(tr -d '\\n' < a.c)\" = 123c6";
    let labels = "submission,errors\nbob,1\ncy,2\ndee,1";
    score_in(&place, labels, &["--submissions", "class", "--test", test])
        .success()
        .stdout(contains(
            "fixes that pass      50.0%  1 of 2\n  cy does not pass with its fixes\n",
        ));
    assert_eq!(place.read("class/cy/a.c"), not_mended);
}
