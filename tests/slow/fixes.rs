//! Errors are counted by fixing them, in every language and for every kind of case.

use crate::support::fixes::{fixed_lines, lab};
use crate::support::planted::plant;
use crate::support::*;

const RUN: &str = "class --assignment lab";

/// A mistake's name, the edits that plant it, and the line of each error that it should get.
type Slip<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a [u64]);

/// Plants slips in the solution of a lab that has no class yet. Each has to get a final score.
fn assert_found(place: &Place, file: &str, slips: &[Slip]) {
    for (id, edits, _) in slips {
        let path = format!("class/{id}/{file}");
        place.write(&path, place.read(&format!("lab/solution/{file}")));
        for (from, to) in *edits {
            place.replace(&path, from, to);
        }
    }
    let results = place.run(RUN);
    for (id, _, lines) in slips {
        let submission = results.of(id);
        let found = fixed_lines(submission);
        let first_lines = Vec::from_iter(found.iter().filter_map(|it| it.first().copied()));
        assert_eq!(first_lines, *lines, "{id}: {submission:#}");
        assert_eq!(points(submission), 10.0 - lines.len() as f64, "{id}");
        assert_eq!(submission["needs_review"], false, "{id}: {submission:#}");
    }
}

const LISTS: [&str; 4] = ["3\n4 9 2", "1\n-5", "4\n-8 -1 -7 -3", "2\n6 11"];

const IN_C: &str = r#"#include <stdio.h>
int main(void) {
    int count, best = -1000;
    int sum = 0;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        int value;
        scanf("%d", &value);
        sum += value;
        if (value > best) best = value;
    }
    printf("Best: %d\n", best);
    printf("Mean: %.2f\n", (double) sum / count);
    return 0;
}
"#;

#[test]
fn each_slip_in_c_is_one_error_with_its_line() {
    let slips: [Slip; 8] = [
        ("worst", &[("value > best", "value < best")], &[10]),
        ("hangs", &[("i++", "i += 0")], &[6]),
        (
            "divides",
            &[("(double) sum / count", "(double) (sum / count)")],
            &[13],
        ),
        ("no-ampersand", &[("&value", "value")], &[8]),
        (
            "two",
            &[("value > best", "value < best"), ("sum +=", "sum =")],
            &[9, 10],
        ),
        (
            "worded",
            &[("Best:", "Largest is"), ("Mean:", "Average")],
            &[12],
        ),
        (
            "both",
            &[("Best:", "Largest is"), ("sum +=", "sum =")],
            &[9, 12],
        ),
        ("status", &[("return 0", "return 1")], &[14]),
    ];
    let place = lab("c", IN_C, &LISTS, &[]);
    place.append("lab/assignment.toml", "[limits]\nseconds = 1\n");
    assert_found(&place, "lab.c", &slips);
}

#[test]
fn void_main_is_one_error_and_is_named() {
    let program = IN_C
        .replace("int main(void)", "void main()")
        .replace("    return 0;\n", "");
    let place = lab("c", IN_C, &LISTS, &[("ada", &program)]);
    assert_eq!(briefs(place.run(RUN).of("ada")), ["errors 9 [c1]"]);
    assert_has(place.read("grades/feedback/ada.txt"), "`void main`");
}

#[test]
fn slips_are_found_in_cpp_java_and_rust() {
    let cpp = "#include <iostream>\nint main() {\n    int count, value, sum = 0;\n    \
               std::cin >> count;\n    for (int i = 0; i < count; i++) {\n        \
               std::cin >> value;\n        sum += value;\n    }\n    \
               std::cout << sum << '\\n';\n}\n";
    let java = "public class lab {\n    public static void main(String[] words) {\n        \
                var in = new java.util.Scanner(System.in);\n        \
                int count = in.nextInt(), sum = 0;\n        \
                for (int i = 0; i < count; i++) {\n\n            sum += in.nextInt();\n        }\n        \
                System.out.println(sum);\n    }\n}\n";
    let rust = "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
                let mut sum = 0;\n\n    for word in text.split_whitespace().skip(1) {\n        \
                let value: i32 = word.parse().unwrap();\n        sum += value;\n    }\n    \
                println!(\"{sum}\");\n}\n";
    for (extension, solution) in [("cpp", cpp), ("java", java), ("rs", rust)] {
        let place = lab(extension, solution, &LISTS, &[]);
        let slip: Slip = ("ada", &[("sum +=", "sum -=")], &[7]);
        assert_found(&place, &format!("lab.{extension}"), &[slip]);
    }
}

#[test]
fn three_mistakes_far_into_a_long_output_are_three_errors() {
    let solution = "n = int(input())\nfor row in range(600):\n    print('row', row)\n\
                    print(n + 1)\nprint(n * n)\nprint(n // 2)\n";
    let edits = [("n + 1", "n - 1"), ("n * n", "n + n"), ("n // 2", "n % 2")];
    let place = lab("py", solution, &["7", "12", "31"], &[]);
    let slips: [Slip; 2] = [("ada", &edits, &[4, 5, 6]), ("bob", &edits[1..2], &[5])];
    assert_found(&place, "lab.py", &slips);

    let results = place.results();
    let fingerprints = |id| each(&results.of(id)["exercises"][0]["errors"], "fingerprint");
    let (of_ada, of_bob) = (fingerprints("ada"), fingerprints("bob"));
    assert_eq!(
        Vec::from_iter(of_ada.iter().map(|it| *it == of_bob[0])),
        [false, true, false]
    );
}

const ACCOUNT: &str = "public class Account {
    private double balance;
    public Account(double start) { balance = start; }
    public double getBalance() { return balance; }
    public void deposit(double amount) { balance += amount; }
    public boolean withdraw(double amount) {
        if (amount > balance) return false;
        balance -= amount;
        return true;
    }
    public String toString() { return \"Balance: \" + balance; }
}
";

#[test]
fn a_class_gets_an_error_for_each_fix_and_mercy_when_it_is_mostly_missing() {
    let place = lab("java", "", &[], &[]);
    std::fs::remove_file(place.path("lab/solution/lab.java")).unwrap();
    place.write("lab/solution/Account.java", ACCOUNT);
    let calls = [
        "a.deposit(5)",
        "a.withdraw(30)",
        "a.withdraw(500)",
        "a.toString()",
    ];
    for (number, call) in calls.iter().enumerate() {
        let case = format!("Account a = new Account(100);\n{call}\na.getBalance()\n");
        place.write(&format!("lab/cases/c{number}.call"), case);
    }
    let deposit = ("balance += amount", "balance = amount");
    let withdraw = ("balance -= amount", "balance += amount");
    let misspelt = ("getBalance", "getbalance");
    let only_constructor = "public class Account { double b; Account(double s) { b = s; } }";
    place.write("class/empty/Account.java", only_constructor);
    let mut four = ACCOUNT.replace("+ balance;", "+ -balance;");
    for (from, to) in [deposit, withdraw, misspelt] {
        four = four.replace(from, to);
    }
    place.write("class/four/Account.java", four);

    let slips: [Slip; 2] = [
        ("two", &[deposit, withdraw], &[5, 8]),
        ("misspelt", &[misspelt], &[4]),
    ];
    assert_found(&place, "Account.java", &slips);

    let results = place.results();
    assert_eq!(results.of("empty")["exercises"][0]["status"], "mercy");
    assert_eq!(fixed_lines(results.of("four")), [[4], [5], [8], [11]]);
    assert_eq!(results.of("four")["exercises"][0]["status"], "mercy");
}

#[test]
fn functions_are_fixed_through_calls_and_through_a_suite() {
    let solution = "def clamp(n, low, high):\n    if n < low:\n        return low\n    \
                    if n > high:\n        return high\n    return n\n";
    let slip: Slip = ("ada", &[("return high", "return low")], &[5]);
    let asked = [("-4, 0, 9", 0), ("5, 0, 9", 5), ("12, 0, 9", 9)];

    let place = lab("py", solution, &[], &[]);
    for (number, (arguments, _)) in asked.iter().enumerate() {
        place.write(
            &format!("lab/cases/c{number}.call"),
            format!("clamp({arguments})"),
        );
    }
    assert_found(&place, "lab.py", &[slip]);

    let place = lab("py", solution, &[], &[]);
    let mut suite = String::from("import unittest, lab\nclass T(unittest.TestCase):\n");
    for (number, (arguments, answer)) in asked.iter().enumerate() {
        suite +=
            &format!(" def test_{number}(t): t.assertEqual(lab.clamp({arguments}), {answer})\n");
    }
    place.write("lab/tests/test_lab.py", suite);
    place.append("lab/assignment.toml", "suite = 'tests/test_lab.py'\n");
    assert_found(&place, "lab.py", &[slip]);

    let in_c = "int clamp(int n, int low, int high) {\n    if (n < low)\n        return low;\n    \
                if (n > high)\n        return high;\n    return n;\n}\n";
    let place = lab("c", in_c, &[], &[]);
    for (number, (arguments, _)) in asked.iter().enumerate() {
        let call = format!("printf(\"%d\\n\", clamp({arguments}));");
        place.write(&format!("lab/cases/c{number}.call"), call);
    }
    assert_found(&place, "lab.c", &[slip]);
}

#[test]
fn functions_that_were_never_written_lose_their_share_with_no_review() {
    let place = Place::new().starter("python-functions");
    let solution = place.read("lab/solution/word_tools.py");
    let only_the_class = &solution[solution.find("class Tally").unwrap()..];
    place.write("class/ada/word_tools.py", only_the_class);
    let results = place.run(RUN);
    let exercise = &results.of("ada")["exercises"][0];
    let count = |name: &str| exercise[name].as_f64().unwrap();
    let share = count("max_points") * count("cases_passed") / count("cases_total");
    assert!((points(exercise) - share).abs() < 0.02, "{exercise:#}");
    assert_eq!(exercise["needs_review"], false);
}

#[test]
fn two_slips_are_two_errors_however_they_are_laid_out() {
    let solution = "#include <stdio.h>\nint main(void) {\n    int n, i, sum = 0;\n    \
                    scanf(\"%d\", &n);\n    for (i = 1; i <= n; i++) sum += i * i;\n    \
                    printf(\"%d %d\\n\", i, sum);\n}\n";
    let slip: Slip = ("ada", &[("<=", "<"), ("+=", "-=")], &[5, 5]);
    assert_found(&lab("c", solution, &["1", "4", "9"], &[]), "lab.c", &[slip]);
}

#[test]
fn with_no_fix_the_score_is_an_estimate_that_rises_with_the_cases_passed() {
    let solution = "n = int(input())\nprint(sum(k for k in range(1, n) if n % k == 0))\n";
    // These are right for primes, and the second for their squares too.
    let primes = "n = int(input())\nprint(1 if n % 2 and n % 3 else n)\n";
    let squares = "n = int(input())\nroot = round(n ** 0.5)\n\
                   print(1 + root if root * root == n else 1 if n % 2 else n)\n";
    let cases = ["7", "13", "9", "25", "12", "20", "30"];
    let place = lab(
        "py",
        solution,
        &cases,
        &[("few", primes), ("more", squares)],
    );

    let results = place.run(RUN);

    // They pass 2 and 4 of 7 cases.
    for (id, expected) in [("few", 2.86), ("more", 5.71)] {
        assert_eq!(points(results.of(id)), expected, "{:#}", results.of(id));
        assert_eq!(results.of(id)["needs_review"], true);
    }
}

#[test]
fn a_table_with_every_answer_in_it_is_reviewed() {
    let table = "print({'14': 42, '27': 81, '35': 105}[input()])\n";
    let worded = table.replace("print(", "print('It is', ");
    let class = [
        ("table", table),
        ("worded", &worded),
        ("right", "print(3 * int(input()))\n"),
    ];
    let place = lab("py", "print(int(input()) * 3)", &["14", "27", "35"], &class);
    let results = place.run(RUN);
    assert_eq!(briefs(results.of("table")), ["perfect 10 [] review"]);
    assert_eq!(briefs(results.of("worded")), ["errors 9 [c0] review"]);
    assert_eq!(briefs(results.of("right")), ["perfect 10 []"]);
}

#[test]
fn with_no_grammar_wording_is_still_one_error() {
    let script = |line: &str| format!("read n\necho \"{line}\"\n");
    let (worded, wrong) = (script("It is $((n * 2))."), script("Twice: $((n + 2))"));
    let class = [("worded", &*worded), ("wrong", &*wrong)];
    let place = lab(
        "sh",
        &script("Twice: $((n * 2))"),
        &["2", "5", "11"],
        &class,
    );
    let toolchain = "[toolchain.shell]\nextensions = ['sh']\nrun = ['sh', '{build}/{file}']\n";
    place.append("lab/assignment.toml", toolchain);

    let results = place.run(RUN);

    assert_eq!(briefs(results.of("worded")), ["errors 9 [c0]"]);
    assert_eq!(briefs(results.of("wrong")), ["errors 3.33 [c1] review"]);
}

#[test]
fn an_exit_in_a_method_is_named() {
    let place = Place::with_class([("ada", plant(only(model(), "Perfect"), &["out-exits"]))]);
    place.run("class");
    assert_has(place.read("grades/feedback/ada.txt"), "`System.exit`");
}

#[test]
fn a_slip_is_found_under_an_instructors_own_isolated_python() {
    let solution = "count = int(input())\nprint(count * 2 + 1)\n";
    let place = lab("py", solution, &["3", "10", "-4"], &[]);
    let toolchain = "[toolchain.python]\nextensions = ['py']\n\
                     run = ['python3', '-I', '{build}/{file}']\n";
    place.append("lab/assignment.toml", toolchain);
    assert_found(&place, "lab.py", &[("minus", &[("+ 1", "- 1")], &[2])]);
}
