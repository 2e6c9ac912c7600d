//! A provided `main` is built with the student's library, in each language.

use crate::support::{Place, briefs, files};

/// The library multiplies by `n`, and has a `main` of its own that tests it.
fn assert_graded(provided: &[(&str, &str)], name: &str, library: &str) {
    let handed_in = format!("work/src/{name}");
    let place = Place::with_class([
        ("right", files([(&handed_in, library)])),
        (
            "wrong",
            files([(&handed_in, library.replace("n * n", "n + n"))]),
        ),
        (
            "broken",
            files([(&handed_in, library.replace("n * n", "n * (n"))]),
        ),
        ("untouched", files(provided.iter().copied())),
    ]);
    place.write(
        "lab/assignment.toml",
        "[[exercise]]\nname = 'lab'\npoints = 10\n",
    );
    place.write_all("lab/provided", &files(provided.iter().copied()));
    place.write(&format!("lab/solution/{name}"), library);
    for (side, area) in [(2, 4), (3, 9)] {
        place.write(&format!("lab/cases/side{side}.in"), format!("{side}\n"));
        place.write(&format!("lab/cases/side{side}.out"), format!("{area} cm\n"));
    }
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("right")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("wrong")), ["errors 9 [side3]"]);
    assert_eq!(
        results.of("broken")["exercises"][0]["status"],
        "does-not-compile"
    );
    assert_eq!(briefs(results.of("untouched")), ["missing 0 []"]);
}

#[test]
fn in_c() {
    let main = "#include <stdio.h>\n#include \"area.h\"\nvoid show(int);\n\
        int main(void) { int n; scanf(\"%d\", &n); show(area(n)); }";
    let provided = [
        ("main.c", main),
        ("area.h", "int area(int n);"),
        (
            "output.c",
            "#include <stdio.h>\nvoid show(int n) { printf(\"%d cm\\n\", n); }",
        ),
    ];
    let library = "#include \"area.h\"\nint area(int n) { return n * n; }\nint main(void) { }";
    assert_graded(&provided, "area.c", library);
}

#[test]
fn in_python() {
    let main = "import area, pathlib\n\
        print(area.area(int(input())), pathlib.Path(__file__).with_name('unit.txt').read_text())";
    let library = "def area(n):\n    return n * n\nif __name__ == '__main__':\n    print(area(1))";
    assert_graded(&[("main.py", main), ("unit.txt", "cm")], "area.py", library);
}

#[test]
fn in_java() {
    let main = r#"package cs1;
    public class Main {
        public static void main(String[] arguments) {
            int n = new java.util.Scanner(System.in).nextInt();
            var unit = new java.util.Scanner(Main.class.getResourceAsStream("/unit.txt"));
            System.out.println(Area.of(n) + " " + unit.next());
        }
    }"#;
    let library = "package cs1; class Area { static int of(int n) { return n * n; } \
        public static void main(String[] arguments) { } }";
    assert_graded(
        &[("cs1/Main.java", main), ("unit.txt", "cm")],
        "Area.java",
        library,
    );
}
