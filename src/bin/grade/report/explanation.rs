//! One mistake, explained: the parts that the text and the page both show.
//!
//! Every string here is safe to show, whatever the student's program printed.

use super::diff::{self, Diff};
use super::shown_fix::ShownFix;
use super::words::{self, Audience, Reader};
use crate::language::drivers::REPEAT_FILE;
use crate::model::Turn;
use crate::referee::Unfollowed;
use crate::results::{Cause, Evidence, FixShown, Group, Mistake, Problem, Repeat};
use crate::text::{clip, count, printable, visible};

const MOST_INPUT_LINES: usize = 400;
const MOST_LINE_BYTES: usize = 2_000;
/// A line that comes more often than this in a row is shown once, with its count.
const MOST_REPEATS: usize = 8;

#[derive(Default)]
pub struct Explanation {
    pub summary: String,
    /// What a review made of it.
    pub ruling: Option<String>,
    /// What a refereed program should have done.
    pub rule: Option<String>,
    /// What a judge or an interactor said.
    pub messages: Vec<Labelled>,
    /// What went into the run.
    pub inputs: Vec<Labelled>,
    pub diff: Option<Diff>,
    /// What the two texts of the diff are.
    pub diff_label: String,
    pub transcript: Vec<TranscriptLine>,
    pub trace: Option<String>,
    pub trace_label: &'static str,
    pub fix: ShownFix,
    /// The hint, and the instructor's comments.
    pub advice: Vec<Labelled>,
    /// How to see the mistake again.
    pub repeat: Option<String>,
    /// The program that `repeat` speaks of.
    pub repeat_program: Option<String>,
}

pub struct TranscriptLine {
    pub is_typed: bool,
    pub text: String,
}

pub struct Labelled {
    pub label: String,
    pub text: String,
}

impl Explanation {
    /// A game that the referee could not follow. It is shown like an error, but costs nothing.
    pub fn of_unfollowed(tried: &Unfollowed) -> Self {
        let trace = tried.crash.as_ref().map(|crash| crash.trace.join("\n"));
        Self {
            summary: visible(&words::games::what_was_tried(tried)),
            trace: trace.filter(|it| !it.is_empty()).as_deref().map(printable),
            trace_label: "The crash",
            transcript: transcript(&tried.transcript),
            ..Self::default()
        }
    }

    /// The first of some mistakes stands for them all.
    pub fn of_group(group: &Group, reader: Reader) -> Self {
        let first = group.mistakes[0];
        let mut explanation = Self::new(first, reader);
        let Some(lack) = group.lack.filter(|_| group.mistakes.len() > 1) else {
            return explanation;
        };
        if reader.fix_shown != FixShown::None {
            explanation.summary = visible(&words::groups::summary(group, lack));
            // The summary has said what is missing.
            if matches!(first.cause, Cause::MissingMember(_)) {
                explanation.fix = ShownFix::default();
            }
        }
        let tests = Labelled {
            label: words::groups::TESTS.into(),
            text: printable(&words::groups::tests(group, reader.audience).join("\n")),
        };
        explanation.messages.push(tests);
        explanation
    }

    pub fn new(mistake: &Mistake, reader: Reader) -> Self {
        let audience = reader.audience;
        let fix = ShownFix::of_mistake(mistake, reader);
        let mut explanation = Self {
            summary: visible(&words::mistakes::summary(mistake)),
            ruling: ruling(mistake),
            advice: advice(mistake, &fix),
            fix,
            ..Self::default()
        };
        let evidence = &mistake.evidence;
        explanation.rule = rule(mistake);
        explanation.messages = messages(mistake, audience);
        explanation.inputs = inputs(mistake);
        if let Some(parts) = &evidence.compared {
            explanation.diff = Some(Diff::new(&parts.expected, &parts.actual, parts.difference));
        } else if let Some(at) = evidence.difference {
            explanation.diff = Some(Diff::new(&evidence.expected, &evidence.actual, at));
        }
        if let (Some(diff), Some(omitted)) = (&mut explanation.diff, evidence.omitted) {
            if diff.line == 1 {
                diff.column += omitted.characters;
            }
            diff.line += omitted.lines;
        }
        if let Some(diff) = explanation
            .diff
            .as_mut()
            .filter(|_| evidence.is_later_difference)
        {
            diff.label = "This error's difference";
        }
        explanation.diff_label = diff_label(mistake);
        if evidence.with_solution && audience == Audience::Students {
            explanation.explain_what_is_withheld(evidence);
        }
        explanation.transcript = transcript(&evidence.transcript);
        explanation.trace_label = match mistake.problem {
            Problem::Test(_) => "The message",
            _ => "The crash",
        };
        if !evidence.trace.is_empty() {
            explanation.trace = Some(printable(&evidence.trace.join("\n")));
        }
        // The instructor has no need to be told how to run a program.
        if let Some(repeat) = &evidence.repeat
            && audience == Audience::Students
        {
            explanation.repeat = Some(how_to_repeat(repeat, evidence));
            let program = repeat.program.as_deref();
            explanation.repeat_program = program.map(|program| printable(program.trim_end()));
        }
        explanation
    }

    /// The gate has left no output to compare, so the right answer stands alone.
    fn explain_what_is_withheld(&mut self, evidence: &Evidence) {
        if !evidence.expected.is_empty() {
            self.inputs.push(Labelled {
                label: format!("{} should be", self.diff_label),
                text: input(&evidence.expected),
            });
        }
        self.advice.push(Labelled {
            label: "Not shown".into(),
            text: "The grader ran this case with some of the instructor's code in place of \
                   yours, so it does not show what the program printed."
                .into(),
        });
    }
}

fn ruling(mistake: &Mistake) -> Option<String> {
    if mistake.is_waived() {
        return Some("waived: it costs nothing".into());
    }
    Some(format!("costs {}", count(mistake.cost?, "point")))
}

fn advice(mistake: &Mistake, fix: &ShownFix) -> Vec<Labelled> {
    let mut advice = Vec::new();
    let mut add = |label: &str, text: &str| {
        let text = visible(text);
        let label = label.to_owned();
        advice.push(Labelled { label, text });
    };
    if mistake.evidence.hidden {
        add(
            "Hidden case",
            "Students are not shown its input or its output.",
        );
    }
    if let Some(hint) = &mistake.hint
        && words::mistakes::check_fits(mistake)
    {
        if fix.places.is_empty() {
            add("Hint", hint);
        } else {
            let caution = "That is general advice, so start with the code above.";
            add("Hint", &format!("{hint} {caution}"));
        }
    }
    for comment in &mistake.comments {
        add("Instructor", comment);
    }
    advice
}

fn rule(mistake: &Mistake) -> Option<String> {
    match &mistake.problem {
        Problem::Game { rule, .. } => Some(words::games::rule(*rule).into()),
        _ if mistake.evidence.by_referee && !mistake.evidence.expected.is_empty() => {
            Some(visible(&mistake.evidence.expected))
        }
        _ => None,
    }
}

fn messages(mistake: &Mistake, audience: Audience) -> Vec<Labelled> {
    let Problem::Objection(objection) = &mistake.problem else {
        return Vec::new();
    };
    let mut messages = Vec::new();
    for message in words::validators::messages(objection, audience) {
        messages.push(Labelled {
            label: message.label.to_owned(),
            text: printable(message.text),
        });
    }
    messages
}

fn inputs(mistake: &Mistake) -> Vec<Labelled> {
    let evidence = &mistake.evidence;
    let mut inputs = Vec::new();
    let mut add = |label: &str, text: &str| {
        inputs.push(Labelled {
            label: visible(label),
            text: input(text),
        });
    };
    if let Problem::Test(fault) = &mistake.problem
        && !fault.statement.is_empty()
    {
        add(
            &words::suites::statement_label(fault),
            &fault.statement.join("\n"),
        );
    }
    if let Some(calls) = &evidence.calls {
        add("Calls", calls);
    }
    if !evidence.arguments.is_empty() {
        let words = evidence.arguments.iter().map(String::as_str);
        add("Arguments", &shlex::try_join(words).unwrap_or_default());
    }
    for file in &evidence.data_files {
        add(&format!("The file {}", file.path), &file.text);
    }
    // A game's transcript has its input in it. An empty input is worth showing only for a
    // program that is given nothing else.
    let is_in_transcript = evidence.by_referee && !evidence.transcript.is_empty();
    let is_only_input = evidence.repeat.is_some() && evidence.arguments.is_empty();
    if !is_in_transcript && (!evidence.input.is_empty() || is_only_input) {
        add("Input", &evidence.input);
    }
    inputs
}

fn diff_label(mistake: &Mistake) -> String {
    match &mistake.problem {
        Problem::WrongFile { path, .. } => visible(&format!("The file {path}")),
        _ if mistake.evidence.has_own_prompts => {
            "The answer (without the prompts before typed lines)".into()
        }
        _ if mistake.evidence.compared.is_some() => "The parts of the output that count".into(),
        _ => "The output".into(),
    }
}

fn transcript(turns: &[Turn]) -> Vec<TranscriptLine> {
    let mut lines = Vec::new();
    for turn in turns {
        match turn {
            Turn::Typed(line) => lines.push(TranscriptLine {
                is_typed: true,
                text: diff::line(line),
            }),
            Turn::Printed(text) => {
                for line in text.split_terminator('\n') {
                    lines.push(TranscriptLine {
                        is_typed: false,
                        text: visible(line),
                    });
                }
            }
        }
    }
    lines
}

fn how_to_repeat(repeat: &Repeat, evidence: &Evidence) -> String {
    let commands: Vec<String> = repeat
        .commands
        .iter()
        .map(|line| format!("`{line}`"))
        .collect();
    let commands = visible(&commands.join(", then "));
    if repeat.program.is_some() {
        format!("Save this as {REPEAT_FILE} beside your files, and run {commands}.")
    } else if evidence.input.is_empty() && !evidence.arguments.is_empty() {
        format!("Run {commands}.")
    } else if evidence.by_referee {
        format!("Run {commands}, and type the same lines.")
    } else {
        format!("Run {commands}, type the input, and end it with Ctrl-D (Ctrl-Z on Windows).")
    }
}

/// An input, shortened where it is long or repeats itself.
pub fn input(text: &str) -> String {
    let lines: Vec<&str> = text.split_terminator('\n').collect();
    if lines.is_empty() {
        return "<nothing>".into();
    }
    let mut shown: Vec<String> = Vec::new();
    for same_lines in lines.chunk_by(|first, second| first == second) {
        let line = diff::line(&clip(same_lines[0], MOST_LINE_BYTES));
        if same_lines.len() > MOST_REPEATS {
            shown.push(format!("{line}    <{} times>", same_lines.len()));
        } else {
            shown.extend(vec![line; same_lines.len()]);
        }
    }
    if shown.len() > MOST_INPUT_LINES {
        shown.truncate(MOST_INPUT_LINES);
        shown.push(format!("<{} lines in all>", lines.len()));
    }
    shown.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_of_one_line_is_shown_once() {
        let text = format!("o\no\n{}", "i\n".repeat(100));
        assert_eq!(input(&text), "o\no\ni    <100 times>");
        assert_eq!(input(""), "<nothing>");
    }
}
