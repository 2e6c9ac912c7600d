//! A Python that is forked for each case grades as a new `python3` does.

use crate::support::fixes::lab;
use crate::support::{ECHO, Place, briefs, points};

/// Each echoes its input when it has a process to itself. `ECHO` stands for the usual loop.
const RIGHT: [(&str, &str); 7] = [
    (
        "at-exit",
        "import atexit, sys\natexit.register(print, sys.stdin.read(), end='')",
    ),
    (
        "thread",
        "import sys, threading\nthreading.Timer(0.05, print, [sys.stdin.read()], {'end': ''}).start()",
    ),
    (
        "unclosed",
        "import sys\nout = open(1, 'w')\nout.write(sys.stdin.read())",
    ),
    (
        "module-state",
        "import math\nassert not hasattr(math, 'seen')\nmath.seen = True\nECHO",
    ),
    ("file-state", "open('seen', 'x').close()\nECHO"),
    (
        "main-guard",
        "import sys\nif __name__ == '__main__' and len(sys.argv) == 1:\n    print(sys.stdin.read(), end='')",
    ),
    ("child", "import subprocess\nsubprocess.run('cat')"),
];

/// Each prints the right answer, and then more or an error.
const WRONG: [(&str, &str); 6] = [
    ("float-status", "ECHO\nsys.exit(0.0)"),
    (
        "destructor-in-a-cycle",
        "import signal\nclass A:\n    def __del__(self): print('bye')\na = A()\n\
         signal.signal(2, lambda *_: None)\nECHO",
    ),
    (
        "late-print",
        "import atexit\natexit.register(print, 'bye')\nECHO",
    ),
    (
        "destructor",
        "class A:\n    def __del__(self): print('bye')\na = A()\nECHO",
    ),
    ("unclosed", "ECHO\nout = open(1, 'w')\nout.write('bye')"),
    ("raises", "ECHO\nraise ValueError"),
];

#[test]
fn a_program_starts_and_ends_as_in_a_new_process() {
    let place = Place::new().echo();
    let write = |id: String, program: &str| {
        place.write(
            &format!("class/{id}/echo.py"),
            program.replace("ECHO", ECHO),
        );
    };
    for (id, program) in RIGHT {
        write(format!("right-{id}"), program);
    }
    for (id, program) in WRONG {
        write(format!("wrong-{id}"), program);
    }
    let results = place.run("class --assignment echo");
    for (id, _) in RIGHT {
        let submission = results.of(&format!("right-{id}"));
        assert_eq!(briefs(submission), ["perfect 10 []"], "{submission:#}");
    }
    for (id, _) in WRONG {
        let submission = results.of(&format!("wrong-{id}"));
        assert_eq!(submission["exercises"][0]["cases_passed"], 0, "{id}");
    }
    place.assert_same_when_fresh("class --assignment echo");
}

#[test]
fn a_students_module_goes_before_one_that_the_parent_has_imported() {
    let place = Place::new().echo();
    place.write("class/ada/echo.py", "import random\nrandom.copy()\n");
    let module = "import sys\ndef copy():\n    print(sys.stdin.read(), end='')\n";
    place.write("class/ada/random.py", module);
    let results = place.run("class --assignment echo");
    assert_eq!(points(results.of("ada")), 10.0);
}

#[test]
fn a_file_may_have_the_name_of_a_module_that_pythons_compiler_uses() {
    let place = Place::new().echo();
    for name in ["operator", "token", "types", "py_compile"] {
        place.write(&format!("class/only-{name}/{name}.py"), ECHO);
        place.write(&format!("class/helper-{name}/{name}.py"), ECHO);
        let main = format!("import {name}\n");
        place.write(&format!("class/helper-{name}/echo.py"), main);
    }
    for submission in place.run("class --assignment echo").submissions() {
        assert_eq!(points(submission), 10.0, "{submission:#}");
    }
    place.assert_same_when_fresh("class --assignment echo");
}

#[test]
fn nothing_of_one_student_is_left_for_the_next() {
    let place = Place::new().echo();
    let program = format!(
        "import builtins, os\n\
         assert not hasattr(builtins, 'mark') and 'MARK' not in os.environ\n\
         assert not os.path.exists(os.path.expanduser('~/mark'))\n\
         builtins.mark = os.environ['MARK'] = 'here'\n\
         open(os.path.expanduser('~/mark'), 'w').close()\n{ECHO}"
    );
    for number in 0..4 {
        let own = format!("{program}student = {number}\n");
        place.write(&format!("class/s{number}/echo.py"), own);
    }
    let results = place.run("class --assignment echo --jobs 1");
    for submission in results.submissions() {
        assert_eq!(points(submission), 10.0, "{submission:#}");
    }
}

#[test]
fn a_file_that_the_solution_leaves_open_is_a_part_of_its_answer() {
    let unclosed = "def main(): pass\nout = open('out.txt', 'w')\nout.write(input())\n";
    let class = [
        ("closes", &*format!("{unclosed}out.close()\n")),
        ("leaves-open", unclosed),
        ("writes-nothing", "open('out.txt', 'w').close()\n"),
    ];
    let place = lab("py", unclosed, &["a", "b"], &class);
    let results = place.run("class --assignment lab");
    for (id, passed) in [("closes", 2), ("leaves-open", 2), ("writes-nothing", 0)] {
        assert_eq!(
            results.of(id)["exercises"][0]["cases_passed"],
            passed,
            "{id}"
        );
    }
}
