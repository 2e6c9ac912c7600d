//! Moodle's offline grading worksheet, and its zip of feedback files.

use std::io::{Cursor, Write};

use anyhow::{Context, Result};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Choices, Column, Filled, column_named};
use crate::intake::{Roster, Sheet};
use crate::model::{Platform, Results};
use crate::report::html;
use crate::text::regex;

pub fn fill<'a>(sheet: &mut Sheet, results: &'a Results, choices: &Choices) -> Result<Filled<'a>> {
    let not_one = "this is not a Moodle grading worksheet: its rows start with identifiers such as `Participant 123`";
    let roster = Roster::new(sheet).context(not_one)?;
    let is_participant = |row: usize| regex!(r"^\D+\d+$").is_match(sheet.cell(row, 0));
    let header = roster.header.filter(|_| {
        roster
            .people
            .iter()
            .all(|it| it.student.account.is_some() && is_participant(it.row))
    });
    let headings = &sheet.rows[header.context(not_one)?];
    let first = roster.people[0].row;
    // Headings are translated. The maximum is the same in every row, and the grade stands before it.
    let is_maximum = |column: &usize| {
        let same = roster
            .people
            .iter()
            .all(|person| sheet.cell(person.row, *column) == sheet.cell(first, *column));
        same && regex!(r"^[1-9]\d*([.,]\d+)?$").is_match(sheet.cell(first, *column))
    };
    let named = |name: &str| {
        headings
            .iter()
            .position(|heading| heading.trim().eq_ignore_ascii_case(name))
    };
    let maximum = named("Maximum Grade").or_else(|| (3..headings.len()).rev().find(is_maximum));
    let index = match &choices.column {
        Some(wanted) => column_named(headings, wanted, &Vec::from_iter(0..headings.len()))?,
        None => named("Grade")
            .or(maximum.map(|it| it.saturating_sub(1)))
            .context("no column is headed `Grade`: name it with --column")?,
    };
    let maximum = maximum
        .map(|column| sheet.cell(first, column).to_owned())
        .unwrap_or_default();
    super::fill(
        sheet,
        &roster,
        &Column { index, maximum },
        Platform::Moodle,
        results,
        choices,
    )
}

/// A page for each student who got a grade, under the prefix that Moodle knows them by.
pub fn feedback_zip(filled: &Filled, results: &Results) -> Result<Vec<u8>> {
    let uploaders = || {
        results
            .submissions
            .iter()
            .filter_map(|it| it.uploader.as_ref())
            .filter(|it| it.platform == Platform::Moodle)
    };
    // A partner who did not upload has no prefix to mirror, so theirs is made like the others.
    let suffix = uploaders()
        .find_map(|it| it.prefix.rsplit_once("_assignsubmission_"))
        .map_or("file/", |(_, suffix)| suffix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (student, submission) in &filled.graded {
        let account = student.account.as_deref().unwrap_or_default();
        let name = if student.name.is_empty() {
            "Participant".into()
        } else {
            student.name.replace('_', " ")
        };
        let own = uploaders()
            .find(|uploader| uploader.account == account)
            .map(|uploader| uploader.prefix.clone());
        let made = || {
            format!(
                "{}_{account}_assignsubmission_{suffix}",
                name.replace(['/', '\\'], "")
            )
        };
        zip.start_file(
            format!("{}feedback.html", own.unwrap_or_else(made)),
            SimpleFileOptions::default(),
        )?;
        zip.write_all(html::feedback(submission, results)?.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
