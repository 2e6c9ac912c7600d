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
