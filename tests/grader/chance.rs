//! A program that is right only by luck gets one score, no fix, and a review.

use crate::support::fixes::{fixed_lines, lab};
use crate::support::{assert_has, assert_lacks, briefs};

/// Each program should print twice its input. `{}` in the frame is where it works that out.
fn assert_is_caught(extension: &str, frame: &str, cases: &[&str], by_luck: &[&str]) {
    let programs = Vec::from_iter(by_luck.iter().map(|it| frame.replace("{}", it)));
    let ids = ["ada", "bob", "cy"];
    let class = Vec::from_iter(ids.into_iter().zip(programs.iter().map(String::as_str)));
    let place = lab(extension, &frame.replace("{}", "2 * n"), cases, &class);

    let results = place.run("class --assignment lab");

    for (id, program) in class {
        let submission = results.of(id);
        assert_eq!(briefs(submission), ["errors 9 [c0] review"], "{program}");
        assert_eq!(fixed_lines(submission).concat(), [0; 0], "{program}");
        let feedback = place.read(&format!("grades/feedback/{id}.txt"));
        assert_has(feedback, "varies between runs");
    }
}

#[test]
fn a_shuffled_list_and_a_set_with_no_order_are_caught() {
    let frame = "import java.util.*;
        public class lab {
            public static void main(String[] arguments) {
                int n = new Scanner(System.in).nextInt();
                List<Integer> factors = Arrays.asList(5, 2, 2, 2);
                System.out.println({});
            }
        }";
    let by_luck = [
        "switch (n) { default -> { Collections.shuffle(factors); yield n * factors.get(0); } }",
        "n * Set.of(2, 30, 41, 57, 68, 73, 89, 94, 105, 116).iterator().next()",
    ];
    assert_is_caught("java", frame, &["3", "8"], &by_luck);
}

#[test]
fn a_seed_from_the_clock_is_caught_within_one_second() {
    let frame = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>
        int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", {}); }\n";
    let by_luck = ["(srand(time(NULL)), rand() % 4 ? 2 * n : n)"];
    assert_is_caught("c", frame, &["3", "8"], &by_luck);
}

#[test]
fn a_change_that_passes_only_by_luck_is_no_fix() {
    // As written it never reaches its chance. With the test turned round, it is mostly right.
    let program = "import random\nn = int(input())\nif n < 0:\n    \
                   print(sum([n, n] + [1] * random.choice([0, 0, 0, 1])))\n";
    let solution = "print(2 * int(input()))\n";
    let place = lab("py", solution, &["3"], &[("ada", program)]);

    let results = place.run("class --assignment lab");

    assert_eq!(results.of("ada")["needs_review"], true);
    assert_eq!(fixed_lines(results.of("ada")).concat(), [0; 0]);
    assert_lacks(place.read("grades/feedback/ada.txt"), "varies");
}

#[test]
fn chance_that_no_word_gives_away_is_caught() {
    let frame = "import os\nn = int(input())\nprint({})\n";
    let by_luck = ["2 * n + max(0, os.getrandom(1)[0] - 32)"];
    assert_is_caught("py", frame, &["1", "2", "3", "4", "5", "6"], &by_luck);

    // Each run of this is right half the time, so only reruns of a pass can be sure to catch it.
    let frame = "#include <stdio.h>\n#include <unistd.h>
        int main(void) { int n; char coin; scanf(\"%d\", &n); getentropy(&coin, 1);
            printf(\"%d\\n\", {}); }\n";
    assert_is_caught("c", frame, &["3"], &["2 * n + (coin & 1)"]);
}
