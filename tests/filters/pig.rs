//! Pig's expected scores, against the handout and its recurrence.

use answer_key::fraction::BigFraction;
use answer_key::pig;
use predicates::str::contains;

use crate::{answers, filter};

/// The handout's recurrence, done plainly.
fn table(hold_at: usize) -> Vec<BigFraction> {
    let sixth = BigFraction::new(1, 6).unwrap();
    let mut e: Vec<_> = (0..hold_at as i64 + 6).map(BigFraction::from).collect();
    for t in (0..hold_at).rev() {
        let mut sum = BigFraction::from(0);
        for roll in 2..=6 {
            sum = &sum + &e[t + roll];
        }
        e[t] = &sum * &sixth;
    }
    e
}

#[test]
fn with_no_command_it_prints_the_handouts_sentence() {
    let sentence = "The expected score of a Pig turn holding at or above 100 \
        is approximately 1.036932 and exactly \
        838133061449206972214342104525152462563/808281277464764060643139600456536293376.\n";
    for input in ["", "# nothing\n\n", "100"] {
        assert_eq!(answers("pig-turn-math", input), sentence);
    }
}

#[test]
fn gives_the_handouts_examples() {
    assert!(answers("pig-turn-math", "3").ends_with("exactly 23/6.\n"));
    assert!(answers("pig-turn-math", "20").contains("approximately 8.141795 "));
}

#[test]
fn agrees_with_the_recurrence_in_fractions() {
    for hold_at in (0..=110).chain([501]) {
        let expected = table(hold_at as usize);
        assert_eq!(
            pig::expected_turn_score(hold_at),
            expected[0],
            "hold {hold_at}"
        );
        let rows: Vec<_> = (0..expected.len())
            .rev()
            .map(|total| (total as u64, expected[total].clone()))
            .collect();
        assert_eq!(
            pig::retrograde_table(hold_at).collect::<Vec<_>>(),
            rows,
            "hold {hold_at}"
        );
    }
}

#[test]
fn twenty_and_twenty_one_are_best() {
    let (holds, best) = pig::best_holds();
    assert_eq!(holds, [20, 21]);
    assert_eq!(best.to_string(), "492303203/60466176");
    assert!((22..300).all(|hold_at| pig::expected_turn_score(hold_at) < best));
}

#[test]
fn a_hold_value_past_its_limit_is_refused() {
    filter("pig-turn-math")
        .write_stdin("100001")
        .assert()
        .code(1)
        .stdout("")
        .stderr(contains("from 0 to 100000"));
    filter("pig-turn-math")
        .args(["--table", "10001"])
        .assert()
        .code(2)
        .stderr(contains("0..=10000"));
}
