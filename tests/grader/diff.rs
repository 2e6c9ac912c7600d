//! `grade diff` with an input of one's own, and with transcripts.

use predicates::str::contains;

use crate::support::*;

const SQUARES: &str = r#"import sys
print("Number? ", end="")
for line in sys.stdin:
    print("Square:", int(line) ** 2)
    print("Number? ", end="")
print()
if sys.argv[1:]:
    open(sys.argv[1], "w").write("done")
    sys.exit(3)
"#;

fn squares() -> Place {
    let place = Place::new();
    place.write(
        "lab/assignment.toml",
        "[[exercise]]\nname = 'squares'\npoints = 10\n",
    );
    place.write("lab/solution/squares.py", SQUARES);
    place.write("lab/cases/one.in", "2\n");
    place.write("lab/cases/one.out", "Number? Square: 4\nNumber? \n");
    place
}

#[test]
fn a_transcript_of_ones_own_input_is_compared_without_its_typing() {
    let place = squares();
    place.write("typed.txt", "3\r\n4");
    let diff = |text: &str| {
        let mut command = place.grade("diff squares - --input typed.txt --assignment lab");
        command.write_stdin(text).assert()
    };
    diff("Number? Square: 9\nNumber? Square: 16\nNumber? \n")
        .success()
        .stdout("Input:\n  3\n  4\nThe output agrees with the reference.\n");
    let pasted = "C:\\lab>py squares.py\r\nNumber? 3\r\nSquare: 9\r\nNumber? 4\r\nSquare: 16\r\n\
                  Number? ^Z\r\n\r\n\r\nC:\\lab>";
    diff(pasted)
        .success()
        .stdout(contains("as a transcript"))
        .stdout(contains("2 typed lines and the shell's own lines"));
    diff(&pasted.replace("16", "8"))
        .code(1)
        .stdout(contains("- Number? Square: 16\n  + Number? Square: 8\n"));
}

#[test]
fn the_handouts_kind_of_transcript_agrees_and_an_echo_does_not() {
    let place = Place::new();
    let printed = assert_cmd::Command::new(env!("CARGO_BIN_EXE_perfect-shuffler"))
        .write_stdin("o\ni\n")
        .output();
    let printed = String::from_utf8(printed.unwrap().stdout).unwrap();
    let decks: Vec<&str> = printed.lines().collect();
    let pasted = [decks[0], "o", decks[1], "i", decks[2], ""].join("\n");
    let diff = |text: &str, option: &str| {
        let mut command = place.grade(&format!("diff perfect-shuffler/handout - {option}"));
        command.write_stdin(text).assert()
    };
    diff(&pasted, "").success().stdout(contains("add --raw"));
    diff(&pasted, "--raw").code(1).stdout(contains("+ o\n"));
    diff(&pasted.replace("o\n", "o\no\n"), "")
        .code(1)
        .stdout(contains("+ o\n"));
    diff(&pasted.replace(&format!("{}\n", decks[1]), ""), "")
        .code(1)
        .stdout(contains("- 0, 26, 1, 27"));
}

#[test]
fn what_could_not_be_compared_is_said() {
    let place = squares();
    place.write("lab/cases/logged.args", "'my log.txt'\n");
    place.write("mine.txt", "Number? \n");
    let said = place.says("diff squares/logged mine.txt --assignment lab");
    assert_has(&said, "Arguments:\n  'my log.txt'\n");
    assert_has(&said, "The exit status was not compared. It should be 3.");
    assert_has(&said, "The program should write my log.txt.");
}

#[test]
fn what_cannot_be_compared_is_refused_with_the_cause() {
    let place = squares();
    place.write("lab/cases/called.call", "square(2)\n");
    place.write("mine.txt", "four\n");
    let refusals = [
        ("squares/called mine.txt", "calls the program's code"),
        ("squares mine.txt", "give --input, or name a case"),
        ("squares/one mine.txt --input mine.txt", "not both"),
        ("squares - --input -", "only one of"),
        ("squares mine.txt --input lost.txt", "cannot read lost.txt"),
        ("squares mine.txt --input mine.txt", "ValueError"),
    ];
    for (arguments, message) in refusals {
        place.assert_refuses(&format!("diff {arguments} --assignment lab"), message);
    }
}
