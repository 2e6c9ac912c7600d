//! Finds the reference's numbers in output that may be worded in any way.
//!
//! The reference's numbers fall into answers, and a new answer begins where the words of its first
//! line come again. The student's output is cut at each wait for input, into replies. A sentence is
//! all the lines with the same words, whatever their numbers, and an opening is a line in which an
//! answer may begin.
//!
//! The sentence that gives the answers has the first wanted number. An echo, a prompt or a banner
//! may have that number too, so several sentences are tried.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{NUMBER, Printed, agree_to, decimals, without_thousands_separators};
use crate::assignment::Tolerance;
use crate::text::regex;

/// A number that is rounded to fewer places than this says too little.
const FEWEST_DECIMALS: usize = 2;

/// No more sentences than this are tried, since each takes a pass over the whole output.
const MOST_SENTENCES: usize = 10;

/// A number in the reference's output.
pub struct Wanted<'a> {
    pub value: f64,
    pub line: &'a str,
    /// What stands before it on that line, unless another wanted number does.
    pub opening: Option<&'a str>,
}

/// The first wanted number that the output does not give.
#[derive(Clone, Copy)]
pub struct Shortfall {
    pub index: usize,
    /// Where in the output it should have been.
    pub offset: usize,
    /// Every answer that is given is right, but there are too few.
    pub has_stopped: bool,
}

pub fn first_wrong(
    wanted: &[Wanted],
    tolerance: Option<Tolerance>,
    printed: Printed,
) -> Option<Shortfall> {
    let values = Vec::from_iter(wanted.iter().map(|number| number.value));
    let shortfall_in = |text: &str| {
        let printed = Printed { text, ..printed };
        let answers = printed.answers_only(&values);
        let missing = first_missing_answer(wanted, tolerance, &answers, printed.waits);
        match missing {
            Some(shortfall) if !shortfall.has_stopped => missing,
            _ => contradiction(wanted, tolerance, printed).or(missing),
        }
    };
    let shortfall = shortfall_in(printed.text)?;
    // `100,200` may be one number or two.
    let joined = without_thousands_separators(printed.text);
    if joined == printed.text {
        return Some(shortfall);
    }
    let other = shortfall_in(&joined)?;
    Some(if other.index > shortfall.index {
        other
    } else {
        shortfall
    })
}

/// Where a program uses the reference's own label, its answer stands there, whatever other lines
/// have the right number. Only the first answer is looked at, since a program may stop after it.
fn contradiction(
    wanted: &[Wanted],
    tolerance: Option<Tolerance>,
    printed: Printed,
) -> Option<Shortfall> {
    let (output, typed) = (printed.text, printed.typed_numbers());
    for index in answers(wanted).into_iter().next()? {
        let Some(label) = wanted[index].opening.and_then(label_in) else {
            continue;
        };
        let (mut last_labelled, mut is_given, mut offset) = (None, false, 0);
        for line in output.split_inclusive('\n') {
            let (mut is_labelled, mut read) = (false, 0);
            for found in regex!(NUMBER).find_iter(line) {
                is_labelled |= label_in(&line[read..found.start()]).as_ref() == Some(&label);
                read = found.end();
                if !is_labelled {
                    continue;
                }
                is_given |= is_near(wanted[index].value, found.as_str(), tolerance);
                // In `Total: 3 items`, a typed number with its own word is no total.
                let is_typed = typed.iter().any(|it| found.as_str().parse() == Ok(it.0));
                let is_an_echo = is_typed && line[read..].trim().starts_with(char::is_alphabetic);
                if !is_an_echo {
                    last_labelled = Some(offset + found.start());
                }
            }
            offset += line.len();
        }
        if let Some(offset) = last_labelled.filter(|_| !is_given) {
            return Some(Shortfall {
                index,
                offset,
                has_stopped: false,
            });
        }
    }
    None
}

/// The words with which a text ends, after any prompt: `sum` for `N: Sum: `.
fn label_in(before_a_number: &str) -> Option<String> {
    let words = before_a_number.trim_end_matches([' ', '\t', ':', '=', '$']);
    let start = words.rfind([':', '?', '>']).map_or(0, |prompt| prompt + 1);
    let label = &words[start..];
    let is_words = label.ends_with(char::is_alphabetic) && !label.contains(char::is_numeric);
    is_words.then(|| label.trim().to_lowercase())
}

fn first_missing_answer(
    wanted: &[Wanted],
    tolerance: Option<Tolerance>,
    output: &str,
    waits: &[usize],
) -> Option<Shortfall> {
    let answers = answers(wanted);
    let first_answer = answers.first()?;
    let search = Search {
        wanted,
        answers: &answers,
        tolerance,
        output,
    };
    let all_lines = replies(output, waits);
    // Several lines of one reply may be worded alike. If an answer has several numbers, all count.
    if first_answer.len() > 1 {
        return search.shortfall(&all_lines);
    }
    // Otherwise they may be separate answers, from a program that reads all its input first.
    if answers.len() > 1 && search.shortfall(&all_lines).is_none() {
        return None;
    }
    // Failing that, they are the steps of a calculation.
    search.shortfall(&Vec::from_iter(all_lines.into_iter().map(without_working)))
}

struct Search<'a> {
    wanted: &'a [Wanted<'a>],
    answers: &'a [Range<usize>],
    tolerance: Option<Tolerance>,
    output: &'a str,
}

/// How far one sentence got towards giving all the answers.
struct Attempt {
    shortfall: Shortfall,
    opening_count: usize,
    is_before_input: bool,
    is_prompt: bool,
}

impl Attempt {
    /// The highest is taken for the sentence that gives the answers. A wrong answer outranks
    /// stopping at the same place, since any line that is printed once seems to stop.
    fn rank(&self) -> (bool, usize, bool) {
        let is_reply = !self.is_before_input && !self.is_prompt;
        (is_reply, self.shortfall.index, !self.shortfall.has_stopped)
    }
}

impl Search<'_> {
    /// `None` if the output gives all the answers.
    fn shortfall(&self, replies: &[Vec<Line>]) -> Option<Shortfall> {
        let mut attempts = Vec::new();
        for (reply, first) in self.sentences(replies) {
            let openings = openings(replies, reply, first);
            attempts.push(Attempt {
                // A sentence that gives every answer ends the search.
                shortfall: self.follow(&openings)?,
                opening_count: openings.len(),
                is_before_input: reply == 0 && replies.len() > 1,
                is_prompt: is_prompt(first),
            });
        }
        let Some(best) = attempts.into_iter().max_by_key(Attempt::rank) else {
            return Some(self.no_first_answer());
        };
        let mut shortfall = best.shortfall;
        // If each answer is one number and has its own opening, that result is final.
        let is_one_each = self.answers.len() == self.wanted.len();
        if is_one_each && best.opening_count >= self.answers.len() {
            return Some(shortfall);
        }
        // Otherwise some numbers may stand in other words, or on one line.
        let missing = self.first_missing(replies)?;
        if shortfall.has_stopped {
            (shortfall.index, shortfall.offset) = missing;
        }
        // A number in a banner answers nothing, so the program has not stopped after a right answer.
        if is_one_each && best.is_before_input {
            shortfall.has_stopped = false;
        }
        Some(shortfall)
    }

    /// The first few sentences that have the first wanted number. Each comes as the index of a
    /// reply, and the line there that has the number.
    fn sentences<'l>(&self, replies: &'l [Vec<Line<'l>>]) -> Vec<(usize, &'l Line<'l>)> {
        let mut found: Vec<(usize, &Line)> = Vec::new();
        for (reply, lines) in replies.iter().enumerate() {
            for line in lines {
                let is_new = found.iter().all(|(_, it)| it.wording != line.wording);
                let mut numbers = regex!(NUMBER).find_iter(line.text);
                if is_new && numbers.any(|given| self.is_near(0, given.as_str())) {
                    found.push((reply, line));
                }
                if found.len() == MOST_SENTENCES {
                    return found;
                }
            }
        }
        found
    }

    /// The shortfall when no line has the first number. It points at the last number with
    /// decimals, as the likeliest attempt at an answer.
    fn no_first_answer(&self) -> Shortfall {
        let fraction = regex!(r"\d*\.\d").find_iter(self.output).last();
        Shortfall {
            index: 0,
            offset: fraction.map_or(self.output.len(), |it| it.start()),
            has_stopped: false,
        }
    }

    /// Looks for each answer from the next opening on.
    fn follow(&self, openings: &[(usize, &Line)]) -> Option<Shortfall> {
        let mut read_up_to = 0;
        for answer in self.answers {
            let unread = openings.iter().find(|(_, line)| line.offset >= read_up_to);
            let Some(&(reply, line)) = unread else {
                return Some(Shortfall {
                    index: answer.start,
                    offset: self.output.len(),
                    has_stopped: true,
                });
            };
            let mut end = line.offset + line.text.len();
            if answer.len() > 1 {
                let next = openings.iter().find(|(other, _)| *other > reply);
                end = next.map_or(self.output.len(), |(_, line)| line.offset);
            }
            let mut given = regex!(NUMBER).find_iter(&self.output[line.offset..end]);
            read_up_to = line.offset;
            for index in answer.clone() {
                let Some(found) = given.find(|it| self.is_near(index, it.as_str())) else {
                    return Some(Shortfall {
                        index,
                        offset: read_up_to,
                        has_stopped: false,
                    });
                };
                read_up_to = line.offset + found.end();
            }
        }
        None
    }

    /// Looks for the numbers in order, in any line. It gives the first that is missing, and its offset.
    fn first_missing(&self, replies: &[Vec<Line>]) -> Option<(usize, usize)> {
        let mut given = Vec::new();
        for line in replies.iter().flatten() {
            let numbers = regex!(NUMBER).find_iter(line.text);
            given.extend(numbers.map(|number| (line.offset + number.start(), number.as_str())));
        }
        let mut rest = &given[..];
        for index in 0..self.wanted.len() {
            match rest.iter().position(|(_, text)| self.is_near(index, text)) {
                Some(place) => rest = &rest[place + 1..],
                None => return Some((index, rest.first().map_or(self.output.len(), |it| it.0))),
            }
        }
        None
    }

    fn is_near(&self, index: usize, given: &str) -> bool {
        is_near(self.wanted[index].value, given, self.tolerance)
    }
}

/// `first` and the later lines that are worded like it, each with the index of its reply.
fn openings<'l>(
    replies: &'l [Vec<Line<'l>>],
    first_reply: usize,
    first: &Line,
) -> Vec<(usize, &'l Line<'l>)> {
    // A sentence that was printed beside the first answer, or before it, is a prompt or an echo.
    let early = Vec::from_iter(replies[..=first_reply].iter().flatten());
    let is_variation = |line: &&Line| {
        differ_in_one_word(line.text, first.text)
            && early.iter().all(|it| it.wording != line.wording)
    };
    let mut openings = Vec::new();
    for (reply, lines) in replies.iter().enumerate().skip(first_reply) {
        let is_alike = |line: &&Line| line.wording == first.wording && has_a_value(line.text);
        let mut found = Vec::from_iter(lines.iter().filter(is_alike));
        found.retain(|line| line.offset >= first.offset);
        if found.is_empty() {
            found.extend(lines.iter().find(is_variation));
        }
        openings.extend(found.into_iter().map(|line| (reply, line)));
    }
    openings
}

/// What a program prints where a number should be, even if that has gone wrong.
fn value() -> &'static regex::Regex {
    regex!(&format!(r"{NUMBER}|-?\b(?:NaN|nan|Infinity|inf)\b"))
}

fn has_a_value(line: &str) -> bool {
    value().is_match(line)
}

/// As `The odd square is 9` and `The even square is 4` do. Both have to give a value.
fn differ_in_one_word(line: &str, other: &str) -> bool {
    let words = |text: &str| -> HashSet<String> {
        let without_values = value().replace_all(text, " ");
        without_values
            .split_whitespace()
            .map(String::from)
            .collect()
    };
    let (own, others) = (words(line), words(other));
    has_a_value(line)
        && !own.is_disjoint(&others)
        && own.difference(&others).count() <= 1
        && others.difference(&own).count() <= 1
}

/// The indexes of each answer's numbers. A new answer begins where the first one's words come again.
fn answers(wanted: &[Wanted]) -> Vec<Range<usize>> {
    let mut answers: Vec<Range<usize>> = Vec::new();
    for (index, number) in wanted.iter().enumerate() {
        let is_opening =
            number.opening.is_some() && wording(number.line) == wording(wanted[0].line);
        match answers.last_mut() {
            Some(answer) if !is_opening => answer.end += 1,
            _ => answers.push(index..index + 1),
        }
    }
    answers
}

/// A line without its numbers and its spaces.
fn wording(line: &str) -> String {
    value().replace_all(line.trim(), "").replace(' ', "")
}

struct Line<'a> {
    offset: usize,
    text: &'a str,
    wording: String,
}

fn is_prompt(line: &Line) -> bool {
    line.text.trim_end().ends_with([':', '?', '>'])
}

fn replies<'a>(output: &'a str, waits: &[usize]) -> Vec<Vec<Line<'a>>> {
    let mut replies = Vec::new();
    let mut offset = 0;
    for end in waits.iter().copied().chain([output.len()]) {
        let mut lines = Vec::new();
        for text in output
            .get(offset..end)
            .unwrap_or_default()
            .split_inclusive('\n')
        {
            lines.push(Line {
                offset,
                text,
                wording: wording(text),
            });
            offset += text.len();
        }
        replies.push(lines);
    }
    replies
}

/// Leaves out a sentence that is printed at every step. If nothing after the steps has a fraction
/// in it, the last step is the answer.
fn without_working(mut lines: Vec<Line>) -> Vec<Line> {
    let mut seen: HashMap<String, Vec<usize>> = HashMap::new();
    for line in lines
        .iter()
        .filter(|line| regex!(NUMBER).is_match(line.text))
    {
        seen.entry(line.wording.clone())
            .or_default()
            .push(line.offset);
    }
    seen.retain(|_, offsets| offsets.len() > 1);
    let last_step = seen.values().flatten().max().copied();
    let follows = |line: &&Line| Some(line.offset) > last_step;
    // The next prompt may give an example, and concludes nothing.
    let mut later = lines.iter().filter(follows);
    let has_a_conclusion = later.any(|it| regex!(r"\.\d").is_match(it.text) && !is_prompt(it));
    lines.retain(|line| match seen.get(&line.wording) {
        Some(offsets) => !has_a_conclusion && offsets.last() == Some(&line.offset),
        None => true,
    });
    lines
}

fn is_near(wanted: f64, given: &str, tolerance: Option<Tolerance>) -> bool {
    let Ok(value) = given.parse::<f64>() else {
        return false;
    };
    let decimals = decimals(given);
    let is_rounded = decimals >= FEWEST_DECIMALS && agree_to(decimals, value, wanted);
    value == wanted || is_rounded || tolerance.is_some_and(|it| it.allows(wanted, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A `|` in the output is a wait for input.
    fn wrong(values: &[f64], marked: &str) -> Option<usize> {
        let lines = Vec::from_iter(values.iter().map(|&value| ("Root", value)));
        wrong_in_lines(&lines, marked)
    }

    /// Each line of the reference has some words and a number.
    fn wrong_in_lines(lines: &[(&str, f64)], marked: &str) -> Option<usize> {
        shortfall(lines, marked).map(|it| it.index)
    }

    fn has_stopped(lines: &[(&str, f64)], marked: &str) -> bool {
        shortfall(lines, marked).unwrap().has_stopped
    }

    fn shortfall(lines: &[(&str, f64)], marked: &str) -> Option<Shortfall> {
        let wanted = Vec::from_iter(lines.iter().map(|&(line, value)| Wanted {
            value,
            line,
            opening: Some(line),
        }));
        let waits = marked
            .match_indices('|')
            .enumerate()
            .map(|(before, (at, _))| at - before);
        let printed = Printed {
            text: &marked.replace('|', ""),
            waits: &Vec::from_iter(waits),
            typed: &[],
        };
        first_wrong(&wanted, None, printed)
    }

    #[test]
    fn the_references_own_label_says_which_number_is_the_answer() {
        let sum = [("N: Sum: ", 6.0)];
        for right in [
            "|debug 9\nSum: 6\n",
            "|SUM = 1 + 2 + 3 = 6\n",
            "|Total 6\nRounds: 3\n",
        ] {
            assert_eq!(wrong_in_lines(&sum, right), None, "{right}");
        }
        assert_eq!(wrong_in_lines(&sum, "n? |debug 6\nSum: 9\n"), Some(0));
    }

    #[test]
    fn commas_may_group_thousands_or_part_a_list() {
        assert_eq!(wrong(&[4200.0], "|Area 4,200.00"), None);
        assert_eq!(wrong(&[100.0, 200.0], "|100,200"), None);
    }

    #[test]
    fn the_answer_may_stand_anywhere_and_be_rounded() {
        for right in [
            "n? |1.4167",
            "|1.42 is the root of 2, after 2 steps",
            "|g=1.5\ng=1.4167\n",
        ] {
            assert_eq!(wrong(&[1.41667], right), None, "{right}");
        }
        for not_right in [
            "|1.41",
            "|1.4",
            "|g=1.5\ng=1.4167\nRoot: 1.5",
            "|g=1.4167\ng=1.4142\n",
        ] {
            assert_eq!(wrong(&[1.41667], not_right), Some(0), "{not_right}");
        }
    }

    #[test]
    fn every_number_of_an_answer_is_checked() {
        let lines = [
            ("square", 9.0),
            ("cube", 27.0),
            ("square", 4.0),
            ("cube", 8.0),
        ];
        for right in [
            "|3 gives 9 and 27\n|2 gives 4 and 8",
            "|9\n27\n|4\n8\n",
            "|9\n|27\n|4\n|8\n",
        ] {
            assert_eq!(wrong_in_lines(&lines, right), None, "{right}");
        }
        assert!(has_stopped(&lines, "|a 9\nb 27\nAgain? |"));
        assert_eq!(wrong_in_lines(&lines, "|a 9\nb 12\n"), Some(1));
        assert_eq!(wrong_in_lines(&lines, "|a 27\nb 9\n"), Some(1));
        assert_eq!(wrong_in_lines(&lines, "|a 9\nb 27\n|a 4\nb 6\n"), Some(3));
    }

    #[test]
    fn a_program_may_read_all_its_input_first() {
        assert_eq!(wrong(&[1.5, 0.75], "|||Root 1.5\nRoot 0.75\n"), None);
        let lines = [("a", 4.0), ("b", 8.0), ("a", 9.0), ("b", 27.0)];
        assert_eq!(wrong_in_lines(&lines, "|||4\n8\n9\n27\n"), None);
        assert_eq!(wrong_in_lines(&lines, "|||4\n8\n6\n12\n"), Some(2));
    }

    #[test]
    fn a_later_answer_counts_though_one_word_differs_or_it_is_no_number() {
        let marked = "|The even square is 4\n|The odd square is 9\n|The even square is 16\n";
        assert_eq!(wrong(&[4.0, 9.0, 16.0], marked), None);
        assert_eq!(wrong(&[4.0, 8.0, 16.0], marked), Some(1));
        assert_eq!(wrong(&[1.5, 0.75], "|Root 1.5\n|Root NaN\n"), Some(1));
        let reworded = "|Result 4\n|Three goes into 9\n|Result 25\n";
        assert_eq!(wrong(&[4.0, 9.0, 25.0], reworded), None);
    }

    #[test]
    fn a_list_is_checked_to_its_end_however_it_is_laid_out() {
        let squares = [1.0, 4.0, 9.0, 16.0];
        for right in ["|1 4 9 16\n", "|1 4\n9 16\n", "|1\n4\n9\n16\n"] {
            assert_eq!(wrong(&squares, right), None, "{right}");
        }
        for not_right in ["|1 4 27 256\n", "1\n", "|1\n4\n9\n", "|16\n9\n4\n1\n"] {
            assert!(wrong(&squares, not_right).is_some(), "{not_right}");
        }
    }

    #[test]
    fn a_wrong_number_within_a_line_is_pointed_at() {
        let squares = [("", 1.0), ("", 4.0), ("", 9.0)];
        let found = shortfall(&squares, "|1 4 27\n").unwrap();
        assert_eq!((found.index, found.offset), (2, 4));
    }

    #[test]
    fn other_words_do_not_hide_a_wrong_answer() {
        let discount = "|You pay 55\n|With your discount you pay 220\n";
        assert_eq!(wrong(&[55.0, 220.0], discount), None);
        assert_eq!(wrong(&[55.0, 180.0], discount), Some(1));
    }

    #[test]
    fn an_echo_a_prompt_or_a_banner_may_have_the_first_number() {
        let squares = [("Square", 1.0), ("Square", 4.0), ("Square", 9.0)];
        for right in [
            "|You typed 1\nSquare 1\n|You typed 2\nSquare 4\n|You typed 3\nSquare 9\n",
            "|Square 1\nYou typed 1\n|Square 4\nYou typed 2\n|Square 9\nYou typed 3\n",
            "From 1 to 100: |Square 1\nFrom 1 to 100: |Square 4\nFrom 1 to 100: |Square 9\n",
            "Lab 1\n|Square 1\n|Square 4\n|Square 9\n",
        ] {
            assert_eq!(wrong_in_lines(&squares, right), None, "{right}");
            for (index, square) in [(1, "Square 4"), (2, "Square 9")] {
                let not_right = right.replace(square, "Square 6");
                let found = shortfall(&squares, &not_right).unwrap();
                assert_eq!((found.index, found.has_stopped), (index, false), "{right}");
            }
        }
    }

    #[test]
    fn a_line_that_is_printed_once_does_not_hide_a_wrong_answer() {
        let squares = [("Square", 1.0), ("Square", 4.0), ("Square", 9.0)];
        let stray = "|Square 1\nRound 1 over\n|Square 6\nBye from lab 4\n";
        assert_eq!(wrong_in_lines(&squares[..2], stray), Some(1));
        assert!(!has_stopped(&squares, stray));
        let banner = "Lab 1\n|Square 7\n|Square 7\n|Square 7\n";
        assert!(!has_stopped(&squares, banner));
    }

    #[test]
    fn a_prompt_or_a_banner_does_not_spoil_a_right_answer() {
        let squares = [("Square", 1.0), ("Square", 4.0)];
        for stops in [
            "|Square 1\nAgain (1 = yes)? |Again (1 = yes)? |",
            "Lab 1\n|Square 1\n",
            "|Square 1 Again? |",
        ] {
            assert!(has_stopped(&squares, stops), "{stops}");
        }
        let one_line = "From 1 to 9: |1 4\nFrom 1 to 9: |";
        assert_eq!(wrong_in_lines(&squares, one_line), None);
    }

    #[test]
    fn stopping_early_is_told_from_a_wrong_answer() {
        let roots = [("Root", 1.5), ("Root", 0.75)];
        assert!(has_stopped(&roots, "|Root 1.5\nBye after 1 root"));
        assert!(!has_stopped(&roots, "|Root 1.5\nn? |t? |Root 0.72\n"));
        assert!(!has_stopped(&roots, "|Bye"));
        assert_eq!(wrong(&[1.5, 0.75], "|Root 1.5\nn? |t? |Root 0.75\n"), None);
    }
}
