//! The parts of a program's output that could be a picture of a board, and the signs that could be
//! the players' marks in it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::text::regex;

/// A row of a board with one mark in it has a divider too.
const LEAST_SIGNS_IN_A_PICTURE: usize = 2;
/// The two marks, and one more in case something else grows as fast, such as a count of the turns.
const SIGNS_TO_PAIR: usize = 3;
const USUAL_MARKS: [char; 2] = ['X', 'O'];

pub type Line = Vec<char>;

/// The lines that could be part of a drawing, in capitals. `x | o |   Your move` gives `X | O |   `.
pub fn picture_lines(text: &str, is_squeezed: bool) -> Vec<Line> {
    // A board that is printed as a list of lists has its rows on one line.
    let text = text
        .replace("], [", "]\n[")
        .replace("[[", "[")
        .replace("]]", "]");
    let mut lines = Vec::new();
    for line in text.lines() {
        // This drops a label such as `Row 1`.
        let line = regex!(r"^\s*\p{L}{3,} ?\d").replace(line, "");
        let line = regex!(r"None|null").replace_all(&line, ".");
        let picture = before_first_word(&line).to_uppercase();
        let signs = picture.chars().filter(|sign| !sign.is_whitespace());
        if signs.count() < LEAST_SIGNS_IN_A_PICTURE {
            continue;
        }
        lines.push(if is_squeezed {
            squeezed(&picture)
        } else {
            picture.chars().collect()
        });
    }
    lines
}

/// A row such as `XOX` is no word.
fn before_first_word(line: &str) -> &str {
    for word in regex!(r"\p{L}{2,}").find_iter(line) {
        if !word.as_str().chars().all(|sign| "xoXO".contains(sign)) {
            return &line[..word.start()];
        }
    }
    line
}

/// The line with one character for each square, even an empty one. `['X', '', -1]` gives ` [X, ,N]`.
fn squeezed(line: &str) -> Line {
    let is_divider = |sign: char| "|,[]│┃║".contains(sign);
    let mut signs = Vec::new();
    for sign in line.replace("-1", "N").chars() {
        if sign.is_whitespace() || "'\"".contains(sign) {
            continue;
        }
        if is_divider(sign) && signs.last().is_none_or(|&last| is_divider(last)) {
            signs.push(' ');
        }
        signs.push(sign);
    }
    signs
}

/// X and O, and then the pairs of signs that grow commonest as a game goes on. Each game has a
/// drawing for each of its turns.
pub fn possible_marks(games: &[Vec<Vec<Line>>]) -> Vec<[char; 2]> {
    let mut growth = BTreeMap::new();
    for drawings in games {
        for &sign in BTreeSet::from_iter(drawings.iter().flatten().flatten()) {
            *growth.entry(sign).or_default() += percent_growth(sign, drawings);
        }
    }
    let signs = commonest(growth, SIGNS_TO_PAIR);
    let mut pairs = vec![USUAL_MARKS];
    for (index, &first) in signs.iter().enumerate() {
        for &second in &signs[index + 1..] {
            if [first, second] != USUAL_MARKS && [second, first] != USUAL_MARKS {
                pairs.push([first, second]);
            }
        }
    }
    pairs
}

/// It is 200 for a sign that is first drawn once, and later three times.
fn percent_growth(sign: char, drawings: &[Vec<Line>]) -> usize {
    let (mut first, mut most) = (0, 0);
    for lines in drawings {
        let count = lines.iter().flatten().filter(|&&own| own == sign).count();
        if first == 0 {
            first = count;
        }
        most = most.max(count);
    }
    100 * (most - first) / first
}

/// The keys with the highest counts above zero, the highest first.
pub fn commonest<Key>(tally: BTreeMap<Key, usize>, how_many: usize) -> Vec<Key> {
    let mut entries = Vec::from_iter(tally.into_iter().filter(|&(_, count)| count > 0));
    entries.sort_by_key(|&(_, count)| Reverse(count));
    entries.truncate(how_many);
    entries.into_iter().map(|(key, _)| key).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pictures(text: &str, is_squeezed: bool) -> Vec<String> {
        let lines = picture_lines(text, is_squeezed);
        lines.into_iter().map(String::from_iter).collect()
    }

    #[test]
    fn a_picture_ends_at_its_first_word() {
        assert_eq!(pictures("Go!\nx | o |   Your move", false), ["X | O |   "]);
    }

    #[test]
    fn a_squeezed_square_is_one_character_wide() {
        assert_eq!(pictures("['X', '', -1]", true), [" [X, ,N]"]);
    }
}
