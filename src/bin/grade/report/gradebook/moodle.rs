//! Moodle's offline grading worksheet, and its zip of feedback files.

use std::io::{Cursor, Write};

use anyhow::{Context, Result, bail};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::choices::{Choices, column_named};
use super::fill::{Filled, Gradebook, fill_column};
use crate::intake::{Roster, Sheet};
use crate::model::{Platform, Results, Student, Uploader};
use crate::report::html;
use crate::text::regex;

const NOT_MOODLE: &str = "this is not a Moodle grading worksheet, \
    whose rows start with identifiers such as `Participant 123`";

pub fn fill<'a>(sheet: &mut Sheet, results: &'a Results, choices: &Choices) -> Result<Filled<'a>> {
    let roster = Roster::new(sheet).context(NOT_MOODLE)?;
    let headings = &sheet.rows[roster.header.context(NOT_MOODLE)?];
    for person in &roster.people {
        let is_participant = regex!(r"^\D+\d+$").is_match(sheet.cell(person.row, 0));
        if !is_participant || person.student.account.is_none() {
            bail!(NOT_MOODLE);
        }
    }
    let maximum_column = maximum_column(sheet, headings, &roster);
    let column = grade_column(headings, maximum_column, choices)?;
    let maximum = match maximum_column {
        Some(column) => sheet.cell(roster.people[0].row, column).to_owned(),
        None => String::new(),
    };
    let gradebook = Gradebook {
        platform: Platform::Moodle,
        roster,
        column,
        maximum,
    };
    fill_column(sheet, &gradebook, results, choices)
}

fn column_headed(headings: &[String], name: &str) -> Option<usize> {
    headings
        .iter()
        .position(|heading| heading.trim().eq_ignore_ascii_case(name))
}

/// Where the headings are translated, it is the last column with one number in every row.
fn maximum_column(sheet: &Sheet, headings: &[String], roster: &Roster) -> Option<usize> {
    if let Some(column) = column_headed(headings, "Maximum Grade") {
        return Some(column);
    }
    // The first three columns say who the student is.
    for column in (3..headings.len()).rev() {
        let first = sheet.cell(roster.people[0].row, column);
        let is_constant = roster
            .people
            .iter()
            .all(|person| sheet.cell(person.row, column) == first);
        if is_constant && regex!(r"^[1-9]\d*([.,]\d+)?$").is_match(first) {
            return Some(column);
        }
    }
    None
}

/// Where the headings are translated, the grade is known by standing just before the maximum.
fn grade_column(headings: &[String], maximum: Option<usize>, choices: &Choices) -> Result<usize> {
    if let Some(wanted) = &choices.column {
        return column_named(headings, wanted, &Vec::from_iter(0..headings.len()));
    }
    if let Some(column) = column_headed(headings, "Grade") {
        return Ok(column);
    }
    let maximum = maximum.context("no column is headed `Grade`: name it with --column")?;
    Ok(maximum.saturating_sub(1))
}

/// A page for each student who got a grade, under the prefix that Moodle knows them by.
pub fn feedback_zip(filled: &Filled, results: &Results) -> Result<Vec<u8>> {
    let mut uploaders = Vec::new();
    for submission in &results.submissions {
        if let Some(uploader) = &submission.uploader
            && uploader.platform == Platform::Moodle
        {
            uploaders.push(uploader);
        }
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for graded in &filled.graded {
        let name = format!("{}feedback.html", prefix(&graded.student, &uploaders));
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(html::feedback(graded.submission, results)?.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// How the names of a student's files start. A partner who did not upload has no prefix to mirror,
/// so theirs is made like the others.
fn prefix(student: &Student, uploaders: &[&Uploader]) -> String {
    let account = student.account.as_deref().unwrap_or_default();
    if let Some(own) = uploaders
        .iter()
        .find(|uploader| uploader.account == account)
    {
        return own.prefix.clone();
    }
    let example = uploaders
        .iter()
        .find_map(|uploader| uploader.prefix.rsplit_once("_assignsubmission_"));
    let ending = example.map_or("file/", |(_, ending)| ending);
    let name = if student.name.is_empty() {
        "Participant".to_owned()
    } else {
        student.name.replace('_', " ").replace(['/', '\\'], "")
    };
    format!("{name}_{account}_assignsubmission_{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partners_prefix_is_made_like_an_uploaders() {
        let uploader = Uploader {
            platform: Platform::Moodle,
            name: "Ada".into(),
            account: "1".into(),
            prefix: "Ada_1_assignsubmission_file_".into(),
        };
        let student = |account: &str| Student {
            name: "Bob_/Sample".into(),
            account: Some(account.into()),
            ..Student::default()
        };
        assert_eq!(
            prefix(&student("1"), &[&uploader]),
            "Ada_1_assignsubmission_file_"
        );
        assert_eq!(
            prefix(&student("2"), &[&uploader]),
            "Bob Sample_2_assignsubmission_file_"
        );
        assert_eq!(
            prefix(&student("2"), &[]),
            "Bob Sample_2_assignsubmission_file/"
        );
    }
}
