//! Tells the rounding noise in the solution's answers from numbers that are really that small.
//!
//! The variance of three equal numbers may come out as 1.9e-34, and the energy of a photon is
//! 3.9e-19. One value cannot show which it is, but the function's other results can: a variance is
//! of an ordinary size in other cases, and such an energy never is.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::likeness::MOST_NOISE;
use crate::text::regex;

/// Where in a function's result a number stands. All the items of one list have the same place.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    function: String,
    path: String,
}

/// The numbers that the solution gives, over all the cases.
#[derive(Default)]
struct Sizes {
    ordinary: BTreeSet<Place>,
    tiny: BTreeMap<Place, BTreeSet<String>>,
}

impl Sizes {
    fn is_noise(&self, place: &Place) -> bool {
        if self.ordinary.contains(place) {
            return true;
        }
        // A key that only one case has, such as a name, is judged by the rest of the function.
        let has_one_value = self.tiny.get(place).is_some_and(|seen| seen.len() == 1);
        let mut ordinary = self.ordinary.iter();
        has_one_value && ordinary.any(|other| other.function == place.function)
    }
}

/// A quick test that spares most answers the rest.
pub fn may_be_noisy(records: &str) -> bool {
    regex!(r"\d[eE]-\d\d").is_match(records)
}

/// One case's records with zero in place of their noise. `all` are the records of every case.
pub fn without_noise(records: &str, all: &[&str]) -> String {
    let mut sizes = Sizes::default();
    for records in all {
        with_numbers_changed(records, &mut |place, number| {
            if is_tiny(number) {
                let seen = sizes.tiny.entry(place.clone()).or_default();
                seen.insert(number.clone());
            } else if size(number) > MOST_NOISE {
                sizes.ordinary.insert(place.clone());
            }
        });
    }
    with_numbers_changed(records, &mut |place, number| {
        if is_tiny(number) && sizes.is_noise(place) {
            *number = "0.0".into();
        }
    })
}

fn size(number: &str) -> f64 {
    number.parse().map_or(0.0, f64::abs)
}

fn is_tiny(number: &str) -> bool {
    size(number) > 0.0 && size(number) <= MOST_NOISE
}

type Change<'a> = &'a mut dyn FnMut(&Place, &mut String);

/// Lines that hold no result stay as they are, as does the output of calls in C.
fn with_numbers_changed(records: &str, change: Change) -> String {
    let mut function = String::new();
    let mut changed = String::new();
    for line in records.split_inclusive('\n') {
        let mut record: Json = serde_json::from_str(line).unwrap_or_default();
        if let Some(call) = record["call"].as_str() {
            function = call.split('(').next().unwrap_or(call).to_owned();
        }
        let Some(result) = record.get_mut("returned") else {
            changed += line;
            continue;
        };
        let place = Place {
            function: function.clone(),
            path: String::new(),
        };
        change_numbers(result, &place, change);
        changed += &format!("{record}\n");
    }
    changed
}

/// `value.rs` has the forms that a value takes.
fn change_numbers(value: &mut Json, place: &Place, change: Change) {
    let inside = |step: &dyn std::fmt::Display| Place {
        function: place.function.clone(),
        path: format!("{}/{step}", place.path),
    };
    if let Some(Json::String(number)) = value.get_mut("number") {
        change(place, number);
    }
    let is_tuple = value["sequence"] == "tuple";
    for (index, item) in members(value, "items").enumerate() {
        change_numbers(item, &inside(&if is_tuple { index } else { 0 }), change);
    }
    for item in members(value, "set") {
        change_numbers(item, place, change);
    }
    for pair in members(value, "map") {
        let place = inside(&pair[0]);
        if let Some(item) = pair.get_mut(1) {
            change_numbers(item, &place, change);
        }
    }
    for field in members(value, "fields") {
        let place = inside(&field["name"]);
        if let Some(item) = field.get_mut("value") {
            change_numbers(item, &place, change);
        }
    }
}

fn members<'a>(value: &'a mut Json, key: &str) -> impl Iterator<Item = &'a mut Json> {
    let list = value.get_mut(key).and_then(Json::as_array_mut);
    list.into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// A call that returns a dictionary of lists, each with one number.
    fn records(call: &str, entries: &[(&str, &str)]) -> String {
        let mut map = Vec::new();
        for (key, number) in entries {
            let list = json!({ "sequence": "list", "items": [{ "number": number }] });
            map.push(json!([{ "text": key }, list]));
        }
        let (call, result) = (
            json!({ "call": call }),
            json!({ "returned": { "map": map } }),
        );
        format!("{call}\n{result}\n")
    }

    fn is_zeroed(first: &[(&str, &str)], other_call: &str, second: &[(&str, &str)]) -> bool {
        let (first, second) = (records("f(1)", first), records(other_call, second));
        assert!(may_be_noisy(&first));
        let quiet = without_noise(&first, &[&first, &second]);
        assert_eq!(quiet.contains("\"0.0\""), !quiet.contains("1.9e-34"));
        quiet.contains("\"0.0\"")
    }

    #[test]
    fn a_tiny_number_is_noise_where_the_function_also_gives_ordinary_ones() {
        let tiny = [("variance", "1.9e-34")];
        assert!(is_zeroed(&tiny, "f(2)", &[("variance", "0.25")]));
        assert!(is_zeroed(&[("ann", "1.9e-34")], "f(2)", &[("bo", "2.5")]));
        assert!(!is_zeroed(&tiny, "g(2)", &[("variance", "0.25")]));
    }

    #[test]
    fn a_result_that_is_always_tiny_is_no_noise() {
        let first = [("metres", "0.5"), ("joules", "1.9e-34")];
        let second = [("metres", "0.25"), ("joules", "3.8e-34")];
        assert!(!is_zeroed(&first, "f(2)", &second));
    }
}
