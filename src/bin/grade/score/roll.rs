//! Each student's grade, which is not simply a submission's: there may be none, or two.

use std::collections::BTreeMap;

use crate::intake::first_mentions;
use crate::model::{Points, Results, Student, Submission};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Final(Points),
    Provisional(Points),
    Ungraded,
    /// Teams with different scores both claim the student.
    Disputed,
    NothingHandedIn,
}

#[derive(Default)]
pub struct Row<'a> {
    /// Each mention of the student. There is none for a submission that names nobody.
    pub mentions: Vec<&'a Student>,
    pub submissions: Vec<&'a Submission>,
}

impl Row<'_> {
    pub fn grade(&self) -> Grade {
        if let Some(set) = self
            .mentions
            .iter()
            .find_map(|student| student.set_score.as_ref())
        {
            return Grade::Final(set.points);
        }
        let Some(first) = self.submissions.first() else {
            return Grade::NothingHandedIn;
        };
        match first.points {
            _ if self
                .submissions
                .iter()
                .any(|other| other.points != first.points) =>
            {
                Grade::Disputed
            }
            None => Grade::Ungraded,
            Some(points) if self.submissions.iter().any(|it| it.needs_review) => {
                Grade::Provisional(points)
            }
            Some(points) => Grade::Final(points),
        }
    }
}

/// A row for each student, and for each submission that names nobody.
pub fn roll(results: &Results) -> Vec<Row<'_>> {
    let counting = || {
        results
            .submissions
            .iter()
            .filter(|submission| submission.superseded_by.is_none())
    };
    let named = counting().flat_map(|submission| {
        submission
            .students
            .iter()
            .map(move |it| (it, Some(submission)))
    });
    let mentions: Vec<(&Student, Option<&Submission>)> = named
        .chain(results.absent.iter().map(|it| (it, None)))
        .collect();
    let mut rows: BTreeMap<usize, Row> = BTreeMap::new();
    let firsts = first_mentions(mentions.iter().map(|&(student, _)| student));
    for (index, (student, submission)) in mentions.into_iter().enumerate() {
        let row = rows
            .entry(if submission.is_some() {
                firsts[index]
            } else {
                index
            })
            .or_default();
        row.mentions.push(student);
        row.submissions.extend(submission);
    }
    let nameless = counting()
        .filter(|it| it.students.is_empty())
        .map(|it| Row {
            mentions: Vec::new(),
            submissions: vec![it],
        });
    rows.into_values().chain(nameless).collect()
}
