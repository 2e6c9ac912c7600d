//! Inputs like the cases, with other numbers, words and lengths.
//!
//! A few cases admit nonsense, such as `sum / 9 == 0` for `sum % 9 == 0`, and probes show it up. One
//! may lie outside what the handout allows, so a probe can reject a fix but never charges a student.

use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;

use super::bounds::Bounds;
use crate::model::{Entry, Input};
use crate::text::regex;

const MOST_PROBE_BYTES: usize = 2_000;
/// Many variations come out the same, so this many are made for each probe that is wanted.
const TRIES: usize = 6;
const MOST_BOUNDARY_PROBES: usize = 120;
/// A solution's number is tried in each of an input's first few places.
const MOST_BOUNDARY_PLACES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variety {
    /// Their numbers stay close to those in the cases, so the handout most likely allows them.
    Near,
    /// Further ones of that kind.
    More,
    /// They also have every number that is written in the solution, and its neighbours.
    Wide,
}

/// What probes are made from.
pub struct Material<'a> {
    /// Each with its index among those that were given.
    inputs: Vec<(usize, &'a Input)>,
    /// The solution's numbers and their neighbours, which is where its behaviour changes.
    boundaries: Vec<i64>,
    /// The solution's own words, such as `quit`, mean something, and so stay as they are.
    keywords: BTreeSet<String>,
    variety: Variety,
}

/// The piece of an input that a probe varies.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Calls,
    Typed,
    Arguments,
}

impl Field {
    const ALL: [Self; 3] = [Self::Calls, Self::Typed, Self::Arguments];

    fn all_of(input: &Input) -> Vec<Self> {
        let mut fields = Vec::from(Self::ALL);
        // Arguments beside data files name those.
        fields.retain(|&field| field != Self::Arguments || input.files.is_empty());
        fields.retain(|field| (1..=MOST_PROBE_BYTES).contains(&field.text(input).len()));
        fields
    }

    fn text(self, input: &Input) -> String {
        match self {
            Self::Calls => input.entry.text().to_owned(),
            Self::Typed => input.typed.clone(),
            Self::Arguments => input.arguments.join("\n"),
        }
    }

    fn with_text(self, input: &Input, text: String) -> Input {
        let mut changed = input.clone();
        match self {
            Self::Calls => changed.entry = Entry::Calls(text),
            Self::Typed => changed.typed = text,
            Self::Arguments => changed.arguments = text.split('\n').map(str::to_owned).collect(),
        }
        changed
    }
}

impl<'a> Material<'a> {
    /// `written` are the solution's literals.
    pub fn new(inputs: &[&'a Input], written: &[String], variety: Variety) -> Self {
        let mut inputs = Vec::from_iter(inputs.iter().copied().enumerate());
        inputs.retain(|(_, input)| !Field::all_of(input).is_empty());
        // A new name for a case must not change the probes.
        inputs.sort_by_key(|&(_, input)| (input.entry.text(), &input.arguments, &input.typed));

        let (mut boundaries, mut keywords) = (BTreeSet::new(), BTreeSet::new());
        for literal in written {
            if let Ok(number) = literal.parse::<i32>().map(i64::from) {
                boundaries.extend([number - 1, number, number + 1]);
            }
            keywords.insert(literal.trim().to_lowercase());
        }
        if variety != Variety::Wide {
            let mut typed = BTreeSet::new();
            for text in inputs.iter().map(|(_, input)| input.in_one_line()) {
                let numbers = numbers_in(&text).into_iter();
                typed.extend(numbers.filter_map(|at| text[at].parse::<i64>().ok()));
            }
            boundaries.retain(|boundary| {
                typed.first() <= Some(boundary) && Some(boundary) <= typed.last()
            });
        }
        Self {
            inputs,
            boundaries: Vec::from_iter(boundaries),
            keywords,
            variety,
        }
    }

    /// Each comes with the index of the input that it was made from. They are the same every time.
    pub fn probes(&self, most: usize) -> Vec<(usize, Input)> {
        let mut random = Rng::with_seed(0);
        let mut probes: Vec<(usize, Input)> = Vec::new();
        let mut add = |origin: usize, probe: Input, most: usize| {
            let mut known = self.inputs.iter().map(|(_, input)| *input);
            let is_new = !known.any(|it| *it == probe) && probes.iter().all(|it| it.1 != probe);
            if is_new && probes.len() < most {
                probes.push((origin, probe));
            }
        };
        let bounds = Field::ALL.map(|field| Bounds::of(&self.texts(field)));
        for &(origin, input) in self.inputs.iter().cycle().take(TRIES * most) {
            let field = random.choice(Field::all_of(input));
            let field = field.expect("an input with nothing to vary was left out");
            let mut text = field.text(input);
            for _ in 0..random.usize(1..=2) {
                text = self.vary(&text, field, &mut random);
            }
            if self.variety == Variety::Wide || bounds[field as usize].allow(&text) {
                add(origin, field.with_text(input, text), most);
            }
        }
        for &(origin, input) in self.inputs.iter().filter(|_| self.variety == Variety::Wide) {
            for probe in self.at_boundaries(input) {
                add(origin, probe, most + MOST_BOUNDARY_PROBES);
            }
        }
        probes
    }

    /// The input with each of the solution's numbers in each of its first places.
    fn at_boundaries(&self, input: &Input) -> Vec<Input> {
        let mut probes = Vec::new();
        for field in Field::all_of(input) {
            let text = field.text(input);
            for place in self
                .free_numbers(&text, field)
                .iter()
                .take(MOST_BOUNDARY_PLACES)
            {
                for number in &self.boundaries {
                    let changed = replaced(&text, place, &number.to_string());
                    probes.push(field.with_text(input, changed));
                }
            }
        }
        probes
    }

    fn texts(&self, field: Field) -> Vec<String> {
        self.inputs.iter().map(|(_, it)| field.text(it)).collect()
    }

    /// Whether its first number says how much follows, as in `3 7 1 9` or `4 moon`. It has to be a word's
    /// length, or else fewer than the words after it, in cases that differ in how many they have.
    fn starts_with_a_count(&self, text: &str, field: Field) -> bool {
        let size = |text: &str| text.split_whitespace().count();
        let sizes = BTreeSet::from_iter(self.texts(field).iter().map(|text| size(text)));
        let first = numbers_in(text).first().map(|at| text[at.clone()].parse());
        let Some(Ok::<usize, _>(first)) = first else {
            return false;
        };
        (sizes.len() > 1 && first < size(text)) || is_a_length(first, text)
    }

    fn free_numbers(&self, text: &str, field: Field) -> Vec<Range<usize>> {
        let is_counted = field != Field::Calls && self.starts_with_a_count(text, field);
        let mut numbers = numbers_in(text).split_off(usize::from(is_counted));
        // A case that compares, as in `if count != 0`, says how to read the result.
        let is_compared = |before: &str| regex!(r"([=!<>]=|[<>])\s*$").is_match(before);
        numbers.retain(|number| field != Field::Calls || !is_compared(&text[..number.start]));
        // Each later word may have its length before it too.
        let is_next_length = |number: &Range<usize>| {
            let next = text[number.end..].split_whitespace().next();
            let length = text[number.clone()].parse();
            length.is_ok_and(|length| is_a_length(length, next.unwrap_or_default()))
        };
        numbers.retain(|number| !(is_counted && is_next_length(number)));
        numbers
    }

    /// In calls, only the words in quotes are data, unless those are a format or have escapes.
    fn free_words(&self, text: &str, field: Field) -> Vec<Range<usize>> {
        let mut stretches = vec![(0, text)];
        if field == Field::Calls {
            let quoted = regex!(r#""[^"\n]*"|'[^'\n]*'"#).find_iter(text);
            stretches = quoted.map(|it| (it.start(), it.as_str())).collect();
            stretches.retain(|(_, quoted)| !quoted.contains(['%', '\\']));
        }
        let mut words = Vec::new();
        for (start, stretch) in stretches {
            // The digits in a word such as `AB12` are letters like any other.
            for word in regex!(r"\d*\p{L}[\p{L}\d]*").find_iter(stretch) {
                if !self.keywords.contains(&word.as_str().to_lowercase()) {
                    words.push(start + word.start()..start + word.end());
                }
            }
        }
        words
    }

    /// The text with one number or word changed, or with one item more or less.
    fn vary(&self, text: &str, field: Field, random: &mut Rng) -> String {
        if random.u8(..4) == 0
            && let Some(item) = random.choice(self.items(text, field))
        {
            let twice_or_never = text[item.clone()].repeat(2 * usize::from(random.bool()));
            return replaced(text, &item, &twice_or_never);
        }
        let (numbers, words) = (self.free_numbers(text, field), self.free_words(text, field));
        let Some(chosen) = random.choice(0..numbers.len() + words.len()) else {
            return text.to_owned();
        };
        let (place, alike) = match numbers.get(chosen) {
            Some(place) => (place, &numbers),
            None => (&words[chosen - numbers.len()], &words),
        };
        let other = &alike[random.usize(..alike.len())];
        let (old, of_other) = (&text[place.clone()], &text[other.clone()]);
        // A character literal has room for one letter, and a stated length has to stay true.
        let is_as_long = |new: &str| new.chars().count() == old.chars().count();
        let keeps_length = chosen >= numbers.len()
            && (old.chars().count() == 1 || self.starts_with_a_count(text, field));
        let is_a_letter = chosen >= numbers.len() && of_other.chars().count() == 1;
        let may_stand_in =
            other != place && (is_as_long(of_other) || !(keeps_length || is_a_letter));
        match random.u8(..5) {
            0 if may_stand_in => swapped(text, place, other),
            1 if may_stand_in => replaced(text, place, of_other),
            _ if chosen < numbers.len() => {
                replaced(text, place, &self.other_number(text, place, field, random))
            }
            _ => replaced(
                text,
                place,
                &self.other_word(old, field, keeps_length, random),
            ),
        }
    }

    /// The pieces of a list whose length is free: items in square brackets, or else the words or the
    /// lines, where the cases differ in how many they have. A last line may end the input, and stays.
    fn items(&self, text: &str, field: Field) -> Vec<Range<usize>> {
        let ranges = |pattern: &regex::Regex, text: &str| {
            Vec::from_iter(pattern.find_iter(text).map(|found| found.range()))
        };
        if field == Field::Calls {
            let mut items = ranges(regex!(r", ?-?[\d.]+"), text);
            items.retain(|item| {
                text[..item.start].rfind('[') > text[..item.start].rfind([']', '('])
            });
            return items;
        }
        if field == Field::Arguments || self.starts_with_a_count(text, field) {
            return Vec::new();
        }
        let texts = self.texts(field);
        let differs = |pattern: &regex::Regex| {
            BTreeSet::from_iter(texts.iter().map(|text| ranges(pattern, text).len())).len() > 1
        };
        let (line, word) = (regex!(r".*\n"), regex!(r"\S+ "));
        if differs(line) {
            let mut lines = ranges(line, text);
            lines.pop();
            lines
        } else if differs(word) {
            ranges(word, text)
        } else {
            Vec::new()
        }
    }

    fn other_number(
        &self,
        text: &str,
        place: &Range<usize>,
        field: Field,
        random: &mut Rng,
    ) -> String {
        let nearby = nudged(&text[place.clone()], random);
        let from_elsewhere = match random.u8(..3) {
            0 => random.choice(&self.boundaries).map(i64::to_string),
            // Another case's number in the same place.
            1 => random.choice(self.texts(field)).and_then(|source| {
                let position = numbers_in(text).iter().position(|it| it == place)?;
                Some(source[numbers_in(&source).get(position)?.clone()].to_owned())
            }),
            _ => None,
        };
        from_elsewhere.unwrap_or(nearby)
    }

    /// Another case's word, or this one cut short, or with a letter changed, added or dropped.
    fn other_word(&self, word: &str, field: Field, keeps_length: bool, random: &mut Rng) -> String {
        let mut words = vec![word.to_owned()];
        for text in self.texts(field) {
            let places = self.free_words(&text, field).into_iter();
            words.extend(places.map(|at| text[at].to_owned()));
        }
        let other = &words[random.usize(..words.len())];
        let letter = random.choice(Vec::from_iter(other.chars()));
        let letter = letter.expect("a word has a letter");
        let mut letters = Vec::from_iter(word.chars());
        let place = random.usize(..letters.len());
        match random.u8(..5) {
            0 if !keeps_length => return other.clone(),
            1 if !keeps_length => letters.insert(place, letter),
            2 if !keeps_length => drop(letters.remove(place)),
            3 if !keeps_length => letters.truncate(place + 1),
            _ => letters[place] = letter,
        }
        String::from_iter(letters)
    }
}

fn numbers_in(text: &str) -> Vec<Range<usize>> {
    let found = regex!(r"-?\b\d+(?:\.\d+)?\b").find_iter(text);
    found.map(|number| number.range()).collect()
}

fn is_a_length(number: usize, text: &str) -> bool {
    let mut words = regex!(r"\p{L}+").find_iter(text);
    words.any(|word| word.as_str().chars().count() == number)
}

fn replaced(text: &str, place: &Range<usize>, new: &str) -> String {
    [&text[..place.start], new, &text[place.end..]].concat()
}

fn swapped(text: &str, one: &Range<usize>, other: &Range<usize>) -> String {
    let (first, second) = if one.start < other.start {
        (one, other)
    } else {
        (other, one)
    };
    let half_done = replaced(text, second, &text[first.clone()]);
    replaced(&half_done, first, &text[second.clone()])
}

/// A number nearby, on the same side of zero.
fn nudged(number: &str, random: &mut Rng) -> String {
    let (whole, fraction) = number.split_at(number.find('.').unwrap_or(number.len()));
    let Ok(value) = whole.parse::<i32>().map(i64::from) else {
        return number.to_owned();
    };
    let step = random.i64(1..=3);
    let size = if random.bool() && value.abs() > step {
        value.abs() - step
    } else {
        value.abs() + step
    };
    format!("{}{fraction}", if value < 0 { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn probes_of(inputs: &[Input], written: &[&str], variety: Variety) -> Vec<(usize, Input)> {
        let written = Vec::from_iter(written.iter().map(|it| it.to_string()));
        Material::new(&Vec::from_iter(inputs), &written, variety).probes(40)
    }

    #[test]
    fn a_probe_keeps_the_count_the_keywords_and_the_layout_of_its_case() {
        let cases = ["3\n5 -9 2.5 end\n", "1\n7 end\n"].map(Input::typed);
        let probes = probes_of(&cases, &["end", "4"], Variety::Near);
        assert_eq!(probes.len(), 40);
        let shapes = [r"^3\n(-?[\d.]+ ){3}end\n$", r"^1\n-?[\d.]+ end\n$"];
        for (origin, probe) in probes {
            let shape = regex::Regex::new(shapes[origin]).unwrap();
            assert!(shape.is_match(&probe.typed), "{}", probe.typed);
        }
    }

    #[test]
    fn words_vary_in_their_letters_and_their_number_but_keep_a_stated_length() {
        let sentences = ["a tall tree\n", "sea\n"].map(Input::typed);
        let probes = probes_of(&sentences, &[], Variety::Near);
        let sizes = probes.iter().map(|it| it.1.typed.split(' ').count());
        assert!(BTreeSet::from_iter(sizes).is_superset(&[1, 2, 3, 4].into()));

        let probes = probes_of(&[Input::typed("4\nmoon\n")], &[], Variety::Near);
        assert!(probes.len() > 5);
        for (_, probe) in probes {
            assert!(regex!(r"^4\n[a-z]{4}\n$").is_match(&probe.typed));
        }
    }

    #[test]
    fn in_calls_only_the_data_varies() {
        let call = Input {
            entry: Entry::Calls("printf(\"%d\\n\", count(\"pear\", 'e'));".into()),
            ..Input::default()
        };
        let probes = probes_of(&[call], &[], Variety::Near);
        assert!(probes.len() > 10);
        for (_, probe) in probes {
            let shape = regex!(r#"^printf\("%d\\n", count\("[a-z]+", '[a-z]'\)\);$"#);
            assert!(shape.is_match(probe.entry.text()), "{probe:?}");
        }
    }

    #[test]
    fn digits_move_about_in_a_word_and_a_cases_own_comparison_stays() {
        let probes = probes_of(&[Input::typed("AB12\n")], &[], Variety::Near);
        assert!(
            probes
                .iter()
                .any(|(_, probe)| regex!(r"\d[AB]").is_match(&probe.typed))
        );
        let call = Input {
            entry: Entry::Calls("[n for n in halves(8) if n != 0]".into()),
            ..Input::default()
        };
        let probes = probes_of(&[call], &[], Variety::Near);
        assert!(probes.len() > 3);
        assert!(
            probes
                .iter()
                .all(|(_, probe)| probe.entry.text().ends_with("!= 0]"))
        );
    }

    #[test]
    fn wide_probes_have_each_of_the_solutions_numbers() {
        let has_98 = |variety| {
            let probes = probes_of(&[Input::typed("5\n")], &["98"], variety);
            probes.iter().any(|(_, probe)| probe.typed == "98\n")
        };
        assert_eq!(
            [has_98(Variety::Near), has_98(Variety::Wide)],
            [false, true]
        );
    }
}
