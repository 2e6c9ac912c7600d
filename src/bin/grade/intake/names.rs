//! When two spellings of a name or an id are one person's.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::results::Student;

/// Words that the names of groups usually have.
const GROUP_WORDS: [&str; 9] = [
    "group", "team", "pair", "gruppe", "groupe", "grupo", "gruppo", "groep", "equipe",
];
/// What course systems call a student whose name is hidden.
const ANONYMOUS_WORDS: [&str; 3] = ["participant", "teilnehmer", "anon"];

/// A name's words, without case, accents, order or punctuation.
pub struct Name {
    pub words: BTreeSet<String>,
    /// Of all the words together, including one that comes twice.
    length: usize,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let mut plain: String = name.nfkd().collect();
        plain.retain(|character| !is_combining_mark(character) && !"'’".contains(character));
        let plain = plain.to_lowercase();
        let words = plain.split(|character: char| !character.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        Self {
            length: words.concat().len(),
            words: words.into_iter().map(str::to_owned).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn is(&self, other: &Self) -> bool {
        !self.words.is_empty()
            && (self.words == other.words || self.runs_together(other) || other.runs_together(self))
    }

    /// Whether this is the other name without its spaces, as Canvas writes it: `exampleada`.
    fn runs_together(&self, other: &Self) -> bool {
        let has_part = |part: &String| self.words.iter().any(|word| word.contains(part));
        self.words.len() <= other.words.len()
            && self.length == other.length
            && other.words.iter().all(has_part)
    }

    /// The same, or nearly so.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.is(other) || self.is_nearly(other)
    }

    /// The same except for a middle name or an initial.
    pub fn is_nearly(&self, other: &Self) -> bool {
        self.words.len().min(other.words.len()) >= 2
            && (self.words.is_subset(&other.words) || other.words.is_subset(&self.words))
    }

    /// Enough alike to be a nickname or a slip, given that an id agrees.
    pub fn could_be(&self, other: &Self) -> bool {
        if self.words.is_empty() || other.words.is_empty() {
            return true;
        }
        self.words.iter().any(|word| {
            other
                .words
                .iter()
                .any(|other_word| overlap(word, other_word))
        })
    }

    /// Not `Participant`, `anon`, `Group A` or a login.
    pub fn is_personal(&self) -> bool {
        self.words.len() >= 2 && !self.is_anonymous() && !self.is_like_a_groups()
    }

    pub fn is_anonymous(&self) -> bool {
        ANONYMOUS_WORDS
            .iter()
            .any(|word| self.words.contains(*word))
    }

    /// Such as `Team Elm`, `Lab 3B` or, from Canvas, `teamelm`.
    pub fn is_like_a_groups(&self) -> bool {
        let is_run_together = self.words.len() == 1;
        self.words.iter().any(|word| {
            let is_in_word = |part: &&str| {
                word == part
                    || (is_run_together && (word.starts_with(part) || word.ends_with(part)))
            };
            word.contains(char::is_numeric) || GROUP_WORDS.iter().any(is_in_word)
        })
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
    id_key: Option<String>,
    name: Name,
}

impl<'a> Identity<'a> {
    fn new(student: &'a Student) -> Self {
        Self {
            student,
            id_key: student.id.as_deref().map(id_key),
            name: Name::new(&student.name),
        }
    }

    fn is(&self, other: &Self) -> bool {
        self.is_by_more_than_name(other)
            .unwrap_or_else(|| self.name.agrees_with(&other.name))
    }

    /// The roster decides for those on it. Then come ids, accounts and addresses. Absent when
    /// there are only names to compare.
    fn is_by_more_than_name(&self, other: &Self) -> Option<bool> {
        let (own, theirs) = (self.student, other.student);
        if own.unknown != theirs.unknown {
            return Some(false);
        }
        if own.roster_index.is_some() || theirs.roster_index.is_some() {
            return Some(own.roster_index == theirs.roster_index);
        }
        if let (Some(id), Some(other_id)) = (&own.id, &theirs.id) {
            if id.trim_start_matches('0') == other_id.trim_start_matches('0') {
                return Some(true);
            }
            // `ab123` and `AB123` may be one student's or two's.
            let has_no_name = self.name.is_empty() || other.name.is_empty();
            let names_fit = has_no_name || self.name.agrees_with(&other.name);
            return Some(self.id_key == other.id_key && names_fit);
        }
        if own.account.is_some() && theirs.account.is_some() {
            return Some(own.account == theirs.account);
        }
        Some(
            own.email
                .as_ref()?
                .eq_ignore_ascii_case(theirs.email.as_ref()?),
        )
    }
}

pub fn same_student(a: &Student, b: &Student) -> bool {
    Identity::new(a).is(&Identity::new(b))
}

pub fn are_one_person(students: &[&Student]) -> bool {
    let firsts = first_mentions(students.iter().copied());
    firsts.iter().all(|&first| first == 0)
}

/// For each student, the index of the first in the list who is the same person.
pub fn first_mentions<'a>(students: impl IntoIterator<Item = &'a Student>) -> Vec<usize> {
    let identities: Vec<Identity> = students.into_iter().map(Identity::new).collect();
    let mut firsts: Vec<usize> = Vec::new();
    for (index, identity) in identities.iter().enumerate() {
        let earlier = || identities.iter().zip(&firsts);
        // A name alone fits each of two namesakes, and must not make one person of them.
        let is_someone_else = |person: usize| {
            earlier().any(|(known, &first)| {
                first == person && known.is_by_more_than_name(identity) == Some(false)
            })
        };
        let same = earlier().find(|&(known, &first)| known.is(identity) && !is_someone_else(first));
        let first = same.map_or(index, |(_, &first)| first);
        firsts.push(first);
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
        assert!(Name::new("Li Li").is(&Name::new("lili")));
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
            student("Ada Example", Some("ab123")),
            student("Bea Example", Some("AB123")),
            student("Ada Example", Some("AB-123")),
        ];
        assert_eq!(first_mentions(&students), [0, 1, 0, 0, 4, 5, 4]);
    }

    #[test]
    fn namesakes_with_different_addresses_stay_apart() {
        let sams = [
            None,
            Some("a@example.edu"),
            Some("b@example.edu"),
            Some("B@example.edu"),
        ];
        let sams = sams.map(|email| Student {
            name: "Sam Twin".into(),
            email: email.map(str::to_owned),
            ..Student::default()
        });
        assert_eq!(first_mentions(&sams), [0, 0, 2, 2]);
    }
}
