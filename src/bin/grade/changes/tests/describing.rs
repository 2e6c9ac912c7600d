use super::*;

fn shape_of(row: &str) -> String {
    let row = format!("void f(int n, int m, int i, int k) {{ {row} }}");
    shape(
        &toolchain("c"),
        &versions(&row).0,
        &mend("c", &row, "").unwrap(),
    )
}

#[test]
fn one_slip_has_one_shape_whatever_the_names_the_layout_and_the_repeats() {
    let rows = [
        "for (i = 0; i «<¦<=» n; i++) g();",
        "for(k=1;k«<¦<=»m;k++){g();}",
        "while (i «<¦<=» n) g(); for (; k «<¦<=» m;) g();",
    ];
    for row in rows {
        assert_eq!(shape_of(row), "< -> <= in a loop header");
    }
    assert_eq!(shape_of("if (i «<¦<=» n) g();"), "< -> <= in a condition");
    assert_eq!(shape_of("k = 2 * «n¦m»;"), shape_of("i=2*«m¦n»;"));
    assert_ne!(shape_of("k = 2 * «n¦m»;"), shape_of("k = 2 + «n¦m»;"));
}

#[test]
fn an_edit_covers_only_the_tokens_that_change() {
    let solution = "int f(int a, int b) { return a * b + a / 2; }";
    let row = "int f(int x, int y) { return x * y + «y % 7¦x / 2»; }";
    let change = mend("c", row, solution).unwrap();
    assert_eq!(change.kind, ChangeKind::Borrowed);
    assert_eq!(change.edits, [crate::syntax::replace(37..42, "x / 2")]);
}

#[test]
fn literals_are_unquoted_and_unescaped() {
    let text = "#include <a.h>\nint n = 12; /* 3 */ char c = '\\''; f(\"a\\tb\\x41\\n\", 1.50);";
    let expected = [(23, "12"), (44, "'"), (52, "a\tbA\n"), (66, "1.50")];
    assert_eq!(
        literals(&toolchain("c"), text),
        expected.map(|(at, text)| (at, text.to_owned()))
    );
    let found = literals(&toolchain("python"), "x = r'\\n' + '''é\"''' + ''");
    assert_eq!(
        Vec::from_iter(found.iter().map(|literal| &literal.1)),
        ["\\n", "é\"", ""]
    );
}

#[test]
fn a_docstring_is_no_literal_and_the_value_of_a_case_is_one() {
    assert_eq!(literals(&toolchain("python"), "def f():\n  'Why.'\n"), []);
    let text = "class A { String f() { return switch (c) { default -> \"a\"; }; } }";
    assert_eq!(literals(&toolchain("java"), text), [(54, "a".to_owned())]);
}
