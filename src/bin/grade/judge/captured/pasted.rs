//! Reads captured text as a transcript that was pasted from a terminal, and finds the program's
//! own output in it.
//!
//! A terminal shows what is typed among what is printed. Each typed line stands at the end of a
//! line of the transcript, alone or after a prompt, and its Enter is that line's end. Every typed
//! line is taken out exactly once, in order, so an echo of it stays. Where it could be in several
//! places, the one is chosen that leaves the most of the expected output.

use std::collections::HashMap;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::text::regex;

/// The search takes the product of these, and nobody types or pastes more.
const MOST_LINES: usize = 5_000;
const MOST_TYPED_LINES: usize = 500;

/// A shell's prompt, and a command that compiles or starts a program. Any other line that looks
/// like a prompt may be the program's own.
const COMMAND_LINE: &str = concat!(
    r"^(?<prompt>.{0,200}?[$%>#❯]) ?(?<command>(?:.*\| *)?",
    r"(?:(?:javac?|python[\d.]*|py|gcc|g\+\+|cc|c\+\+|clang\+*|rustc|cargo) .+",
    r"|make(?: .+)?|\.[/\\]\w.*|[\w-]+\.exe(?: .+)?))$",
);
/// A prompt that is plainly a shell's, though there is no command line to compare it with.
const SHELL_PROMPT: &str = r"^(?:[$%]|.*\w@[\w.-]+.*[$%#]|(?:PS )?[A-Z]:\\.*>)$";

/// What is left of a transcript, and what was taken out of it.
pub struct Transcript {
    pub output: String,
    pub typed_lines: usize,
    pub has_shell_lines: bool,
    /// It began with a command line, so it cannot be a program's output alone.
    pub has_command_line: bool,
}

impl Transcript {
    /// `None` when the text cannot be a transcript of this input, or has nothing to take out.
    pub fn read(text: &str, input: &str, expected: &str) -> Option<Self> {
        let session = Session::find(text);
        let has_command_line = session.command.is_some();
        let is_redirected = session
            .command
            .is_some_and(|command| command.contains(['<', '|']));
        let mut typed: Vec<&str> = input.lines().collect();
        if is_redirected {
            typed.clear();
        }
        let lines: Vec<&str> = session.body.split_inclusive('\n').collect();
        if !typed.is_empty() && (lines.len() > MOST_LINES || typed.len() > MOST_TYPED_LINES) {
            return None;
        }
        let places = typed_places(&lines, &typed, expected);
        // A program may end before all is typed. But with no command line to show that this is a
        // transcript, a few lines of the input are more likely a mistake in the output.
        if places.len() < typed.len() && !has_command_line {
            return None;
        }
        let output = without_typing(&lines, &typed, &places, expected);
        if output == text {
            return None;
        }
        Some(Self {
            output,
            typed_lines: places.len(),
            has_shell_lines: session.body != text,
            has_command_line,
        })
    }

    /// Whether this explains a wrong output better than the whole text does.
    pub fn is_likelier_than(&self, text: &str, expected: &str) -> bool {
        if self.has_command_line {
            return true;
        }
        !self.output.is_empty()
            && differing_lines(expected, &self.output) < differing_lines(expected, text)
    }
}

fn differing_lines(expected: &str, actual: &str) -> usize {
    let expected: Vec<&str> = expected.lines().collect();
    let actual: Vec<&str> = actual.lines().collect();
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(5))
        .diff_slices(&expected, &actual);
    diff.iter_all_changes()
        .filter(|change| change.tag() != ChangeTag::Equal)
        .count()
}

/// A program's run, between the shell's own lines.
struct Session<'a> {
    /// The last command before it.
    command: Option<&'a str>,
    body: &'a str,
}

impl<'a> Session<'a> {
    fn find(text: &'a str) -> Self {
        let mut body = text;
        let mut command = None;
        let mut prompt = None;
        while let Some((line, rest)) = body.trim_start_matches('\n').split_once('\n')
            && let Some(found) = regex!(COMMAND_LINE).captures(line)
        {
            command = found.name("command").map(|command| command.as_str());
            prompt = found.name("prompt").map(|prompt| prompt.as_str());
            body = rest;
        }
        Self {
            command,
            body: without_last_prompt(body, prompt),
        }
    }
}

/// `known` is the prompt of the command line, if there was one.
fn without_last_prompt<'a>(body: &'a str, known: Option<&str>) -> &'a str {
    let trimmed = body.trim_end();
    let last_line = trimmed.rsplit('\n').next().unwrap_or_default();
    let prompt = match known {
        // It follows output that has no line end on the same line. A bare `$` there may be output.
        Some(known) if known.len() > 1 && last_line.ends_with(known) => known,
        Some(known) if last_line == known => known,
        None if regex!(SHELL_PROMPT).is_match(last_line) => last_line,
        _ => return body,
    };
    let before = &trimmed[..trimmed.len() - prompt.len()];
    // The Command Prompt of Windows prints a line end of its own before each prompt.
    if regex!(r"^[A-Z]:\\").is_match(prompt) {
        return before.strip_suffix('\n').unwrap_or(before);
    }
    before
}

/// What was printed before the typing, if this line ends with this typed line and its Enter.
fn prompt_before<'a>(line: &'a str, typed: &str) -> Option<&'a str> {
    line.strip_suffix('\n').unwrap_or(line).strip_suffix(typed)
}

/// The indexes of the lines on which the typed lines stand, for as many of those as are there.
fn typed_places(lines: &[&str], typed: &[&str], expected: &str) -> Vec<usize> {
    let mut costs = Costs::new(expected);
    // For each number of typed lines, the best way to find that many in the lines so far.
    let mut best = vec![Placing::default()];
    for (index, &line) in lines.iter().enumerate() {
        let is_last = index + 1 == lines.len();
        for found in (0..best.len()).rev() {
            let prompt = typed.get(found).and_then(|next| prompt_before(line, next));
            // A prompt that ended the output would leave it with no line end.
            if let Some(prompt) = prompt
                && (prompt.is_empty() || !is_last || !expected.ends_with('\n'))
            {
                let mut placing = best[found].clone();
                placing.places.push(index);
                placing.keep(prompt, &mut costs);
                if found + 1 == best.len() {
                    best.push(placing);
                } else if placing.cost < best[found + 1].cost {
                    best[found + 1] = placing;
                }
            }
            best[found].keep(line, &mut costs);
        }
    }
    best.pop().unwrap_or_default().places
}

/// One choice of the lines on which there was typing.
#[derive(Clone, Default)]
struct Placing {
    places: Vec<usize>,
    /// The length of the output that it leaves.
    output_bytes: usize,
    cost: usize,
}

impl Placing {
    fn keep<'a>(&mut self, printed: &'a str, costs: &mut Costs<'a>) {
        self.cost += costs.of(printed, self.output_bytes);
        self.output_bytes += printed.len();
    }
}

/// How unlikely it is that the program printed a piece of text.
struct Costs<'a> {
    expected: &'a str,
    is_expected_somewhere: HashMap<&'a str, bool>,
}

impl<'a> Costs<'a> {
    fn new(expected: &'a str) -> Self {
        Self {
            expected,
            is_expected_somewhere: HashMap::new(),
        }
    }

    /// 0 if it is expected at this very offset, 1 if it is expected elsewhere, and otherwise 2.
    fn of(&mut self, printed: &'a str, offset: usize) -> usize {
        let from_offset = self.expected.get(offset..).unwrap_or_default();
        if from_offset.starts_with(printed) {
            return 0;
        }
        let known = self.is_expected_somewhere.entry(printed);
        if *known.or_insert_with(|| self.expected.contains(printed)) {
            1
        } else {
            2
        }
    }
}

/// The lines without what was typed at these places, and without the key that ended the input.
fn without_typing(lines: &[&str], typed: &[&str], places: &[usize], expected: &str) -> String {
    let mut output = String::new();
    let mut next_line = 0;
    for (&place, typed_line) in places.iter().zip(typed) {
        output += &lines[next_line..place].concat();
        output += prompt_before(lines[place], typed_line).unwrap_or_default();
        next_line = place + 1;
    }
    let rest = lines[next_line..].concat();
    // Windows needs an Enter after Ctrl-Z. Ctrl-D needs none, but is often written on its own line.
    let key = regex!(r"\^Z\n?|\^D").find(&rest);
    let Some(key) = key.filter(|key| !expected.contains(key.as_str().trim_end())) else {
        return output + &rest;
    };
    output += &rest[..key.start()];
    let mut after_key = &rest[key.end()..];
    let starts_its_line = key.start() == 0 || output.ends_with('\n');
    let expected_next = expected.get(output.len()..).unwrap_or_default();
    if key.as_str() == "^D" && starts_its_line && !expected_next.starts_with('\n') {
        after_key = after_key.strip_prefix('\n').unwrap_or(after_key);
    }
    output + after_key
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOTALS: &str = "Total: 5\nTotal: 10\n";

    fn output(text: &str, input: &str, expected: &str) -> Option<String> {
        Transcript::read(text, input, expected).map(|transcript| transcript.output)
    }

    #[test]
    fn typed_lines_stand_alone_or_after_a_prompt() {
        let alone = "5\nTotal: 5\n5\nTotal: 10\n";
        assert_eq!(output(alone, "5\n5\n", TOTALS).unwrap(), TOTALS);
        let expected = "Pick 1 to 5\nNumber? Again? 25\n";
        let prompted = "Pick 1 to 5\nNumber? 5\nAgain? \n25\n";
        assert_eq!(output(prompted, "5\n\n", expected).unwrap(), expected);
    }

    #[test]
    fn a_printed_line_is_not_taken_for_the_same_typed_one() {
        assert_eq!(
            output("1\n2\n1\n3\n", "1\n", "1\n2\n3\n").unwrap(),
            "1\n2\n3\n"
        );
        assert_eq!(
            output("1\n2\n1\n3\n", "1\n", "2\n1\n3\n").unwrap(),
            "2\n1\n3\n"
        );
    }

    #[test]
    fn the_shells_own_lines_and_the_end_of_input_are_taken_out() {
        let run = "5\nTotal: 5\n5\nTotal: 10\n";
        let sessions = [
            format!("$ javac Sum.java\n$ java Sum\n{run}^D\n$ "),
            format!("(venv) ada@laptop:~/lab$ python3 sum.py\n{run}(venv) ada@laptop:~/lab$ \n"),
            format!("ada@Mac lab % ./a.out\n{run}^D\nada@Mac lab %"),
            format!("C:\\Users\\Ada>java Sum\n{run}^Z\n\nC:\\Users\\Ada>"),
            format!("PS C:\\lab> .\\sum.exe\n{run}^Z\nPS C:\\lab> "),
            format!("{run}[ada@lab12 sum]$ "),
            format!("$ java Sum < two.in\n{TOTALS}$\n"),
            format!("$ printf '5\\n5\\n' | java Sum\n{TOTALS}"),
        ];
        for session in sessions {
            assert_eq!(
                output(&session, "5\n5\n", TOTALS).unwrap(),
                TOTALS,
                "{session}"
            );
        }
        let expected = "Next? Next? \nSum: 4\n";
        assert_eq!(
            output("Next? 4\nNext? ^D\nSum: 4\n", "4\n", expected).unwrap(),
            expected
        );
    }

    #[test]
    fn a_real_difference_stays() {
        let echoed = "5\n5\nTotal: 5\n5\n5\nTotal: 10\n";
        let left = output(echoed, "5\n5\n", TOTALS).unwrap();
        // The text cannot show which two of the four were typed, but two have to stay.
        assert_eq!(left.lines().filter(|line| *line == "5").count(), 2);
        assert_eq!(
            output("5\n5\nTotal: 10\n", "5\n5\n", TOTALS).unwrap(),
            "Total: 10\n"
        );
        // The echo that was asked for is missing.
        assert_eq!(output("$ ./echo\nhi\n", "hi\n", "hi\n").unwrap(), "");
    }

    #[test]
    fn wrong_output_is_not_taken_for_a_transcript() {
        assert_eq!(
            output(
                "5\nTotal: 5\nTotal: 12\n",
                "5\n7\n",
                "Total: 5\nTotal: 12\n"
            ),
            None
        );
        assert_eq!(output("Total: 15\n", "5\n", "Total: 1\n"), None);
        assert_eq!(output("> Welcome\n$ 5.00\n", "", "$ 5.00\n"), None);

        let (text, expected) = ("Total: 5\nBye\n", "Total: 6\nBye\n");
        let reading = Transcript::read(text, "5\n", expected).unwrap();
        assert!(!reading.is_likelier_than(text, expected));
        let text = "5\nTotal: 5\nBye\n";
        let reading = Transcript::read(text, "5\n", expected).unwrap();
        assert!(reading.is_likelier_than(text, expected));
    }

    #[test]
    fn every_transcript_of_a_right_program_gives_its_output() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = ["", "1", "2", "1 2", "? ", "21"];
        for _ in 0..500 {
            let mut text = String::new();
            let mut input = String::new();
            let mut expected = String::new();
            for _ in 0..8 {
                let piece = random.choice(pieces).unwrap();
                let line = format!("{piece}\n");
                let (shown, side) = match random.u8(..3) {
                    0 => (line.as_str(), &mut input),
                    1 => (line.as_str(), &mut expected),
                    _ => (piece, &mut expected),
                };
                text += shown;
                *side += shown;
            }
            text += "Bye\n";
            expected += "Bye\n";
            let found = output(&text, &input, &expected).unwrap_or(text.clone());
            assert_eq!(found, expected, "{text:?} with {input:?}");
        }
    }
}
