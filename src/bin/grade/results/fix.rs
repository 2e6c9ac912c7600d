//! What puts a mistake right: a change to the student's own code that was run and seen to work.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Some whole lines of a file, before and after a change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    /// By the path with which it was handed in.
    pub file: String,
    /// The first of the lines, counted from 1.
    pub line: usize,
    /// Empty when lines are only added. They then go in front of `line`.
    pub before: String,
    /// Empty when the lines are deleted.
    pub after: String,
}

impl Fix {
    /// The lines in which two texts of a file differ.
    pub fn between(file: &str, before: &str, after: &str) -> Vec<Self> {
        let [mut old, mut new] = [before, after].map(|text| Vec::from_iter(text.lines()));
        // A diff would let a line that has become blank slide past the blank lines below it.
        let mut ends = old.iter().rev().zip(new.iter().rev());
        let same_at_end = ends.position(|(one, other)| one != other);
        if let Some(same) = same_at_end.filter(|_| old.len() == new.len()) {
            old.truncate(old.len() - same);
            new.truncate(new.len() - same);
        }
        let mut fixes = Vec::new();
        for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
            if operation.tag() != DiffTag::Equal {
                fixes.push(Self {
                    file: file.to_owned(),
                    line: operation.old_range().start + 1,
                    before: old[operation.old_range()].join("\n"),
                    after: new[operation.new_range()].join("\n"),
                });
            }
        }
        fixes
    }
}

/// What kind of thing a mistake turned out to be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// No fix was found.
    #[default]
    Unknown,
    /// Every value is right. Prompts, labels, separators or the format of numbers are not.
    Wording,
    /// The output is right, and the exit status is not.
    ExitStatus,
    /// The same, because `main` is declared `void`.
    VoidMain,
    /// A small change puts it right.
    Slip,
    /// A method or a function has nearly the name that it should have.
    Misspelt { written: String, wanted: String },
    /// This method or function has an empty body, or only gives a constant or throws.
    Unwritten(String),
    /// The program has no such method or function.
    MissingMember(String),
    /// No small change was found, but it works with a correct version of this method or function.
    WrongMember(String),
}

impl Cause {
    /// Whether a whole method or function is at fault, and no line of it.
    pub fn is_of_member(&self) -> bool {
        self.is_left_out() || matches!(self, Self::WrongMember(_))
    }

    pub fn is_left_out(&self) -> bool {
        matches!(self, Self::Unwritten(_) | Self::MissingMember(_))
    }
}

/// The part of a program in which a mistake lies, and that part's share of the exercise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaultyPart {
    /// Absent for the program as a whole.
    pub function: Option<String>,
    /// How many of the exercise's cases test it.
    pub cases: usize,
    /// How many of those get a wrong answer, and not only wrong wording.
    pub failing: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn briefs(before: &str, after: &str) -> Vec<String> {
        let brief = |fix: &Fix| format!("{}: {}>{}", fix.line, fix.before, fix.after);
        Fix::between("a.py", before, after)
            .iter()
            .map(brief)
            .collect()
    }

    #[test]
    fn a_fix_has_whole_lines_and_the_number_of_the_first() {
        let fixes = briefs("a\nb\nc\nd\n", "a\nB\nc\nnew\nd\n");
        assert_eq!(fixes, ["2: b>B", "4: >new"]);
    }

    #[test]
    fn a_line_that_is_emptied_among_blank_ones_is_the_only_one_named() {
        assert_eq!(briefs("a\n\nb\n\nc\n", "a\n\n\n\nc\n"), ["3: b>"]);
    }
}
