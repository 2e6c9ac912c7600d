//! Canvas's gradebook export.

use anyhow::{Context, Result, bail};

use super::{Choices, Column, Filled, column_named};
use crate::intake::{Roster, Sheet};
use crate::model::{Platform, Results};
use crate::text::regex;

pub fn fill<'a>(sheet: &mut Sheet, results: &'a Results, choices: &Choices) -> Result<Filled<'a>> {
    let not_one = "this is not a Canvas gradebook: its headings start `Student,ID,SIS User ID`";
    let roster = Roster::new(sheet).context(not_one)?;
    let header = roster
        .header
        .filter(|_| roster.people.iter().all(|it| it.student.account.is_some()))
        .context(not_one)?;
    let headings = &sheet.rows[header];
    let assignments: Vec<usize> = (0..headings.len())
        .filter(|&it| regex!(r"\(\d+\)$").is_match(headings[it].trim()))
        .collect();
    let index = match (&choices.column, assignments.as_slice()) {
        (_, []) => bail!(
            "it has no assignment's column, such as `Lab 1 (5501)`: make the assignment in Canvas, and export again"
        ),
        (Some(wanted), _) => column_named(headings, wanted, &assignments)?,
        (None, &[only]) => only,
        (None, _) => column_named(headings, &results.title, &assignments)?,
    };
    let possible = (header..sheet.rows.len())
        .find(|&row| sheet.cell(row, 0).eq_ignore_ascii_case("Points Possible"));
    let maximum = possible
        .map(|row| sheet.cell(row, index).to_owned())
        .unwrap_or_default();
    super::fill(
        sheet,
        &roster,
        &Column { index, maximum },
        Platform::Canvas,
        results,
        choices,
    )
}
