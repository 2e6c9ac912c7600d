//! One mistake costs one point: every planted mistake alone, mixes of them, and stubs.

use serde_json::Value;

use crate::support::planted::{self, EXERCISES, Plant, plant};
use crate::support::{
    Files, Place, assert_has, brief, briefs, edit, files, merged, model, only, points, under, with,
};

// The indexes of Homework 2's exercises.
const SHUFFLER: usize = 0;
const FRACTION: usize = 1;
const PIG: usize = 2;

/// The brief that the rubric gives an exercise for these mistakes.
fn expected_brief(plants: &[&Plant], exercise: usize) -> String {
    let mut checks = Vec::new();
    for plant in plants {
        if plant.exercise != exercise {
            continue;
        }
        checks.push(plant.check.as_str());
    }
    checks.sort();
    let status = if checks.is_empty() {
        "perfect"
    } else {
        "errors"
    };
    let points = EXERCISES[exercise].points - checks.len();
    format!("{status} {points} [{}]", checks.join(", "))
}

fn is_reviewed_mercy(exercise: &Value, most_points: f64) -> bool {
    exercise["status"] == "mercy"
        && exercise["needs_review"] == true
        && (0.0..=most_points).contains(&points(exercise))
}

#[test]
fn each_mistake_alone_is_one_error_and_is_charged_once() {
    let plants = planted::all();
    assert!(plants.len() >= 80);
    let place = Place::new();
    for plant in &plants {
        place.write_all(&format!("class/{}", plant.name), &plant.apply(model()));
    }
    let results = place.run("class");
    let mut wrong = Vec::new();
    for plant in &plants {
        for index in [SHUFFLER, FRACTION, PIG] {
            let exercise = &results.of(&plant.name)["exercises"][index];
            if brief(exercise) != expected_brief(&[plant], index) {
                wrong.push(format!("{}: {}", plant.name, brief(exercise)));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn name_of(mix: &[&Plant]) -> String {
    let names: Vec<&str> = mix.iter().map(|plant| plant.name.as_str()).collect();
    names.join("+")
}

/// Whether two of the mistakes are in the same code, or would be charged as the same check.
fn has_overlap(mix: &[&Plant]) -> bool {
    for (index, one) in mix.iter().enumerate() {
        for other in &mix[index + 1..] {
            let alike = one.part == other.part || one.check == other.check;
            if one.exercise == other.exercise && alike {
                return true;
            }
        }
    }
    false
}

/// Most mixes are within one exercise, where one mistake can hide another. A few are across the
/// fraction and Pig, which uses it. The shuffler has nothing to do with the rest.
fn is_worth_trying(mix: &[&Plant], random: &mut fastrand::Rng) -> bool {
    if mix.iter().all(|plant| plant.exercise == mix[0].exercise) {
        return true;
    }
    mix.iter().all(|plant| plant.exercise != SHUFFLER) && random.u8(..4) == 0
}

/// Different mixes of two or three independent mistakes. They are the same in every run.
fn choose_mixes(plants: &[Plant], count: usize) -> Vec<Vec<&Plant>> {
    let mixable: Vec<&Plant> = plants
        .iter()
        .filter(|plant| !(plant.alone || plant.slow))
        .collect();
    let mut random = fastrand::Rng::with_seed(2);
    let mut mixes: Vec<Vec<&Plant>> = Vec::new();
    while mixes.len() < count {
        let size = 2 + mixes.len() % 2;
        let mix = random.choose_multiple(mixable.iter().copied(), size);
        let is_new = mixes.iter().all(|other| name_of(other) != name_of(&mix));
        if is_worth_trying(&mix, &mut random) && !has_overlap(&mix) && is_new {
            mixes.push(mix);
        }
    }
    mixes
}

fn breaks_both_shuffles(mix: &[&Plant]) -> bool {
    let breaks = |part: &str| mix.iter().any(|plant| plant.part == part);
    breaks("in") && breaks("out")
}

#[test]
fn independent_mistakes_add_up_also_behind_one_another() {
    let plants = planted::all();
    let mixes = choose_mixes(&plants, 60);
    let place = Place::new();
    for mix in &mixes {
        let mut files = model();
        for plant in mix {
            files = plant.apply(files);
        }
        place.write_all(&format!("class/{}", name_of(mix)), &files);
    }
    let results = place.run("class");
    let mut wrong = Vec::new();
    for mix in &mixes {
        let briefs = briefs(results.of(&name_of(mix)));
        for index in [SHUFFLER, FRACTION, PIG] {
            let mut found = briefs[index].as_str();
            // With neither shuffle right, one cause in a shared helper cannot be ruled out.
            if index == SHUFFLER && breaks_both_shuffles(mix) {
                found = found.trim_end_matches(" review");
            }
            if found != expected_brief(mix, index) {
                wrong.push(format!("{}: {found}", name_of(mix)));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn fresh_processes_find_the_same_in_planted_mistakes() {
    let place = Place::new();
    // Each fix takes several builds, and the real compiler needs a second for each.
    for plant in planted::all().into_iter().step_by(6) {
        // The other exercises would only repeat the model solution's runs.
        let files = only(plant.apply(model()), EXERCISES[plant.exercise].class);
        place.write_all(&format!("class/{}", plant.name), &files);
    }
    place.run("class");
    place.assert_same_when_fresh("class");
}

fn output_of(filter: &str, input: &str) -> String {
    let output = assert_cmd::Command::new(filter).write_stdin(input).unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn shuffler_stubs() -> Vec<(&'static str, Files)> {
    let with_body = |body: &str| {
        let source = format!("public class PerfectShuffler {{ {body} }}");
        files([("PerfectShuffler.java", source)])
    };
    let transcript = output_of(env!("CARGO_BIN_EXE_perfect-shuffler"), "o\ni\n");
    let recites = format!(
        "public static void main(String[] a) {{ System.out.println({:?}); }}",
        transcript.trim_end()
    );

    let decks: Vec<&str> = transcript.lines().collect();
    let literal = |deck: &str| format!("deck = new int[] {{{deck}}};");
    let literals = only(model(), "Perfect");
    let literals = edit(literals, "Perfect", "deck = shuffled;", &literal(decks[1]));
    let literals = edit(literals, "Perfect", "deck = next;", &literal(decks[2]));

    vec![
        ("empty", with_body("")),
        ("transcript", with_body(&recites)),
        ("literals", literals),
    ]
}

fn fraction_stubs() -> Vec<(&'static str, Files)> {
    let with_body = |body: &str| {
        let source = format!("import java.math.*; class BigFraction {{ {body} }}");
        files([("BigFraction.java", source)])
    };
    let mut nulls = String::from("BigFraction(BigInteger n, BigInteger d) {}");
    for operation in ["add", "subtract", "multiply", "divide"] {
        nulls += &format!(" BigFraction {operation}(BigFraction f) {{ return null; }}");
    }
    vec![("empty", with_body("")), ("nulls", with_body(&nulls))]
}

fn pig_stubs() -> Vec<(&'static str, Files)> {
    let with_body = |body: &str| {
        let source = format!("class PigTurnMath {{ {body} }}");
        with(only(model(), "Big"), "PigTurnMath.java", source)
    };
    let sentence = output_of(env!("CARGO_BIN_EXE_pig-turn-math"), "");
    let recites =
        format!("public static void main(String[] a) {{ System.out.print({sentence:?}); }}");
    let null = format!("static BigFraction expectedTurnScore(int h) {{ return null; }} {recites}");
    let zero = "static BigFraction expectedTurnScore(int h) { return BigFraction.ZERO; }";
    vec![
        ("empty", with_body("")),
        ("recites", with_body(&recites)),
        ("null", with_body(&null)),
        ("zero", with_body(zero)),
    ]
}

#[test]
fn stubs_and_hard_coded_answers_get_no_more_than_mercy() {
    let stubs_by_exercise = [shuffler_stubs(), fraction_stubs(), pig_stubs()];
    let place = Place::new();
    for (index, stubs) in stubs_by_exercise.iter().enumerate() {
        for (name, files) in stubs {
            place.write_all(&format!("class/{index}-{name}"), files);
        }
    }
    let results = place.run("class");
    let mut wrong = Vec::new();
    for (index, stubs) in stubs_by_exercise.iter().enumerate() {
        for (name, _) in stubs {
            let id = format!("{index}-{name}");
            let exercise = &results.of(&id)["exercises"][index];
            let most_points = if *name == "empty" { 0.0 } else { 2.0 };
            if !is_reviewed_mercy(exercise, most_points) {
                wrong.push(format!("{id}: {}", brief(exercise)));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn past_three_errors_there_is_only_mercy_and_the_cliff_is_reviewed() {
    let mistakes = [
        "text-spaces",
        "one-is-zero",
        "decimal-ignores-mode",
        "divide-multiplies",
        "string-in-int",
        "getter-unsigned",
        "negate-both",
        "multiply-crosses",
    ];
    let place = Place::with_class([
        ("four", plant(model(), &mistakes[..4])),
        ("five", plant(model(), &mistakes[..5])),
        ("eight", plant(model(), &mistakes)),
    ]);
    let results = place.run("class");
    assert_eq!(
        briefs(results.of("four"))[FRACTION],
        "mercy 2 [asBigDecimal, constants, divide, toString] review"
    );
    assert_eq!(
        briefs(results.of("five"))[FRACTION],
        "mercy 2 [asBigDecimal, constants, constructors, divide, toString]"
    );
    let eight = "mercy 1 [asBigDecimal, constants, constructors, divide, getters, multiply, \
        negate, toString]";
    assert_eq!(
        briefs(results.of("eight")),
        ["perfect 6 []", eight, "perfect 6 []"]
    );
}

/// A folder for each exercise, with one fraction in its own folder and another beside Pig.
fn in_three_folders(own_fraction: Files, pigs_fraction: Files) -> Files {
    merged([
        under("ex1/", only(model(), "Perfect")),
        under("ex2/", own_fraction),
        under("ex3/", only(model(), "Pig")),
        under("ex3/", pigs_fraction),
    ])
}

#[test]
fn pig_is_excused_only_for_a_fault_that_was_charged() {
    let sound = || only(model(), "Big");
    let broken = || plant(sound(), &["add-straight-across"]);
    let broken_copy = edit(broken(), "Big", "/**", "// copied\n/**");
    let uncompilable = edit(model(), "Big", "return num;", "return num");
    let legacy = edit(
        plant(model(), &["decimal-legacy-int"]),
        "Pig",
        "RoundingMode.HALF_UP",
        "java.math.BigDecimal.ROUND_HALF_UP",
    );
    let place = Place::with_class([
        ("missing", only(model(), "Pig")),
        ("uncompilable", uncompilable),
        ("both-copies", in_three_folders(broken(), broken_copy)),
        ("second-copy", in_three_folders(sound(), broken())),
        ("first-copy", in_three_folders(broken(), sound())),
        ("legacy", legacy),
    ]);
    let results = place.run("class");
    let fractions_and_pigs = [
        ("missing", ["missing 0 []", "perfect 6 []"]),
        (
            "uncompilable",
            ["does-not-compile 0 [] review", "perfect 6 []"],
        ),
        ("both-copies", ["errors 7 [add]", "perfect 6 []"]),
        (
            "second-copy",
            ["perfect 8 [] review", "errors 5 [BigFraction.java] review"],
        ),
        ("first-copy", ["errors 7 [add] review", "perfect 6 []"]),
        ("legacy", ["errors 7 [asBigDecimal]", "perfect 6 []"]),
    ];
    for (id, expected) in fractions_and_pigs {
        assert_eq!(briefs(results.of(id))[FRACTION..], expected, "{id}");
    }
    assert_has(
        &results.of("second-copy")["exercises"][FRACTION]["notes"],
        "ex2/BigFraction.java was graded, not ex3/BigFraction.java",
    );
}
