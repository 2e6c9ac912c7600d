//! How alike two short rows of tokens or letters are.

/// Rows are compared by this many of their first items, which is the bits in a `u128`.
const MOST_ITEMS: usize = 128;

/// The length of the longest row that is in both, in order.
///
/// This is the bit-parallel method of Crochemore and others, since it runs for every pair of a
/// student's expression and a solution's.
pub fn in_common(first: &[u8], second: &[u8]) -> usize {
    let mut places = [0_u128; 256];
    for (index, &item) in first.iter().take(MOST_ITEMS).enumerate() {
        places[usize::from(item)] |= 1 << index;
    }
    let mut unmatched = u128::MAX;
    for &item in second {
        let matched = unmatched & places[usize::from(item)];
        unmatched = unmatched.wrapping_add(matched) | (unmatched - matched);
    }
    unmatched.count_zeros() as usize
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
