//! One mistake costs one point, and a correct solution none.

use crate::styles::styles;
use crate::support::planted::{self, EXERCISES, Plant, plant};
use crate::support::{Files, Place, assert_has, brief, briefs, edit, model, only, under, with};

const PERFECT: [&str; 3] = ["perfect 6 []", "perfect 8 []", "perfect 6 []"];

fn name(plants: &[&Plant]) -> String {
    plants
        .iter()
        .map(|plant| plant.name.as_str())
        .collect::<Vec<_>>()
        .join("+")
}

/// What the rubric gives each exercise for these mistakes.
fn expected(plants: &[&Plant], exercise: usize) -> String {
    let own: Vec<_> = plants
        .iter()
        .filter(|plant| plant.exercise == exercise)
        .collect();
    let mut checks: Vec<_> = own.iter().map(|plant| plant.check.as_str()).collect();
    checks.sort();
    let status = if own.is_empty() { "perfect" } else { "errors" };
    let review = if own.iter().any(|plant| plant.review) {
        " review"
    } else {
        ""
    };
    format!(
        "{status} {} [{}]{review}",
        EXERCISES[exercise].points - own.len(),
        checks.join(", ")
    )
}

fn assert_none(wrong: Vec<String>) {
    assert!(
        wrong.is_empty(),
        "{} wrong:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
}

#[test]
fn each_mistake_alone_is_one_error_and_is_charged_once() {
    let all = planted::all();
    let results =
        Place::with_class(all.iter().map(|plant| (&plant.name, plant.apply(model())))).run("class");
    let mut wrong = Vec::new();
    for plant in &all {
        for (index, exercise) in results.of(&plant.name)["exercises"]
            .as_array()
            .unwrap()
            .iter()
            .enumerate()
        {
            let right = match plant.mercy && index == plant.exercise {
                true => {
                    exercise["status"] == "mercy"
                        && exercise["needs_review"] == true
                        && exercise["points"].as_u64() <= Some(2)
                }
                false => brief(exercise) == expected(&[plant], index),
            };
            wrong.extend((!right).then(|| format!("{}: {}", plant.name, brief(exercise))));
        }
    }
    assert!(all.len() >= 80);
    assert_none(wrong);
}

#[test]
fn independent_mistakes_add_up_also_behind_one_another() {
    let all = planted::all();
    let mixable: Vec<&Plant> = all
        .iter()
        .filter(|plant| !(plant.alone || plant.mercy || plant.slow))
        .collect();
    let mut random = fastrand::Rng::with_seed(2);
    let mut mixes: Vec<Vec<&Plant>> = Vec::new();
    while mixes.len() < 120 {
        let mix = random.choose_multiple(mixable.iter().copied(), 2 + mixes.len() % 2);
        let overlap = |a: &Plant, b: &Plant| {
            a.name != b.name && a.exercise == b.exercise && (a.part == b.part || a.check == b.check)
        };
        // Most are within one exercise, where one can hide another; the shuffler has nothing to do with the rest.
        let related = mix.iter().all(|it| it.exercise == mix[0].exercise)
            || (mix.iter().all(|it| it.exercise > 0) && random.u8(..4) == 0);
        if related
            && !mix.iter().any(|a| mix.iter().any(|b| overlap(a, b)))
            && mixes.iter().all(|it| name(it) != name(&mix))
        {
            mixes.push(mix);
        }
    }
    let planted = |mix: &[&Plant]| mix.iter().fold(model(), |files, plant| plant.apply(files));
    let results = Place::with_class(mixes.iter().map(|mix| (name(mix), planted(mix)))).run("class");
    let mut wrong = Vec::new();
    for mix in &mixes {
        for (index, found) in briefs(results.of(&name(mix))).into_iter().enumerate() {
            // With neither shuffle right, one cause in a shared helper cannot be ruled out.
            let has = |part: &str| index == 0 && mix.iter().any(|plant| plant.part == part);
            let found = if has("in") && has("out") {
                found.trim_end_matches(" review")
            } else {
                &found
            };
            wrong
                .extend((found != expected(mix, index)).then(|| format!("{}: {found}", name(mix))));
        }
    }
    assert_none(wrong);
}

#[test]
fn correct_solutions_in_any_style_are_perfect_warm_or_fresh() {
    let place = Place::with_class(styles());
    let results = place.run("class");
    for id in styles().keys() {
        assert_eq!(
            (briefs(results.of(id)), &results.of(id)["needs_review"]),
            (PERFECT.map(String::from).into(), &false.into()),
            "{id}"
        );
    }
    place.assert_same_when_fresh("class");
}

#[test]
fn fresh_processes_find_the_same_in_every_planted_mistake() {
    // The other exercises would only repeat the model solution's runs.
    let needed = |plant: &Plant| only(plant.apply(model()), EXERCISES[plant.exercise].class);
    let place = Place::with_class(
        planted::all()
            .iter()
            .map(|plant| (plant.name.clone(), needed(plant))),
    );
    place.run("class");
    place.assert_same_when_fresh("class");
}

#[test]
fn a_mistake_is_charged_where_it_is_made_whatever_calls_it() {
    let slips = [
        (
            "ada",
            "Big",
            "return denominator;",
            "return numerator;",
            1,
            "errors 7 [getters]",
        ),
        (
            "ada",
            "Big",
            "return numerator;",
            "return null;",
            1,
            "errors 7 [getters]",
        ),
        (
            "ada",
            "Big",
            "multiply(b.getNum()), getDen()",
            "add(b.getNum()), getDen()",
            1,
            "errors 7 [multiply]",
        ),
        (
            "ada",
            "Big",
            "valueOf(n), BigInteger.valueOf(d)",
            "valueOf(Math.abs(n)), BigInteger.valueOf(d)",
            1,
            "errors 7 [constructors]",
        ),
        (
            "ada",
            "Perfect",
            "n < 26",
            "n < 25",
            0,
            "errors 5 [outShuffle] review",
        ),
        (
            "bob",
            "Big",
            "left.subtract(right)",
            "right.subtract(left)",
            1,
            "errors 7 [subtract]",
        ),
        (
            "bob",
            "Big",
            "new BigInteger(parts[1]);\n\t\tsimplify();",
            "new BigInteger(parts[1]);",
            1,
            "errors 7 [constructors]",
        ),
        (
            "bob",
            "Big",
            "top = top.divide(gcd);\n\t\tbottom = bottom.divide(gcd);",
            "",
            1,
            "errors 7 [reduction]",
        ),
        (
            "bob",
            "Big",
            "return bottom;",
            "return top;",
            1,
            "errors 7 [getters]",
        ),
        (
            "dee",
            "Big",
            "q.signum() == -1",
            "p.signum() == -1",
            1,
            "errors 7 [sign]",
        ),
        (
            "dee",
            "Big",
            "return r[1];",
            "return r[0];",
            1,
            "errors 7 [getters]",
        ),
        (
            "eli",
            "Big",
            "flip = den.signum()",
            "flip = num.signum()",
            1,
            "errors 7 [sign]",
        ),
        (
            "fay",
            "Big",
            "y.getNum().multiply(getDen())",
            "y.getDen().multiply(getDen())",
            1,
            "errors 7 [add] review",
        ),
        (
            "ivy",
            "Cards",
            "p = 0;",
            "p = 1;",
            0,
            "errors 5 [outShuffle] review",
        ),
        (
            "ivy",
            "Perfect",
            "ch == 'o'",
            "ch != 'o'",
            0,
            "errors 5 [main prints each deck] review",
        ),
        (
            "bob",
            "Big",
            "ZERO = new BigFraction(0L",
            "ZERO = new BigFraction(1L",
            1,
            "errors 7 [constants]",
        ),
        (
            "bob",
            "Perfect",
            "return deck[i];",
            "return deck[i] + 1;",
            0,
            "errors 5 [getIndexAt]",
        ),
        (
            "bob",
            "Perfect",
            "temp.clone()",
            "temp",
            0,
            "errors 5 [inShuffle]",
        ),
        (
            "dee",
            "Big",
            "r[1]).subtract(r[1]",
            "r[1]).add(r[1]",
            1,
            "errors 7 [subtract]",
        ),
        (
            "dee",
            "Big",
            "r[0].multiply(x.r[1]), r[1].multiply(x.r[0])",
            "r[0].multiply(x.r[0]), r[1].multiply(x.r[1])",
            1,
            "errors 7 [divide]",
        ),
        (
            "dee",
            "Big",
            "gcd(p.abs(), q.abs())",
            "BigInteger.ONE",
            1,
            "errors 7 [reduction]",
        ),
        (
            "dee",
            "Perfect",
            "(2 * x + 1) % 53",
            "(2 * x + 1) % 52",
            0,
            "errors 5 [inShuffle]",
        ),
        (
            "eli",
            "Big",
            r#"concat("/")"#,
            r#"concat(":")"#,
            1,
            "errors 7 [toString]",
        ),
        (
            "eli",
            "Perfect",
            "k < 52; k++",
            "k < 50; k++",
            0,
            "errors 5 [outShuffle]",
        ),
        // No stand-in fits a deck that is kept in two halves, so `main` cannot be judged apart.
        (
            "fay",
            "Perfect",
            "riffle(1);",
            "riffle(0);",
            0,
            "errors 5 [inShuffle] review",
        ),
        (
            "gus",
            "Big",
            "a=a.negate(); b=b.negate();",
            "",
            1,
            "errors 7 [sign]",
        ),
        (
            "gus",
            "Big",
            "a.multiply(x.a),",
            "a.add(x.a),",
            1,
            "errors 7 [multiply]",
        ),
        (
            "hal",
            "Perfect",
            "shuffle(true);",
            "shuffle(false);",
            0,
            "errors 5 [inShuffle]",
        ),
        (
            "ivy",
            "Big",
            "numer.multiply(z.numer), denom.multiply(z.denom)",
            "numer.multiply(z.numer), denom",
            1,
            "errors 7 [multiply]",
        ),
    ];
    let styles = styles();
    let slipped =
        |(number, (id, file, from, to, ..)): (usize, &(&str, &str, &str, &str, usize, &str))| {
            // With their READMEs, one team's copies would supersede each other.
            (
                format!("{number:02}"),
                edit(only(styles[id].clone(), ".java"), file, from, to),
            )
        };
    let results = Place::with_class(slips.iter().enumerate().map(slipped)).run("class");
    let mut wrong = Vec::new();
    for (number, (id, _, from, _, exercise, verdict)) in slips.into_iter().enumerate() {
        let (mut expected, found) = (PERFECT, briefs(results.of(&format!("{number:02}"))));
        expected[exercise] = verdict;
        wrong.extend((found != expected).then(|| format!("{id}, {from}: {found:?}")));
    }
    assert_none(wrong);
}

#[test]
fn a_mistake_behind_another_is_found_or_else_reviewed() {
    let styles = styles();
    let slipped = |id: &str, file: &str, edits: [(&str, &str); 2]| {
        edits
            .iter()
            .fold(only(styles[id].clone(), file), |files, (from, to)| {
                edit(files, file, from, to)
            })
    };
    let class = [
        (
            "long-deck",
            slipped(
                "ada",
                "Perfect",
                [("c < 52", "c <= 52"), ("System.out.println(ps);", "")],
            ),
        ),
        (
            "halves",
            slipped(
                "fay",
                "Perfect",
                [
                    ("c + startHalf", "c - startHalf"),
                    ("c < 52; c++) { words", "c <= 52; c++) { words"),
                ],
            ),
        ),
    ];
    let results = Place::with_class(class).run("class");
    assert_eq!(
        briefs(results.of("long-deck"))[0],
        "errors 4 [main prints each deck, toString]"
    );
    assert_eq!(
        briefs(results.of("halves"))[0],
        "errors 5 [inShuffle] review"
    );
}

#[test]
fn stubs_and_hard_coded_answers_get_no_more_than_mercy() {
    let shuffler = |body: &str| {
        with(
            Files::new(),
            "PerfectShuffler.java",
            format!("public class PerfectShuffler {{ {body} }}"),
        )
    };
    let fraction = |body: &str| {
        with(
            Files::new(),
            "BigFraction.java",
            format!("import java.math.*; class BigFraction {{ {body} }}"),
        )
    };
    let pig = |body: &str| {
        with(
            only(model(), "Big"),
            "PigTurnMath.java",
            format!("class PigTurnMath {{ {body} }}"),
        )
    };
    let decks = assert_cmd::Command::new(env!("CARGO_BIN_EXE_perfect-shuffler"))
        .write_stdin("o\ni\n")
        .unwrap()
        .stdout;
    let decks: Vec<&str> = str::from_utf8(&decks).unwrap().lines().collect();
    let sentence = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pig-turn-math"))
        .write_stdin("")
        .unwrap()
        .stdout;
    let recites = format!(
        "public static void main(String[] a) {{ System.out.print({:?}); }}",
        str::from_utf8(&sentence).unwrap()
    );
    let literal = |deck: &str| format!("deck = new int[] {{{deck}}};");
    let two_literals = edit(
        edit(
            only(model(), "Perfect"),
            "",
            "deck = shuffled;",
            &literal(decks[1]),
        ),
        "",
        "deck = next;",
        &literal(decks[2]),
    );
    let operations = ["add", "subtract", "multiply", "divide"]
        .map(|name| format!("BigFraction {name}(BigFraction f) {{ return null; }}"));
    let class = [
        ("0-empty", shuffler("")),
        (
            "0-transcript",
            shuffler(&format!(
                "public static void main(String[] a) {{ System.out.println({:?}); }}",
                decks.join("\n")
            )),
        ),
        ("0-literals", two_literals),
        (
            "0-no-shuffling",
            edit(
                plant(only(model(), "Perfect"), &["in-never-stored"]),
                "",
                "deck = shuffled;",
                "",
            ),
        ),
        ("1-empty", fraction("")),
        (
            "1-nulls",
            fraction(&format!(
                "BigFraction(BigInteger n, BigInteger d) {{}} {}",
                operations.join(" ")
            )),
        ),
        (
            "1-always-zero",
            edit(
                only(model(), "Big"),
                "",
                "BigInteger gcd =",
                "numerator = BigInteger.ZERO; BigInteger gcd =",
            ),
        ),
        ("2-empty", pig("")),
        ("2-recites", pig(&recites)),
        (
            "2-null",
            pig(&format!(
                "static BigFraction expectedTurnScore(int h) {{ return null; }} {recites}"
            )),
        ),
        (
            "2-zero",
            pig("static BigFraction expectedTurnScore(int h) { return BigFraction.ZERO; }"),
        ),
    ];
    let results = Place::with_class(class.clone()).run("class");
    for (id, _) in class {
        let exercise = &results.of(id)["exercises"][id[..1].parse::<usize>().unwrap()];
        let most = if id.ends_with("empty") { 0 } else { 2 };
        let is_mercy = exercise["status"] == "mercy" && exercise["needs_review"] == true;
        assert!(
            is_mercy && exercise["points"].as_u64().unwrap() <= most,
            "{id}: {}",
            brief(exercise)
        );
    }
}

#[test]
fn past_three_errors_there_is_only_mercy_and_the_cliff_is_reviewed() {
    let four = [
        "text-spaces",
        "one-is-zero",
        "decimal-ignores-mode",
        "divide-multiplies",
    ];
    let more = [
        "string-in-int",
        "getter-unsigned",
        "negate-both",
        "multiply-crosses",
    ];
    let class = [
        ("four", plant(model(), &four)),
        ("five", plant(plant(model(), &four), &more[..1])),
        ("eight", plant(plant(model(), &four), &more)),
    ];
    let results = Place::with_class(class).run("class");
    assert_eq!(
        briefs(results.of("four"))[1],
        "mercy 2 [asBigDecimal, constants, divide, toString] review"
    );
    assert_eq!(
        briefs(results.of("five"))[1],
        "mercy 2 [asBigDecimal, constants, constructors, divide, toString]"
    );
    let eight = "mercy 1 [asBigDecimal, constants, constructors, divide, getters, multiply, negate, toString]";
    assert_eq!(
        briefs(results.of("eight")),
        ["perfect 6 []", eight, "perfect 6 []"]
    );
}

#[test]
fn pig_is_excused_only_for_a_fault_that_was_charged() {
    let broken = || only(plant(model(), &["add-straight-across"]), "Big");
    let apart = |own: Files, beside: Files| -> Files {
        let mut files = [
            under("ex1/", only(model(), "Perfect")),
            under("ex2/", own),
            under("ex3/", only(model(), "Pig")),
        ]
        .into_iter()
        .flatten()
        .collect::<Files>();
        files.extend(under("ex3/", beside));
        files
    };
    let class = [
        ("missing", only(model(), "Pig")),
        (
            "uncompilable",
            edit(model(), "Big", "return num;", "return num"),
        ),
        (
            "both-copies",
            apart(broken(), edit(broken(), "", "/**", "// copied\n/**")),
        ),
        ("second-copy", apart(only(model(), "Big"), broken())),
        ("first-copy", apart(broken(), only(model(), "Big"))),
        (
            "legacy",
            edit(
                plant(model(), &["decimal-legacy-int"]),
                "Pig",
                "RoundingMode.HALF_UP",
                "java.math.BigDecimal.ROUND_HALF_UP",
            ),
        ),
    ];
    let results = Place::with_class(class).run("class");
    assert_eq!(
        briefs(results.of("missing"))[1..],
        ["missing 0 []", "perfect 6 []"]
    );
    assert_eq!(
        briefs(results.of("uncompilable"))[1..],
        ["does-not-compile 0 []", "perfect 6 []"]
    );
    assert_eq!(
        briefs(results.of("both-copies"))[1..],
        ["errors 7 [add]", "perfect 6 []"]
    );
    assert_eq!(
        briefs(results.of("second-copy"))[1..],
        ["perfect 8 [] review", "errors 5 [BigFraction.java] review"]
    );
    assert_eq!(
        briefs(results.of("first-copy"))[1..],
        ["errors 7 [add] review", "perfect 6 []"]
    );
    assert_eq!(
        briefs(results.of("legacy"))[1..],
        ["errors 7 [asBigDecimal]", "perfect 6 []"]
    );
    assert_has(
        &results.of("second-copy")["exercises"][1]["notes"],
        "ex2/BigFraction.java was graded, not ex3/BigFraction.java",
    );
}
