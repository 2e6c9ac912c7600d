//! A program is read as its author's own tools read it.

use crate::support::{Files, Place, Results, assert_has, briefs, files, utf16};

/// Grades a class on one exercise, `degrees`, which prints its input and ` °C`.
fn graded<const N: usize>(class: [(&str, Files); N]) -> Results {
    let place = Place::with_class(class);
    place.write(
        "lab/assignment.toml",
        "[[exercise]]\nname = 'degrees'\npoints = 10\n",
    );
    place.write("lab/cases/mild.in", "12\n");
    place.write("lab/cases/mild.out", "12 °C\n");
    place.run("class --assignment lab")
}

fn one(name: &str, bytes: impl AsRef<[u8]>) -> Files {
    files([(name, bytes)])
}

fn assert_all_perfect(results: &Results) {
    for id in results.ids() {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
}

#[test]
fn python_is_graded_in_any_encoding_and_from_the_file_that_starts_it() {
    let with_line = |line: &str, end: &str| {
        let code = b"print(input(), '\xB0C')";
        one(
            "degrees.py",
            [line.as_bytes(), end.as_bytes(), code, end.as_bytes()].concat(),
        )
    };
    let helped = [
        ("degrees.py", "def show(n):\n    print(n, '°C')\n"),
        ("main.py", "import degrees\ndegrees.show(input())\n"),
    ];
    let results = graded([
        ("declared", with_line("# coding: cp1252", "\r\n")),
        ("old-mac", with_line("# coding: latin-1", "\r")),
        ("undeclared", with_line("", "\n")),
        ("misdeclared", with_line("# coding: utf-8", "\n")),
        (
            "japanese",
            one(
                "degrees.py",
                b"# coding: shift_jis\nprint(input(), '\x81\x8BC')\n",
            ),
        ),
        (
            "wide",
            one(
                "degrees.py",
                utf16("\u{feff}# coding: cp1252\nprint(input(), '°C')\n"),
            ),
        ),
        ("helped", files(helped)),
    ]);
    assert_all_perfect(&results);
    assert_has(&results.of("helped")["notes"], "starts in main.py");
}

#[test]
fn c_is_graded_as_it_was_built_on_windows() {
    let start = b"#include <stdio.h>\nint main(void) {\n  int n = 0;\n";
    let end = b"  scanf(\"%d\", &n);\n  printf(\"%d \xC2\xB0C\\n\", n);\n}\n";
    let end_in_ascii = b"  scanf(\"%d\", &n);\n  printf(\"%d \\u00B0C\\n\", n);\n}\n";
    let end_in_latin = b"  scanf(\"%d\", &n);\n  printf(\"%d \xB0C\\n\", n);\n}\n";
    let with_header = [&b"#include \"Util.h\"\n"[..], start, end].concat();
    let results = graded([
        (
            "japanese",
            one(
                "degrees.c",
                [&start[..], b"// \x95\x5C\r\n", end_in_ascii].concat(),
            ),
        ),
        (
            "latin",
            one("degrees.c", [&start[..], end_in_latin].concat()),
        ),
        (
            "header",
            files([("degrees.c", with_header), ("util.h", Vec::new())]),
        ),
    ]);
    assert_all_perfect(&results);
    assert_has(
        &results.of("header")["notes"],
        "Util.h, which was taken to mean util.h",
    );
}

#[test]
fn java_is_found_in_packages_in_nested_classes_and_with_a_brace_missing() {
    let main = "public static void main(String[] a) { \
        String unit = unit(); \
        System.out.println(new java.util.Scanner(System.in).next() + unit); }";
    let unit = "static String unit() { return \" °C\"; }";
    let imported = [
        (
            "Degrees.java",
            format!("package hw; import static hw.Util.*; class Degrees {{ {main} }}"),
        ),
        ("Util.java", format!("package hw; class Util {{ {unit} }}")),
    ];
    let nested = format!("public class Degrees {{ {unit} static class Run {{ {main} }} }}");
    let results = graded([
        ("imported", files(imported)),
        ("nested", one("Degrees.java", nested)),
        (
            "unclosed",
            one("Degrees.java", format!("class Degrees {{ {unit} {main}")),
        ),
    ]);
    assert_eq!(briefs(results.of("imported")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("nested")), ["perfect 10 []"]);
    assert_has(&results.of("nested")["notes"], "in the class Degrees.Run");
    assert_has(
        &results.of("unclosed")["exercises"][0]["detail"],
        "reached end of file",
    );
}
