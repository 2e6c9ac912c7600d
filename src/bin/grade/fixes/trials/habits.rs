//! What the numbers of all the cases have in common. The handout most likely promises it, so a probe
//! that departs from it would show a right program to be wrong.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::text::regex;

/// So many numbers would hardly all go one way by chance.
const LEAST_STEPS: usize = 5;
/// So many show the range that the handout allows, as in a grid of 0s and 1s.
const LEAST_NUMBERS: usize = 20;

pub struct Habits {
    /// The lists that are sorted in every case, as the two ends of an interval are. Each has its index,
    /// and the way in which its numbers go.
    sorted: Vec<(usize, Ordering)>,
    /// Of the numbers after the first list, which often gives only sizes.
    range: Option<RangeInclusive<f64>>,
}

impl Habits {
    pub fn of(cases: &[String]) -> Self {
        let cases = Vec::from_iter(cases.iter().map(|text| lists_in(text)));
        let mut sorted = Vec::new();
        for index in 0..cases.iter().map(Vec::len).max().unwrap_or_default() {
            let lists = Vec::from_iter(cases.iter().filter_map(|lists| lists.get(index)));
            for way in [Ordering::Less, Ordering::Greater] {
                let count = |way| lists.iter().map(|list| steps(list, way)).sum::<usize>();
                if count(way) >= LEAST_STEPS && count(way.reverse()) == 0 {
                    sorted.push((index, way));
                }
            }
        }
        let mut data = Vec::from_iter(cases.iter().flat_map(|lists| after_the_first(lists)));
        data.sort_by(f64::total_cmp);
        let range = (data.len() >= LEAST_NUMBERS).then(|| data[0]..=data[data.len() - 1]);
        Self { sorted, range }
    }

    pub fn are_kept_by(&self, probe: &str) -> bool {
        let lists = lists_in(probe);
        let is_sorted = |&(index, way): &(usize, Ordering)| {
            let list = lists.get(index);
            list.is_none_or(|list| steps(list, way.reverse()) == 0)
        };
        let is_in_range = |number| self.range.as_ref().is_none_or(|it| it.contains(&number));
        self.sorted.iter().all(is_sorted) && after_the_first(&lists).all(is_in_range)
    }
}

/// The runs of numbers with only spaces or commas between them.
fn lists_in(text: &str) -> Vec<Vec<f64>> {
    let mut lists = Vec::new();
    for run in regex!(r"-?\b\d[-\d., \t]*").find_iter(text) {
        let pieces = run.as_str().split([',', ' ', '\t']);
        lists.push(pieces.filter_map(|piece| piece.parse().ok()).collect());
    }
    lists
}

/// How many of a list's numbers compare so with the next.
fn steps(list: &[f64], way: Ordering) -> usize {
    let pairs = list.windows(2);
    pairs.filter(|it| it[0].total_cmp(&it[1]) == way).count()
}

fn after_the_first(lists: &[Vec<f64>]) -> impl Iterator<Item = f64> {
    lists.iter().skip(1).flatten().copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(cases: &[&str], probes: [&str; 2]) -> [bool; 2] {
        let habits = Habits::of(&Vec::from_iter(cases.iter().map(|it| it.to_string())));
        probes.map(|probe| habits.are_kept_by(probe))
    }

    #[test]
    fn a_list_that_is_always_sorted_stays_so() {
        let probes = ["find(9, [-4, 2, 2])", "find(0, [2, -4])"];
        let cases = ["find(3, [1, 5, 8, 9])", "find(7, [-2, 0, 6])"];
        assert_eq!(kept(&cases, probes), [true, false]);
        assert_eq!(kept(&cases[..1], probes), [true, true]);
        let falling = ["find(3, [9, 7, 6, 4, 2, 1])"];
        assert_eq!(kept(&falling, probes), [false, true]);
        let with_an_unsorted = [cases[0], cases[1], "find(1, [2, 1])"];
        assert_eq!(kept(&with_an_unsorted, probes), [true, true]);
    }

    #[test]
    fn many_numbers_show_their_range_whatever_the_sizes_are() {
        let grid = format!("5 4\n{}", "1 0 0 1\n".repeat(5));
        let probes = ["7 2\n1 0\n", "1 2\n2 0\n"];
        assert_eq!(kept(&[&grid], probes), [true, false]);
        assert_eq!(kept(&["1 2\n1 0\n"], probes), [true, true]);
    }
}
