//! The Babylonian square root, against the notes' example and the processor's own root.

use answer_key::sqrt::steps;
use proptest::prelude::*;

use crate::{answers, seeded};

#[test]
fn the_notes_example_on_one_line_or_two() {
    let expected =
        "Number:\nTolerance:\nThe square root of 2 is approximately 1.4142135623746899.\nNumber:\n";
    for input in ["2\n.0001\n", "2 .0001", "2.0, 1E-4"] {
        assert_eq!(answers("babylonian-sqrt", input), expected);
    }
}

#[test]
fn a_loose_tolerance_stops_early() {
    let averages: Vec<_> = steps(9.0, 2.0)
        .unwrap()
        .iter()
        .map(|step| step.average)
        .collect();
    assert_eq!(averages, [5.0, 3.4]);
    assert_eq!(
        steps(9.0, 4.0).unwrap().len(),
        1,
        "a difference equal to the tolerance is within it"
    );
}

#[test]
fn impossible_questions_have_no_answer() {
    for (number, tolerance) in [
        (-1.0, 1.0),
        (f64::NAN, 1.0),
        (f64::INFINITY, 1.0),
        (2.0, 0.0),
        (2.0, f64::NAN),
    ] {
        assert_eq!(steps(number, tolerance), None);
    }
}

fn doubles() -> impl Strategy<Value = f64> {
    let edges = prop::sample::select(vec![5e-324, f64::MIN_POSITIVE, 1.0, f64::MAX]);
    prop_oneof![edges, (1..=f64::MAX.to_bits()).prop_map(f64::from_bits)]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn ends_near_the_root_on_every_input(
        number in prop_oneof![Just(0.0), doubles()],
        tolerance in doubles(),
    ) {
        let steps = steps(number, tolerance).unwrap();
        // At worst the guess is halved from 1 down to the smallest double.
        prop_assert!(steps.len() <= 1075);

        let root = number.sqrt();
        let error = (steps.last().unwrap().average - root).abs();
        prop_assert!(error.is_finite());
        let rounding = (4.0 * root + error) * f64::EPSILON;
        prop_assert!(error - rounding <= tolerance, "off by {error}");
    }
}
