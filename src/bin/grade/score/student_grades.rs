//! Each student's grade, which is not simply a submission's: there may be none, or two.

use std::collections::BTreeMap;

use super::annotations::points_of;
use crate::intake::{Name, first_mentions};
use crate::model::Points;
use crate::results::{Results, SetAsideReason, Sign, Student, Submission};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Final(Points),
    /// It still needs review.
    Provisional(Points),
    Ungraded,
    /// Teams with different scores both claim the student.
    Disputed,
    /// No submission is known to be the student's, but one may be.
    Unmatched,
    /// No submission names the student, but one has room for a partner.
    MayBePartner,
    NothingHandedIn,
}

/// One student, and the submissions that count for them.
#[derive(Default)]
pub struct Row<'a> {
    /// Each mention of the student. There is none for a submission that names nobody.
    pub mentions: Vec<&'a Student>,
    pub submissions: Vec<&'a Submission>,
    /// For a student with no submission: the submissions and loose files that may be theirs.
    pub candidates: Vec<&'a str>,
    /// For a student with no submission: the submissions that have room for a partner.
    pub teams_with_room: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn grade(&self) -> Grade {
        for student in &self.mentions {
            if let Some(score) = &student.set_score {
                return Grade::Final(score.points);
            }
        }
        let Some(first) = self.submissions.first() else {
            if !self.candidates.is_empty() {
                return Grade::Unmatched;
            }
            if !self.teams_with_room.is_empty() {
                return Grade::MayBePartner;
            }
            return Grade::NothingHandedIn;
        };
        if self
            .submissions
            .iter()
            .any(|other| other.points != first.points)
        {
            return Grade::Disputed;
        }
        let points = match self.mentions.first() {
            Some(student) => points_of(student, first),
            None => first.points,
        };
        let Some(points) = points else {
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

    /// Which of the roster's students this is, if any.
    pub fn roster_index(&self) -> Option<usize> {
        self.mentions.first()?.roster_index
    }

    pub fn only_submission(&self) -> Option<&'a Submission> {
        match self.submissions[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// What the student's grade has lost by being late. One that was set for them has lost nothing.
    pub fn late_penalty(&self) -> Option<Points> {
        let penalty = self.submissions.first()?.late_penalty;
        let is_set = self.mentions.iter().any(|one| one.set_score.is_some());
        Some(if is_set { Points::ZERO } else { penalty })
    }

    pub fn is_late(&self) -> bool {
        self.submissions.iter().any(|submission| submission.late)
    }
}

/// A row for each student who handed something in, then for each who did not, and then for each
/// submission that names nobody.
pub fn student_grades(results: &Results) -> Vec<Row<'_>> {
    let counting = Vec::from_iter(results.counting());

    let mut rows = rows_of_students(&counting);
    let with_room = results.counting().filter(|one| has_room_for_a_partner(one));
    let teams_with_room: Vec<&str> = with_room.map(|one| one.id.as_str()).collect();
    for student in &results.absent {
        rows.push(Row {
            mentions: vec![student],
            submissions: Vec::new(),
            candidates: candidates(student, results),
            teams_with_room: teams_with_room.clone(),
        });
    }
    for submission in counting {
        if submission.students.is_empty() {
            rows.push(Row {
                submissions: vec![submission],
                ..Row::default()
            });
        }
    }
    rows
}

/// What may be the work of a student who is in no submission. A review settles a submission.
fn candidates<'a>(student: &Student, results: &'a Results) -> Vec<&'a str> {
    let label = student.label();
    let mut found = Vec::new();
    for submission in results.counting() {
        let unreviewed = submission.team_notes().filter(|_| submission.needs_review);
        let mut open_notes = unreviewed.chain(&submission.gradebook_notes);
        if open_notes.any(|note| note.may_leave_out(&label)) {
            found.push(submission.id.as_str());
        }
    }
    let login = student
        .email
        .as_deref()
        .and_then(|email| email.split('@').next());
    let own_words = Name::new(&format!("{label} {}", login.unwrap_or_default()));
    for entry in &results.set_aside {
        let stem = entry
            .path
            .rsplit_once('.')
            .map_or(&*entry.path, |(stem, _)| stem);
        let stem = Name::new(stem);
        let may_be_work = matches!(
            entry.reason,
            SetAsideReason::LooseFile | SetAsideReason::Refused(_)
        );
        if may_be_work && !stem.is_empty() && stem.could_be(&own_words) {
            found.push(&entry.path);
        }
    }
    found
}

/// Its README may be missing, lie in a part that could not be opened, or name only its writer.
fn has_room_for_a_partner(submission: &Submission) -> bool {
    let students = &submission.students;
    let is_whole_group = students
        .iter()
        .any(|student| student.evidence.contains(&Sign::Group));
    // Such a submission comes up for review, where the instructor finds out whose it is.
    let is_of_unknown_owner = students.iter().all(|student| student.unknown);
    let was_settled = is_of_unknown_owner && !submission.needs_review;
    let has_room = submission
        .team_limit
        .is_some_and(|limit| students.len() < limit);
    has_room && !is_whole_group && !was_settled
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
