//! Finds the reference's numbers in output that may be worded in any way.
//!
//! Output is cut at each wait for input, so that each part is the reply to what was typed. The first
//! number shows which sentence gives the answers. Later ones are looked for only in that sentence,
//! and so a program that answers once and ends is right too.

use std::collections::HashMap;

use crate::assignment::Tolerance;
use crate::text::regex;

pub const NUMBER: &str = r"-?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?";

/// A number that is rounded to fewer places than this says too little.
const FEWEST_DECIMALS: usize = 2;

/// The index of the first wanted number that is wrong or missing, and the offset in the output at
/// which it should have been.
pub fn first_wrong(
    wanted: &[f64],
    tolerance: Option<Tolerance>,
    output: &str,
    waits: &[usize],
) -> Option<(usize, usize)> {
    let holds = |line: &Line, wanted: f64| {
        let mut numbers = regex!(NUMBER).find_iter(line.text);
        numbers.any(|given| is_near(wanted, given.as_str(), tolerance))
    };
    let replies = Vec::from_iter(replies(output, waits).into_iter().map(without_working));
    let mut replies = replies.iter();
    let first = wanted.first()?;
    let Some(answer) = replies.find_map(|lines| lines.iter().find(|it| holds(it, *first))) else {
        let fraction = regex!(r"\d*\.\d").find_iter(output).last();
        return Some((0, fraction.map_or(output.len(), |it| it.start())));
    };
    let later = replies.filter_map(|lines| lines.iter().rfind(|it| it.wording == answer.wording));
    let mut pairs = wanted.iter().enumerate().skip(1).zip(later);
    let wrong = pairs.find(|((_, wanted), line)| !holds(line, **wanted));
    wrong.map(|((index, _), line)| (index, line.offset))
}

struct Line<'a> {
    offset: usize,
    text: &'a str,
    /// The text without its numbers.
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
            let wording = regex!(NUMBER).replace_all(text.trim(), "").replace(' ', "");
            lines.push(Line {
                offset,
                text,
                wording,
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
    fn wrong(wanted: &[f64], marked: &str) -> Option<usize> {
        let waits = marked
            .match_indices('|')
            .enumerate()
            .map(|(before, (at, _))| at - before);
        let found = first_wrong(
            wanted,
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
    fn later_answers_count_only_if_they_are_given() {
        assert_eq!(wrong(&[1.5, 0.75], "|Root 1.5\nBye after 1 root"), None);
        assert_eq!(wrong(&[1.5, 0.75], "|Root 1.5\nn? |t? |Root 0.75\n"), None);
        assert_eq!(
            wrong(&[1.5, 0.75], "|Root 1.5\nn? |t? |Root 0.72\n"),
            Some(1)
        );
    }
}
