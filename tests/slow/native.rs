//! C and C++ at length: calls with no header, each kind of memory fault, and builds that agree
//! with the student's own.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::*;

/// Writes the assignment `lab`, which has one exercise with these further settings.
fn write_lab(place: &Place, settings: &str, others: &[(&str, &str)]) {
    let start = "format = 1\ntitle = \"Lab\"\n[[exercise]]\nname = \"lab\"\npoints = 10\n";
    place.write("lab/assignment.toml", format!("{start}{settings}\n"));
    place.write_all("lab", &files(others.iter().copied()));
}

fn class_of<Text: AsRef<str>>(file: &str, programs: &[(&str, Text)]) -> Place {
    let mut class = Vec::new();
    for (id, program) in programs {
        class.push((*id, files([(file, program.as_ref())])));
    }
    Place::with_class(class)
}

#[track_caller]
fn summary(submission: &Value) -> &str {
    text(&first_error(submission)["summary"])
}

#[test]
fn c_functions_are_called_with_no_header_and_flags_spare_the_cases() {
    let half = "double half(int n);\ndouble half(int n) { return n / 2.0; }\n";
    let swap = "void swap(int *a, int *b) { int old = *a; *a = *b; *b = old; }\n";
    let by_value = "void swap(int a, int b) { (void)a; (void)b; }\n";
    let own_names = "typedef enum { false, true } bool;\nint div_t, FILE;\n#define size 3\n";
    let place = class_of(
        "lab.c",
        &[
            ("own-names", format!("{own_names}{half}{swap}")),
            ("no-half", swap.to_owned()),
            (
                "long",
                format!("long half(int);\nlong half(int n) {{ return n / 2.0; }}\n{swap}"),
            ),
            ("by-value", format!("{half}{by_value}")),
        ],
    );
    write_lab(
        &place,
        r#"flags = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-lm"]"#,
        &[
            ("solution/lab.c", &format!("{half}{swap}")),
            (
                "cases/half.call",
                "#include <time.h>\nclock_t unused;\nprintf(\"%.1f\\n\", half(5));\nexit(0);",
            ),
            (
                "cases/swap.call",
                "int a = 1, b = 2;\nswap(&a, &b);\nprintf(\"%d %d\\n\", a, b + 0L);\nreturn 0;",
            ),
        ],
    );

    let results = place.run("class --assignment lab");

    assert_eq!(points(results.of("own-names")), 10.0);
    assert_has(summary(results.of("no-half")), "does not define `half`");
    assert_has(summary(results.of("by-value")), "`swap` does not have the");
    assert_has(summary(results.of("long")), "does not return the type");
    for id in ["no-half", "by-value", "long"] {
        assert_eq!(results.of(id)["exercises"][0]["cases_passed"], 1);
    }
}

#[test]
fn a_provided_helper_is_linked_and_a_header_that_is_left_out_still_counts() {
    let twice = "#include \"box.h\"\nint twice(int n) { return 2 * n; }\n";
    let place = class_of(
        "lab.c",
        &[
            ("no-include", "int twice(int n) { return 2 * n; }\n"),
            ("mistyped", "int twice(double n) { return 2 * n; }\n"),
            ("leaks", &twice.replace("return", "\nbox(n); return")),
        ],
    );
    write_lab(
        &place,
        "memory_check = true",
        &[
            ("provided/box.h", "int twice(int n);\nint *box(int n);\n"),
            (
                "provided/box.c",
                "#include <stdlib.h>\n\
                 int *box(int n) { int *made = malloc(sizeof n); *made = n; return made; }\n",
            ),
            ("solution/lab.c", twice),
            (
                "cases/boxed.call",
                "int *p = box(twice(4));\nprintf(\"%d\\n\", *p);\nfree(p);",
            ),
        ],
    );

    let results = place.run("class --assignment lab");

    assert_eq!(points(results.of("no-include")), 10.0);
    assert_has(summary(results.of("mistyped")), "`twice` does not have the");
    assert_has(summary(results.of("leaks")), "allocated at lab.c:3");
}

const STACK: &str = "#include <stdexcept>
class stack {
    int *items = new int[4];
    int count = 0;
public:
    ~stack() { delete[] items; }
    void push(int item) { items[count++] = item; }
    int pop() {
        char room[64] = \"empty\";
        if (count == 0) throw std::out_of_range(room);
        return items[--count];
    }
};
int main() { return 1; }
";

#[test]
fn a_cpp_class_is_called_and_its_memory_is_checked() {
    let place = class_of(
        "lab.cpp",
        &[
            ("right", STACK.to_owned()),
            ("leaks", STACK.replace("delete[] items;", "")),
            ("wrong-delete", STACK.replace("delete[]", "delete")),
            ("no-pop", STACK.replace("pop", "take")),
        ],
    );
    write_lab(
        &place,
        "memory_check = true",
        &[
            ("solution/lab.cpp", STACK),
            (
                "cases/empty.call",
                "stack s;\ntry { s.pop(); } catch (const out_of_range &) { cout << \"no\\n\"; }",
            ),
            (
                "cases/exit.call",
                "stack s;\nvector<int> all{4, 5};\nfor (int item : all) s.push(item);\n\
                 cout << setw(3) << s.pop() << endl;\nexit(0);",
            ),
        ],
    );

    let results = place.run("class --assignment lab");

    assert_eq!(points(results.of("right")), 10.0);
    assert_has(summary(results.of("leaks")), "leaks memory");
    assert_has(
        summary(results.of("wrong-delete")),
        "`delete[]`) at lab.cpp:6",
    );
    assert_has(summary(results.of("no-pop")), "does not define `pop`");
}

/// It doubles a number. Line 7 is the statement.
fn doubler(statement: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
         int *kept, *made; int deep(int n) {{ return deep(n + 1) + 1; }}\n\
         int main(void) {{ int n, row[2] = {{0}}, *p = malloc(sizeof(int));\n\
         scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n);\n{statement}\nfree(p); return 0; }}\n"
    )
}

fn write_doubling_lab(place: &Place, settings: &str) {
    let solution = doubler("");
    let others = [
        ("solution/lab.c", solution.as_str()),
        ("cases/two.in", "2\n"),
        ("cases/three.in", "3\n"),
    ];
    write_lab(place, settings, &others);
}

#[test]
fn each_memory_fault_has_its_words_and_its_line_in_every_run() {
    let faults = [
        ("past", "p[1] = 0;", "memory that it allocated at lab.c:7"),
        ("array", "row[n > 0 ? 2 : -1] = 0;", "an array at lab.c:7"),
        ("freed", "free(p); *p = 1;", "already freed at lab.c:7"),
        ("twice", "free(p);", "same memory twice at lab.c:8"),
        ("not-heap", "free(row);", "or `new` at lab.c:7"),
        ("null", "*made = 1;", "null pointer at lab.c:7"),
        ("scope", "{ int x; made = &x; } *made = 1;", "no longer"),
        ("deep", "deep(0);", "too large) at lab.c:4"),
        ("lost", "p = NULL; exit(0);", "allocated at lab.c:5"),
        ("zero", "n = n / row[0];", "division by zero"),
        (
            "hog",
            "for (int i = 0; i < 40; i++) memset(malloc(1 << 23), 1, 1 << 23);",
            "runs out of memory",
        ),
    ];
    let mut programs = vec![("kept", doubler("kept = malloc(4); exit(0);"))];
    for (id, statement, _) in faults {
        programs.push((id, doubler(statement)));
    }
    let place = class_of("lab.c", &programs);
    write_doubling_lab(&place, "memory_check = true\n[limits]\nmemory_mb = 32");

    let results = place.run("class --assignment lab");

    assert_eq!(points(results.of("kept")), 10.0);
    for (id, _, words) in faults {
        assert_has(summary(results.of(id)), words);
    }
    assert_has(results.of("past"), "cc lab.c -lm -fsanitize=address -g");
    place.assert_same_when_fresh("class --assignment lab");
}

#[test]
fn an_instructors_own_sanitizer_starts() {
    let place = class_of(
        "lab.c",
        &[("right", doubler("")), ("past", doubler("p[1] = 0;"))],
    );
    let toolchain = r#"[toolchain.c]
        extensions = ["c"]
        compile = ["cc", "-fsanitize=address,undefined", "-o", "program", "{sources}"]
        run = ["{build}/program"]"#;
    write_doubling_lab(&place, toolchain);
    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("right")), 10.0);
    assert_has(summary(results.of("past")), "allocated at lab.c:7");
}

#[test]
fn a_compiler_without_the_sanitizer_stops_the_run() {
    let place = class_of("lab.c", &[("right", doubler(""))]);
    write_doubling_lab(&place, "memory_check = true");
    place.write(
        "bin/cc",
        "#!/bin/sh\ncase \"$*\" in *-fsanitize*) echo 'cannot find -lasan' >&2; exit 1;; esac\n\
         exec /usr/bin/cc \"$@\"\n",
    );
    fs::set_permissions(place.path("bin/cc"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:/usr/bin:/bin", place.path("bin").display());

    let mut command = place.grade("run class --assignment lab");
    let run = command.env("PATH", path).assert().code(2);

    let errors = str::from_utf8(&run.get_output().stderr).unwrap();
    assert_has(errors, "install AddressSanitizer's library");
    assert!(!place.path("grades/results.json").exists());
}

#[test]
fn addresses_are_the_same_in_every_run() {
    let address = "printf(\"%p %p\\n\", (void *)&n, (void *)p);";
    let place = class_of("lab.c", &[("shows", doubler(address))]);
    write_doubling_lab(&place, "");
    let results = place.run("class --assignment lab");
    assert_has(first_error(results.of("shows")), "0x");
    place.assert_same_when_fresh("class --assignment lab");
}
