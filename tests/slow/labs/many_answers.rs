//! A lab with many right answers, which a judge decides.

use predicates::str::contains;

use crate::support::*;

/// It finds another pair than the solution does, and it prompts.
const LAST_PAIR: &str = r#"
target = int(input("Target:\n"))
numbers = [int(word) for word in input().split()]
answer = "None!"
for i in range(len(numbers)):
    for j in range(i + 1, len(numbers)):
        if numbers[i] + numbers[j] == target:
            answer = f"Found {numbers[j]} and {numbers[i]} for {target}"
print(answer, end="")
"#;

fn lab(class: &[(&str, String)]) -> Place {
    let place = Place::new().starter("many-answers");
    for (id, code) in class {
        place.write(&format!("class/{id}/pair_sum.py"), code);
    }
    place
}

#[test]
fn any_right_answer_passes_and_a_wrong_one_is_explained() {
    let place = lab(&[
        ("ada", LAST_PAIR.into()),
        ("bob", LAST_PAIR.replace("i + 1,", "i,")),
        (
            "cy",
            LAST_PAIR.replace("== target", "== target + (target == 100)"),
        ),
        (
            "di",
            LAST_PAIR.replace("\"None!\"", "numbers[4 * (target == 8)]"),
        ),
    ]);
    let both_messages = "    Path(sys.argv[3] + 'judgemessage.txt').write_text('For my eyes')\n";
    let exit = "    sys.exit(REJECT)";
    place.replace("lab/judge.py", exit, &format!("{both_messages}{exit}"));

    let results = place.run("class --assignment lab");

    assert_eq!(briefs(results.of("ada")), ["perfect 10 []"]);
    assert_eq!(briefs(results.of("bob")), ["errors 9 [no-pair]"]);
    assert_eq!(briefs(results.of("cy")), ["errors 9 [long]"]);
    assert_eq!(briefs(results.of("di")), ["errors 7 [no-pair] review"]);
    let feedback = |id: &str| place.read(&format!("grades/feedback/{id}.txt"));
    assert_has(feedback("bob"), "The list does not have both 4 and 4.");
    assert_has(feedback("bob"), "Found 4 and 4");
    assert_lacks(feedback("bob"), "For my eyes");
    assert_has(feedback("cy"), "fails a hidden case");
    assert_lacks(feedback("cy"), "add up");
    assert_has(feedback("di"), "IndexError at pair_sum.py:4");
    assert_has(place.read("grades/index.html"), "For my eyes");
}

#[test]
fn a_judge_that_fails_leaves_the_submission_ungraded_until_it_works() {
    let place = lab(&[("ada", "print('surprise')".into())]);
    let judge = "grep -qE '^(none|[-0-9 ]+)$' && exit 42\n\
                 test -f mended && exit 43\necho 'The answer is 42' >&2\n";
    place.write("lab/judge.sh", judge);
    place.replace(
        "lab/assignment.toml",
        r#""python3", "judge.py""#,
        "'sh', 'judge.sh'",
    );

    place.grade("run class --assignment lab").assert().failure();
    assert_eq!(
        briefs(place.results().of("ada")),
        ["ungraded null [] review"]
    );
    assert_has(place.read("grades/index.html"), "The answer is 42");
    assert_lacks(place.read("grades/feedback/ada.txt"), "The answer is 42");

    // The cache knows nothing of this file, so only a new run can give a score.
    place.write("lab/mended", "");
    let results = place.run("class --assignment lab");
    assert_eq!(points(results.of("ada")), 0.0);
}

#[test]
fn a_judge_that_is_missing_or_accepts_nothing_at_all_is_refused() {
    let place = lab(&[("ada", LAST_PAIR.into())]);
    place.replace(
        "lab/assignment.toml",
        r#""python3", "judge.py""#,
        "'./judge'",
    );
    place.assert_refuses(
        "run class --assignment lab",
        "(`./judge`) could not be started",
    );
    place.replace("lab/assignment.toml", "'./judge'", "'sh', '-c', 'exit 42'");
    place.assert_refuses("run class --assignment lab", "not ready");
}

#[test]
fn diff_asks_the_judge() {
    let place = lab(&[]);
    let diff = |text: &str| {
        let mut command = place.grade("diff pair-sum/several - --assignment lab");
        command.write_stdin(text).assert()
    };
    diff("7 3\n").success().stdout(contains("judge accepts"));
    diff("7 4\n")
        .code(1)
        .stdout(contains("7 and 4 do not add up to 10."));
    diff("$ python3 pair_sum.py\n10\n1 9 4 6 3 7\n6 4\n$ ")
        .success()
        .stdout(contains("2 typed lines"));
}
