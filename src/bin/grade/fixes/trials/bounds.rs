//! The range of the cases' data. Where there is much of it, the handout most likely promises that range,
//! as for a grid of 0s and 1s. A probe outside it would show a right program to be wrong.

use std::ops::RangeInclusive;

use crate::text::regex;

/// Fewer say little about what else may come.
const LEAST_NUMBERS: usize = 20;

pub struct Bounds(Option<RangeInclusive<f64>>);

impl Bounds {
    pub fn of(cases: &[String]) -> Self {
        let mut data = Vec::from_iter(cases.iter().flat_map(|text| data_in(text)));
        data.sort_by(f64::total_cmp);
        Self((data.len() >= LEAST_NUMBERS).then(|| data[0]..=data[data.len() - 1]))
    }

    pub fn allow(&self, probe: &str) -> bool {
        let range = self.0.as_ref();
        range.is_none_or(|range| data_in(probe).all(|number| range.contains(&number)))
    }
}

/// The numbers after the first row of them, which often gives only sizes.
fn data_in(text: &str) -> impl Iterator<Item = f64> {
    let rows = regex!(r"-?\b\d[-\d., \t]*").find_iter(text).skip(1);
    let pieces = rows.flat_map(|row| row.as_str().split([',', ' ', '\t']));
    pieces.filter_map(|piece| piece.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_numbers_show_their_range_whatever_the_sizes_are() {
        let allowed = |rows: usize| {
            let bounds = Bounds::of(&[format!("{rows} 4\n{}", "1 0 0 1\n".repeat(rows))]);
            ["7 2\n1 0\n", "1 2\n2 0\n"].map(|probe| bounds.allow(probe))
        };
        assert_eq!(allowed(5), [true, false]);
        assert_eq!(allowed(1), [true, true]);
    }
}
