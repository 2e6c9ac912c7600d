//! A warm JVM that breaks or dies costs a program nothing.

use crate::support::fixes::fixed_lines;
use crate::support::guessing::{JAVA, lab};
use crate::support::{PRACTICE, Place, assert_has, briefs, edit, practice_solution};

const SETTINGS: &str = "[rubric]\nby = 'tests'\n[[exercise]]\nname = 'echo'\npoints = 10\n";

#[test]
fn a_class_of_the_jdk_that_an_overflow_has_broken_costs_no_later_case() {
    // With the stack nearly full, `Formatter` is left half set up, and stays so in that JVM.
    let program = r#"class Echo {
            static int tries;
            static void sink() {
                if (tries < 0) { PADDING }
                try { sink(); } catch (CAUGHT full) {
                    try { if (tries++ < 3000) String.format("%d", 1); }
                    catch (LinkageError broken) { } catch (CAUGHT fullAgain) { }
                    throw full;
                }
            }
            public static void main(String[] a) {
                int number = new java.util.Scanner(System.in).nextInt();
                try {
                    System.out.println(number == 1 ? "1" : String.format("%d", number));
                    if (number == 1) sink();
                } catch (CAUGHT full) { REPORT }
            }
        }"#;
    let place = lab_with_three_numbers();
    let program = padded(program);
    let says_so = "try (var in = System.in) { System.err.println(full); } catch (Exception e) { }";
    let class = [
        ("says-so", "Throwable", says_so),
        ("silent", "StackOverflowError", ""),
        ("any-error", "Error", ""),
        ("anything", "Throwable", ""),
    ];
    for (id, caught, report) in class {
        let text = program.replace("CAUGHT", caught).replace("REPORT", report);
        place.write(&format!("class/{id}/Echo.java"), text);
    }
    let results = place.run("class --assignment echo");
    for (id, ..) in class {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
}

#[test]
fn a_class_of_the_jdk_that_breaks_while_a_program_tidies_up_costs_no_later_case() {
    let program = r#"class Echo implements AutoCloseable {
            static int tries;
            public void close() { if (tries++ < 3000) String.format("%d", 1); }
            static void sink() {
                if (tries < 0) { PADDING }
                DEEP
            }
            static void echo(int number) {
                System.out.println(number == 1 ? "1" : String.format("%d", number));
                if (number == 1) sink();
            }
            public static void main(String[] a) {
                int number = new java.util.Scanner(System.in).nextInt();
                IN_MAIN
            }
        }"#;
    let in_finally = "try { sink(); } finally { new Echo().close(); }";
    let with_resources = "try (Echo it = new Echo()) { sink(); }";
    let returns = "try { echo(number); } finally { return; }";
    let catches = "try (var in = System.in) { echo(number); } catch (Throwable any) { }";
    let class = [
        ("crashes", in_finally, "echo(number);"),
        ("returns", in_finally, returns),
        ("catches", in_finally, catches),
        ("resources", with_resources, catches),
    ];
    let place = lab_with_three_numbers();
    for (id, deep, in_main) in class {
        let text = padded(program).replace("DEEP", deep);
        let text = text.replace("IN_MAIN", in_main);
        place.write(&format!("class/{id}/Echo.java"), text);
    }
    let results = place.run("class --assignment echo");
    assert_eq!(results.of("crashes")["exercises"][0]["cases_passed"], 2);
    for id in ["returns", "catches", "resources"] {
        assert_eq!(briefs(results.of(id)), ["perfect 10 []"], "{id}");
    }
}

fn lab_with_three_numbers() -> Place {
    let place = Place::new();
    place.write("echo/assignment.toml", SETTINGS);
    for number in ["1", "2", "3"] {
        place.write_echo_case(number, &format!("{number}\n"));
    }
    place
}

/// Breaking a class takes the frames of a method which is too long for the JVM to compile.
fn padded(program: &str) -> String {
    program.replace("PADDING", &"tries++;".repeat(1_100))
}

#[test]
fn an_overflow_that_only_our_harness_catches_costs_no_later_call() {
    // Each call of `go` formats a number one frame further from the edge of the stack.
    let program = r#"class Echo {
            static int tries, deepest, goal = -1;
            static void sink(int depth) {
                if (tries < 0) { PADDING }
                deepest = depth;
                if (depth == goal) text(1); else sink(depth + 1);
            }
            static void go() { goal = deepest - 1; sink(0); }
            static String text(int number) { return String.format("%d", number); }
        }"#;
    let place = Place::new();
    place.write("echo/assignment.toml", SETTINGS);
    place.write("echo/cases/1.call", "go()\n".repeat(8) + "1\n");
    place.write("echo/cases/2.call", "text(2)\n");
    let solution = "class Echo { static void go() { } \
                    static String text(int number) { return \"\" + number; } }";
    place.write("echo/solution/Echo.java", solution);
    place.write("class/ada/Echo.java", padded(program));
    let results = place.run("class --assignment echo");
    assert_eq!(results.of("ada")["exercises"][0]["cases_passed"], 1);
}

/// A warm JVM takes this for an overflow and dies. A process of its own goes on.
const FATAL: &str = "try { throw new StackOverflowError(); } catch (Error caught) { }";

#[test]
fn a_dialogue_whose_jvm_dies_is_held_again() {
    let program = JAVA.replace("int guess =", &format!("{FATAL} int guess ="));
    let results = lab(&[("ada/Guess.java", &program)]).run("class --assignment lab");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}

#[test]
fn a_game_whose_jvm_dies_is_played_again() {
    let start = "main(String[] args) {";
    let game = practice_solution("GameOf15");
    let game = edit(game, "GameOf15", start, &format!("{start} {FATAL}"));
    let place = Place::with_class([("ada", game)]);
    assert_eq!(briefs(place.run(PRACTICE).of("ada"))[0], "perfect 7 []");
    // Whoever goes first can always win.
    let said = place.says("play game-of-15 class/ada class/ada");
    assert_has(&said, "A takes 3. Chips left: 0.\nA wins");
    assert_has(&said, "B takes 3. Chips left: 0.\nB wins");
}

#[test]
fn a_program_goes_as_deep_as_it_does_in_a_new_process() {
    // A warm JVM builds `format` into `sum`, which then has stack for under 50,000 calls. In a new
    // process, it has enough for over 80,000.
    let program = r#"class Echo {
            static long sum(int n) {
                if (n == 0) { System.out.print(String.format("%s", "")); return 0; }
                return 1 + sum(n - 1);
            }
            public static void main(String[] a) {
                int n = new java.util.Scanner(System.in).nextInt();
                IN_MAIN
            }
        }"#;
    let prints = "System.out.println(sum(n));";
    let class = [
        ("crashes", prints.to_owned()),
        (
            "catches",
            format!("try {{ {prints} }} catch (Throwable any) {{ }}"),
        ),
        (
            "exits",
            format!("try {{ {prints} }} finally {{ System.exit(0); }}"),
        ),
    ];
    let (typed, called) = (Place::new(), Place::new());
    for depth in ["3", "60000", "60001"] {
        typed.write_echo_case(depth, &format!("{depth}\n"));
        called.write(&format!("echo/cases/{depth}.call"), format!("sum({depth})"));
    }
    for (id, in_main) in class {
        let text = program.replace("IN_MAIN", &in_main);
        typed.write(&format!("class/{id}/Echo.java"), text);
    }
    let solution = "class Echo { static long sum(int n) { return n; } }";
    called.write("echo/solution/Echo.java", solution);
    called.write("class/called/Echo.java", program.replace("IN_MAIN", ""));
    for place in [typed, called] {
        place.write("echo/assignment.toml", SETTINGS);
        for submission in place.run("class --assignment echo").submissions() {
            assert_eq!(briefs(submission), ["perfect 10 []"], "{submission:#}");
        }
    }
}

#[test]
fn a_trial_whose_jvm_dies_is_made_again() {
    // Only the mended program comes to the line that ends a warm JVM.
    let program = r#"class Echo {
            public static void main(String[] a) {
                int number = new java.util.Scanner(System.in).nextInt();
                int copy = number + 1;
                if (copy == number) { FATAL }
                System.out.println(copy);
            }
        }"#;
    let place = lab_with_three_numbers();
    place.replace("echo/assignment.toml", "by = 'tests'", "");
    place.write("class/ada/Echo.java", program.replace("FATAL", FATAL));
    let results = place.run("class --assignment echo");
    assert_eq!(fixed_lines(results.of("ada")), [[4]]);
}

#[test]
fn a_program_that_recovers_from_a_full_heap_passes() {
    let program = r#"class Echo {
            static Object[] held;
            public static void main(String[] a) {
                int number = new java.util.Scanner(System.in).nextInt();
                for (int size = 1 << 16; number == 1 && size > 0; size /= 16) {
                    try {
                        while (true) { Object[] more = new Object[size]; more[0] = held; held = more; }
                    } catch (Throwable full) { }
                }
                held = null;
                System.out.println(number);
            }
        }"#;
    let place = lab_with_three_numbers();
    place.append("echo/assignment.toml", "[limits]\nmemory_mb = 128\n");
    place.write("class/ada/Echo.java", program);
    let results = place.run("class --assignment echo");
    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
}
