//! Suites in both languages, read and cut down, with nothing run.

use super::{Selection, Suite, SuiteSources, Test, harness, set_aside_rejected};
use crate::language::Toolchain;
use crate::language::harness::Subject;
use crate::model::{BuildFile, DataFile, SourceFile};

fn data((path, text): &(&str, &str)) -> DataFile {
    DataFile {
        path: (*path).to_owned(),
        bytes: text.as_bytes().into(),
    }
}

/// The first of the files is the suite, unless `path` is their folder `t`.
fn read_at(path: &str, files: &[(&str, &str)]) -> (Suite, Vec<SourceFile>) {
    let solution = [
        ("lab.py", ""),
        (
            "bank/Account.java",
            "package bank; public class Account { }",
        ),
        ("Teller.java", "package bank.staff; public class Teller { }"),
    ];
    let sources = SuiteSources {
        path,
        folder: "t/",
        files: &Vec::from_iter(files.iter().map(data)),
        solution: &Vec::from_iter(solution.iter().map(data)),
        provided: &[],
    };
    sources.read().unwrap()
}

fn read(files: &[(&str, &str)]) -> Suite {
    read_at(files[0].0, files).0
}

/// Each is a key, and then the key of its code if that differs.
fn tests(keys: &[&str]) -> Vec<Test> {
    let test = |keys: &&str| Test {
        key: keys.split(' ').next().unwrap().to_owned(),
        declared: keys.split(' ').next_back().unwrap().to_owned(),
        runs: 1,
        ..Test::default()
    };
    keys.iter().map(test).collect()
}

/// What is left of a folder when only the first of its tests is visible.
fn visible(files: &[(&str, &str)], keys: &[&str]) -> Result<Selection, String> {
    let (mut suite, neighbours) = read_at("t", files);
    suite.set_tests(tests(keys));
    suite.hide(&Vec::from_iter(1..keys.len()), &neighbours)?;
    Ok(suite.visible)
}

fn built(suite: &Suite, selection: &Selection, program: &[BuildFile]) -> Vec<BuildFile> {
    let subject = Subject {
        all_calls: &[],
        needs: &Default::default(),
        files: program,
        main: "mine",
        solution_main: "Account",
    };
    let toolchain = &Toolchain::built_in()[suite.framework.language()];
    harness(toolchain, &subject, suite, selection)
        .unwrap()
        .files
}

const PYTEST: &str = "\
import pytest
@pytest.fixture
def test_data(): return 1
@pytest.mark.parametrize('x', [1, 2])
def test_top(x):
    def test_inner(): pass
class Shared:
    def test_inherited(self): pass
class TestOuter(Shared):
    class TestInner:
        def test_deep(self): secret(42)
class TestOther(Shared):
    SIZE = 77
";

#[test]
fn other_python_tests_are_left_out_and_lines_keep_their_numbers() {
    let keys = [
        "t/test_a.py::TestOuter.test_inherited t/test_a.py::Shared.test_inherited",
        "t/test_a.py::TestOther.test_inherited t/test_a.py::Shared.test_inherited",
        "t/test_a.py::TestOuter.TestInner.test_deep",
        "t/test_a.py::test_top",
    ];
    let text = &visible(&[("t/test_a.py", PYTEST)], &keys).unwrap().sources[0].text;
    for gone in ["secret", "parametrize", "77"] {
        assert!(!text.contains(gone), "{gone} is in {text}");
    }
    assert_eq!(text.lines().nth(7), PYTEST.lines().nth(7));
    assert_eq!(text.lines().nth(2), PYTEST.lines().nth(2));
}

#[test]
fn set_up_stays_though_only_a_hidden_test_names_its_module() {
    let text = "import sys\nsys.setrecursionlimit(9000)\nROWS = []\nROWS.append(77)\n\
                def test_shown():\n    pass\ndef test_hidden():\n    print(sys.maxsize, ROWS)\n";
    let keys = ["t/test_a.py::test_shown", "t/test_a.py::test_hidden"];
    let shown = &visible(&[("t/test_a.py", text)], &keys).unwrap().sources[0].text;
    assert!(
        shown.starts_with("import sys\nsys.setrecursionlimit(9000)\n"),
        "{shown}"
    );
    assert!(!shown.contains("77"), "{shown}");
}

#[test]
fn a_file_of_hidden_tests_goes_with_its_helper_and_its_data() {
    let files = [
        ("t/test_a.py", "import both\ndef test_a(): pass"),
        (
            "t/test_b.py",
            "import both, only\ndef test_b(): open('b.txt')",
        ),
        ("t/both.py", ""),
        ("t/only.py", ""),
        ("t/a.txt", ""),
        ("t/b.txt", ""),
    ];
    let shown = visible(&files, &["t/test_a.py::test_a", "t/test_b.py::test_b"]).unwrap();
    let sources = shown.sources.iter().map(|source| &source.path);
    let paths = Vec::from_iter(sources.chain(shown.data.iter().map(|file| &file.path)));
    assert_eq!(paths, ["t/test_a.py", "t/both.py", "t/a.txt"]);
}

#[test]
fn a_hidden_test_that_cannot_be_taken_out_is_refused() {
    let text = "for n in (1, 77):\n    globals()[f'test_{n}'] = lambda: None\n";
    let keys = [
        "t/test_a.py::test_1 t/test_a.py::<lambda>",
        "t/test_a.py::test_77 t/test_a.py::<lambda>",
    ];
    let error = visible(&[("t/test_a.py", text)], &keys).err().unwrap();
    assert!(
        error.contains("`test_77` has no code of its own"),
        "{error}"
    );
}

#[test]
fn a_mixin_is_no_reason_for_pytest_and_a_conftest_is() {
    let text = "class TestMixin:\n  def test_a(self): pass\n\
                class Cases(TestMixin, unittest.TestCase):\n  def helper(self): pass\n";
    let file = ("t/test_lab.py", text);
    assert_eq!(read(&[file]).framework.name(), "unittest");
    assert_eq!(
        read(&[file, ("t/conftest.py", "")]).framework.name(),
        "pytest"
    );
    for plain in [
        "class TestA:\n  def test_a(self): pass",
        "def test_a(): pass",
    ] {
        assert_eq!(read(&[("t/test_lab.py", plain)]).framework.name(), "pytest");
    }
}

#[test]
fn only_helpers_that_are_named_come_and_never_the_solution() {
    let suite = read(&[
        ("t/test_lab.py", "import lab\ndef test_a(): pass"),
        ("t/conftest.py", "import shapes"),
        ("t/shapes.py", ""),
        ("t/test_other.py", ""),
        ("t/lab.py", ""),
        ("t/lab.cpython-311.pyc", ""),
        ("t/a.txt", ""),
    ]);
    let files = built(&suite, &suite.whole, &[BuildFile::source("mine", "")]);
    let names = Vec::from_iter(
        files
            .iter()
            .filter_map(|file| file.path.strip_prefix("suite/t/")),
    );
    assert_eq!(names, ["test_lab.py", "conftest.py", "shapes.py", "a.txt"]);
}

const JUNIT: &str = "\
package bank.checks;
import bank.Account;
import org.junit.jupiter.api.*;
abstract class Base { @Test void inherited() { } }
class AccountTest extends Base {
    @BeforeEach void setUp() { new Account().deposit(0); }
    @Test void deposit() { full().deposit(1); }
    @ParameterizedTest @MethodSource(\"amounts\") void many(int n) { again(); }
    @org.junit.jupiter.api.Test void again() { }
    static int[] amounts() { return null; }
    private Account full() { return Account.full(); }
    @Nested class Empty { Account a = Account.empty(); @Test void isEmpty() { } }
}
";

const JUNIT_KEYS: [&str; 5] = [
    "bank.checks::AccountTest.many",
    "bank.checks::AccountTest.deposit",
    "bank.checks::AccountTest.again",
    "bank.checks::AccountTest.inherited bank.checks::Base.inherited",
    "bank.checks::AccountTest.Empty.isEmpty",
];

#[test]
fn a_java_test_keeps_what_it_uses_and_nothing_else() {
    let text = &visible(&[("t/AccountTest.java", JUNIT)], &JUNIT_KEYS)
        .unwrap()
        .sources[0]
        .text;
    for kept in ["void setUp", "void again", "int[] amounts", "class Base"] {
        assert!(text.contains(kept), "{kept} is not in {text}");
    }
    for gone in ["inherited", "void deposit", "Account.full", "Account.empty"] {
        assert!(!text.contains(gone), "{gone} is in {text}");
    }
    assert_eq!(text.lines().nth(7), JUNIT.lines().nth(7));
}

#[test]
fn classes_go_into_the_solutions_packages_and_import_each_other() {
    let suite = read(&[("t/AccountTest.java", JUNIT)]);
    let program = [
        BuildFile::source("Account.java", "public class Account { Teller t; }"),
        BuildFile::source("Teller.java", "public final class Teller { Desk d; }"),
        BuildFile::source("Desk.java", "class Desk { }"),
    ];
    let files = built(&suite, &suite.whole, &program);
    let texts = Vec::from_iter(
        files
            .iter()
            .map(|file| str::from_utf8(&file.bytes).unwrap()),
    );
    assert!(
        texts[0].starts_with("package bank;import bank.staff.Teller;  public"),
        "{}",
        texts[0]
    );
    assert!(
        texts[1].starts_with("package bank.staff; public"),
        "{}",
        texts[1]
    );
    assert!(
        texts[2].starts_with("package bank.staff; class"),
        "{}",
        texts[2]
    );
    assert!(
        texts[3].starts_with("package bank.checks;\nimport bank.Account;"),
        "{}",
        texts[3]
    );
}

#[test]
fn only_the_method_with_an_error_is_set_aside() {
    let mut suite = read(&[("t/AccountTest.java", JUNIT)]);
    suite.set_tests(tests(&JUNIT_KEYS));
    let files = built(&suite, &suite.whole, &[]);
    let error_at = |file: &str, line: usize, word: &str| {
        let source = JUNIT.lines().nth(line - 1).unwrap();
        let caret = " ".repeat(source.find(word).unwrap());
        format!("{file}:{line}: error: cannot find symbol\n{source}\n{caret}^\n")
    };
    let after = |output: String| {
        let mut selection = suite.whole.clone();
        let helps = set_aside_rejected(&suite, &mut selection, &files, &output, &mut Vec::new());
        helps.then(|| selection.sources.remove(0).text)
    };
    let path = "suite/t/AccountTest.java";
    let text = after(error_at(path, 11, ".full") + &error_at(path, 12, ".empty")).unwrap();
    let lines = Vec::from_iter(text.lines().map(str::trim));
    assert!(
        lines[10].ends_with("full() { throw new java.lang.Error(\"answer-key-rejected-0\"); }")
    );
    assert_eq!(
        lines[11],
        "@Nested class Empty {  @Test void isEmpty() { } }"
    );
    assert_eq!(lines[6], JUNIT.lines().nth(6).unwrap().trim());
    assert_eq!(after(error_at("Account.java", 11, ".full")), None);
}

#[test]
fn a_hidden_java_test_goes_with_its_rows_though_a_variable_has_its_name() {
    let text = "class ATest {\n@Test void shown() { int sum = 1; }\n\
                @ParameterizedTest @MethodSource(\"rows\") void sum(int n) { check(4242); }\n\
                public static int[] rows() { return new int[] {7777}; }\n}";
    let keys = ["::ATest.shown", "::ATest.sum"];
    let shown = &visible(&[("t/ATest.java", text)], &keys).unwrap().sources[0].text;
    assert!(shown.contains("int sum = 1"), "{shown}");
    assert!(
        !shown.contains("4242") && !shown.contains("7777"),
        "{shown}"
    );
}
