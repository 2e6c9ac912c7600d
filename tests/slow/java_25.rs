//! Java as first courses teach it on JDK 25: compact source files, instance `main` methods and
//! `import module`. The variable `JDK_25_HOME` names that JDK's folder.

use crate::support::{Place, briefs, files};
use crate::versions::path_with;

const PROGRAMS: [(&str, &str, &str); 6] = [
    (
        "record",
        "Echo.java",
        "record Line(String text) { }\nvoid main() { IO.println(new Line(IO.readln()).text()); }",
    ),
    (
        "dash",
        "my-echo.java",
        "String line = IO.readln();\nvoid main() { IO.println(line); }",
    ),
    (
        "keyword",
        "while.java",
        "void main() { IO.println(IO.readln()); }",
    ),
    (
        "instance",
        "Echo.java",
        "class Echo { void main() {\n\
         System.out.println(new java.util.Scanner(System.in).next()); } }",
    ),
    (
        "module",
        "Echo.java",
        "package lab;\nimport module java.base;\npublic class Echo {\n\
         public void main(String[] args) { IO.println(new Scanner(System.in).next()); } }",
    ),
    (
        "patterns",
        "Echo.java",
        "sealed interface Input { }\nrecord Line(String text, int n) implements Input { }\n\
         void main() { Input input = new Line(IO.readln(), 1); switch (input) {\n\
         case Line(var text, _) -> IO.println(text);\ncase null, default -> { } } }",
    ),
];

#[test]
fn each_new_form_of_program_is_perfect_both_warm_and_fresh() {
    let path = path_with(&["JDK_25_HOME"]);
    let place = Place::with_class(PROGRAMS.map(|(id, name, text)| (id, files([(name, text)]))));
    place.write(
        "lab/assignment.toml",
        "[[exercise]]\nname = 'echo'\npoints = 10\n",
    );
    place.write("lab/cases/word.in", "pear\n");
    place.write("lab/cases/word.out", "pear\n");
    for mode in ["", "--fresh"] {
        let mut grade = place.grade(&format!("run class --assignment lab {mode}"));
        grade.env("PATH", &path).assert().success();
        let results = place.results();
        for (id, ..) in PROGRAMS {
            assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id} {mode}");
        }
    }
}
