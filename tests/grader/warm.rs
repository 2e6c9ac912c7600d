//! The warm JVM never changes a grade, and whatever worked at the student's terminal works here.

use crate::support::{Place, briefs, files};

#[test]
fn static_state_and_exit_behave_as_in_a_new_process() {
    let program = r#"class Echo {
        static int runs;
        public static void main(String[] a) throws Exception {
            try {
                if (++runs == 1) System.in.transferTo(System.out);
                System.exit(0);
            } finally {
                System.out.println("finally");
            }
        }
    }"#;
    let place = Place::with_class([("ada", files([("Echo.java", program)]))]).echo();
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    place.assert_same_when_fresh("class --assignment echo");
}

/// Each has the members of a class, and its `main`. It echoes only if its static fields are as new.
const WITH_STATIC_FIELDS: [(&str, &str, &str); 10] = [
    ("constant", "static final int[] ONE = {1};", "ECHO"),
    ("counter", "static int runs;", "if (++runs == 1) ECHO"),
    (
        "array",
        "static final int[][] RUNS = {{0}};",
        "if (++RUNS[0][0] == 1) ECHO",
    ),
    (
        "object",
        "static final Echo ONLY = new Echo(); Echo self = this; int runs;",
        "if (++ONLY.self.runs == 1) ECHO",
    ),
    (
        "equal-text",
        r#"static String word = "a";"#,
        r#"if (word == "a") ECHO word = new String("a");"#,
    ),
    (
        "list",
        "static final java.util.List<Integer> RUNS = new java.util.ArrayList<>();",
        "if (RUNS.isEmpty()) ECHO RUNS.add(1);",
    ),
    (
        "reads-first",
        r#"static final String ALL = new java.util.Scanner(System.in).findWithinHorizon("(?s).*", 0);"#,
        "System.out.print(ALL);",
    ),
    (
        "swaps-streams",
        "static { System.setErr(System.out); }",
        "System.in.transferTo(System.err);",
    ),
    (
        "unused-class-hangs",
        "static class Unused { static { for (long n = 1; n != 0; ) n *= 3; } }",
        "ECHO",
    ),
    (
        "unused-class-counts",
        "static int runs; static class Unused { static { runs++; } }",
        "if (runs == 0) ECHO",
    ),
];

#[test]
fn each_run_has_static_fields_as_new() {
    let place = Place::new().echo();
    for (id, members, main) in WITH_STATIC_FIELDS {
        let main = main.replace("ECHO", "System.in.transferTo(System.out);");
        let program = format!(
            "class Echo {{ {members} public static void main(String[] a) throws Exception {{ {main} }} }}"
        );
        place.write(&format!("class/{id}/Echo.java"), program);
    }
    let results = place.run("class --assignment echo");
    for (id, ..) in WITH_STATIC_FIELDS {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
}

#[test]
fn a_program_that_waits_on_several_descriptors_still_gets_its_lines() {
    let code = "\
import os, select
while select.select([0], [], []) and (line := os.read(0, 99)):
    os.write(1, line)
";
    let place = Place::with_class([("selects", files([("echo.py", code)]))]).echo();
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("selects")), ["perfect 10 []"]);
}
