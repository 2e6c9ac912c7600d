//! The smallest input that shows each mistake, and a way to see it again.

use predicates::str::contains;

use crate::support::planted::plant;
use crate::support::{Place, first_error, list, model, text};

/// A class with one submission for each of these mistakes, under the mistake's name.
fn class_of(mistakes: &[&str]) -> Place {
    Place::with_class(mistakes.iter().map(|name| (name, plant(model(), &[name]))))
}

#[test]
fn inputs_are_shrunk_by_lines_and_by_numbers() {
    let place = class_of(&[
        "in-is-out",
        "in-wears-out",
        "main-wears-out",
        "never-reduces",
        "add-in-long",
        "fixed-array",
    ]);
    let results = place.run("class");
    let input = |id: &str| text(&first_error(results.of(id))["input"]);
    assert_eq!(input("in-is-out"), "i\n");
    assert_eq!(input("in-wears-out"), "i\n".repeat(100));
    assert_eq!(input("never-reduces"), "2/2\n");
    // An array of 100 first overflows at hold 95, and `main` goes wrong from its 256th command.
    assert_eq!(input("fixed-array"), "95\n");
    assert!((256..265).contains(&input("main-wears-out").lines().count()));
    let sum = input("add-in-long");
    assert!(sum.lines().count() == 1 && sum.len() < 40, "{sum}");
}

#[test]
fn a_student_can_repeat_each_error_with_plain_java() {
    let mistakes = [
        "in-is-out",
        "text-brackets",
        "add-straight-across",
        "negate-mutates",
        "decimal-ignores-mode",
        "string-one-digit",
        "debug-print",
        "main-prompts",
    ];
    let place = class_of(&mistakes);
    let results = place.run("class");
    for name in mistakes {
        let error = first_error(results.of(name));
        let repeat = &error["repeat"];
        // Without a program, the input is typed into the student's own.
        if let Some(program) = repeat["program"].as_str() {
            place.write(&format!("class/{name}/Repeat.java"), program);
        }
        let commands: Vec<&str> = list(&repeat["commands"]).iter().map(text).collect();
        let actual = text(&error["actual"]);
        let run = assert_cmd::Command::new("sh")
            .args(["-c", &commands.join(" && ")])
            .current_dir(place.path(&format!("class/{name}")))
            .write_stdin(text(&error["input"]))
            .assert()
            .stdout(actual.to_owned());
        // Commands that cannot start print nothing too, so silence has to come from a crash.
        if actual.is_empty() {
            run.stderr(contains("Exception in thread"));
        }
    }
}
