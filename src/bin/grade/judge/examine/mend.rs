//! Stand-ins: a copy of the student's class with some members replaced by correct ones. What still
//! fails on that copy is a mistake of its own, and what no longer does was a consequence.

use std::collections::BTreeSet;

use crate::assignment::{Assignment, Exercise};
use crate::intake::{Source, Unit};
use crate::language::drivers;

/// The unit with these members of the exercise's class mended. `None` when it has no such class.
pub fn mended<'a>(
    unit: &Unit,
    assignment: &Assignment,
    exercise: &Exercise,
    members: impl Iterator<Item = &'a String>,
) -> Option<Unit> {
    let class = exercise.file.as_deref()?;
    let stand_ins = assignment.files.text(&drivers::stand_ins_path(class))?;
    let mut unit = unit.clone();
    let source = unit
        .sources
        .iter_mut()
        .find(|source| source.defines(class))?;
    *source = source.with_stand_ins(&stand_ins, class, members.collect::<BTreeSet<&String>>())?;
    // A stand-in may call the helper classes that lie among the instructor's drivers.
    let helpers = assignment
        .files
        .below("drivers")
        .into_iter()
        .map(|file| Source::driver(file.path, file.text));
    Some(unit.with_pool(helpers.collect()))
}
