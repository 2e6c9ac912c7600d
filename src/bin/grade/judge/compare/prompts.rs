//! `ignore_prompts`: where the solution prints only a prompt before a typed line, a program may print
//! anything.
//!
//! The expected output is written again with the program's own prompts in it, and is then compared as
//! usual. So a report shows only the differences that count.

use std::borrow::Cow;

use super::output::{difference, starts_alike};
use crate::assignment::{Compare, Expect};
use crate::judge::run::Run;
use crate::judge::run::answer::Answer;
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

/// The answer as a run has to give it. It is the same where prompts count, or only numbers do.
pub fn expected_of<'a>(
    expect: Expect,
    compare: &Compare,
    expected: &'a Answer,
    run: &Run,
) -> Cow<'a, Answer> {
    if !compare.ignore_prompts || matches!(expect, Expect::Numbers | Expect::NumbersSoFar) {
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
    // What passes with its prompts passes without them, wherever it waited. And `only` has left them
    // out already.
    if !compare.only.is_empty()
        || difference(Expect::Output, compare, &expected.output, actual).is_none()
    {
        return expected.output.clone();
    }
    let (stretches, ending) = stretches(expected);
    let waits = waits.unwrap_or_else(|| guess_waits(compare, &stretches, ending, actual));
    let (mut text, mut start) = (String::new(), 0);
    for (index, stretch) in stretches.iter().enumerate() {
        text += stretch.answer;
        if let Some(&wait) = waits.get(index) {
            let own = &actual[start..wait];
            text += match stretch.is_free {
                true => &own[end_of_lines_like(stretch.answer, own)..],
                false => {
                    &own[without_prompt(own)
                        .len()
                        .max(end_of_lines_like(stretch.answer, own))..]
                }
            };
            start = wait;
        }
    }
    text + ending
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
    fn an_answer_before_a_prompt_still_counts() {
        let solution = "N:\n|1\nN:\n|4\n";
        assert_eq!(passes(solution, "|1\nNext one, please\n|4\n"), [true; 2]);
        assert_eq!(passes(solution, "N:\n|2\nN:\n|4\n"), [false; 2]);
        assert_eq!(passes("|1\n|4\n", "> |1\n> |4\n"), [true; 2]);
        assert_eq!(passes("|1\n|4\n", "|1\nodd\n|4\n"), [false; 2]);
    }
}
