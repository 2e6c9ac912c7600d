//! When two spellings are one person's.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::model::Student;

/// A name's words, without case, accents, order or punctuation.
pub struct Name(pub BTreeSet<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let plain: String = name
            .nfkd()
            .filter(|&it| !is_combining_mark(it) && !"'’".contains(it))
            .collect();
        let plain = plain.to_lowercase();
        Self(
            plain
                .split(|it: char| !it.is_alphanumeric())
                .filter(|it| !it.is_empty())
                .map(str::to_owned)
                .collect(),
        )
    }

    pub fn is(&self, other: &Self) -> bool {
        !self.0.is_empty() && (self.0 == other.0 || self.joins(other) || other.joins(self))
    }

    /// Canvas runs the words together: `exampleada`.
    fn joins(&self, parts: &Self) -> bool {
        let length = |name: &Self| name.0.iter().map(String::len).sum::<usize>();
        self.0.len() < parts.0.len()
            && length(self) == length(parts)
            && parts
                .0
                .iter()
                .all(|part| self.0.iter().any(|word| word.contains(part)))
    }

    /// The same but for a middle name or initial.
    pub fn is_nearly(&self, other: &Self) -> bool {
        self.0.len().min(other.0.len()) >= 2
            && (self.0.is_subset(&other.0) || other.0.is_subset(&self.0))
    }

    /// Enough alike to be a nickname or a slip, given that an id agrees.
    pub fn could_be(&self, other: &Self) -> bool {
        let overlap = |a: &String, b: &String| {
            a == b || (a.len().min(b.len()) > 2 && (a.contains(b) || b.contains(a)))
        };
        self.0.is_empty()
            || other.0.is_empty()
            || self.0.iter().any(|a| other.0.iter().any(|b| overlap(a, b)))
    }

    /// Not `Participant`, `anon`, `Group A` or a login.
    pub fn is_personal(&self) -> bool {
        let labels = [
            "group",
            "team",
            "pair",
            "gruppe",
            "groupe",
            "grupo",
            "gruppo",
            "groep",
            "participant",
            "teilnehmer",
        ];
        self.0.len() >= 2
            && !self
                .0
                .iter()
                .any(|word| labels.contains(&word.as_str()) || word.contains(char::is_numeric))
    }
}

/// An id as it compares. Spreadsheets drop leading zeros.
pub fn id_key(id: &str) -> String {
    id.to_lowercase()
        .replace(|it: char| !it.is_alphanumeric(), "")
        .trim_start_matches('0')
        .to_owned()
}

/// A student, ready for many comparisons.
struct Identity<'a> {
    student: &'a Student,
    id: Option<String>,
    name: Name,
}

impl<'a> Identity<'a> {
    fn new(student: &'a Student) -> Self {
        Self {
            student,
            id: student.id.as_deref().map(id_key),
            name: Name::new(&student.name),
        }
    }

    fn is(&self, other: &Self) -> bool {
        match (
            (&self.id, &other.id),
            (&self.student.account, &other.student.account),
        ) {
            _ if self.student.unknown != other.student.unknown => false,
            ((Some(a), Some(b)), _) | (_, (Some(a), Some(b))) => a == b,
            _ => self.name.is(&other.name) || self.name.is_nearly(&other.name),
        }
    }
}

pub fn same_student(a: &Student, b: &Student) -> bool {
    Identity::new(a).is(&Identity::new(b))
}

/// For each student, the place of the first in the list who is the same person.
pub fn first_mentions<'a>(students: impl IntoIterator<Item = &'a Student>) -> Vec<usize> {
    let identities: Vec<Identity> = students.into_iter().map(Identity::new).collect();
    let first = |index: usize| {
        identities[..index]
            .iter()
            .position(|known| known.is(&identities[index]))
            .unwrap_or(index)
    };
    (0..identities.len()).map(first).collect()
}
