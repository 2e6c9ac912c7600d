//! The values in an output, apart from its wording: its prompts, labels and separators, and the
//! format of its numbers.
//!
//! Nobody says which words are labels, so that is learnt from the expected outputs. A label is in
//! every one of them, equally often or once for each number or line. Any other word tells something.

use std::collections::{BTreeMap, BTreeSet};

use super::{agree_to, decimals, number, tokens, without_thousands_separators};
use crate::assignment::Tolerance;
use crate::text::regex;

/// Longer lists are compared place by place, which takes less time than finding what they share.
const MOST_VALUES_TO_ALIGN: usize = 150;

/// What was typed in a case, and what a right program prints.
pub struct Sample<'a> {
    pub typed: &'a str,
    pub expected: &'a str,
}

#[derive(Default)]
pub struct Wording {
    /// The words and signs that are values, in lower case.
    telling: BTreeSet<String>,
    /// What all the expected outputs start with.
    opening: String,
    /// The same for the student's outputs.
    own_opening: String,
    tolerance: Option<Tolerance>,
}

fn numbers(text: &str) -> Vec<&str> {
    let mut all = tokens(text);
    all.retain(|token| number(token).is_some());
    all
}

impl Wording {
    /// `None` when wording cannot be told from values, as when the input itself would pass.
    pub fn learn(
        samples: &[Sample],
        own_outputs: &[&str],
        tolerance: Option<Tolerance>,
    ) -> Option<Self> {
        let expected: Vec<&str> = samples.iter().map(|sample| sample.expected).collect();
        let wording = Self {
            telling: telling_tokens(samples),
            opening: common_prompt(&expected),
            own_opening: common_prompt(own_outputs),
            tolerance,
        };
        let mut echoes = samples.iter();
        let echo_passes = echoes.all(|sample| wording.agrees(sample, sample.typed));
        let mut silences = samples.iter();
        let anything_passes = silences.all(|sample| wording.agrees(sample, "?"));
        (!echo_passes && !anything_passes).then_some(wording)
    }

    /// Whether an output has the expected values, and no others, in their order.
    pub fn agrees(&self, sample: &Sample, actual: &str) -> bool {
        if actual.trim().is_empty() && !sample.expected.trim().is_empty() {
            return false;
        }
        let typed = BTreeSet::from_iter(tokens(sample.typed));
        let wanted = self.readings(sample, sample.expected, &self.opening, &typed);
        if is_a_drawing(&wanted[0]) {
            let drawn = self.drawing(actual, &self.own_opening);
            return drawn == self.drawing(sample.expected, &self.opening);
        }
        let joined = without_thousands_separators(actual);
        let mut given = self.readings(sample, actual, &self.own_opening, &typed);
        if joined != actual {
            given.extend(self.readings(sample, &joined, &self.own_opening, &typed));
        }
        let is_same = |wanted: &Vec<&str>, given: &Vec<&str>| {
            let mut pairs = wanted.iter().zip(given);
            wanted.len() == given.len() && pairs.all(|(a, b)| self.is_same(a, b, &typed))
        };
        let mut wanted = wanted.iter();
        wanted.any(|wanted| given.iter().any(|given| is_same(wanted, given)))
    }

    /// The lines that draw a figure. Their layout is the answer, but for spaces that do not show.
    fn drawing<'t>(&self, text: &'t str, opening: &str) -> Vec<&'t str> {
        let text = text.strip_prefix(opening.trim_end()).unwrap_or(text);
        let mut lines = Vec::from_iter(text.lines().map(str::trim_end));
        let draws = |token: &&str| number(token).is_some() || self.telling.contains(*token);
        lines.retain(|line| tokens(line).iter().any(draws));
        lines
    }

    /// From 0 to 1, how many of the values are right.
    pub fn closeness(&self, sample: &Sample, actual: &str) -> f64 {
        let typed = BTreeSet::from_iter(tokens(sample.typed));
        let wanted = &self.readings(sample, sample.expected, &self.opening, &typed)[0];
        let given = &self.readings(sample, actual, &self.own_opening, &typed)[0];
        if is_a_drawing(wanted) {
            let wanted_lines = self.drawing(sample.expected, &self.opening);
            let given_lines = self.drawing(actual, &self.own_opening);
            let in_lines = likeness(&wanted_lines, &given_lines, |a, b| a == b);
            return in_lines.midpoint(likeness(wanted, given, |a, b| a == b));
        }
        let shared = likeness(wanted, given, |a, b| self.is_same(a, b, &typed));
        0.8 * shared + 0.2 * nearness(wanted, given)
    }

    /// The lists of values that a text can be taken for. Its first prompt may hold a number, and it
    /// may repeat the numbers that were typed before it answers.
    fn readings<'t>(
        &self,
        sample: &Sample,
        text: &'t str,
        opening: &str,
        typed: &BTreeSet<&str>,
    ) -> Vec<Vec<&'t str>> {
        let typed_numbers = numbers(sample.typed);
        let mut readings = Vec::new();
        for text in [text.strip_prefix(opening).unwrap_or(text), text] {
            let mut values = tokens(text);
            values.retain(|token| self.is_value(token, typed));
            let (start, rest) = values.split_at(typed_numbers.len().min(values.len()));
            let mut pairs = typed_numbers.iter().zip(start);
            let repeats_input = pairs.all(|(a, b)| self.is_same(a, b, typed));
            let answer = (repeats_input && !rest.is_empty()).then(|| rest.to_vec());
            readings.push(values);
            readings.extend(answer);
        }
        readings.dedup();
        readings
    }

    fn is_value(&self, token: &str, typed: &BTreeSet<&str>) -> bool {
        number(token).is_some()
            || self.telling.contains(&token.to_lowercase())
            || (typed.contains(token) && token.chars().count() > 1)
    }

    fn is_same(&self, wanted: &str, given: &str, typed: &BTreeSet<&str>) -> bool {
        if wanted == given {
            return true;
        }
        let (Some(first), Some(second)) = (number(wanted), number(given)) else {
            // Changing the case of what was typed may be the whole exercise.
            let was_typed = typed.contains(wanted) || typed.contains(given);
            return !was_typed && wanted.to_lowercase() == given.to_lowercase();
        };
        // A whole number for a fraction is more likely a whole-number division than a format.
        let fewer = decimals(wanted).min(decimals(given));
        let is_rounded =
            fewer > 0 && decimals(wanted) != decimals(given) && agree_to(fewer, first, second);
        let is_equal = first == second && first.abs() < 1e15;
        is_equal || is_rounded || self.tolerance.is_some_and(|it| it.allows(first, second))
    }
}

/// Whether some values are all signs, such as the stars of a pyramid.
fn is_a_drawing(values: &[&str]) -> bool {
    !values.is_empty()
        && !values
            .iter()
            .any(|value| value.contains(char::is_alphanumeric))
}

/// The text up to the end of the last prompt or line with which several different outputs all start.
fn common_prompt(outputs: &[&str]) -> String {
    let different = BTreeSet::from_iter(outputs);
    let (Some(first), Some(last)) = (different.first(), different.last()) else {
        return String::new();
    };
    let mut shared = String::new();
    for (one, other) in first.chars().zip(last.chars()) {
        if one != other {
            break;
        }
        shared.push(one);
    }
    let end = shared.rfind([':', '>', '?', '\n']).map_or(0, |at| at + 1);
    shared.truncate(end);
    // A first line of numbers alone is part of the answer, such as the start of a sequence.
    let is_prompt = regex!(r"\p{L}{2}").is_match(&shared) && different.len() > 1;
    if is_prompt { shared } else { String::new() }
}

fn telling_tokens(samples: &[Sample]) -> BTreeSet<String> {
    let mut counts: BTreeMap<String, Vec<i64>> = BTreeMap::new();
    // What a label's count may follow: nothing, or how much was typed or is answered.
    let mut sizes = vec![Vec::new(); 4];
    for (index, sample) in samples.iter().enumerate() {
        for token in tokens(sample.expected) {
            if number(token).is_none() {
                let zeroes = || vec![0; samples.len()];
                counts.entry(token.to_lowercase()).or_insert_with(zeroes)[index] += 1;
            }
        }
        sizes[0].push(0);
        sizes[1].push(sample.typed.lines().count() as i64);
        sizes[2].push(sample.typed.split_whitespace().count() as i64);
        sizes[3].push(numbers(sample.expected).len() as i64);
    }
    let different = BTreeSet::from_iter(samples.iter().map(|sample| sample.expected));
    let mut telling = BTreeSet::new();
    for (token, counts) in counts {
        let is_word = token.starts_with(char::is_alphabetic);
        let follows = |size: &Vec<i64>| {
            let differences = counts.iter().zip(size).map(|(count, size)| count - size);
            BTreeSet::from_iter(differences).len() == 1
        };
        // One output alone does not show which of its words would change.
        let is_unknown = is_word && different.len() == 1;
        if is_unknown || !sizes.iter().any(follows) {
            telling.insert(token);
        }
    }
    telling
}

/// From 0 to 1, how near the numbers in the same places are. With only one number to go by, it is
/// all that shows one of two slips to have been fixed.
fn nearness(wanted: &[&str], given: &[&str]) -> f64 {
    let mut total = 0.0;
    for (one, other) in wanted.iter().zip(given) {
        total += match (number(one), number(other)) {
            _ if one == other => 1.0,
            (Some(a), Some(b)) => (1.0 - (a - b).abs() / (a.abs() + b.abs())).max(0.0),
            _ => 0.0,
        };
    }
    total / wanted.len().max(given.len()).max(1) as f64
}

/// From 0 to 1, how much of two lists is the same, in order.
pub fn likeness(first: &[&str], second: &[&str], is_same: impl Fn(&str, &str) -> bool) -> f64 {
    if first.is_empty() && second.is_empty() {
        return 1.0;
    }
    let pairs = first.iter().zip(second);
    let in_place = pairs.filter(|(a, b)| is_same(a, b)).count();
    let mut shared = in_place;
    if first.len().max(second.len()) <= MOST_VALUES_TO_ALIGN {
        // Each entry is the longest list that the two share, up to that place in `second`.
        let mut longest = vec![0; second.len() + 1];
        for one in first {
            let mut diagonal = 0;
            for (place, other) in second.iter().enumerate() {
                let above = longest[place + 1];
                let with_pair = diagonal + usize::from(is_same(one, other));
                longest[place + 1] = with_pair.max(above).max(longest[place]);
                diagonal = above;
            }
        }
        shared = longest[second.len()];
    }
    (shared + in_place) as f64 / (first.len() + second.len()) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether these outputs are right but for their wording, in each of some cases.
    fn agreement(cases: &[(&str, &str)], outputs: &[&str]) -> Option<Vec<bool>> {
        let samples = cases
            .iter()
            .map(|&(typed, expected)| Sample { typed, expected });
        let samples = Vec::from_iter(samples);
        let wording = Wording::learn(&samples, outputs, None)?;
        let pairs = samples.iter().zip(outputs);
        Some(
            pairs
                .map(|(it, output)| wording.agrees(it, output))
                .collect(),
        )
    }

    const MEANS: [(&str, &str); 2] = [
        ("1 2 4", "Three numbers: Mean: 2.33\n"),
        ("2 2 5", "Three numbers: Mean: 3.00\n"),
    ];

    #[test]
    fn prompts_labels_echoes_and_formats_are_wording() {
        let own = ["Enter 3 values> avg=2.333333", "Enter 3 values> avg=3"];
        assert_eq!(agreement(&MEANS, &own).unwrap(), [true, true]);
        let echoed = ["1, 2 and 4 give 2.3", "2, 2 and 5 give 3.0"];
        assert_eq!(agreement(&MEANS, &echoed).unwrap(), [true, true]);
    }

    #[test]
    fn a_cut_off_or_an_extra_number_is_not_wording() {
        let own = ["Mean: 2", "Sum: 9 Mean: 3.00"];
        assert_eq!(agreement(&MEANS, &own).unwrap(), [false, false]);
    }

    #[test]
    fn a_word_that_is_in_only_some_answers_is_a_value() {
        let cases = [("5", "5 is prime"), ("6", "6 is not prime")];
        assert_eq!(
            agreement(&cases, &["5: PRIME", "6: Not!"]).unwrap(),
            [true, true]
        );
        assert_eq!(
            agreement(&cases, &["5: not", "6: prime"]).unwrap(),
            [false, false]
        );
    }

    #[test]
    fn in_a_drawing_the_layout_is_the_answer() {
        let cases = [("2", " *\n***\n"), ("3", "  *\n ***\n*****\n")];
        let with_first = |output| agreement(&cases, &[output, "*\n"]).unwrap();
        assert_eq!(with_first("Here it is\n *  \n***\n\n"), [true, false]);
        for not_right in ["****\n", "*\n***\n", " *\n* * *\n"] {
            assert_eq!(with_first(not_right), [false, false], "{not_right}");
        }
    }

    #[test]
    fn nothing_is_wording_where_repeating_the_input_would_pass() {
        let cases = [("1,2", "1 2"), ("3,4,5", "3 4 5")];
        assert_eq!(agreement(&cases, &["1,2", "3,4,5"]), None);
        let shouted = [("hi", "HI"), ("bye", "BYE")];
        assert_eq!(agreement(&shouted, &["hi", "bye"]).unwrap(), [false, false]);
    }

    #[test]
    fn a_list_is_closer_with_more_values_right_and_in_place() {
        let near = |given: &[&str]| likeness(&["1", "2", "3", "4"], given, |a, b| a == b);
        assert_eq!(near(&["1", "2", "3", "4"]), 1.0);
        assert_eq!(near(&["1", "2", "3", "9"]), 0.75);
        assert_eq!(near(&["2", "3", "4", "5"]), 0.375);
        assert_eq!(near(&[]), 0.0);
    }
}
