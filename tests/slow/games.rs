//! The referee on every rule and every line of play, and a tournament with `grade play`.

use std::fs;

use crate::support::{
    Files, PRACTICE, Place, assert_has, briefs, edit, files, first_error, only, practice_solution,
    project, read_tree,
};

/// A program of the model solution, with each text replaced by the one beside it.
fn slipped(program: &str, edits: &[(&str, &str)]) -> Files {
    let mut files = practice_solution(program);
    for (from, to) in edits {
        files = edit(files, program, from, to);
    }
    files
}

#[test]
fn the_sample_class_is_graded_in_five_languages() {
    let place = Place::new();
    let class = read_tree(&project("fixtures/sample-class-design-practice"));
    place.write_all("class", &class);
    let mut found = Vec::new();
    for submission in place.run(PRACTICE).submissions() {
        found.push(briefs(submission).join("; "));
    }
    let expected = [
        "perfect 7 []; perfect 6 []; perfect 7 []",
        "errors 6 [moves legally]; errors 5 [method] review; errors 6 [stops at the end]",
        "errors 5 [names the winner, refuses illegal moves]; \
         errors 4 [ends cleanly, starts afresh] review; missing 0 []",
        "errors 6 [refuses illegal moves]; missing 0 []; missing 0 []",
    ];
    assert_eq!(found, expected);
    let kim = place.read("grades/feedback/kim-example.txt");
    assert_has(&kim, "a sample of 100 games, since it uses chance");
    assert_has(
        &kim,
        "The shortest: program 2, opponent 3, program 2, opponent 3, program 2, opponent 3.",
    );
    let ned = place.read("grades/feedback/ned-pretend.txt");
    assert_has(&ned, "illegal move change or end the game");
}

#[test]
fn a_program_gets_its_errors_counted_without_the_solutions_language() {
    let folder = project("fixtures/sample-class-design-practice/lou-sample");
    let place = Place::with_class([("lou", only(read_tree(&folder), "sqrt"))]);
    assert_eq!(
        briefs(place.run(PRACTICE).of("lou"))[1],
        "errors 5 [method] review"
    );
}

/// A change to the Game of 15, and the one check that it fails.
struct BrokenRule {
    from: &'static str,
    to: &'static str,
    check: &'static str,
}

const BROKEN_RULES: [BrokenRule; 8] = [
    BrokenRule {
        from: r#"IN.next().equals("n")"#,
        to: r#"IN.next() == "n""#,
        check: "plays first",
    },
    BrokenRule {
        from: r#"IN.next().equals("n")"#,
        to: "IN.next() != null",
        check: "plays second",
    },
    BrokenRule {
        from: "Math.max(1, chips % 4)",
        to: "chips % 4 == 0 ? 4 : chips % 4",
        check: "moves legally",
    },
    BrokenRule {
        from: "take <= 3 && ",
        to: "",
        check: "refuses illegal moves",
    },
    BrokenRule {
        from: r#"System.out.println("Illegal"#,
        to: r#"IN.next(); System.out.println("Illegal"#,
        check: "refuses illegal moves",
    },
    BrokenRule {
        from: "while (chips > 0)",
        to: "while (chips > 1)",
        check: "stops at the end",
    },
    BrokenRule {
        from: "while (chips > 0)",
        to: "while (chips >= 0)",
        check: "stops at the end",
    },
    BrokenRule {
        from: r#"myTurn ? "You win.""#,
        to: r#"!myTurn ? "You win.""#,
        check: "names the winner",
    },
];

#[test]
fn each_broken_rule_is_one_error_warm_or_fresh() {
    let place = Place::new();
    for (number, rule) in BROKEN_RULES.iter().enumerate() {
        let program = slipped("GameOf15", &[(rule.from, rule.to)]);
        place.write_all(&format!("class/{number}"), &program);
    }
    let results = place.run(PRACTICE);
    for (number, rule) in BROKEN_RULES.iter().enumerate() {
        let found = &briefs(results.of(&number.to_string()))[0];
        let expected = format!("errors 6 [{}]", rule.check);
        assert_eq!(found.trim_end_matches(" review"), expected, "{number}");
    }

    // A new JVM for every game is slow, so three of the programs stand for the rest.
    for number in 2..7 {
        fs::remove_dir_all(place.path(&format!("class/{number}"))).unwrap();
    }
    place.run(PRACTICE);
    place.assert_same_when_fresh(PRACTICE);
}

#[test]
fn what_follows_from_a_mistake_is_not_charged_and_a_second_mistake_is() {
    let wrong_line = ("{1, 4, 7}", "{1, 4, 6}");
    let wrong_winner = (r#": myTurn ? "You win"#, r#": !myTurn ? "You win"#);
    let wrong_squares = ("charAt(0) - '1'", "charAt(0) - '0'");
    let place = Place::with_class([
        ("line", slipped("TicTacToe", &[wrong_line])),
        ("both", slipped("TicTacToe", &[wrong_line, wrong_winner])),
        ("squares", slipped("TicTacToe", &[wrong_squares])),
        (
            "chips",
            slipped("GameOf15", &[("chips = 15", "chips = 16")]),
        ),
    ]);
    let results = place.run(PRACTICE);
    assert_eq!(briefs(results.of("line"))[2], "errors 6 [stops at the end]");
    assert_eq!(
        briefs(results.of("both"))[2],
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
    let weak = slipped("TicTacToe", &[("worthOf(square) : -2", "0 : -2")]);
    let place = Place::with_class([("strong", practice_solution("TicTacToe")), ("weak", weak)]);
    let results = place.run(PRACTICE);
    let notes = |id: &str| results.of(id)["exercises"][2]["notes"].to_string();
    assert_eq!(notes("strong").matches("it never loses (all ").count(), 2);
    assert_has(notes("weak"), "The shortest: ");
    assert_eq!(briefs(results.of("weak"))[2], "perfect 7 []");

    place.says("new strict --assignment design-practice");
    place.replace(
        "strict/assignment.toml",
        "end_of_input",
        "must_be_perfect = true\nend_of_input",
    );
    place.write_all("class/strong", &practice_solution("GameOf15"));
    fs::remove_dir_all(place.path("grades")).unwrap();
    let results = place.run("class --assignment strict");
    assert_eq!(briefs(results.of("strong"))[0], "perfect 7 []");
    assert_eq!(briefs(results.of("strong"))[2], "perfect 7 []");
    assert_eq!(briefs(results.of("weak"))[2], "errors 6 [plays perfectly]");
}

#[test]
fn another_courses_dialogue_needs_only_settings() {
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
    let fair = files([("game.c", include_str!("noughts.c"))]);
    let cheats = edit(fair.clone(), "game.c", "[first_free_square()]", "[4]");
    let place = Place::with_class([("fair", fair), ("cheats", cheats)]);
    place.write("noughts/assignment.toml", settings);
    let results = place.run("class --assignment noughts");
    assert_eq!(briefs(results.of("fair")), ["perfect 5 []"]);
    assert_eq!(first_error(results.of("cheats"))["check"], "moves legally");
}

/// A change to the square root, and the verdict that it gets.
struct SquareRoot {
    id: &'static str,
    from: &'static str,
    to: &'static str,
    verdict: &'static str,
}

const SQUARE_ROOTS: [SquareRoot; 7] = [
    SquareRoot {
        id: "previous-guess",
        from: "return next;",
        to: "return guess;",
        verdict: "errors 5 [method]",
    },
    SquareRoot {
        id: "library",
        from: "return next;",
        to: "return Math.sqrt(number);",
        verdict: "errors 5 [method]",
    },
    SquareRoot {
        id: "beside",
        from: r#"root + ".""#,
        to: r#"(root + 1) + ", or " + Math.sqrt(number)"#,
        verdict: "errors 5 [method]",
    },
    SquareRoot {
        id: "reworded",
        from: " is approximately ",
        to: " is about ",
        verdict: "perfect 6 []",
    },
    SquareRoot {
        id: "rounded",
        from: "+ root +",
        to: r#"+ String.format("%.6g", root) +"#,
        verdict: "perfect 6 []",
    },
    SquareRoot {
        id: "quits",
        from: "double guess = 1;",
        to: "double guess = 1; if (number < 5) System.exit(3);",
        verdict: "errors 5 [method]",
    },
    SquareRoot {
        id: "crashes-at-end",
        from: "while (in.hasNext())",
        to: "while (true)",
        verdict: "errors 5 [ends cleanly]",
    },
];

#[test]
fn the_square_root_is_held_to_the_method() {
    let class = SQUARE_ROOTS.map(|root| (root.id, slipped("Sqrt", &[(root.from, root.to)])));
    let results = Place::with_class(class).run(PRACTICE);
    let found = SQUARE_ROOTS.map(|root| briefs(results.of(root.id))[1].clone());
    assert_eq!(found, SQUARE_ROOTS.map(|root| root.verdict));
}

#[test]
fn play_tabulates_more_and_a_hang_or_an_illegal_move_forfeits() {
    let place = Place::new();
    place.says("new quick --assignment design-practice");
    place.replace("quick/assignment.toml", "seconds = 10", "seconds = 1");
    place.write_all("java", &practice_solution("TicTacToe"));
    place.write("hangs.py", "import time\ninput()\ntime.sleep(60)");
    place.write("private.txt", "5");
    let private = place.path("private.txt");
    place.write(
        "peeks.py",
        format!("input()\nprint('I take', open({private:?}).read())\ninput()"),
    );
    place.write(
        "cheats.py",
        "if input() == 'y': input()\nprint('I take 10')\ninput()",
    );
    let said = place.says(
        "play tic-tac-toe --assignment quick tic-tac-toe java \
         'python3 hangs.py' 'python3 peeks.py' 'python3 cheats.py'",
    );
    let row: Vec<&str> = said.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row.join(" "), "A tic-tac-toe - draw win win win 6 2 0");
    assert_has(&said, "C forfeits to A: it runs out of time");
    assert_has(&said, "D forfeits to A: it crashes");
    assert_has(&said, "E forfeits to A: it makes an illegal move");
    place.assert_refuses(
        "play game-of-15 game-of-15 no-such-program",
        "no-such-program",
    );
}
