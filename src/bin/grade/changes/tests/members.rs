use super::*;

/// The kind of each change, and the text that it leads to.
fn outcomes(
    language: &str,
    text: &str,
    solution: &str,
    stand_ins: Option<&str>,
) -> Vec<(ChangeKind, String)> {
    let changes = member_changes(&toolchain(language), text, &[solution], stand_ins);
    changes
        .into_iter()
        .map(|change| (change.kind, apply_edits(text, &change.edits)))
        .collect()
}

fn whole(name: &str, text: &str) -> (ChangeKind, String) {
    (ChangeKind::WholeMember(name.to_owned()), text.to_owned())
}

fn missing(name: &str, text: &str) -> (ChangeKind, String) {
    (ChangeKind::MissingMember(name.to_owned()), text.to_owned())
}

#[test]
fn a_member_takes_the_students_fields_and_brings_its_helpers() {
    let text = "class A { String label; int n; int other; int f(int size) { return 0; } }";
    let solution = "import java.util.List;\nclass A { int size; String name; \
        int f(int n) { return twice(size) + n; } private int twice(int k) { return 2 * k; } }";
    let expected = "import java.util.List;\nclass A { String label; int n; int other; \
        private int twice_1(int k) { return 2 * k; }\nint f(int n_) { return twice_1(n) + n_; } }";
    assert_eq!(
        outcomes("java", text, solution, None),
        [whole("f", expected)]
    );
}

#[test]
fn a_stand_in_comes_first_and_only_the_overload_that_differs_is_replaced() {
    let text = "class A { int f() { return 1; } int f(int k) { return 1; } }";
    let solution = "class A { int f() { return 1; /* right */ } int f(int k) { return k; } }";
    let stand_ins = "class A { int f(int z) { return z; } static int ONE = 1; }";
    let expected = [
        whole(
            "f",
            "class A { int f() { return 1; } int f(int z) { return z; } }",
        ),
        missing(
            "ONE",
            "class A { int f() { return 1; } int f(int k) { return 1; } static int ONE = 1;}",
        ),
        whole(
            "f",
            "class A { int f() { return 1; } int f(int k) { return k; } }",
        ),
    ];
    assert_eq!(outcomes("java", text, solution, Some(stand_ins)), expected);
}

#[test]
fn a_misspelt_function_is_renamed_with_its_uses_or_else_added() {
    let text = "def isOdd(n):\n  return n > 0 and not isOdd(n - 1)\n";
    let solution = "def is_odd(k):\n    return k % 2 == 1\n";
    let (written, wanted) = ("isOdd".to_owned(), "is_odd".to_owned());
    let expected = [
        (
            ChangeKind::Rename { written, wanted },
            text.replace("isOdd", "is_odd"),
        ),
        missing("is_odd", &format!("{solution}{text}")),
    ];
    assert_eq!(outcomes("python", text, solution, None), expected);
}

#[test]
fn a_namesake_that_is_imported_keeps_its_name() {
    let text = "def isOdd(n):\n  return n % 2\nfrom spare import isOdd as old\n";
    let found = outcomes("python", text, "def is_odd(k):\n    return k % 2\n", None);
    assert_eq!(found[0].1, text.replacen("isOdd", "is_odd", 1));
}

#[test]
fn a_method_of_pythons_is_indented_as_the_students_are() {
    let text =
        "class A:\n  def __init__(self):\n    self.kept = []\n  def size(self):\n    return 0\n";
    let solution = "class A:\n    def __init__(self):\n        self.items = []\n    \
        def size(self):\n        return len(self.items)\n";
    let expected = text.replace("    return 0", "      return len(self.kept)");
    assert!(outcomes("python", text, solution, None).contains(&whole("size", &expected)));
}

#[test]
fn a_function_of_cs_brings_its_constants_and_headers() {
    let text = "int f(int n) { return n; }\n";
    let solution = "#include <stdlib.h>\n#define MOST 9\nint f(int n) { return abs(n) % MOST; }\n";
    assert_eq!(
        outcomes("c", text, solution, None),
        [whole("f", &solution.replace("MOST", "MOST_1"))]
    );
}

#[test]
fn members_are_found_in_each_language() {
    let rows = [
        (
            "java",
            "class A { int n; A() {} int f() { return n; } }",
            vec!["A", "f"],
        ),
        (
            "python",
            "def f():\n  pass\nclass A:\n  def g(self): pass\n",
            vec!["f", "g"],
        ),
        ("c", "int g(); char *f(void) { return 0; }", vec!["f"]),
        (
            "cpp",
            "struct A { A() {} int f(); }; int A::f() { return 0; }",
            vec!["A", "f"],
        ),
        (
            "rust",
            "impl A { fn f(&self) {} } fn main() {}",
            vec!["f", "main"],
        ),
    ];
    for (language, text, expected) in rows {
        let found = crate::changes::members(&toolchain(language), text);
        assert_eq!(
            Vec::from_iter(found.iter().map(|member| &member.name)),
            expected
        );
    }
    let found = crate::changes::members(&toolchain("c"), "\nint f() { /* a */ }");
    assert_eq!((found[0].range.clone(), found[0].tokens.len()), (1..20, 6));
}

#[test]
fn a_library_method_is_not_taken_for_the_class_s_own() {
    let text = "class A { BigInteger top; A Negate() { return of(top.negate()); } }";
    let solution = "class A { BigInteger num; A negate() { return of(num.negate()); } \
        A twice() { return of(num.negate().negate()); } }";
    let twice = "A twice() { return of(top.negate().negate()); }";
    let expected = format!("{}{twice}\n}}", text.strip_suffix('}').unwrap());
    assert!(outcomes("java", text, solution, None).contains(&missing("twice", &expected)));
}

#[test]
fn a_member_that_differs_only_in_the_names_of_fields_is_left_alone() {
    let text = "class A { static final int N = 9; int top; int f() { return top % N; } }";
    let solution = text.replace("top", "num").replace('N', "SIZE");
    assert_eq!(outcomes("java", text, &solution, None), []);
}
