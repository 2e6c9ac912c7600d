//! Suites in both languages, read and cut down, with nothing run.

use super::{Suite, SuiteSources, harness};
use crate::language::harness::Subject;
use crate::language::toolchain::Toolchain;
use crate::model::{BuildFile, DataFile};

fn data(path: &str, text: &str) -> DataFile {
    DataFile {
        path: path.to_owned(),
        bytes: text.as_bytes().into(),
    }
}

fn read_with(path: &str, text: &str, neighbours: &[DataFile]) -> Suite {
    let sources = SuiteSources {
        file: &data(path, text),
        neighbours,
        solution: &[
            data("lab.py", ""),
            data("bank/Account.java", "package bank; class Account { }"),
        ],
        provided: &[],
    };
    sources.read().unwrap()
}

fn read(path: &str, text: &str) -> Suite {
    read_with(path, text, &[])
}

/// The suite's files in a harness for these tests. Its own is the first.
fn built(suite: &Suite, tests: &[&str]) -> Vec<BuildFile> {
    let subject = Subject {
        all_calls: &[],
        needs: &Default::default(),
        files: &[BuildFile::source("mine", "")],
        main: "mine",
        solution_main: "lab",
    };
    let toolchain = &Toolchain::built_in()[suite.framework.language()];
    let mut files = harness(toolchain, &subject, suite, tests).unwrap().files;
    files.retain(|file| file.path.starts_with("suite/"));
    files
}

fn text_for(suite: &Suite, test: &str) -> String {
    String::from_utf8(built(suite, &[test]).remove(0).bytes).unwrap()
}

const PYTEST: &str = "\
import pytest
@pytest.fixture
def test_data(): return 1
@pytest.mark.parametrize('x', [1, 2])
def test_top(x):
    def test_inner(): pass
@pytest.mark.skip(reason='later')
def test_off(): pass
@pytest.mark.skipif(False, reason='never')
async def test_maybe(): pass
class Shared:
    def test_inherited(self): pass
class TestOuter(Shared):
    class TestInner:
        def test_deep(self): secret(42)
@pytest.mark.xfail
class TestBroken:
    def test_known(self): pass
";

#[test]
fn pytest_finds_functions_and_nested_and_inherited_methods() {
    let suite = read("test_lab.py", PYTEST);
    let expected = [
        "test_top",
        "test_maybe",
        "TestOuter.test_inherited",
        "TestOuter.TestInner.test_deep",
    ];
    assert_eq!(suite.framework.name(), "pytest");
    assert_eq!(suite.tests, expected);
    assert_eq!(suite.skipped, ["test_off", "TestBroken.test_known"]);
}

#[test]
fn a_mixin_is_no_reason_for_pytest_and_a_conftest_is() {
    let text = "class TestMixin:\n  def test_a(self): pass\n\
                class Cases(TestMixin, unittest.TestCase):\n  def helper(self): pass\n";
    let suite = read("test_lab.py", text);
    assert_eq!(suite.framework.name(), "unittest");
    assert_eq!(suite.tests, ["Cases.test_a"]);
    let with_conftest = read_with("test_lab.py", text, &[data("conftest.py", "")]);
    assert_eq!(with_conftest.framework.name(), "pytest");
}

#[test]
fn other_python_tests_are_left_out_and_lines_keep_their_numbers() {
    let text = text_for(&read("test_lab.py", PYTEST), "TestOuter.test_inherited");
    assert!(
        !text.contains("secret") && !text.contains("parametrize"),
        "{text}"
    );
    assert_eq!(text.lines().nth(11), PYTEST.lines().nth(11));
    assert_eq!(text.lines().nth(2), PYTEST.lines().nth(2));
}

#[test]
fn only_helpers_that_are_named_come_and_never_the_solution() {
    let beside = [
        data("t/conftest.py", "import shapes"),
        data("t/shapes.py", ""),
        data("t/test_other.py", ""),
        data("t/lab.py", ""),
        data("t/lab.cpython-311.pyc", ""),
        data("t/a.txt", ""),
    ];
    let suite = read_with("t/test_lab.py", "import lab\ndef test_a(): pass", &beside);
    let files = built(&suite, &["test_a"]);
    let names: Vec<&str> = files
        .iter()
        .map(|file| &file.path["suite/t/".len()..])
        .collect();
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
    @Test @Disabled(\"later\") void off() { }
    @ParameterizedTest @MethodSource(\"amounts\") void many(int n) { again(); }
    @org.junit.jupiter.api.Test void again() { }
    static int[] amounts() { return null; }
    private Account full() { return Account.full(); }
    @Nested class Empty { Account a = Account.empty(); @Test void isEmpty() { } }
}
";

#[test]
fn junit_finds_annotated_nested_and_inherited_methods() {
    let suite = read("AccountTest.java", JUNIT);
    let names = ["deposit", "many", "again", "inherited", "Empty.isEmpty"];
    assert_eq!(suite.framework.name(), "JUnit 5");
    assert_eq!(suite.tests, names.map(|name| format!("AccountTest.{name}")));
    assert_eq!(suite.skipped, ["AccountTest.off"]);

    let old = "public class T extends TestCase { public void testA() { } void testB() { } }";
    assert_eq!(read("T.java", old).tests, ["T.testA"]);
}

#[test]
fn a_java_test_keeps_what_it_uses_and_nothing_else() {
    let text = text_for(&read("AccountTest.java", JUNIT), "AccountTest.many");
    for kept in ["void setUp", "void again", "int[] amounts"] {
        assert!(text.contains(kept), "{kept} is not in {text}");
    }
    for gone in ["bank", "void deposit", "Account.full", "Account.empty"] {
        assert!(!text.contains(gone), "{gone} is in {text}");
    }
    assert_eq!(text.lines().nth(8), JUNIT.lines().nth(8));
}
