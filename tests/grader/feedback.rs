//! What a student's feedback shows, and what it keeps back.

use crate::support::planted::plant;
use crate::support::{
    Place, assert_has, assert_lacks, edit, files, first_error, list, model, only, points, team,
    text,
};

#[test]
fn feedback_shows_the_true_order_the_students_line_and_the_hint() {
    let shuffler = || only(model(), "Perfect");
    let asks_first = edit(
        shuffler(),
        "Perfect",
        "println(shuffler.toString());",
        r#"println(shuffler.toString()); System.out.print("Next? ");"#,
    );
    let place = Place::with_class([
        ("asks", asks_first),
        ("crashes", plant(shuffler(), &["in-past-the-end"])),
    ]);
    let results = place.run("class");

    let [first, typed, second] = list(&first_error(results.of("asks"))["transcript"]) else {
        panic!("not three turns in {:#}", results.of("asks"));
    };
    assert!(text(&first["printed"]).starts_with('0'), "{first}");
    assert_eq!(typed["typed"], "i");
    assert!(text(&second["printed"]).starts_with('2'), "{second}");

    // The input is shrunk to the one line that it takes.
    assert_eq!(first_error(results.of("crashes"))["input"], "i\n");
    let feedback = place.read("grades/feedback/crashes.txt");
    assert_has(
        &feedback,
        "at PerfectShuffler.java:27   next[2 * i] = deck[HALF + i];",
    );
    assert_has(&feedback, "Hint: The top card becomes the second.");
}

#[test]
fn hidden_cases_stay_hidden_from_students() {
    let code = "\
import sys
line = input()
if line.startswith('sesame'):
    raise ValueError(line)
print(line)
print(sys.stdin.read(), end='')";
    let place = Place::with_class([("ada", files([("echo.py", code)]))]).echo();
    place.append("echo/assignment.toml", "hidden = ['secret*']");
    place.write_echo_case("secretive", "sesame42\n");
    assert_eq!(points(place.run("class --assignment echo").of("ada")), 9.0);
    for path in ["grades/feedback/ada.txt", "grades/feedback/ada.html"] {
        let feedback = place.read(path);
        assert_has(&feedback, "hidden case");
        assert_lacks(&feedback, "sesame");
        assert_lacks(&feedback, "secretive");
    }
    assert_has(place.read("grades/index.html"), "sesame42");
}

#[test]
fn the_pages_escape_a_students_markup_and_refer_to_nothing_outside() {
    let markup = "<img src=x onerror=window.injected=1>";
    let place = Place::with_class([
        ("ada", team("Ada Example 4021", false)),
        ("bob", files([("echo.py", format!("print({markup:?})"))])),
    ])
    .echo();
    place.run("class --assignment echo");
    for path in ["grades/index.html", "grades/feedback/bob.html"] {
        let page = place.read(path);
        assert_has(&page, "onerror");
        assert_lacks(&page, "<img");
        assert_lacks(&page, "://");
    }
}
