//! Untidy packaging costs nothing, and a bad archive harms nobody else.

use std::os::unix::fs::symlink;

use crate::support::{
    ECHO, Files, PERFECT, Place, assert_has, briefs, files, model, points, project, read_tree,
    students, tar_gz, team, under, utf16, zip,
};

#[test]
fn several_harmless_kinds_at_once_are_repaired_on_a_copy_and_noted() {
    let mut untidy = Files::new();
    for (path, bytes) in model() {
        let source = format!("package hw2;\n{}", str::from_utf8(&bytes).unwrap());
        let path = path.replace("BigFraction", "BigFraction (2)");
        untidy.insert(path, utf16(&source));
    }
    let place = Place::with_class([("ada", under("hw 2/final/", untidy)), ("bob", model())]);
    let before = read_tree(&place.path("class"));
    let results = place.run("class");
    let ada = results.of("ada");
    assert_eq!(briefs(ada), PERFECT);
    assert_has(&ada["notes"], "UTF-16");
    assert_has(&ada["notes"], "taken out of package hw2");
    assert_has(&ada["notes"], "under the name BigFraction.java");
    let after = read_tree(&place.path("class"));
    assert!(after == before, "a submission was changed");
}

/// The archive, with each of its files marked as encrypted.
fn marked_encrypted(archive: &[u8]) -> Vec<u8> {
    let mut marked = archive.to_vec();
    // The flag stands at a fixed place in each of a file's two headers.
    for (signature, offset) in [(b"PK\x03\x04", 6), (b"PK\x01\x02", 8)] {
        for (start, bytes) in archive.windows(4).enumerate() {
            if bytes == signature {
                marked[start + offset] |= 1;
            }
        }
    }
    marked
}

#[test]
fn an_archive_that_cannot_be_opened_marks_that_student_alone() {
    let good = team("Ada Example 4021", false);
    let whole = zip(&good);
    let mut nested = whole.clone();
    for _ in 0..5 {
        nested = zip(&files([("again.zip", nested)]));
    }
    let many = files((0..10_001).map(|number| (format!("{number}.dat"), "")));
    let mut claims_much = tar::Header::new_gnu();
    claims_much.set_path("zeros.bin").unwrap();
    claims_much.set_size(1 << 40);
    claims_much.set_cksum();
    let archives = [
        ("cut.zip", whole[..whole.len() / 2].to_vec(), "damaged"),
        ("empty.zip", Vec::new(), "damaged"),
        ("locked.zip", marked_encrypted(&whole), "encrypted"),
        ("rar.rar", b"Rar!\x1a\x07\0".into(), "unsupported"),
        ("deep.zip", nested, "4 archives inside one another"),
        ("many.zip", zip(&many), "10000 files"),
        ("huge.tar", claims_much.as_bytes().into(), "damaged"),
    ];
    let place = Place::new().echo();
    place.write("class/good.tar.gz", tar_gz(&good));
    for (name, bytes, _) in &archives {
        place.write(&format!("class/{name}"), bytes);
    }
    place.grade("run class --assignment echo").assert().code(1);
    let results = place.results();
    assert_eq!(points(results.of("good")), 10.0);
    for (name, _, reason) in archives {
        let (id, _extension) = name.split_once('.').unwrap();
        let submission = results.of(id);
        assert_eq!(briefs(submission), ["ungraded null [] review"], "{name}");
        assert!(submission.get("points").unwrap().is_null(), "{name}");
        assert_has(&submission["notes"], reason);
    }
}

#[test]
fn rosters_readmes_and_archives_are_read_as_people_save_them() {
    let saved = read_tree(&project("fixtures/saved-files"));
    let place = Place::new().echo();
    place.write("class/pdf/echo.py", ECHO);
    place.write("class/pdf/README.pdf", &saved["README.pdf"]);
    place.write("class/cut/echo.py", ECHO);
    place.write("class/cut/README.pdf", &saved["README.pdf"][..5000]);
    place.write("class/seven.7z", &saved["echo.7z"]);
    place.write("class/locked.7z", &saved["locked.7z"]);
    place.write("class/short.7z", &saved["echo.7z"][..100]);
    for roster in ["roster.xlsx", "roster.ods"] {
        place.write(roster, &saved[roster]);
        let run = format!("run class --assignment echo --roster {roster}");
        place.grade(&run).assert().code(1);
        let results = place.results();
        assert_eq!(
            students(results.of("pdf")),
            "José Muestra 4021; Bob Sample 004022"
        );
        assert_eq!(briefs(results.of("pdf")), ["perfect 10 []"]);
        assert_eq!(results.of("pdf")["needs_review"], false);
        assert_has(&results.of("cut")["doubts"], "README.pdf cannot be read");
        assert_eq!(students(results.of("seven")), "Cy Pretend 4023");
        assert_eq!(points(results.of("seven")), 10.0);
        assert_has(&results.of("locked")["notes"], "encrypted");
        assert_has(&results.of("short")["notes"], "damaged");
    }
}

#[test]
fn links_and_entries_that_would_leave_the_folder_are_never_followed() {
    let place = Place::new().echo();
    place.write("outside/echo.py", ECHO);
    place.write("class/linker/README.txt", "");
    let link = |target: &str, name: &str| symlink(place.path(target), place.path(name)).unwrap();
    link("outside/echo.py", "class/linker/echo.py");
    link("outside", "class/elsewhere");
    let absolute = place.path("planted.py").display().to_string();
    let entries = files([
        ("../../escaped.py", "1"),
        (&absolute, "1"),
        ("echo.py", ECHO),
    ]);
    place.write("class/slip.zip", zip(&entries));
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("linker")), ["missing 0 [] review"]);
    assert_eq!(briefs(results.of("slip")), ["perfect 10 []"]);
    assert_has(
        &results.of("slip")["notes"],
        "escaped.py would lie outside its folder",
    );
    assert_has(&results.0["set_aside"], "elsewhere");
    assert!(!place.path("planted.py").exists());
    assert!(!place.path("escaped.py").exists());
}
