//! Writes each student's grade into one column of a gradebook, and touches no other cell.

use anyhow::{Result, bail};

use super::choices::Choices;
use super::open_requirements::OpenRequirements;
use super::remarks::{Remark, Remarks};
use super::rows::match_rows;
use super::scale::Scale;
use crate::intake::{Roster, Sheet};
use crate::model::{Platform, Points, Results, Student, Submission};
use crate::score::Grade;
use crate::text::count;

/// What was found out about a gradebook's sheet.
pub struct Gradebook {
    pub platform: Platform,
    pub roster: Roster,
    /// Where the grades go.
    pub column: usize,
    /// That column's maximum as it is written, or nothing.
    pub maximum: String,
}

pub struct Filled<'a> {
    /// What was done, and who was left out, a line each.
    pub report: Vec<String>,
    pub(super) graded: Vec<Graded<'a>>,
}

/// A student who got a grade, with the submission that earned it.
pub struct Graded<'a> {
    pub student: Student,
    pub submission: &'a Submission,
}

pub fn fill_column<'a>(
    sheet: &mut Sheet,
    gradebook: &Gradebook,
    results: &'a Results,
    choices: &Choices,
) -> Result<Filled<'a>> {
    let roster = &gradebook.roster;
    let scale = Scale::new(&gradebook.maximum, results.max_points, choices.points)?;
    let mut remarks = Remarks::default();
    let rows = match_rows(roster, gradebook.platform, results, &mut remarks);
    let mut graded = Vec::new();
    let mut open_requirements = OpenRequirements::default();
    let mut filled = 0;
    for (person, row) in roster.people.iter().zip(rows) {
        let who = person.student.label();
        let old_cell = sheet.cell(person.row, gradebook.column);
        let points = match points_to_write(row.grade(), old_cell, choices) {
            Ok(points) => scale.convert(points),
            Err(remark) => {
                remarks.add(remark, who);
                continue;
            }
        };
        let is_above_maximum = scale.maximum.is_some_and(|maximum| points > maximum);
        if is_above_maximum && gradebook.platform == Platform::Moodle {
            bail!(
                "{who} has {points}, above the maximum, and Moodle would skip that silently: \
                 add `--points scaled`"
            );
        }
        if !old_cell.is_empty() && scale.read(old_cell) != Some(points) {
            remarks.add(Remark::Replaced, format!("{who} had {old_cell}"));
        }
        for submission in &row.submissions {
            open_requirements.add(submission, &person.student);
        }
        if row.is_late() {
            remarks.add(Remark::Late, who);
        }
        sheet.set_cell(person.row, gradebook.column, scale.write(points));
        filled += 1;
        if let Some(submission) = row.submissions.first() {
            graded.push(Graded {
                student: person.student.clone(),
                submission,
            });
        }
    }

    let heading = sheet.cell(roster.header.unwrap_or(0), gradebook.column);
    let students = count(roster.people.len(), "student");
    let mut report = vec![format!("Filled in `{heading}` for {filled} of {students}.")];
    report.extend(remarks.lines());
    report.extend(open_requirements.lines());
    Ok(Filled { report, graded })
}

/// The points for a cell, or why it stays as it is.
fn points_to_write(grade: Grade, old_cell: &str, choices: &Choices) -> Result<Points, Remark> {
    if old_cell.eq_ignore_ascii_case("EX") {
        return Err(Remark::Excused);
    }
    match grade {
        Grade::Final(points) => Ok(points),
        Grade::Provisional(points) if choices.provisional => Ok(points),
        Grade::Provisional(_) => Err(Remark::Provisional),
        Grade::NothingHandedIn if choices.zero_missing && old_cell.is_empty() => Ok(Points::ZERO),
        Grade::NothingHandedIn => Err(Remark::NothingHandedIn),
        Grade::Ungraded => Err(Remark::Ungraded),
        Grade::Disputed => Err(Remark::InTwoTeams),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sure_or_asked_for_grade_replaces_a_cell() {
        let nine = Points::whole(9);
        let plain = Choices::default();
        let all = Choices {
            provisional: true,
            zero_missing: true,
            ..Choices::default()
        };
        let cells = [
            (Grade::Final(nine), "3", &plain, Some(nine)),
            (Grade::Final(nine), "ex", &all, None),
            (Grade::Provisional(nine), "", &plain, None),
            (Grade::Provisional(nine), "", &all, Some(nine)),
            (Grade::NothingHandedIn, "", &plain, None),
            (Grade::NothingHandedIn, "", &all, Some(Points::ZERO)),
            (Grade::NothingHandedIn, "7", &all, None),
            (Grade::Ungraded, "", &all, None),
            (Grade::Disputed, "", &all, None),
        ];
        for (grade, old_cell, choices, expected) in cells {
            assert_eq!(
                points_to_write(grade, old_cell, choices).ok(),
                expected,
                "{grade:?}"
            );
        }
    }
}
