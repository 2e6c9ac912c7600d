//! Untidy packaging is repaired on a copy, noted, and costs nothing.

mod as_written;

use crate::support::{
    Files, PERFECT, Place, assert_has, briefs, edit, files, merged, model, only, read_tree, tar_gz,
    under, utf16, with, zip,
};

/// Homework 2's model solution, as a student might hand it in.
pub struct Harmless {
    pub id: &'static str,
    pub files: Files,
    /// A part of the note that the submission has to get, if it has to get one.
    note: Option<&'static str>,
}

fn noted(id: &'static str, files: Files, note: &'static str) -> Harmless {
    let note = Some(note);
    Harmless { id, files, note }
}

fn unnoted(id: &'static str, files: Files) -> Harmless {
    let note = None;
    Harmless { id, files, note }
}

/// The model solution, with each file's text changed.
fn each_file<Bytes: Into<Vec<u8>>>(change: impl Fn(&str) -> Bytes) -> Files {
    let mut files = model();
    for bytes in files.values_mut() {
        *bytes = change(str::from_utf8(bytes).unwrap()).into();
    }
    files
}

fn encodings() -> Vec<Harmless> {
    let marked = each_file(|text| format!("\u{feff}{text}"));
    let latin = each_file(|text| [b"// Jos\xE9\r\n", text.as_bytes()].concat());
    let old_mac = each_file(|text| format!("// José 小明\r{}", text.replace('\n', "\r")));
    vec![
        noted("mark", marked, "byte-order mark"),
        noted("utf16", each_file(utf16), "UTF-16"),
        noted("latin", latin, "windows-1252"),
        unnoted("utf8", old_mac),
    ]
}

fn packages() -> Vec<Harmless> {
    let packaged = each_file(|text| format!("package hw2;\n{text}"));
    let in_folder = under("src/hw2/", packaged.clone());
    let across = edit(model(), "Big", "import", "package ex.two; import");
    let across = edit(
        across,
        "Pig",
        "import",
        "package ex.three;\nimport ex.two.*; import",
    );
    vec![
        noted("package", packaged, "taken out of package hw2"),
        noted("packagefolder", in_folder, "taken out of package hw2"),
        noted("packages", across, "ex.three"),
    ]
}

fn file_names() -> Vec<Harmless> {
    let renamed = |id: &'static str, name: &str| {
        let mut files = model();
        let source = files.remove("BigFraction.java").unwrap();
        let files = with(files, name, source);
        noted(id, files, "under the name BigFraction.java")
    };
    vec![
        renamed("dash", "BigFraction-1.java"),
        renamed("numbered", "BigFraction (2).java"),
        renamed("lowercase", "bigfraction.java"),
        renamed("txt", "BigFraction.java.txt"),
        renamed("bare", "BigFraction"),
    ]
}

fn layouts() -> Vec<Harmless> {
    let inner = files([("inner.tar.gz", tar_gz(&model()))]);
    let nested = files([("outer.zip", zip(&inner))]);
    let projects = merged([
        under("Perfect/src/", only(model(), "Perfect")),
        under("Big/src/", only(model(), "Big")),
        under("Pig/src/", only(model(), "Pig")),
    ]);
    let other_copy = edit(
        only(model(), "Big"),
        "Big",
        "add(other.negate())",
        "other.negate().add(this)",
    );
    let two_copies = merged([
        under("a/", only(model(), "Perfect")),
        under("b/", only(model(), "Big")),
        under("c/", only(model(), "Pig")),
        under("c/", other_copy),
    ]);
    let clutter = files([
        ("__MACOSX/._BigFraction.java", "\0\u{5}"),
        ("BigFraction.class", "stale"),
        (".git/BigFraction.java", "class BigFraction {"),
        ("module-info.java", "module hw2 {}"),
        ("Unrelated.java", "class Unrelated { BigFraction"),
    ]);
    let cluttered = merged([model(), clutter]);
    let uses_helper = edit(
        model(),
        "Perfect",
        "deck[place] = place;",
        "deck[place] = Helper.same(place); // Unrelated",
    );
    let helper = "class Helper { static int same(int n) { return n; } }";
    let others = files([("Helper.java", helper), ("Unrelated.java", "{")]);
    vec![
        noted("wrapper", under("hw 2/final/", model()), "hw 2/final"),
        noted("nested", nested, "inner.tar.gz"),
        noted("eclipse", projects, "Pig/src"),
        unnoted("copies", two_copies),
        noted("clutter", cluttered, "Not used: Unrelated.java"),
        unnoted("helper", merged([uses_helper, others])),
    ]
}

fn habits() -> Vec<Harmless> {
    let not_public = each_file(|text| {
        text.replace("public BigFraction(", "BigFraction(")
            .replace("public Perf", "Perf")
    });
    let many_scanners = edit(
        model(),
        "Perfect",
        "while (in.hasNext())",
        "while ((in = new Scanner(System.in)).hasNext())",
    );
    let exits = edit(
        model(),
        "Pig",
        "doubleValue(), score);",
        "doubleValue(), score); System.out.close(); System.exit(0);",
    );
    let debugging = edit(
        model(),
        "Big",
        "BigInteger gcd =",
        "System.err.println(numerator); BigInteger gcd =",
    );
    let windows_line_ends = edit(
        model(),
        "Perfect",
        "println(shuffler.toString())",
        r#"print(shuffler + "\r\n")"#,
    );
    vec![
        unnoted("unpublished", not_public),
        unnoted("scanners", many_scanners),
        unnoted("exits", exits),
        unnoted("debugging", debugging),
        unnoted("crlf", windows_line_ends),
    ]
}

pub fn harmless() -> Vec<Harmless> {
    let kinds = [encodings(), packages(), file_names(), layouts(), habits()];
    kinds.into_iter().flatten().collect()
}

#[test]
fn every_harmless_kind_is_graded_as_the_clean_file_even_on_a_german_machine() {
    let place = Place::with_class(harmless().into_iter().map(|case| (case.id, case.files)));
    let before = read_tree(&place.path("class"));
    let german = "-Duser.language=de -Duser.country=DE -Dfile.encoding=US-ASCII";
    place
        .grade("run class")
        .env("LC_ALL", "C")
        .env("LANG", "de_DE.UTF-8")
        .env("JAVA_TOOL_OPTIONS", german)
        .assert()
        .success();
    let results = place.results();
    for Harmless { id, note, .. } in harmless() {
        let submission = results.of(id);
        assert_eq!(briefs(submission), PERFECT, "{id}");
        assert_eq!(submission["needs_review"], false, "{id}");
        if let Some(note) = note {
            assert_has(&submission["notes"], note);
        }
    }
    assert_has(
        &results.of("copies")["exercises"][2]["notes"],
        "c/BigFraction.java",
    );
    let after = read_tree(&place.path("class"));
    assert!(after == before, "a submission was changed");
}
