//! The fifth step: which changes are one error. It runs nothing, and is told how each patch does.
//!
//! A change is an error of its own if it shows by itself. Two changes that only work together make up
//! for one mistake, which no single change on offer mends.

use std::time::{Duration, Instant};

use anyhow::Result;
use similar::{Algorithm, DiffTag};

use super::survey::Level;
use crate::text::regex;

/// Only outputs far larger than any case's take this long to compare.
const LONGEST_COMPARISON: Duration = Duration::from_secs(5);

/// How far one run is from passing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distance {
    level: Level,
    /// How many words, numbers, signs and spaces are missing or too many. A crash has the most.
    pieces: usize,
}

impl Distance {
    /// `answer` is absent after a crash.
    pub fn new(level: Level, expected: &str, answer: Option<&str>) -> Self {
        let pieces = match answer {
            _ if level == Level::Right => 0,
            Some(answer) => differing_pieces(expected, answer),
            None => usize::MAX,
        };
        Self { level, pieces }
    }

    fn is_worse_than(self, other: Self) -> bool {
        self.level < other.level || (self.level == other.level && self.pieces > other.pieces)
    }
}

fn differing_pieces(expected: &str, answer: &str) -> usize {
    let [old, new] = [expected, answer].map(|text| {
        let found = regex!(r"-?[\w.]+|(?s:.)").find_iter(text.trim_end());
        Vec::from_iter(found.map(|piece| piece.as_str()))
    });
    let deadline = Some(Instant::now() + LONGEST_COMPARISON);
    let mut count = 0;
    for step in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
        if step.tag() != DiffTag::Equal {
            count += step.old_range().len() + step.new_range().len();
        }
    }
    count
}

/// Sorts a part's `count` changes into errors, by their indexes. `distances` says how each of the
/// part's tests goes with some of the changes, and is `None` where those do not compile.
pub fn group(
    count: usize,
    mut distances: impl FnMut(&[usize]) -> Result<Option<Vec<Distance>>>,
) -> Result<Vec<Vec<usize>>> {
    let start = distances(&[])?.unwrap_or_default();
    let mut does_harm = Vec::new();
    for change in 0..count {
        let alone = distances(&[change])?;
        does_harm.push(alone.is_none_or(|alone| is_better(&start, &alone)));
    }
    let mut errors: Vec<Vec<usize>> = Vec::new();
    let (mut left, mut now) = (Vec::from_iter(0..count), start);
    // One mistake may hide another, so each is tried with those that have shown already.
    'chain: loop {
        for place in 0..left.len() {
            let made = [errors.concat(), vec![left[place]]].concat();
            if !does_harm[left[place]]
                && let Some(next) = distances(&made)?.filter(|next| is_better(next, &now))
            {
                errors.push(vec![left.remove(place)]);
                now = next;
                continue 'chain;
            }
        }
        break;
    }
    // Changes that only work together may hide one more mistake, which shows once they are made.
    let mut hidden = Vec::new();
    for change in left.clone().into_iter().filter(|&it| !does_harm[it]) {
        let others = Vec::from_iter(left.iter().copied().filter(|&it| it != change));
        let made = [errors.concat(), others.clone()].concat();
        if others.len() > 1 && distances(&made)?.is_some_and(|it| is_better(&it, &now)) {
            hidden.push(vec![change]);
            left = others;
        }
    }
    match errors.last_mut() {
        // What only does harm by itself makes up for another change.
        Some(last) if left.iter().all(|&change| does_harm[change]) => last.extend(left),
        _ => errors.push(left),
    }
    errors.extend(hidden);
    Ok(errors)
}

/// Some test is nearer to passing, and none is further from it.
fn is_better(one: &[Distance], other: &[Distance]) -> bool {
    let pairs = || one.iter().zip(other);
    pairs().any(|(one, other)| other.is_worse_than(*one))
        && !pairs().any(|(one, other)| one.is_worse_than(*other))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The errors of a program that should print `1 2`, and prints this with some of two changes.
    fn errors(neither: &str, first: &str, second: &str) -> Vec<Vec<usize>> {
        let distances = |made: &[usize]| {
            let answer = match made {
                [] => neither,
                [0] => first,
                [1] => second,
                _ => return Ok(Some(vec![Distance::new(Level::Right, "", None)])),
            };
            let answer = Some(answer).filter(|it| *it != "crash");
            Ok(Some(vec![Distance::new(Level::Wrong, "1 2", answer)]))
        };
        group(2, distances).unwrap()
    }

    #[test]
    fn changes_that_each_put_something_right_are_two_errors() {
        assert_eq!(errors("8 9", "1 9", "8 2"), [[0], [1]]);
    }

    #[test]
    fn a_mistake_behind_another_is_an_error_too() {
        assert_eq!(errors("crash", "crash", "8 2"), [[1], [0]]);
    }

    #[test]
    fn changes_that_only_work_together_are_one() {
        assert_eq!(errors("1 9", "1 7", "1 5"), [[0, 1]]);
    }

    #[test]
    fn a_mistake_behind_two_changes_that_work_together_is_an_error_too() {
        let distances = |made: &[usize]| {
            let answer = match made.contains(&1) && made.contains(&2) {
                true if made.contains(&0) => "1 2",
                true => "1 9",
                false => "8 9",
            };
            Ok(Some(vec![Distance::new(Level::Wrong, "1 2", Some(answer))]))
        };
        assert_eq!(group(3, distances).unwrap(), [vec![1, 2], vec![0]]);
    }

    #[test]
    fn a_change_that_only_makes_up_for_another_is_no_error() {
        assert_eq!(errors("8 9", "1 2 !", "8 9 ?"), [[0, 1]]);
    }
}
