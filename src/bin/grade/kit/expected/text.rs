//! An expected text, cut into pieces that a runner matches one after another.
//!
//! A piece has to be there as it is, unless it has a pattern. Where spacing is ignored and the
//! tolerance is 0.01, `x = 200` has these pieces:
//!
//! | Text | Pattern | Range |
//! |---|---|---|
//! | `x ` | `x`, and any spaces | |
//! | `= ` | `=`, and any spaces | |
//! | `200` | a number, and any spaces | 198 to 202 |
//!
//! A runner never goes back to an earlier piece, so the first that fails is the difference to show.
//! A new way of comparing needs only new pieces: see how [`Text::each_line`] passes over a prompt.

use serde::Serialize;

use super::range;
use crate::assignment::Compare;
use crate::judge::compare::output::with_final_newline;
use crate::judge::compare::prompts;
use crate::judge::compare::reading::NUMBER;
use crate::judge::run::answer::Answer;
use crate::kit::pattern::{literal, portable};
use crate::text::regex;

/// A runner puts this between the parts that `only` picks out of a text.
const BETWEEN_PARTS: &str = r"\x00";

#[derive(Default, Serialize)]
pub struct Text {
    /// If one of these matches a student's text, the pieces are held to what it captures.
    only: Vec<String>,
    /// Their texts make up the expected text, and together they have to match all of a student's.
    pieces: Vec<Piece>,
}

#[derive(Default, Serialize)]
struct Piece {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    /// Of the number that the pattern captures.
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<[f64; 2]>,
    /// It may also end where the program waited for input, if the next piece's text stands there.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    may_end_at_a_wait: bool,
}

impl Piece {
    fn exactly(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            ..Self::default()
        }
    }

    fn matching(text: &str, pattern: &str) -> Self {
        Self {
            pattern: Some(pattern.to_owned()),
            ..Self::exactly(text)
        }
    }

    fn all_the_rest(text: &str) -> Self {
        Self::matching(text, r"[\s\S]*")
    }
}

/// A word, a number, or a single space or sign.
struct Token<'a> {
    start: usize,
    text: &'a str,
}

impl Text {
    fn of(pieces: Vec<Piece>) -> Self {
        let only = Vec::new();
        Self { only, pieces }
    }

    pub fn anything() -> Self {
        Self::of(vec![Piece::all_the_rest("")])
    }

    /// All of a text, apart from what `compare` ignores.
    pub fn whole(expected: &str, compare: &Compare) -> Self {
        // Every field is named, so that a new setting cannot be forgotten here.
        let Compare {
            ignore_spacing,
            ignore_case,
            // `with_any_prompts` sees to it.
            ignore_prompts: _,
            tolerance,
            only,
        } = compare;
        let expected = &*with_final_newline(expected);
        // A program may leave out the final newline, and of an empty line that leaves nothing.
        if expected == "\n" && !ignore_spacing {
            return Self::of(vec![Piece::matching(expected, r"\n?")]);
        }
        if !ignore_spacing && !ignore_case && tolerance.is_none() && only.is_empty() {
            return Self::of(vec![Piece::exactly(expected)]);
        }
        let mut text = Self::of(pieces_of_tokens(expected, compare));
        for pattern in only {
            let pattern = portable(pattern.as_str());
            text.only.push(pattern.expect("other checks are left out"));
        }
        text
    }

    /// The solution's answers, with room for a prompt wherever it waited for input. A runner cannot
    /// see that in a student's program, so a prompt has to end with a sign or a line end.
    pub fn with_any_prompts(expected: &Answer, compare: &Compare) -> Self {
        const ANY_TEXT: &str = r"[\s\S]*?(?:\n|[:?>.)!=$] *?)";
        const ONE_PROMPT: &str = r"[^\n]*?[:?>]\s*?";
        let (stretches, ending) = prompts::stretches(expected);
        // They are made from the last, since each prompt has to look ahead to the answer after it.
        let mut pieces = Self::whole(ending, compare).pieces;
        let mut ahead = pattern_of_all(&pieces) + r"(?![\s\S])";
        let mut is_free = false;
        for (index, stretch) in stretches.iter().enumerate().rev() {
            is_free |= stretch.is_free;
            if stretch.answer.is_empty() && index > 0 {
                continue;
            }
            let prompt = if is_free { ANY_TEXT } else { ONE_PROMPT };
            // Where the answer is wrong this skips one prompt, and the next piece shows what differs.
            let pattern = format!(r"(?:(?:{prompt})??(?={ahead})|[^\n]*?[:?>] ?|)");
            pieces.insert(0, Piece::matching("", &pattern));
            let answer = Self::whole(stretch.answer, compare).pieces;
            (ahead, is_free) = (pattern_of_all(&answer), false);
            pieces.splice(0..0, answer);
        }
        Self::of(pieces)
    }

    /// Each line has to end some line of the output, in order. A prompt may stand before it.
    pub fn each_line(expected: &str) -> Self {
        let mut pieces = Vec::new();
        for line in with_final_newline(expected).split_inclusive('\n') {
            let answer = literal(line);
            let spoiled = format!("{}{answer}", what_would_change(line));
            let up_to_it = format!(r"[\s\S]*?(?<![^\n])(?![^\n]*{spoiled})[^\n]*(?={answer})");
            // Where the line is missing this skips nothing, and the next piece shows what differs.
            pieces.push(Piece {
                may_end_at_a_wait: true,
                ..Piece::matching("", &format!("(?:{up_to_it})?"))
            });
            pieces.push(Piece::exactly(line));
        }
        pieces.push(Piece::all_the_rest(""));
        Self::of(pieces)
    }
}

/// The start of a long answer is enough to find it by, and Java cannot compile a very long pattern.
fn pattern_of_all(pieces: &[Piece]) -> String {
    const MOST_PIECES: usize = 200;
    let own = |piece: &Piece| {
        piece
            .pattern
            .clone()
            .unwrap_or_else(|| literal(&piece.text))
    };
    let start: String = pieces.iter().take(MOST_PIECES).map(own).collect();
    if pieces.len() > MOST_PIECES {
        start + r"[\s\S]*"
    } else {
        start
    }
}

/// A pattern for what may not stand before an answer, such as the `2` of `25` or the `not ` of
/// `not prime`.
fn what_would_change(answer: &str) -> &'static str {
    if answer.starts_with(char::is_alphabetic) {
        r"[^\W_][^\S\n]*"
    } else if answer.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        r"(?:[-−]|\d[.,]?[^\S\n]*|(?<!\S)\.)"
    } else {
        // This matches nothing.
        "(?!)"
    }
}

/// One piece for each token that counts, which also takes in what is ignored after that token.
fn pieces_of_tokens(expected: &str, compare: &Compare) -> Vec<Piece> {
    let tokens = tokens(expected, compare);
    let start_of = |index: usize| {
        tokens
            .get(index)
            .map_or(expected.len(), |token| token.start)
    };
    let spaces = if compare.ignore_spacing { r"\s" } else { "" };
    let ignored = format!("[{BETWEEN_PARTS}{spaces}]");
    let word = match compare.tolerance {
        Some(_) => regex!(r"^\p{L}"),
        None => regex!(r"^\w"),
    };

    let opening = &expected[..start_of(0)];
    let mut pieces = vec![Piece::matching(opening, &format!("{ignored}*"))];
    for (index, token) in tokens.iter().enumerate() {
        // Spacing may be ignored, but `a b` is still not `ab`.
        let is_before_a_word = tokens
            .get(index + 1)
            .is_some_and(|next| word.is_match(next.text));
        let needs_a_gap = is_before_a_word && word.is_match(token.text);
        let how_often = if needs_a_gap { '+' } else { '*' };
        let range = range_of(token.text, compare);
        let own = match range {
            Some(_) => format!("({NUMBER})"),
            None => pattern_of(token.text, compare),
        };
        let text = &expected[token.start..start_of(index + 1)];
        pieces.push(Piece {
            range,
            ..Piece::matching(text, &format!("{own}{ignored}{how_often}"))
        });
    }
    pieces
}

fn range_of(token: &str, compare: &Compare) -> Option<[f64; 2]> {
    let tolerance = compare.tolerance?;
    let expected = token.parse().ok()?;
    range::around(expected, |actual| tolerance.allows(expected, actual))
}

fn pattern_of(token: &str, compare: &Compare) -> String {
    let text = literal(token);
    if compare.tolerance.is_some() && matches!(token, "-" | ".") {
        // A dash that stands by itself is not the one of `-5`.
        format!("(?!{NUMBER}){text}")
    } else if compare.ignore_case {
        format!("(?i:{text})")
    } else {
        text
    }
}

/// The tokens that the judge compares.
fn tokens<'a>(text: &'a str, compare: &Compare) -> Vec<Token<'a>> {
    let pattern = match compare.tolerance {
        Some(_) => regex!(&format!(r"{NUMBER}|\p{{L}}+|(?s:.)")),
        None => regex!(r"\w+|(?s:.)"),
    };
    let mut tokens = Vec::new();
    for part in compared_parts(text, compare) {
        for found in pattern.find_iter(&text[part.clone()]) {
            if !(compare.ignore_spacing && found.as_str().trim().is_empty()) {
                tokens.push(Token {
                    start: part.start + found.start(),
                    text: found.as_str(),
                });
            }
        }
    }
    tokens
}

/// What the first of the `only` patterns that matches captures, or else the whole text.
fn compared_parts(text: &str, compare: &Compare) -> Vec<std::ops::Range<usize>> {
    let mut parts = Vec::new();
    for pattern in &compare.only {
        for captures in pattern.captures_iter(text) {
            let first_group = captures.iter().skip(1).flatten().next();
            parts.push(first_group.unwrap_or(captures.get_match()).range());
        }
        if !parts.is_empty() {
            return parts;
        }
    }
    parts.push(0..text.len());
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(expected: &str, settings: &str) -> Vec<Piece> {
        Text::whole(expected, &toml::from_str(settings).unwrap()).pieces
    }

    fn texts(pieces: &[Piece]) -> Vec<&str> {
        pieces.iter().map(|piece| piece.text.as_str()).collect()
    }

    #[test]
    fn an_exact_text_is_one_piece_with_its_final_newline() {
        let pieces = whole("a b\nc", "");
        assert_eq!(texts(&pieces), ["a b\nc\n"]);
        assert_eq!(pieces[0].pattern, None);
    }

    #[test]
    fn a_number_has_the_range_that_the_tolerance_allows() {
        let pieces = whole(" x = 200", "ignore_spacing = true\ntolerance = 0.01");
        assert_eq!(texts(&pieces), [" ", "x ", "= ", "200\n"]);
        assert_eq!(pieces[3].range, Some([198.0, 202.0]));
    }

    #[test]
    fn what_only_passes_over_stays_in_the_text_that_is_shown() {
        let pieces = whole("Sum: 5, mean: 2.\n", r"only = ['\d']");
        assert_eq!(texts(&pieces), ["Sum: ", "5, mean: ", "2.\n"]);
        assert_eq!(pieces[1].pattern.as_deref(), Some(r"5[\x00]+"));
    }
}
