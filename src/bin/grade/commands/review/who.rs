//! Whom `--student` means: a student's id, address, name or number, or a submission's id.
//! A name that two submissions have is given with one of them, as in `Sam Lee in team-3`.

use anyhow::{Result, bail};

use crate::intake::{Name, are_one_person, id_key};
use crate::results::{Results, Student, Submission};

/// A student in a submission, a student who handed in nothing, or a whole submission.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub submission: Option<&'a Submission>,
    pub student: Option<&'a Student>,
}

impl Target<'_> {
    /// A decision needs this and the address only for a student who has no id.
    pub fn account(&self) -> Option<String> {
        self.student.filter(|one| one.id.is_none())?.account.clone()
    }

    pub fn email(&self) -> Option<String> {
        self.student.filter(|one| one.id.is_none())?.email.clone()
    }

    /// What to type for this student, and for no namesake.
    fn how_to_name(&self, results: &Results) -> String {
        let handle = self
            .student
            .and_then(|one| one.id.as_deref().or(one.handle()));
        match (handle, self.submission) {
            // An id goes before a number, and another student's may be the same.
            (Some(handle), _) if !self.is_among(&all_called(handle, results)) => {
                format!("`Participant {handle}`")
            }
            (Some(handle), _) => format!("`{handle}`"),
            (None, Some(submission)) => format!("`{} in {}`", self.label(), submission.id),
            (None, None) => "a --roster that has their ids to `grade run`".to_owned(),
        }
    }

    fn is_among(&self, targets: &[Target]) -> bool {
        targets.iter().any(|target| target.student == self.student)
    }

    pub fn label(&self) -> String {
        match self.student {
            Some(student) => student.exact_label(),
            None => self
                .submission
                .map(|submission| submission.id.clone())
                .unwrap_or_default(),
        }
    }
}

/// There is at least one target. There are more for a student who is in several submissions.
pub fn find<'a>(who: &str, results: &'a Results) -> Result<Vec<Target<'a>>> {
    let mut found = all_called(who, results);
    for (at, joint) in who.match_indices(" in ") {
        if found.is_empty() {
            let id = &who[at + joint.len()..];
            found = all_called(&who[..at], results);
            found.retain(|target| target.submission.is_some_and(|one| one.id == id));
        }
    }
    if found.is_empty() {
        bail!(
            "`{who}` is no student's id, name, number or address, and no submission's id \
             (a run with --roster also knows those who handed in nothing)"
        );
    }
    let students = Vec::from_iter(found.iter().filter_map(|target| target.student));
    let is_only_a_name = |one: &&Student| one.has_only_a_name() && one.roster_index.is_none();
    if !are_one_person(&students) || (students.len() > 1 && students.iter().any(is_only_a_name)) {
        let choices = Vec::from_iter(found.iter().map(|target| target.how_to_name(results)));
        bail!(
            "`{who}` fits several students: give {}",
            choices.join(" or ")
        );
    }
    Ok(found)
}

fn all_called<'a>(who: &str, results: &'a Results) -> Vec<Target<'a>> {
    // From the most exact reading to the loosest.
    let mut found = students(results, |student| student.id.as_deref() == Some(who));
    if found.is_empty() {
        found = students(results, |student| {
            student.id.as_deref().map(id_key) == Some(id_key(who))
        });
    }
    if found.is_empty() {
        found = students(results, |student| {
            let mut address = student.email.iter();
            student.name == who || address.any(|address| address.eq_ignore_ascii_case(who))
        });
    }
    if found.is_empty()
        && let Some(submission) = results.counting().find(|submission| submission.id == who)
    {
        found.push(Target {
            submission: Some(submission),
            student: None,
        });
    }
    if found.is_empty() {
        found = students(results, |student| {
            student.account.as_deref() == Some(who.trim_start_matches("Participant "))
        });
    }
    if found.is_empty() {
        found = students(results, |student| {
            Name::new(&student.name).is(&Name::new(who))
        });
    }
    found
}

fn students(results: &Results, is_wanted: impl Fn(&Student) -> bool) -> Vec<Target<'_>> {
    let mut targets = Vec::new();
    for submission in results.counting() {
        for student in submission
            .students
            .iter()
            .filter(|student| is_wanted(student))
        {
            targets.push(Target {
                submission: Some(submission),
                student: Some(student),
            });
        }
    }
    for student in results.absent.iter().filter(|student| is_wanted(student)) {
        targets.push(Target {
            submission: None,
            student: Some(student),
        });
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::{class, findings};

    #[test]
    fn a_name_with_nothing_else_to_go_by_needs_its_submission() {
        let mut results = class(vec![findings(0, 9); 2]);
        for submission in &mut results.submissions {
            submission.students.push(Student {
                name: "Sam Lee".into(),
                ..Student::default()
            });
        }
        let error = find("Sam Lee", &results).err().unwrap().to_string();
        assert!(
            error.ends_with("give `Sam Lee in s0` or `Sam Lee in s1`"),
            "{error}"
        );
        let found = find("Sam Lee in s1", &results).unwrap();
        assert_eq!(
            Vec::from_iter(found.iter().map(|one| &one.submission.unwrap().id)),
            ["s1"]
        );
    }
}
