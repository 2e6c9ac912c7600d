//! The model solutions of the two bundled assignments.

use super::files::{Files, only, project, read_tree};

/// The briefs of a perfect submission to Homework 2.
pub const PERFECT: [&str; 3] = ["perfect 6 []", "perfect 8 []", "perfect 6 []"];

/// The arguments that grade the folder `class` as the design practice.
pub const PRACTICE: &str = "class --assignment design-practice";

/// Homework 2's model solution.
pub fn model() -> Files {
    read_tree(&project("fixtures/assignments/cs112-hw2/solution"))
}

/// The program of the design practice's model solution whose file has this in its name.
pub fn practice_solution(name: &str) -> Files {
    let folder = project("fixtures/assignments/design-practice/solution");
    only(read_tree(&folder), name)
}
