//! Feedback says only what has been proved, and always says what failed.

use serde_json::Value;

use crate::support::fixes::{fixed_lines, lab};
use crate::support::*;

const RUN: &str = "class --assignment lab";

/// A lab of Python functions. Each case is some calls.
fn functions(solution: &str, calls: &[&str], class: &[(&str, &str)]) -> Place {
    let place = lab("py", solution, &[], class);
    for (number, call) in calls.iter().enumerate() {
        place.write(&format!("lab/cases/c{number}.call"), call);
    }
    place
}

#[track_caller]
fn assert_one_final_error(submission: &Value, line: u64) {
    assert_eq!(fixed_lines(submission), [[line]], "{submission:#}");
    assert_eq!(points(submission), 9.0, "{submission:#}");
    assert_eq!(submission["needs_review"], false, "{submission:#}");
}

#[track_caller]
fn assert_reviewed_with_no_line(submission: &Value, most_points: f64) {
    assert_eq!(fixed_lines(submission).concat(), [0; 0], "{submission:#}");
    assert!(points(submission) <= most_points, "{submission:#}");
    assert_eq!(submission["needs_review"], true, "{submission:#}");
}

fn in_main(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{\n{body}\nreturn 0;\n}}\n")
}

#[test]
fn something_left_out_of_a_c_program_is_one_error_with_its_line() {
    let streak = "int n, x, run = 0, best = 0;\nscanf(\"%d\", &n);\nwhile (n--) {\n\
                  scanf(\"%d\", &x);\nif (x < 0) {\nif (run > best)\nbest = run;\nrun = 0;\n} else {\n\
                  run++;\n}\n}\nprintf(\"%d\\n\", run > best ? run : best);";
    let lists = ["5 1 1 -1 1 -2", "6 2 -1 3 3 3 -4", "2 7 7", "4 1 -1 1 -1"];
    let fever = "int t;\nscanf(\"%d\", &t);\nif (t > 37)\nprintf(\"fever\\n\");\n\
                 else printf(\"well\\n\");";
    let first_word = "int c, n = 0;\nwhile ((c = getchar()) != '\\n' && c != ' ')\nn++;\n\
                      printf(\"%d\\n\", n);";
    let texts = ["plum jam", "toast", "a big pie", "rye"];
    for (solution, cases, left_out, line) in [
        (streak, lists, "run = 0;\n", 10),
        (
            fever,
            ["36", "39", "37", "41"],
            "else printf(\"well\\n\");",
            7,
        ),
        (first_word, texts, " && c != ' '", 4),
    ] {
        let program = in_main(&solution.replace(left_out, ""));
        let place = lab("c", &in_main(solution), &cases, &[("ada", &program)]);
        assert_one_final_error(place.run(RUN).of("ada"), line);
    }
}

#[test]
fn an_unset_array_is_one_error_and_hides_no_other() {
    let solution = "int n, i, odd[2] = {0};\nscanf(\"%d\", &n);\nint a[n];\n\
                    for (i = 0; i < n; i++) scanf(\"%d\", &a[i]);\n\
                    for (i = 0; i < n; i++) odd[a[i] % 2]++;\nprintf(\"%d %d\\n\", odd[0], odd[1]);";
    // It leaves numbers where the array of the next function will lie.
    let frame = |body: &str| {
        format!(
            "#include <stdio.h>\nvoid count(void) {{\n{body}\n}}\n\
             void litter(void) {{ volatile int a[99]; for (int i = 0; i < 99; i++) a[i] = 77; }}\n\
             int main(void) {{ litter(); count(); return 0; }}\n"
        )
    };
    let unset = solution.replace(" = {0}", "");
    let both = unset.replace("i = 0; i < n; i++) odd", "i = 1; i < n; i++) odd");
    let (unset, both) = (frame(&unset), frame(&both));
    let cases = ["3 1 2 3", "4 2 4 6 7", "1 5", "5 8 9 9 9 4"];
    let class = [("unset", unset.as_str()), ("both", both.as_str())];
    let results = lab("c", &frame(solution), &cases, &class).run(RUN);

    assert_one_final_error(results.of("unset"), 3);
    assert_eq!(fixed_lines(results.of("both")), [[3], [7]]);
    assert_eq!(points(results.of("both")), 8.0);
}

#[test]
fn an_array_of_strings_is_not_taken_for_an_unset_one() {
    let solution = "#include <iostream>\n#include <string>\nint main() {\nint n;\nstd::cin >> n;\n\
                    std::string rows[2];\nfor (int i = 1; i <= n; i++)\n\
                    rows[i % 2] += std::to_string(i);\nstd::cout << rows[0] << '/' << rows[1];\n}\n";
    let program = solution.replace("<= n", "< n");
    let results = lab("cpp", solution, &["3", "4", "7"], &[("ada", &program)]).run(RUN);
    assert_one_final_error(results.of("ada"), 7);
}

#[test]
fn a_stray_print_is_an_error_beside_a_mistake_whose_fix_would_make_it_print_more() {
    let solution = "n = int(input())\ntotal = 0\nfor i in range(1, n + 1):\n    total += i * i\n\
                    print(total)\n";
    let program = (solution.replace("n + 1", "n")).replace("* i\n", "* i\n    print('at', i)\n");
    let results = lab("py", solution, &["3", "4", "6"], &[("ada", &program)]).run(RUN);

    assert_eq!(fixed_lines(results.of("ada")), [[3], [5]]);
    assert_eq!(points(results.of("ada")), 8.0);
}

#[test]
fn a_repeated_slip_is_mended_around_a_line_that_is_written_anew() {
    let solution = "float t;\nscanf(\"%f\", &t);\nif (t < 0) printf(\"%.1f below\\n\", -t);\n\
                    if (t > 0) printf(\"%.1f above\\n\", t);\nif (t == 0) printf(\"just freezing\\n\");";
    let program = solution.replace("%.1f", "%f");
    let program = in_main(&program.replace("just freezing\\n\"", "%f exactly\\n\", t"));
    let cases = ["-4", "0", "2.5", "31"];
    let results = lab("c", &in_main(solution), &cases, &[("ada", &program)]).run(RUN);

    assert_eq!(points(results.of("ada")), 8.0);
    assert_eq!(results.of("ada")["needs_review"], false);
}

#[test]
fn a_change_that_leaves_most_wrong_answers_wrong_is_shown_only_to_the_instructor() {
    // `n >= 21` happens to fit these cases.
    let solution = "n = int(input())\nwhile n > 0:\n    n -= 7\nprint('yes' if n == 0 else 'no')\n";
    let program = "n = int(input())\nprint('yes' if n > 21 else 'no')\n";
    let cases = ["3", "10", "20", "21", "28", "49"];
    let place = lab("py", solution, &cases, &[("ada", program)]);
    let results = place.run(RUN);

    assert_eq!(results.of("ada")["needs_review"], true);
    assert_eq!(fixed_lines(results.of("ada")), [[2]]);
    assert_lacks(place.read("grades/feedback/ada.txt"), "Look at line");
}

#[test]
fn a_slip_in_a_format_or_a_prompt_gets_its_own_line() {
    let solution = "km = float(input('Distance: '))\nhours = float(input('Hours: '))\n\
                    print('Trip')\nprint(f'Speed: {km / hours:.1f}')\n";
    let (format, prompt) = (
        solution.replace(".1f", ".2f"),
        solution.replace("Hours", "Time"),
    );
    let class = [("format", &*format), ("prompt", &*prompt)];
    let results = lab("py", solution, &["10\n4", "9\n2", "100\n8"], &class).run(RUN);
    assert_one_final_error(results.of("format"), 4);
    assert_one_final_error(results.of("prompt"), 2);
}

#[test]
fn a_missing_space_in_two_results_is_one_error() {
    let solution = "def label(n):\n    if n == 1:\n        return str(n) + ' egg'\n    \
                    return str(n) + ' eggs'\n";
    let cramped = solution.replace("' egg", "'egg");
    let calls = ["label(1)", "label(6)", "label(12)"];
    let results = functions(solution, &calls, &[("ada", &cramped)]).run(RUN);
    assert_eq!(points(results.of("ada")), 9.0, "{:#}", results.of("ada"));
    assert_eq!(results.of("ada")["needs_review"], false);
}

#[test]
fn sorting_the_callers_list_is_one_error() {
    let solution = "def cheapest(prices):\n    prices = sorted(prices)\n    return prices[0]\n";
    let in_place = solution.replace("prices = sorted(prices)", "prices.sort()");
    let calls = [
        "p = [8, 3, 5]\ncheapest(p)\np",
        "cheapest([4])",
        "cheapest([9, 7])",
    ];
    let results = functions(solution, &calls, &[("ada", &in_place)]).run(RUN);
    assert_one_final_error(results.of("ada"), 2);
}

#[test]
fn a_file_that_is_never_closed_is_one_error() {
    let solution = "public class lab {\n    public static void main(String[] words) throws Exception {\n        \
                    int n = new java.util.Scanner(System.in).nextInt();\n        \
                    java.io.PrintWriter out = new java.io.PrintWriter(\"twice.txt\");\n        \
                    out.println(2 * n);\n        out.close();\n    }\n}\n";
    let unclosed = solution.replace("        out.close();\n", "");
    let place = lab("java", solution, &["4", "15", "31"], &[("ada", &unclosed)]);
    assert_one_final_error(place.run(RUN).of("ada"), 6);
}

#[test]
fn one_slip_is_found_in_a_file_of_three_thousand_lines() {
    let mut solution = String::new();
    for number in 0..750 {
        solution += &format!(
            "def step{number}(n):\n    if n > {number}:\n        return n - {number}\n    return n * 2\n"
        );
    }
    solution += "print(step400(int(input())))\n";
    let slip = solution.replace("n - 400", "n + 400");
    let place = lab(
        "py",
        &solution,
        &["7", "450", "900", "33"],
        &[("ada", &slip)],
    );
    assert_one_final_error(place.run(RUN).of("ada"), 4 * 400 + 3);
}

#[test]
fn nonsense_that_fits_the_cases_is_no_fix() {
    let solution = "n = int(input())\nfor row in range(1, n + 1):\n    print('#' * row)\n";
    let class = [
        (
            "one-line",
            "n = int(input())\nprint('#' * (n * (n + 1) // 2))\n",
        ),
        (
            "constant",
            "n = int(input())\nprint('#' if n > 99 and n < 0 else '##')\n",
        ),
    ];
    let place = lab("py", solution, &["2", "3", "5"], &class);
    let results = place.run(RUN);
    for (id, _) in class {
        assert_reviewed_with_no_line(results.of(id), 2.0);
        assert_lacks(
            place.read(&format!("grades/feedback/{id}.txt")),
            "value is right",
        );
    }
}

#[test]
fn a_program_of_one_formula_that_prints_the_wrong_thing_keeps_its_formula() {
    let program = |body: &str| {
        format!(
            "class Lab {{ public static void main(String[] a) {{
                java.util.Scanner in = new java.util.Scanner(System.in);
                int n = in.nextInt();
                {body}
            }} }}"
        )
    };
    let printing = |value| program(&format!("int twice = n * 2;\nSystem.out.println({value});"));
    let class = [
        ("scanner", &*printing("in")),
        ("quoted", &*printing("\"twice\"")),
        ("placeholder", &*printing("\"the answer\"")),
    ];
    let solution = program("System.out.println(n * 2);");
    let results = lab("java", &solution, &["3", "4", "7", "12"], &class).run(RUN);
    assert_one_final_error(results.of("scanner"), 5);
    assert_one_final_error(results.of("quoted"), 5);
    // `twice = n` and the solution's `println(twice * 2)` would pass, but blame a correct line.
    assert_reviewed_with_no_line(results.of("placeholder"), 2.0);
}

#[test]
fn the_solutions_code_is_no_fix_for_an_untouched_starter() {
    let main = "for word in input().split():\n    print(word, 'has', letters(word), 'and', is_long(word))\n";
    let solution = format!(
        "def letters(word):\n    return len(set(word))\ndef is_long(word):\n    return len(word) > 4\n{main}"
    );
    let starter =
        format!("def letters(word):\n    return 0\ndef is_long(word):\n    return False\n{main}");
    let place = lab(
        "py",
        &solution,
        &["fig", "banana kiwi", "cherry"],
        &[("ada", &starter)],
    );
    let results = place.run(RUN);
    assert_eq!(fixed_lines(results.of("ada")).concat(), [0; 0]);
    assert_eq!(results.of("ada")["exercises"][0]["status"], "mercy");
}

const SHOP: &str = "def cheap(prices):
    n = 0
    for price in prices:
        if price < 5:
            n += 1
    return n

def doubled(n):
    return 2 * n

def initial(name):
    return name[0].upper()
";

/// `cheap` has half of them.
const SHOP_CALLS: [&str; 8] = [
    "cheap([1, 9, 3])",
    "cheap([5, 4])",
    "cheap([8])",
    "cheap([2, 2, 2, 7])",
    "doubled(21)",
    "doubled(8)",
    "initial('oak')",
    "initial('elm')",
];

#[test]
fn more_slips_never_score_higher_and_leaving_a_function_out_scores_least() {
    let two = SHOP.replace("n = 0", "n = 1").replace("< 5", "<= 5");
    let three = two.replace("n += 1", "n += price");
    let left_out = &SHOP[SHOP.find("def doubled").unwrap()..];
    let class = [("two", &*two), ("three", &*three), ("left-out", left_out)];
    let results = functions(SHOP, &SHOP_CALLS, &class).run(RUN);
    let scores = class.map(|(id, _)| {
        (
            points(results.of(id)),
            results.of(id)["needs_review"] == true,
        )
    });
    let [two, (three, _), left_out] = scores;
    assert_eq!([two, left_out], [(8.0, false), (5.0, false)]);
    assert!((5.0..=7.0).contains(&three), "{three}");
}

#[test]
fn examples_in_a_docstring_change_no_score_and_accuse_nobody() {
    let plain = SHOP.replace("return name[0].upper()", "pass");
    let examples =
        "    '''\n    >>> doubled(21)\n    42\n    >>> doubled(8)\n    16\n    '''\n    return 2";
    let documented = plain.replace("    return 2", examples);
    let class = [("plain", &*plain), ("documented", &*documented)];
    let place = functions(SHOP, &SHOP_CALLS, &class);
    let results = place.run(RUN);
    for (id, _) in class {
        assert_eq!(points(results.of(id)), 7.5);
        assert_eq!(results.of(id)["needs_review"], false);
        let feedback = place.read(&format!("grades/feedback/{id}.txt"));
        assert_has(
            &feedback,
            "`initial` is not written. It is tested by 2 of the exercise's 8 cases",
        );
        assert_lacks(feedback, "written in");
    }
}

#[test]
fn every_visible_failure_is_listed_by_function_and_hidden_ones_are_counted() {
    let lost = SHOP
        .replace("name[0].upper()", "sorted(name * 3)[1:][::2]")
        .replace("2 * n", "n * 3");
    let place = functions(SHOP, &SHOP_CALLS, &[("ada", &lost)]);
    place.write("lab/cases/secret.call", "initial('yew')");
    place.append("lab/assignment.toml", "hidden = ['secret']\n");
    let results = place.run(RUN);

    let cases = list(&results.of("ada")["exercises"][0]["cases"]).iter();
    let failing = cases.filter(|case| case["passed"] == false);
    let failing = Vec::from_iter(failing.map(|case| (text(&case["name"]), case["hidden"] == true)));
    let visible = ["c4", "c5", "c6", "c7"].map(|name| (name, false));
    assert_eq!(failing, [&visible[..], &[("secret", true)]].concat());
    for page in ["txt", "html"] {
        let feedback = place.read(&format!("grades/feedback/ada.{page}"));
        for call in [
            "doubled(21)",
            "doubled(8)",
            "oak",
            "elm",
            "1 hidden case does not pass.",
        ] {
            assert_has(&feedback, call);
        }
        assert_lacks(feedback, "yew");
    }
}

#[test]
fn each_error_is_shown_by_its_own_line_of_output() {
    let solution = "a, b = map(int, input().split())\nprint('Sum:', a + b)\nprint('Product:', a * b)\n\
         print('Mean:', (a + b) / 2)\n";
    let both = solution
        .replacen("a + b", "a - b", 1)
        .replace("a * b", "a // b");
    let place = lab("py", solution, &["12 4", "9 3", "20 7"], &[("ada", &both)]);
    assert_eq!(fixed_lines(place.run(RUN).of("ada")), [[2], [3]]);
    let feedback = place.read("grades/feedback/ada.txt");
    let (first, second) = feedback.split_once("Error 2").unwrap();
    assert_has(first, "expected: Sum:");
    assert_has(second, "expected: Product:");
}

#[test]
fn a_real_case_is_shown_before_a_message_about_usage() {
    let solution = "import sys\nwords = input().split()\nif len(words) != 2:\n    print('Type two words.')\n    \
                    sys.exit(1)\nprint(''.join(a + b for a, b in zip(*words)))\n";
    let lost = "import sys\nwords = input().split()\nif len(words) != 2:\n    print('Oh no')\n    \
                sys.exit(1)\nprint(max(words).title()[::-1])\n";
    let place = lab(
        "py",
        solution,
        &["x", "tap red", "frog milk"],
        &[("ada", lost)],
    );
    assert_eq!(first_error(place.run(RUN).of("ada"))["input"], "tap red\n");
}

#[test]
fn a_table_of_answers_is_reviewed_with_an_input_on_which_it_is_wrong() {
    let solution = "print('square' if int(input()) ** 0.5 % 1 == 0 else 'other')\n";
    let table = "print('square' if int(input()) in (9, 49, 144) else 'other')\n";
    let place = lab(
        "py",
        solution,
        &["9", "49", "144", "5", "14"],
        &[("ada", table)],
    );
    assert_eq!(briefs(place.run(RUN).of("ada")), ["perfect 10 [] review"]);
    assert_has(
        place.read("grades/index.html"),
        "differs from the solution on this input: ",
    );
    assert_lacks(place.read("grades/feedback/ada.txt"), "written in");
}

#[test]
fn numbers_are_an_answer_only_where_they_are_no_echo_and_no_list() {
    let read = "a = int(input('Boxes: '))\nb = int(input('Crates: '))\n";
    let program = |line: &str| format!("{read}print({line})\n");
    let programs = [
        (
            "right",
            program("'Of', a, 'and', b, 'the fewer is', min(a, b)"),
            true,
        ),
        ("commas", program("f'Fewer: {min(a, b):,}'"), true),
        (
            "echo",
            program("'Of', a, 'and', b, 'the fewer is', max(a, b)"),
            false,
        ),
        (
            "echo-last",
            program("max(a, b), 'is the fewer of', b, 'and', a"),
            false,
        ),
        (
            "label",
            program("'Fewer:', b, 'crates?\\nIt is', min(a, b)"),
            true,
        ),
        ("every", program("*range(3000)"), false),
        (
            "shotgun",
            program("a + b, abs(a - b), min(a, b), a * b, max(a, b), a // b"),
            false,
        ),
    ];
    let class = Vec::from_iter(programs.iter().map(|(id, text, _)| (*id, text.as_str())));
    let cases = ["3\n8", "2500\n1200", "17\n40"];
    let place = lab("py", &program("'Fewer:', min(a, b)"), &cases, &class);
    place.append(
        "lab/assignment.toml",
        "[[exercise.check]]\nname = 'all'\ncases = ['*']\nexpect = 'numbers'\n",
    );
    let results = place.run(RUN);
    for (id, _, is_right) in programs {
        let submission = results.of(id);
        let is_final_ten = points(submission) == 10.0 && submission["needs_review"] == false;
        assert_eq!(is_final_ten, is_right, "{submission:#}");
    }
}

#[test]
fn verify_gives_an_input_that_catches_each_slip_that_it_lists() {
    let solution = "print('top' if int(input()) >= 98 else 'rest')\n";
    let place = lab("py", solution, &["12", "60", "100"], &[]);
    let said = place.says("verify lab");
    assert_has(
        &said,
        "> 98 else 'rest')`. This case would catch that:\n      98\n",
    );
    assert_lacks(said, "no difference");
}

#[test]
fn the_solutions_formula_in_place_of_a_call_is_no_fix() {
    let program = |body: &str| {
        format!(
            "def legs(n):\n    return {body}\nn = int(input())\nprint('Heads', n)\n\
             print('Wings', 4 * n)\nprint('Legs', legs(n))\n"
        )
    };
    let lost = program("len(str(n)) ** 3 % 5");
    let place = lab(
        "py",
        &program("6 * n"),
        &["3", "11", "40"],
        &[("ada", &lost)],
    );
    let lines = fixed_lines(place.run(RUN).of("ada")).concat();
    assert!(lines.iter().all(|&line| line == 2), "{lines:?}");
}

#[test]
fn a_forgotten_f_is_a_slip_and_a_function_that_all_cases_need_costs_them() {
    let solution = "class Tin:\n    def __init__(self):\n        self.n = 0\n    def put(self, k):\n        \
                    self.n += k\n    def size(self):\n        return self.n\n    def half(self):\n        \
                    return self.n // 2\ndef hello(name):\n    return f'Hello {name}'\n";
    let calls = [
        "t = Tin()\nt.put(2)\nt.size()",
        "t = Tin()\nt.put(8)\nt.half()",
        "t = Tin()\nt.put(5)\nt.put(1)\nt.half()",
        "hello('Al')",
        "hello('Bo')",
    ];
    let (no_f, no_put) = (
        solution.replace("f'", "'"),
        solution.replace("self.n += k", "pass"),
    );
    let results = functions(solution, &calls, &[("no-f", &no_f), ("no-put", &no_put)]).run(RUN);
    assert_one_final_error(results.of("no-f"), 11);
    assert_eq!(points(results.of("no-put")), 4.0);
    assert_eq!(results.of("no-put")["needs_review"], true);
}

#[test]
fn an_empty_answer_may_lack_its_final_newline_too() {
    let solution = "print(''.join(c for c in input() if c.isdigit()))\n";
    let unended = solution.replace("()))", "()), end='')");
    let place = lab(
        "py",
        solution,
        &["a1b2", "none", "77"],
        &[("ada", &unended)],
    );
    assert_eq!(briefs(place.run(RUN).of("ada")), ["perfect 10 []"]);
}

#[test]
fn a_slip_and_a_wrong_word_in_each_branch_of_one_choice_are_two_errors() {
    let solution = "int a, b;\nscanf(\"%d %d\", &a, &b);\n\
        if (a >= b)\nprintf(\"%d wins\\n\", a);\nelse if (b >= a)\nprintf(\"%d wins\\n\", b);";
    let program = solution.replace(">=", ">").replace("wins", "winns");
    let cases = ["3 9", "8 2", "5 5", "1 7", "4 4"];
    let place = lab(
        "c",
        &in_main(solution),
        &cases,
        &[("ada", &in_main(&program))],
    );
    let results = place.run(RUN);
    assert_eq!(points(results.of("ada")), 8.0, "{:#}", results.of("ada"));
    assert_eq!(results.of("ada")["needs_review"], false);
}

#[test]
fn a_fix_that_only_helps_is_final_beside_a_mistake_that_no_case_shows() {
    let solution = "int a, b;\nscanf(\"%d %d\", &a, &b);\nif (a > 9 && b % 2 == 0)\n\
        printf(\"%d\\n\", a * b);\nelse if (a % 2 == 0)\nprintf(\"%d\\n\", a + b);\n\
        else\nprintf(\"%d\\n\", 7 * a + 3 * b);";
    // No case comes to the last branch, in which it is wrong too.
    let program = solution
        .replace("a * b", "a / b")
        .replace("7 * a + 3 * b", "0");
    let cases = ["4 7", "12 8", "2 6", "6 5", "15 4", "8 10"];
    let place = lab(
        "c",
        &in_main(solution),
        &cases,
        &[("ada", &in_main(&program))],
    );
    assert_one_final_error(place.run(RUN).of("ada"), 6);
}

#[test]
fn a_branch_that_is_left_out_is_not_mended_by_rewording_its_neighbour() {
    let good = "elif mark < 90:\n    print('good')\n";
    let solution = format!(
        "mark = int(input())\nif mark < 50:\n    print('fail')\nelif mark < 80:\n    print('fair')\n\
         {good}else:\n    print('best')\n"
    );
    let program = solution.replace(good, "").replace("80", "90");
    let cases = ["95", "85", "82", "88", "40", "99", "10"];
    let place = lab("py", &solution, &cases, &[("ada", &program)]);
    let results = place.run(RUN);
    assert_eq!(results.of("ada")["needs_review"], true);
    assert_lacks(place.read("grades/feedback/ada.txt"), "Look at line");
}
