//! The same C and C++ gets the same grade from the default GCC, from GCC 15 and from Clang.

use std::env;
use std::os::unix::fs::symlink;

use crate::support::*;

/// The usual `PATH`, behind the tools whose folders these variables name.
pub fn path_with(variables: &[&str]) -> String {
    let mut path = String::new();
    for variable in variables {
        let home = env::var(variable).unwrap_or_else(|_| panic!("{variable} is not set"));
        path += &format!("{home}/bin:");
    }
    path + &env::var("PATH").unwrap()
}

/// A `PATH` on which `cc` and `c++` are links to Clang.
fn path_with_clang(place: &Place) -> String {
    std::fs::create_dir(place.path("links")).unwrap();
    for (name, target) in [("links/cc", "clang"), ("links/c++", "clang++")] {
        symlink(which::which(target).unwrap(), place.path(name)).unwrap();
    }
    format!("{}:{}", place.path("links").display(), path_with(&[]))
}

fn grade_with(place: &Place, path: &str) -> Results {
    let mut grade = place.grade("run class --assignment lab");
    grade.env("PATH", path).assert().success();
    place.results()
}

const SETTINGS: &str = "[[exercise]]\nname = 'twice'\npoints = 10\n";

/// It has each thing that a newer compiler refuses by default.
pub const OLDER_C: &str = "#include <stdio.h>
typedef enum { false, true } bool;
int add();
twice(n) { return add(n, n); }
main() {
    char line[20];
    int zero = NULL;
    gets(line);
    printf(\"%d\\n\", twice(atoi(line)) + zero);
    exit(0);
}
int add(int a, int b) { return a + b; }
";

pub const C_23: &str = "#include <stdio.h>
int twice(int n) { bool yes = true; return yes * n * 2'000 / 1'000; }
int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }
";

const OLDER_CPP: &str = "#include <iostream>
int main() { uint64_t n; char small[] = {300}; std::cin >> n; std::cout << 2 * n << '\\n'; }
";

pub fn class_with(programs: &[(&str, &str, &str)], settings: &str) -> Place {
    let class = programs.iter();
    let place = Place::with_class(class.map(|&(id, name, text)| (id, files([(name, text)]))));
    place.write("lab/assignment.toml", format!("{SETTINGS}{settings}"));
    for (number, doubled) in [(3, 6), (7, 14), (20, 40)] {
        place.write(&format!("lab/cases/{number}.in"), format!("{number}\n"));
        place.write(&format!("lab/cases/{number}.out"), format!("{doubled}\n"));
    }
    place
}

#[test]
fn older_and_newer_c_is_built_called_checked_and_fixed_by_each_compiler() {
    let slip = OLDER_C.replace("a + b", "a - b");
    let programs = [
        ("older", "twice.c", OLDER_C),
        ("newer", "twice.c", C_23),
        ("slip", "twice.c", &slip),
    ];
    let place = class_with(&programs, "memory_check = true\n");
    place.write("lab/cases/call.call", "printf(\"%d\\n\", twice(4));\n");
    place.write("lab/cases/call.out", "8\n");
    let gcc_15 = path_with(&["GCC_15_HOME"]);
    for path in [path_with(&[]), gcc_15, path_with_clang(&place)] {
        let results = grade_with(&place, &path);
        for id in ["older", "newer"] {
            assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id} {path}");
        }
        let slip = results.of("slip");
        assert_eq!(points(slip), 9.0, "{path} {slip:#}");
        assert_has(&first_error(slip)["fix"], "a + b");
    }
}

#[test]
fn an_instructors_standard_and_strictness_hold() {
    let undeclared = OLDER_C.replace("typedef enum { false, true } bool;", "");
    let programs = [
        ("own-bool", "twice.c", OLDER_C),
        (
            "undeclared",
            "twice.c",
            &undeclared.replace("int add();", ""),
        ),
    ];
    let gcc_15 = path_with(&["GCC_15_HOME"]);
    for (flag, expected) in [("-std=c23", [0.0, 10.0]), ("-Werror", [0.0, 0.0])] {
        let place = class_with(&programs, &format!("flags = ['{flag}']\n"));
        place.write("lab/solution/twice.c", C_23);
        let results = grade_with(&place, &gcc_15);
        let got = ["own-bool", "undeclared"].map(|id| points(results.of(id)));
        assert_eq!(got, expected, "{flag}");
    }
}

#[test]
fn older_cpp_builds_with_clang_and_gcc_15_and_cpp_23_with_the_latter() {
    let place = class_with(&[("older", "twice.cpp", OLDER_CPP)], "");
    let results = grade_with(&place, &path_with_clang(&place));
    assert_eq!(briefs(results.of("older")), ["perfect 10 []"]);

    let newer = "#include <cstdio>\n#include <utility>\nenum class Factor { two = 2 };\n\
        int main() { int n; scanf(\"%d\", &n); \
        printf(\"%d\\n\", n * std::to_underlying(Factor::two)); }";
    place.write("class/newer/twice.cpp", newer);
    let results = grade_with(&place, &path_with(&["GCC_15_HOME"]));
    for id in ["older", "newer"] {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
}
