//! How alike two short rows of tokens or letters are.

use similar::{Algorithm, DiffOp, capture_diff_slices};

/// The length of the longest row that is in both, in order.
pub fn in_common(first: &[u8], second: &[u8]) -> usize {
    let mut count = 0;
    for step in capture_diff_slices(Algorithm::RawMyers, first, second) {
        if let DiffOp::Equal { len, .. } = step {
            count += len;
        }
    }
    count
}

/// From 0 for nothing in common to 100 for the same.
pub fn likeness(first: &[u8], second: &[u8]) -> usize {
    (200 * in_common(first, second))
        .checked_div(first.len() + second.len())
        .unwrap_or(100)
}

/// A token as an item of a row. Two long tokens may share one, which only blurs a ranking.
pub fn item(token: &str) -> u8 {
    match token.as_bytes() {
        [only] => *only,
        bytes => {
            bytes
                .iter()
                .fold(0_u8, |sum, byte| sum.wrapping_mul(31).wrapping_add(*byte))
                | 128
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_common_keeps_its_order() {
        assert_eq!(in_common(b"ABCBDAB", b"BDCABA"), 4);
        assert_eq!(in_common(b"abc", b"cba"), 1);
        assert_eq!(likeness(b"", b"x"), 0);
        assert_eq!(likeness(b"same", b"same"), 100);
    }
}
