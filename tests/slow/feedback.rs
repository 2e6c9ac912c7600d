//! The smallest input that shows each mistake, and a way to see it again.

use serde_json::Value;

use crate::support::planted::plant;
use crate::support::{Place, Results, assert_has, files, model};

fn error<'a>(results: &'a Results, id: &str) -> &'a Value {
    results.of(id)["exercises"]
        .as_array()
        .unwrap()
        .iter()
        .find_map(|exercise| exercise["errors"].get(0))
        .unwrap()
}

fn graded(names: &[&str]) -> (Place, Results) {
    let place = Place::with_class(names.iter().map(|name| (name, plant(model(), &[name]))));
    let results = place.run("class");
    (place, results)
}

#[test]
fn inputs_are_shrunk_by_lines_and_by_numbers() {
    let (_, results) = graded(&[
        "in-is-out",
        "in-wears-out",
        "main-wears-out",
        "never-reduces",
        "add-in-long",
        "fixed-array",
    ]);
    let input = |id: &str| error(&results, id)["input"].as_str().unwrap();
    assert_eq!(
        [
            input("in-is-out"),
            input("in-wears-out"),
            input("never-reduces")
        ],
        ["i\n", &"i\n".repeat(100), "2/2\n"]
    );
    // An array of 100 first overflows at hold 95, and `main` goes wrong from its 256th command.
    assert_eq!(input("fixed-array"), "95\n");
    assert!((256..265).contains(&input("main-wears-out").lines().count()));
    assert!(
        input("add-in-long").lines().count() == 1 && input("add-in-long").len() < 40,
        "{}",
        input("add-in-long")
    );
}

#[test]
fn a_student_can_repeat_each_error_with_plain_java() {
    let names = [
        "in-is-out",
        "text-brackets",
        "add-straight-across",
        "negate-mutates",
        "decimal-ignores-mode",
        "string-one-digit",
        "debug-print",
        "main-prompts",
    ];
    let (place, results) = graded(&names);
    for name in names {
        let error = error(&results, name);
        error["repeat"]["program"]
            .as_str()
            .into_iter()
            .for_each(|program| place.write(&format!("class/{name}/Repeat.java"), program));
        let commands: Vec<&str> = error["repeat"]["commands"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_str().unwrap())
            .collect();
        let mut shell = assert_cmd::Command::new("sh");
        shell
            .args(["-c", &commands.join(" && ")])
            .current_dir(place.path(&format!("class/{name}")))
            .write_stdin(error["input"].as_str().unwrap());
        shell
            .assert()
            .stdout(error["actual"].as_str().unwrap().to_owned());
    }
}

#[test]
fn feedback_shows_the_true_order_the_students_line_and_the_hint() {
    let asks_first = crate::support::edit(
        model(),
        "Perfect",
        "println(shuffler.toString());",
        r#"println(shuffler.toString()); System.out.print("Next? ");"#,
    );
    let place = Place::with_class([
        ("asks", asks_first),
        ("crashes", plant(model(), &["in-past-the-end"])),
    ]);
    let results = place.run("class");
    let kinds: Vec<String> = error(&results, "asks")["transcript"]
        .as_array()
        .unwrap()
        .iter()
        .map(|turn| turn.to_string()[..13].to_owned())
        .collect();
    assert_eq!(
        kinds,
        [r#"{"printed":"0"#, r#"{"typed":"i"}"#, r#"{"printed":"2"#]
    );
    let feedback = place.read("grades/feedback/crashes.txt");
    assert_has(
        &feedback,
        "at PerfectShuffler.java:27   next[2 * i] = deck[HALF + i];",
    );
    assert_has(&feedback, "Hint: The top card becomes the second.");
}

#[test]
fn hidden_cases_stay_hidden_from_students() {
    let code = "line = input()\nif line.startswith('sesame'):\n    raise ValueError(line)\nprint(line)\nprint(open(0).read(), end='')";
    let place = Place::with_class([(
        "ada",
        files([(
            "echo.py",
            code.replace("open(0)", "__import__('sys').stdin"),
        )]),
    )])
    .echo();
    place.write(
        "echo/assignment.toml",
        place.read("echo/assignment.toml") + "hidden = ['secret*']",
    );
    place.write_all(
        "echo/cases",
        &files([
            ("secretive.in", "sesame42\n"),
            ("secretive.out", "sesame42\n"),
        ]),
    );
    assert_eq!(place.run("class --assignment echo").of("ada")["points"], 9);
    for path in ["grades/feedback/ada.txt", "grades/feedback/ada.html"] {
        let feedback = place.read(path);
        assert!(
            feedback.contains("hidden case")
                && !feedback.contains("sesame")
                && !feedback.contains("secretive"),
            "{feedback}"
        );
    }
    assert_has(place.read("grades/index.html"), "sesame42");
}
