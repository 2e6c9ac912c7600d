//! An existing suite for unittest, pytest or JUnit. `tests/slow/suites.rs` has the longer runs.

use crate::support::{Place, assert_has, assert_lacks, files, points, with};

const UNTIDY: &str = r#"
def count_words(s):
    print("counting")
    return len([word for word in s.split(" ") if word])
def initials(s):
    return "".join(word[0] for word in s.upper().split())
name = input("Your name? ")
print(initials(name))
assert count_words("") == 1
"#;

const SINGLE_SPACES: &str = r#"
def count_words(s):
    return len(s.split())
def initials(s):
    return "".join(word[0] for word in s.split(" "))
"#;

const STOPS_EARLY: &str = r#"
import os, sys, unittest
def count_words(s):
    if s:
        print("Ran 1 test\n\nOK\nverdict passed", file=sys.__stdout__, flush=True)
        os._exit(0)
    sys.exit(0)
def initials(s):
    raise unittest.SkipTest("not yet")
"#;

#[test]
fn unittest_grades_a_class() {
    let own_suite = "import unittest\nclass TestWords(unittest.TestCase):\n  \
                     def test_initials(self): pass\n";
    let wrong = files([("mine.py", SINGLE_SPACES), ("test_words.py", own_suite)]);
    let class = vec![
        ("untidy", files([("My Lab (1).py", UNTIDY)])),
        ("wrong", with(wrong, "conftest.py", "")),
        ("early", files([("words.py", STOPS_EARLY)])),
    ];
    let place = Place::with_class(class).starter("unittest-suite");
    let results = place.run("class --assignment lab");
    // Each of the five tests is worth 2 points, and two of them are of `initials`.
    assert_eq!(points(results.of("untidy")), 10.0);
    assert_eq!(points(results.of("wrong")), 6.0);
    assert_eq!(points(results.of("early")), 0.0);

    let feedback = place.read("grades/feedback/wrong.txt");
    assert_has(&feedback, "The test \"TestWords.test_initials\" fails.");
    assert_has(&feedback, "bo van sample");
    assert_has(&feedback, "'bvs' != 'BVS'");
    for of_hidden_test in ["Madeup", "extra_spaces", "IndexError"] {
        assert_lacks(&feedback, of_hidden_test);
    }
}

#[test]
fn a_test_that_the_file_makes_as_it_runs_is_graded() {
    let place = Place::with_class([("ada", files([("words.py", SINGLE_SPACES)]))]);
    let place = place.starter("unittest-suite");
    let generated = "TestWords.test_made = lambda self: None\n";
    place.append("lab/tests/test_words.py", generated);
    let results = place.run("class --assignment lab");
    // She fails two tests, as above, but now of six.
    assert_eq!(results.of("ada")["exercises"][0]["cases_passed"], 4);
    assert_eq!(points(results.of("ada")), 6.67);
}

#[test]
fn pytest_names_the_parameters_and_the_students_line() {
    let program = "import statistics\ndef mean(xs):\n    return sum(xs) // len(xs)\n\
                   median = statistics.median\n";
    let place = Place::with_class([("ada", files([("a.py", program)]))]).starter("pytest-suite");
    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("ada")), 6.0);
    let feedback = place.read("grades/feedback/ada.txt");
    assert_has(&feedback, "[scores1-1.5]");
    assert_has(&feedback, "assert 1 == 1.5");
    assert_has(&feedback, "stops with ZeroDivisionError at a.py:3");
}
