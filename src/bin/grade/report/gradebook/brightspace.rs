//! Brightspace's export of grades, whose headings give each item's kind and maximum.

use anyhow::{Context, Result, bail};

use super::choices::Choices;
use super::export::Export;
use super::fill::{Gradebook, fill_column};
use crate::intake::{Roster, Sheet};
use crate::results::{Platform, Results};
use crate::text::regex;

const NOT_BRIGHTSPACE: &str = "this is not a Brightspace export of grades, \
    which has `OrgDefinedId` or `Username` first and `End-of-Line Indicator` last";
const WHOLE: &str = "brightspace-gradebook.csv";
const OURS_ALONE: &str = "brightspace-import.csv";

pub fn export(mut sheet: Sheet, results: &Results, choices: &Choices) -> Result<Export> {
    let roster = Roster::new(&sheet).context(NOT_BRIGHTSPACE)?;
    let (Some(header), Some(Platform::Brightspace)) = (roster.header, roster.platform) else {
        bail!(NOT_BRIGHTSPACE);
    };
    let headings = &sheet.rows[header];
    let mut items = Vec::from_iter(0..headings.len());
    items.retain(|&column| regex!(r"(?i) Points Grade\s*(<.*>)?\s*$").is_match(&headings[column]));
    if items.is_empty() {
        bail!(
            "it has no column such as `Lab 1 Points Grade`: \
             make a numeric grade item in Brightspace, and export its points grade"
        );
    }
    let column = choices.column(headings, &items, &results.title)?;
    let maximum = regex!(r"MaxPoints:\s*([\d.,]+)").captures(&headings[column]);
    let is_needed =
        regex!(r"(?i)^\W*(org\W?defined\W?id|user\W?name|end\W?of\W?line\W?indicator)\W*$");
    let mut own_columns = Vec::from_iter(0..headings.len());
    own_columns.retain(|&one| one == column || is_needed.is_match(&headings[one]));
    let mut gradebook = Gradebook {
        column,
        maximum: maximum.map(|parts| parts[1].to_owned()).unwrap_or_default(),
        states: Vec::new(),
        roster,
    };
    let filled = fill_column(&mut sheet, &mut gradebook, results, choices)?;
    let ours_alone = filled.extract(&sheet, &[header], &own_columns);

    let mut steps = Vec::new();
    if (gradebook.roster.people.iter()).all(|person| person.student.name.is_empty()) {
        steps.push(
            "If students are missing, export again with First Name and Last Name ticked. \
             A download names them in no other way."
                .into(),
        );
    }
    steps.push(format!(
        "In Brightspace, open Grades, choose Enter Grades and then Import, and upload \
         {OURS_ALONE}, which has only these grades. {WHOLE} has every column, so importing it \
         would undo any grade that has changed since you exported."
    ));
    steps.push("Check the preview, and choose Import.".into());
    Ok(Export {
        report: filled.report(),
        files: vec![
            (WHOLE, sheet.to_bytes()?),
            (OURS_ALONE, ours_alone.to_bytes()?),
        ],
        steps,
    })
}
