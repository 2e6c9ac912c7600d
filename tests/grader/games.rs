//! The referee and `grade play`, on the games that take least time.

use crate::support::{PRACTICE, Place, assert_has, briefs, edit, practice_solution};

#[test]
fn the_referee_charges_a_broken_rule_and_nothing_else() {
    let fair = practice_solution("GameOf15");
    let boasts = edit(
        fair.clone(),
        "GameOf15",
        r#"myTurn ? "You win.""#,
        r#"!myTurn ? "You win.""#,
    );
    let results = Place::with_class([("fair", fair), ("boasts", boasts)]).run(PRACTICE);
    assert_eq!(briefs(results.of("fair"))[0], "perfect 7 []");
    assert_eq!(
        briefs(results.of("boasts"))[0].trim_end_matches(" review"),
        "errors 6 [names the winner]"
    );
}

#[test]
fn play_shows_both_games_of_two_programs() {
    let said = Place::new()
        .says("play game-of-15 'game-of-15 --strategy always-2' 'game-of-15 --strategy copy'");
    // Both always take 2, so whoever goes second takes the fifteenth chip.
    assert_has(
        &said,
        "  A takes 2. Chips left: 1.\n  B takes 1. Chips left: 0.\nB wins",
    );
    assert_has(
        &said,
        "  B takes 2. Chips left: 1.\n  A takes 1. Chips left: 0.\nA wins",
    );
}
