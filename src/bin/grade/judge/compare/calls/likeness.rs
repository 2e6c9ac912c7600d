//! Whether a student's value is the solution's.
//!
//! There are three answers, because a student is free to choose how an object keeps its state.
//! A value that holds others is as far from the solution's as the furthest of them.

use std::mem::discriminant;

use super::value::{Content, Field, Object, Value};
use crate::assignment::{Compare, Expect};
use crate::judge::compare::output::difference;

/// Two right ways to work out a number may round differently, by this share of it.
const DEFAULT_TOLERANCE: f64 = 1e-9;
/// A small difference of two ordinary numbers keeps their rounding, which is up to this.
const LEAST_ALLOWANCE: f64 = 1e-15;
/// Where the exact answer is zero, rounding usually leaves a number between these two.
const LEAST_NOISE: f64 = 1e-18;
pub const MOST_NOISE: f64 = 1e-12;
/// Above this, a floating-point number cannot hold every whole number.
const LARGEST_EXACT_WHOLE_NUMBER: f64 = (1_u64 << 53) as f64;

/// The nearest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Same,
    /// They differ only in a way in which two right answers might.
    Unsure,
    Different,
}

use Likeness::{Different, Same, Unsure};

fn same_if(agrees: bool) -> Likeness {
    if agrees { Same } else { Different }
}

pub fn of_values(compare: &Compare, expected: &Value, actual: &Value) -> Likeness {
    use Content::{Map, Number, Sequence, Set, Text, Word};
    if expected.is_void {
        return Same;
    }
    match (&expected.content, &actual.content) {
        (Number { number: wanted }, Number { number: given })
            if expected.is_really_tiny && compare.tolerance.is_none() =>
        {
            let [wanted, given] = [wanted, given].map(|it| it.parse().unwrap_or(f64::NAN));
            match apart_from_rounding(wanted, given) {
                Same if (wanted - given).abs() > DEFAULT_TOLERANCE * wanted.abs() => Unsure,
                likeness => likeness,
            }
        }
        (Number { number: expected }, Number { number: actual }) => {
            of_numbers(compare, expected, actual)
        }
        (Text { text: expected }, Text { text: actual }) => {
            same_if(same_string(compare, expected, actual))
        }
        (Word { word: expected }, Word { word: actual }) => same_if(expected == actual),
        (Word { word }, Number { number }) | (Number { number }, Word { word }) => {
            // Python holds these equal. Java's `true` and `false` are no numbers.
            same_if(matches!(
                (word.as_str(), number.as_str()),
                ("True", "1") | ("False", "0")
            ))
        }
        (Sequence { items: wanted, .. }, Sequence { items: given, .. })
            if expected.type_name() == actual.type_name() =>
        {
            in_order(compare, wanted, given)
        }
        (Set { set: expected }, Set { set: actual }) => {
            in_any_order(expected, actual, |wanted, given| {
                of_values(compare, wanted, given)
            })
        }
        (Map { map: expected }, Map { map: actual }) => {
            in_any_order(expected, actual, |wanted, given| {
                in_order(compare, wanted, given)
            })
        }
        (Content::Object(expected), Content::Object(actual)) => {
            of_objects(compare, expected, actual)
        }
        _ => Different,
    }
}

fn of_numbers(compare: &Compare, expected: &str, actual: &str) -> Likeness {
    if expected == actual {
        return Same;
    }
    let (Ok(wanted), Ok(given)) = (expected.parse::<f64>(), actual.parse::<f64>()) else {
        return Different;
    };
    if !wanted.is_finite() || !given.is_finite() {
        return same_if(wanted == given && !is_whole(expected));
    }
    // Whole numbers are never rounded, so no tolerance is meant for them.
    if is_whole(expected) && is_whole(actual) {
        return Different;
    }
    if let Some(tolerance) = compare.tolerance {
        return same_if(tolerance.allows(wanted, given));
    }
    if is_whole(expected) && wanted.abs() > LARGEST_EXACT_WHOLE_NUMBER {
        return same_if(format!("{given:.0}") == expected);
    }
    apart_from_rounding(wanted, given)
}

fn apart_from_rounding(wanted: f64, given: f64) -> Likeness {
    let size = wanted.abs();
    let error = (wanted - given).abs();
    if error <= DEFAULT_TOLERANCE * size {
        return Same;
    }
    if size > MOST_NOISE || given.abs() > MOST_NOISE {
        return same_if(error <= LEAST_ALLOWANCE);
    }
    if size == 0.0 || size >= LEAST_NOISE {
        return Same;
    }
    // This may be a constant of physics, or the square of some rounding noise.
    Unsure
}

fn is_whole(number: &str) -> bool {
    let digits = number.trim_start_matches('-');
    digits.bytes().all(|digit| digit.is_ascii_digit())
}

fn same_string(compare: &Compare, expected: &str, actual: &str) -> bool {
    if expected == actual {
        return true;
    }
    // An output may leave out its final newline, but in a string that is a character like another.
    if !compare.ignore_spacing && expected.ends_with('\n') != actual.ends_with('\n') {
        return false;
    }
    difference(Expect::Output, compare, expected, actual).is_none()
}

fn in_order(compare: &Compare, expected: &[Value], actual: &[Value]) -> Likeness {
    if expected.len() != actual.len() {
        return Different;
    }
    let mut furthest = Same;
    for (wanted, given) in expected.iter().zip(actual) {
        furthest = furthest.max(of_values(compare, wanted, given));
        if furthest == Different {
            break;
        }
    }
    furthest
}

fn in_any_order<Item>(
    expected: &[Item],
    actual: &[Item],
    of_items: impl Fn(&Item, &Item) -> Likeness,
) -> Likeness {
    if expected.len() != actual.len() {
        return Different;
    }
    let mut unmatched: Vec<&Item> = actual.iter().collect();
    let mut furthest = Same;
    for wanted in expected {
        let mut nearest = Different;
        let mut nearest_position = 0;
        for (position, given) in unmatched.iter().enumerate() {
            let likeness = of_items(wanted, given);
            if likeness < nearest {
                nearest = likeness;
                nearest_position = position;
            }
            if nearest == Same {
                break;
            }
        }
        if nearest == Different {
            return Different;
        }
        unmatched.remove(nearest_position);
        furthest = furthest.max(nearest);
    }
    furthest
}

/// The fields of two objects, paired by name.
struct Pairing<'a> {
    namesakes: Vec<Namesakes<'a>>,
    only_expected: Vec<&'a Field>,
    only_actual: Vec<&'a Field>,
}

struct Namesakes<'a> {
    wanted: &'a Field,
    given: &'a Field,
}

impl<'a> Pairing<'a> {
    fn new(expected: &'a Object, actual: &'a Object) -> Self {
        let mut pairing = Self {
            namesakes: Vec::new(),
            only_expected: Vec::new(),
            only_actual: actual.fields.iter().collect(),
        };
        for wanted in &expected.fields {
            let name = wanted.name.trim_start_matches('_');
            let is_namesake = |given: &&Field| given.name.trim_start_matches('_') == name;
            match pairing.only_actual.iter().position(is_namesake) {
                Some(position) => {
                    let given = pairing.only_actual.remove(position);
                    pairing.namesakes.push(Namesakes { wanted, given });
                }
                None => pairing.only_expected.push(wanted),
            }
        }
        pairing
    }
}

fn of_objects(compare: &Compare, expected: &Object, actual: &Object) -> Likeness {
    if expected.class != actual.class {
        return Different;
    }
    let texts = of_texts(compare, expected, actual);
    if expected.fields.is_empty() {
        return texts.unwrap_or(Same);
    }
    let pairing = Pairing::new(expected, actual);
    let mut furthest = Same;
    for pair in &pairing.namesakes {
        furthest = furthest.max(of_namesakes(compare, pair, texts));
    }
    if furthest != Same || texts == Some(Same) {
        return furthest;
    }
    // The solution may keep something, such as a count, that a student has no need of.
    let lacks_only_private_extras = texts.is_none()
        && !pairing.namesakes.is_empty()
        && pairing.only_actual.is_empty()
        && pairing.only_expected.iter().all(|field| field.is_private);
    // Equal fields outweigh another text, which may be the student's own aid to debugging.
    if lacks_only_private_extras || has_values_under_other_names(compare, &pairing) {
        return Same;
    }
    Unsure
}

/// Absent unless both classes give their objects a text of their own.
fn of_texts(compare: &Compare, expected: &Object, actual: &Object) -> Option<Likeness> {
    let mut nearest = None;
    for wanted in expected.text.iter().chain(&expected.printed) {
        for given in actual.text.iter().chain(&actual.printed) {
            if same_string(compare, wanted, given) {
                return Some(Same);
            }
            nearest = Some(Different);
        }
    }
    nearest
}

/// `texts` is the likeness of the texts of the objects that have these fields.
fn of_namesakes(compare: &Compare, pair: &Namesakes, texts: Option<Likeness>) -> Likeness {
    let is_private = pair.wanted.is_private || pair.given.is_private;
    let is_storage = !matches!(
        pair.wanted.value.content,
        Content::Number { .. } | Content::Text { .. } | Content::Word { .. }
    );
    // Two stacks that read alike may keep their items in arrays of different lengths.
    if texts == Some(Same) && is_private && is_storage {
        return Same;
    }
    let likeness = of_values(compare, &pair.wanted.value, &pair.given.value);
    let may_be_a_choice = match texts {
        Some(texts) => texts == Same,
        None => is_private,
    };
    if may_be_a_choice {
        return likeness.min(Unsure);
    }
    likeness
}

/// Whether the student's remaining fields hold the values of the solution's remaining fields.
///
/// Values of one type have to come in the same order, or a point with x and y swapped would pass.
fn has_values_under_other_names(compare: &Compare, pairing: &Pairing) -> bool {
    let mut unmatched = pairing.only_actual.clone();
    for wanted in &pairing.only_expected {
        let holds_it = |given: &&Field| of_values(compare, &wanted.value, &given.value) == Same;
        let Some(position) = unmatched.iter().position(holds_it) else {
            return false;
        };
        let kind = discriminant(&wanted.value.content);
        let later = unmatched.split_off(position + 1);
        unmatched.pop();
        unmatched.retain(|earlier| discriminant(&earlier.value.content) != kind);
        unmatched.extend(later);
    }
    true
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;

    fn agree(settings: &str, expected: Json, actual: Json) -> bool {
        likeness(settings, expected, actual) == Same
    }

    fn likeness(settings: &str, expected: Json, actual: Json) -> Likeness {
        let read = |json| serde_json::from_value::<Value>(json).unwrap();
        let compare = toml::from_str(settings).unwrap();
        of_values(&compare, &read(expected), &read(actual))
    }

    fn number(text: &str) -> Json {
        json!({ "number": text })
    }

    fn text(text: &str) -> Json {
        json!({ "text": text })
    }

    #[test]
    fn numbers_agree_apart_from_rounding() {
        let pairs = [
            ("", "2", "2.0", true),
            ("", "0.3", "0.30000000000000004", true),
            ("", "0.0", "-0.0", true),
            ("", "1.0E10", "10000000000", true),
            ("", "nan", "nan", true),
            ("", "inf", "-inf", false),
            ("", "inf", "1e308", false),
            ("", "3.14159", "3.14", false),
            ("", "10000000000", "10000000001", false),
            ("", "100000000000000000001", "1e20", false),
            ("", "100000000000000000000", "1e20", true),
            ("tolerance = 0.01", "3.14159", "3.14", true),
            ("tolerance = 0.01", "1000", "1001", false),
        ];
        for (settings, expected, actual, agrees) in pairs {
            let found = agree(settings, number(expected), number(actual));
            assert_eq!(found, agrees, "{expected} and {actual}");
        }
    }

    #[test]
    fn only_pythons_truth_values_are_numbers() {
        let word = |word: &str| json!({ "word": word });
        assert!(agree("", word("True"), number("1")));
        assert!(agree("", number("0"), word("False")));
        assert!(!agree("", word("True"), number("2")));
        assert!(!agree("", word("true"), number("1")));
    }

    #[test]
    fn strings_follow_the_settings() {
        assert!(!agree("", text("a b"), text("A  b")));
        assert!(!agree("", text("a"), text("a\n")));
        let lenient = "ignore_case = true\nignore_spacing = true";
        assert!(agree(lenient, text("a b"), text("A  b\n")));
        assert!(!agree(lenient, number("1"), text("1")));
    }

    #[test]
    fn order_counts_only_in_a_sequence() {
        let (one, two) = (number("1"), number("2"));
        let list = json!({ "sequence": "list", "items": [one, two] });
        for other in [
            json!({ "sequence": "list", "items": [two, one] }),
            json!({ "sequence": "list", "items": [one] }),
            json!({ "sequence": "tuple", "items": [one, two] }),
        ] {
            assert!(!agree("", list.clone(), other));
        }
        let set = json!({ "set": [one, two] });
        assert!(agree("", set.clone(), json!({ "set": [two, one] })));
        assert!(!agree("", json!({ "set": [one] }), set));
        let map = json!({ "map": [[one, two], [two, two]] });
        let reordered = json!({ "map": [[two, two], [one, two]] });
        assert!(agree("", map.clone(), reordered));
        assert!(!agree("", map, json!({ "map": [[two, one], [two, two]] })));
    }

    #[test]
    fn small_numbers_are_compared_by_their_digits_unless_they_are_noise() {
        let pairs = [
            ("6.674e-11", "0.0", Different),
            ("6.674e-11", "6.67e-11", Different),
            ("6.674e-11", "6.674000000000001e-11", Same),
            ("0.0", "6.674e-11", Different),
            ("0.0", "1e-16", Same),
            ("1.2246467991473532e-16", "0", Same),
            ("1e-9", "1.000000082740371e-9", Same),
            ("1.602e-19", "0.0", Unsure),
            ("6.626e-34", "6.626000000000001e-34", Same),
        ];
        for (expected, actual, wanted) in pairs {
            let found = likeness("", number(expected), number(actual));
            assert_eq!(found, wanted, "{expected} and {actual}");
        }
    }

    #[test]
    fn a_number_that_is_really_tiny_is_never_taken_for_zero() {
        let joules = json!({ "number": "1.6e-13", "is_really_tiny": true });
        for (actual, wanted) in [("1.6e-13", Same), ("3.2e-13", Unsure), ("1.0", Different)] {
            assert_eq!(likeness("", joules.clone(), number(actual)), wanted);
        }
    }

    /// Reads `x=1 _y=2 | its text`. A value that is no number is a string.
    fn point(description: &str) -> Json {
        let mut parts = description.split(" | ");
        let mut fields = Vec::new();
        for field in parts.next().unwrap().split_whitespace() {
            let (name, value) = field.split_once('=').unwrap();
            let value = if is_whole(value) {
                number(value)
            } else {
                text(value)
            };
            let is_private = name.starts_with('_');
            fields.push(json!({ "name": name, "is_private": is_private, "value": value }));
        }
        json!({ "object": "Point", "text": parts.next(), "fields": fields })
    }

    #[test]
    fn objects_are_compared_by_all_that_both_have() {
        let pairs = [
            ("", "x=1", Same),
            ("x=1", "x=1 seen=0", Same),
            ("x=1", "x=2", Different),
            ("x=1", "_x=1", Same),
            ("_x=1", "_x=999", Unsure),
            ("x=1", "", Unsure),
            ("_x=1", "", Unsure),
            ("x=1 y=2", "x=1", Unsure),
            ("x=1 _count=2", "x=1", Same),
            ("x=1 y=2", "across=1 down=2", Same),
            ("x=1 y=2", "across=2 down=1", Unsure),
            ("x=1 y=2", "x=1 down=9", Unsure),
            ("x=1 name=a", "label=a across=1", Same),
            ("x=1 | (1)", "x=1", Same),
            ("x=1 | (1)", "x=1 | debug 1", Same),
            ("x=1 | (1)", "angle=90 | (1)", Same),
            ("x=1 | (1)", "x=2 | (1)", Unsure),
            ("_x=1 | (1)", "_x=2 | (2)", Different),
            (" | (1)", " | (2)", Different),
        ];
        for (expected, actual, wanted) in pairs {
            let found = likeness("", point(expected), point(actual));
            assert_eq!(found, wanted, "{expected} and {actual}");
        }
        assert!(!agree("", point(""), json!({ "object": "Dot" })));
        assert!(!agree("", point(" | (1)"), text("(1)")));
    }

    #[test]
    fn a_container_is_as_far_as_its_furthest_item() {
        let set = |field, last| json!({ "set": [point(field), number(last)] });
        assert_eq!(likeness("", set("_x=1", "1"), set("_x=2", "1")), Unsure);
        assert_eq!(likeness("", set("_x=1", "1"), set("_x=2", "2")), Different);
    }
}
