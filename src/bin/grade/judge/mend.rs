//! Stand-ins: a copy of the student's class with some members replaced by correct ones. What still
//! fails on that copy is a mistake of its own, and what no longer does was a consequence.

use std::collections::BTreeSet;

use crate::assignment::{Assignment, Exercise};
use crate::intake::{Source, Unit};
use crate::language;
use crate::language::JAVA;

/// The unit with these members of the exercise's class mended. `None` when it has no such class.
pub fn mended<'a>(
    unit: &Unit,
    assignment: &Assignment,
    exercise: &Exercise,
    members: impl Iterator<Item = &'a String>,
) -> Option<Unit> {
    let class = exercise.file.as_deref()?;
    let stand_ins = assignment.files.text(&format!("stand-ins/{class}.java"))?;
    let mut unit = unit.clone();
    let source = unit
        .sources
        .iter_mut()
        .find(|it| it.language == JAVA && it.provides.iter().any(|name| name == class))?;
    for member in members.collect::<BTreeSet<&String>>() {
        source.text = language::replace_member(&source.text, &stand_ins, class, member)?;
    }
    let helpers = assignment
        .files
        .below("drivers")
        .into_iter()
        .map(|file| Source::java(file.path, file.text));
    Some(unit.with_pool(helpers.collect()))
}
