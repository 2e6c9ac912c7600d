//! Fractions, against Java's `BigDecimal` and the laws of arithmetic.

use answer_key::fraction::BigFraction;
use num_bigint::BigInt;
use predicates::str::contains;
use proptest::prelude::*;

use crate::{answers, filter, seeded};

const MODES: [&str; 8] = [
    "UP",
    "DOWN",
    "CEILING",
    "FLOOR",
    "HALF_UP",
    "HALF_DOWN",
    "HALF_EVEN",
    "UNNECESSARY",
];

/// Small fractions, many of which are ties at some scale, and a few long ones.
fn values_to_round() -> Vec<String> {
    let mut values = Vec::new();
    for numerator in (-130..=130).step_by(5) {
        for denominator in [1, 2, 3, 4, -8, 200] {
            values.push(format!("{numerator}/{denominator}"));
        }
    }
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..40 {
        values.push(format!("{}/{}", random.i128(..), random.u64(1..)));
    }
    values
}

fn javas_answers(input: &str) -> String {
    let oracle = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/filters/DecimalOracle.java"
    );
    // The run is too short for the optimizing compiler to repay its time.
    let run = assert_cmd::Command::new("java")
        .args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", oracle])
        .write_stdin(input)
        .assert()
        .success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn all_eight_rounding_modes_agree_with_java() {
    let mut input = String::new();
    for value in values_to_round() {
        for scale in [-2, -1, 0, 1, 2, 30] {
            for mode in MODES {
                input += &format!("decimal {value} {scale} {mode}\n");
            }
        }
    }
    let expected = javas_answers(&input);
    assert!(expected.lines().count() > 15_000);
    // Both skip the lines where UNNECESSARY is untrue, and those make the exit status 1.
    filter("big-fraction")
        .write_stdin(input)
        .assert()
        .code(1)
        .stdout(expected);
}

#[test]
fn the_longest_numbers_work_and_longer_ones_are_refused() {
    let nines = "9".repeat(20_000);
    assert_eq!(answers("big-fraction", format!("{nines}/{nines}")), "1/1\n");
    filter("big-fraction")
        .write_stdin(format!("{nines}9"))
        .assert()
        .code(1)
        .stderr(contains("20000 digits"));
}

#[test]
fn fractions_with_long_expansions_compare_without_recursion() {
    let mut smaller = BigInt::from(1);
    let mut larger = BigInt::from(1);
    for _ in 0..10_000 {
        smaller += &larger;
        std::mem::swap(&mut smaller, &mut larger);
    }
    let golden = BigFraction::new(larger.clone(), smaller.clone()).unwrap();
    assert_eq!(golden, golden.clone());
    // Ratios of neighbouring Fibonacci numbers go 1, 2, 3/2, 5/3. Counted from 0, every even one
    // is below the next.
    assert!(golden < BigFraction::new(smaller + &larger, larger).unwrap());
}

fn fractions() -> impl Strategy<Value = BigFraction> {
    let part = || prop_oneof![-9..9i128, any::<i128>()];
    (part(), part()).prop_filter_map("zero denominator", |(num, den)| BigFraction::new(num, den))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_field_laws_hold(a in fractions(), b in fractions(), c in fractions()) {
        let zero = BigFraction::from(0);
        let one = BigFraction::from(1);
        prop_assert_eq!(&a + &b, &b + &a);
        prop_assert_eq!(&a * &b, &b * &a);
        prop_assert_eq!(&(&a + &b) + &c, &a + &(&b + &c));
        prop_assert_eq!(&(&a * &b) * &c, &a * &(&b * &c));
        prop_assert_eq!(&a * &(&b + &c), &(&a * &b) + &(&a * &c));
        prop_assert_eq!(&a - &b, &a + &-&b);
        prop_assert_eq!(&(&a + &-&a), &zero);
        prop_assert_eq!(&(&a + &zero), &a);
        prop_assert_eq!(&(&a * &one), &a);
        prop_assert!(a.checked_div(&zero).is_none());
        if a != zero {
            let inverse = one.checked_div(&a).unwrap();
            prop_assert_eq!(&a * &inverse, one);
        }
    }

    #[test]
    fn a_common_factor_and_its_sign_cancel(a in fractions(), factor in any::<i64>()) {
        prop_assume!(factor != 0);
        let scaled = BigFraction::new(a.numerator() * factor, a.denominator() * factor).unwrap();
        prop_assert!(scaled.denominator() > &BigInt::from(0));
        prop_assert_eq!(scaled.to_string(), a.to_string());
    }
}
