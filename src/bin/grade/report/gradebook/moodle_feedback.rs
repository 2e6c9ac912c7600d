//! Moodle's zip of feedback files. A page goes to whoever has the number in its name, which in a
//! group assignment has to be the group's.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::fill::Filled;
use super::remarks::Remark;
use crate::intake::Roster;
use crate::model::{Platform, Results, Sign, Student, Submission};
use crate::report::html;

/// A page for each group or student who got a grade.
pub fn feedback_zip(filled: &mut Filled, worksheet: &Roster, results: &Results) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut written = BTreeSet::new();
    for cell in &filled.cells {
        let Some(index) = cell.submission else {
            continue;
        };
        let submission = &results.submissions[index];
        let Some(prefix) = prefix(&cell.student, submission, worksheet) else {
            filled.remarks.add(Remark::NoFeedback, cell.student.label());
            continue;
        };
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
    let uploader = submission.uploader.as_ref();
    let Some(uploader) = uploader.filter(|uploader| uploader.platform == Platform::Moodle) else {
        return (!worksheet.has_groups()).then(|| own_prefix(student, "file/"));
    };
    let is_a_students = (worksheet.all_by_name(&uploader.name).len() == 1
        && !worksheet.has_groups())
        || (worksheet.by_account(&uploader.account))
            .is_some_and(|index| worksheet.is_called(index, &uploader.name));
    if !is_a_students || student.evidence.contains(&Sign::Group) {
        return (!uploader.account.is_empty()).then(|| uploader.prefix.clone());
    }
    if student.account.as_ref() == Some(&uploader.account) {
        return Some(uploader.prefix.clone());
    }
    let (_, ending) = uploader.prefix.rsplit_once("_assignsubmission_")?;
    Some(own_prefix(student, ending))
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
