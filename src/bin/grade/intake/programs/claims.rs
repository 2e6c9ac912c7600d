//! One file is one exercise's, unless the assignment asks each of them for something in it.

use std::cmp::Reverse;

use super::source::Source;
use super::unit::Unit;
use crate::assignment::{Assignment, Exercise};
use crate::intake::file_names::{name_key, stems};

/// Whether a file's name has an exercise's in it, and not only as a part of another's.
/// `my_sum_squares.py` has `sum-squares`, and so has no `sum`.
pub fn hints_at(source: &Source, exercise: &Exercise, assignment: &Assignment) -> bool {
    let wanted = wanted_key(exercise);
    let mut name = name_key(stems(&source.path)[0]);
    for other in assignment.exercises.iter().map(wanted_key) {
        if other.len() > wanted.len() && other.contains(&wanted) {
            name = name.replace(&other, " ");
        }
    }
    name.contains(&wanted)
}

fn wanted_key(exercise: &Exercise) -> String {
    name_key(exercise.file.as_deref().unwrap_or_default())
}

/// Leaves each file with the exercise that has the best claim to it. Gives the files for which
/// that was a guess, and without which an exercise is missing. `solution` has the solution's files,
/// if cases call into them.
pub fn settle(
    copies: &mut [Vec<Unit>],
    assignment: &Assignment,
    solution: &[Source],
) -> Vec<String> {
    let mut lost = Vec::new();
    for (index, own) in copies.iter().enumerate() {
        for unit in own {
            let file = &unit.sources[0];
            let is_named = |index: usize| file.is_named_for(&assignment.exercises[index]);
            let weakness = |index: usize, unit: &Unit| {
                let is_hinted = hints_at(file, &assignment.exercises[index], assignment);
                let asked = Reverse(asked_of(unit).len());
                (!is_named(index), asked, !is_hinted, index)
            };
            let is_shared_by_design = |other: usize| {
                let (own, other) = (&assignment.exercises[index], &assignment.exercises[other]);
                let has_own_solution = solution.iter().any(|file| hints_at(file, own, assignment));
                wanted_key(own) == wanted_key(other)
                    || (!asked_of(unit).is_empty() && !has_own_solution)
            };
            for (other, rivals) in copies.iter().enumerate() {
                if let Some(rival) = rivals
                    .iter()
                    .find(|rival| rival.sources[0].path == file.path)
                    && weakness(other, rival) < weakness(index, unit)
                    && !is_named(index)
                    && !is_shared_by_design(other)
                    && (asked_of(unit).is_empty() || asked_of(unit) == asked_of(rival))
                {
                    lost.push((index, file.path.clone(), is_named(other)));
                }
            }
        }
    }
    let mut guessed = Vec::new();
    for (index, path, is_sure) in lost {
        copies[index].retain(|unit| unit.sources[0].path != path);
        if !is_sure && copies[index].is_empty() && !guessed.contains(&path) {
            guessed.push(path);
        }
    }
    guessed
}

/// The functions and classes that an exercise's callers want, and that its own file defines.
fn asked_of(unit: &Unit) -> Vec<&String> {
    let needs = unit.needs.iter();
    needs
        .filter(|name| unit.sources[0].has_definition(name))
        .collect()
}
