//! One reading of an output, for every judgement that lets a program use its own words.
//!
//! An output is words, numbers and signs. Not every number in it is an answer: a program may repeat
//! what was typed, or list all the numbers that it can think of.
//!
//! | File | The question that it answers |
//! |---|---|
//! | `numbers` | Does it give the reference's numbers, as `expect = "numbers"` asks? |
//! | `wording` | Is it wrong in nothing but its wording? |

pub mod numbers;
pub mod wording;

use std::ops::Range;

use crate::text::regex;

pub const NUMBER: &str = r"-?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?";

/// A table has a few columns beside its answers, so a list with words or line ends in it may be
/// this many times as long as a bare one.
const MOST_COLUMNS: usize = 10;

/// Its numbers, its words, and each other sign but a space.
pub fn tokens(text: &str) -> Vec<&str> {
    let pattern = regex!(&format!(r"{NUMBER}|\p{{L}}+|\S"));
    pattern.find_iter(text).map(|it| it.as_str()).collect()
}

pub fn number(token: &str) -> Option<f64> {
    let has_digit = token.ends_with(|last: char| last.is_ascii_digit());
    token.parse().ok().filter(|_| has_digit)
}

pub fn decimals(number: &str) -> usize {
    match number.split_once('.') {
        Some((_, after)) if !after.contains(['e', 'E']) => after.len(),
        _ => 0,
    }
}

/// Whether one number may be the other, rounded to so many decimals.
pub fn agree_to(decimals: usize, first: f64, second: f64) -> bool {
    (first - second).abs() <= 0.500_001 / 10_f64.powi(decimals.min(20) as i32)
}

/// The text with `4,200.00` read as one number. It keeps its length, and so its offsets.
pub fn without_thousands_separators(text: &str) -> String {
    let grouped = regex!(r"-?\b[0-9]{1,3}(?:,[0-9]{3})+\b(?:\.[0-9]+)?");
    let joined = grouped.replace_all(text, |found: &regex::Captures| {
        let width = found[0].len();
        format!("{:width$}", found[0].replace(',', ""))
    });
    joined.into_owned()
}

/// An output, with what is known of the dialogue that it came from.
#[derive(Clone, Copy, Default)]
pub struct Printed<'a> {
    pub text: &'a str,
    /// The places in the text at which the program waited for input.
    pub waits: &'a [usize],
    /// The line that was typed at each wait. At the last one, the input may have ended instead.
    pub typed: &'a [&'a str],
}

/// A number in an output.
struct Placed {
    value: f64,
    range: Range<usize>,
}

fn numbers_in(text: &str) -> Vec<Placed> {
    let mut numbers = Vec::new();
    for found in regex!(NUMBER).find_iter(text) {
        numbers.push(Placed {
            value: found.as_str().parse().unwrap_or(f64::NAN),
            range: found.range(),
        });
    }
    numbers
}

impl Printed<'_> {
    /// The text with spaces in place of the numbers that answer nothing. `wanted` are the reference's.
    pub fn answers_only(&self, wanted: &[f64]) -> String {
        let numbers = numbers_in(self.text);
        let typed = self.typed_numbers();
        let mut idle = Vec::from_iter(echo(&numbers, &typed, wanted));
        let most = wanted.len() + typed.len();
        let between = |pair: &[Placed]| &self.text[pair[0].range.end..pair[1].range.start];
        let gaps = Vec::from_iter(numbers.windows(2).map(between));
        let is_bare = |gap: &str| gap.trim_matches([' ', '\t', ',']).is_empty();
        let on_one_line = |one: &str, next: &str| is_bare(one) && is_bare(next);
        idle.extend(long_lists(&gaps, most, on_one_line));
        let in_any_layout = |one: &str, next: &str| one.trim() == next.trim();
        idle.extend(long_lists(&gaps, MOST_COLUMNS * most, in_any_layout));
        let mut bytes = self.text.as_bytes().to_vec();
        for index in idle.into_iter().flatten() {
            bytes[numbers[index].range.clone()].fill(b' ');
        }
        String::from_utf8(bytes).expect("a number is ASCII")
    }

    /// Each with the place in the output at which it was typed.
    fn typed_numbers(&self) -> Vec<(f64, usize)> {
        let mut typed = Vec::new();
        for (line, &wait) in self.typed.iter().zip(self.waits) {
            typed.extend(numbers_in(line).iter().map(|number| (number.value, wait)));
        }
        typed
    }
}

/// The indexes of more than `most` numbers in a row, with like `gaps` between them. Such a list shows
/// the steps of a calculation at best, so its last number alone may be an answer, and is left out.
fn long_lists(
    gaps: &[&str],
    most: usize,
    are_alike: impl Fn(&str, &str) -> bool,
) -> Vec<Range<usize>> {
    let (mut lists, mut start) = (Vec::new(), 0);
    for list in gaps.chunk_by(|one, next| are_alike(one, next)) {
        if list.len() >= most.max(2) {
            lists.push(start..start + list.len());
        }
        start += list.len();
    }
    lists
}

/// The indexes of the numbers that repeat all that was typed, in any order, beside an answer. An example
/// is the first two in "The larger of 3 and 9 is 9". There are none if the reference prints those too.
fn echo(numbers: &[Placed], typed: &[(f64, usize)], wanted: &[f64]) -> Option<Range<usize>> {
    if typed.is_empty() || numbers.len() <= typed.len() {
        return None;
    }
    // Each of some values, with its place in the output, has to repeat another typed number.
    let repeats_them = |some: &[(f64, usize)]| {
        let mut left = typed.to_vec();
        some.iter().all(|&(value, place)| {
            let found = left.iter().position(|it| it.0 == value && it.1 <= place);
            found.map(|index| left.remove(index)).is_some()
        })
    };
    let wanted = Vec::from_iter(wanted.iter().map(|&value| (value, usize::MAX)));
    if wanted.windows(typed.len()).any(repeats_them) {
        return None;
    }
    let printed = Vec::from_iter(
        numbers
            .iter()
            .map(|number| (number.value, number.range.start)),
    );
    let start = printed.windows(typed.len()).position(repeats_them)?;
    Some(start..start + typed.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 3 and 9 were typed at the start.
    fn left_of(text: &str, wanted: &[f64]) -> String {
        let printed = Printed {
            text,
            waits: &[0, 0],
            typed: &["3", "9"],
        };
        let answers = printed.answers_only(wanted);
        assert_eq!(answers.len(), text.len());
        tokens(&answers).join(" ")
    }

    #[test]
    fn an_echo_is_no_answer_unless_the_reference_has_it_or_there_is_no_other() {
        assert_eq!(left_of("Of 3 and 9: 3", &[9.0]), "Of and : 3");
        assert_eq!(left_of("Of 9 and 3: 3", &[9.0]), "Of and : 3");
        assert_eq!(left_of("3 wins of 3 and 9", &[9.0]), "3 wins of and");
        assert_eq!(left_of("3 to 9 is 6", &[3.0, 9.0, 6.0]), "3 to 9 is 6");
        assert_eq!(left_of("From 3 to 9", &[9.0]), "From 3 to 9");
    }

    #[test]
    fn a_number_that_came_before_it_was_typed_is_no_echo() {
        let printed = Printed {
            text: "3 gives 9\n81\n",
            waits: &[0, 10],
            typed: &["3", "9"],
        };
        assert_eq!(printed.answers_only(&[9.0, 81.0]), printed.text);
    }

    #[test]
    fn a_long_list_answers_only_with_its_last_number() {
        assert_eq!(left_of("1 2 4 8, 16 cm", &[4.0]), ", 16 cm");
        assert_eq!(left_of("1 + 2 + 4 + 8 = 15", &[15.0]), "1 + 2 + 4 + 8 = 15");
        assert_eq!(left_of("1 2\n4 8\n", &[4.0]), "1 2 4 8");
        assert_eq!(left_of(&("7\n".repeat(40) + "5"), &[7.0]), "5");
        assert!(!left_of(&("7 or ".repeat(40) + "5"), &[7.0]).contains('7'));
    }

    #[test]
    fn thousands_are_joined_and_other_commas_stay() {
        assert_eq!(
            without_thousands_separators("-4,200.50 1,2 1,2345"),
            "-4200.50  1,2 1,2345"
        );
    }
}
