//! Python functions and a class, graded from `.call` cases.

use crate::support::{
    Files, Place, assert_has, assert_lacks, briefs, each, files, first_error, text,
};

const SOLUTION: &str =
    include_str!("../../../fixtures/starters/python-functions/solution/word_tools.py");

/// Right, in another style, and with the student's own tests all through it.
const UNTIDY: &str = r#"
import sys, unittest
from letters import first_letter
name = input("Your name? ")

def initials(text):
    found = set()
    for word in reversed(text.split()):
        print("looking at", word)
        found.add(first_letter(word))
    return found

assert initials("a b") == ["a", "b"]
sys.exit()

class NoWords(ValueError):
    pass

def average_length(words):
    if len(words) == 0:
        raise NoWords()
    return sum(len(word) / len(words) for word in words)

sum = average_length(["x"])
while True:
    try:
        print(initials(input("Text? ")))
    except:
        print("Try again")

def print_numbered(words):
    for index in range(len(words)):
        print(str(index + FIRST) + ".", words[index])

class Tally(list):
    add = list.append

unittest.main()
FIRST = 1
"#;

const LETTERS: &str = "
print(input())
exit()
def first_letter(word):
    return word[0].lower()
";

fn changed(from: &str, to: &str) -> Files {
    assert_has(SOLUTION, from);
    files([("word_tools.py", SOLUTION.replace(from, to))])
}

/// An assignment `lab` with this solution and one case, and a class of one file each.
fn lab(solution: &str, calls: &str, class: &[(&str, &str)]) -> Place {
    let place = Place::new();
    let settings = "format = 1\ntitle = 'Lab'\n[[exercise]]\nname = 'lab'\npoints = 10\n";
    place.write("lab/assignment.toml", settings);
    place.write("lab/solution/lab.py", solution);
    place.write("lab/cases/one.call", calls);
    for (id, code) in class {
        place.write(&format!("class/{id}/homework.py"), code);
    }
    place
}

#[test]
fn a_class_of_right_and_wrong_programs_is_graded() {
    let average = "return sum(len(word) for word in words) / len(words)";
    let printing = "print(sum(len(word) for word in words) / len(words))";
    let shared = "self._counts = Tally.__dict__.get('all', {}); Tally.all = self._counts";
    let place = Place::with_class([
        ("ada", files([("hw.py", UNTIDY), ("letters.py", LETTERS)])),
        ("prints", changed(average, printing)),
        ("misspelt", changed("def initials", "def intials")),
        ("crashes", changed(".get(word, 0)", "[word]")),
        (
            "shares",
            changed("self._counts: dict[str, int] = {}", shared),
        ),
        ("broken", changed("class Tally:", "class Tally")),
    ])
    .starter("python-functions");
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    assert_has(&briefs(results.of("broken"))[0], "compile");
    let summaries = |id: &str| each(&results.of(id)["exercises"][0]["errors"], "summary");
    assert_eq!(
        summaries("prints"),
        [r#"`average_length(["one", "three"])` prints 4.0, but it should return it."#]
    );
    assert_eq!(
        summaries("misspelt"),
        [
            "`initials(\"the quick brown fox\")` needs `initials`, which the program does not \
             define. It has `intials`: check the spelling."
        ]
    );
    assert_eq!(
        summaries("crashes"),
        [r#"`tally.add("cat")` crashes with KeyError at word_tools.py:32."#]
    );
    assert_eq!(summaries("shares"), ["The program fails a hidden case."]);
    let feedback = place.grade("check class/shares --assignment lab").output();
    let feedback = String::from_utf8(feedback.unwrap().stdout).unwrap();
    assert_has(&feedback, "hidden case");
    assert_lacks(&feedback, "second");
}

#[test]
fn a_students_own_tests_do_not_spoil_a_list_that_the_functions_share() {
    let solution = "
items = ['map']
def add(item):
    items.append(item)
    return len(items)
";
    let tested = "
items = []
def fill():
    items.append('map')
fill()
def add(item):
    items.append(item)
    return len(items)
def test_add():
    items.append('cup')
add('pen')
result = add('ink')
for item in ['a', 'b']:
    print(add(item), items)
test_add()
";
    let calls = "items = 'my own'\nadd('x')\nimport lab\nlab.items\n";
    let place = lab(solution, calls, &[("ada", tested)]);
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}

#[test]
fn a_function_reads_the_input_and_uses_what_the_instructor_gives() {
    let solution = "from rates import RATE\ndef cost():\n    return RATE * int(input())\n";
    let right = "
import rates
def cost():
    return math.fsum([rates.RATE] * int(input()))
amount = int(input())
print(cost())
";
    let wrong = "def cost():\n    return str(3 * int(input()))\n";
    let calls = "import math\nfrom lab import cost\nfor turn in range(2):\n    cost()\n";
    let place = lab(solution, calls, &[("ada", right), ("bob", wrong)]);
    place.write("lab/cases/one.in", "2\n5\n");
    place.write("lab/provided/rates.py", "RATE = 3\n");
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    assert_has(
        text(&first_error(results.of("bob"))["summary"]),
        "returns '6', '15', but it should return 6, 15.",
    );
}

#[test]
fn objects_generators_and_long_lists_are_compared_by_what_is_in_them() {
    let solution = "
class Node:
    def __init__(self, value):
        self.value = value
        self.next = self
def evens(count):
    return (2 * n for n in range(count))
def ages(count):
    return {n: float(n) for n in range(count)}
def refuse():
    raise Exception('no')
";
    let right = solution
        .replace("self.next = self", "self.next = self; self.seen = False")
        .replace(
            "(2 * n for n in range(count))",
            "iter(range(0, 2 * count, 2))",
        )
        .replace(
            "float(n) for n in range(count)",
            "n for n in range(count)[::-1]",
        )
        .replace("Exception", "ValueError");
    let wrong = [
        (
            "field",
            "= value",
            "= -value",
            "`Node(1)` returns <Node object value=-1",
        ),
        (
            "item",
            "2 * n",
            "n",
            "`evens(3)` returns <iterator: 0, 1, 2>",
        ),
        (
            "far",
            "float(n)",
            "float(min(n, 5998))",
            "`ages(6000)` returns the wrong value",
        ),
        (
            "slip",
            "'no'",
            "no",
            "fails with NameError at homework.py:11",
        ),
    ];
    let calls = "Node(1)\nprint(Node(1))\nevens(3)\nages(6000)\nrefuse()\n";
    let place = lab(solution, calls, &[("ada", &right)]);
    for (id, from, to, _) in wrong {
        place.write(
            &format!("class/{id}/homework.py"),
            solution.replace(from, to),
        );
    }
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    for (id, _, _, summary) in wrong {
        assert_has(text(&first_error(results.of(id))["summary"]), summary);
    }
}

#[test]
fn a_case_that_the_solution_cannot_run_is_named() {
    for (calls, message) in [
        (
            "double(2)\ndobule(3)\n",
            "which the solution does not define",
        ),
        ("double(2)\ndouble(3\n", "syntax error: line 2"),
    ] {
        let place = lab("def double(n):\n    return 2 * n\n", calls, &[]);
        let verified = place.grade("verify lab").assert().failure();
        let output = verified.get_output();
        let said = [output.stdout.as_slice(), &output.stderr].concat();
        assert_has(String::from_utf8(said).unwrap(), message);
    }
}
