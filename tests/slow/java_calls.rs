//! `.call` cases in Java: what can be written in one, and what a student is told of a misfit.

use crate::support::{Place, assert_has, edit, files, points};

const SETTINGS: &str = "[[exercise]]\nname = 'lab'\npoints = 10\n";

const STACK: &str = "public class Stack implements Comparable<Stack> {
    int size;
    Stack() { }
    Stack(int size) { this.size = size; }
    static int most() { return 9; }
    void push(double item) { size++; }
    int pop() { return size--; }
    public int compareTo(Stack other) { return 0; }
}";

fn add_lab(place: &Place, cases: &[&str]) {
    place.write("lab/assignment.toml", SETTINGS);
    place.write("lab/solution/Stack.java", STACK);
    for (index, case) in cases.iter().enumerate() {
        place.write(&format!("lab/cases/case{index}.call"), case);
    }
}

#[test]
fn each_misfit_is_told_in_plain_words_warm_or_fresh() {
    let misfits = [
        ("Stack", "Pile", "it has no class Stack"),
        (
            "static int most",
            "int most",
            "uses most() without an object",
        ),
        (
            "void push",
            "private void push",
            "the method push(double) is private in Stack",
        ),
        (
            "double item",
            "int item",
            "passes double to push, where your push(int) takes int",
        ),
        (
            "double item",
            "",
            "Stack has no method push(double); it has push()",
        ),
        (
            "int pop() { return",
            "void pop() {",
            "your method pop is void, but the test needs int",
        ),
        (
            "Stack(int size)",
            "Stack(int size, int more)",
            "Stack has no constructor Stack(int)",
        ),
        (
            " implements Comparable<Stack>",
            "",
            "has to extend or implement Comparable<Stack>",
        ),
    ];
    let mut class = Vec::new();
    for (index, (from, to, _)) in misfits.iter().enumerate() {
        class.push((
            format!("s{index}"),
            files([("Work.java", STACK.replace(from, to))]),
        ));
    }
    let place = Place::with_class(class);
    let cases = [
        "Stack s = new Stack();\ns.push(1.5)\nint top = s.pop();\ntop",
        "Stack.most()",
        "new Stack(2).size",
        "var s = new Stack();\nComparable<Stack> c = s;\nc.compareTo(s)",
    ];
    add_lab(&place, &cases);
    place.run("class --assignment lab");
    for (index, (_, _, says)) in misfits.iter().enumerate() {
        let feedback = place.read(&format!("grades/feedback/s{index}.txt"));
        assert_has(&feedback, says);
        let passed = if index == 0 { 0 } else { 3 };
        assert_has(&feedback, &format!("{passed} of 4 cases passed"));
    }
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn a_case_reads_as_it_would_in_jshell() {
    let lines_and_values = [
        ("var n = 1\nn += 100000\nn", "100001"),
        ("var letter = 'a'\nletter", "'a'"),
        ("var lost = 1 / (n - n)", "ArithmeticException"),
        ("lost", "0"),
        ("int[] row = {3}, grid[] = {{1}, {2}}\ngrid", "[[1], [2]]"),
        ("String row = \"é\"\nrow", "\"é\""),
        ("new HashSet<>(List.of(17, 2, 1))", "[1, 2, 17]"),
        ("Map.of(\"b\", 1.5, \"a\", 2L)", "{\"a\"=2, \"b\"=1.5}"),
        ("import java.time.*\nMonth.of(3)", "MARCH"),
        (
            "int twice(int n) { return 2 * n; }\nrecord P(int x) { }\nnew P(twice(2))",
            "P[x=4]",
        ),
        ("new Stack(3)", "Stack[size=3]"),
        (
            "new Stack() + \" ada@cafe.org\"",
            "\"Stack@... ada@cafe.org\"",
        ),
        (
            "List<Object> ring = new ArrayList<>()\nring.add(ring)\nring",
            "[...]",
        ),
    ];
    let right = files([("Stack.java", STACK)]);
    let wrong = edit(right.clone(), "Stack", "return 9", "return 8");
    let place = Place::with_class([("right", right), ("wrong", wrong)]);
    let case = lines_and_values.map(|(lines, _)| lines).join("\n") + "\nmost()";
    add_lab(&place, &[&case]);
    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("right")), 10.0);
    let feedback = place.read("grades/feedback/wrong.txt");
    for (lines, value) in lines_and_values {
        let last = lines.lines().last().unwrap();
        assert_has(&feedback, &format!("> {last}\n      {value}\n"));
    }
    place.assert_same_when_fresh("class --assignment lab");
}
