//! When two spellings of a name or an id are one person's.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::model::Student;

/// Words that course systems use for a group, or for a student whose name is hidden.
const IMPERSONAL_WORDS: [&str; 10] = [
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

/// A name's words, without case, accents, order or punctuation.
pub struct Name(pub BTreeSet<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let mut plain: String = name.nfkd().collect();
        plain.retain(|character| !is_combining_mark(character) && !"'’".contains(character));
        let plain = plain.to_lowercase();
        let words = plain.split(|character: char| !character.is_alphanumeric());
        Self(
            words
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect(),
        )
    }

    pub fn is(&self, other: &Self) -> bool {
        !self.0.is_empty()
            && (self.0 == other.0 || self.runs_together(other) || other.runs_together(self))
    }

    /// Whether this is the other name without its spaces, as Canvas writes it: `exampleada`.
    fn runs_together(&self, other: &Self) -> bool {
        let has_part = |part: &String| self.0.iter().any(|word| word.contains(part));
        self.0.len() < other.0.len()
            && self.length() == other.length()
            && other.0.iter().all(has_part)
    }

    fn length(&self) -> usize {
        self.0.iter().map(String::len).sum()
    }

    /// The same except for a middle name or an initial.
    pub fn is_nearly(&self, other: &Self) -> bool {
        self.0.len().min(other.0.len()) >= 2
            && (self.0.is_subset(&other.0) || other.0.is_subset(&self.0))
    }

    /// Enough alike to be a nickname or a slip, given that an id agrees.
    pub fn could_be(&self, other: &Self) -> bool {
        if self.0.is_empty() || other.0.is_empty() {
            return true;
        }
        self.0
            .iter()
            .any(|word| other.0.iter().any(|other_word| overlap(word, other_word)))
    }

    /// Not `Participant`, `anon`, `Group A` or a login.
    pub fn is_personal(&self) -> bool {
        let is_impersonal = |word: &String| {
            IMPERSONAL_WORDS.contains(&word.as_str()) || word.contains(char::is_numeric)
        };
        self.0.len() >= 2 && !self.0.iter().any(is_impersonal)
    }
}

/// Whether two words are the same, or one holds the other, as `robert` holds `rob`.
fn overlap(a: &str, b: &str) -> bool {
    a == b || (a.len().min(b.len()) > 2 && (a.contains(b) || b.contains(a)))
}

/// An id as it compares. Spreadsheets drop leading zeros.
pub fn id_key(id: &str) -> String {
    let mut key = id.to_lowercase();
    key.retain(char::is_alphanumeric);
    key.trim_start_matches('0').to_owned()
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

    /// Ids decide when both have one, then accounts, and only then names.
    fn is(&self, other: &Self) -> bool {
        if self.student.unknown != other.student.unknown {
            return false;
        }
        if self.id.is_some() && other.id.is_some() {
            return self.id == other.id;
        }
        if self.student.account.is_some() && other.student.account.is_some() {
            return self.student.account == other.student.account;
        }
        self.name.is(&other.name) || self.name.is_nearly(&other.name)
    }
}

pub fn same_student(a: &Student, b: &Student) -> bool {
    Identity::new(a).is(&Identity::new(b))
}

/// For each student, the index of the first in the list who is the same person.
pub fn first_mentions<'a>(students: impl IntoIterator<Item = &'a Student>) -> Vec<usize> {
    let identities: Vec<Identity> = students.into_iter().map(Identity::new).collect();
    let mut firsts = Vec::new();
    for (index, identity) in identities.iter().enumerate() {
        let earlier = identities[..index]
            .iter()
            .position(|known| known.is(identity));
        firsts.push(earlier.unwrap_or(index));
    }
    firsts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_order_and_spaces_do_not_count() {
        let name = Name::new("Zoë O'Made");
        for same in ["zoe omade", "O’Made, Zoë", "omadezoe"] {
            assert!(name.is(&Name::new(same)), "{same}");
        }
        assert!(!name.is(&Name::new("Zoe B. O'Made")));
        assert!(name.is_nearly(&Name::new("Zoe B. O'Made")));
        assert!(!name.is_nearly(&Name::new("Zoe")));
        assert!(!Name::new("").is(&Name::new("")));
    }

    #[test]
    fn ids_decide_before_names() {
        let student = |name: &str, id: Option<&str>| Student {
            name: name.into(),
            id: id.map(str::to_owned),
            ..Student::default()
        };
        let students = [
            student("Sam Twin", Some("0026")),
            student("Sam Twin", Some("27")),
            student("Samuel Twin", Some("26")),
            student("Twin, Sam", None),
        ];
        assert_eq!(first_mentions(&students), [0, 1, 0, 0]);
    }
}
