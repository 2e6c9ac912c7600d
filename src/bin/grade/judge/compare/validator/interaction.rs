//! Carries a dialogue between a program and an interactor, and finds out who ended it.
//!
//! The two take turns: each runs until it pauses, and only then is its output passed on. So the
//! dialogue has one order, and it is never a race that decides which side failed first. An
//! interactor never learns of a program's crash, and so cannot die of it.

use std::collections::VecDeque;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::party::Party;
use super::protocol::ACCEPTED;
use crate::execute::{Ending, Exit, Limit};
use crate::judge::compare::output::with_final_newline;
use crate::model::Turn;

/// More lines than this are typed all at once, as a file would be, since each wait costs time.
const MOST_LINES_ON_DEMAND: usize = 2_000;

/// One process or thread may read while another still works, as in a shell's pipeline. So such
/// sides have to be seen waiting this many times in a row.
const LOOKS_BEFORE_GIVING_UP: u32 = 10;
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

const OUT_OF_TIME: Exit = Exit::Limit(Limit::Time);

/// What decides the case.
#[derive(Debug)]
pub enum Outcome {
    /// The program crashed or passed a limit, and ended like this.
    ProgramFailed(Ending),
    BothWait,
    /// The program did not crash, so the interactor's ending decides.
    InteractorEnded(Ending),
}

pub struct Interaction<'p, 'i> {
    program: Party<'p>,
    interactor: Party<'i>,
    /// The interactor's lines that the program has not asked for yet.
    untyped: VecDeque<String>,
    /// How many times in a row both sides were seen waiting.
    looks: u32,
    pub dialogue: Vec<Turn>,
}

impl<'p, 'i> Interaction<'p, 'i> {
    pub fn new(program: Party<'p>, interactor: Party<'i>) -> Self {
        Self {
            program,
            interactor,
            untyped: VecDeque::new(),
            looks: 0,
            dialogue: Vec::new(),
        }
    }

    pub fn play(&mut self) -> Result<Outcome> {
        loop {
            // The interactor goes first, so that a broken one is noticed whatever the program does.
            if let Some(outcome) = self.interactors_turn()? {
                return Ok(outcome);
            }
            self.program.run_until_it_pauses()?;
            let printed = self.program.take_all_output();
            if !printed.is_empty() {
                self.pass_to_interactor(&printed);
            }
            if let Some(ending) = self.program.ending().cloned() {
                return self.after_programs_end(ending);
            }
            if !printed.is_empty() {
                // The interactor may reject this before anything more is typed.
                continue;
            }
            if !self.untyped.is_empty() {
                self.type_next();
            } else if self.interactor.ending().is_some() {
                self.program.finish()?;
            } else if self.program.surely_waits() && self.interactor.surely_waits() {
                return Ok(Outcome::BothWait);
            } else if self.looks < LOOKS_BEFORE_GIVING_UP {
                self.look_again();
            } else {
                return Ok(Outcome::BothWait);
            }
        }
    }

    /// There is an outcome if the interactor ends in any way but by accepting. After it accepts,
    /// the program still has to end cleanly.
    fn interactors_turn(&mut self) -> Result<Option<Outcome>> {
        self.interactor.run_until_it_pauses()?;
        for line in self.interactor.take_output().lines() {
            self.untyped.push_back(format!("{line}\n"));
        }
        let Some(ending) = self.interactor.ending().cloned() else {
            return Ok(None);
        };
        if ending.exit == ACCEPTED {
            return Ok(None);
        }
        let was_waited_for = ending.exit == OUT_OF_TIME && self.program.is_waiting();
        if was_waited_for && self.interactor.end_and_see_if_it_waited()? {
            return Ok(Some(Outcome::BothWait));
        }
        Ok(Some(Outcome::InteractorEnded(ending)))
    }

    fn after_programs_end(&mut self, ending: Ending) -> Result<Outcome> {
        if ending.exit == Exit::CLEAN {
            return Ok(Outcome::InteractorEnded(self.interactor.finish()?));
        }
        // Where waits cannot be seen, the program's time may have gone on waiting for a hang.
        let both_were_silent = ending.exit == OUT_OF_TIME && self.interactor.is_silent();
        if both_were_silent && !self.interactor.end_and_see_if_it_waited()? {
            return Ok(Outcome::InteractorEnded(Limit::Time.into()));
        }
        Ok(Outcome::ProgramFailed(ending))
    }

    /// A prompt with no line end is given one, as the typed Enter would give it at a terminal.
    fn pass_to_interactor(&mut self, printed: &str) {
        self.interactor.send(&with_final_newline(printed));
        self.dialogue.push(Turn::Printed(printed.to_owned()));
        self.looks = 0;
    }

    /// A line is typed only when the program asks for it, as at a terminal.
    fn type_next(&mut self) {
        let mut count = self.untyped.len();
        if count <= MOST_LINES_ON_DEMAND {
            count = 1;
        }
        let lines: String = self.untyped.drain(..count).collect();
        self.program.send(&lines);
        for line in lines.lines() {
            self.dialogue.push(Turn::Typed(line.to_owned()));
        }
        self.looks = 0;
    }

    /// Neither side has anything for the other. A silent one runs on, until its time is up.
    fn look_again(&mut self) {
        let both_wait = self.program.is_waiting() && self.interactor.is_waiting();
        if both_wait {
            self.looks += 1;
            thread::sleep(BETWEEN_LOOKS);
        }
        if both_wait || self.program.is_silent() {
            self.program.look_again();
        }
        if both_wait || self.interactor.is_silent() {
            self.interactor.look_again();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execute::{Conversation, Event};

    /// A side that gives these events in turn, and then repeats the last for ever.
    struct Script {
        events: VecDeque<&'static str>,
        received: String,
        seconds: f64,
        is_closed: bool,
    }

    impl Script {
        fn new(events: &[&'static str]) -> Self {
            Self {
                events: events.iter().copied().collect(),
                received: String::new(),
                seconds: 0.0,
                is_closed: false,
            }
        }
    }

    fn exit(status: i32) -> Event {
        Event::Ended(Ending {
            exit: Exit::Code(status),
            ..Limit::Time.into()
        })
    }

    impl Conversation for Script {
        fn send(&mut self, lines: &str) {
            self.received += lines;
        }

        fn close_input(&mut self) {
            self.is_closed = true;
        }

        fn next_event(&mut self) -> Result<Event> {
            let event = self.events[0];
            if self.events.len() > 1 {
                self.events.pop_front();
            }
            Ok(match event {
                "wait" | "poll" if self.is_closed => exit(1),
                "hang" if self.is_closed => Event::Ended(Limit::Time.into()),
                "wait" => Event::WantsInput { sure: true },
                "poll" | "hang" => {
                    self.seconds += 1.0;
                    thread::sleep(Duration::from_millis(1));
                    Event::WantsInput { sure: false }
                }
                _ => match event.strip_prefix("exit ") {
                    Some(status) => exit(status.parse()?),
                    None => Event::Output(event.into()),
                },
            })
        }

        fn seconds(&self) -> f64 {
            self.seconds
        }
    }

    fn play(program: &mut Script, interactor: &mut Script) -> String {
        let program = Party::new(program, 0.02);
        let interactor = Party::new(interactor, 0.1);
        match Interaction::new(program, interactor).play().unwrap() {
            Outcome::ProgramFailed(ending) => format!("program {:?}", ending.exit),
            Outcome::BothWait => "both wait".into(),
            Outcome::InteractorEnded(ending) => format!("interactor {:?}", ending.exit),
        }
    }

    fn outcome(program: &[&'static str], interactor: &[&'static str]) -> String {
        play(&mut Script::new(program), &mut Script::new(interactor))
    }

    #[test]
    fn a_prompt_is_a_line_and_each_line_is_typed_when_it_is_asked_for() {
        let mut program = Script::new(&["Low? ", "wait", "High? ", "wait", "5", "exit 0"]);
        let mut interactor = Script::new(&["1\n9", "wait", "wait", "wait", "exit 42"]);
        assert_eq!(play(&mut program, &mut interactor), "interactor Code(42)");
        assert_eq!(program.received, "1\n9\n");
        assert_eq!(interactor.received, "Low? \nHigh? \n5\n");
    }

    #[test]
    fn a_crash_is_the_programs_whatever_the_interactor_would_make_of_it() {
        assert_eq!(outcome(&["exit 3"], &["wait"]), "program Code(3)");
        let accepts = ["bye\n", "exit 42"];
        assert_eq!(outcome(&["wait", "wait"], &accepts), "program Code(1)");
    }

    #[test]
    fn an_interactor_that_ends_first_decides() {
        let rejects = ["wait", "exit 43"];
        assert_eq!(outcome(&["7\n", "wait"], &rejects), "interactor Code(43)");
        assert_eq!(outcome(&["exit 3"], &["exit 127"]), "interactor Code(127)");
    }

    #[test]
    fn waiting_for_each_other_is_told_from_a_hang() {
        assert_eq!(outcome(&["wait"], &["wait"]), "both wait");
        assert_eq!(outcome(&["wait"], &["poll"]), "both wait");
        assert_eq!(outcome(&["wait"], &["hang"]), "interactor Limit(Time)");
        assert_eq!(outcome(&["poll"], &["hang"]), "interactor Limit(Time)");
        assert_eq!(outcome(&["hang"], &["wait"]), "program Limit(Time)");
    }

    #[test]
    fn a_wait_that_passes_is_not_held_against_the_program() {
        let pipeline = ["wait", "wait", "go\n", "exit 42"];
        let program = ["wait", "wait", "wait", "exit 0"];
        assert_eq!(outcome(&program, &pipeline), "interactor Code(42)");
    }
}
