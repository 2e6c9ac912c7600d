//! Each student's grade, which is not simply a submission's: there may be none, or two.

use std::collections::BTreeMap;

use crate::intake::first_mentions;
use crate::model::{Points, Results, Student, Submission};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Final(Points),
    /// It still needs review.
    Provisional(Points),
    Ungraded,
    /// Teams with different scores both claim the student.
    Disputed,
    NothingHandedIn,
}

/// One student, and the submissions that count for them.
#[derive(Default)]
pub struct Row<'a> {
    /// Each mention of the student. There is none for a submission that names nobody.
    pub mentions: Vec<&'a Student>,
    pub submissions: Vec<&'a Submission>,
}

impl<'a> Row<'a> {
    pub fn grade(&self) -> Grade {
        for student in &self.mentions {
            if let Some(score) = &student.set_score {
                return Grade::Final(score.points);
            }
        }
        let Some(first) = self.submissions.first() else {
            return Grade::NothingHandedIn;
        };
        if self
            .submissions
            .iter()
            .any(|other| other.points != first.points)
        {
            return Grade::Disputed;
        }
        let Some(points) = first.points else {
            return Grade::Ungraded;
        };
        if self
            .submissions
            .iter()
            .any(|submission| submission.needs_review)
        {
            return Grade::Provisional(points);
        }
        Grade::Final(points)
    }

    pub fn only_submission(&self) -> Option<&'a Submission> {
        match self.submissions[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    pub fn is_late(&self) -> bool {
        self.submissions.iter().any(|submission| submission.late)
    }
}

/// A row for each student who handed something in, then for each who did not, and then for each
/// submission that names nobody.
pub fn student_grades(results: &Results) -> Vec<Row<'_>> {
    let mut counting: Vec<&Submission> = results.submissions.iter().collect();
    counting.retain(|submission| submission.superseded_by.is_none());

    let mut rows = rows_of_students(&counting);
    for student in &results.absent {
        rows.push(Row {
            mentions: vec![student],
            submissions: Vec::new(),
        });
    }
    for submission in counting {
        if submission.students.is_empty() {
            rows.push(Row {
                mentions: Vec::new(),
                submissions: vec![submission],
            });
        }
    }
    rows
}

/// One row for each person whom these submissions name, in the order of first mention.
fn rows_of_students<'a>(submissions: &[&'a Submission]) -> Vec<Row<'a>> {
    let mut students = Vec::new();
    let mut named_in = Vec::new();
    for &submission in submissions {
        for student in &submission.students {
            students.push(student);
            named_in.push(submission);
        }
    }
    let mut rows: BTreeMap<usize, Row> = BTreeMap::new();
    for (index, first) in first_mentions(students.iter().copied())
        .into_iter()
        .enumerate()
    {
        let row = rows.entry(first).or_default();
        row.mentions.push(students[index]);
        row.submissions.push(named_in[index]);
    }
    rows.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn submission(ids: &[&str], points: Option<Points>, needs_review: bool) -> Submission {
        let student = |id: &&str| Student {
            id: Some(id.to_string()),
            ..Student::default()
        };
        Submission {
            students: ids.iter().map(student).collect(),
            points,
            needs_review,
            ..Submission::default()
        }
    }

    #[test]
    fn a_student_in_two_teams_has_a_grade_only_if_their_scores_agree() {
        let nine = Points::whole(9);
        let ten = Points::whole(10);
        let submissions = [
            submission(&["a", "b"], Some(ten), false),
            submission(&["b", "c"], Some(nine), false),
            submission(&["c"], Some(nine), true),
            submission(&["d"], None, true),
        ];
        let grades: Vec<Grade> = rows_of_students(&submissions.each_ref())
            .iter()
            .map(Row::grade)
            .collect();
        assert_eq!(
            grades,
            [
                Grade::Final(ten),
                Grade::Disputed,
                Grade::Provisional(nine),
                Grade::Ungraded
            ]
        );
        assert_eq!(Row::default().grade(), Grade::NothingHandedIn);
    }
}
