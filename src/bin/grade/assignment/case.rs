//! One named input of an exercise.

use super::generate::Template;
use crate::model::Input;

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub input: Input,
    /// The assignment's files that it was made from.
    pub paths: Vec<String>,
    /// From a `.out` or `.ans` file.
    pub expected: Option<String>,
    /// What a generated case was made from.
    pub templates: Vec<Template>,
    /// The case is skipped while one of these fails.
    pub needs: Vec<Need>,
    /// Students are not shown its input or its output.
    pub hidden: bool,
    /// Passing it shows no work.
    pub trivial: bool,
    /// Students were given its answer.
    pub example: bool,
    /// What a test's own decorator says that it is worth.
    pub weight: Option<f64>,
}

/// Something that has to pass first, by its index in the exercise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    Check(usize),
    Case(usize),
}
