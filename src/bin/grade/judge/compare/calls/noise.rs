//! Tells the rounding noise in the solution's answers from numbers that are really that small.
//!
//! The variance of three equal numbers may come out as 1.9e-34, and the energy of a photon is
//! 3.9e-19. One value cannot show which it is, but the function's other results can: a variance is
//! of an ordinary size in other cases, and such an energy never is.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::likeness::MOST_NOISE;
use super::subject;
use crate::text::regex;

/// Where in a function's result a number stands.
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
    /// In how many results each place has a number.
    uses: BTreeMap<Place, usize>,
}

impl Sizes {
    fn add(&mut self, place: &Place, number: &str) {
        *self.uses.entry(place.clone()).or_default() += 1;
        if is_tiny(number) {
            let seen = self.tiny.entry(place.clone()).or_default();
            seen.insert(number.to_owned());
        } else if size(number) > MOST_NOISE {
            self.ordinary.insert(place.clone());
        }
    }

    fn is_always_tiny(&self, place: &Place) -> bool {
        !self.ordinary.contains(place) && self.tiny.get(place).is_some_and(|seen| seen.len() > 1)
    }

    fn is_noise(&self, place: &Place) -> bool {
        if self.ordinary.contains(place) {
            return true;
        }
        let mut ordinary = self
            .ordinary
            .iter()
            .filter(|it| it.function == place.function);
        if self.tiny[place].iter().all(|number| is_a_last_bit(number)) {
            return ordinary.next().is_some();
        }
        // A place that only some results have, such as the end of a longer list, is like the others.
        !self.is_always_tiny(place) && ordinary.any(|other| self.uses[other] > self.uses[place])
    }
}

/// A quick test that spares most answers the rest.
pub fn may_be_noisy(records: &str) -> bool {
    regex!(r"\d[eE]-\d\d").is_match(records)
}

/// One case's records with zero in place of their noise, and with a mark on each number that is
/// really tiny. `all` are the records of every case.
pub fn without_noise(records: &str, all: &[&str]) -> String {
    let mut sizes = Sizes::default();
    for records in all {
        with_numbers_changed(records, &mut |place, value| {
            sizes.add(place, value["number"].as_str().unwrap_or_default());
        });
    }
    with_numbers_changed(records, &mut |place, value| {
        if !is_tiny(value["number"].as_str().unwrap_or_default()) {
            return;
        }
        if sizes.is_noise(place) {
            value["number"] = "0.0".into();
        } else if sizes.is_always_tiny(place) {
            value["is_really_tiny"] = true.into();
        }
    })
}

fn size(number: &str) -> f64 {
    number.parse().map_or(0.0, f64::abs)
}

fn is_tiny(number: &str) -> bool {
    size(number) > 0.0 && size(number) <= MOST_NOISE
}

/// Two numbers that differ only by rounding leave a few bits when they are subtracted, while a
/// measure that is really tiny fills all 53.
fn is_a_last_bit(number: &str) -> bool {
    size(number).to_bits().trailing_zeros() >= 44
}

type Change<'a> = &'a mut dyn FnMut(&Place, &mut Json);

/// Lines that hold no result stay as they are, as does the output of calls in C.
fn with_numbers_changed(records: &str, change: Change) -> String {
    let mut function = String::new();
    let mut changed = String::new();
    for line in records.split_inclusive('\n') {
        let mut record: Json = serde_json::from_str(line).unwrap_or_default();
        if let Some(name) = record["call"].as_str().and_then(subject::name_in) {
            function = name;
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
    if value["number"].is_string() {
        change(place, value);
    }
    for (index, item) in members(value, "items").enumerate() {
        change_numbers(item, &inside(&index), change);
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
        let longer = [("ann", "1.5"), ("bo", "1.9e-34")];
        assert!(is_zeroed(&longer, "f(2)", &[("ann", "2.5")]));
        assert!(!is_zeroed(&tiny, "g(2)", &[("variance", "0.25")]));
    }

    #[test]
    fn what_a_subtraction_leaves_is_noise_even_where_it_is_always_left() {
        let first = records(
            "f(1)",
            &[("low", "-0.1"), ("mid", "-2.7755575615628914e-17")],
        );
        let second = records(
            "f(2)",
            &[("low", "-0.1"), ("mid", "1.1102230246251565e-16")],
        );
        assert!(without_noise(&first, &[&first, &second]).contains("\"0.0\""));
    }

    #[test]
    fn a_result_that_is_always_tiny_is_no_noise() {
        let first = [("metres", "0.5"), ("joules", "1.9e-34")];
        let second = [("metres", "0.25"), ("joules", "3.8e-34")];
        assert!(!is_zeroed(&first, "f(2)", &second));
        assert!(!is_zeroed(&first, "g(2)", &[]));
        let (first, second) = (records("f(1)", &first), records("f(2)", &second));
        let marked = without_noise(&first, &[&first, &second]);
        assert!(
            marked.contains(r#""1.9e-34","is_really_tiny":true"#),
            "{marked}"
        );
    }
}
