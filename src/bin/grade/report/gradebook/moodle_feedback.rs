//! Moodle's zip of feedback files. A page goes to whoever has the number in its name, which in a
//! group assignment has to be the group's.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::fill::Filled;
use super::remarks::Remark;
use crate::intake::Roster;
use crate::report::html;
use crate::results::{Platform, Results, Sign, Student, Submission, Uploader};
use crate::score;

/// A page for each group or student who got a grade.
pub fn feedback_zip(filled: &mut Filled, worksheet: &Roster, results: &Results) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut written = BTreeSet::new();
    for cell in &filled.cells {
        let Some(submission) = cell.earned_by(&filled.submissions) else {
            continue;
        };
        let Some(prefix) = prefix(&cell.student, submission, worksheet) else {
            filled.remarks.add(Remark::NoFeedback, cell.label.clone());
            continue;
        };
        // Everyone in a group gets the group's page.
        let mut own_view = score::as_seen_by(&cell.student, submission);
        if is_from_a_group(&cell.student, submission, worksheet) && own_view.take().is_some() {
            filled.remarks.add(Remark::OwnFeedback, cell.label.clone());
        }
        let submission = own_view.as_ref().unwrap_or(submission);
        if written.insert(prefix.clone()) {
            zip.start_file(
                format!("{prefix}feedback.html"),
                SimpleFileOptions::default(),
            )?;
            zip.write_all(html::feedback(submission, results)?.as_bytes())?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

/// How the name of a student's page starts, if that can be known.
fn prefix(student: &Student, submission: &Submission, worksheet: &Roster) -> Option<String> {
    let uploader = match &submission.uploader {
        Some(uploader) if uploader.platform == Platform::Moodle => uploader,
        // Only Moodle's own download gives a group's number.
        _ if worksheet.has_groups() => return None,
        _ => return Some(own_prefix(student, "file/")),
    };
    if is_from_a_group(student, submission, worksheet) {
        // The default group has no number.
        let has_number = !uploader.account.is_empty();
        return has_number.then(|| uploader.prefix.clone());
    }
    if student.account.as_ref() == Some(&uploader.account) {
        return Some(uploader.prefix.clone());
    }
    let (_, ending) = uploader.prefix.rsplit_once("_assignsubmission_")?;
    Some(own_prefix(student, ending))
}

fn is_from_a_group(student: &Student, submission: &Submission, worksheet: &Roster) -> bool {
    submission.uploader.as_ref().is_some_and(|uploader| {
        uploader.platform == Platform::Moodle
            && (student.evidence.contains(&Sign::Group) || !is_a_student(uploader, worksheet))
    })
}

/// Where there are groups, one may be named after a student, so the number has to fit as well.
fn is_a_student(uploader: &Uploader, worksheet: &Roster) -> bool {
    if let Some(owner) = worksheet.by_account(&uploader.account)
        && worksheet.is_called(owner, &uploader.name)
    {
        return true;
    }
    !worksheet.has_groups() && worksheet.all_by_name(&uploader.name).len() == 1
}

/// A partner who did not upload has no prefix to copy, so theirs is made like the uploader's.
fn own_prefix(student: &Student, ending: &str) -> String {
    let name = if student.name.is_empty() {
        "Participant".to_owned()
    } else {
        student.name.replace('_', " ").replace(['/', '\\'], "")
    };
    let account = student.account.as_deref().unwrap_or_default();
    format!("{name}_{account}_assignsubmission_{ending}")
}
