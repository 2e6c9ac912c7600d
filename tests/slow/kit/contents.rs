//! What a kit holds, and what it says that it leaves out.

use super::{export, run, starter};
use crate::support::{Files, Place, assert_has, assert_lacks, files, project, read_tree};

fn all_text(kit: &Files) -> String {
    let mut text = String::new();
    for (path, bytes) in kit {
        text += &format!("{path}\n{}\n", String::from_utf8_lossy(bytes));
    }
    text
}

#[test]
fn nothing_of_a_solution_or_of_a_hidden_case_is_in_it() {
    let python = "def secret_helper(n):\n    return 6 // n  # secret comment\n\
        def share(n):\n    return secret_helper(n)\ndef secret_extra():\n    return 'secret answer'\n";
    let java = "class Lab { static int secret_helper(int n) { return 6 / n; }\n\
        static int share(int n) { return secret_helper(n); }\n\
        static String secret_extra() { return \"secret answer\"; } }";
    let c = "#include <stdio.h>\n#define SECRET_SIX 6\n\
        void share(int n) { printf(\"%d\", SECRET_SIX + n); }\n\
        void secret_extra(void) { puts(\"secret answer\"); }";
    for (file, solution) in [("lab.py", python), ("Lab.java", java), ("lab.c", c)] {
        let place = Place::new();
        let settings = "format = 1\n[[exercise]]\nname = 'lab'\npoints = 9\nhidden = ['secret*']\n\
            [[exercise.check]]\nname = 'secret check'\ncases = ['secret*']\nhint = 'secret hint'\n\
            [exercise.needs]\nshown = ['secret check']\n";
        let end = if file == "lab.py" { "" } else { ";" };
        place.write("lab/assignment.toml", settings);
        place.write(&format!("lab/solution/{file}"), solution);
        place.write(
            "lab/cases/shown.call",
            format!("share(2){end}\nshare(0){end}\n"),
        );
        place.write(
            "lab/cases/secret-case.call",
            format!("secret_extra(){end}\n"),
        );
        place.write("lab/cases/secret-case.in", "secret input\n");
        place.write("lab/cases/secret-case.files/secret.txt", "secret data\n");
        let text = all_text(&export(&place, "lab"));
        assert_has(&text, "share(0)");
        assert_has(&text, "lab: 1 hidden case");
        assert_lacks(text.to_lowercase(), "secret");
    }
}

#[test]
fn homework_2_has_its_drivers_and_no_line_of_a_stand_in_or_the_solution() {
    let kit = export(&Place::new(), "cs112-hw2");
    assert!(kit.contains_key("Check.java") && !kit.contains_key("check.py"));
    let text = all_text(&kit);
    assert_has(&text, "class FractionDriver");
    assert_lacks(&text, "class RepeatFraction");
    let mut compared = 0;
    for folder in ["solution", "stand-ins"] {
        let folder = project(&format!("fixtures/assignments/cs112-hw2/{folder}"));
        for line in all_text(&read_tree(&folder)).lines().map(str::trim) {
            let is_common =
                line.len() < 30 || line.starts_with("import ") || line.contains("main(");
            if !is_common && !line.starts_with("for (") {
                assert_lacks(&text, line);
                compared += 1;
            }
        }
    }
    assert!(compared > 50, "only {compared} lines were compared");
}

#[test]
fn what_is_left_out_is_said_to_the_instructor_and_to_the_student() {
    let (place, solution) = starter("c-header");
    let said = place.says("export student --assignment lab");
    assert_has(&said, "provided/list.h");
    let kit = export(&place, "lab");
    let outcome = run(&kit, &solution, "python3 check.py");
    assert!(outcome.passes, "{}", outcome.text);
    let about = String::from_utf8(kit["self-check-files/ABOUT.txt"].clone()).unwrap();
    for text in [said, about, outcome.text] {
        assert_has(text, "  - list: the memory check");
    }
}

#[test]
fn an_assignment_with_nothing_to_check_gets_no_kit() {
    for (name, reason) in [
        ("many-answers", "a judge program reads the output"),
        ("guessing-game", "another program talks to it"),
        ("unittest-suite", "tests of its test suite"),
    ] {
        let (place, _) = starter(name);
        place.assert_refuses("export student --assignment lab", reason);
        assert!(!place.path("self-check.zip").exists());
    }
}

#[test]
fn a_kit_that_an_empty_program_would_pass_is_not_made() {
    let place = Place::new();
    let reason = "babylonian-sqrt: how the program ends, since an empty program would pass";
    place.assert_refuses("export student --assignment design-practice", reason);
    assert!(!place.path("self-check.zip").exists());
}

#[test]
fn only_an_earlier_kit_is_replaced() {
    let (place, _) = starter("points-per-test");
    assert!(export(&place, "lab") == export(&place, "lab"));
    place.write("notes.zip", "mine");
    place.assert_refuses("export student --assignment lab --to notes.zip", "--to");
    assert_eq!(place.read("notes.zip"), "mine");
}

#[test]
fn a_lab_whose_own_file_is_called_check_keeps_it() {
    let (place, solution) = starter("points-per-test");
    place.append("lab/assignment.toml", "file = 'check'\n");
    let kit = export(&place, "lab");
    assert!(!kit.contains_key("Check.java"));
    let work = files([("check.py", &solution["leap.py"])]);
    assert!(run(&kit, &work, "python3 self_check.py").passes);
}
