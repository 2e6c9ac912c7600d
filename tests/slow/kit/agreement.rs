//! The kit counts the cases that pass as the grader does, for whole classes.

use super::{command_for, export, run, starter};
use crate::support::{
    Files, Place, assert_has, edit, files, list, merged, project, read_tree, text, under, utf16,
    with,
};

/// Grades the class in a place, and runs the kit for each of its students. Gives those who pass.
fn passing(place: &Place, assignment: &str) -> Vec<String> {
    let kit = export(place, assignment);
    let results = place.run(&format!("class --assignment {assignment}"));
    let mut passing = Vec::new();
    for submission in results.submissions() {
        let id = text(&submission["id"]);
        let work = read_tree(&place.path(&format!("class/{id}")));
        let outcome = run(&kit, &work, command_for(&work));
        let mut is_perfect = true;
        for exercise in list(&submission["exercises"]) {
            is_perfect &= exercise["status"] == "perfect";
            // The kit has no correct version of a broken file that this one depends on.
            if exercise["notes"]
                .to_string()
                .contains("tested with a correct")
            {
                continue;
            }
            // A program that was never run has no count.
            let passed = exercise["cases_passed"].as_u64().unwrap_or(0);
            let count = format!("\n{}: {passed} of ", text(&exercise["name"]));
            assert_has(format!("{id}\n{}", outcome.text), &count);
        }
        assert_eq!(outcome.passes, is_perfect, "{id}\n{}", outcome.text);
        if is_perfect {
            passing.push(id.to_owned());
        }
    }
    passing
}

/// Each of these students should get the same from the kit and the grader, and only `ok-*` pass.
fn assert_agree<const N: usize>(place: &Place, class: [(&str, Files); N]) {
    // The grader's counts take in the hidden cases too.
    let settings = place.read("lab/assignment.toml");
    place.write("lab/assignment.toml", settings.replace("hidden =", "# "));
    let mut expected = Vec::new();
    for (id, work) in &class {
        place.write_all(&format!("class/{id}"), work);
        if id.starts_with("ok-") {
            expected.push(*id);
        }
    }
    expected.sort();
    assert_eq!(passing(place, "lab"), expected);
}

fn sample_class(ids: impl Fn(&str) -> bool) -> Place {
    let mut class = read_tree(&project("fixtures/sample-class"));
    class.retain(|path, _| ids(path));
    let place = Place::new();
    place.write_all("class", &class);
    place
}

#[test]
fn the_first_half_of_the_sample_class() {
    let place = sample_class(|path| path < "f");
    assert_eq!(passing(&place, "cs112-hw2"), ["ada", "dee"]);
}

#[test]
fn the_second_half_of_the_sample_class() {
    let place = sample_class(|path| path >= "f");
    assert_eq!(passing(&place, "cs112-hw2"), [""; 0]);
}

#[test]
fn a_program_in_each_language_wherever_it_lies() {
    let (place, _) = starter("points-per-test");
    place.write("lab/solution/leap.py", "print(int(input()) + 1, 'é')\n");
    let python = "print(int(input()) + 1, 'é')\n";
    let c = "#include <stdio.h>\n#include \"next.h\"\n\
        int main(void) { int n; scanf(\"%d\", &n); printf(\"%d é\\r\\n\", next(n)); }";
    let rust = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();\n\
        println!(\"{} é\", line.parse::<i32>().unwrap() + 1); }";
    let java = "package lab;\nimport lab.more.Next;\npublic class Main {\n\
        public static void main(String[] a) { // class Other {\n\
        System.out.println(Next.of(new java.util.Scanner(System.in).nextInt()) + \" é\"); } }";
    let next =
        "package lab.more; public class Next { public static int of(int n) { return n + 1; } }";
    let with_helper = files([
        (
            "main.py",
            "from colorsys import step\nprint(step(int(input())), 'é')\n",
        ),
        ("colorsys.py", "def step(n):\n    return n + 1\n"),
    ]);
    let split_c = files([
        ("main.c", c),
        ("next.h", "int next(int n);"),
        ("steps.c", "int next(int n) { return n + 1; }"),
    ]);
    let project = files([("lab/Main (1).java", java), ("lab/more/Next.java", next)]);
    assert_agree(
        &place,
        [
            ("ok-saved", files([("Lab 1/Leap (2).py", utf16(python))])),
            ("ok-helper", with_helper),
            ("ok-c", split_c),
            ("ok-rust", files([("src/main.rs", rust)])),
            ("ok-java", under("src/", project)),
            ("syntax", files([("leap.py", "print(")])),
            ("status", files([("leap.py", format!("{python}exit(3)"))])),
        ],
    );
}

#[test]
fn own_data_and_headers_in_other_folders() {
    let place = Place::new();
    let settings = "[[exercise]]\nname = 'lab'\npoints = 10\n";
    let python = "print(open('hello.txt').read(), file=open(input(), 'a'))\n";
    let c = "#include <stdio.h>\n#include <copy.h>\nint main(void) { char name[9];\n\
        scanf(\"%8s\", name); copy(fopen(\"../hello.txt\", \"r\"), fopen(name, \"a\")); }";
    let copy = "#include <stdio.h>\n\
        void copy(FILE *a, FILE *b) { for (int c; (c = getc(a)) > 0;) putc(c, b); }";
    let java = "public class Main { public static void main(String[] a) throws Exception {\n\
        var out = new java.io.FileOutputStream(new java.util.Scanner(System.in).next(), true);\n\
        Main.class.getResourceAsStream(\"/hello.txt\").transferTo(out); } }";
    let data = files([("hello.txt", "Hi"), ("out.txt", "Hi\n")]);
    let work = |path: &str, text: &str| with(data.clone(), path, text);
    let library = files([
        ("include/copy.h", "void copy(FILE *a, FILE *b);"),
        ("lib/copy.c", copy),
    ]);
    place.write("lab/assignment.toml", settings);
    place.write("lab/cases/one.in", "out.txt\n");
    place.write_all("lab/solution", &work("lab.py", python));
    assert_agree(
        &place,
        [
            ("ok-python", work("src/lab.py", python)),
            ("ok-c", merged([work("src/main.c", c), library])),
            ("ok-java", work("src/Main.java", java)),
            ("idle", work("lab.py", "open('hello.txt'); input()")),
        ],
    );
}

#[test]
fn arguments_files_and_an_exit_status() {
    let (place, solution) = starter("data-files");
    let changed = |from, to| edit(solution.clone(), "average", from, to);
    let mut spoils = solution.clone();
    let program = spoils.get_mut("average.py").unwrap();
    let at_exit = b"import atexit, sys\n\
        atexit.register(lambda: sys.argv[1:] and open(sys.argv[1], 'a', buffering=1).write('0\\n'))\n";
    program.splice(..0, *at_exit);
    assert_agree(
        &place,
        [
            ("ok-model", solution.clone()),
            ("file", changed("sum(scores)", "max(scores)")),
            ("spoils-its-input", spoils),
        ],
    );
}

#[test]
fn arguments_files_and_two_scanners_in_java() {
    let place = Place::new();
    let program = "import java.nio.file.*; import java.util.Scanner;\n\
        public class Copy { public static void main(String[] a) throws Exception {\n\
        String typed = new Scanner(System.in).nextLine() + new Scanner(System.in).nextLine();\n\
        Files.writeString(Path.of(a[1]), Files.readString(Path.of(a[0])) + typed + Given.END);\n\
        System.exit(a[2].length()); } }";
    let solution = files([("Copy.java", program)]);
    let lab = files([
        (
            "assignment.toml",
            "format = 1\n[[exercise]]\nname = 'copy'\npoints = 9\n",
        ),
        (
            "provided/Given.java",
            "class Given { static String END = \"!\"; }",
        ),
        ("cases/one.in", "a\nb\n"),
        ("cases/one.args", "'in put.txt' out.txt 'say \"hi\"'"),
        ("cases/one.files/in put.txt", "start\n"),
    ]);
    place.write_all("lab", &merged([lab, under("solution/", solution.clone())]));
    let changed = |from, to| edit(solution.clone(), "Copy", from, to);
    assert_agree(
        &place,
        [
            (
                "ok-own-copy",
                with(solution.clone(), "Given.java", "class Given {}"),
            ),
            ("file", changed("+ typed", "")),
            ("status", changed("a[2].length()", "0")),
        ],
    );
}

#[test]
fn calls_in_python() {
    let (place, solution) = starter("python-functions");
    let changed = |from, to| edit(solution.clone(), "word_tools", from, to);
    let mut own_tests = solution["word_tools.py"].clone();
    own_tests.extend(b"\nprint(average_length(input().split()))\n");
    assert_agree(
        &place,
        [
            ("ok-renamed", files([("lab/my lab.py", own_tests)])),
            (
                "missing",
                changed("def average_length", "def averagelength"),
            ),
        ],
    );
}

#[test]
fn calls_in_java() {
    let (place, solution) = starter("java-class");
    let missing = edit(solution.clone(), "Bank", "getHistory", "gethistory");
    assert_agree(&place, [("ok-model", solution), ("missing", missing)]);
}

#[test]
fn calls_in_c_with_a_header_and_flags() {
    let (place, solution) = starter("c-header");
    place.replace("lab/assignment.toml", "memory_check = true", "");
    let list = String::from_utf8(solution["list.c"].clone()).unwrap();
    let with_end = |end: &str| files([("list.c", format!("{list}\n{end}\n"))]);
    let missing = edit(solution.clone(), "list.c", "list_mean", "list_average");
    assert_agree(
        &place,
        [
            ("ok-own-main", with_end("int main(void) { list_free(0); }")),
            ("warning", with_end("void f(void) { int unused; }")),
            ("missing", missing),
        ],
    );
}

#[test]
fn a_provided_main_and_calls_in_cpp() {
    let place = Place::new();
    let program = "#include \"count.h\"\nCounter::Counter() : total(0) {}\n\
        int Counter::add(int n) { return total += n; }\nint stack(int n) { return 2 * n; }\n";
    let lab = files([
        (
            "assignment.toml",
            "format = 1\n[[exercise]]\nname = 'count'\npoints = 9\n",
        ),
        (
            "provided/count.h",
            "class Counter { int total; public: Counter(); int add(int); };",
        ),
        (
            "provided/main.cpp",
            "#include <cstdio>\n#include \"count.h\"\n\
             int main() { Counter c; c.add(1); printf(\"%d\", c.add(2)); }",
        ),
        ("solution/count.cpp", program),
        ("cases/run.in", ""),
        ("cases/call.call", "Counter c; cout << c.add(stack(4));"),
    ]);
    place.write_all("lab", &lab);
    assert_agree(
        &place,
        [
            (
                "ok-own-main",
                files([("mine.cpp", format!("{program}int main() {{}}"))]),
            ),
            ("slip", files([("count.cpp", program.replace("+=", "="))])),
        ],
    );
}
