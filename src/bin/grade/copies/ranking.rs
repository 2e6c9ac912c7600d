//! Ranks pairs of submissions by the fingerprints that they share.
//!
//! Students who solve one small problem write much of it alike by chance. So the more of the class
//! has a fingerprint, the less it weighs, and one that most have weighs nothing.

use std::collections::HashMap;

/// A pair with a smaller share is not listed.
const LEAST_SHARE: f64 = 0.25;

/// A pair with less code than this is measured as if it had this much, since a few lines that are
/// the same show nothing. It is about two lines that only those two have.
const LEAST_WEIGHT: f64 = 13.0;

/// Two submissions, by their indexes.
pub struct Pair {
    pub a: usize,
    pub b: usize,
    /// The weight of what they have in common, over the mean of their own weights.
    pub share: f64,
    common_weight: f64,
}

pub struct Ranking<'a> {
    /// Each submission's distinct fingerprints.
    class: &'a [Vec<u64>],
    /// The submissions that have each fingerprint, in their order.
    holders: HashMap<u64, Vec<u32>>,
}

impl<'a> Ranking<'a> {
    pub fn new(class: &'a [Vec<u64>]) -> Self {
        let mut holders: HashMap<u64, Vec<u32>> = HashMap::new();
        for (index, hashes) in (0..).zip(class) {
            for &hash in hashes {
                holders.entry(hash).or_default().push(index);
            }
        }
        // Two are never most of a class, or a class of three could have no copy.
        holders.retain(|_, holders| holders.len() <= (class.len() / 2).max(2));
        Self { class, holders }
    }

    /// Whether these two both have it, and most of the class does not.
    pub fn is_shared(&self, hash: u64, pair: &Pair) -> bool {
        let holders = self.holders_of(hash);
        holders.contains(&(pair.a as u32)) && holders.contains(&(pair.b as u32))
    }

    fn holders_of(&self, hash: u64) -> &[u32] {
        self.holders.get(&hash).map_or(&[], Vec::as_slice)
    }

    /// The most alike first.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut own_weights = Vec::new();
        let mut pairs = Vec::new();
        for (b, hashes) in self.class.iter().enumerate() {
            let mut own_weight = 0.0;
            // With each submission before this one.
            let mut common_weights = vec![0.0; b];
            for &hash in hashes {
                let holders = self.holders_of(hash);
                let weight = weight(holders.len());
                own_weight += weight;
                for &a in &holders[..holders.partition_point(|&a| (a as usize) < b)] {
                    common_weights[a as usize] += weight;
                }
            }
            own_weights.push(own_weight);
            for (a, common_weight) in common_weights.into_iter().enumerate() {
                let share =
                    common_weight / f64::midpoint(own_weights[a], own_weight).max(LEAST_WEIGHT);
                if share >= LEAST_SHARE {
                    pairs.push(Pair {
                        a,
                        b,
                        share,
                        common_weight,
                    });
                }
            }
        }
        pairs.sort_by(|one, other| {
            let by_share = other.share.total_cmp(&one.share);
            by_share.then(other.common_weight.total_cmp(&one.common_weight))
        });
        pairs
    }
}

fn weight(holders: usize) -> f64 {
    match holders {
        0 => 0.0,
        // What only one has is often padding, or the seam where code was moved.
        1 => 0.5,
        more => 1.0 / ((more - 1) as f64).sqrt(),
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    /// Each submission has the fingerprints that all have, and those of its own two ranges.
    fn ranked(class: &[[Range<u64>; 2]]) -> Vec<String> {
        let hashes = |[one, other]: [Range<u64>; 2]| (9000..9500).chain(one).chain(other).collect();
        let class = Vec::from_iter(class.iter().cloned().map(hashes));
        let pairs = Ranking::new(&class).pairs();
        let shown = |pair: &Pair| format!("{} {} {:.2}", pair.a, pair.b, pair.share);
        pairs.iter().map(shown).collect()
    }

    #[test]
    fn what_most_have_is_left_out_and_a_few_lines_are_not_a_whole_copy() {
        let class = [
            [0..50, 50..100],
            [100..150, 150..200],
            [0..50, 200..250],
            [100..150, 150..200],
            [300..302, 0..0],
            [300..302, 0..0],
        ];
        assert_eq!(ranked(&class), ["1 3 1.00", "0 2 0.67"]);
    }

    #[test]
    fn what_only_two_have_weighs_more_than_what_several_have() {
        let mut class = vec![[0..50, 100..150], [0..50, 150..200]];
        class.extend((3..6).map(|own| [50..100, own * 100..own * 100 + 50]));
        class.push([0..0, 0..0]);
        assert_eq!(
            ranked(&class),
            ["0 1 0.67", "2 3 0.59", "2 4 0.59", "3 4 0.59"]
        );
    }
}
