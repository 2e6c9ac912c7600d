//! A suite that was written for Gradescope, with the real gradescope-utils from PyPI.

use std::ffi::OsString;
use std::fs::File;

use assert_cmd::Command;
use predicates::str::contains;

use crate::gradescope::results;
use crate::support::{Place, assert_has, assert_lacks, files, points};

const SOLUTION: &str = "\
def double(n): return n + n
def negate(n): return -n
def cube(n): return n ** 3
def half(n): return n / 2
";

const SUITE: &str = "\
import unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from sums import double, negate, cube, half

class TestSums(unittest.TestCase):
    @weight(0)
    def test_files(self):
        self.assertEqual(check_submitted_files(['sums.py']), [])

    @weight(2)
    def test_double(self):
        self.assertEqual(double(4), 8)

    @weight(4)
    @visibility('after_published')
    def test_negate(self):
        self.assertEqual(negate(271828), -271828)

    @partial_credit(10)
    def test_cube(self, set_score=None):
        set_score(sum(cube(n) == n * n * n for n in range(10)))

    @weight(4)
    @hide_errors('Look at odd numbers.')
    def test_half(self):
        self.assertEqual(half(314159), 157079.5)
";

/// Makes a Python with no packages, and gives a `PATH` that starts with it.
fn new_python(place: &Place, name: &str) -> OsString {
    let mut venv = Command::new("python3");
    venv.args(["-m", "venv"]).arg(place.path(name));
    venv.assert().success();
    let mut path = place.path(name).join("bin:").into_os_string();
    path.push(std::env::var_os("PATH").unwrap());
    path
}

#[test]
fn its_decorators_give_the_scores_that_gradescope_would() {
    let student = |from, to| files([("sums.py", SOLUTION.replace(from, to))]);
    let place = Place::with_class([
        ("squares", student("** 3", "** 2")),
        ("keeps-sign", student("-n", "n")),
        ("rounds", student("/", "//")),
    ]);
    let settings = "[[exercise]]\nname = 'sums'\npoints = 10\nsuite = 'tests'\n";
    place.write("lab/assignment.toml", settings);
    place.write("lab/solution/sums.py", SOLUTION);
    place.write("lab/tests/test_sums.py", SUITE);
    let path = new_python(&place, "instructor");
    let grade = |arguments| place.grade(arguments).env("PATH", &path).assert();

    grade("verify lab")
        .failure()
        .stderr(contains("pip install gradescope-utils"));
    Command::new(place.path("instructor/bin/pip"))
        .args(["install", "gradescope-utils==0.5.0"])
        .assert()
        .success();
    grade("run class --assignment lab").success();
    // The weights add up to 20. A square is a cube only for 0 and 1.
    for (id, score) in [("squares", 6.0), ("keeps-sign", 8.0), ("rounds", 8.0)] {
        assert_eq!(points(place.results().of(id)), score, "{id}");
    }
    let feedback = |id| place.read(&format!("grades/feedback/{id}.txt"));
    assert_lacks(feedback("keeps-sign"), "271828");
    assert_lacks(feedback("rounds"), "314159");
    assert_has(feedback("rounds"), "Look at odd numbers.");

    // On Gradescope, the zip installs the package.
    grade("export gradescope --assignment lab").success();
    let archive = File::open(place.path("autograder.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(archive).unwrap();
    archive.extract(place.path("autograder/source")).unwrap();
    let path = new_python(&place, "image");
    let run = |script: &str| {
        let script = place.path("autograder/source").join(script);
        Command::new("bash").arg(script).env("PATH", &path).assert()
    };
    run("setup.sh").success();
    place.write_all("autograder/submission", &student("** 3", "** 2"));
    run("run_autograder").success();
    assert_eq!(results(&place)["score"], 6);

    // An image in which the solution fails is not to be used.
    let solution = "autograder/source/assignment/solution/sums.py";
    place.replace(solution, "n + n", "n");
    run("setup.sh").failure().stderr(contains("test_double"));
}

#[test]
fn a_package_that_is_missing_is_named_however_the_file_was_saved() {
    let place = Place::new().starter("unittest-suite");
    let listed = "# For the plots\r\nno-such-package-here==1.0\r\n";
    for bytes in [
        listed.into(),
        format!("\u{feff}{listed}").into_bytes(),
        crate::support::utf16(listed),
    ] {
        place.write("lab/requirements.txt", bytes);
        let run = place.grade("verify lab").assert().failure();
        run.stderr(contains("pip install no-such-package-here`"));
    }
}
