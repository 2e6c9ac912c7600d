//! Writes each student's grade into one column of a gradebook, and touches no other cell.

use anyhow::{Result, bail};

use super::choices::Choices;
use super::open_requirements::OpenRequirements;
use super::remarks::{Remark, Remarks};
use super::scale::Scale;
use crate::intake::{Roster, Sheet, match_to_gradebook};
use crate::model::Points;
use crate::report::words::teams;
use crate::results::{NoMatch, Platform, Results, Student, Submission, TeamNote};
use crate::score::{Grade, Row, keep_from_new_partners, student_grades};
use crate::text::count;

/// What was found out about a gradebook's sheet.
pub struct Gradebook {
    pub roster: Roster,
    /// Where the grades go.
    pub column: usize,
    /// That column's maximum as it is written, or nothing.
    pub maximum: String,
    /// For each person, or for nobody where the sheet says nothing of the kind.
    pub states: Vec<State>,
}

/// What the gradebook itself says about a student's work.
#[derive(Clone, Copy, Default)]
pub struct State {
    pub is_locked: bool,
    pub is_draft: bool,
    pub is_submitted: bool,
    pub is_late: bool,
    pub is_reopened: bool,
    /// They have a deadline of their own, which is not known to have passed.
    pub may_have_time: bool,
}

#[derive(Default)]
pub struct Filled {
    pub cells: Vec<Cell>,
    /// With their teams as the gradebook has them.
    pub submissions: Vec<Submission>,
    pub remarks: Remarks,
    heading: String,
    open_requirements: OpenRequirements,
    about_teams: Vec<String>,
}

/// A grade that was filled in.
pub struct Cell {
    /// In the sheet.
    pub row: usize,
    pub student: Student,
    /// What the instructor knows the student by.
    pub label: String,
    pub points: Points,
    /// The id of the submission that earned it, if one did.
    pub submission: Option<String>,
}

impl Cell {
    pub fn earned_by<'s>(&self, submissions: &'s [Submission]) -> Option<&'s Submission> {
        let id = self.submission.as_ref()?;
        submissions.iter().find(|submission| submission.id == *id)
    }
}

impl Filled {
    pub fn report(&self) -> Vec<String> {
        let mut lines = vec![self.heading.clone()];
        lines.extend(self.remarks.lines());
        lines.extend(self.about_teams.iter().cloned());
        lines.extend(self.open_requirements.lines());
        lines
    }

    /// A sheet with only these columns, and only the filled-in rows below `top_rows`. An import
    /// sets every cell that it has, and so would undo what has changed since the export.
    pub fn extract(&self, sheet: &Sheet, top_rows: &[usize], columns: &[usize]) -> Sheet {
        let mut rows = Vec::new();
        for &row in top_rows
            .iter()
            .chain(self.cells.iter().map(|cell| &cell.row))
        {
            let cell = |&column: &usize| sheet.rows[row].get(column).cloned().unwrap_or_default();
            rows.push(columns.iter().map(cell).collect());
        }
        Sheet::from_rows(rows)
    }
}

pub fn fill_column(
    sheet: &mut Sheet,
    gradebook: &mut Gradebook,
    results: &Results,
    choices: &Choices,
) -> Result<Filled> {
    let uploaders = results.submissions.iter().flat_map(|one| &one.uploader);
    gradebook.roster.find_strangers(uploaders);
    let roster = &gradebook.roster;
    let awaited = results.late_work.iter().flat_map(|late| &late.awaited);
    let awaited = Vec::from_iter(awaited.flat_map(|student| roster.all_who_may_be(student)));
    let scale = Scale::new(&gradebook.maximum, results.max_points, choices.points)?;
    let mut matched = match_to_gradebook(results, roster);
    matched
        .submissions
        .iter_mut()
        .for_each(keep_from_new_partners);
    let mut rows = student_grades(&matched);
    rows.sort_by_key(Row::roster_index);

    let mut filled = Filled {
        submissions: matched.submissions.clone(),
        ..Filled::default()
    };
    for row in &rows {
        let Some(index) = row.roster_index() else {
            continue;
        };
        let person = &roster.people[index];
        let who = matched.label_of(&person.student);
        let mut state = gradebook.states.get(index).copied().unwrap_or_default();
        state.may_have_time |= awaited.contains(&index);
        let old_cell = sheet.cell(person.row, gradebook.column);
        let points = match points_to_write(row.grade(), old_cell, state, choices) {
            Ok(points) => scale.convert(points),
            Err(remark) => {
                filled.remarks.add(remark, who);
                if remark == Remark::MayBePartner {
                    let teams = row.teams_with_room.iter().map(|id| id.to_string());
                    filled
                        .remarks
                        .set(Remark::HasRoomForPartner, teams.collect());
                }
                continue;
            }
        };
        let is_above_maximum = scale.maximum.is_some_and(|maximum| points > maximum);
        if is_above_maximum && roster.platform == Some(Platform::Moodle) {
            bail!(
                "{who} has {points}, above the maximum, and Moodle would skip that silently: \
                 add `--points scaled`"
            );
        }
        if !old_cell.is_empty() && scale.read(old_cell) != Some(points) {
            filled
                .remarks
                .add(Remark::Replaced, format!("{who} had {old_cell}"));
        }
        for submission in &row.submissions {
            filled.open_requirements.add(submission, &who);
        }
        if row.grade() == Grade::NothingHandedIn {
            filled.remarks.add(Remark::Zeroed, who.clone());
        } else if let Some(penalty) = row.late_penalty().filter(|&off| off > Points::ZERO) {
            let penalty = count(scale.convert(penalty), "point");
            filled
                .remarks
                .add(Remark::LatePenalty, format!("{who} lost {penalty}"));
        } else if row.is_late() || state.is_late {
            filled.remarks.add(Remark::Late, who.clone());
        }
        sheet.set_cell(person.row, gradebook.column, scale.write(points));
        filled.cells.push(Cell {
            row: person.row,
            student: row.mentions[0].clone(),
            label: who,
            points,
            submission: row
                .submissions
                .first()
                .map(|submission| submission.id.clone()),
        });
    }

    filled.heading = format!(
        "Filled in `{}` for {} of {}.",
        sheet.cell(roster.header.unwrap_or(0), gradebook.column),
        filled.cells.len(),
        count(roster.people.len(), "student")
    );
    filled.about_teams = about_teams(&matched, &mut filled.remarks);
    Ok(filled)
}

/// A line for each thing that the gradebook brought up, and for each grade that has no row.
fn about_teams(matched: &Results, remarks: &mut Remarks) -> Vec<String> {
    let mut lines = Vec::new();
    for submission in matched.counting() {
        for note in notes_to_tell(submission) {
            match note {
                TeamNote::UploadedAs { .. } => {}
                TeamNote::UnknownPartner {
                    student,
                    reason: NoMatch::NotOnRoster,
                } => {
                    remarks.add(Remark::NoRow, student.clone());
                }
                _ => lines.push(format!("{}: {}", submission.id, teams::sentence(note))),
            }
        }
    }
    lines
}

/// The gradebook's notes, after those of the run's that explain why a grade reaches no row.
fn notes_to_tell(submission: &Submission) -> Vec<&TeamNote> {
    let students = &submission.students;
    let reaches_nobody = students
        .iter()
        .all(|student| student.roster_index.is_none());
    let mut notes = Vec::new();
    for note in submission.team_notes() {
        let is_unknown_partner = matches!(note, TeamNote::UnknownPartner { .. });
        if is_unknown_partner || (reaches_nobody && note.needs_review()) {
            notes.push(note);
        }
    }
    notes.extend(&submission.gradebook_notes);
    notes
}

/// The points for a cell, or why it stays as it is.
fn points_to_write(
    grade: Grade,
    old_cell: &str,
    state: State,
    choices: &Choices,
) -> Result<Points, Remark> {
    if old_cell.eq_ignore_ascii_case("EX") {
        return Err(Remark::Excused);
    }
    if old_cell.eq_ignore_ascii_case("N/A") {
        return Err(Remark::NotAssigned);
    }
    if state.is_locked {
        return Err(Remark::Locked);
    }
    if state.is_draft && !choices.provisional {
        return Err(Remark::Draft);
    }
    let is_missing = matches!(grade, Grade::NothingHandedIn | Grade::MayBePartner);
    if state.is_reopened && (is_missing || !choices.provisional) {
        return Err(Remark::Reopened);
    }
    match grade {
        Grade::Final(points) => Ok(points),
        Grade::Provisional(points) if choices.provisional => Ok(points),
        Grade::Provisional(_) => Err(Remark::Provisional),
        // Moodle has work of theirs, which must have come after the download.
        Grade::NothingHandedIn | Grade::MayBePartner if state.is_submitted || state.is_draft => {
            Err(Remark::NotInDownload)
        }
        Grade::NothingHandedIn if state.may_have_time => Err(Remark::MayHaveTime),
        Grade::NothingHandedIn if choices.zero_missing && old_cell.is_empty() => Ok(Points::ZERO),
        Grade::NothingHandedIn => Err(Remark::NothingHandedIn),
        Grade::Unmatched => Err(Remark::Unmatched),
        Grade::MayBePartner => Err(Remark::MayBePartner),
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
            (Grade::Final(nine), "N/A", &all, None),
            (Grade::Provisional(nine), "", &plain, None),
            (Grade::Provisional(nine), "", &all, Some(nine)),
            (Grade::NothingHandedIn, "", &plain, None),
            (Grade::NothingHandedIn, "", &all, Some(Points::ZERO)),
            (Grade::NothingHandedIn, "7", &all, None),
            (Grade::Unmatched, "", &all, None),
            (Grade::MayBePartner, "", &all, None),
            (Grade::Ungraded, "", &all, None),
            (Grade::Disputed, "", &all, None),
        ];
        for (grade, old_cell, choices, expected) in cells {
            assert_eq!(
                points_to_write(grade, old_cell, State::default(), choices).ok(),
                expected,
                "{grade:?}"
            );
        }
    }

    #[test]
    fn a_draft_that_was_not_in_the_download_is_never_zeroed() {
        let draft = State {
            is_draft: true,
            ..State::default()
        };
        let all = Choices {
            provisional: true,
            zero_missing: true,
            ..Choices::default()
        };
        assert_eq!(
            points_to_write(Grade::NothingHandedIn, "", draft, &all),
            Err(Remark::NotInDownload)
        );
    }
}
