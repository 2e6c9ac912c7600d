//! Small programs in each language, with the verdict that a person would give.

use super::program::{Role, RuleFile};
use super::reach::Entries;
use super::verdicts::verdicts;
use super::{Demand, Rule, Verdict};
use crate::language::Toolchain;

/// `kept`, `broken` with the lines, or why it is unsure. With no `call`, the cases run `main`.
fn judge(language: &str, demand: &Demand, files: &[RuleFile], call: Option<&str>) -> String {
    let entries = Entries {
        start: call.is_none().then_some(files[0].name),
        callers: Vec::from_iter(call),
    };
    let rule = Rule {
        demand: demand.clone(),
        within: None,
        cost: None,
    };
    let toolchain = &Toolchain::built_in()[language];
    match verdicts(toolchain, files, &entries, &[rule]).remove(0) {
        None => "kept".into(),
        Some(Verdict::Unsure { why, .. }) => format!("{why:?}"),
        Some(Verdict::Broken { lines, .. }) if matches!(demand, Demand::Forbid(_)) => {
            let lines: Vec<usize> = lines.iter().map(|location| location.line).collect();
            format!("broken {lines:?}")
        }
        Some(Verdict::Broken { found, .. }) => format!("found {found}"),
    }
}

fn file<'a>(path: &'a str, text: &'a str, role: Role) -> RuleFile<'a> {
    RuleFile {
        path,
        name: path,
        text,
        role,
    }
}

/// Each row is a program and its verdict. The cases call `f`.
#[track_caller]
fn assert_verdicts(language: &str, demand: &Demand, rows: &[(&str, &str)]) {
    let mut wrong = String::new();
    for (text, expected) in rows {
        let files = [file("lab", text, Role::Own)];
        let actual = judge(language, demand, &files, Some("new A().f(1)"));
        if actual != *expected {
            wrong += &format!("{text}\n=> {actual}, and not {expected}\n\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

fn forbid(names: &str) -> Demand {
    Demand::Forbid(names.split(' ').map(String::from).collect())
}

#[test]
fn forbidden_names_in_python() {
    let rows = [
        ("def f(x):\n  # sorted(x)\n  return 'sorted(x)'", "kept"),
        ("def f(x):\n  sorted = x\n  return sorted", "kept"),
        ("def f(x, sort=1): return g(sort, max=2)", "kept"),
        ("def f(x): return [max for max in x]", "kept"),
        ("def sort(x): pass\ndef f(x): sort(x)", "kept"),
        ("class B:\n def sort(s): pass\ndef f(x): B().sort()", "kept"),
        ("def f(x):\n  x.max = 1\n  return x.max", "kept"),
        ("import math\ndef f(x): return math.floor(x)", "kept"),
        ("def f(x: max) -> max: pass", "kept"),
        ("g = max([1])\nmax = g\ndef f(x): return g", "broken [1]"),
        (
            "def g():\n global max\n max = 0\ndef f(x): max",
            "AmbiguousName",
        ),
        ("def f(x):\n  x.sort()", "broken [2]"),
        ("def sort(x):\n  x.sort()\ndef f(x): sort(x)", "broken [2]"),
        ("def g(sorted): pass\ndef f(x): sorted(x)", "broken [2]"),
        ("def f(x): return f'{sorted(x)}'", "broken [1]"),
        ("def f(x): return map(sorted, x)", "broken [1]"),
        (
            "def f(x): return sorted(x)\nsorted = f([])",
            "AmbiguousName",
        ),
        ("f = sorted", "broken [1]"),
        ("g = sorted\ndef f(x): return g(x)", "broken [1]"),
        ("f = lambda x: sorted(x)", "broken [1]"),
        ("max = max([1])\ndef f(x): return max", "broken [1]"),
        (
            "from heapq import merge as n\ndef f(x): n(x)",
            "broken [1, 2]",
        ),
        ("import math as m\ndef f(x): m.sqrt(x)", "broken [2]"),
        ("from math import *\ndef f(x): sqrt(x)", "broken [2]"),
        (
            "import builtins\ndef f(x): builtins.sorted(x)",
            "broken [2]",
        ),
        ("def f(x): pass\nprint(f([]) == sorted([]))", "NotReached"),
        ("def f(x): assert x == sorted(x)", "NotReached"),
        ("import heapq\ndef test(): heapq.merge()", "NotReached"),
        ("def f(x): getattr(x, 'so' + 'rt')()", "Reflection"),
        (
            "class B:\n def sort(s): pass\ndef f(x): x.sort()",
            "AmbiguousName",
        ),
        ("def f(x): sorted(x)\ndef (", "PartlyParsed"),
    ];
    assert_verdicts("python", &forbid("sorted sort max heapq math.sqrt"), &rows);
}

#[test]
fn forbidden_names_in_java() {
    let rows = [
        ("class A { void f(int sort) { g(sort); } }", "kept"),
        (
            "class A { void sort() {} void f() { this.sort(); } }",
            "kept",
        ),
        ("class A { int sort; void f(A a) { a.sort++; } }", "kept"),
        ("class A { int sqrt() {} void f() { sqrt(); } }", "kept"),
        ("import java.util.*; class A { void f() {} }", "kept"),
        (
            "class B { static void sort() {} } class A { void f() { B.sort(); } }",
            "kept",
        ),
        (
            "class A { void f(int sqrt) { Math.sqrt(2); } }",
            "broken [1]",
        ),
        (
            "class A { void sort() {} void f(List<A> x) { x.sort(); } }",
            "broken [1]",
        ),
        (
            "class A { void f() { g(Collections::sort); } }",
            "broken [1]",
        ),
        (
            "class A { void f() { java.util.Arrays.fill(x); } }",
            "broken [1]",
        ),
        ("import java.util.Arrays;\nclass A {}", "broken [1]"),
        (
            "import java.util.*;\nclass A { void f() { Arrays.fill(x); } }",
            "broken [2]",
        ),
        (
            "import static java.lang.Math.*;\nclass A { void f() { sqrt(2); } }",
            "broken [2]",
        ),
        (
            "class A { void f() {} void main() { Math.sqrt(2); } }",
            "NotReached",
        ),
    ];
    assert_verdicts("java", &forbid("sort Math.sqrt java.util.Arrays"), &rows);
}

#[test]
fn forbidden_names_in_c_and_cpp() {
    let rows = [
        ("void qsort(int *a) {} void f() { qsort(0); }", "kept"),
        (
            "struct s { int qsort; }; void f(struct s *p) { p->qsort = 1; }",
            "kept",
        ),
        ("int g(int qsort);\nvoid f() { qsort(0); }", "broken [2]"),
        ("#include <string.h>\nvoid f() {}", "broken [1]"),
        ("#define S(a) qsort(a)\nvoid f() { S(0); }", "Macro"),
    ];
    assert_verdicts("c", &forbid("qsort string.h"), &rows);
    let rows = [
        ("void sort(int a) {} void f() { sort(1); }", "kept"),
        (
            "void f(int algorithm) { int sort = algorithm; g(sort); }",
            "kept",
        ),
        (
            "namespace my { void sort() {} } void f() { my::sort(); }",
            "kept",
        ),
        ("#include <algorithm>\nvoid f() {}", "broken [1]"),
        ("#include <cmath>\nvoid f() {}", "broken [1]"),
        (
            "void sort(int a) {}\nvoid f() { std::sort(a, b); }",
            "broken [2]",
        ),
        (
            "using namespace std;\nvoid sort(int a) {}\nvoid f() { sort(a, b); }",
            "broken [3]",
        ),
        ("#include <bits/stdc++.h>\nvoid f() {}", "AmbiguousName"),
    ];
    assert_verdicts("cpp", &forbid("std::sort <algorithm> math.h"), &rows);
}

#[test]
fn a_students_own_name_for_a_type_is_not_the_librarys() {
    let rows = [
        (
            "typedef struct n *list;\nvoid f(list a) { list b = a; }",
            "kept",
        ),
        ("using list = int *;\nvoid f() { list b; }", "kept"),
        ("enum list { A };\nvoid f() { list b; }", "kept"),
        (
            "void g() { typedef int list; }\nvoid f() { list<int> b; }",
            "broken [2]",
        ),
        (
            "typedef int list;\nvoid f() { std::list<int> b; }",
            "broken [2]",
        ),
        (
            "void f() {\ntypedef list<int> list;\nlist b; }",
            "broken [2]",
        ),
        (
            "typedef std::vector<int> row;\nvoid f(row r) { r.sort(); }",
            "broken [2]",
        ),
    ];
    assert_verdicts("cpp", &forbid("list sort"), &rows);
    let rows = [(
        "type Vec = [u8; 2];\nfn f(x: Vec) { let y: Vec = x; }",
        "kept",
    )];
    assert_verdicts("rust", &forbid("Vec"), &rows);

    let with_header = |role| {
        let files = [
            file("a.c", "#include \"a.h\"\nvoid f() { string s; }", Role::Own),
            file("a.h", "typedef char *string;", role),
        ];
        judge("c", &forbid("string"), &files, Some("f()"))
    };
    assert_eq!(with_header(Role::Own), "kept");
    assert_eq!(with_header(Role::Provided), "broken [2]");
}

#[test]
fn forbidden_names_in_rust() {
    let rows = [
        ("fn sort() {} fn f() { sort(); }", "kept"),
        (
            "fn f() { match g() { Some(sort) => sort, _ => 0 } }",
            "kept",
        ),
        ("fn f() { let (sort, _) = g(); h(sort); }", "kept"),
        (
            "fn sort() {} fn f(x: &mut Vec<u8>) { x.sort(); }",
            "broken [1]",
        ),
        ("fn f() { println!(\"{:?}\", g().sort()); }", "broken [1]"),
        (
            "use std::collections::{BTreeSet as B};\nfn f() { B::new(); }",
            "broken [1, 2]",
        ),
        ("fn f() {} #[test] fn works() { g().sort(); }", "NotReached"),
    ];
    assert_verdicts("rust", &forbid("sort BTreeSet"), &rows);
}

#[test]
fn recursion_in_python() {
    let rows = [
        ("def f(n): return f(n - 1)", "kept"),
        ("def f(n): g(n)\ndef g(n): f(n)", "kept"),
        ("def f(n):\n  def go(k): go(k)\n  go(n)", "kept"),
        ("def f(x): return sum(map(f, x))", "kept"),
        ("f = lambda n: f(n - 1)", "kept"),
        ("class A:\n  def f(self): self.f()", "kept"),
        ("class A:\n  def f(self): self.left.f()", "kept"),
        (
            "class A:\n def f(self): self.add()\n def add(self):\n  self.l = A()\n  self.l.add()",
            "kept",
        ),
        (
            "class A:\n def f(self): self.add()\n def add(self):\n  self.l = set()\n  self.l.add()",
            "found 0",
        ),
        ("import math\ndef f(n): return math.f(n)", "found 0"),
        ("class A:\n  def f(self): f()", "found 0"),
        ("class A(B):\n  def f(self): super().f()", "found 0"),
        ("def f(n):\n  f = 1\n  return f", "found 0"),
        ("def f(n): pass\nprint(f(f(1)))", "found 0"),
        ("def f(n): pass\ndef g(n): g(n)\ng(1)", "NotReached"),
        (
            "class A:\n def f(self): self.add(1)\n def add(self, x): x.add(1)",
            "AmbiguousName",
        ),
        ("def f(n): eval('f(n)')", "Reflection"),
    ];
    assert_verdicts("python", &Demand::Recursion(1), &rows);
}

#[test]
fn recursion_in_java() {
    let rows = [
        ("class A { int f(int n) { return this.f(n - 1); } }", "kept"),
        ("class A { A left; int f() { return left.f(); } }", "kept"),
        (
            "class A { A[] kids; int f() { return kids[0].f(); } }",
            "kept",
        ),
        ("class A { void f(A a) { all.forEach(this::f); } }", "kept"),
        (
            "class A { void f() { f(1); } void f(int n) { A.f(n); } }",
            "kept",
        ),
        (
            "interface I { int f(); } class A implements I { I i; int f() { i.f(); } }",
            "kept",
        ),
        (
            "class A { int f(int n) { return f(n, 1); } int f(int n, int m) {} }",
            "found 0",
        ),
        (
            "class A { void f(int n) { f(\"a\"); } void f(String s) {} }",
            "found 0",
        ),
        (
            "class A { List<A> items; void f(A a) { items.f(a); } }",
            "found 0",
        ),
        ("class A { int f(int f) { return Math.f(f); } }", "found 0"),
        (
            "class B { void f() {} } class A { B b; void f() { b.f(); } }",
            "found 0",
        ),
        (
            "class A { void f(int n) { f(g()); } void f(String s) {} }",
            "AmbiguousName",
        ),
        (
            "class A { A next; String toString() { return \"\" + next; } }",
            "AmbiguousName",
        ),
        ("class A { void f() {} void g() { g(); } }", "NotReached"),
    ];
    assert_verdicts("java", &Demand::Recursion(1), &rows);
}

#[test]
fn recursion_in_c_cpp_and_rust() {
    let rows = [
        (
            "int g(int); int f(int n) { g(n); } int g(int n) { f(n); }",
            "kept",
        ),
        ("char *f(void) { return f(); }", "kept"),
        ("int f(int n); int f(int n) { return n; }", "found 0"),
    ];
    assert_verdicts("c", &Demand::Recursion(1), &rows);
    let rows = [
        (
            "struct A { A *left; int f(); }; int A::f() { return left->f(); }",
            "kept",
        ),
        (
            "int f(int a, int b = 0); int f(int a, int b) { return f(a); }",
            "kept",
        ),
        (
            "void f() { function<int(int)> g = [&](int n) { return g(n); }; g(1); }",
            "kept",
        ),
        ("template <class T> T f(T n) { return f<T>(n); }", "kept"),
        (
            "struct A { std::vector<A> v; int f() { return v.f(); } };",
            "found 0",
        ),
        ("int f(int n) { return std::f(n); }", "found 0"),
    ];
    assert_verdicts("cpp", &Demand::Recursion(1), &rows);
    let rows = [
        ("fn f(n: u8) { println!(\"{}\", f(n)); }", "kept"),
        ("struct A; impl A { fn f() { Self::f() } }", "kept"),
        (
            "impl A { fn f(&self) { if let Some(l) = &self.l { l.f() } } }",
            "kept",
        ),
        (
            "struct A { v: Vec<A> } impl A { fn f(&self) { self.v.f() } }",
            "found 0",
        ),
    ];
    assert_verdicts("rust", &Demand::Recursion(1), &rows);
}

#[test]
fn every_kind_of_loop_counts() {
    let three = Demand::Loops(3);
    let rows = [
        ("def f(x):\n  while x: [a for b in x for a in b]", "kept"),
        ("def f(x):\n  for a in x: print('for while')", "found 1"),
        (
            "def f(x): [a for b in x for a in b]\nfor a in b: f(a)",
            "NotReached",
        ),
    ];
    assert_verdicts("python", &three, &rows);
    let rows = [
        (
            "class A { void f() { for (;;) for (A a : b) do {} while (c); } }",
            "kept",
        ),
        ("class A { void f() { do {} while (c); } }", "found 1"),
        (
            "class A { void f() { for (;;) for (;;) a.forEach(b); } }",
            "LikeALoop",
        ),
    ];
    assert_verdicts("java", &three, &rows);
    let cpp = "void f() { for (auto a : b) while (c) for (;;) {} }";
    assert_verdicts("cpp", &three, &[(cpp, "kept")]);
    let rust = "fn f() { loop { while a { for b in c {} } } }";
    assert_verdicts("rust", &three, &[(rust, "kept")]);
}

#[test]
fn only_the_students_own_files_are_judged() {
    let main = file("lab.py", "import given\ngiven.sort([])", Role::Own);
    let given = "def sort(x):\n  for a in x: sorted(x)";
    let mut files = [main, file("given.py", given, Role::Dependency)];
    let sorting = forbid("sort sorted");
    assert_eq!(judge("python", &sorting, &files, None), "kept");
    assert_eq!(judge("python", &Demand::Loops(1), &files, None), "found 0");
    files[1].role = Role::Provided;
    assert_eq!(judge("python", &forbid("sorted"), &files, None), "kept");
    assert_eq!(
        judge("python", &forbid("given.sort"), &files, None),
        "broken [2]"
    );
    files[1].role = Role::Own;
    assert_eq!(judge("python", &sorting, &files, None), "broken [2]");
}

#[test]
fn a_provided_program_reaches_the_students_functions_and_not_their_tests() {
    let own = "def f(x): f(x)\nif __name__ == '__main__':\n  print(sorted([]))";
    let files = [
        file("main.py", "import lab\nlab.f(1)", Role::Provided),
        file("lab.py", own, Role::Own),
    ];
    assert_eq!(judge("python", &Demand::Recursion(1), &files, None), "kept");
    assert_eq!(
        judge("python", &forbid("sorted"), &files, None),
        "NotReached"
    );
}

#[test]
fn a_file_that_nothing_names_is_judged_when_the_linker_needs_it() {
    let spare = "void order() { qsort(0); }";
    for (main, expected) in [
        ("int main() {}", "kept"),
        ("int main() { order(); }", "broken [1]"),
    ] {
        let files = [
            file("a.c", main, Role::Own),
            file("b.c", spare, Role::Spare),
        ];
        assert_eq!(judge("c", &forbid("qsort"), &files, None), expected);
    }
}

#[test]
fn a_language_with_no_grammar_is_left_to_a_person() {
    let toolchain = toml::from_str("extensions = ['rb']\nrun = ['ruby']").unwrap();
    let rule = Rule {
        demand: Demand::Loops(1),
        within: None,
        cost: None,
    };
    let verdict = verdicts(&toolchain, &[], &Entries::default(), &[rule]).remove(0);
    assert!(matches!(verdict, Some(Verdict::Unsure { .. })));
}

#[test]
fn a_keyword_counts_only_as_a_keyword() {
    let loops = forbid("for while do break");
    let python = [
        ("def f(n):\n  do = 'for' # while\n  return do", "kept"),
        ("def f(n):\n  return [i for i in n]", "broken [2]"),
        ("def f(n):\n  while n:\n    break", "broken [2, 3]"),
        ("def f(n): pass\nfor i in [1]: f(i)", "kept"),
        ("def f(n): pass\ndef g():\n  while 1: pass", "NotReached"),
    ];
    assert_verdicts("python", &loops, &python);
    let c = [
        ("int f(int n) { puts(\"for\"); return n; }", "kept"),
        ("int f(int n) {\ndo n--;\nwhile (n); }", "broken [2, 3]"),
    ];
    assert_verdicts("c", &loops, &c);
    let java = [("class A { void f(int n) {\nfor (;;) {} } }", "broken [2]")];
    assert_verdicts("java", &loops, &java);
}

#[test]
fn a_rule_within_a_function_holds_for_its_helpers_and_for_nothing_else() {
    let text = "def f(n):\n  return helper(n)\ndef helper(n):\n  while n: pass\n\
                def g(n):\n  return g(n)\n";
    let entries = Entries {
        start: None,
        callers: vec!["f(1); g(1)"],
    };
    let is_kept = |demand: Demand, function: &str| {
        let rule = Rule {
            demand,
            within: Some(function.into()),
            cost: None,
        };
        let files = [file("lab", text, Role::Own)];
        match verdicts(&Toolchain::built_in()["python"], &files, &entries, &[rule]).remove(0) {
            None => true,
            Some(Verdict::Broken { .. }) => false,
            Some(unsure) => panic!("{unsure:?}"),
        }
    };
    assert_eq!(
        ["f", "g"].map(|name| is_kept(forbid("while"), name)),
        [false, true]
    );
    assert_eq!(
        ["f", "g"].map(|name| is_kept(Demand::Recursion(1), name)),
        [false, true]
    );
}

#[test]
fn within_means_the_function_that_runs_and_is_unsure_without_one() {
    let verdict = |text: &str| {
        let rule = Rule {
            demand: forbid("for"),
            within: Some("f".into()),
            cost: None,
        };
        let files = [file("lab", text, Role::Own)];
        match verdicts(
            &Toolchain::built_in()["python"],
            &files,
            &Entries::default(),
            &[rule],
        )
        .remove(0)
        {
            None => "kept".to_owned(),
            Some(Verdict::Broken { .. }) => "broken".to_owned(),
            Some(Verdict::Unsure { why, .. }) => format!("{why:?}"),
        }
    };
    for (text, expected) in [
        ("def f(n): return n\nn = [x for x in y]", "kept"),
        ("def f(n):\n  for x in n: pass\ndef f(n): pass", "kept"),
        (
            "def f(n): pass\nclass A:\n  def f(s):\n    for x in s: pass",
            "kept",
        ),
        (
            "def f(n): test_it(n)\ndef test_it(n):\n  for x in n: pass",
            "broken",
        ),
        ("def g(n):\n  for x in n: pass\nf = g", "NoSuchFunction"),
    ] {
        assert_eq!(verdict(text), expected, "{text}");
    }
}
