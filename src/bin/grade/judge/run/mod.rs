//! One input, typed into one program.
//!
//! Each line is typed only when the program asks for it, as at a terminal. That gives the true
//! order of prompts and answers, and shows what the program does after its input has ended.

pub mod answer;
pub mod context;
pub mod symptom;

use std::cell::OnceCell;

use anyhow::Result;

use crate::execute::{self, Conversation, Ending, Event, Exit, Finished, Launch, Limit, Session};
use crate::model::{CallError, DataFile, Turn};
use crate::results::Objection;
use crate::text::decode_output;

/// Past this many lines the rest is typed ahead, as a file would be, since each wait costs time.
const LINES_ON_DEMAND: usize = 2_000;
/// A terminal cuts off a line at 4,096 bytes.
const LONGEST_TERMINAL_LINE: usize = 4_000;

#[derive(Clone)]
pub struct Run {
    pub output: String,
    pub ending: Ending,
    /// The files that it made or changed in its working folder.
    pub written: Vec<DataFile>,
    /// Why the case could not be built with the program, so that nothing ran.
    pub not_started: Option<CallError>,
    /// How much of the output had come when the program asked for more input than there was.
    pub before_end_of_input: Option<usize>,
    /// What passed between it and an interactor, if it had one.
    pub dialogue: Option<Vec<Turn>>,
    /// What a judge or an interactor has against it, once that has been asked.
    pub objection: OnceCell<Option<Objection>>,
    /// The program's own time, to which a busy machine does not add. It is 0 for a very short run.
    pub seconds: f64,
    /// It was started in a quicker way than its author's, and so is believed only if it passes.
    pub is_shortcut: bool,
    /// It was stopped before its time was up, since the program had hung before.
    pub is_cut_short: bool,
    /// Its lines were typed when it asked for them, and not all at once.
    pub shows_waits: bool,
    typed: Vec<TypedLine>,
}

#[derive(Clone)]
struct TypedLine {
    /// How much output had come before it.
    after_output: usize,
    text: String,
}

impl Run {
    pub fn of(session: &Session, mut launch: Launch, typed: &str) -> Result<Self> {
        launch.allowance.terminal = suits_a_terminal(typed);
        let mut conversation = session.start(&launch)?;
        let mut run = if launch.driver.is_empty() {
            Self::converse(&mut *conversation, typed)?
        } else {
            // A driver reads all its input at once.
            Self::of_finished(execute::finish(&mut *conversation, typed)?, &[])
        };
        run.written = changed(conversation.files(), launch.files);
        run.seconds = conversation.seconds();
        run.is_shortcut = conversation.is_shortcut();
        Ok(run)
    }

    /// `given` are the files that it began with.
    pub fn of_finished(finished: Finished, given: &[DataFile]) -> Self {
        let mut run = Self::without_dialogue(decode_output(&finished.output), finished.ending);
        run.written = changed(finished.files, given);
        run
    }

    pub fn not_started(error: CallError) -> Self {
        let ending = Ending {
            exit: Exit::Code(1),
            errors: String::new(),
        };
        Self {
            not_started: Some(error),
            ..Self::without_dialogue(String::new(), ending)
        }
    }

    /// In place of a run that was stopped, or that could not be judged.
    pub fn cut_off() -> Self {
        Self::without_dialogue(String::new(), Limit::Time.into())
    }

    pub fn without_dialogue(output: String, ending: Ending) -> Self {
        Self {
            output,
            ending,
            written: Vec::new(),
            not_started: None,
            before_end_of_input: None,
            dialogue: None,
            objection: OnceCell::new(),
            seconds: 0.0,
            is_shortcut: false,
            is_cut_short: false,
            shows_waits: false,
            typed: Vec::new(),
        }
    }

    fn converse(program: &mut dyn Conversation, input: &str) -> Result<Self> {
        program.preload_input(&mut input.split_inclusive('\n').take(LINES_ON_DEMAND));
        let mut untyped = input;
        let mut typed = Vec::new();
        let mut before_end_of_input = None;
        // Output is decoded between waits, so that the places which are remembered are in the text.
        let mut output = String::new();
        let mut undecoded = Vec::new();
        let ending = loop {
            let sure = match program.next_event()? {
                Event::Output(bytes) => {
                    undecoded.extend(bytes);
                    continue;
                }
                Event::Ended(ending) => break ending,
                Event::WantsInput { sure } => sure,
            };
            output += &decode_output(&std::mem::take(&mut undecoded));
            if let Some(line) = untyped.split_inclusive('\n').next()
                && typed.len() < LINES_ON_DEMAND
            {
                program.send(line);
                untyped = &untyped[line.len()..];
                typed.push(TypedLine {
                    after_output: output.len(),
                    text: line.trim_end_matches('\n').to_owned(),
                });
                // Only the end of the input can finish such a line.
                if !line.ends_with('\n') {
                    program.close_input();
                }
                continue;
            }
            if sure && untyped.is_empty() {
                before_end_of_input = Some(output.len());
            }
            program.send(untyped);
            program.close_input();
        };
        output += &decode_output(&undecoded);
        Ok(Self {
            before_end_of_input,
            shows_waits: true,
            typed,
            ..Self::without_dialogue(output, ending)
        })
    }

    pub fn is_clean(&self) -> bool {
        self.ending.exit == Exit::CLEAN
    }

    /// The places in the output at which it waited for input, and so at which prompts end.
    pub fn waits(&self) -> Vec<usize> {
        let before_lines = self.typed.iter().map(|line| line.after_output);
        before_lines.chain(self.before_end_of_input).collect()
    }

    /// One for each wait, but for that at which the input ended.
    pub fn typed_lines(&self) -> Vec<&str> {
        self.typed.iter().map(|line| line.text.as_str()).collect()
    }

    pub fn met_a_limit(&self) -> bool {
        matches!(self.ending.exit, Exit::Limit(_))
    }

    pub fn has_hung(&self) -> bool {
        self.ending.exit == Exit::Limit(Limit::Time)
    }

    /// The output without the flood or the crash that came after the end of input.
    pub fn orderly_output(&self) -> &str {
        match self.before_end_of_input {
            Some(end) if !self.is_clean() => &self.output[..end],
            _ => &self.output,
        }
    }

    /// The run as it would have been, had it stopped when its input did.
    pub fn with_clean_ending(&self) -> Self {
        let mut run = self.clone();
        run.output.truncate(self.orderly_output().len());
        run.ending.exit = Exit::CLEAN;
        run.ending.errors.clear();
        run
    }

    /// Empty when nothing was typed, or when a limit cut it off at a place that could vary.
    pub fn transcript(&self) -> Vec<Turn> {
        if self.typed.is_empty() || self.met_a_limit() {
            return Vec::new();
        }
        let mut turns = Vec::new();
        let mut shown = 0;
        for line in &self.typed {
            turns.push(Turn::Printed(
                self.output[shown..line.after_output].to_owned(),
            ));
            turns.push(Turn::Typed(line.text.clone()));
            shown = line.after_output;
        }
        turns.push(Turn::Printed(self.output[shown..].to_owned()));
        turns
    }
}

fn changed(mut files: Vec<DataFile>, given: &[DataFile]) -> Vec<DataFile> {
    files.retain(|file| !given.contains(file));
    files
}

/// Whether a terminal would deliver this input as it is.
pub fn suits_a_terminal(input: &str) -> bool {
    let is_special = |character: char| character.is_control() && character != '\t';
    input
        .lines()
        .all(|line| line.len() < LONGEST_TERMINAL_LINE && !line.contains(is_special))
}
