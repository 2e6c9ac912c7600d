//! Whom `--student` means: a student's id, a student's name, or a submission's id.

use anyhow::{Result, bail};

use crate::intake::{Name, id_key};
use crate::model::{Results, Student, Submission};
use crate::score::student_key;

/// A student in a submission, a student who handed in nothing, or a whole submission.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub submission: Option<&'a Submission>,
    pub student: Option<&'a Student>,
}

impl Target<'_> {
    pub fn label(&self) -> String {
        match self.student {
            Some(student) => student.label(),
            None => self
                .submission
                .map(|submission| submission.id.clone())
                .unwrap_or_default(),
        }
    }
}

/// There is at least one target. There are more for a student who is in several submissions.
pub fn find<'a>(who: &str, results: &'a Results) -> Result<Vec<Target<'a>>> {
    // From the most exact reading to the loosest.
    let mut found = students(results, |student| student.id.as_deref() == Some(who));
    if found.is_empty() {
        found = students(results, |student| {
            student.id.as_deref().map(id_key) == Some(id_key(who))
        });
    }
    if found.is_empty() {
        found = students(results, |student| student.name == who);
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
            Name::new(&student.name).is(&Name::new(who))
        });
    }

    let Some(first) = found.first() else {
        bail!(
            "`{who}` is no student's id or name, and no submission's id \
             (a run with --roster also knows those who handed in nothing)"
        );
    };
    let first_key = first.student.map(student_key);
    if found
        .iter()
        .any(|target| target.student.map(student_key) != first_key)
    {
        let labels: Vec<String> = found.iter().map(Target::label).collect();
        bail!("`{who}` could be {}: give the id", labels.join(" or "));
    }
    Ok(found)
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
