//! Canvas's gradebook export, which has a column for each assignment and a row of their maximums.

use anyhow::{Context, Result, bail};

use super::choices::{Choices, column_named};
use super::fill::{Filled, Gradebook, fill_column};
use crate::intake::{Roster, Sheet};
use crate::model::{Platform, Results};
use crate::text::regex;

const NOT_CANVAS: &str =
    "this is not a Canvas gradebook, whose headings start with `Student,ID,SIS User ID`";

pub fn fill<'a>(sheet: &mut Sheet, results: &'a Results, choices: &Choices) -> Result<Filled<'a>> {
    let roster = Roster::new(sheet).context(NOT_CANVAS)?;
    let header = roster.header.context(NOT_CANVAS)?;
    if roster
        .people
        .iter()
        .any(|person| person.student.account.is_none())
    {
        bail!(NOT_CANVAS);
    }
    let column = grade_column(&sheet.rows[header], &results.title, choices)?;
    let gradebook = Gradebook {
        platform: Platform::Canvas,
        roster,
        column,
        maximum: maximum(sheet, column).to_owned(),
    };
    fill_column(sheet, &gradebook, results, choices)
}

/// The column that the instructor named, or the only assignment, or the one with our title.
fn grade_column(headings: &[String], title: &str, choices: &Choices) -> Result<usize> {
    let mut assignments = Vec::from_iter(0..headings.len());
    assignments.retain(|&column| regex!(r"\(\d+\)$").is_match(headings[column].trim()));
    if assignments.is_empty() {
        bail!(
            "it has no column for an assignment, such as `Lab 1 (5501)`: \
             make the assignment in Canvas, and export again"
        );
    }
    match &choices.column {
        Some(wanted) => column_named(headings, wanted, &assignments),
        None if assignments.len() == 1 => Ok(assignments[0]),
        None => column_named(headings, title, &assignments),
    }
}

fn maximum(sheet: &Sheet, column: usize) -> &str {
    for row in 0..sheet.rows.len() {
        if sheet.cell(row, 0).eq_ignore_ascii_case("Points Possible") {
            return sheet.cell(row, column);
        }
    }
    ""
}
