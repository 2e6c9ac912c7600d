//! A value that a call returned, in a form that no language owns, and whether two are the same.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::assignment::{Compare, Expect};
use crate::judge::compare::difference;

/// Two right ways to work out a number may round differently.
const DEFAULT_TOLERANCE: f64 = 1e-9;
/// Above this, a floating-point number cannot hold every whole number.
const LARGEST_EXACT_WHOLE_NUMBER: f64 = (1_u64 << 53) as f64;

#[derive(Debug, Deserialize)]
pub struct Value {
    /// As the language's own prompt shows it. A value inside another need not have this.
    #[serde(default)]
    pub shown: String,
    #[serde(flatten)]
    content: Content,
}

/// An object comes first, since it has a `text` too.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Content {
    Object(Object),
    Number { number: String },
    Text { text: String },
    Word { word: String },
    Sequence { sequence: String, items: Vec<Value> },
    Set { set: Vec<Value> },
    Map { map: Vec<[Value; 2]> },
}

#[derive(Debug, Deserialize)]
struct Object {
    #[serde(rename = "object")]
    class: String,
    /// What its class's own `__repr__` or `toString` gives.
    text: Option<String>,
    #[serde(default)]
    fields: BTreeMap<String, Value>,
}

impl Value {
    pub fn is_nothing(&self) -> bool {
        matches!(&self.content, Content::Word { word } if word == "None" || word == "null")
    }

    /// The name of its type, in a word that a beginner knows. Words and objects speak for
    /// themselves.
    pub fn type_name(&self) -> Option<&str> {
        match &self.content {
            Content::Object(_) | Content::Word { .. } => None,
            Content::Number { .. } => Some("number"),
            Content::Text { .. } => Some("string"),
            Content::Sequence { sequence, .. } => Some(sequence),
            Content::Set { .. } => Some("set"),
            Content::Map { .. } => Some("dictionary"),
        }
    }

    /// As printing it would show it: a string has no quotes.
    pub fn as_printed(&self) -> &str {
        match &self.content {
            Content::Text { text } => text,
            _ => &self.shown,
        }
    }
}

pub fn same_value(compare: &Compare, expected: &Value, actual: &Value) -> bool {
    use Content::{Map, Number, Sequence, Set, Text, Word};
    let same = |expected: &Value, actual: &Value| same_value(compare, expected, actual);
    match (&expected.content, &actual.content) {
        (Number { number: expected }, Number { number: actual }) => {
            same_number(compare, expected, actual)
        }
        (Text { text: expected }, Text { text: actual }) => same_string(compare, expected, actual),
        (Word { word: expected }, Word { word: actual }) => expected == actual,
        (Word { word }, Number { number }) | (Number { number }, Word { word }) => {
            // Python holds these equal. Java's `true` and `false` are no numbers.
            matches!(
                (word.as_str(), number.as_str()),
                ("True", "1") | ("False", "0")
            )
        }
        (Sequence { items: wanted, .. }, Sequence { items: given, .. }) => {
            expected.type_name() == actual.type_name() && same_in_order(compare, wanted, given)
        }
        (Set { set: expected }, Set { set: actual }) => same_in_any_order(expected, actual, same),
        (Map { map: expected }, Map { map: actual }) => {
            same_in_any_order(expected, actual, |wanted, given| {
                same_in_order(compare, wanted, given)
            })
        }
        (Content::Object(expected), Content::Object(actual)) => {
            same_object(compare, expected, actual)
        }
        _ => false,
    }
}

fn same_number(compare: &Compare, expected: &str, actual: &str) -> bool {
    if expected == actual {
        return true;
    }
    let (Ok(wanted), Ok(given)) = (expected.parse::<f64>(), actual.parse::<f64>()) else {
        return false;
    };
    if !wanted.is_finite() || !given.is_finite() {
        return wanted == given && !is_whole(expected);
    }
    // Whole numbers are never rounded, so no tolerance is meant for them.
    if is_whole(expected) && is_whole(actual) {
        return false;
    }
    if let Some(tolerance) = compare.tolerance {
        return tolerance.allows(wanted, given);
    }
    if is_whole(expected) && wanted.abs() > LARGEST_EXACT_WHOLE_NUMBER {
        return format!("{given:.0}") == expected;
    }
    (wanted - given).abs() <= DEFAULT_TOLERANCE * wanted.abs().max(1.0)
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

fn same_in_order(compare: &Compare, expected: &[Value], actual: &[Value]) -> bool {
    let mut pairs = expected.iter().zip(actual);
    expected.len() == actual.len()
        && pairs.all(|(wanted, given)| same_value(compare, wanted, given))
}

fn same_in_any_order<Item>(
    expected: &[Item],
    actual: &[Item],
    same: impl Fn(&Item, &Item) -> bool,
) -> bool {
    let mut unmatched: Vec<&Item> = actual.iter().collect();
    for wanted in expected {
        let Some(position) = unmatched.iter().position(|given| same(wanted, given)) else {
            return false;
        };
        unmatched.remove(position);
    }
    unmatched.is_empty()
}

/// A student names fields freely, so only those that both objects have can be compared.
fn same_object(compare: &Compare, expected: &Object, actual: &Object) -> bool {
    if expected.class != actual.class {
        return false;
    }
    if let (Some(wanted), Some(given)) = (&expected.text, &actual.text) {
        return same_string(compare, wanted, given);
    }
    for (name, wanted) in &expected.fields {
        if let Some(given) = actual.fields.get(name)
            && !same_value(compare, wanted, given)
        {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;

    fn agree(settings: &str, expected: Json, actual: Json) -> bool {
        let read = |json| serde_json::from_value::<Value>(json).unwrap();
        let compare = toml::from_str(settings).unwrap();
        same_value(&compare, &read(expected), &read(actual))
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
    fn objects_agree_by_their_texts_or_else_by_their_shared_fields() {
        let point = |text: Option<&str>, field: &str, value: &str| {
            let fields = json!({ field: number(value) });
            json!({ "object": "Point", "text": text, "fields": fields })
        };
        let expected = point(Some("(1)"), "x", "1");
        let others = [
            (point(Some("(1)"), "x", "2"), true),
            (point(Some("(2)"), "x", "1"), false),
            (point(None, "x", "1"), true),
            (point(None, "x", "2"), false),
            (point(None, "across", "2"), true),
            (json!({ "object": "Dot", "text": "(1)" }), false),
            (text("(1)"), false),
        ];
        for (actual, agrees) in others {
            let found = agree("", expected.clone(), actual.clone());
            assert_eq!(found, agrees, "{actual}");
        }
    }
}
