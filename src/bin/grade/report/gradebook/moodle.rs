//! Moodle's offline grading worksheet. Its headings are in the instructor's language.

use anyhow::{Context, Result, bail};

use super::choices::{Choices, column_named};
use super::export::Export;
use super::fill::{Filled, Gradebook, State, fill_column};
use super::moodle_feedback::feedback_zip;
use crate::intake::{Roster, Sheet, has_year};
use crate::model::Points;
use crate::results::{Platform, Results};
use crate::text::{list, regex};

const NOT_MOODLE: &str = "this is not a Moodle grading worksheet, \
    whose rows start with identifiers such as `Participant 123`";
const WORKSHEET: &str = "moodle-worksheet.csv";
const FEEDBACK: &str = "moodle-feedback.zip";
const SCALE: [&str; 7] = [
    "scale",
    "skala",
    "barème",
    "escala",
    "schaal",
    "scala",
    "шкала",
];

pub fn export(mut sheet: Sheet, results: &Results, choices: &Choices) -> Result<Export> {
    let roster = Roster::new(&sheet).context(NOT_MOODLE)?;
    let (Some(header), Some(Platform::Moodle)) = (roster.header, roster.platform) else {
        bail!(NOT_MOODLE);
    };
    let headings = sheet.rows[header].clone();
    if column_headed(&headings, &SCALE).is_some() {
        bail!(
            "this assignment is graded on a scale, so Moodle would skip every number: set its \
             grade type to Point, and download the worksheet again"
        );
    }
    let maximum_column = maximum_column(&sheet, &headings, &roster);
    let column = grade_column(&headings, maximum_column, choices)?;
    let mut gradebook = Gradebook {
        column,
        maximum: maximum_column
            .map_or("", |column| sheet.cell(roster.people[0].row, column))
            .to_owned(),
        states: states(&sheet, &headings, column, maximum_column, &roster),
        roster,
    };
    let mut filled = fill_column(&mut sheet, &mut gradebook, results, choices)?;
    let feedback = feedback_zip(&mut filled, &gradebook.roster, results)?;
    Ok(Export {
        report: filled.report(),
        files: vec![(WORKSHEET, sheet.to_bytes()?), (FEEDBACK, feedback)],
        steps: steps(&sheet, &headings, &filled, results),
    })
}

fn column_headed(headings: &[String], names: &[&str]) -> Option<usize> {
    let is_wanted = |heading: &String| names.contains(&heading.trim().to_lowercase().as_str());
    headings.iter().position(is_wanted)
}

/// Where the headings are translated, it is the last column with one number in every row.
fn maximum_column(sheet: &Sheet, headings: &[String], roster: &Roster) -> Option<usize> {
    if let Some(column) = column_headed(headings, &["maximum grade"]) {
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
    if let Some(column) = column_headed(headings, &["grade"]) {
        return Ok(column);
    }
    let maximum = maximum.context("no column is headed `Grade`: name it with --column")?;
    Ok(maximum.saturating_sub(1))
}

/// `Grade can be changed` and `Last modified (submission)`. In any language they follow the
/// maximum, after a column for the marking workflow if there is one.
fn lock_and_time_columns(
    sheet: &Sheet,
    headings: &[String],
    maximum: Option<usize>,
    roster: &Roster,
) -> (Option<usize>, Option<usize>) {
    if column_headed(headings, &["identifier"]).is_some()
        && column_headed(headings, &["grade"]).is_some()
    {
        return (
            column_headed(headings, &["grade can be changed"]),
            column_headed(headings, &["last modified (submission)"]),
        );
    }
    let Some(maximum) = maximum else {
        return (None, None);
    };
    let has_only_words = |column| {
        let mut cells = roster.people.iter().map(|one| sheet.cell(one.row, column));
        cells.all(|cell| cell.contains(char::is_alphabetic) && !cell.contains(char::is_numeric))
    };
    let has_workflow = has_only_words(maximum + 1) && has_only_words(maximum + 2);
    let lock = maximum + 1 + usize::from(has_workflow);
    (Some(lock), Some(lock + 1))
}

fn states(
    sheet: &Sheet,
    headings: &[String],
    grade: usize,
    maximum: Option<usize>,
    roster: &Roster,
) -> Vec<State> {
    let (can_change, time) = lock_and_time_columns(sheet, headings, maximum, roster);
    let mut states = Vec::new();
    for person in &roster.people {
        let cell =
            |column: Option<usize>| column.map_or("", |column| sheet.cell(person.row, column));
        let status = cell(roster.status_column);
        // Left of the grade, only an extension or an override has a date with a time of day.
        let is_date = |cell: &str| {
            has_year(cell) && regex!(r"\d[:.h]\d\d\b").is_match(cell) && cell.contains(' ')
        };
        let has_own_deadline = (0..grade).any(|column| is_date(cell(Some(column))));
        states.push(State {
            is_locked: regex!(r"(?i)^(no|nein|non|nee|não|nie|ne|нет)$").is_match(cell(can_change)),
            is_draft: regex!(r"(?i)^(draft|entwurf|brouillon|borrador|bozza|rascunho|concept)")
                .is_match(status),
            is_submitted: has_year(cell(time))
                || regex!(r"(?i)^(submitted|zur bewertung abgegeben|remis|enviado)")
                    .is_match(status),
            is_late: person.progress.late_mark == Some(true),
            is_reopened: person.progress.is_reopened,
            // Our own clock would not do, since the worksheet may be days old.
            may_have_time: has_own_deadline && !status.contains("overdue"),
        });
    }
    states
}

fn steps(sheet: &Sheet, headings: &[String], filled: &Filled, results: &Results) -> Vec<String> {
    let mut steps = Vec::new();
    if results.late_work.is_some() {
        steps.push(
            "In Moodle, if the assignment's settings have \"Grade penalties\", turn that off. \
             These grades have their late penalty already."
                .into(),
        );
    }
    let has = |name| column_headed(headings, &[name]).is_some();
    if has("identifier") && !has("last modified (grade)") {
        steps.push(
            "Download the worksheet from Moodle again, and export with that. This one lacks the \
             column `Last modified (grade)`, without which Moodle refuses it."
                .into(),
        );
    }
    let separator = match sheet.delimiter() {
        b';' => "semicolon",
        b'\t' => "tab",
        _ => "comma",
    };
    let encoding = sheet.encoding.and_then(|name| name.split(' ').next());
    steps.push(format!(
        "In Moodle, in the worksheet's language, choose \"Upload grading worksheet\", and give it \
         {WORKSHEET}. Its encoding is {}, and its separator is the {separator}.",
        encoding.unwrap_or("UTF-8")
    ));
    steps.push(
        "Check that Moodle lists every grade. It silently skips a row that has changed since the \
         download, unless you allow it to update records that were modified more recently."
            .into(),
    );
    let zeros = filled
        .cells
        .iter()
        .filter(|cell| cell.points == Points::ZERO);
    let zeros: Vec<String> = zeros.map(|cell| cell.label.clone()).collect();
    if !zeros.is_empty() {
        steps.push(format!(
            "Some versions skip a grade of 0, so enter it by hand if it is missing for {}.",
            list(zeros, 12)
        ));
    }
    steps.push(format!(
        "Only then choose \"Upload multiple feedback files in a zip\", and give it {FEEDBACK}. \
         In the other order, Moodle skips the grades."
    ));
    steps
}
