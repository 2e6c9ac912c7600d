//! `ignore_prompts`: where the solution prints only a prompt before a typed line, a program may print
//! anything.
//!
//! The expected output is written again with the program's own prompts in it, and is then compared as
//! usual. A report shows both without those prompts.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::mismatch::Mismatch;
use super::output::{difference, starts_alike};
use super::reading::NUMBER;
use crate::assignment::{Check, Compare, Expect};
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
use crate::language::without_addresses;
use crate::results::{Compared, Difference, Problem, WrongOutput};
use crate::text::regex;

/// No prompt is longer, so a flood is not searched to its end.
const MOST_GUESSES: usize = 500;

/// What the solution prints before one typed line.
pub struct Stretch<'a> {
    /// The whole lines that are not part of its prompt.
    pub answer: &'a str,
    /// Anything may follow the answer. Otherwise only what looks like a prompt may.
    pub is_free: bool,
}

/// The solution's output up to each of its waits, and what comes after the last.
pub fn stretches(expected: &Answer) -> (Vec<Stretch<'_>>, &str) {
    let (mut stretches, mut start) = (Vec::new(), 0);
    for &wait in &expected.waits {
        let text = &expected.output[start..wait];
        // A single line can answer nothing before anything has been typed.
        let is_opening = stretches.is_empty() && text.trim_end().lines().count() == 1;
        let answer = if is_opening { "" } else { without_prompt(text) };
        let is_free = answer.trim().is_empty() || answer.len() < text.len();
        let answer = if answer.trim().is_empty() { "" } else { answer };
        stretches.push(Stretch { answer, is_free });
        start = wait;
    }
    // Where the solution answers some lines, its silence after another is an answer too.
    if stretches.iter().any(|stretch| !stretch.answer.is_empty()) {
        for (stretch, pair) in stretches.iter_mut().skip(1).zip(expected.waits.windows(2)) {
            stretch.is_free &= pair[0] != pair[1];
        }
    }
    (stretches, &expected.output[start..])
}

/// A prompt is a last line that has no line end, or that ends as a question does.
fn without_prompt(text: &str) -> &str {
    let prompt = regex!(r"(?m)^(?:.+|.*[:?]\s*|>\s*)\z").find(text);
    &text[..prompt.map_or(text.len(), |prompt| prompt.start())]
}

/// Whether a program may choose its prompts. Where only numbers count, those in a prompt count too.
pub fn are_free(expect: Expect, compare: &Compare) -> bool {
    compare.ignore_prompts && !matches!(expect, Expect::Numbers | Expect::NumbersSoFar)
}

/// The answer as a run has to give it.
pub fn expected_of<'a>(
    expect: Expect,
    compare: &Compare,
    expected: &'a Answer,
    run: &Run,
) -> Cow<'a, Answer> {
    if !are_free(expect, compare) {
        return Cow::Borrowed(expected);
    }
    let waits = run.shows_waits.then(|| run.waits());
    Cow::Owned(Answer {
        output: with_own_prompts(compare, expected, &run.output, waits),
        waits: Vec::new(),
        ..expected.clone()
    })
}

/// `waits` are the program's. They are guessed for an output that was typed ahead or captured.
pub fn with_own_prompts(
    compare: &Compare,
    expected: &Answer,
    actual: &str,
    waits: Option<Vec<usize>>,
) -> String {
    Rewritten::new(compare, expected, actual, waits).text
}

/// The expected output with a program's own prompts in it.
#[derive(Default)]
struct Rewritten {
    text: String,
    /// Where those prompts are in this text, and in the program's output.
    in_text: Vec<Range<usize>>,
    in_actual: Vec<Range<usize>>,
}

impl Rewritten {
    fn new(compare: &Compare, expected: &Answer, actual: &str, waits: Option<Vec<usize>>) -> Self {
        let mut new = Self::default();
        // What passes with its prompts passes without them, wherever it waited. And `only` has left
        // them out already.
        if !compare.only.is_empty()
            || difference(Expect::Output, compare, &expected.output, actual).is_none()
        {
            new.text.clone_from(&expected.output);
            return new;
        }
        let (stretches, ending) = stretches(expected);
        let waits = waits.unwrap_or_else(|| guess_waits(compare, &stretches, ending, actual));
        let mut start = 0;
        for (index, stretch) in stretches.iter().enumerate() {
            new.text += stretch.answer;
            if let Some(&wait) = waits.get(index) {
                let own = &actual[start..wait];
                let mut answered = end_of_lines_like(stretch.answer, own);
                if !stretch.is_free {
                    answered = answered.max(without_prompt(own).len());
                }
                let before = new.text.len();
                new.text += &own[answered..];
                new.in_text.push(before..new.text.len());
                new.in_actual.push(start + answered..wait);
                start = wait;
            }
        }
        new.text += ending;
        new
    }
}

/// Has a mismatch show both outputs without the program's prompts, which are no part of what is
/// expected, and would push a drawing's first row aside. False if it has none of those in it.
pub fn leave_out(check: &Check, expected: &Answer, run: &Run, mismatch: &mut Mismatch) -> bool {
    if !are_free(check.expect, &check.compare) {
        return false;
    }
    let waits = run.shows_waits.then(|| run.waits());
    let own = Rewritten::new(&check.compare, expected, &run.output, waits);
    if mismatch.expected != own.text || own.in_text.iter().all(Range::is_empty) {
        return false;
    }
    // The difference was found in the output without its addresses.
    let is_in_place = without_addresses(&run.output) == run.output;
    if let Some(at) = mismatch.difference.filter(|_| is_in_place) {
        let (expected, in_expected) = cut(&own.text, &own.in_text, at.expected);
        let (actual, in_actual) = cut(&run.output, &own.in_actual, at.actual);
        if let Problem::WrongOutput(WrongOutput::AtLine(line)) = &mut mismatch.problem {
            let before = actual.bytes().take(in_actual);
            *line = before.filter(|&byte| byte == b'\n').count() + 1;
        }
        mismatch.compared = Some(Compared {
            expected,
            actual,
            difference: Difference {
                expected: in_expected,
                actual: in_actual,
            },
        });
    }
    true
}

/// A text without some of its parts, and where a place in it then lies.
fn cut(text: &str, parts: &[Range<usize>], place: usize) -> (String, usize) {
    let (mut kept, mut start, mut moved) = (String::new(), 0, place);
    for part in parts {
        kept += &text[start..part.start];
        moved -= place.clamp(part.start, part.end) - part.start;
        start = part.end;
    }
    (kept + &text[start..], moved)
}

/// Two of the solution's prompts that stand at the same point of two cases, and differ only in their
/// numbers. Those may be answers, which nothing checks.
pub fn with_varying_numbers<'a>(answers: &[&'a Answer]) -> Option<[&'a str; 2]> {
    let mut seen = HashMap::new();
    for answer in answers {
        let mut start = 0;
        let stretches = stretches(answer).0;
        for (index, (stretch, &wait)) in stretches.iter().zip(&answer.waits).enumerate() {
            let prompt = answer.output[start + stretch.answer.len()..wait].trim();
            let shape = regex!(NUMBER).replace_all(prompt, "0");
            let first = *seen.entry((index, shape)).or_insert(prompt);
            if first != prompt {
                return Some([first, prompt]);
            }
            start = wait;
        }
    }
    None
}

/// Where a text has had as many lines as an answer has. Blank lines are not counted, except those with
/// which the answer ends.
fn end_of_lines_like(answer: &str, text: &str) -> usize {
    let mut wanted = answer
        .lines()
        .filter(|line| !line.trim().is_empty())
        .count();
    let mut blank_lines = answer
        .lines()
        .rev()
        .take_while(|line| line.trim().is_empty())
        .count();
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let is_blank = line.trim().is_empty();
        if wanted > 0 {
            wanted -= usize::from(!is_blank);
        } else if is_blank && blank_lines > 0 {
            blank_lines -= 1;
        } else {
            break;
        }
        end += line.len();
    }
    end
}

/// Each wait is put at the first end of a line or of a prompt from which the next answer is right.
fn guess_waits(compare: &Compare, stretches: &[Stretch], ending: &str, actual: &str) -> Vec<usize> {
    let (mut waits, mut start) = (Vec::new(), 0);
    for (index, stretch) in stretches.iter().enumerate() {
        start += end_of_lines_like(stretch.answer, &actual[start..]);
        let mut later = stretches[index + 1..].iter().map(|stretch| stretch.answer);
        let next = later.find(|answer| !answer.is_empty());
        let fits = |&place: &usize| match next {
            Some(answer) => starts_alike(compare, answer, &actual[place..]),
            None => difference(Expect::Output, compare, ending, &actual[place..]).is_none(),
        };
        let mut ends = vec![start];
        for sign in regex!(r"\n|[:?>.)!=$]( *)")
            .captures_iter(&actual[start..])
            .take(MOST_GUESSES)
        {
            let spaces = sign.get(1).map_or(0, |spaces| spaces.len());
            let end = start + sign.get_match().end();
            // An answer may itself start with spaces, as a drawing does.
            ends.extend((end - spaces..=end).rev());
        }
        // For a wrong answer, the likeliest place is after the first prompt.
        let first_prompt = ends.get(1).filter(|_| waits.is_empty());
        start = *ends
            .iter()
            .find(|place| fits(place))
            .or(first_prompt)
            .unwrap_or(&start);
        waits.push(start);
    }
    waits
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` stands where a line is typed.
    fn split(dialogue: &str) -> (String, Vec<usize>) {
        let marks = dialogue.match_indices('|').enumerate();
        let waits = marks.map(|(count, (place, _))| place - count).collect();
        (dialogue.replace('|', ""), waits)
    }

    /// Whether it passes when its waits are known, and when they are guessed.
    fn passes(solution: &str, program: &str) -> [bool; 2] {
        let ((output, waits), (actual, own_waits)) = (split(solution), split(program));
        let expected = Answer {
            output,
            waits,
            ..Answer::default()
        };
        [Some(own_waits), None]
            .map(|waits| with_own_prompts(&Compare::default(), &expected, &actual, waits) == actual)
    }

    #[test]
    fn any_prompt_will_do_and_so_will_none() {
        for program in ["Size? |4\n", "|4\n", "Hello!\nHow big is it?\n|4\n"] {
            for solution in ["Size: |4\n", "|4\n", "Give a size\n|4\n"] {
                assert_eq!(passes(solution, program), [true; 2], "{program:?}");
            }
        }
        assert_eq!(passes("Size: |4\n", "Size: |14\n"), [false; 2]);
        assert_eq!(passes("Size: |4\n", "Size: |-4\n"), [false; 2]);
    }

    #[test]
    fn bad_input_is_refused_by_asking_again_in_any_words() {
        let solution = "Height: |Height: | #\n##\n";
        assert_eq!(
            passes(solution, "N? |Too big.\nAgain: | #\n##\n"),
            [true; 2]
        );
        assert_eq!(passes(solution, "N? |  #\n ##\n###\n"), [false; 2]);
    }

    #[test]
    fn answers_may_come_sooner_and_neither_silence_nor_a_tag_is_a_prompt() {
        assert_eq!(passes("|||2\n4\n6\n", "|2\n|4\n|6\n"), [true; 2]);
        assert!(!passes("|even\n||end\n", "|even\n|even\n|end\n")[0]);
        assert_eq!(passes("|<b>x</b>\n|end\n", "||end\n"), [false; 2]);
    }

    #[test]
    fn a_place_moves_with_what_is_cut_before_it() {
        let moved = [0, 2, 3, 5, 8].map(|place| cut("a N?b N?c", &[1..4, 5..8], place));
        assert_eq!(moved[0].0, "abc");
        assert_eq!(moved.map(|(_, place)| place), [0, 1, 1, 2, 2]);
    }

    #[test]
    fn a_number_that_depends_on_the_case_is_noticed_and_a_counter_is_not() {
        let varying = |dialogues: [&str; 2]| {
            let answers = dialogues.map(split).map(|(output, waits)| Answer {
                output,
                waits,
                ..Answer::default()
            });
            with_varying_numbers(&answers.each_ref()).map(|prompts| prompts.join(" / "))
        };
        assert_eq!(
            varying(["N: |Sum 4. More? |", "N: |Sum -2.5. More? |"]).as_deref(),
            Some("Sum 4. More? / Sum -2.5. More?")
        );
        assert_eq!(varying(["No. 1: |No. 2: |7\n", "No. 1: |3\n"]), None);
        assert_eq!(varying(["N: |Sum 4\nMore? |", "N: |Sum 5\nMore? |"]), None);
    }

    #[test]
    fn an_answer_before_a_prompt_still_counts() {
        let solution = "N:\n|1\nN:\n|4\n";
        assert_eq!(passes(solution, "|1\nNext one, please\n|4\n"), [true; 2]);
        assert_eq!(passes(solution, "N:\n|2\nN:\n|4\n"), [false; 2]);
        assert_eq!(passes("|1\n|4\n", "> |1\n> |4\n"), [true; 2]);
        assert_eq!(passes("|1\n|4\n", "|1\nodd\n|4\n"), [false; 2]);
    }
}
