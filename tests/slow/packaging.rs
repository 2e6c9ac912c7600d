//! Untidy packaging is repaired on a copy, noted, and costs nothing.

use crate::support::{
    Files, Place, assert_has, briefs, edit, model, only, read_tree, under, with, zip,
};

fn renamed(to: &str) -> Files {
    let mut files = model();
    let text = files.remove("BigFraction.java").unwrap();
    with(files, to, text)
}

fn each_file(change: impl Fn(&str) -> Vec<u8>) -> Files {
    model()
        .into_iter()
        .map(|(path, bytes)| (path, change(str::from_utf8(&bytes).unwrap())))
        .collect()
}

pub fn tar_gz(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(
        Vec::new(),
        flate2::Compression::fast(),
    ));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, path, bytes.as_slice())
            .unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// Each with a part of the note that it should get.
pub fn harmless() -> Vec<(&'static str, Files, &'static str)> {
    let packaged = || each_file(|text| format!("package hw2;\n{text}").into());
    let projects = ["Perfect", "Big", "Pig"]
        .into_iter()
        .flat_map(|name| under(&format!("{name}/src/"), only(model(), name)));
    let two_copies = [
        under("a/", only(model(), "Perfect")),
        under("b/", only(model(), "Big")),
        under("c/", only(model(), "Pig")),
    ];
    let other_copy = edit(
        only(model(), "Big"),
        "",
        "add(other.negate())",
        "other.negate().add(this)",
    );
    let clutter = [
        ("__MACOSX/._BigFraction.java", "\0\u{5}"),
        ("BigFraction.class", "stale"),
        (".git/BigFraction.java", "class BigFraction {"),
        ("module-info.java", "module hw2 {}"),
        ("Unrelated.java", "class Unrelated { BigFraction"),
    ];
    let helped = edit(
        model(),
        "Perfect",
        "deck[place] = place;",
        "deck[place] = Helper.same(place); // Unrelated",
    );
    let across = edit(
        edit(model(), "Big", "import", "package ex.two; import"),
        "Pig",
        "import",
        "package ex.three;\nimport ex.two.*; import",
    );
    vec![
        (
            "mark",
            each_file(|text| format!("\u{feff}{text}").into()),
            "byte-order mark",
        ),
        (
            "utf16",
            each_file(|text| {
                format!("\u{feff}{text}")
                    .encode_utf16()
                    .flat_map(u16::to_le_bytes)
                    .collect()
            }),
            "UTF-16",
        ),
        (
            "latin",
            each_file(|text| [b"// Jos\xE9\r\n", text.as_bytes()].concat()),
            "windows-1252",
        ),
        (
            "utf8",
            each_file(|text| format!("// José 小明\r{}", text.replace('\n', "\r")).into()),
            "",
        ),
        ("package", packaged(), "taken out of package hw2"),
        (
            "packagefolder",
            under("src/hw2/", packaged()),
            "taken out of package hw2",
        ),
        ("packages", across, "ex.three"),
        (
            "dash",
            renamed("BigFraction-1.java"),
            "under the name BigFraction.java",
        ),
        (
            "numbered",
            renamed("BigFraction (2).java"),
            "under the name BigFraction.java",
        ),
        (
            "lowercase",
            renamed("bigfraction.java"),
            "under the name BigFraction.java",
        ),
        (
            "txt",
            renamed("BigFraction.java.txt"),
            "under the name BigFraction.java",
        ),
        (
            "bare",
            renamed("BigFraction"),
            "under the name BigFraction.java",
        ),
        ("wrapper", under("hw 2/final/", model()), "hw 2/final"),
        (
            "nested",
            with(
                Files::new(),
                "outer.zip",
                zip(&with(Files::new(), "inner.tar.gz", tar_gz(&model()))),
            ),
            "inner.tar.gz",
        ),
        ("eclipse", projects.collect(), "Pig/src"),
        (
            "copies",
            two_copies
                .into_iter()
                .flatten()
                .chain(under("c/", other_copy))
                .collect(),
            "",
        ),
        (
            "clutter",
            clutter
                .iter()
                .fold(model(), |files, (path, text)| with(files, path, text)),
            "Not used: Unrelated.java",
        ),
        (
            "helper",
            with(
                with(
                    helped,
                    "Helper.java",
                    "class Helper { static int same(int n) { return n; } }",
                ),
                "Unrelated.java",
                "{",
            ),
            "",
        ),
        (
            "unpublished",
            each_file(|text| {
                text.replace("public BigFraction(", "BigFraction(")
                    .replace("public Perf", "Perf")
                    .into()
            }),
            "",
        ),
        (
            "scanners",
            edit(
                model(),
                "Perfect",
                "while (in.hasNext())",
                "while ((in = new Scanner(System.in)).hasNext())",
            ),
            "",
        ),
        (
            "exits",
            edit(
                model(),
                "Pig",
                "doubleValue(), score);",
                "doubleValue(), score); System.out.close(); System.exit(0);",
            ),
            "",
        ),
        (
            "debugging",
            edit(
                model(),
                "Big",
                "BigInteger gcd =",
                "System.err.println(numerator); BigInteger gcd =",
            ),
            "",
        ),
        (
            "crlf",
            edit(
                model(),
                "Perfect",
                "println(shuffler.toString())",
                r#"print(shuffler + "\r\n")"#,
            ),
            "",
        ),
    ]
}

#[test]
fn every_harmless_kind_is_graded_as_the_clean_file_even_on_a_german_machine() {
    let place = Place::with_class(harmless().into_iter().map(|(id, files, _)| (id, files)));
    let before = read_tree(&place.path("class"));
    let german = "-Duser.language=de -Duser.country=DE -Dfile.encoding=US-ASCII";
    place
        .grade("run class")
        .envs([
            ("LC_ALL", "C"),
            ("LANG", "de_DE.UTF-8"),
            ("JAVA_TOOL_OPTIONS", german),
        ])
        .assert()
        .success();
    let results = place.results();
    for (id, _, note) in harmless() {
        let submission = results.of(id);
        assert_eq!(
            briefs(submission),
            ["perfect 6 []", "perfect 8 []", "perfect 6 []"],
            "{id}"
        );
        assert_eq!(submission["needs_review"], false, "{id}");
        assert_has(&submission["notes"], note);
    }
    assert_has(
        &results.of("copies")["exercises"][2]["notes"],
        "c/BigFraction.java",
    );
    assert!(
        read_tree(&place.path("class")) == before,
        "a submission was changed"
    );
}

#[test]
fn an_archive_that_cannot_be_opened_marks_that_student_alone() {
    let good = || crate::support::team("Ada Example 4021", false);
    let whole = zip(&good());
    let mut encrypted = whole.clone();
    // The flag stands at a fixed place in each of a file's two headers.
    for (signature, offset) in [(b"PK\x03\x04", 6), (b"PK\x01\x02", 8)] {
        (0..whole.len() - 4)
            .filter(|&at| &whole[at..at + 4] == signature)
            .for_each(|at| encrypted[at + offset] |= 1);
    }
    let nested = (0..5).fold(whole.clone(), |inner, _| {
        zip(&with(Files::new(), "again.zip", inner))
    });
    let many = zip(&(0..10_001)
        .map(|number| (format!("{number}.dat"), Vec::new()))
        .collect());
    let mut claims_much = tar::Header::new_gnu();
    claims_much.set_path("zeros.bin").unwrap();
    claims_much.set_size(1 << 40);
    claims_much.set_cksum();
    let class = [
        ("cut.zip", whole[..whole.len() / 2].to_vec(), "damaged"),
        ("empty.zip", Vec::new(), "damaged"),
        ("locked.zip", encrypted, "encrypted"),
        ("rar.rar", b"Rar!\x1a\x07\0".into(), "unsupported"),
        ("deep.zip", nested, "4 archives inside one another"),
        ("many.zip", many, "10000 files"),
        ("huge.tar", claims_much.as_bytes().into(), "100 MiB"),
    ];
    let place = Place::new().echo();
    place.write("class/good.tar.gz", tar_gz(&good()));
    class
        .iter()
        .for_each(|(name, bytes, _)| place.write(&format!("class/{name}"), bytes));
    place.grade("run class --assignment echo").assert().code(1);
    let results = place.results();
    assert_eq!(results.of("good")["points"], 10);
    for (name, _, reason) in class {
        let submission = results.of(name.split('.').next().unwrap());
        assert_eq!(
            (briefs(submission), submission["points"].is_null()),
            (vec!["ungraded null [] review".into()], true),
            "{name}"
        );
        assert_has(&submission["notes"], reason);
    }
}

#[test]
fn links_and_entries_that_would_leave_the_folder_are_never_followed() {
    let place = Place::new().echo();
    place.write("outside/echo.py", crate::support::ECHO);
    place.write("class/linker/README.txt", "");
    std::os::unix::fs::symlink(
        place.path("outside/echo.py"),
        place.path("class/linker/echo.py"),
    )
    .unwrap();
    std::os::unix::fs::symlink(place.path("outside"), place.path("class/elsewhere")).unwrap();
    let absolute = place.path("planted.py").display().to_string();
    place.write(
        "class/slip.zip",
        zip(&crate::support::files([
            ("../../escaped.py", "1"),
            (&absolute, "1"),
            ("echo.py", crate::support::ECHO),
        ])),
    );
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("linker")), ["missing 0 [] review"]);
    assert_eq!(briefs(results.of("slip")), ["perfect 10 []"]);
    assert_has(
        &results.of("slip")["notes"],
        "escaped.py would lie outside its folder",
    );
    assert_has(&results.0["set_aside"], "elsewhere");
    assert!(!place.path("planted.py").exists() && !place.path("escaped.py").exists());
}
