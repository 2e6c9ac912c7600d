//! The fuzzer's way to this module's parsers.

use clap::ValueEnum;

use super::archive::Entry;
use super::download::{Layout, Origin};
use super::{Extensions, Plan, Roster, Sheet, Upload, gradescope, identify};
use crate::assignment::Assignment;
use crate::language;
use crate::model::Points;
use crate::results::LatePolicy;

fn upload(assignment: &Assignment, files: &[(&str, &[u8])]) -> Upload {
    let mut upload = Upload::default();
    for &(path, mut bytes) in files {
        upload.add(Entry::file(path, &mut bytes), assignment);
    }
    upload.use_text_box(assignment);
    upload
}

/// PDF and 7z are read in a process of their own, which is allowed to crash.
fn is_converted(data: &[u8]) -> bool {
    data.starts_with(b"%PDF") || data.starts_with(b"7z")
}

pub fn archive(data: &[u8], assignment: &Assignment) {
    if is_converted(data) {
        return;
    }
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
    if is_converted(data) {
        return;
    }
    for name in ["README.txt", "README.html", "onlinetext.html"] {
        identify(&upload(assignment, &[(name, data)]), assignment, None);
    }
}

pub fn download(data: &[u8]) {
    let text = crate::text::decode(data).0;
    let paths: Vec<String> = text.lines().map(str::to_owned).collect();
    let forced = Origin::value_variants().iter().copied().map(Some);
    for origin in forced.chain([None]) {
        let layout = Layout::recognise(&paths, true, origin);
        for path in &paths {
            drop(layout.claim(path, path.ends_with('/'), true));
        }
    }
    let _ = gradescope::uploads(&text);
    gradescope::hand_in_on_gradescope(data);
}

pub fn roster(data: &[u8]) {
    let Ok(mut sheet) = Sheet::parse(data) else {
        return;
    };
    let policy = LatePolicy {
        due: jiff::Timestamp::UNIX_EPOCH,
        offset_seconds: 0,
        is_clock_unknown: false,
        percent_per_day: Points::ZERO,
    };
    drop(Extensions::new(&sheet, &policy, None));
    if let Ok(unchanged) = sheet.to_bytes() {
        assert!(unchanged == data || data.starts_with(b"PK") || data.starts_with(b"\xd0"));
    }
    if let Some(last_row) = sheet.rows.len().checked_sub(1) {
        sheet.set_cell(last_row, 1, "9,5".into());
        let _ = sheet.to_bytes();
    }
    for roster in Roster::new(&sheet).iter() {
        roster
            .people
            .iter()
            .for_each(|person| drop(roster.find(&person.student)));
    }
}

pub fn notebook(data: &[u8]) {
    let text = crate::text::decode(data).0;
    let program = super::notebook::program(&text).unwrap_or(text);
    if let Some(plain) = super::notebook::plain_python(&program) {
        assert_eq!(plain.lines().count(), program.lines().count());
    }
    super::notebook::cell_and_line(&program, program.lines().count());
}
