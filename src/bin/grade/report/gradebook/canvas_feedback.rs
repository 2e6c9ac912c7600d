//! The zip for Canvas's "Re-Upload Submissions".
//!
//! Canvas reads a user's number and then a file's from each name, and ignores a name unless that file
//! is in that user's submission. It attaches the rest as a comment, for the user's whole group. It shows
//! the attachment under the name of the student's own file, so this is plain text, which reads well
//! whatever it is called. See `infer_comment_context_from_filename` in its `abstract_assignment.rb`.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::fill::Filled;
use super::remarks::Remark;
use crate::report::text;
use crate::report::words::Audience;
use crate::results::{Platform, Results, Sign, Student, Uploader};
use crate::score;

/// A report for each uploader who got a grade.
pub fn feedback_zip(filled: &mut Filled, results: &Results) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut written = BTreeSet::new();
    for cell in &filled.cells {
        let Some(submission) = cell.earned_by(&filled.submissions) else {
            continue;
        };
        let uploader = submission.uploader.as_ref();
        let uploader = uploader.filter(|uploader| reaches(uploader, &cell.student));
        let Some(name) = uploader.and_then(file_name) else {
            filled
                .remarks
                .add(Remark::NoFileInCanvas, cell.label.clone());
            continue;
        };
        // Partners may be a group in Canvas, and would then all get what is for one of them.
        if score::as_seen_by(&cell.student, submission).is_some() {
            filled.remarks.add(Remark::OwnFeedback, cell.label.clone());
        }
        if written.insert(name.clone()) {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(text::feedback(submission, results, Audience::Students).as_bytes())?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

fn reaches(uploader: &Uploader, student: &Student) -> bool {
    let is_theirs = student.account.as_ref() == Some(&uploader.account);
    let is_in_its_group = student.evidence.contains(&Sign::Group);
    // An anonymous download has no number that the gradebook knows.
    let is_anonymous = uploader.name == "anon";
    uploader.platform == Platform::Canvas && (is_theirs || is_in_its_group || is_anonymous)
}

fn file_name(uploader: &Uploader) -> Option<String> {
    let attachment = uploader.attachment.as_ref()?;
    // A group called `team_12` would otherwise put another number first.
    let name = uploader.name.replace('_', "");
    let name = name.trim_start_matches(|first: char| first.is_ascii_digit());
    Some(format!(
        "{name}_{}_{attachment}_feedback.txt",
        uploader.account
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_two_numbers_in_a_name_are_the_users_and_the_files() {
        for name in ["exampleada", "team_12", "12"] {
            let uploader = Uploader {
                platform: Platform::Canvas,
                name: name.into(),
                account: "4021".into(),
                prefix: name.into(),
                attachment: Some("99817".into()),
            };
            let name = file_name(&uploader).unwrap();
            let numbers = name
                .split('_')
                .filter_map(|piece| piece.parse::<u32>().ok());
            assert_eq!(Vec::from_iter(numbers), [4021, 99817], "{name}");
        }
    }
}
