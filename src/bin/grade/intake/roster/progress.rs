//! What a row of Moodle's worksheet says of the work: when it came, and when it was due.
//!
//! The status is a list, such as `Submitted for grading - 31 mins late - Extension granted until:
//! Monday, 12 October 2026, 11:59 PM`. An override of the deadline is in the column `Due date`.

use super::columns::Columns;
use crate::intake::dates;
use crate::intake::sheet::Sheet;
use crate::model::{LatePolicy, When};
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
    pub(super) fn deadline(&self, policy: &LatePolicy) -> Result<Option<When>, UnreadableDeadline> {
        let Some(written) = self.extension.as_ref().or(self.overridden_due.as_ref()) else {
            return Ok(None);
        };
        let due = dates::read(written).or(Err(UnreadableDeadline))?;
        let (own, usual) = (
            policy.on_clock(due),
            policy.on_clock(When::Exact(policy.due)),
        );
        // The class may since have got more time than one student's extension gave.
        let is_overtaken = self.extension.is_some() && own < usual;
        Ok((own != usual && !is_overtaken).then_some(due))
    }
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
    use crate::model::samples::late_policy;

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
            let found = match roster.people[0].progress.deadline(&policy) {
                Ok(Some(due)) => policy.on_clock(due).to_string(),
                Ok(None) => "usual".into(),
                Err(_) => "unreadable".into(),
            };
            assert_eq!(found, expected, "{csv}");
        }
    }
}
