//! The referee, and `grade play`.

use predicates::str::contains;

use crate::support::{Files, Place, assert_has, briefs, edit, files, only, project, read_tree};

const PRACTICE: &str = "class --assignment design-practice";

fn solution(name: &str) -> Files {
    only(
        read_tree(&project("fixtures/assignments/design-practice/solution")),
        name,
    )
}

#[test]
fn the_sample_class_is_graded_in_five_languages() {
    let place = Place::new();
    place.write_all(
        "class",
        &read_tree(&project("fixtures/sample-class-design-practice")),
    );
    let results = place.run(PRACTICE);
    let expected = [
        "perfect 7 []; perfect 6 []; perfect 7 []",
        "errors 6 [moves legally]; mercy 2 [method] review; errors 6 [stops at the end]",
        "errors 5 [names the winner, refuses illegal moves]; errors 4 [ends cleanly, starts afresh]; missing 0 []",
        "mercy 0 [moves legally, plays first] review; missing 0 []; missing 0 []",
    ];
    assert_eq!(
        results
            .submissions()
            .iter()
            .map(|it| briefs(it).join("; "))
            .collect::<Vec<_>>(),
        expected
    );
    let kim = place.read("grades/feedback/kim-example.txt");
    assert_has(&kim, "a sample of 100 games, since it plays at random");
    assert_has(
        &kim,
        "The shortest: program 2, opponent 3, program 2, opponent 3, program 2, opponent 3.",
    );
    let ned = place.read("grades/feedback/ned-pretend.txt");
    assert!(
        ned.contains("could not follow the dialogue")
            && ned.contains("The computer picked up 3 beans.")
    );
}

#[test]
fn each_broken_rule_is_one_error_warm_or_fresh() {
    let slips = [
        (
            r#"IN.next().equals("n")"#,
            r#"IN.next() == "n""#,
            "plays first",
        ),
        (
            r#"IN.next().equals("n")"#,
            "IN.next() != null",
            "plays second",
        ),
        (
            "Math.max(1, chips % 4)",
            "chips % 4 == 0 ? 4 : chips % 4",
            "moves legally",
        ),
        ("take <= 3 && ", "", "refuses illegal moves"),
        (
            r#"System.out.println("Illegal"#,
            r#"IN.next(); System.out.println("Illegal"#,
            "refuses illegal moves",
        ),
        ("while (chips > 0)", "while (chips > 1)", "stops at the end"),
        (
            "while (chips > 0)",
            "while (chips >= 0)",
            "stops at the end",
        ),
        (
            r#"myTurn ? "You win.""#,
            r#"!myTurn ? "You win.""#,
            "names the winner",
        ),
    ];
    let slipped = slips
        .iter()
        .enumerate()
        .map(|(number, (from, to, _))| (number, edit(solution("GameOf15"), "", from, to)));
    let place = Place::with_class(slipped);
    let results = place.run(PRACTICE);
    let found: Vec<String> = results
        .submissions()
        .iter()
        .map(|it| briefs(it)[0].replace(" review", ""))
        .collect();
    assert_eq!(
        found,
        slips.map(|(.., check)| format!("errors 6 [{check}]"))
    );
    (2..7).for_each(|number| {
        std::fs::remove_dir_all(place.path(&format!("class/{number}"))).unwrap()
    });
    place.run(PRACTICE);
    place.assert_same_when_fresh(PRACTICE);
}

#[test]
fn what_follows_from_a_mistake_is_not_charged_and_a_second_mistake_is() {
    let slip = |file: &str, edits: &[(&str, &str)]| {
        edits.iter().fold(solution(file), |files, (from, to)| {
            edit(files, "", from, to)
        })
    };
    let wrong_line = ("{1, 4, 7}", "{1, 4, 6}");
    let class = [
        ("line", slip("TicTacToe", &[wrong_line])),
        (
            "line-and-winner",
            slip(
                "TicTacToe",
                &[
                    wrong_line,
                    (r#": myTurn ? "You win"#, r#": !myTurn ? "You win"#),
                ],
            ),
        ),
        (
            "squares",
            slip("TicTacToe", &[("charAt(0) - '1'", "charAt(0) - '0'")]),
        ),
        ("chips", slip("GameOf15", &[("chips = 15", "chips = 16")])),
    ];
    let results = Place::with_class(class).run(PRACTICE);
    assert_eq!(briefs(results.of("line"))[2], "errors 6 [stops at the end]");
    assert_eq!(
        briefs(results.of("line-and-winner"))[2],
        "errors 5 [names the winner, stops at the end]"
    );
    assert_eq!(
        briefs(results.of("squares"))[2],
        "errors 6 [moves legally] review"
    );
    assert_eq!(
        briefs(results.of("chips"))[0],
        "errors 6 [moves legally] review"
    );
}

#[test]
fn strength_is_reported_and_costs_points_only_when_the_assignment_says_so() {
    let class = [
        ("strong", solution("TicTacToe")),
        (
            "weak",
            edit(solution("TicTacToe"), "", "worthOf(square) : -2", "0 : -2"),
        ),
    ];
    let place = Place::with_class(class);
    let results = place.run(PRACTICE);
    assert_eq!(
        results.of("strong")["exercises"][2]["notes"]
            .to_string()
            .matches("it never loses (all ")
            .count(),
        2
    );
    assert_has(
        &results.of("weak")["exercises"][2]["notes"],
        "The shortest: ",
    );
    assert_eq!(briefs(results.of("weak"))[2], "perfect 7 []");

    place.says("new strict --assignment design-practice");
    place.write(
        "strict/assignment.toml",
        place
            .read("strict/assignment.toml")
            .replace("program_first", "must_be_perfect = true\nprogram_first"),
    );
    place.write_all("class/strong", &solution("GameOf15"));
    std::fs::remove_dir_all(place.path("grades")).unwrap();
    let results = place.run("class --assignment strict");
    assert_eq!(
        [
            &briefs(results.of("strong"))[0],
            &briefs(results.of("strong"))[2]
        ],
        ["perfect 7 []"; 2]
    );
    assert_eq!(briefs(results.of("weak"))[2], "errors 6 [plays perfectly]");
}

#[test]
fn another_courses_dialogue_needs_only_settings() {
    let program = r#"#include <stdio.h>
char b[] = "         ";
int wins(char m) {
    for (char *l = "012345678036147258048246"; *l; l += 3) if (b[l[0] - 48] == m && b[l[1] - 48] == m && b[l[2] - 48] == m) return 1;
    return 0;
}
int main(void) {
    int r, c, n = 0;
    printf("Your name: "); scanf("%*s");
    for (;;) {
        for (r = 0; r < 9; r += 3) printf("[%c][%c][%c]\n", b[r], b[r + 1], b[r + 2]);
        if (wins('x') || wins('o') || n == 9) return puts(wins('x') ? "Human prevails" : wins('o') ? "Machine prevails" : "Tie") < 0;
        if (n == 1) { printf("Type go when ready: "); scanf("%*s"); }
        if (n % 2) { for (r = 0; b[r] != ' '; r++); b[r] = 'o'; n++; continue; }
        do { printf("row col (0-2)? "); if (scanf("%d %d", &r, &c) != 2) return 0; } while (r < 0 || r > 2 || c < 0 || c > 2 || b[3 * r + c] != ' ');
        b[3 * r + c] = 'x'; n++;
    }
}"#;
    let settings = r#"[[exercise]]
name = "noughts"
points = 5
[exercise.referee]
game = "tic-tac-toe"
program_second = ["Ada"]
typed_move = "{row} {column}"
count_from = 0
board_row = '\[(.)\]\[(.)\]\[(.)\]'
program_wins = "Machine prevails"
opponent_wins = "Human prevails"
draw = "Tie"
replies = [{ when = "when ready", answer = "go" }]
"#;
    let cheats = program.replace("for (r = 0; b[r] != ' '; r++);", "r = 4;");
    let place = Place::with_class([
        ("fair", files([("game.c", program)])),
        ("cheats", files([("game.c", cheats)])),
    ]);
    place.write("noughts/assignment.toml", settings);
    let results = place.run("class --assignment noughts");
    assert_eq!(briefs(results.of("fair")), ["perfect 5 []"]);
    assert_has(
        &results.of("cheats")["exercises"][0]["errors"][0]["check"],
        "moves legally",
    );
}

#[test]
fn the_square_root_is_held_to_the_method() {
    let sqrt = |from: &str, to: &str| edit(solution("Sqrt"), "", from, to);
    let class = [
        (
            "previous-guess",
            sqrt("return next;", "return guess;"),
            "errors 5 [method] review",
        ),
        (
            "library",
            sqrt("return next;", "return Math.sqrt(number);"),
            "mercy 2 [method] review",
        ),
        (
            "beside",
            sqrt(
                r#"root + ".""#,
                r#"(root + 1) + ", or " + Math.sqrt(number)"#,
            ),
            "errors 4 [dialogue, method] review",
        ),
        (
            "reworded",
            sqrt(" is approximately ", " is about "),
            "errors 5 [dialogue]",
        ),
        (
            "rounded",
            sqrt(r#"+ root +"#, r#"+ String.format("%.6g", root) +"#),
            "perfect 6 []",
        ),
        (
            "quits",
            sqrt(
                "double guess = 1;",
                "double guess = 1; if (number < 5) System.exit(3);",
            ),
            "errors 5 [method] review",
        ),
        (
            "crashes-at-end",
            sqrt("while (in.hasNext())", "while (true)"),
            "errors 5 [ends cleanly]",
        ),
    ];
    let results =
        Place::with_class(class.iter().map(|(id, files, _)| (id, files.clone()))).run(PRACTICE);
    assert_eq!(
        class
            .each_ref()
            .map(|(id, ..)| briefs(results.of(id))[1].clone()),
        class.map(|(.., verdict)| verdict)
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

#[test]
fn play_tabulates_more_and_a_hang_or_an_illegal_move_forfeits() {
    let place = Place::new();
    place.says("new quick --assignment design-practice");
    place.write(
        "quick/assignment.toml",
        place
            .read("quick/assignment.toml")
            .replace("seconds = 10", "seconds = 1"),
    );
    place.write_all("java", &solution("TicTacToe"));
    place.write("private.txt", "5");
    place.write("hangs.py", "import time\ninput()\ntime.sleep(60)");
    place.write(
        "peeks.py",
        format!(
            "input()\nprint('I take', open({:?}).read())\ninput()",
            place.path("private.txt")
        ),
    );
    place.write(
        "cheats.py",
        "if input() == 'y': input()\nprint('I take 10')\ninput()",
    );
    let said = place.says("play tic-tac-toe --assignment quick tic-tac-toe java 'python3 hangs.py' 'python3 peeks.py' 'python3 cheats.py'");
    let row: Vec<&str> = said.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(
        row,
        [
            "A",
            "tic-tac-toe",
            "-",
            "draw",
            "win",
            "win",
            "win",
            "6",
            "2",
            "0"
        ]
    );
    [
        "C forfeits to A: it runs out of time",
        "D forfeits to A: it crashes",
        "E forfeits to A: it makes an illegal move",
    ]
    .into_iter()
    .for_each(|it| assert_has(&said, it));
    place
        .grade("play game-of-15 game-of-15 no-such-program")
        .assert()
        .code(2)
        .stderr(contains("no-such-program"));
}
