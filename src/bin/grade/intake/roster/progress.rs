//! What a row of Moodle's worksheet says of the work: when it came, and when it was due.
//!
//! The status is a list, such as `Submitted for grading - 31 mins late - Extension granted until:
//! Monday, 12 October 2026, 11:59 PM`. An override of the deadline is in the column `Due date`.

use std::collections::BTreeSet;

use super::columns::Columns;
use crate::intake::dates;
use crate::intake::sheet::Sheet;
use crate::results::{LatePolicy, When};
use crate::text::regex;

#[derive(Default)]
pub struct Progress {
    pub(super) submitted: Option<When>,
    /// Whether Moodle calls it late, by the student's own deadline.
    pub late_mark: Option<bool>,
    /// The student may try again, and has not yet.
    pub is_reopened: bool,
    /// These two are as they are written.
    extension: Option<String>,
    overridden_due: Option<String>,
}

/// The student has a deadline of their own, and its date cannot be read.
pub struct UnreadableDeadline;

impl Progress {
    pub(super) fn read(sheet: &Sheet, row: usize, columns: &Columns) -> Self {
        let cell = |column: Option<usize>| column.map_or("", |column| sheet.cell(row, column));
        let status = cell(columns.status);
        let extension = regex!(r"\s[-–—](\s|$)")
            .split(status)
            .find(|part| dates::has_year(part));
        let date = extension.map(|part| part.split_once(": ").map_or(part, |(_, date)| date));
        let due = Some(cell(columns.due)).filter(|due| due.contains(char::is_alphanumeric));
        let is_reopened = status.starts_with("Reopened");
        Self {
            // A reopened attempt has the time at which it was reopened.
            submitted: (dates::read(cell(columns.submitted)).ok()).filter(|_| !is_reopened),
            late_mark: late_mark(status),
            is_reopened,
            extension: date.map(str::to_owned),
            overridden_due: due.map(str::to_owned),
        }
    }

    /// Absent when it is the usual one. As in Moodle, an extension goes before an override.
    /// `all` are the worksheet's [`due_dates`].
    pub(super) fn deadline(
        &self,
        policy: &LatePolicy,
        all: &[String],
    ) -> Result<Option<When>, UnreadableDeadline> {
        let usual = policy.on_clock(When::Exact(policy.due));
        // Moodle's deadline for the class may differ from ours, and is then nobody's own. It is
        // taken to be the earliest, so that no override that gives more time is ever dropped.
        let on_clock = |due: &String| dates::read(due).ok().map(|due| policy.on_clock(due));
        let has_ours = all.iter().any(|due| on_clock(due) == Some(usual));
        let readable = all.iter().filter(|due| on_clock(due).is_some());
        let earliest = readable.min_by_key(|due| on_clock(due));
        let of_the_class = earliest.filter(|_| !has_ours);
        let overridden = (self.overridden_due.as_ref()).filter(|&due| Some(due) != of_the_class);
        let Some(written) = self.extension.as_ref().or(overridden) else {
            return Ok(None);
        };
        let due = dates::read(written).or(Err(UnreadableDeadline))?;
        let own = policy.on_clock(due);
        // The class may since have got more time than one student's extension gave.
        let is_overtaken = self.extension.is_some() && own < usual;
        Ok((own != usual && !is_overtaken).then_some(due))
    }
}

/// Once one student has an override, Moodle gives every row a date. These are the different dates
/// of such a worksheet.
pub(super) fn due_dates<'a>(rows: impl Iterator<Item = &'a Progress>) -> Vec<String> {
    let mut dates = BTreeSet::new();
    for row in rows {
        let Some(due) = &row.overridden_due else {
            return Vec::new();
        };
        dates.insert(due.clone());
    }
    // With only one date, there would be no such column unless it was an override.
    if dates.len() < 2 {
        return Vec::new();
    }
    Vec::from_iter(dates)
}

fn late_mark(status: &str) -> Option<bool> {
    if regex!(r"(?i)\b(late|zu spät|en retard)\b").is_match(status) {
        return Some(true);
    }
    // In another language, the word for late may be one that is not known here.
    status.starts_with("Submitted").then_some(false)
}

#[cfg(test)]
mod tests {
    use crate::intake::{Roster, Sheet};
    use crate::results::samples::late_policy;

    #[test]
    fn moodles_deadline_for_the_class_does_not_replace_ours() {
        let mut csv = "Identifier,Full name,Status,Due date\n".to_owned();
        for (number, day) in [(1, 2), (2, 2), (3, 9), (4, 16), (5, 16), (6, 16)] {
            csv += &format!("Participant {number},Ada Example,,{day} October 2026 5:00 PM\n");
        }
        let roster = Roster::new(&Sheet::parse(csv.as_bytes()).unwrap()).unwrap();
        let rows = || roster.people.iter().map(|person| &person.progress);
        let all = super::due_dates(rows());
        let has_own = rows().map(|row| matches!(row.deadline(&late_policy(), &all), Ok(Some(_))));
        assert_eq!(
            Vec::from_iter(has_own),
            [false, false, true, true, true, true]
        );
    }

    #[test]
    fn a_students_own_deadline_is_the_extension_or_else_the_override() {
        let extended = "Submitted for grading - 2 days late - Extension granted until:";
        let override_ = "Thursday, 8 October 2026, 11:59 PM";
        let rows = [
            (
                "Monday, 12 October 2026, 11:59 PM -  - ",
                override_,
                "2026-10-12T23:59:00",
            ),
            (
                "Monday, October 12, 2026, 12:00 AM –",
                "",
                "2026-10-12T00:00:00",
            ),
            ("Friday, 2 October 2026, 5:00 PM", "", "usual"),
            ("12 oct. 2026 à 23h59", "", "unreadable"),
            ("", override_, "2026-10-08T23:59:00"),
            ("", "Friday, 2 October 2026, 5:00 PM", "2026-10-02T17:00:00"),
            ("", "Monday, 5 October 2026, 11:59 PM", "usual"),
            ("", "08/10/2026 23:59", "unreadable"),
            ("", "-", "usual"),
        ];
        let policy = late_policy();
        for (extension, due, expected) in rows {
            let status = match extension {
                "" => "Submitted for grading -  - ".to_owned(),
                date => format!("{extended} {date}"),
            };
            let csv = format!(
                "Identifier,Full name,Status,Due date\nParticipant 1,Ada Example,\"{status}\",\"{due}\""
            );
            let roster = Roster::new(&Sheet::parse(csv.as_bytes()).unwrap()).unwrap();
            let found = match roster.people[0].progress.deadline(&policy, &[]) {
                Ok(Some(due)) => policy.on_clock(due).to_string(),
                Ok(None) => "usual".into(),
                Err(_) => "unreadable".into(),
            };
            assert_eq!(found, expected, "{csv}");
        }
    }
}
