//! Perfect shuffles, against the handout and the arithmetic of a card's place.

use answer_key::shuffle::Deck;
use predicates::str::contains;
use proptest::prelude::*;

use crate::{answers, filter, seeded};

#[test]
fn matches_the_handout_byte_for_byte() {
    let handout = "\
0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, \
26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, \
50, 51
0, 26, 1, 27, 2, 28, 3, 29, 4, 30, 5, 31, 6, 32, 7, 33, 8, 34, 9, 35, 10, 36, 11, 37, 12, 38, \
13, 39, 14, 40, 15, 41, 16, 42, 17, 43, 18, 44, 19, 45, 20, 46, 21, 47, 22, 48, 23, 49, 24, 50, \
25, 51
13, 0, 39, 26, 14, 1, 40, 27, 15, 2, 41, 28, 16, 3, 42, 29, 17, 4, 43, 30, 18, 5, 44, 31, 19, 6, \
45, 32, 20, 7, 46, 33, 21, 8, 47, 34, 22, 9, 48, 35, 23, 10, 49, 36, 24, 11, 50, 37, 25, 12, 51, \
38
";
    assert_eq!(answers("perfect-shuffler", "o\ni\n"), handout);
}

#[test]
fn eight_outs_or_fifty_two_ins_restore_the_deck_and_no_fewer() {
    for (letter, period) in [("o\n", 8), ("i\n", 52)] {
        let output = answers("perfect-shuffler", letter.repeat(period));
        let decks: Vec<_> = output.lines().collect();
        assert_eq!(decks[period], decks[0]);
        assert!(!decks[1..period].contains(&decks[0]));
    }
}

#[test]
fn the_largest_deck_prints_whole_and_impossible_sizes_are_refused() {
    let cards: Vec<_> = (0..100_000).map(|card| card.to_string()).collect();
    filter("perfect-shuffler")
        .args(["--cards", "100000"])
        .write_stdin("")
        .assert()
        .success()
        .stdout(cards.join(", ") + "\n");
    for size in ["0", "7", "100002", "many"] {
        filter("perfect-shuffler")
            .args(["--cards", size])
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains("even number"));
    }
}

/// Where a shuffle puts the card that is at `place`, counted from 0.
fn place_after(place: usize, size: usize, is_in_shuffle: bool) -> usize {
    if is_in_shuffle {
        (2 * place + 1) % (size + 1)
    } else if place == size - 1 {
        place
    } else {
        2 * place % (size - 1)
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_shuffle_doubles_each_place(
        half in 2..200usize,
        shuffles in prop::collection::vec(any::<bool>(), 0..20),
    ) {
        let size = 2 * half;
        let mut deck = Deck::new((0..size).collect()).unwrap();
        let mut places: Vec<usize> = (0..size).collect();
        for is_in_shuffle in shuffles {
            if is_in_shuffle {
                deck.in_shuffle();
            } else {
                deck.out_shuffle();
            }
            for place in &mut places {
                *place = place_after(*place, size, is_in_shuffle);
            }
        }
        for (card, place) in places.into_iter().enumerate() {
            prop_assert_eq!(deck.cards()[place], card);
        }
    }
}
