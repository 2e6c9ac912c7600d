//! `grades.csv`: a row for each student.

use anyhow::Result;

use super::words;
use crate::model::Points;
use crate::results::Results;
use crate::score::{Grade, Row, student_grades};
use crate::text::{list, regex, visible};

/// After these come the exercises, the late penalty if the assignment has one, and the notes.
const FIRST_HEADINGS: [&str; 8] = [
    "name",
    "id",
    "submission",
    "points",
    "max_points",
    "automatic_points",
    "needs_review",
    "late",
];

pub fn render(results: &Results) -> Result<Vec<u8>> {
    let exercises = results.exercises();
    let mut headings = Vec::from(FIRST_HEADINGS);
    headings.extend(exercises.iter().map(|exercise| exercise.name.as_str()));
    headings.extend(results.late_work.as_ref().map(|_| "late_penalty"));
    headings.push("notes");

    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(headings.into_iter().map(without_formulas))?;
    for row in student_grades(results) {
        let cells = cells(&row, results);
        writer.write_record(cells.iter().map(|cell| without_formulas(cell)))?;
    }
    let bytes = writer.into_inner()?;
    // Excel needs a byte-order mark to read names as UTF-8. In plain ASCII the mark would only get
    // in the way of scripts.
    if bytes.is_ascii() {
        return Ok(bytes);
    }
    Ok(["\u{feff}".as_bytes(), &bytes].concat())
}

fn cells(row: &Row, results: &Results) -> Vec<String> {
    let (points, needs_review) = match row.grade() {
        Grade::Final(points) => (Some(points), false),
        Grade::Provisional(points) => (Some(points), true),
        Grade::Ungraded | Grade::Disputed | Grade::Unmatched | Grade::MayBePartner => (None, true),
        Grade::NothingHandedIn => (None, false),
    };
    let name = row.mentions.first().map(|student| student.name.clone());
    let id = row.mentions.iter().find_map(|student| student.id.clone());
    let submissions: Vec<&str> = row
        .submissions
        .iter()
        .map(|submission| &*submission.id)
        .collect();
    let only = row.only_submission();
    let mut cells = vec![
        name.unwrap_or_default(),
        id.unwrap_or_default(),
        submissions.join(" | "),
        number(points),
        results.max_points.to_string(),
        number(only.and_then(|submission| submission.automatic_points)),
        needs_review.to_string(),
        row.is_late().to_string(),
    ];
    for index in 0..results.exercises().len() {
        cells.push(number(
            only.and_then(|submission| submission.exercises[index].score.points),
        ));
    }
    if results.late_work.is_some() {
        cells.push(number(row.late_penalty()));
    }
    cells.push(notes(row).join(" | "));
    cells
}

fn number(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

fn notes(row: &Row) -> Vec<String> {
    let mut notes = Vec::new();
    let for_student = row
        .mentions
        .iter()
        .find_map(|student| student.set_score.as_ref());
    let for_team = row
        .only_submission()
        .and_then(|submission| submission.set_score.as_ref());
    if let Some(score) = for_student.or(for_team) {
        notes.push(format!("Score set: {}", score.reason));
    }
    let of_team = row
        .submissions
        .first()
        .map(|one| (&one.annotations, for_student.or(for_team)));
    let own = row
        .mentions
        .first()
        .map(|one| (&one.annotations, for_student));
    for (annotations, set_score) in of_team.into_iter().chain(own) {
        for entry in annotations.iter().filter(|entry| entry.adjust.is_some()) {
            notes.push(words::decisions::annotation(
                entry,
                None,
                set_score.is_some(),
            ));
        }
    }
    if row.grade() == Grade::NothingHandedIn {
        notes.push("Handed in nothing".to_owned());
    }
    if row.grade() == Grade::Unmatched {
        let candidates = list(&row.candidates, 5);
        notes.push(format!("No submission was matched, but see {candidates}"));
    }
    if row.grade() == Grade::MayBePartner {
        let teams = list(&row.teams_with_room, 5);
        notes.push(format!("Named nowhere, but may be a partner in {teams}"));
    }
    for submission in &row.submissions {
        notes.extend(words::notes::for_instructor(submission));
    }
    notes
}

/// A cell that no spreadsheet takes for a formula, even one that splits it at semicolons.
fn without_formulas(cell: &str) -> String {
    let formula = regex!(r#"(^|;)([\s"]*[-=+@＝＋－＠])"#);
    formula.replace_all(&visible(cell), "$1'$2").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_can_be_read_as_a_formula() {
        let cells = [
            ("=1+1", "'=1+1"),
            ("@SUM(A1)", "'@SUM(A1)"),
            (" -2", "' -2"),
            ("a;\"+3", "a;'\"+3"),
            ("\t=4", "<TAB>=4"),
            ("Mary-Jo", "Mary-Jo"),
        ];
        for (cell, written) in cells {
            assert_eq!(without_formulas(cell), written);
        }
    }
}
