//! What a student reads when something goes wrong.

use super::{command_for, export, run};
use crate::support::{Files, Place, assert_has, assert_lacks, files};

/// A lab in which the word that is typed is greeted.
fn greeting(words: &[&str]) -> Files {
    let place = Place::new();
    let settings = "format = 1\n[limits]\nseconds = 1\ndisk_mb = 2\n\
        [[exercise]]\nname = 'greet'\npoints = 9\n";
    place.write("lab/assignment.toml", settings);
    for word in words {
        place.write(&format!("lab/cases/{word}.in"), word);
        place.write(&format!("lab/cases/{word}.out"), format!("Hello, {word}!"));
    }
    export(&place, "lab")
}

#[test]
fn the_check_ends_quietly_when_nobody_reads_it() {
    let place = Place::new();
    place.write_all("work", &greeting(&["right"]));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut check = std::process::Command::new("python3");
    check.arg("check.py").current_dir(place.path("work"));
    let output = check.stdout(writer).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn both_runners_survive_a_bad_program_and_say_the_same_of_it() {
    let kit = greeting(&["comma", "crash", "escape", "fill", "flood", "hang", "right"]);
    // Each flood and the hang would end by itself, if the kit did not stop it.
    let python = r#"import time
word = input()
if word == "crash": print(1 // 0)
if word == "escape": print("\x1b[2J")
if word == "fill": open("big", "w").write("x" * 3_000_000)
if word == "flood": print("more\n" * 2_000_000)
if word == "hang": time.sleep(60)
print(f"Hello {word}!" if word == "comma" else f"Hello, {word}!")
"#;
    let java = r#"import java.nio.file.*;
class Greet { public static void main(String[] a) throws Exception {
String word = new java.util.Scanner(System.in).next();
if (word.equals("crash")) System.out.println(1 / a.length);
if (word.equals("escape")) System.out.println("\033[2J");
if (word.equals("fill")) Files.write(Path.of("big"), new byte[3_000_000]);
if (word.equals("flood")) System.out.println("more\n".repeat(2_000_000));
if (word.equals("hang")) Thread.sleep(60_000);
System.out.println((word.equals("comma") ? "Hello " : "Hello, ") + word + "!"); } }
"#;
    for (file, program, line) in [
        ("greet.py", python, "File \"greet.py\", line 3"),
        ("Greet.java", java, "(Greet.java:4)"),
    ] {
        let work = files([(file, program)]);
        let command = command_for(&work).to_owned() + " comma crash escape fill flood hang right";
        let outcome = run(&kit, &work, &command);
        assert!(!outcome.passes);
        for part in [
            "Case \"comma\": line 1 of the output is wrong.\n  \
             Expected: Hello, comma!\n  Yours:    Hello comma!\n                 ^\n  \
             You have a space where \",\" should be.\n  The input:\n      comma\n",
            "Case \"crash\": your program crashed.",
            line,
            "Yours:    <U+001B>[2J",
            "Case \"fill\": your program printed or wrote far too much",
            "Case \"flood\": your program printed or wrote far too much",
            "Case \"hang\": your program took too long",
            "greet: 1 of 7 cases passed.",
        ] {
            assert_has(&outcome.text, part);
        }
        assert_lacks(&outcome.text, "\u{1b}");
        assert!(outcome.text.len() < 4_000, "{}", outcome.text);
    }
}

#[test]
fn a_kit_in_the_wrong_place_or_a_wrong_name_is_explained() {
    let kit = greeting(&["ada"]);
    let java = files([("Greet.java", "class Greet {}")]);
    for (work, command, advice) in [
        (
            &Files::new(),
            "java Check.java",
            "Unpack the check in the folder",
        ),
        (
            &java,
            "python3 check.py",
            "If you wrote it in Java, run: java Check.java",
        ),
        (
            &java,
            "python3 check.py bob",
            "There is no case \"bob\". The cases are: ada",
        ),
    ] {
        let outcome = run(&kit, work, command);
        assert!(!outcome.passes);
        assert_has(outcome.text, advice);
    }
}
