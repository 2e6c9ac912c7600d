//! The numbers that may stand for an expected one. They are found by asking the judge, so that no
//! rule about tolerance or rounding is written a second time.

/// The least and the greatest number that `is_accepted`, which must hold of all between them too.
///
/// With a tolerance of 0.01, 200 gives 198 and 202. `None` when not even `expected` is accepted.
pub fn around(expected: f64, is_accepted: impl Fn(f64) -> bool) -> Option<[f64; 2]> {
    if !expected.is_finite() || !is_accepted(expected) {
        return None;
    }
    let furthest_towards = |infinity: f64| {
        let mut accepted = rank(expected);
        let mut refused = rank(infinity);
        while accepted.abs_diff(refused) > 1 {
            let middle = accepted.midpoint(refused);
            if is_accepted(with_rank(middle)) {
                accepted = middle;
            } else {
                refused = middle;
            }
        }
        with_rank(accepted)
    };
    Some([f64::NEG_INFINITY, f64::INFINITY].map(furthest_towards))
}

/// How many floating-point numbers away from zero it is. Halving that takes at most 64 steps.
fn rank(number: f64) -> i64 {
    let steps = number.abs().to_bits().cast_signed();
    if number < 0.0 { -steps } else { steps }
}

fn with_rank(rank: i64) -> f64 {
    let size = f64::from_bits(rank.unsigned_abs());
    if rank < 0 { -size } else { size }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_are_exact_and_finite() {
        let is_inside = |number| (-0.5..=2.0).contains(&number);
        assert_eq!(around(1.0, is_inside), Some([-0.5, 2.0]));
        assert_eq!(around(3.0, is_inside), None);
        assert_eq!(around(0.1, |number| number == 0.1), Some([0.1, 0.1]));
        assert_eq!(around(-7.0, |_| true), Some([f64::MIN, f64::MAX]));
    }
}
