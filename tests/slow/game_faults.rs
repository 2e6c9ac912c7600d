//! Games and roots that are unusual, or wrong in ways that are easy to miss.

use crate::support::{
    PRACTICE, Place, assert_has, assert_lacks, briefs, files, project, read_tree,
};

/// A correct game, which still has to be started.
const GAME: &str = r#"
import random
def play(chips, my_turn):
    print(chips, "chips")
    while chips:
        if my_turn:
            taken = chips % 4 or 1
            print("I take", taken)
        else:
            taken = int(input("Your move: "))
            if taken < 1 or taken > 3 or taken > chips:
                continue
        chips -= taken
        my_turn = not my_turn
        print(chips, "chips")
    print("You win" if my_turn else "I win")
"#;
const ASKS: &str = "play(15, input('Go first? ') == 'n')";

const PATTERNS: &str = r"
announces = 'I take (\d+)'
prompt = 'Your move'
program_wins = 'I win'
opponent_wins = 'You win'
";

/// Gives the verdict and the feedback.
fn referee(program: &str, settings: &str) -> (String, String) {
    let place = Place::with_class([("ada", files([("game.py", program)]))]);
    let head = "[[exercise]]\nname = 'game'\npoints = 7\n[exercise.referee]\ngame = 'game-of-15'";
    place.write("lab/assignment.toml", format!("{head}\n{settings}"));
    let results = place.run("class --assignment lab");
    let verdict = briefs(results.of("ada")).remove(0);
    (verdict, place.read("grades/feedback/ada.txt"))
}

#[test]
fn a_question_a_coin_and_a_new_game_cost_nothing() {
    let by_lot = format!("program_first = []\nprogram_second = []{PATTERNS}");
    let by_answer = format!("program_first = ['n']\nprogram_second = ['y']{PATTERNS}");
    let starts = [
        ("play(15, int(input('1: you start, 2: I start ')) == 2)", ""),
        // Nothing in this names chance.
        ("import os; play(15, os.getrandom(1)[0] < 128)", &by_lot),
        (
            "first = input('Go first? ') == 'n'\nwhile True: play(15, first); print('New game')",
            &by_answer,
        ),
    ];
    for (start, settings) in starts {
        let (verdict, _) = referee(&(GAME.replace("import random", "") + start), settings);
        assert_eq!(verdict, "perfect 7 []", "{start}");
    }
}

#[test]
fn other_rules_are_named_unless_they_are_set() {
    let last_loses = (GAME.replace("chips % 4", "(chips - 1) % 4"))
        .replace("if my_turn else", "if not my_turn else");
    let games = [
        (format!("{GAME}play(21, False)"), "pile = 21"),
        (last_loses + "play(15, False)", "last_loses = true"),
    ];
    let settings = format!("program_second = []{PATTERNS}");
    for (program, rule) in games {
        let (verdict, feedback) = referee(&program, &settings);
        assert_eq!(verdict, "errors 6 [moves legally] review");
        assert_has(feedback, "plays another game");
        assert_eq!(
            referee(&program, &format!("{settings}{rule}")).0,
            "perfect 7 []"
        );
    }
}

#[test]
fn playing_on_or_spinning_at_the_end_of_input_is_an_error() {
    let plays_on =
        format!("{GAME}play(15, False)\nwhile True: input('Your move: '); print('I take 1')");
    let (verdict, _) = referee(&plays_on, &format!("program_second = []{PATTERNS}"));
    assert_eq!(verdict, "errors 6 [stops at the end]");

    let reads = "taken = int(input(\"Your move: \"))";
    let spins = GAME.replace(
        reads,
        &format!("try: {reads}\n            except Exception: continue"),
    );
    let place = Place::with_class([("ada", files([("game_of_15.py", spins + ASKS)]))]);
    let verdict = briefs(place.run(PRACTICE).of("ada")).remove(0);
    assert_eq!(verdict, "errors 6 [stops at the end of input]");
}

#[test]
fn a_crash_that_stops_most_games_is_mended_or_reviewed() {
    let checks = "            if taken < 1";
    let crashes = GAME.replace(
        checks,
        &format!("            name = {{1: 'one', 2: 'two'}}[taken]\n{checks}"),
    );
    let (verdict, feedback) = referee(&(crashes + ASKS), "");
    assert!(verdict.starts_with("errors 6"), "{verdict}");
    assert_has(feedback, "Look at line 11 of game.py");
}

#[test]
fn hiding_an_illegal_move_is_no_fix() {
    let greedy = GAME
        .replace("chips % 4 or 1", "random.choice([1, 2, 3])")
        .replace("while chips:", "while chips > 0:");
    let quiet_at_the_end =
        greedy.replace("        print(chips,", "        if chips > 0: print(chips,");
    let (verdict, feedback) = referee(&(quiet_at_the_end + ASKS), "");
    assert_eq!(verdict, "errors 6 [moves legally]");
    assert_lacks(feedback, "Look at line 8");
}

/// Grades one file that has to play one side only. Gives the verdict and the feedback.
fn one_sided(name: &str, program: &str, settings: &str) -> (String, String) {
    let place = Place::with_class([("ada", files([(name, program)]))]);
    let head = "[[exercise]]\nname = 'game'\npoints = 7\n[exercise.referee]\nboth_sides = false";
    place.write("lab/assignment.toml", format!("{head}\n{settings}"));
    let verdict = briefs(place.run("class --assignment lab").of("ada")).remove(0);
    (verdict, place.read("grades/feedback/ada.txt"))
}

/// A correct tic-tac-toe. It opens, takes the last free square, and signs off in a player's mark.
const STARS: &str = r#"#include <stdio.h>
char b[] = ".........";
int line(int at, int step) { return b[at] != '.' && b[at] == b[at + step] && b[at] == b[at + 2 * step]; }
int won(void) {
    for (int i = 0; i < 3; i++) if (line(3 * i, 1) || line(i, 3)) return 1;
    return line(0, 4) || line(2, 2);
}
int main(void) {
    int turn, row, column;
    for (turn = 0; turn < 9 && !won(); turn++) {
        int at = 8;
        if (turn % 2 == 0) while (b[at] != '.') at--;
        else do {
            printf("Row and column (1-3): ");
            if (scanf("%d %d", &row, &column) != 2) return 0;
            at = 3 * (row - 1) + column - 1;
        } while (row < 1 || row > 3 || column < 1 || column > 3 || b[at] != '.');
        b[at] = "@*"[turn % 2];
        for (int i = 0; i < 9; i += 3) printf("%c | %c | %c\n", b[i], b[i + 1], b[i + 2]);
    }
    puts(!won() ? "It is a draw." : turn % 2 ? "I win." : "You win.");
    puts("*********************\n*********** Goodbye *\n*********************");
}
"#;

#[test]
fn a_banner_is_no_board_and_a_loss_is_told_as_it_is_typed() {
    let (verdict, feedback) = one_sided("stars.c", STARS, "game = 'tic-tac-toe'");
    assert_eq!(verdict, "perfect 7 []");
    assert_has(feedback, "The shortest: program 3 3, opponent ");
}

#[test]
fn a_crash_that_keeps_a_game_from_being_followed_is_shown() {
    let program = "\
rows = [['-', '-', '-'], ['-', '-', '-'], ['-', '-', '-']]
while True:
    row, column = map(int, input('Your row and column (1-3)? ').split())
    if rows[row][column] == '-':
        rows[row - 1][column - 1] = 'X'
    for squares in rows:
        print(*squares)
";
    let (verdict, feedback) = one_sided("rows.py", program, "game = 'tic-tac-toe'");
    assert_eq!(verdict, "perfect 7 [] review");
    assert_has(&feedback, "crashes with IndexError at rows.py:4");
    assert_has(&feedback, "> 3 2\n  The crash:");
    assert_lacks(&feedback, "no mistake");
}

#[test]
fn a_few_hundred_games_are_all_played_and_the_file_keeps_its_name() {
    // There are four rounds, and the opponent has four moves in each.
    let program = r#"#include <stdio.h>
int main(void) {
    int chips = 20, taken;
    while (chips > 0) {
        printf("%d chips. Your move: ", chips);
        if (scanf("%d", &taken) != 1) return 0;
        if (taken < 1) continue;
        printf("I take %d.\n", 5 - taken);
        chips -= 5;
    }
    puts("I win.");
}
"#;
    let settings = "game = 'game-of-15'\npile = 20\nmost = 4";
    let (verdict, feedback) = one_sided("4 chips.c", program, settings);
    assert_eq!(verdict, "errors 6 [refuses illegal moves]");
    assert_has(&feedback, "it always wins (all 256 possible games)");
    assert_has(&feedback, "Run `cc '4 chips.c' -lm`");
}

#[test]
fn a_root_that_refuses_large_tolerances_is_not_said_to_answer_nothing() {
    // The refusal is on one line, since a fix to its test or to its body would be as true.
    let program = "\
number = float(input('Number? '))
tolerance = float(input('Tolerance? '))
while tolerance >= 1: tolerance = float(input('Below one, please: '))
old, new = 1, (1 + number) / 2
while abs(new - old) > tolerance:
    old, new = new, (new + number / new) / 2
print('Root:', new)
";
    let place = Place::with_class([("ada", files([("babylonian_sqrt.py", program)]))]);
    assert_eq!(briefs(place.run(PRACTICE).of("ada"))[1], "perfect 6 []");

    // This one has tolerances above 1, and fixes the wording.
    place.write_all(
        "lab",
        &read_tree(&project("fixtures/format-1/design-practice")),
    );
    place.says("run class --assignment lab --out strict");
    let feedback = place.read("strict/feedback/ada.txt");
    assert_has(&feedback, "Look at line 3 of babylonian_sqrt.py");
    assert_lacks(feedback, "no answer");
}

#[test]
fn one_wrong_constant_that_breaks_several_rules_is_one_error() {
    let program = r#"
import random
YOURS = "X"
MINE = "X"
cells = list("123456789")
def has_three(mark):
    rows = [cells[0:3], cells[3:6], cells[6:9], cells[0::3], cells[1::3], cells[2::3], cells[0::4], cells[2:7:2]]
    return [mark] * 3 in rows
def free():
    return [i for i in range(9) if cells[i] not in (YOURS, MINE)]
def draw():
    for i in (0, 3, 6):
        print(" | ".join(cells[i:i + 3]))
    print()
my_turn = input("Do you go first? ") == "n"
draw()
while free() and not has_three(YOURS) and not has_three(MINE):
    if my_turn:
        cells[random.choice(free())] = "O"
    else:
        place = int(input("Your square: ")) - 1
        if place not in free():
            continue
        cells[place] = "X"
    my_turn = not my_turn
    draw()
print("You win" if has_three(YOURS) else "I win" if has_three(MINE) else "A draw")
"#;
    let place = Place::with_class([("ada", files([("tic_tac_toe.py", program)]))]);
    let results = place.run(PRACTICE);
    let errors = &results.of("ada")["exercises"][2]["errors"];
    assert_eq!(errors.as_array().unwrap().len(), 1, "{errors:#}");
    assert_eq!(errors[0]["fix"][0]["after"], "MINE = \"O\"");
}
