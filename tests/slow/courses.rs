//! What courses bring: libraries, free prompts, notebooks, chains of classes, and menus.

use std::process::Command;

use crate::kit;
use crate::support::{Files, Place, assert_has, assert_lacks, briefs, edit, files, points};

const ONE: &str = "[[exercise]]\nname = 'lab'\npoints = 10\n";

fn with_lab(class: &[(&str, Files)], lab: &Files) -> Place {
    let place = Place::with_class(class.iter().cloned());
    place.write_all("lab", lab);
    place
}

fn feedback(place: &Place, id: &str) -> String {
    place.read(&format!("grades/feedback/{id}.txt"))
}

const STAIRS: &str = "size = 0\nwhile not 1 <= size <= 8:\n    size = int(input('Size: '))\n\
                      for row in range(1, size + 1):\n    print(' ' * (size - row) + '#' * row)\n";

const STAIRS_IN_C: &str = r#"#include <stdio.h>
int main(void) {
    int size;
    puts("Welcome to the stairs!");
    printf("How many steps? ");
    while (scanf("%d", &size) == 1 && (size < 1 || size > 8)) printf("No.\nTry 1 to 8: ");
    for (int row = 1; row <= size; row++) {
        for (int column = 0; column < size; column++) putchar(column < size - row ? ' ' : '#');
        putchar('\n');
    }
}
"#;

const STAIRS_IN_JAVA: &str = r##"public class Lab {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int size = 0;
        while (size < 1 || size > 8) {
            System.out.println("Give a size");
            size = in.nextInt();
        }
        for (int row = 1; row <= size; row++) System.out.println(" ".repeat(size - row) + "#".repeat(row));
    }
}
"##;

#[test]
fn any_prompt_will_do_and_bad_input_is_refused_by_asking_again_also_in_the_kit() {
    let python = files([("lab.py", STAIRS.replace("Size: ", "> "))]);
    let (c, java) = (
        files([("lab.c", STAIRS_IN_C)]),
        files([("Lab.java", STAIRS_IN_JAVA)]),
    );
    let class = [
        ("python", python.clone()),
        ("c", c.clone()),
        ("java", java.clone()),
        ("takes-9", edit(c, "lab", "size > 8", "size > 9")),
        ("java-takes-9", edit(java, "Lab", "size > 8", "size > 9")),
        ("refuses-8", edit(python, "lab", "<= 8", "< 8")),
    ];
    let lab = files([
        (
            "assignment.toml",
            &*format!("{ONE}compare = {{ ignore_prompts = true }}"),
        ),
        ("solution/lab.py", STAIRS),
        ("cases/three.in", "3\n"),
        ("cases/eight.in", "8\n"),
        ("cases/again.in", "0\n9\n2\n"),
    ]);
    let place = with_lab(&class, &lab);
    let results = place.run("class --assignment lab");
    let scores = class
        .each_ref()
        .map(|(id, _)| briefs(results.of(id)).concat());
    let (perfect, again) = ("perfect 10 []", "errors 9 [again]");
    assert_eq!(
        scores,
        [perfect, perfect, perfect, again, again, "errors 9 [eight]"]
    );
    assert_has(
        feedback(&place, "refuses-8"),
        "asks for more input after the last line",
    );
    assert_lacks(feedback(&place, "takes-9"), "Size:");
    assert_has(
        feedback(&place, "takes-9"),
        "The answer (without the prompts before typed lines), expected (-) and actual (+):\n    -  #\n    - ##\n",
    );

    let exported = kit::export(&place, "lab");
    for (id, work) in &class {
        let outcome = kit::run(&exported, work, kit::command_for(work));
        assert_eq!(
            outcome.passes,
            points(results.of(id)) == 10.0,
            "{id}: {}",
            outcome.text
        );
    }
    place.write("lab/cases/three.out", "#\n");
    place.assert_refuses(
        "run class --assignment lab",
        "`ignore_prompts` learns the prompts by running solution/",
    );
}

#[test]
fn verify_warns_of_a_value_in_a_prompt_that_nothing_checks() {
    let adds =
        "total = 0\nwhile n := int(input(f'Sum {total}. Next? ')):\n    total += n\nprint('Bye')\n";
    let settings = format!("{ONE}compare = {{ ignore_prompts = true }}");
    let lab = files([
        ("assignment.toml", &*settings),
        ("solution/lab.py", adds),
        ("cases/a.in", "4\n0\n"),
        ("cases/b.in", "7\n0\n"),
    ]);
    let place = with_lab(&[], &lab);
    assert_has(
        place.says("verify lab"),
        "with \"Sum 4. Next?\" in one case, and with \"Sum 7. Next?\" in another",
    );
    place.replace("lab/solution/lab.py", ". Next", "\\nNext");
    assert_lacks(place.says("verify lab"), "Warning");
}

#[test]
fn a_method_that_lacks_const_and_one_that_is_missing_are_each_said_once() {
    let bag = "class Bag {\n  int n = 0;\npublic:\n  int size() const { return n; }\n  \
               void put(int more) { n += more; }\n};\n";
    let unfinished = "class Bag {\n  int n = 0;\npublic:\n  int size() { return n; }\n};\n";
    let settings = format!("[rubric]\nby = 'tests'\n{ONE}");
    let lab = files([
        ("assignment.toml", &*settings),
        ("solution/lab.cpp", bag),
        ("cases/empty.call", "const Bag b{}; cout << b.size();"),
        ("cases/fresh.call", "Bag b; cout << b.size() + 1;"),
        ("cases/one.call", "Bag b; b.put(1); cout << b.size();"),
        ("cases/two.call", "Bag b; b.put(2); cout << b.size();"),
    ]);
    let place = with_lab(&[("ada", files([("lab.cpp", unfinished)]))], &lab);
    assert_eq!(points(place.run("class --assignment lab").of("ada")), 2.5);
    let feedback = feedback(&place, "ada");
    assert_has(&feedback, "2 errors; 1 of 4 cases passed");
    assert_has(
        &feedback,
        "calls `Bag::size` on a `const` object, but that method is not `const`",
    );
    assert_has(
        &feedback,
        "Error 2: 2 tests fail, because the program does not define `put`.",
    );
    assert_eq!(feedback.matches("`put`").count(), 1, "{feedback}");
}

#[test]
fn cases_that_pass_only_with_the_solutions_file_are_said_to() {
    let unit = "def size(n):\n    return n * 3\ndef half(n):\n    return n / 2\n";
    let modules = files([
        ("unit.py", unit),
        (
            "box.py",
            "import unit\ndef lid(n):\n    return unit.half(n) + 1\n",
        ),
    ]);
    let settings = "[[exercise]]\nname = 'unit'\npoints = 4\n\
                    [[exercise]]\nname = 'box'\npoints = 4\ndepends_on = 'unit'\n";
    let lab = files([
        ("assignment.toml", settings),
        ("cases/unit/a.call", "size(2)"),
        ("cases/box/a.call", "lid(5)"),
    ]);
    let work = edit(modules.clone(), "unit", "n / 2", "len(str(n) * 40) % 7");
    let place = with_lab(&[("ada", work)], &lab);
    place.write_all("lab/solution", &modules);
    assert_eq!(points(place.run("class --assignment lab").of("ada")), 7.0);
    assert_has(
        feedback(&place, "ada"),
        "1 error; 1 of 1 case passed with the instructor's unit.py in place of yours",
    );
}

#[test]
fn a_courses_jar_is_on_the_class_path_also_in_the_kit() {
    let program = "public class Lab {\n    public static void main(String[] args) {\n        \
                   int n = new java.util.Scanner(System.in).nextInt();\n        \
                   System.out.println(course.Numbers.twice(n) + 1);\n    }\n}\n";
    let right = files([("Lab.java", program)]);
    let lab = files([
        ("assignment.toml", ONE),
        ("solution/Lab.java", program),
        ("cases/a.in", "4\n"),
        ("cases/b.in", "7\n"),
        ("cases/c.in", "20\n"),
    ]);
    let place = with_lab(
        &[
            ("ada", right.clone()),
            ("bob", edit(right.clone(), "Lab", "+ 1", "- 1")),
        ],
        &lab,
    );
    let library =
        "package course; public class Numbers { public static int twice(int n) { return 2 * n; } }";
    place.write("made/course/Numbers.java", library);
    let make = "javac course/Numbers.java && mkdir ../lab/provided && jar cf ../lab/provided/course.jar course \
                && cp ../lab/provided/course.jar ../class/ada";
    let made = Command::new("sh")
        .args(["-c", make])
        .current_dir(place.path("made"))
        .status();
    assert!(made.unwrap().success());

    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("bob")), ["errors 9 [a]"]);
    assert_has(feedback(&place, "bob"), "line 4 of Lab.java");
    assert_has(
        feedback(&place, "bob"),
        "`javac -cp '.:*' Lab.java`, then `java -cp '.:*' Lab`",
    );
    let outcome = kit::run(&kit::export(&place, "lab"), &right, "java Check.java");
    assert!(outcome.passes, "{}", outcome.text);
}

fn notebook(cells: &[&str]) -> Files {
    let cells = cells
        .iter()
        .map(|code| serde_json::json!({"cell_type": "code", "source": code}));
    let notebook = serde_json::json!({ "cells": Vec::from_iter(cells), "nbformat": 4 });
    files([("My Lab.ipynb", notebook.to_string())])
}

#[test]
fn a_notebooks_cells_are_the_program_and_feedback_names_them() {
    let half = "def half(n):\n    return n / 2\n";
    let class = [
        (
            "right",
            notebook(&["!pip install nothing", half, "display(half(3))"]),
        ),
        (
            "slip",
            notebook(&["%matplotlib inline", &half.replace('/', "//")]),
        ),
        (
            "crash",
            notebook(&["x = 1", "y = 2", &half.replace("n /", "m /")]),
        ),
        ("broken", notebook(&["x = 1", &half.replace(':', "")])),
        (
            "export",
            files([("lab.py", format!("!pip install nothing\n{half}"))]),
        ),
    ];
    let lab = files([
        ("assignment.toml", ONE),
        ("solution/lab.py", half),
        ("cases/odd.call", "half(7)"),
        ("cases/even.call", "half(8)\nhalf(20)"),
    ]);
    let place = with_lab(&class, &lab);
    let results = place.run("class --assignment lab");
    let scores = class.each_ref().map(|(id, _)| points(results.of(id)));
    assert_eq!(scores, [10.0, 9.0, 9.0, 0.0, 10.0]);
    assert_has(
        feedback(&place, "slip"),
        "line 2 of My Lab.ipynb (code cell 2)",
    );
    assert_has(feedback(&place, "crash"), "My Lab.ipynb (code cell 3):2");
    assert_has(feedback(&place, "broken"), "(code cell 2)\", line 1");
}

#[test]
fn one_mistake_in_a_chain_is_charged_once() {
    let modules = files([
        ("unit.py", "def size(n):\n    return n * 3\n"),
        ("label.py", "def tag(n):\n    return f'<{n}>'\n"),
        (
            "box.py",
            "import unit\ndef volume(n):\n    return unit.size(n) + 1\n",
        ),
        (
            "shelf.py",
            "import box, label\ndef show(n):\n    return label.tag(box.volume(n))\n",
        ),
    ]);
    let class = [
        ("first", edit(modules.clone(), "unit", "* 3", "+ 3")),
        (
            "both",
            edit(
                edit(modules.clone(), "unit", "* 3", "+ 3"),
                "label",
                "{n}",
                "{-n}",
            ),
        ),
    ];
    let place = with_lab(&class, &Files::new());
    place.write_all("lab/solution", &modules);
    let mut settings = String::new();
    for (name, function, more) in [
        ("unit", "size", ""),
        ("label", "tag", ""),
        ("box", "volume", "depends_on = 'unit'"),
        ("shelf", "show", "depends_on = ['box', 'label']"),
    ] {
        settings += &format!("[[exercise]]\nname = '{name}'\npoints = 4\n{more}\n");
        for number in [2, 5, 9] {
            place.write(
                &format!("lab/cases/{name}/{number}.call"),
                format!("{function}({number})"),
            );
        }
    }
    place.write("lab/assignment.toml", settings);
    let results = place.run("class --assignment lab");
    let (perfect, slip) = ("perfect 4 []", "errors 3 [2]");
    assert_eq!(
        briefs(results.of("first")),
        [slip, perfect, perfect, perfect]
    );
    assert_eq!(briefs(results.of("both")), [slip, slip, perfect, perfect]);
}

#[test]
fn a_file_under_the_wrong_name_is_known_by_passing_and_an_empty_one_is_called_empty() {
    let (hello, bye) = ("print('Hello')\n", "print('Bye')\n");
    let class = [
        (
            "renamed",
            files([("first.py", hello), ("bye.py", bye), ("logo.png", "")]),
        ),
        (
            "failing",
            files([("first.py", "print('Hi')"), ("bye.py", bye)]),
        ),
        ("absent", files([("bye.py", bye), ("logo.png", "")])),
        ("empty", files([("hello.c", ""), ("bye.py", bye)])),
    ];
    let settings =
        "[[exercise]]\nname = 'hello'\npoints = 5\n[[exercise]]\nname = 'bye'\npoints = 5\n";
    let lab = files([
        ("assignment.toml", settings),
        ("solution/hello.py", hello),
        ("solution/bye.py", bye),
        ("cases/hello/a.in", ""),
        ("cases/bye/a.in", ""),
    ]);
    let place = with_lab(&class, &lab);
    let results = place.run("class --assignment lab");
    let scores = class
        .each_ref()
        .map(|(id, _)| briefs(results.of(id)).remove(0));
    assert_eq!(
        scores,
        [
            "perfect 5 []",
            "missing 0 [] review",
            "missing 0 []",
            "does-not-compile 0 []"
        ]
    );
    assert_has(
        feedback(&place, "renamed"),
        "first.py passes all of its cases",
    );
    assert_has(feedback(&place, "empty"), "The file hello.c is empty.");
    assert_lacks(feedback(&place, "empty"), "undefined reference");
}

#[test]
fn review_offers_shared_wording_as_one_item_and_keeps_a_lone_slip_a_command_away() {
    let right = files([("lab.py", "n = int(input())\nprint('Square:', n * n)\n")]);
    let class = [
        ("ada", edit(right.clone(), "lab", "Square:", "square is")),
        ("bob", edit(right.clone(), "lab", "Square:", "Result =")),
        ("cy", edit(right.clone(), "lab", "n * n", "n + n")),
        (
            "di",
            edit(
                right.clone(),
                "lab",
                "print(",
                "print(n)\nprint('got', n)\nprint(",
            ),
        ),
    ];
    let lab = files([
        ("assignment.toml", ONE),
        ("cases/a.in", "3"),
        ("cases/b.in", "5"),
        ("cases/c.in", "12"),
    ]);
    let place = with_lab(&class, &lab);
    place.write_all("lab/solution", &right);
    let results = place.run("class --assignment lab");
    assert_eq!(briefs(results.of("di")), ["errors 9 [a]"]);
    let offered = place.says("review");
    assert_eq!(offered.matches("mistake  2").count(), 1, "{offered}");
    assert_lacks(&offered, "[cy]");
    assert_has(&offered, "To see 2 more mistakes");
    assert_has(place.says("review --list"), "[cy]");
    assert_has(place.read("grades/index.html"), "<b>0 of 4</b> a");
}

const GAME: &str = r#"LINES = "012 345 678 036 147 258 048 246".split()
def play():
    board = ["."] * 9
    for turn in range(9):
        square = board.index(".")
        while turn % 2 == 0:
            square = int(input("Choice: ")) - 1
            if square in range(9) and board[square] == ".":
                break
            print("That is not free.")
        board[square] = "XO"[turn % 2]
        print("\n".join(" ".join(board[left:left + 3]) for left in (0, 3, 6)), end="\n\n")
        if any(all(board[int(i)] == board[square] for i in line) for line in LINES):
            return print("I win." if turn % 2 else "You win.")
    print("It is a draw.")
"#;

#[test]
fn a_game_is_followed_through_a_menu_with_the_prompt_of_a_move_and_through_a_list_of_words() {
    let menu = "while input('(p) play   (q) quit\\nChoice: ') == 'p':\n    play()\n";
    let list = "print('Levels\\n* calm\\n* wild')\nwhile input('Level? ') not in ('calm', 'wild'):\n    pass\nplay()\n";
    let class = [("menu", menu), ("list", list)]
        .map(|(id, end)| (id, files([("lab.py", [GAME, end].concat())])));
    let settings = format!("{ONE}[exercise.referee]\ngame = 'tic-tac-toe'\nboth_sides = false\n");
    let place = with_lab(&class, &files([("assignment.toml", settings)]));
    let results = place.run("class --assignment lab");
    for (id, _) in class {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
}

/// Python's games are forked at each move, and whatever is unusual gets a run of its own.
#[test]
fn a_game_in_python_gets_the_same_verdict_however_it_reads_and_ends() {
    let game = files([("lab.py", format!("{GAME}play()\n"))]);
    let class = [
        (
            "readline",
            edit(
                game.clone(),
                "lab",
                "input(\"Choice: \")",
                "print('Choice:') or __import__('sys').stdin.readline()",
            ),
        ),
        (
            "raw",
            edit(
                game.clone(),
                "lab",
                "input(\"Choice: \")",
                "print('Choice:') or __import__('os').read(0, 99)",
            ),
        ),
        (
            "exits",
            edit(game.clone(), "lab", "return print(", "raise SystemExit("),
        ),
        (
            "crashes",
            edit(game, "lab", "print(\"It is a draw.\")", "print(draw)"),
        ),
    ];
    let settings = format!("{ONE}[exercise.referee]\ngame = 'tic-tac-toe'\nboth_sides = false\n");
    let place = with_lab(&class, &files([("assignment.toml", settings)]));
    let results = place.run("class --assignment lab");
    assert_eq!(
        class.each_ref().map(|(id, _)| points(results.of(id))),
        [10.0, 10.0, 10.0, 9.0]
    );
    assert_has(feedback(&place, "crashes"), "NameError");
}
