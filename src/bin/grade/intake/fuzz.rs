//! The fuzzer's way to this module's parsers.

use super::archive::{Content, Entry};
use super::download::Layout;
use super::{Plan, Roster, Sheet, Upload, gradescope, identify};
use crate::assignment::Assignment;
use crate::language;

fn upload(assignment: &Assignment, files: &[(&str, &[u8])]) -> Upload {
    let mut upload = Upload::default();
    for &(path, mut bytes) in files {
        let size = bytes.len() as u64;
        upload.add(
            Entry {
                path: path.into(),
                size,
                modified: 0,
                content: Content::File(&mut bytes),
            },
            assignment,
        );
    }
    upload
}

pub fn archive(data: &[u8], assignment: &Assignment) {
    let upload = upload(assignment, &[("hw.zip", data)]);
    assert!(
        upload
            .files
            .iter()
            .all(|file| !file.path.split('/').any(|part| part == ".."))
    );
}

pub fn source(data: &[u8], assignment: &Assignment) {
    let upload = upload(
        assignment,
        &[
            ("BigFraction.java", data),
            (
                "PigTurnMath.java",
                b"package a; import static a.BigFraction.*;",
            ),
        ],
    );
    for source in Plan::new(&upload, assignment)
        .graded()
        .filter(|source| source.path == "BigFraction.java")
    {
        assert!(!source.name.starts_with(['-', '@']) && !source.name.contains('/'));
        // Each member can stand in for itself.
        for member in language::member_signatures(&source.text, "BigFraction") {
            let mended = source.with_stand_ins(&source.text, "BigFraction", [&member]);
            assert!(mended.is_some());
        }
    }
}

pub fn readme(data: &[u8], assignment: &Assignment) {
    for name in ["README.txt", "README.html"] {
        identify(&upload(assignment, &[(name, data)]), assignment, None);
    }
}

pub fn download(data: &[u8]) {
    let text = crate::text::decode(data).0;
    let paths: Vec<String> = text.lines().map(str::to_owned).collect();
    let layout = Layout::recognise(&paths, true, None);
    paths
        .iter()
        .for_each(|path| drop(layout.claim(path, path.ends_with('/'), true)));
    let _ = gradescope::uploads(&text);
}

pub fn roster(data: &[u8]) {
    let Ok(sheet) = Sheet::parse(data) else {
        return;
    };
    assert!(sheet.to_bytes().is_ok());
    for roster in Roster::new(&sheet).iter() {
        roster
            .people
            .iter()
            .for_each(|person| drop(roster.find(&person.student)));
    }
}
