//! Suites for JUnit, and the less usual layouts.

use std::fs;

use crate::support::{Place, assert_has, assert_lacks, edit, files, points, starter_solution};

#[test]
fn junit_5_fails_only_the_tests_that_a_mistake_reaches() {
    let model = || starter_solution("junit-suite");
    let change = |from, to| edit(model(), "Tally", from, to);
    let place = Place::with_class([
        ("packaged", change("/**", "package hw; class Test { } /**")),
        ("misnamed", change("void reset", "void clear")),
        ("shared", change("private int", "private static int")),
        ("exits", change("total = 0;", "System.exit(0);")),
        ("throws", change("total = 0;", "total /= 0;")),
    ])
    .starter("junit-suite");
    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("packaged")), 10.0);
    // Each of these mistakes is reached by one test of the four.
    for id in ["misnamed", "shared", "exits", "throws"] {
        assert_eq!(points(results.of(id)), 7.5, "{id}");
    }
    let feedback = |id| place.read(&format!("grades/feedback/{id}.txt"));
    assert_has(feedback("throws"), "ArithmeticException at Tally.java:17");
    assert_has(feedback("exits"), "exits before the test");
    assert_lacks(feedback("shared"), "talliesAreSeparate");
}

const PACKAGED_SUITE: &str = "
package shapes.checks;
import static org.junit.Assert.*;
import java.util.List;
import org.junit.*;
import org.junit.runners.Parameterized;
import shapes.Square;

@org.junit.runner.RunWith(Parameterized.class)
public class SquareTest {
    @Parameterized.Parameters public static List<Integer> sides() { return List.of(2, 3); }
    @Parameterized.Parameter public int side;
    @Test public void area() { assertEquals(side * side, Square.area(side)); }
    @Test public void point() { assertEquals(0, Square.area(0)); }
    @Ignore @Test public void later() { }
}
";

#[test]
fn junit_4_runs_a_packaged_suite_from_the_instructors_own_jar() {
    let square = |area| format!("public class Square {{ public static int area(int s) {area} }}");
    let wrong = files([("Square.java", square("{ return s + s; }"))]);
    let place = Place::with_class([("ada", wrong)]);
    let settings = "[rubric]\nby = 'tests'\n\
                    [[exercise]]\nname = 'Square'\npoints = 10\nsuite = 'tests/SquareTest.java'";
    place.write("lab/assignment.toml", settings);
    let solution = format!("package shapes; {}", square("{ return s * s; }"));
    place.write("lab/solution/shapes/Square.java", solution);
    place.write("lab/tests/SquareTest.java", PACKAGED_SUITE);
    let jar = fs::read("/usr/share/java/junit4.jar").unwrap();
    place.write("lab/tests/lib/junit-4.jar", jar);

    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("ada")), 5.0);
    let feedback = place.read("grades/feedback/ada.txt");
    assert_has(feedback, "expected:<9> but was:<6>");
}

#[test]
fn pytest_has_its_conftest_and_data_and_never_tests_a_copy_of_the_solution() {
    let right = "def double(n):\n    return 2 * n\n";
    let place = Place::with_class([
        ("right", files([("mine.py", right)])),
        ("wrong", files([("mine.py", right.replace('*', "+"))])),
    ]);
    let settings = "[rubric]\nby = 'tests'\n\
                    [[exercise]]\nname = 'twice'\npoints = 10\nsuite = 'tests/test_twice.py'";
    let conftest = "import pytest\n@pytest.fixture\n\
                    def number():\n    return int(open('tests/number.txt').read())\n";
    let suite = "from twice import double\ndef test_double(number, tmp_path):\n    \
                 (tmp_path / 'a').write_text('a')\n    assert double(number) == 42\n";
    let lab = files([
        ("assignment.toml", settings),
        ("solution/twice.py", right),
        ("tests/twice.py", right),
        ("tests/conftest.py", conftest),
        ("tests/number.txt", "21"),
        ("tests/test_twice.py", suite),
    ]);
    place.write_all("lab", &lab);
    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("right")), 10.0);
    assert_eq!(points(results.of("wrong")), 0.0);
}
