//! Each doubtful thing is decided once, for everyone who did it.

use predicates::str::contains;

use crate::support::planted::plant;
use crate::support::{GRADE, Place, assert_has, briefs, edit, files, model, only, team};

const RUN: &str = "class --assignment echo";

/// The id of the listed item that has this text.
fn item(place: &Place, text: &str) -> String {
    let list = place.says("review --list");
    list.lines()
        .find(|line| line.contains(text))
        .unwrap_or_else(|| panic!("no `{text}` in:\n{list}"))[..12]
        .to_owned()
}

#[test]
fn one_decision_forgives_thirty_of_a_hundred_and_survives_a_regrade() {
    let submission = |number: usize| {
        // Some of the thirty have another mistake as well.
        let mistakes = [
            (number < 30, "main-prompts"),
            ((25..35).contains(&number), "in-is-out"),
            (number == 3, "text-brackets"),
        ];
        let names: Vec<&str> = mistakes
            .into_iter()
            .filter_map(|(has, name)| has.then_some(name))
            .collect();
        (
            format!("s{number:02}"),
            edit(
                only(plant(model(), &names), "Perfect"),
                "",
                "/**",
                &format!("// {number}\n/**"),
            ),
        )
    };
    let place = Place::with_class((0..100).map(submission));
    assert_eq!(
        place.run("class").of("s30")["exercises"][0]["errors"][0]["input"],
        "i\n"
    );
    assert_has(
        place.says("review").lines().nth(1).unwrap(),
        "mistake  30    open",
    );
    let said = place.says(&format!(
        "review --waive {} --comment 'Prompts are fine.'",
        item(&place, "not in the handout")
    ));
    assert_eq!(said.matches(" -> ").count(), 30);
    for regrade in [false, true] {
        let results = if regrade {
            place.run("class")
        } else {
            place.results()
        };
        let perfect = results
            .submissions()
            .iter()
            .filter(|it| it["points"] == 6)
            .count();
        assert_eq!(
            (perfect, &results.of("s00")["automatic_points"]),
            (89, &5.into())
        );
        assert_has(
            place.read("grades/feedback/s00.txt"),
            "Score: 6/20 (automatic score: 5)",
        );
        assert_has(place.read("grades/feedback/s00.html"), "Prompts are fine.");
    }
}

fn graded() -> Place {
    let class = [
        ("ada", team("Ada Example 4021\nBob Sample 4022", true)),
        ("cy", team("Cy Pretend 4023", true)),
        ("dee", files([("echo.py", "print(1)")])),
    ];
    let place = Place::with_class(class).echo();
    place.write(
        "echo/assignment.toml",
        place.read("echo/assignment.toml") + "unchecked = ['It uses a loop.']",
    );
    place.run(RUN);
    place
}

#[test]
fn costs_scores_and_requirements_are_set_without_a_terminal() {
    let place = graded();
    let list = place.says("review --list");
    let kinds: Vec<&str> = list
        .lines()
        .skip(1)
        .map(|line| line[14..].split("  ").next().unwrap())
        .collect();
    assert_eq!(
        kinds,
        ["doubt", "mistake", "mistake", "mistake", "requirement"]
    );
    assert_has(
        place.says(&format!("review --show {}", item(&place, "letter case"))),
        "line.upper()",
    );
    place.says(&format!(
        "review --set {} --points 0.5",
        item(&place, "letter case")
    ));
    place.says(&format!(
        "review --set {} --points 2 --only cy",
        item(&place, "uses a loop")
    ));
    place.says(&format!(
        "review --set {} --points 3",
        item(&place, "one answer")
    ));
    place.says("review --student 'bob sample' --points 4 --reason 'Did not take part'");
    let grades = place.read("grades/grades.csv");
    let rows: Vec<String> = grades
        .lines()
        .skip(1)
        .map(|row| row.split(',').skip(3).take(4).collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        rows,
        [
            "9.5 10 9 false",
            "4 10 9 false",
            "7.5 10 9 false",
            "3 10 1 false"
        ]
    );
    assert!(
        grades.contains("Did not take part")
            && !place.read("grades/feedback/ada.txt").contains("take part")
    );
    assert_has(
        place.read("grades/feedback/cy.txt"),
        "Not met (2 points off): It uses a loop.",
    );

    for (arguments, problem) in [
        ("--waive zzz", "no item"),
        ("--student 9 --points 1 --reason x", "no student"),
        ("--student 4021 --points 11 --reason x", "at most 10"),
    ] {
        place
            .grade(&format!("review {arguments}"))
            .assert()
            .code(2)
            .stderr(contains(problem));
    }
    place.says("review --student 4022 --reason 'Cleared up'");
    assert_has(place.read("grades/grades.csv"), "Bob Sample,4022,ada,9.5,");
}

#[test]
fn a_decision_about_code_that_has_changed_is_raised_again() {
    let place = graded();
    place.says(&format!("review --waive {}", item(&place, "letter case")));
    place.says("review --student dee --points 5 --reason Effort");
    for id in ["cy", "dee"] {
        place.write(
            &format!("class/{id}/echo.py"),
            place.read(&format!("class/{id}/echo.py")) + "\n# resubmitted",
        );
    }
    let results = place.run(RUN);
    let states = ["ada", "cy", "dee"].map(|id| {
        format!(
            "{} {}",
            results.of(id)["points"],
            results.of(id)["needs_review"]
        )
    });
    assert_eq!(states, ["10 false", "9 true", "1 true"]);
    assert_has(&results.of("dee")["notes"], "was for other code");
    place.says(&format!("review --waive {}", item(&place, "1 open")));
    assert_eq!(
        [
            &place.results().of("cy")["points"],
            &place.results().of("cy")["needs_review"]
        ],
        [&serde_json::json!(10), &false.into()]
    );
}

#[test]
fn waiving_one_of_four_errors_applies_the_rubric_again() {
    let place = Place::with_class([(
        "ada",
        only(
            plant(
                model(),
                &[
                    "text-spaces",
                    "one-is-zero",
                    "decimal-ignores-mode",
                    "negate-both",
                ],
            ),
            "Big",
        ),
    )]);
    assert_eq!(place.run("class").of("ada")["points"], 2);
    place.says(&format!(
        "review --waive {}",
        item(&place, "mistake  1     open   big-fraction: toString")
    ));
    assert_eq!(
        briefs(place.results().of("ada"))[1],
        "errors 5 [asBigDecimal, constants, negate, toString]"
    );
}

#[test]
fn at_a_terminal_one_key_makes_each_decision() {
    // Types each answer once the question before it has come and the terminal is listening.
    let typist = r#"
import os, pty, sys, termios, time
child, terminal = pty.fork()
if child == 0:
    os.execv(sys.argv[1], [sys.argv[1], "review"])
seen = b""
for keys in sys.argv[2:]:
    start, is_line = len(seen), keys.endswith("\n")
    while (b"go back): " if is_line else b"q quit") not in seen[start:]:
        seen += os.read(terminal, 9999)
    while bool(termios.tcgetattr(terminal)[3] & termios.ICANON) != is_line:
        time.sleep(0.01)
    os.write(terminal, keys.encode())
print(seen.decode())
sys.exit(os.waitpid(child, 0)[1])
"#;
    let place = graded();
    let keys = [
        "p",
        "2\n",
        "s",
        "c",
        "Case is free.\n",
        "w",
        "n",
        "k",
        "1",
        "1\n",
        "q",
    ];
    let mut python = assert_cmd::Command::new("python3");
    python
        .args(["-c", typist, GRADE])
        .args(keys)
        .current_dir(place.path(""))
        .timeout(std::time::Duration::from_secs(120));
    python
        .assert()
        .success()
        .stdout(contains("2 submissions: ada, cy"))
        .stdout(contains("Source of ada"));
    let results = place.results();
    assert_eq!(
        ["ada", "cy", "dee"].map(|id| results.of(id)["points"].clone()),
        [9, 10, 2]
    );
    assert_has(
        place.read("grades/feedback/cy.txt"),
        "Instructor: Case is free.",
    );
}
