//! The runners judge as the grader does, case by case, where that is easy to get wrong.
//!
//! In each table, a row that starts with `true` has to pass.

use std::collections::BTreeSet;

use super::{command_for, export, run};
use crate::support::{Files, Place, each, files, text};

const SETTINGS: &str =
    "format = 1\n[rubric]\nby = 'tests'\n[[exercise]]\nname = 'lab'\npoints = 9\n";

/// The cases are `c0`, `c1` and so on.
fn assert_verdicts(place: &Place, class: &[Files], passes: &[bool]) {
    let names = Vec::from_iter((0..passes.len()).map(|index| format!("c{index}")));
    let mut expected = BTreeSet::new();
    for (name, passes) in names.iter().zip(passes) {
        if !passes {
            expected.insert(name.as_str());
        }
    }
    for (index, work) in class.iter().enumerate() {
        place.write_all(&format!("class/student{index}"), work);
    }
    for submission in place.run("class --assignment lab").submissions() {
        let failed = each(&submission["exercises"][0]["errors"], "check");
        let id = text(&submission["id"]);
        assert_eq!(BTreeSet::from_iter(failed), expected, "the grader, {id}");
    }
    let kit = export(place, "lab");
    for work in class {
        let command = format!("{} {}", command_for(work), names.join(" "));
        let shown = run(&kit, work, &command).text;
        let failures = shown.split("\nCase \"").skip(1);
        let failed = failures.map(|rest| rest.split('"').next().unwrap());
        assert_eq!(BTreeSet::from_iter(failed), expected, "{shown}");
    }
}

#[test]
fn outputs_under_each_setting() {
    const SPACING: &str = "compare = { ignore_spacing = true }";
    const CLOSE: &str = "compare = { tolerance = 0.01 }";
    const ONLY: &str = r"compare = { ignore_case = true, only = ['is (?<n>\d+)$', '\p{Greek}+'] }";
    const SPACING_AND_CLOSE: &str = "compare = { ignore_spacing = true, tolerance = 0.01 }";
    const DIGITS: &str = r"compare = { only = ['\d'] }";
    const LINES: &str = "expect = 'each-line'";
    let rows = [
        (true, "", "a b", "a b\n"),
        (false, "", "a b\n", "a b \n"),
        (false, "", "a\n", "a\n\n"),
        (true, "", "\n", ""),
        (false, "", "\n", "\n\n"),
        (false, "", "", "\n"),
        (true, SPACING, "5 m²\n", " 5  m²"),
        (false, SPACING, "a cat\n", "a cats\n"),
        (false, SPACING_AND_CLOSE, "3 - 5\n", "3 -5\n"),
        (true, SPACING_AND_CLOSE, "100 m 😀\n", "101m😀\n"),
        (true, DIGITS, "12\n", "1 and 2\n"),
        (false, DIGITS, "12\n", "1, 2 and 3\n"),
        (true, SPACING, "a, b\n", "\na ,\u{a0}b\n"),
        (false, SPACING, "1 2\n", "12\n"),
        (true, "compare = { ignore_case = true }", "Été\n", "éTÉ\n"),
        (true, CLOSE, "x=200.0\n", "x=2.019e2\n"),
        (false, CLOSE, "0.5\n", "0.52\n"),
        (true, "compare = { tolerance = inf }", "is 5\n", "is -7.5\n"),
        (false, "compare = { tolerance = inf }", "is 5\n", "is nan\n"),
        (true, ONLY, "one αβ\n", "two ΑΒ!\n"),
        // `$` is the very end, so the first pattern matches neither.
        (false, ONLY, "it is 5\n", "this is 5\n"),
        (
            true,
            LINES,
            "5\nprime\n",
            "Hello\nIt is: 5\nAnswer: prime\n",
        ),
        (false, LINES, "5\n", "25\n"),
        (false, LINES, "5\n", "0.5\n-5\n"),
        (true, LINES, "5\n", "25\nSo... 5\n"),
        (false, LINES, "5\n7\n", "7\n5\n"),
        (false, LINES, "prime\n", "not prime\n"),
        (false, "expect = 'nothing-else'", "5\n", "> 5\n"),
    ];
    let place = Place::new();
    let mut settings = SETTINGS.to_owned();
    for (index, (_, setting, expected, actual)) in rows.iter().enumerate() {
        settings += &format!("[[exercise.check]]\nname = 'c{index}'\n{setting}\n");
        place.write(&format!("lab/cases/c{index}.out"), expected);
        place.write(&format!("lab/cases/c{index}.in"), actual);
    }
    place.write("lab/assignment.toml", settings);
    let java = "class Echo { public static void main(String[] a) throws Exception {\n\
        System.out.write(System.in.readAllBytes()); System.out.flush(); } }";
    let class = [
        files([(
            "echo.py",
            "import sys\nsys.stdout.write(sys.stdin.read())\n",
        )]),
        files([("Echo.java", java)]),
    ];
    assert_verdicts(&place, &class, &rows.map(|row| row.0));
}

#[test]
fn in_java_an_answer_may_follow_any_prompt_at_which_the_program_waited() {
    let place = Place::new();
    let mut settings = SETTINGS.to_owned();
    for (index, typed) in ["prime", "not prime"].into_iter().enumerate() {
        settings += &format!("[[exercise.check]]\nname = 'c{index}'\nexpect = 'each-line'\n");
        place.write(&format!("lab/cases/c{index}.in"), format!("{typed}\n"));
        place.write(&format!("lab/cases/c{index}.out"), "prime\n");
    }
    place.write("lab/assignment.toml", settings);
    let java = "class Ask { public static void main(String[] a) { System.out.print(\"Type it\");\n\
        System.out.println(new java.util.Scanner(System.in).nextLine()); } }";
    assert_verdicts(&place, &[files([("Ask.java", java)])], &[true, false]);
}

/// Each row has the body of a function in the solution, and then in the student's file.
/// `programs` are those two files, with `FUNCTIONS` where the functions go.
fn assert_calls(file: &str, programs: [&str; 2], function: &str, rows: &[(bool, &str, &str)]) {
    let place = Place::new();
    place.write("lab/assignment.toml", SETTINGS);
    let mut functions = [String::new(), String::new()];
    for (index, (_, expected, actual)) in rows.iter().enumerate() {
        let name = format!("f{index}");
        place.write(&format!("lab/cases/c{index}.call"), format!("{name}()"));
        for (text, body) in functions.iter_mut().zip([expected, actual]) {
            *text += &function.replace("NAME", &name).replace("BODY", body);
        }
    }
    let program = |index: usize| programs[index].replace("FUNCTIONS", &functions[index]);
    place.write(&format!("lab/solution/{file}"), program(0));
    let passes = Vec::from_iter(rows.iter().map(|row| row.0));
    assert_verdicts(&place, &[files([(file, program(1))])], &passes);
}

#[test]
fn values_in_python() {
    let solution = "class P:\n    def __init__(self, x, y): self._x, self._y = x, y\nFUNCTIONS";
    let student = "class P:\n    def __init__(self, x, y): self.a, self.b = x, y\nFUNCTIONS";
    let rows = [
        (true, "return 0.3", "return 0.1 + 0.2"),
        (false, "return 10**20", "return 10**20 + 1"),
        (true, "return True", "return 1"),
        (true, "return 0.0", "return 1e-13"),
        (false, "return 1.0", "return 1.00001"),
        (false, "return 10**20 + 1", "return 1e20"),
        (true, "return float('inf')", "return 1e999"),
        (false, "return {1, 2}", "return {1, 2, 3}"),
        (false, "print()", "return 4"),
        (false, "return [1]", "return (1,)"),
        (
            true,
            "return {1: {2, 3}, 4: 5}",
            "return {4: 5.0, 1: {3, 2}}",
        ),
        (false, "return 'a'", "return 'a\\n'"),
        (false, "return 4", "print(4)"),
        (false, "print(4)", "return 4"),
        (true, "return 4", "print('debug'); return 4"),
        (true, "raise LookupError()", "raise KeyError()"),
        (false, "raise Exception()", "return 1 / 0"),
        (false, "exit(1)", "exit(2)"),
        (true, "return P(1, 2)", "return P(1, 2)"),
        (false, "return P(1, 2)", "return P(2, 1)"),
    ];
    assert_calls(
        "lab.py",
        [solution, student],
        "def NAME():\n    BODY\n",
        &rows,
    );
}

#[test]
fn values_in_java() {
    let solution = "import java.util.*;\npublic class Lab { FUNCTIONS }\nrecord P(int x, int y) {}";
    let student = "import java.util.*;\npublic class Lab { FUNCTIONS }\nrecord P(int a, int b) {}";
    let rows = [
        (true, "return 0.3;", "return 0.1 + 0.2;"),
        (false, "return 1L << 60;", "return (1L << 60) + 1;"),
        (false, "return List.of(1);", "return new int[] {1};"),
        (
            true,
            "return Map.of(1, Set.of(2, 3));",
            "return Map.of(1L, Set.of(3, 2));",
        ),
        (false, "return \"a\\\"\";", "return null;"),
        (false, "System.out.print(4); return null;", "return null;"),
        (
            true,
            "throw new IllegalArgumentException();",
            "throw new NumberFormatException();",
        ),
        (
            true,
            "System.exit(2); return 0;",
            "Runtime.getRuntime().exit(2); return 1;",
        ),
        (false, "return 0;", "System.exit(0); return 0;"),
        (true, "return new P(1, 2);", "return new P(1, 2);"),
        (false, "return new P(1, 2);", "return new P(2, 1);"),
    ];
    let function = "static Object NAME() { BODY }\n";
    assert_calls("Lab.java", [solution, student], function, &rows);
}

#[test]
fn older_and_newer_c_builds_with_an_older_and_a_newer_compiler() {
    use crate::versions::{C_23, OLDER_C, class_with, path_with};

    let place = class_with(&[], "");
    place.write("lab/solution/twice.c", C_23);
    place.write("lab/cases/call.call", "printf(\"%d\\n\", twice(4));\n");
    let kit = export(&place, "lab");
    for (program, tools) in [(C_23, &[][..]), (OLDER_C, &["GCC_15_HOME"])] {
        let command = format!("env 'PATH={}' python3 check.py", path_with(tools));
        let outcome = run(&kit, &files([("twice.c", program)]), &command);
        assert!(outcome.passes, "{}", outcome.text);
    }
}
