//! A program that is right as its author ran it is right here, and the kit agrees.

use crate::kit;
use crate::support::{Files, Place, assert_has, assert_lacks, briefs, files, first_error};

fn lab(assignment: Files, class: &[(&str, &str, String)]) -> Place {
    let class = class.iter();
    let place = Place::with_class(class.map(|(id, file, text)| (id, files([(file, text)]))));
    place.write(
        "lab/assignment.toml",
        "[[exercise]]\nname = 'lab'\npoints = 10\n",
    );
    place.write_all("lab", &assignment);
    place
}

#[track_caller]
fn assert_kit_says(place: &Place, verdicts: &[(&str, bool)]) {
    let kit = kit::export(place, "lab");
    for (id, passes) in verdicts {
        let work = crate::support::read_tree(&place.path(&format!("class/{id}")));
        let outcome = kit::run(&kit, &work, kit::command_for(&work));
        assert_eq!(outcome.passes, *passes, "{id}: {}", outcome.text);
    }
}

/// It counts characters for as long as `condition` holds.
fn counter(start: i32, condition: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n    int c, count = {start};\n    \
         while ((c = getchar()), {condition})\n        count++;\n    printf(\"%d\\n\", count);\n}}\n"
    )
}

fn with_unended_cases(file: &str, solution: &str) -> Files {
    files([
        (format!("solution/{file}"), solution),
        ("cases/one.in".into(), "owl"),
        ("cases/two.in".into(), "a small pond"),
        ("cases/three.in".into(), "be"),
    ])
}

#[test]
fn a_case_with_no_last_line_end_is_answered_as_it_is_and_passed_either_way() {
    let to_the_end = counter(0, "c != EOF");
    let java = "public class Lab { public static void main(String[] args) throws Exception {\n\
                System.out.println(System.in.readAllBytes().length); } }";
    let class = [
        ("end", "lab.c", to_the_end.clone()),
        ("line", "lab.c", counter(0, "c != '\\n'")),
        ("java", "Lab.java", java.into()),
        (
            "python",
            "lab.py",
            "import sys\nprint(len(sys.stdin.read()))\n".into(),
        ),
        ("slip", "lab.c", to_the_end.replace("count++", "count--")),
        ("either", "lab.c", counter(1, "c != EOF && c != '\\n'")),
    ];
    let place = lab(with_unended_cases("lab.c", &to_the_end), &class);
    let results = place.run("class --assignment lab");
    for id in ["end", "line", "java", "python"] {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
    // As with `<`, "be" has two characters.
    let error = first_error(results.of("slip"));
    assert_eq!([&error["expected"], &error["actual"]], ["2\n", "-2\n"]);
    assert_eq!(briefs(results.of("slip")), ["errors 9 [three]"]);
    // It would be right if the files had their line ends, and only the instructor knows if they should.
    assert_eq!(briefs(results.of("either")), ["errors 9 [three] review"]);
    assert_has(
        place.says("review --list"),
        "no line end after its last line",
    );
    place.assert_same_when_fresh("class --assignment lab");
    let verdicts = [
        ("end", true),
        ("java", true),
        ("python", true),
        ("slip", false),
    ];
    assert_kit_says(&place, &verdicts);
}

#[test]
fn a_solution_that_needs_the_line_end_gets_it() {
    let solution = "import sys\nprint(sys.stdin.read().index('\\n'))\n";
    let class = [("ada", "lab.py", "print(len(input()))\n".to_owned())];
    let place = lab(with_unended_cases("lab.py", solution), &class);
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}

const GREETER: &str = "WORDS = []\n\ndef greet(name):\n    return WORDS[0] + name\n\n\
    def double(number):\n    return 2 * number\n\n\
    def main():\n    WORDS.append('Hi ')\n    print(greet(input()))\n\n";

#[test]
fn set_up_that_only_main_does_is_run_when_a_program_needs_it() {
    let solution = "def greet(name):\n    return 'Hi ' + name\n\n\
                    def double(number):\n    return 2 * number\n";
    let asks_first = GREETER.replace("main():\n", "main():\n    age = int(input())\n");
    let slip = GREETER.replace("WORDS[0] + name", "name + WORDS[0]");
    let class = [
        ("plain", "lab.py", format!("{GREETER}main()\n")),
        (
            "guarded",
            "lab.py",
            format!("{GREETER}if __name__ == '__main__':\n    main()\n"),
        ),
        ("slip", "lab.py", format!("{slip}main()\n")),
        ("asks", "lab.py", format!("{asks_first}main()\n")),
    ];
    let assignment = files([
        ("solution/lab.py", solution),
        ("cases/greet.call", "greet('Ann')\ngreet('Bo')\n"),
        ("cases/double.call", "double(4)\ndouble(-1)\n"),
    ]);
    let place = lab(assignment, &class);
    let results = place.run("class --assignment lab");
    for id in ["plain", "guarded", "asks"] {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
    assert_eq!(briefs(results.of("slip")), ["errors 9 [greet]"]);
    assert_lacks(place.read("grades/feedback/slip.txt"), "IndexError");
    assert_kit_says(&place, &[("guarded", true), ("slip", false)]);

    let suite = "import unittest\nfrom lab import greet\nclass TestLab(unittest.TestCase):\n    \
                 def test_greet(self):\n        self.assertEqual(greet('Ann'), 'Hi Ann')\n";
    let assignment = files([("solution/lab.py", solution), ("tests/test_lab.py", suite)]);
    let place = lab(assignment, &class[..1]);
    place.append("lab/assignment.toml", "suite = 'tests/test_lab.py'\n");
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("plain")), ["perfect 10 []"]);
}

#[test]
fn a_students_own_test_is_skipped_though_only_a_hidden_case_makes_its_call() {
    let solution = "items = []\ndef add(item):\n    items.append(item)\n\
                    def count():\n    return len(items)\n";
    let assignment = files([
        ("solution/lab.py", solution),
        ("cases/none.call", "count()\n"),
        ("cases/secret.call", "add('cup')\ncount()\n"),
    ]);
    let tries_itself = format!("{solution}add('pen')\nprint(count())\n");
    let place = lab(assignment, &[("ada", "lab.py", tries_itself)]);
    place.append("lab/assignment.toml", "hidden = ['secret']\n");
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}

#[test]
fn a_solution_whose_set_up_is_skipped_fails_nobody_in_silence() {
    let right = "def greet(name):\n    return 'Hi ' + name\n".to_owned();
    let assignment = files([
        ("solution/lab.py", &*format!("{GREETER}main()\n")),
        ("cases/greet.call", "greet('Ann')\n"),
    ]);
    let place = lab(assignment, &[("ada", "lab.py", right)]);
    let results = place.run("class --assignment lab");
    assert_eq!(results.of("ada")["needs_review"], true);
    assert_has(place.says("review --list"), "move that out of `main`");
}

#[test]
fn rounding_noise_is_zero_wherever_it_stands_in_a_value() {
    let spread = |variance: &str| {
        format!(
            "import statistics\ndef spread(row):\n    mean = sum(row) / len(row)\n    \
             return {{'mean': mean, 'variances': [{variance}]}}\n"
        )
    };
    let solution = spread("sum((x - mean) ** 2 for x in row) / len(row)");
    let class = [
        ("exact", "lab.py", spread("statistics.pvariance(row)")),
        (
            "squares",
            "lab.py",
            spread("sum(x * x for x in row) / len(row) - mean * mean"),
        ),
    ];
    let assignment = files([
        ("solution/lab.py", &*solution),
        ("cases/flat.call", "spread([0.1, 0.1, 0.1])\n"),
        ("cases/wide.call", "spread([1, 2, 6])\n"),
    ]);
    let place = lab(assignment, &class);
    let results = place.run("class --assignment lab");
    for (id, ..) in class {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
    assert_kit_says(&place, &[("exact", true)]);
}

#[test]
fn a_change_to_what_a_judge_reads_changes_the_grade() {
    let judge = "import sys\nallowed = open('../allowed.txt').read().split()\n\
                 sys.exit(42 if sys.stdin.read().strip() in allowed else 43)\n";
    let assignment = files([
        ("solution/lab.py", "print('red')\n"),
        ("cases/any.in", "\n"),
        ("judge.py", judge),
    ]);
    let place = lab(assignment, &[("ada", "lab.py", "print('blue')\n".into())]);
    let settings = "judge = ['python3', 'judge.py']\n[rubric]\nby = 'tests'\n";
    place.append("lab/assignment.toml", settings);
    for (allowed, verdict) in [("red blue", "perfect 10 []"), ("red", "errors 0 [any]")] {
        place.write("allowed.txt", allowed);
        assert_eq!(
            briefs(place.run("class --assignment lab").of("ada")),
            [verdict]
        );
    }
}
