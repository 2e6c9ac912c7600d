use answer_key::fraction::BigFraction;
use num_bigint::BigInt;
use predicates::str::contains;
use proptest::prelude::*;

use crate::{answers, filter, seeded};

#[test]
fn all_eight_rounding_modes_agree_with_java() {
    let mut random = fastrand::Rng::with_seed(8);
    let small = (-26..=26)
        .flat_map(|numerator| [1, 2, 3, 4, -8, 200].map(|den| format!("{}/{den}", numerator * 5)));
    let huge = (0..40).map(|_| format!("{}/{}", random.i128(..), random.u64(1..)));
    let mut input = String::new();
    for value in small.chain(huge) {
        for scale in [-2, -1, 0, 1, 2, 30] {
            for mode in [
                "UP",
                "DOWN",
                "CEILING",
                "FLOOR",
                "HALF_UP",
                "HALF_DOWN",
                "HALF_EVEN",
                "UNNECESSARY",
            ] {
                input += &format!("decimal {value} {scale} {mode}\n");
            }
        }
    }
    let oracle = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/filters/DecimalOracle.java"
    );
    let java = assert_cmd::Command::new("java")
        .arg(oracle)
        .write_stdin(input.clone())
        .assert()
        .success();
    let expected = String::from_utf8(java.get_output().stdout.clone()).unwrap();
    assert!(expected.lines().count() > 15_000);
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
    let (mut a, mut b) = (BigInt::from(1), BigInt::from(1));
    for _ in 0..10_000 {
        (a, b) = (b.clone(), a + b);
    }
    let golden = BigFraction::new(b.clone(), a.clone()).unwrap();
    assert_eq!(golden, golden.clone());
    // Ratios of neighbouring Fibonacci numbers go 1, 2, 3/2, 5/3: every even one is below the next.
    assert!(golden < BigFraction::new(a + &b, b).unwrap());
}

fn fractions() -> impl Strategy<Value = BigFraction> {
    let part = || prop_oneof![-9..9i128, any::<i128>()];
    (part(), part()).prop_filter_map("zero denominator", |(num, den)| BigFraction::new(num, den))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_field_laws_hold(a in fractions(), b in fractions(), c in fractions()) {
        let (zero, one) = (BigFraction::from(0), BigFraction::from(1));
        prop_assert_eq!(&a + &b, &b + &a);
        prop_assert_eq!(&a * &b, &b * &a);
        prop_assert_eq!(&(&a + &b) + &c, &a + &(&b + &c));
        prop_assert_eq!(&(&a * &b) * &c, &a * &(&b * &c));
        prop_assert_eq!(&a * &(&b + &c), &(&a * &b) + &(&a * &c));
        prop_assert_eq!(&a - &b, &a + &-&b);
        prop_assert_eq!(&(&a + &-&a), &zero);
        prop_assert_eq!(&(&a + &zero), &a);
        prop_assert_eq!(&(&a * &one), &a);
        prop_assert_eq!(one.checked_div(&a).map(|inverse| &a * &inverse), (a != zero).then_some(one));
    }

    #[test]
    fn a_common_factor_and_its_sign_cancel(a in fractions(), factor in any::<i64>().prop_filter("zero", |n| *n != 0)) {
        let scaled = BigFraction::new(a.numerator() * factor, a.denominator() * factor).unwrap();
        prop_assert!(scaled.denominator() > &BigInt::from(0));
        prop_assert_eq!(scaled.to_string(), a.to_string());
    }
}
