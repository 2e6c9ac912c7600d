//! Solutions in other styles than the model's: the sample class, with its mistakes put right.

use serde::Deserialize;

use crate::support::{Files, PERFECT, Place, briefs, edit, only, project, read_tree};

const STUDENTS: [&str; 9] = ["ada", "bob", "cy", "dee", "eli", "fay", "gus", "hal", "ivy"];

/// A sample student's submission, with every mistake put right.
fn corrected(student: &str) -> Files {
    let mut files = read_tree(&project("fixtures/sample-class").join(student));
    let mut correct = |file: &str, from: &str, to: &str| {
        files = edit(files.clone(), file, from, to);
    };
    match student {
        "ada" | "dee" => {}
        "bob" => correct("Perfect", r#"System.out.print("Enter i or o: ");"#, ""),
        "cy" => {
            correct("Perfect", "old = indices;", "old = indices.clone();");
            let signed = "d.signum() < 0 ? n.gcd(d).negate() : n.gcd(d);";
            correct("Big", "n.gcd(d);", signed);
        }
        "eli" => correct(
            "Big",
            "this.num.divide(g); this.den.divide(g);",
            "this.num = this.num.divide(g); this.den = this.den.divide(g);",
        ),
        "fay" => correct("Pig", "from(0, holdAt)", "from(0, holdAt);"),
        "gus" => {
            correct("Perfect", "while(true)", "while(s.hasNextLine())");
            correct("Pig", "holdAt>=0", "holdAt<0");
        }
        "hal" => {
            // The numerator and the denominator are each parsed so.
            correct("Big", "Long.parseLong(", "new BigInteger(");
            correct("Big", "Long.parseLong(", "new BigInteger(");
            correct("Big", "(difference,", "(difference.negate(),");
            correct(
                "Big",
                "myNum = myNum.negate(); return this;",
                "return new BigFraction(myNum.negate(), myDen);",
            );
            correct("Big", "RoundingMode.HALF_UP", "mode");
        }
        "ivy" => {
            correct("Big", r#"" / ""#, r#""/""#);
            correct("Pig", "step = 1", "step = 2");
        }
        _ => panic!("{student} has no correct solution"),
    }
    files
}

#[test]
fn correct_solutions_in_any_style_are_perfect_warm_or_fresh() {
    let place = Place::with_class(STUDENTS.map(|id| (id, corrected(id))));
    let results = place.run("class");
    for id in STUDENTS {
        assert_eq!(briefs(results.of(id)), PERFECT, "{id}");
        assert_eq!(results.of(id)["needs_review"], false, "{id}");
    }
    place.assert_same_when_fresh("class");
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SlipsFile {
    slip: Vec<Slip>,
}

/// The top of `slips.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Slip {
    student: String,
    file: String,
    from: String,
    to: String,
    exercise: usize,
    verdict: String,
}

#[test]
fn a_mistake_is_charged_where_it_is_made_whatever_calls_it() {
    let SlipsFile { slip: slips } = toml::from_str(include_str!("slips.toml")).unwrap();
    let place = Place::new();
    for (number, slip) in slips.iter().enumerate() {
        // With their READMEs, one team's copies would supersede each other.
        let sources = only(corrected(&slip.student), ".java");
        let sources = edit(sources, &slip.file, &slip.from, &slip.to);
        place.write_all(&format!("class/{number}"), &sources);
    }
    let results = place.run("class");
    let mut wrong = Vec::new();
    for (number, slip) in slips.iter().enumerate() {
        let mut expected = PERFECT;
        expected[slip.exercise] = &slip.verdict;
        let found = briefs(results.of(&number.to_string()));
        if found != expected {
            wrong.push(format!("{}, {}: {found:?}", slip.student, slip.from));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_mistake_behind_another_is_found_or_else_reviewed() {
    let shuffler_with = |student: &str, edits: [(&str, &str); 2]| {
        let mut files = only(corrected(student), "Perfect");
        for (from, to) in edits {
            files = edit(files, "Perfect", from, to);
        }
        files
    };
    let long_deck = shuffler_with(
        "ada",
        [("c < 52", "c <= 52"), ("System.out.println(ps);", "")],
    );
    let halves = shuffler_with(
        "fay",
        [
            ("c + startHalf", "c - startHalf"),
            ("c < 52; c++) { words", "c <= 52; c++) { words"),
        ],
    );
    let results = Place::with_class([("long-deck", long_deck), ("halves", halves)]).run("class");
    assert_eq!(
        briefs(results.of("long-deck"))[0],
        "errors 4 [main prints each deck, toString]"
    );
    let halves = briefs(results.of("halves"))[0].clone();
    assert_eq!(
        halves.trim_end_matches(" review"),
        "errors 4 [inShuffle, toString]"
    );
}
