//! Finds the reference's numbers in output that may be worded in any way.
//!
//! Output is cut at each wait for input, so that each part is the reply to what was typed. The first
//! number shows which sentence gives the answers. Later ones are looked for only in sentences like it,
//! and so a program that answers once and ends is right too. Where an answer has several numbers,
//! the rest have to follow its first, in order.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::assignment::Tolerance;
use crate::text::regex;

pub const NUMBER: &str = r"-?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?";

/// A number that is rounded to fewer places than this says too little.
const FEWEST_DECIMALS: usize = 2;

/// A number in the reference's output.
pub struct Wanted<'a> {
    pub value: f64,
    pub line: &'a str,
    pub is_first_in_line: bool,
}

/// The index of the first wanted number that is wrong or missing, and the offset in the output at
/// which it should have been.
pub fn first_wrong(
    wanted: &[Wanted],
    tolerance: Option<Tolerance>,
    output: &str,
    waits: &[usize],
) -> Option<(usize, usize)> {
    let answers = answers(wanted);
    let has_several = answers.first()?.len() > 1;
    let search = Search {
        wanted,
        answers: &answers,
        tolerance,
        output,
    };
    let mut lines = replies(output, waits);
    // Lines in the same words may be the numbers of one answer, or the answers of a program that reads
    // all its input first. Otherwise they are the steps of its working.
    if answers.len() > 1 && search.count_right(&lines) == Ok(answers.len()) {
        return None;
    }
    if !has_several {
        lines = lines.into_iter().map(without_working).collect();
    }
    let wrong = search.count_right(&lines).err()?;
    // An answer in quite other words is passed over, and the next is then taken for it.
    (!search.has_all_in_order(&lines)).then_some(wrong)
}

struct Search<'a> {
    wanted: &'a [Wanted<'a>],
    answers: &'a [Range<usize>],
    tolerance: Option<Tolerance>,
    output: &'a str,
}

impl Search<'_> {
    /// How many answers the output gives. The `Err` is that of `first_wrong`.
    fn count_right(&self, replies: &[Vec<Line>]) -> Result<usize, (usize, usize)> {
        let openings = self.openings(replies);
        if openings.is_empty() {
            let fraction = regex!(r"\d*\.\d").find_iter(self.output).last();
            return Err((0, fraction.map_or(self.output.len(), |it| it.start())));
        }
        let mut read_up_to = 0;
        for (count, answer) in self.answers.iter().enumerate() {
            let unread = openings.iter().find(|(_, line)| line.offset >= read_up_to);
            let Some(&(reply, line)) = unread else {
                return Ok(count);
            };
            let mut end = line.offset + line.text.len();
            if answer.len() > 1 {
                let next = openings.iter().find(|(other, _)| *other > reply);
                end = next.map_or(self.output.len(), |(_, line)| line.offset);
            }
            let mut given = regex!(NUMBER).find_iter(&self.output[line.offset..end]);
            read_up_to = line.offset;
            for index in answer.clone() {
                let found = given.find(|it| self.is_near(index, it.as_str()));
                read_up_to = line.offset + found.ok_or((index, read_up_to))?.end();
            }
        }
        Ok(self.answers.len())
    }

    fn has_all_in_order(&self, replies: &[Vec<Line>]) -> bool {
        let lines = replies.iter().flatten();
        let mut given = lines.flat_map(|line| regex!(NUMBER).find_iter(line.text));
        (0..self.wanted.len()).all(|index| given.any(|it| self.is_near(index, it.as_str())))
    }

    /// The lines in which an answer may begin, each with the index of its reply.
    fn openings<'l>(&self, replies: &'l [Vec<Line<'l>>]) -> Vec<(usize, &'l Line<'l>)> {
        let holds_first = |line: &&Line| {
            let mut numbers = regex!(NUMBER).find_iter(line.text);
            numbers.any(|given| self.is_near(0, given.as_str()))
        };
        let mut numbered = replies.iter().enumerate();
        let first = numbered.find_map(|(at, lines)| Some((at, lines.iter().find(holds_first)?)));
        let Some((first_reply, first)) = first else {
            return Vec::new();
        };
        // A sentence that came before the second answer's turn is about something else.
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

    fn is_near(&self, index: usize, given: &str) -> bool {
        is_near(self.wanted[index].value, given, self.tolerance)
    }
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
        let is_opening = number.is_first_in_line && wording(number.line) == wording(wanted[0].line);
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
    for line in lines.iter().filter(|it| regex!(NUMBER).is_match(it.text)) {
        seen.entry(line.wording.clone())
            .or_default()
            .push(line.offset);
    }
    seen.retain(|_, offsets| offsets.len() > 1);
    let last_step = seen.values().flatten().max().copied();
    let follows = |line: &&Line| Some(line.offset) > last_step;
    // The next prompt may give an example, and concludes nothing.
    let is_prompt = |line: &Line| line.text.trim_end().ends_with([':', '?', '>']);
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
    let decimals = given.split_once('.').map_or("", |(_, decimals)| decimals);
    let is_rounded = decimals.len() >= FEWEST_DECIMALS
        && !decimals.contains(['e', 'E'])
        && (value - wanted).abs() <= 0.500_001 / 10_f64.powi(decimals.len().min(20) as i32);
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
        let wanted = Vec::from_iter(lines.iter().map(|&(line, value)| Wanted {
            value,
            line,
            is_first_in_line: true,
        }));
        let waits = marked
            .match_indices('|')
            .enumerate()
            .map(|(before, (at, _))| at - before);
        let found = first_wrong(
            &wanted,
            None,
            &marked.replace('|', ""),
            &Vec::from_iter(waits),
        );
        found.map(|(index, _)| index)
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
            "|3 gives 9 and 27",
            "|9\n27\n|4\n8\n",
            "|a 9\nb 27\nAgain? |",
        ] {
            assert_eq!(wrong_in_lines(&lines, right), None, "{right}");
        }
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
    fn later_answers_count_only_if_they_are_given() {
        assert_eq!(wrong(&[1.5, 0.75], "|Root 1.5\nBye after 1 root"), None);
        assert_eq!(wrong(&[1.5, 0.75], "|Root 1.5\nn? |t? |Root 0.75\n"), None);
        assert_eq!(
            wrong(&[1.5, 0.75], "|Root 1.5\nn? |t? |Root 0.72\n"),
            Some(1)
        );
    }
}
