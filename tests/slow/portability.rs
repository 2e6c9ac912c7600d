//! Programs that were written on another computer: for another version of their language, for
//! another system, or with a package.

use std::process::Command;

use crate::support::*;

const PYTHON: &str = "print(2 * int(input()))\n";
const C: &str = "#include <stdio.h>\n\
                 int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n";

/// A class for an exercise that doubles a number, in any language.
fn doubling_class(programs: &[(&str, &str, String)]) -> Place {
    let mut class = Vec::new();
    for (id, file, program) in programs {
        class.push((*id, files([(file, program)])));
    }
    let place = Place::with_class(class);
    let settings = "format = 1\ntitle = \"Twice\"\n[[exercise]]\nname = \"twice\"\npoints = 10\n";
    let lab = files([
        ("assignment.toml", settings),
        ("solution/twice.py", PYTHON),
        ("cases/two.in", "2\n"),
        ("cases/three.in", "3\n"),
    ]);
    place.write_all("lab", &lab);
    place
}

#[test]
fn newer_and_older_c_and_cpp_both_build() {
    let programs = [
        ("concept", "a.cpp", "template <class T> concept Any = true;"),
        ("reserved-later", "a.cpp", "int concept, requires;"),
        ("narrowing", "a.cpp", "char small[] = {300};"),
        (
            "inline",
            "a.c",
            "inline int one(void) { return 1; } int two(void) { return one() + 1; }",
        ),
    ];
    let programs = programs.map(|(id, file, start)| (id, file, format!("{start}\n{C}")));
    let results = doubling_class(&programs).run("class --assignment lab");
    for submission in results.submissions() {
        assert_eq!(points(submission), 10.0, "{submission:#}");
    }
}

#[test]
fn a_missing_return_does_what_it_does_for_its_author() {
    let show = "int show(int n) { printf(\"%d\\n\", n); }\nint main";
    let program = C
        .replace("printf(\"%d\\n\", ", "show(")
        .replace("int main", show);
    // Since GCC 13 the student's own command makes a program that crashes too.
    let place = doubling_class(&[("forgets", "a.cpp", program)]);
    let own_build = "c++ -w class/forgets/a.cpp && echo 2 | ./a.out";
    let mut shell = Command::new("sh");
    shell.args(["-c", own_build]).current_dir(place.path(""));
    let works_for_its_author = shell.output().unwrap().status.success();

    let results = place.run("class --assignment lab");

    assert_eq!(points(results.of("forgets")) == 10.0, works_for_its_author);
}

#[test]
fn what_only_works_elsewhere_is_named_and_reviewed() {
    let place = doubling_class(&[
        ("conio", "a.c", format!("#include <conio.h>\n{C}")),
        ("checked", "a.c", C.replace("scanf", "scanf_s")),
        ("void", "a.cpp", C.replace("int main", "void main")),
        ("package", "a.py", format!("import no_such_kit\n{PYTHON}")),
        ("slip", "a.c", C.replace("stdio", "studio")),
    ]);

    let results = place.run("class --assignment lab");

    for (id, named) in [
        ("conio", "includes conio.h"),
        ("checked", "uses `scanf_s`"),
        ("void", "uses `void main`"),
        ("package", "imports `no_such_kit`"),
    ] {
        let exercise = &results.of(id)["exercises"][0];
        assert_eq!(exercise["needs_review"], true, "{id}");
        assert_has(&exercise["doubts"], named);
        assert_has(place.read(&format!("grades/feedback/{id}.txt")), named);
    }
    let slip = &results.of("slip")["exercises"][0];
    assert_eq!(
        slip["doubt_values"],
        serde_json::json!(["compiles-with-fix"])
    );
}

/// Python's answer to a question about its own folders.
fn ask(python: &mut Command, expression: &str) -> String {
    let question = format!("import site; print({expression})");
    let answer = python.args(["-c", &question]).output().unwrap();
    String::from_utf8(answer.stdout).unwrap().trim().to_owned()
}

#[test]
fn installed_packages_can_be_imported_and_nothing_else_at_home_is_read() {
    let place = doubling_class(&[]);
    let home = place.path("home");
    place.write("home/diary.txt", "private");
    place.write("home/.local/share/diary.txt", "private");
    let program = format!(
        "import doubling\n\
         for path in ['diary.txt', '.local/share/diary.txt']:\n\
         \x20   try: print(open('{}/' + path).read())\n\
         \x20   except PermissionError: pass\n\
         print(doubling.twice(int(input())))\n",
        home.display()
    );
    place.write("class/imports/a.py", program);
    let points_with = |path: &str| {
        let mut command = place.grade("run class --assignment lab");
        command.env("HOME", &home).env("PATH", path);
        command.assert().success();
        points(place.results().of("imports"))
    };
    let install = |folder: String| {
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder + "/doubling.py", "def twice(n): return 2 * n\n").unwrap();
    };

    let mut make = Command::new("python3");
    make.args(["-m", "venv", "--without-pip", "--copies"]);
    assert!(make.arg(home.join("venv")).status().unwrap().success());
    let active = format!("{}/venv/bin:/usr/bin:/bin", home.display());
    assert_eq!(points_with(&active), 0.0);
    let mut python = Command::new(home.join("venv/bin/python3"));
    install(ask(&mut python, "site.getsitepackages()[0]"));
    assert_eq!(points_with(&active), 10.0);

    let mut python = Command::new("/usr/bin/python3");
    install(ask(python.env("HOME", &home), "site.getusersitepackages()"));
    assert_eq!(points_with("/usr/bin:/bin"), 10.0);
}
