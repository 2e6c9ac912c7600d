//! A change that might put a program right.

use super::cost::COMMON;
use crate::syntax::Edit;

/// Some edits to one file that make sense only together. As a fix, it is one error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// In the order of the text. They do not overlap, and there is at least one.
    pub edits: Vec<Edit>,
    pub kind: ChangeKind,
    /// How unlikely it is to be what its author meant, from 1 to 9. `cost` names the ranks.
    pub cost: u8,
}

impl Change {
    /// Whether it mends a slip that every class makes several times.
    pub fn is_common(&self) -> bool {
        self.cost <= COMMON
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// An operator, a name, a number or a type, or a few such tokens.
    Token,
    /// An array that is surely used before it has its values, or its size, is given them.
    UnsetArray,
    /// A statement is added or moved, or the braces around it are.
    Statement,
    /// A statement, or a part of a condition, is taken out.
    Deletion,
    /// An expression or a statement of a solution's, with the student's names in it.
    Borrowed,
    /// Only the text of a string that is printed.
    Text,
    /// A method or a function is given the name that the solution has for it.
    Rename { written: String, wanted: String },
    /// A solution's version of this method or function, or a stand-in, replaces the student's.
    WholeMember(String),
    /// The same, where the student has none.
    MissingMember(String),
}
