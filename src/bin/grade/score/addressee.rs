//! Whom a set score, an adjustment or a comment is for.
//!
//! A decision has the student's id. For a student with none it has the name, with the course
//! system's number and the address where those are known. The name decides only when nothing else
//! can, and then only if it fits one person.

use crate::intake::{Name, are_one_person};
use crate::results::{Annotation, Decisions, Results, SetScore, Student};

/// What a decision has under `student`.
pub fn student_key(student: &Student) -> String {
    student.id.clone().unwrap_or_else(|| student.name.clone())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Addressee<'a> {
    /// Absent for a student who had handed in nothing.
    pub submission: Option<&'a String>,
    /// Absent for everyone in the submission.
    pub student: Option<&'a String>,
    account: Option<&'a String>,
    email: Option<&'a String>,
}

impl<'a> Addressee<'a> {
    pub fn of_score(entry: &'a SetScore) -> Self {
        Self {
            submission: entry.submission.as_ref(),
            student: entry.student.as_ref(),
            account: entry.account.as_ref(),
            email: entry.email.as_ref(),
        }
    }

    pub fn of_annotation(entry: &'a Annotation) -> Self {
        Self {
            submission: Some(&entry.submission),
            student: entry.student.as_ref(),
            account: entry.account.as_ref(),
            email: entry.email.as_ref(),
        }
    }

    /// The student, or else the submission.
    pub fn label(self) -> String {
        let who = self
            .student
            .or(self.submission)
            .cloned()
            .unwrap_or_default();
        match self.account.or(self.email) {
            Some(handle) => format!("{who} ({handle})").trim_start().to_owned(),
            None => who,
        }
    }

    pub fn is(self, student: &Student) -> bool {
        self.is_by_more_than_name(student)
            .unwrap_or(self.student == Some(&student.name))
    }

    /// Absent when there are only names to compare.
    pub fn is_by_more_than_name(self, student: &Student) -> Option<bool> {
        let key = self.student?;
        if student.id.as_ref() == Some(key) {
            return Some(true);
        }
        if let (Some(own), Some(theirs)) = (self.email, &student.email) {
            return Some(own.eq_ignore_ascii_case(theirs));
        }
        // The number may be another system's, so it never counts without the name.
        let name = Name::new(key);
        let was_hidden = name.is_empty() || name.is_anonymous();
        let has_name = was_hidden || name.agrees_with(&Name::new(&student.name));
        Some(self.account? == student.account.as_ref()? && has_name)
    }

    /// Those whom it fits in its submission, or in the whole class if it names none.
    pub fn students(self, results: &Results) -> Vec<&Student> {
        let mut students = Vec::new();
        match self.submission {
            None => students.extend(results.students()),
            Some(id) => {
                let named = results.counting().filter(|now| now.id == *id);
                students.extend(named.flat_map(|now| &now.students));
            }
        }
        students.retain(|student| self.is(student));
        students
    }

    /// Whether its number or address fits nobody in its submission, where its name fits one student.
    /// Another roster has then given that student other ones.
    fn is_renumbered(self, results: &Results) -> bool {
        let by_name = Self {
            account: None,
            email: None,
            ..self
        };
        self.submission.is_some()
            && self.students(results).is_empty()
            && by_name.students(results).len() == 1
    }

    /// Whether it has only a name for several people, along with the entries that were saved with it.
    fn fits_several(self, saved_together: Vec<Self>, results: &Results) -> bool {
        let mut students = Vec::new();
        for other in saved_together {
            if other.student == self.student {
                students.extend(other.students(results));
            }
        }
        students.retain(|student| self.is_by_more_than_name(student).is_none());
        !are_one_person(&students)
    }
}

/// Lets an entry go by its name where its student has got another number, and marks the entries that
/// could be meant for either of two namesakes.
pub fn mark_namesakes(decisions: &mut Decisions, results: &Results) {
    for entry in &mut decisions.scores {
        if Addressee::of_score(entry).is_renumbered(results) {
            (entry.account, entry.email) = (None, None);
        }
    }
    for entry in &mut decisions.annotations {
        if Addressee::of_annotation(entry).is_renumbered(results) {
            (entry.account, entry.email) = (None, None);
        }
    }
    let scores = decisions.scores.clone();
    for entry in &mut decisions.scores {
        let together = scores.iter().filter(|other| {
            (other.at, other.points, &other.reason) == (entry.at, entry.points, &entry.reason)
        });
        let together = together.map(Addressee::of_score).collect();
        entry.fits_several = Addressee::of_score(entry).fits_several(together, results);
    }
    let annotations = decisions.annotations.clone();
    for entry in &mut decisions.annotations {
        let together = annotations
            .iter()
            .filter(|other| (other.at, &other.text) == (entry.at, &entry.text));
        let together = together.map(Addressee::of_annotation).collect();
        entry.fits_several = Addressee::of_annotation(entry).fits_several(together, results);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Points;
    use crate::results::samples::{class, findings};
    use crate::score::{self, student_grades};

    /// Each Sam Lee has a number, and the same code as the others, which earns 9.
    fn sams(numbers: &[&str]) -> Results {
        let mut results = class(vec![findings(1, 9); numbers.len()]);
        for (submission, number) in results.submissions.iter_mut().zip(numbers) {
            submission.id = format!("Sam Lee_{number}");
            submission.digest = "same".into();
            submission.students.push(Student {
                name: "Sam Lee".into(),
                account: Some(number.to_string()),
                ..Student::default()
            });
        }
        results
    }

    /// The grades after one action that gave 0 to the Sam Lee in each of these submissions.
    fn zeroed(mut results: Results, numbers: &[&str], has_account: bool) -> String {
        let mut decisions = Decisions::default();
        for number in numbers {
            decisions.scores.push(SetScore {
                submission: Some(format!("Sam Lee_{number}")),
                digest: Some("same".into()),
                student: Some("Sam Lee".into()),
                account: has_account.then(|| number.to_string()),
                points: Some(Points::ZERO),
                ..SetScore::default()
            });
        }
        score::apply(&mut results, &decisions);
        let mut words = Vec::new();
        for row in student_grades(&results) {
            words.push(match row.grade() {
                score::Grade::Final(points) => points.to_string(),
                _ => "review".into(),
            });
        }
        words.extend(
            score::orphans(&decisions, &results)
                .iter()
                .map(|_| "orphan".into()),
        );
        words.join(" ")
    }

    #[test]
    fn a_decision_never_reaches_a_namesake() {
        for has_account in [true, false] {
            assert_eq!(zeroed(sams(&["11"]), &["11"], has_account), "0");
            assert_eq!(zeroed(sams(&["11", "12"]), &["11"], has_account), "0 9");
            assert_eq!(zeroed(sams(&["12"]), &["11"], has_account), "9 orphan");
        }
        let both = ["11", "12"];
        assert_eq!(zeroed(sams(&both), &both, false), "review review");

        let mut one_team = sams(&both);
        let partner = one_team.submissions.remove(1).students;
        one_team.submissions[0].students.extend(partner);
        assert_eq!(zeroed(one_team.clone(), &["11"], true), "0 9");
        assert_eq!(zeroed(one_team, &["11"], false), "review review");
    }

    #[test]
    fn a_decision_holds_when_another_roster_gives_its_student_another_number() {
        let mut results = sams(&["11", "12"]);
        results.submissions[0].students[0].account = Some("777".into());
        assert_eq!(zeroed(results, &["11"], true), "0 9");
    }

    #[test]
    fn a_decision_from_anonymous_marking_holds_once_the_names_are_shown() {
        let entry = SetScore {
            student: Some("Participant".into()),
            account: Some("12".into()),
            ..SetScore::default()
        };
        let results = sams(&["11", "12"]);
        let found = Addressee::of_score(&entry).students(&results);
        assert_eq!(found, [&results.submissions[1].students[0]]);
    }
}
