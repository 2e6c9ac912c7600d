//! Moodle's download and its grading worksheet.

use super::files::{Files, under};
use super::place::Place;

pub const HEADINGS: &str = "Identifier,Full name,ID number,Status,Grade,Maximum Grade,\
    Last modified (grade),Feedback comments";

/// One participant's files, as they lie in a download.
pub fn upload(name: &str, participant: usize, files: Files) -> Files {
    let folder = format!("{name}_{participant}_assignsubmission_file/");
    under(&folder, files)
}

/// The grades in the worksheet that `grade export moodle` filled in.
pub fn grade_column(place: &Place) -> Vec<String> {
    let worksheet = place.read("grades/moodle-worksheet.csv");
    let mut grades = Vec::new();
    for row in worksheet.lines().skip(1) {
        grades.push(row.split(',').nth(4).unwrap().to_owned());
    }
    grades
}
