//! What a suite means to its own framework, it means here. Each expected score is the share of the
//! tests that the framework, run by itself, reports as passed.

use crate::support::{Files, Place, assert_has, assert_lacks, files, points};

const PYTHON: &str = "def area(w, h):\n    return w * h\n";
const JAVA: &str = "public class Room { public static int area(int w, int h) { return w * h; } }";

const JUNIT_5: &str = "import static org.junit.jupiter.api.Assertions.*;
    import org.junit.jupiter.api.*;
    import org.junit.jupiter.params.*;
    import org.junit.jupiter.params.provider.*;";

/// A lab of 12 points, with a `right` student and a `wrong` one who adds. The two agree on 2 by 2.
fn lab(solution: (&str, &str), suite: &str, tests: Files) -> Place {
    let name = solution.0.rsplit('/').next().unwrap();
    let place = Place::with_class([
        ("right", files([(name, solution.1)])),
        (
            "wrong",
            files([(name, solution.1.replace("w * h", "w + h"))]),
        ),
    ]);
    let settings = format!(
        "[rubric]\nby = 'tests'\n[[exercise]]\nname = 'room'\npoints = 12\nsuite = '{suite}'\n"
    );
    place.write("lab/assignment.toml", settings);
    place.write(&format!("lab/solution/{}", solution.0), solution.1);
    place.write_all("lab", &tests);
    place
}

fn python_lab(suite: &str) -> Place {
    let path = "tests/test_room.py";
    lab(("room.py", PYTHON), path, files([(path, suite)]))
}

fn java_lab(class: &str) -> Place {
    let path = "tests/RoomTest.java";
    let suite = files([(path, format!("{JUNIT_5}{class}"))]);
    lab(("Room.java", JAVA), path, suite)
}

/// The wrong student's points.
#[track_caller]
fn graded(place: &Place) -> f64 {
    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("right")), 12.0);
    points(results.of("wrong"))
}

#[test]
fn a_conftest_may_rename_the_tests() {
    let place = python_lab(
        "from room import area
def test_square(): assert area(2, 2) == 4
def test_hall(): assert area(1, 9) == 9",
    );
    let conftest = "def pytest_itemcollected(item): item._nodeid = 'has an area'";
    place.write("lab/tests/conftest.py", conftest);
    assert_eq!(graded(&place), 6.0);
}

#[test]
fn a_failure_while_files_load_is_shown_where_it_is() {
    let place = python_lab(
        "from room import area
class TestRoom:
    hall = area(1, 9)
    def test_hall(self): assert self.hall == 9
    def test_size(self): assert self.hall > 10 or self.hall < 10",
    );
    let helper = "def product(a, b)\n    return a * b\n";
    for (id, names) in [("named", "product"), ("starred", "*")] {
        let room = format!("from sums import {names}\ndef area(w, h): return product(w, h)\n");
        let program = files([("room.py", room.as_str()), ("sums.py", helper)]);
        place.write_all(&format!("class/{id}"), &program);
    }
    let unset = "from gone import *\ndef area(w, h):\n    size += w * h\n    return size\n";
    place.write("class/unset/room.py", unset);
    place.write("class/narrow/room.py", "def area(w): return w * w\n");

    assert_eq!(graded(&place), 0.0);

    for id in ["named", "starred"] {
        let feedback = place.read(&format!("grades/feedback/{id}.txt"));
        assert_has(&feedback, "SyntaxError: expected ':' (sums.py, line 1)");
        assert_lacks(&feedback, "NameError");
    }
    assert_has(place.read("grades/feedback/unset.txt"), "UnboundLocalError");
    let feedback = place.read("grades/feedback/narrow.txt");
    assert_eq!(feedback.matches("hall = area(1, 9)").count(), 1);
    assert_has(&feedback, "2 tests fail, because they all stop at the same");
    assert_lacks(&feedback, "class TestRoom");
}

#[test]
fn an_error_is_shown_by_the_first_test_that_it_fails() {
    let place = python_lab(
        "from room import area
seen = []
def test_square(): assert area(2, 2) == 4
def test_a_long_hall():
    seen.append(area(1, 9))
    assert seen.pop(0) == 9 and seen.append(1) is None
def test_next(): assert area(2, 2) == 4 and seen == [1]",
    );
    place.replace("lab/assignment.toml", "by = 'tests'", "");

    assert_eq!(graded(&place), 11.0);

    let feedback = place.read("grades/feedback/wrong.txt");
    assert_has(feedback, "Error 1: The test \"test_a_long_hall\" fails.");
}

#[test]
fn a_test_that_python_skips_on_the_solution_is_no_case() {
    let unittest = "import sys, unittest\nfrom room import area
class T(unittest.TestCase):
    def test_square(self): self.assertEqual(area(2, 2), 4)
    def test_hall(self): self.assertEqual(area(1, 9), 9)
    @unittest.skipUnless(sys.platform == 'plan9', 'elsewhere')
    def test_elsewhere(self): pass
    def test_later(self): self.skipTest('later')
";
    let pytest = "import sys, pytest\nfrom room import area
def test_square(): assert area(2, 2) == 4
def test_hall(): assert area(1, 9) == 9
@pytest.mark.skipif(sys.platform != 'plan9', reason='elsewhere')
def test_elsewhere(): pass
@pytest.mark.xfail
def test_known(): assert area(1, 1) == 7
";
    for suite in [unittest, pytest] {
        let place = python_lab(suite);
        assert_eq!(graded(&place), 6.0, "{suite}");
        let said = place.says("verify lab");
        let (_, skipped) = said.split_once("so they do not count: ").expect(&said);
        let skipped = skipped.lines().next().unwrap();
        assert_has(skipped, "test_elsewhere");
        assert_eq!(skipped.matches("test_").count(), 2, "{said}");
    }
}

#[test]
fn the_solutions_doctests_count_and_a_students_own_do_not() {
    let place = python_lab(
        "import doctest, unittest, room
def load_tests(loader, tests, pattern):
    return doctest.DocTestSuite(room)
",
    );
    let documented = |value| format!("def area(w, h):\n    '>>> area(1, 9)\\n{value}'\n");
    place.write("lab/solution/room.py", documented(9) + "    return w * h\n");
    place.write("class/wrong/room.py", documented(10) + "    return w + h\n");
    assert_eq!(graded(&place), 0.0);
    assert_has(place.read("grades/feedback/wrong.txt"), "area(1, 9)");
    place.append("class/right/room.py", "def helper():\n    '>>>malformed'\n");
    assert_eq!(graded(&place), 0.0);
}

#[test]
fn load_tests_brings_back_no_test_that_pytest_leaves_out() {
    let place = python_lab(
        "import unittest, room
def test_square(): assert room.area(2, 2) == 4
class Base(unittest.TestCase):
    __test__ = False
    def test_hall(self): assert room.area(1, 9) == 9
def load_tests(loader, tests, pattern): return tests",
    );
    assert_eq!(graded(&place), 12.0);
}

#[test]
fn a_missing_class_is_one_error_however_junit_names_it() {
    let place = java_lab(
        "class RoomTest {
            @Test void area() { assertEquals(4, Room.area(2, 2)); }
            @Test void count() { assertEquals(1, Door.count()); }
            @Test void made() { Door door = new Door(); }
            @Test void found() throws Exception { Class.forName(\"Door\"); }
        }",
    );
    let door = "public class Door { public static int count() { return 1; } }";
    place.write("lab/solution/Door.java", door);
    place.write("class/right/Door.java", door);
    assert_eq!(graded(&place), 3.0);
    let feedback = place.read("grades/feedback/wrong.txt");
    assert_has(
        &feedback,
        "Error 1: 3 tests fail, because the program does not define `Door`.",
    );
    assert_lacks(&feedback, "Error 2");
}

const LOADS_DOCTESTS: &str = "import doctest, room
def load_tests(loader, tests, pattern):
    tests.addTests(doctest.DocTestSuite(room))
    return tests
";

const WITH_EXAMPLES: &str = "def area(w, h):
    '''
    >>> area(-1, 1)
    Traceback (most recent call last):
    ValueError: negative
    >>> area(1, 9)
    9
    >>> area(2, 9)
    18
    '''
    if w < 0:
        raise ValueError('negative')
    return w * h
";

#[test]
fn a_doctest_shows_its_first_failing_example_and_only_the_students_own_lines() {
    let path = "tests/test_room.py";
    let place = lab(
        ("room.py", WITH_EXAMPLES),
        path,
        files([(path, LOADS_DOCTESTS)]),
    );
    place.write(
        "class/raises/room.py",
        WITH_EXAMPLES.replace("w * h", "w * h[0]"),
    );
    place.write(
        "class/other/room.py",
        WITH_EXAMPLES.replace("raise Value", "raise Key"),
    );
    place.write(
        "class/none/room.py",
        "def volume(w, h, d):\n    return w * h * d\n",
    );
    assert_eq!(graded(&place), 0.0);
    let feedback = |id| place.read(&format!("grades/feedback/{id}.txt"));
    let start = "Failed example:\n        area(1, 9)\n    Expected:\n        9\n    Got:\n        ";
    assert_has(feedback("wrong"), &format!("{start}10\n"));
    assert_lacks(feedback("wrong"), "at room.py:");
    assert_has(
        feedback("raises"),
        &format!("{start}TypeError: 'int' object"),
    );
    assert_has(feedback("raises"), "at room.py:13   return w * h[0]");
    assert_has(
        feedback("other"),
        "Got:\n        KeyError: 'negative'\n      at room.py:12",
    );
    assert_has(feedback("none"), "The test \"room.area\" cannot be run.");
    for id in ["wrong", "raises", "other"] {
        assert_lacks(feedback(id), "File \"");
        assert_eq!(feedback(id).matches("Failed example").count(), 1);
    }
}

#[test]
fn doctests_count_beside_pytests_functions_and_no_test_counts_twice() {
    let own = "import unittest\nfrom room import area
def test_square(): assert area(2, 2) == 4
class T(unittest.TestCase):
    def test_empty(self): self.assertEqual(area(0, 0), 0)
";
    let together = files([("tests/test_room.py", format!("{LOADS_DOCTESTS}{own}"))]);
    let apart = files([
        ("tests/test_docs.py", LOADS_DOCTESTS),
        ("tests/test_room.py", own),
    ]);
    for tests in [together, apart] {
        let place = lab(("room.py", WITH_EXAMPLES), "tests", tests);
        assert_eq!(graded(&place), 8.0);
        assert_has(place.read("grades/feedback/wrong.txt"), "area(1, 9)");
        place.assert_same_when_fresh("class --assignment lab");
    }
}

#[test]
fn tests_that_need_one_missing_function_are_one_error_and_cost_their_points() {
    let place = python_lab(
        "from room import area, walls
def test_area(): assert area(2, 2) == 4
def test_hall(): assert walls(1, 9) == 20
def test_square(): assert walls(2, 2) == 8
def test_secret(): assert walls(7, 7) == 28
",
    );
    place.append("lab/assignment.toml", "hidden = ['test_secret']\n");
    for path in ["lab/solution/room.py", "class/right/room.py"] {
        place.append(path, "def walls(w, h):\n    return 2 * (w + h)\n");
    }
    assert_eq!(graded(&place), 3.0);
    let feedback = place.read("grades/feedback/wrong.txt");
    assert_has(&feedback, "3/12, 1 error; 1 of 4 cases passed");
    assert_has(
        &feedback,
        "Error 1: 3 tests fail, because the program does not define `walls`.",
    );
    assert_has(
        &feedback,
        "\"test_hall\"\n    \"test_square\"\n    1 hidden test\n",
    );
    assert_lacks(&feedback, "Error 2");
    assert_lacks(&feedback, "test_secret");
}

#[test]
fn a_folder_of_python_tests_shares_fixtures_and_may_copy_files() {
    let tests = files([
        (
            "tests/conftest.py",
            "import pytest\n@pytest.fixture\ndef side(): return 2\n",
        ),
        (
            "tests/test_small.py",
            "import shutil\nfrom room import area
def test_area(side, tmp_path):
    (tmp_path / 'a').write_text('4')
    shutil.copy(tmp_path / 'a', tmp_path / 'b')
    assert area(side, side) == int((tmp_path / 'b').read_text())
",
        ),
        (
            "tests/more/test_large.py",
            "from room import area
def test_area(side): assert area(side, 50) == 100
def test_secret(): assert area(1234, 1000) == 1234000
",
        ),
    ]);
    let place = lab(("room.py", PYTHON), "tests", tests);
    place.append("lab/assignment.toml", "hidden = ['test_secret']\n");
    assert_eq!(graded(&place), 4.0);
    let feedback = place.read("grades/feedback/wrong.txt");
    assert_has(&feedback, "assert 52 == 100");
    assert_lacks(&feedback, "1234");
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn a_test_that_hangs_crashes_or_exits_takes_no_other_with_it() {
    let place = python_lab(
        "from room import area
def test_a(): assert area(1, 1) == 1
def test_b(): assert area(2, 1) == 2
def test_c(): assert area(3, 1) == 3
def test_d(): assert area(4, 1) == 4
",
    );
    place.append("lab/assignment.toml", "[limits]\nseconds = 1\n");
    let troubles = [
        ("hangs", "while w == 2: pass"),
        ("sleeps", "time.sleep(60 if w == 2 else 0)"),
        ("crashes", "w == 2 and os.abort()"),
        ("exits", "w == 2 and os._exit(0)"),
    ];
    for (id, line) in troubles {
        let program = format!("import os, time\ndef area(w, h):\n    {line}\n    return w * h\n");
        place.write(&format!("class/{id}/room.py"), program);
    }
    assert_eq!(graded(&place), 0.0);
    for (id, _) in troubles {
        assert_eq!(points(place.results().of(id)), 9.0, "{id}");
        let feedback = place.read(&format!("grades/feedback/{id}.txt"));
        assert_has(feedback, "test_b");
    }
}

#[test]
fn junit_keeps_its_order_and_its_assumptions() {
    let place = java_lab(
        "@TestMethodOrder(MethodOrderer.OrderAnnotation.class) class RoomTest {
            static int total;
            @Test @Order(2) void then() { total += Room.area(1, 9); assertEquals(13, total); }
            @Test @Order(1) void start() { total += Room.area(2, 2); assertEquals(4, total); }
            @ParameterizedTest @ValueSource(ints = {-5, 2}) void square(int side) {
                Assumptions.assumeTrue(side > 0);
                assertEquals(4, Room.area(side, side));
            }
            @Test void never() { Assumptions.assumeTrue(false); }
        }",
    );
    assert_eq!(graded(&place), 8.0);
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn a_maven_folder_has_its_packages_and_resources() {
    let first = format!(
        r#"package org.lab; {JUNIT_5} class RoomTest {{
            @ParameterizedTest @CsvFileSource(resources = "/rooms.csv")
            void rows(int w, int h, int area) {{ assertEquals(area, Room.area(w, h)); }}
            @ParameterizedTest @MethodSource("org.lab.RoomTest#sides")
            void square(int side) {{ assertEquals(4, Room.area(side, side)); }}
            static int[] sides() {{ return new int[] {{2}}; }}
        }}"#
    );
    let second = format!(
        r#"package org.lab.shape; {JUNIT_5} class NameTest {{
            @Test void exists() throws Exception {{ assertNotNull(Class.forName("org.lab.Room")); }}
        }}"#
    );
    let tests = files([
        ("src/test/java/org/lab/RoomTest.java", first.as_str()),
        ("src/test/java/org/lab/shape/NameTest.java", &second),
        ("src/test/resources/rooms.csv", "2,2,4\n1,9,9\n"),
    ]);
    let solution = format!("package org.lab; {JAVA}");
    let path = "src/main/java/org/lab/Room.java";
    let place = lab((path, &solution), "src/test", tests);
    place.write("class/no-package/Room.java", JAVA);
    assert_eq!(graded(&place), 8.0);
    assert_eq!(points(place.results().of("no-package")), 12.0);
}

#[test]
fn a_suite_that_the_solution_cannot_load_is_refused_with_the_cause() {
    let place = python_lab("import no_such_module\ndef test_a(): pass\n");
    place.assert_refuses("run class --assignment lab", "no_such_module");
}

#[test]
fn an_exit_or_a_hang_in_set_up_fails_only_the_tests_that_it_is_for() {
    let unittest = python_lab(
        "import unittest\nfrom room import area
class Z(unittest.TestCase):
    def test_1(self): Z.total = area(2, 2)
    def test_2(self): self.assertEqual(Z.total, 4)
class A(unittest.TestCase):
    @classmethod
    def setUpClass(cls): area(0, 0)
    def test_a(self): pass
",
    );
    let tests = files([
        (
            "tests/test_a.py",
            "import room\nroom.area(0, 0)\ndef test_a(): pass\n",
        ),
        (
            "tests/test_z.py",
            "import room\ndef test_1(): assert room.area(2, 2) == 4\ndef test_2(): pass\n",
        ),
    ]);
    for place in [unittest, lab(("room.py", PYTHON), "tests", tests)] {
        place.append("lab/assignment.toml", "[limits]\nseconds = 1\n");
        for (id, line) in [("exits", "w or exit(1)"), ("hangs", "while not w: pass")] {
            let program = format!("def area(w, h):\n    {line}\n    return w * h\n");
            place.write(&format!("class/{id}/room.py"), program);
        }
        let results = place.run("class --assignment lab");
        assert_eq!(points(results.of("exits")), 8.0);
        assert_eq!(points(results.of("hangs")), 8.0);
    }
}

#[test]
fn no_file_of_tests_is_lost_to_a_namesake() {
    let file = |class: &str, check: &str| {
        format!(
            "import unittest, room\nclass {class}(unittest.TestCase):\n def test_it(t): {check}\n"
        )
    };
    let tests = files([
        (
            "tests/a/test_room.py",
            file("A", "t.assertEqual(room.area(2, 2), 4)"),
        ),
        (
            "tests/b/test_room.py",
            file("B", "t.assertEqual(room.area(1, 9), 9)"),
        ),
        ("solution/test_room.py", file("Old", "pass")),
    ]);
    assert_eq!(graded(&lab(("room.py", PYTHON), "tests", tests)), 6.0);
}

#[test]
fn a_program_may_skip_only_the_subtests_that_the_solution_does() {
    let place = python_lab(
        "import unittest\nfrom room import area
class T(unittest.TestCase):
    def test_square(self): self.assertEqual(area(2, 2), 4)
    def test_sides(self):
        for side in (0, 2, 3):
            with self.subTest(side):
                if area(side, side) % 3 == 0 and area(side, side) != 9: self.skipTest('no room')
",
    );
    assert_eq!(graded(&place), 6.0);
}

#[test]
fn a_packages_own_file_is_run() {
    let suite = "from house import NAME\nfrom house.room import area
def test_name(): assert NAME == 'home'
def test_hall(): assert area(1, 9) == 9
";
    let tests = files([("tests/test_room.py", suite)]);
    let place = lab(("house/room.py", PYTHON), "tests", tests);
    place.write("lab/solution/house/__init__.py", "NAME = 'home'\n");
    for id in ["right", "wrong"] {
        let flat = format!("class/{id}/room.py");
        place.write(&format!("class/{id}/house/room.py"), place.read(&flat));
        place.write(&format!("class/{id}/house/__init__.py"), "NAME = 'home'\n");
        std::fs::remove_file(place.path(&flat)).unwrap();
    }
    assert_eq!(graded(&place), 6.0);
}
