//! Canvas's gradebook export, which has a column for each assignment and a row of their maximums.

use anyhow::{Context, Result, bail};

use super::canvas_feedback::feedback_zip;
use super::choices::Choices;
use super::export::Export;
use super::fill::{Gradebook, fill_column};
use crate::intake::{Roster, Sheet};
use crate::results::{Platform, Results};
use crate::text::regex;

const NOT_CANVAS: &str = "this is not a Canvas gradebook, \
    whose headings start with `Student,ID` or `LastName,FirstName,ID`";
const WHOLE: &str = "canvas-gradebook.csv";
const OURS_ALONE: &str = "canvas-import.csv";
const FEEDBACK: &str = "canvas-feedback.zip";

pub fn export(mut sheet: Sheet, results: &Results, choices: &Choices) -> Result<Export> {
    let roster = Roster::new(&sheet).context(NOT_CANVAS)?;
    let (Some(header), Some(Platform::Canvas)) = (roster.header, roster.platform) else {
        bail!(NOT_CANVAS);
    };
    let headings = &sheet.rows[header];
    let mut assignments = Vec::from_iter(0..headings.len());
    assignments.retain(|&column| regex!(r"\(\d+\)$").is_match(headings[column].trim()));
    let Some(&first_assignment) = assignments.first() else {
        bail!(
            "it has no column for an assignment, such as `Lab 1 (5501)`: \
             make the assignment in Canvas, and export again"
        );
    };
    let column = choices.column(headings, &assignments, &results.title)?;
    let mut own_columns = Vec::from_iter(0..first_assignment);
    own_columns.retain(|&column| headings[column].trim() != "Notes");
    own_columns.push(column);

    let maximums = (0..sheet.rows.len())
        .find(|&row| sheet.cell(row, 0).eq_ignore_ascii_case("Points Possible"));
    let mut gradebook = Gradebook {
        roster,
        column,
        maximum: maximums
            .map_or("", |row| sheet.cell(row, column))
            .to_owned(),
        states: Vec::new(),
    };
    let mut filled = fill_column(&mut sheet, &mut gradebook, results, choices)?;
    let above_students: Vec<usize> = [header].into_iter().chain(maximums).collect();
    let ours_alone = filled.extract(&sheet, &above_students, &own_columns);
    let mut steps = Vec::new();
    if results.late_work.is_some() {
        steps.push(
            "In Canvas, open the gradebook's settings, and under Late Policies turn off \
             \"Automatically apply deduction to late submissions\". These grades have their late \
             penalty already. That setting is for the whole course, so if you need it, take [late] \
             out of assignment.toml instead, and grade and export again."
                .into(),
        );
    }
    steps.push(format!(
        "In Canvas, open Grades, choose Import, and upload {OURS_ALONE}, which has only these \
         grades. {WHOLE} has every column, so importing it would undo any grade that has changed \
         since you exported."
    ));
    steps.push("Check the changes that Canvas lists, and save them.".into());
    steps.push(format!(
        "On the assignment's page, choose Re-Upload Submissions, and upload {FEEDBACK}. That link \
         appears once you have used Download Submissions. Each student gets a comment with their \
         feedback, which Canvas shows under the name of one of their own files."
    ));
    let feedback = feedback_zip(&mut filled, results)?;
    Ok(Export {
        report: filled.report(),
        files: vec![
            (WHOLE, sheet.to_bytes()?),
            (OURS_ALONE, ours_alone.to_bytes()?),
            (FEEDBACK, feedback),
        ],
        steps,
    })
}
