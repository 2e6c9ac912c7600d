//! One input, typed into one program.

use anyhow::Result;

use crate::execute::{Conversation, Ending, Event, Exit, Finished};
use crate::model::Turn;

/// Past this many lines the rest is typed ahead, as a file would be: each wait costs time.
const LINES_ON_DEMAND: usize = 2_000;

pub struct Run {
    pub output: String,
    pub ending: Ending,
    /// How much of the output had come when the program asked for more than there was.
    pub before_end_of_input: Option<usize>,
    /// The input lines that were asked for, each with the length of the output before it.
    typed: Vec<(usize, String)>,
}

impl Run {
    /// Types each line when the program asks for it.
    pub fn converse(program: &mut dyn Conversation, input: &str) -> Result<Self> {
        let (mut rest, mut output, mut typed, mut before_end) =
            (input, Vec::new(), Vec::new(), None);
        program.foresee(&mut input.split_inclusive('\n').take(LINES_ON_DEMAND));
        let ending = loop {
            match program.next_event()? {
                Event::Output(bytes) => output.extend(bytes),
                Event::Ended(ending) => break ending,
                Event::WantsInput { sure } => match rest.split_inclusive('\n').next() {
                    Some(line) if typed.len() < LINES_ON_DEMAND => {
                        program.send(line);
                        typed.push((output.len(), line.trim_end_matches('\n').to_owned()));
                        rest = &rest[line.len()..];
                    }
                    _ => {
                        before_end = (sure && rest.is_empty()).then_some(output.len());
                        program.send(rest);
                        program.close_input();
                    }
                },
            }
        };
        // Decoding changes lengths, so it goes piece by piece, between the places that are remembered.
        let (mut text, mut decoded) = (String::new(), 0);
        let mut end = output.len();
        for place in typed
            .iter_mut()
            .map(|(place, _)| place)
            .chain(&mut before_end)
            .chain([&mut end])
        {
            text += &crate::text::decode_output(&output[decoded..*place]);
            (decoded, *place) = (*place, text.len());
        }
        Ok(Self {
            output: text,
            ending,
            before_end_of_input: before_end,
            typed,
        })
    }

    /// For a driver, which reads all its input at once.
    pub fn piped(program: &mut dyn Conversation, input: &str) -> Result<Self> {
        let Finished { output, ending } = crate::execute::finish(program, input)?;
        Ok(Self {
            output: crate::text::decode_output(&output),
            ending,
            before_end_of_input: None,
            typed: Vec::new(),
        })
    }

    pub fn is_clean(&self) -> bool {
        self.ending.exit == Exit::CLEAN
    }

    /// What the program printed while it was still in order: after the end of input, a flood or a
    /// crash is a fault of its ending.
    pub fn orderly_output(&self) -> &str {
        &self.output[..self
            .before_end_of_input
            .filter(|_| !self.is_clean())
            .unwrap_or(self.output.len())]
    }

    /// The run as it would have been, had it stopped where it was still in order.
    pub fn with_clean_ending(&self) -> Self {
        let ending = Ending {
            exit: Exit::CLEAN,
            errors: String::new(),
        };
        Self {
            output: self.orderly_output().to_owned(),
            ending,
            typed: self.typed.clone(),
            ..*self
        }
    }

    /// Empty when nothing was typed, or when a limit cut it off at a place that could vary.
    pub fn transcript(&self) -> Vec<Turn> {
        if self.typed.is_empty() || matches!(self.ending.exit, Exit::Limit(_)) {
            return Vec::new();
        }
        let (mut turns, mut shown) = (Vec::new(), 0);
        for (place, line) in &self.typed {
            turns.extend([
                Turn::Printed(self.output[shown..*place].to_owned()),
                Turn::Typed(line.clone()),
            ]);
            shown = *place;
        }
        turns.push(Turn::Printed(self.output[shown..].to_owned()));
        turns
    }
}

/// Whether a terminal would deliver this input as it is.
pub fn suits_a_terminal(input: &str) -> bool {
    input
        .lines()
        .all(|line| line.len() < 4_000 && !line.contains(|it: char| it.is_control() && it != '\t'))
}
