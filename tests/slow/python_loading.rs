//! Which top-level statements of a Python file are run, for cases and for suites.

use crate::support::{Place, assert_has, points};

const SETTINGS: &str = "[rubric]\nby = 'tests'\n[[exercise]]\nname = 'lab'\npoints = 10\n";

const ACCOUNT: &str = "
class Account:
    made = 0
    rate = 2
    def __init__(self):
        Account.made += 1
        self.number = Account.made
    def interest(self):
        return self.rate
";

/// A lab whose class has one file each.
fn lab(solution: &str, class: &[(&str, String)]) -> Place {
    let place = Place::new();
    place.write("lab/assignment.toml", SETTINGS);
    place.write("lab/solution/lab.py", solution);
    for (id, code) in class {
        place.write(&format!("class/{id}/lab.py"), code);
    }
    place
}

fn add_suite(place: &Place, suite: &str) {
    place.append("lab/assignment.toml", "suite = 'tests/test_lab.py'\n");
    place.write("lab/tests/test_lab.py", suite);
}

#[test]
fn a_students_test_is_skipped_though_it_shares_a_name_with_the_instructors() {
    let calls = "a, b = Account(), Account()\nfor result in [a, b]:\n    result.number\n\
                 a.interest()\n";
    let suite = "
import unittest
from lab import Account
class TestAccount(unittest.TestCase):
    def setUp(self):
        self.a = Account()
    def test_numbers(self):
        result = Account()
        self.assertEqual([self.a.number, result.number, result.interest()], [1, 2, 2])
";
    let endings = [
        ("pair", "a = Account()\nprint(a)\n"),
        ("result", "result = Account()\nprint(result)\n"),
        ("member", "number = Account().number\n"),
        ("rate", "Account.rate = 5\nprint(Account().interest())\n"),
    ];
    let class = endings.map(|(id, ending)| (id, format!("{ACCOUNT}{ending}")));
    let with_cases = lab(ACCOUNT, &class);
    with_cases.write("lab/cases/one.call", calls);
    let with_suite = lab(ACCOUNT, &class);
    add_suite(&with_suite, suite);
    for place in [with_cases, with_suite] {
        let results = place.run("class --assignment lab");
        for (id, _) in endings {
            assert_eq!(points(results.of(id)), 10.0, "{id}");
        }
    }
}

#[test]
fn set_up_is_run_and_changes_that_are_only_shown_are_not() {
    let functions = "def add(k, v):\n    D[k] = v\ndef total():\n    return sum(D.values())\n";
    let full = "D = {'I': 1}";
    let empty = "D = {}";
    let programs = [
        ("adds", empty, "add('I', 1)"),
        ("loops", empty, "for k in 'I':\n    add(k, 1)"),
        (
            "helper",
            empty,
            "def main_table():\n    D['I'] = 1\nmain_table()\nprint(D)",
        ),
        (
            "counter",
            "D = {}\ni = 9",
            "i = 0\nwhile i < 1:\n    i += 1\n    D['I'] = i\nprint(D)",
        ),
        ("apart", empty, "D['I'] = 1\n\nprint(total())"),
        ("tries", full, "add('X', 10)\nprint(total())"),
        (
            "by-hand",
            full,
            "D.update(X=10)\nD['L'] = 50\nprint(total())",
        ),
        (
            "menu",
            full,
            "def main_menu():\n    D['X'] = 10\n    print(D)\nmain_menu()",
        ),
    ];
    let class = programs.map(|(id, start, end)| (id, format!("{start}\n{functions}{end}\n")));
    let place = lab(&format!("{full}\n{functions}"), &class);
    place.write("lab/cases/one.call", "add('V', 5)\ntotal()\n");
    let results = place.run("class --assignment lab");
    for (id, _, _) in programs {
        assert_eq!(points(results.of(id)), 10.0, "{id}");
    }
}

#[test]
fn a_missing_function_fails_only_the_tests_that_use_it() {
    let mean = "def mean(xs):\n    return sum(xs) / len(xs)\n";
    let solution = format!("{mean}def median(xs):\n    return sorted(xs)[len(xs) // 2]\n");
    let suite = "
import unittest
import lab
from lab import mean, median
def middle(xs):
    return median(xs)
class TestLab(unittest.TestCase):
    def test_mean(self):
        self.assertEqual(mean([1, 3]), 2)
    def test_is_there(self):
        self.assertTrue(callable(median))
    def test_is_in_the_module(self):
        self.assertTrue(hasattr(lab, 'median'))
    def test_through_a_helper(self):
        self.assertEqual(middle([1, 9, 2]), 2)
    def test_any_exception(self):
        self.assertRaises(Exception, middle, [])
";
    for first_line in ["", "import pytest"] {
        let place = lab(&solution, &[("ada", mean.to_owned())]);
        add_suite(&place, &format!("{first_line}{suite}"));
        let results = place.run("class --assignment lab");
        assert_eq!(points(results.of("ada")), 2.0, "{first_line}");
        let feedback = place.read("grades/feedback/ada.txt");
        assert_has(feedback, "The program does not define `median`.");
    }
}
