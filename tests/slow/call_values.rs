//! How the objects, exceptions and `None` of `.call` cases are graded, through the real harnesses.

use crate::support::{Place, assert_has, points};

/// A change to the solution, and whether it then passes and needs a review.
struct Variant {
    changes: &'static [(&'static str, &'static str)],
    passes: bool,
    is_doubted: bool,
}

fn right(changes: &'static [(&'static str, &'static str)]) -> Variant {
    Variant {
        changes,
        passes: true,
        is_doubted: false,
    }
}

fn wrong(changes: &'static [(&'static str, &'static str)]) -> Variant {
    Variant {
        changes,
        passes: false,
        is_doubted: false,
    }
}

fn doubtful(changes: &'static [(&'static str, &'static str)]) -> Variant {
    Variant {
        changes,
        passes: false,
        is_doubted: true,
    }
}

fn lab(file: &str, solution: &str, cases: &[&str]) -> Place {
    let place = Place::new();
    place.write(
        "lab/assignment.toml",
        "[[exercise]]\nname = 'lab'\npoints = 10\n",
    );
    place.write(&format!("lab/solution/{file}"), solution);
    for (index, case) in cases.iter().enumerate() {
        place.write(&format!("lab/cases/case{index}.call"), case);
    }
    place
}

fn assert_grades(file: &str, solution: &str, cases: &[&str], variants: &[Variant]) {
    let place = lab(file, solution, cases);
    for (index, variant) in variants.iter().enumerate() {
        let mut code = solution.to_owned();
        for (from, to) in variant.changes {
            assert_has(&code, from);
            code = code.replace(from, to);
        }
        place.write(&format!("class/s{index}/{file}"), code);
    }
    let results = place.run("class --assignment lab");
    for (index, variant) in variants.iter().enumerate() {
        let result = results.of(&format!("s{index}"));
        let changes = variant.changes;
        assert_eq!(
            points(result) == 10.0,
            variant.passes,
            "{changes:?}: {result}"
        );
        let doubts = result["exercises"][0]["doubt_values"].to_string();
        let is_doubted = doubts.contains("value-may-be-right");
        assert_eq!(is_doubted, variant.is_doubted, "{changes:?}: {result}");
        assert!(!is_doubted || result["needs_review"] == true);
    }
}

const PYTHON: &str = "
from dataclasses import dataclass
class Point:
    def __init__(self, x):
        self._x = x
    def move(self):
        self._x += 1
    def where(self):
        return self._x
class Name:
    def __init__(self, text):
        self._text = text
    def __str__(self):
        return self._text
@dataclass
class Box:
    side: int
def midpoint(a, b):
    return Point((a + b) / 2)
def find(n):
    if n > 0:
        return n
def show(n):
    print(n)
";

#[test]
fn python_objects_and_nones_are_graded_fairly() {
    let cases = [
        "midpoint(2, 4)",
        "Name('Ada')",
        "Box(2)",
        "p = Point(1)\np.move()\nfor turn in range(2):\n    p.move()\n    p.where()\n",
        "find(0)",
        "show(3)",
    ];
    let variants = [
        right(&[("_x", "__x")]),
        right(&[("_x", "across")]),
        right(&[(
            "side: int",
            "side: int\n    def __repr__(self): return 'box'",
        )]),
        right(&[("_text = text", "_all = [text]"), ("_text", "_all[0]")]),
        right(&[("+= 1", "+= 1; return self._x")]),
        doubtful(&[("(a + b) / 2", "999")]),
        wrong(&[("= text", "= text.upper()")]),
        wrong(&[("n > 0", "n >= 0")]),
        wrong(&[("print(n)", "return n")]),
    ];
    assert_grades("lab.py", PYTHON, &cases, &variants);
}

const JAVA: &str = r#"public class Pile {
    private int[] data = new int[2];
    private int size;
    static Pile of(int item) { Pile pile = new Pile(); pile.data[pile.size++] = item; return pile; }
    int pop() {
        if (size == 0) throw new RuntimeException("empty");
        return data[--size];
    }
}"#;

#[test]
fn java_objects_and_exceptions_are_graded_fairly() {
    let cases = ["Pile.of(7)", "new Pile().pop()", "Pile.of(0).pop()"];
    const THROW: &str = r#"throw new RuntimeException("empty");"#;
    let variants = [
        right(&[("data", "items"), ("size", "count")]),
        right(&[("RuntimeException", "IllegalStateException")]),
        right(&[("RuntimeException", "ArrayIndexOutOfBoundsException")]),
        doubtful(&[
            ("data", "items"),
            ("size", "count"),
            ("= item;", "= -item;"),
        ]),
        doubtful(&[("int[2]", "int[3]")]),
        wrong(&[(THROW, "{ }")]),
        wrong(&[(THROW, "return 1 / size;")]),
        wrong(&[(THROW, "{ int[] none = null; return none[0]; }")]),
        wrong(&[(THROW, "new java.util.ArrayList<String>().get(0);")]),
    ];
    assert_grades("Pile.java", JAVA, &cases, &variants);
}

#[test]
fn a_case_that_checks_nothing_is_refused() {
    for (case, message) in [
        (
            "midpoint(1)",
            "does not pass the arguments that the solution takes",
        ),
        ("p = Point(1)\np.move()", "the case checks nothing"),
    ] {
        let place = lab("lab.py", PYTHON, &["find(1)", case]);
        let verified = place.grade("verify lab").assert().failure();
        let output = verified.get_output();
        let said = [output.stdout.as_slice(), &output.stderr].concat();
        assert_has(String::from_utf8(said).unwrap(), message);
    }
}
