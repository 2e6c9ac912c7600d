//! Whose row of a gradebook each submission belongs in.
//!
//! An account number from the same course system is the surest sign. Partners who did not upload
//! have none, and are found by name and id.

use super::remarks::{Remark, Remarks};
use crate::intake::{Match, Roster};
use crate::model::{Platform, Results, Student, Submission};
use crate::report::words::teams::no_match;
use crate::score::Row;

/// A row for each person in the gradebook. Whoever cannot be placed gets a remark.
pub fn match_rows<'a>(
    roster: &Roster,
    platform: Platform,
    results: &'a Results,
    remarks: &mut Remarks,
) -> Vec<Row<'a>> {
    let mut uploaders = results
        .submissions
        .iter()
        .filter_map(|submission| submission.uploader.as_ref());
    let mut matcher = Matcher {
        roster,
        is_same_system: uploaders.all(|uploader| uploader.platform == platform),
        rows: roster.people.iter().map(|_| Row::default()).collect(),
        remarks,
    };
    for submission in &results.submissions {
        let is_later = |other: &&Submission| submission.superseded_by.as_ref() == Some(&other.id);
        matcher.add_submission(submission, results.submissions.iter().find(is_later));
    }
    for student in &results.absent {
        if student.set_score.is_some()
            && let Some(index) = matcher.place(student)
        {
            matcher.rows[index].mentions.push(student);
        }
    }
    matcher.rows
}

struct Matcher<'a, 'b> {
    roster: &'b Roster,
    /// The download came from the gradebook's own system. Another's numbers would be someone
    /// else's here.
    is_same_system: bool,
    rows: Vec<Row<'a>>,
    remarks: &'b mut Remarks,
}

impl<'a> Matcher<'a, '_> {
    /// `later` is the partner's upload that counts in place of this one, if there is one.
    fn add_submission(&mut self, submission: &'a Submission, later: Option<&'a Submission>) {
        let counting = later.unwrap_or(submission);
        let account = submission
            .uploader
            .as_ref()
            .map(|uploader| &uploader.account);
        let uploader_row = self.by_account(account);
        if let Some(index) = uploader_row {
            self.credit(index, counting);
        } else if submission.students.is_empty() {
            match self.roster.by_handle(&submission.id) {
                Some(index) => self.credit(index, counting),
                None => {
                    let about = format!("the submission {} names nobody", submission.id);
                    self.remarks.add(Remark::NoRow, about);
                }
            }
        }
        if later.is_some() {
            return;
        }
        for student in &submission.students {
            let is_uploader = uploader_row.is_some() && student.account.as_ref() == account;
            let row = if is_uploader {
                uploader_row
            } else {
                self.place(student)
            };
            if let Some(index) = row {
                self.rows[index].mentions.push(student);
                self.credit(index, submission);
            }
        }
    }

    fn credit(&mut self, index: usize, submission: &'a Submission) {
        let submissions = &mut self.rows[index].submissions;
        if submissions.iter().all(|known| known.id != submission.id) {
            submissions.push(submission);
        }
    }

    fn by_account(&self, account: Option<&String>) -> Option<usize> {
        if !self.is_same_system {
            return None;
        }
        self.roster.by_account(account?)
    }

    /// The student's row. Any doubt about it gets a remark.
    fn place(&mut self, student: &Student) -> Option<usize> {
        let found = match self.by_account(student.account.as_ref()) {
            Some(index) if self.roster.could_be(index, &student.name) => Match::Sure(index),
            _ => self.roster.find(student),
        };
        let label = student.label();
        match found {
            Match::Unknown(reason) => {
                self.remarks.add(Remark::NoRow, no_match(&label, &reason));
                None
            }
            _ if student.unknown => {
                let about =
                    format!("{label} was not found on the roster when the class was graded");
                self.remarks.add(Remark::NoRow, about);
                None
            }
            Match::Likely(index) => {
                let about = format!("{label} as {}", self.roster.student(index).label());
                self.remarks.add(Remark::MatchedLoosely, about);
                Some(index)
            }
            Match::Sure(index) => Some(index),
        }
    }
}
