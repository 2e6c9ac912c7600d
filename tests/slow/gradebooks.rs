//! The whole way from Moodle's download to its worksheet, with every kind of submission.

use crate::misbehaviour::misbehaving;
use crate::packaging::harmless;
use crate::support::moodle::{HEADINGS, grade_column, upload};
use crate::support::{Files, Place, with, zip};

/// A class of pairs in the making, as Moodle has it, and the grades that it should get.
#[derive(Default)]
struct Course {
    download: Files,
    worksheet_rows: String,
    expected_grades: Vec<String>,
}

impl Course {
    /// Adds a pair, of whom the first uploads.
    fn add_pair(&mut self, id: &str, files: Files, points: u32) {
        let number = self.expected_grades.len();
        // A name has no digits.
        let surname = id.replace(char::is_numeric, "z");
        let uploader = format!("Ada X{surname}");
        let partner = format!("Bob Y{surname}");
        let mut readme = String::from("We pledge our honor.");
        for (name, status) in [(&uploader, "Submitted"), (&partner, "No submission")] {
            let participant = 100 + self.expected_grades.len();
            let student_id = 4000 + self.expected_grades.len();
            readme += &format!("\n{name} {student_id}");
            self.worksheet_rows +=
                &format!("Participant {participant},{name},{student_id},{status},,20.00,-,\n");
            self.expected_grades.push(points.to_string());
        }
        let files = with(files, "README.txt", readme);
        self.download.extend(upload(&uploader, 100 + number, files));
    }
}

#[test]
fn a_moodle_zip_with_every_harmless_and_misbehaving_case_fills_the_worksheet() {
    let mut course = Course::default();
    for case in harmless() {
        course.add_pair(case.id, case.files, 20);
    }
    for case in misbehaving() {
        course.add_pair(case.id, case.files, case.points);
    }
    let place = Place::new();
    place.write("download.zip", zip(&course.download));
    let worksheet = format!("{HEADINGS}\n{}", course.worksheet_rows);
    place.write("worksheet.csv", worksheet);
    place.run("download.zip");
    place.says("export moodle worksheet.csv");
    assert_eq!(grade_column(&place), course.expected_grades);
}
